//! Each shortcut, asked directly and held against plain minimax on every size of board, with every length of line.
//!
//! The minimax tries every drop and knows only the rules. Its table then holds the true score of thousands of
//! positions, and each shortcut is asked about each of them for every target.

use std::collections::BTreeMap;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IteratorRandom};

use super::{
    columns::Columns,
    follow_up::FollowUp,
    horizon::{self, Horizon},
    lines::LineMap,
    node::{ChildBatch, Node},
    pairing,
    score::{Score, Target},
    stalling,
};
use crate::{
    game::{AnyLength, AnyWidth, Board, Cells, Cells128, Connect, Rules, Shape, Size, with_shape},
    solver::NodeCounter,
    sys::{
        counter::{Pace, alone},
        simd::{HasLanes, Portable, Single},
        time::Budget,
    },
};

type Truths<C> = BTreeMap<C, (Board<C>, Score)>;

fn minimax<S: Shape>(shape: &S, board: Board<S::Cells>, truths: &mut Truths<S::Cells>) -> Score {
    if board.winner(shape).is_some() {
        return -Score::of_win(shape.size(), board.discs());
    }
    if let Some(&(_, score)) = truths.get(&board.key(shape)) {
        return score;
    }
    let scores = board.playable(shape).singles().map(|cell| -minimax(shape, board.dropped(cell), truths));
    let score = scores.max().unwrap_or(Score::DRAW);
    truths.insert(board.key(shape), (board, score));
    score
}

/// A board with `empties` cells left, where the side to move cannot win at once. Threats are rare on the way, or large
/// boards would hardly ever get so full, and some boards fill from one side, so that they end with tall gaps.
fn late_board<S: Shape>(shape: &S, empties: u32, random: &mut Xoshiro256PlusPlus) -> Board<S::Cells> {
    std::iter::repeat_with(|| {
        let lean = random.random_range(0.0..0.8);
        (0..shape.size().cells() - empties).try_fold(Board::default(), |board, _| {
            let is_quiet =
                |&cell: &S::Cells| board.dropped(cell).passed().threats(shape) == board.threats(shape);
            let safe = board.safe_drops(shape);
            let mut quiet = safe.singles().filter(is_quiet);
            let calm = if random.random_bool(lean) { quiet.next() } else { quiet.choose(random) };
            let cell =
                calm.filter(|_| random.random_ratio(9, 10)).or_else(|| safe.singles().choose(random))?;
            Some(board.dropped(cell))
        })
    })
    .find_map(|board| board)
    .unwrap()
}

/// How often each shortcut gave an answer.
#[derive(Clone, Copy, Debug, Default)]
struct Fired {
    follow_up: u32,
    /// Only where following up is not enough.
    pairing: u32,
    pairing_wins: u32,
    stalling: u32,
    horizon_wins: u32,
    horizon_losses: u32,
}

fn check_node<S: Shape<Cells: HasLanes>>(
    shape: &S,
    node: &Node<S::Cells>,
    truths: &Truths<S::Cells>,
    counter: &mut NodeCounter,
    fired: &mut Fired,
) {
    let columns = Columns::<S, Single<S::Cells, Portable>> { isa: Portable, shape };
    let truth_of = |disc| -truths[&node.board.dropped(disc).key(shape)].1;
    let targets = (-12..=12).map(|score| Target::new(Score(score), shape.size(), node.board.discs()));
    for target in targets.filter(|target| target.plies >= 3) {
        let context = || format!("{} {:?} {target:?}", shape.size(), node.board);
        if target.plies <= horizon::PLIES {
            let found = Horizon::<_, _, 16>::new(*shape, Portable).search(
                node.board,
                node.safe,
                target.plies,
                counter,
            );
            let is_reached = truths[&node.board.key(shape)].1 >= target.score;
            assert!(
                if is_reached { truth_of(found) >= target.score } else { found.is_empty() },
                "{}",
                context()
            );
            fired.horizon_wins += u32::from(target.plies == 5 && is_reached);
            fired.horizon_losses += u32::from(target.plies == 4 && !is_reached);
        }
        for disc in node.safe.singles() {
            let batch = ChildBatch::take(Portable, shape, node.board, &mut { disc });
            if !target.is_win() && stalling::settled_lanes(&columns, node, batch.empty, target) != 0 {
                assert!(truth_of(disc) >= target.score, "stalling after {disc:?}: {}", context());
                fired.stalling += 1;
            }
            let Some(plan) = FollowUp::new(&columns, &batch, node.board.opponent, node.moves_last()) else {
                continue;
            };
            if plan.outlook(&columns, target, true).settled != 0 {
                assert!(
                    truth_of(disc) >= plan.score(0, target),
                    "following up after {disc:?}: {}",
                    context()
                );
                fired.follow_up += 1;
            } else if pairing::reaches(columns, &plan, target, |_| {}) {
                assert!(
                    truth_of(disc) >= target.score.max(Score::DRAW),
                    "pairing after {disc:?}: {}",
                    context()
                );
                fired.pairing += 1;
                fired.pairing_wins += u32::from(target.is_win());
            }
        }
    }
}

impl Fired {
    fn is_at_least(self, least: u32) -> bool {
        let Self { follow_up, pairing, pairing_wins, stalling, horizon_wins, horizon_losses } = self;
        [follow_up, pairing, 10 * pairing_wins, stalling, horizon_wins, horizon_losses]
            .iter()
            .all(|&count| count >= least)
    }
}

/// Checks every position that can follow from `start`.
fn check_ending<S: Shape<Cells: HasLanes>>(
    shape: &S,
    start: Board<S::Cells>,
    counter: &mut NodeCounter,
    fired: &mut Fired,
) {
    let (lines, mut truths) = (LineMap::new(shape), Truths::new());
    minimax(shape, start, &mut truths);
    for &(board, _) in truths.values().filter(|(board, _)| board.empty(shape).count() >= 5) {
        let node = Node::new(shape, &lines, board);
        if !node.safe.is_empty() && !node.threats.meets(board.playable(shape)) {
            check_node(shape, &node, &truths, counter, fired);
        }
    }
}

fn check_size<S: Shape<Cells: HasLanes>>(shape: S, empties: u32, least: u32, counter: &mut NodeCounter) {
    let mut fired = Fired::default();
    let random =
        &mut Xoshiro256PlusPlus::seed_from_u64((100 * shape.size().columns() + shape.size().rows()).into());
    for _ in 0..200 {
        check_ending(
            &shape,
            late_board(&shape, empties.min(shape.size().cells() - 4), random),
            counter,
            &mut fired,
        );
        if fired.is_at_least(least) {
            return;
        }
    }
    panic!("too few on {}: {fired:?}", shape.size());
}

/// Goes on for each size until every shortcut has answered at `least` so often.
fn check_every_size(empties: u32, least: u32) {
    let sizes = (4..=12).flat_map(|columns| (4..=13).filter_map(move |rows| Size::new(columns, rows).ok()));
    alone(Pace::SOLVER, &Budget::unlimited(), &mut |_| {}, |mut counter| {
        for rules in sizes.map(|size| Rules::default().with_size(size)) {
            with_shape!(rules, |shape| check_size(shape, empties, least, &mut counter));
            if AnyWidth::<4>::suits(rules) {
                check_size(AnyWidth::<4>::new(rules), empties, least, &mut counter);
            }
        }
    });
}

/// The same for the other lengths, counted over several boards: with three in a row only small ones ever fill, and with
/// six few hold a threat.
fn check_other_lengths(empties: u32, least: u32) {
    let threes = ["4x4", "5x4", "4x5", "6x4", "5x5", "4x6"];
    let longer = ["5x5", "6x4", "6x7", "7x6", "9x6", "8x7", "12x4", "10x9", "12x9", "9x13"];
    alone(Pace::SOLVER, &Budget::unlimited(), &mut |_| {}, |mut counter| {
        for (length, sizes) in [(3, &threes[..]), (5, &longer), (6, &longer)] {
            let (mut fired, random) =
                (Fired::default(), &mut Xoshiro256PlusPlus::seed_from_u64(length.into()));
            let is_enough = (0..200).any(|_| {
                for size in sizes.iter().map(|size| size.parse::<Size>().unwrap()) {
                    let rules = Rules::default().with_size(size).with_connect(Connect::new(length).unwrap());
                    let shape = AnyLength::<Cells128>::new(rules);
                    let start = late_board(&shape, empties.min(size.cells() - 2), random);
                    check_ending(&shape, start, &mut counter, &mut fired);
                }
                fired.is_at_least(least)
            });
            assert!(is_enough, "too few with lines of {length}: {fired:?}");
        }
    });
}

#[test]
fn no_shortcut_claims_too_much_with_lines_of_other_lengths() {
    check_other_lengths(12, 500);
}

#[test]
#[ignore = "slow without --release"]
fn no_shortcut_claims_too_much_with_lines_of_other_lengths_further_from_the_end() {
    check_other_lengths(16, 20_000);
}

#[test]
fn no_shortcut_claims_more_than_minimax_finds() {
    check_every_size(11, 30);
}

#[test]
#[ignore = "slow without --release"]
fn no_shortcut_claims_more_than_minimax_finds_further_from_the_end() {
    check_every_size(16, 2000);
}
