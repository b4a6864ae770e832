//! The list itself: how it ranks its moves, and when it needs no more work.

use std::cmp::Reverse;

use rand::{Rng, RngExt};

use super::view::View;
use crate::{
    eval::Heuristic,
    game::{Game, Move},
    search::Estimate,
    solver::Precision,
    value::{Bounds, Value, Verdict},
};

/// Estimates this close count as equal when chance decides among equals.
const EQUAL_CP: u32 = 6;
/// An end that the selective search sees and the solver has not confirmed is worth this many `cp`, less its plies.
const UNCONFIRMED_CP: i32 = 10_000;

/// What the list is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// The best move and its value.
    Move,
    /// The same, but in a hurry: a move that is proved best needs no value.
    MoveInTime,
    /// The same work as for `Values`, which ends once the best move and its value are proved.
    Hint,
    /// The value of every move.
    Values,
    /// The same, reported as the best few lines.
    Lines,
    /// A proof for every move, and no estimates.
    Proofs(Precision),
}

impl Purpose {
    pub(super) fn needs_every_value(self) -> bool {
        matches!(self, Self::Hint | Self::Values | Self::Lines | Self::Proofs(_))
    }

    pub(super) fn precision(self) -> Precision {
        if let Self::Proofs(precision) = self { precision } else { Precision::Exact }
    }
}

pub(super) struct RootMove {
    /// For the side that makes the move, and counting the move among its plies.
    pub bounds: Bounds,
    pub estimate: Estimate,
    /// Its place in the search's order, or before any search by its distance from the centre.
    pub order: usize,
    /// Among moves of one exact value the one with the lowest number here is chosen. All are 0 unless the play is to vary.
    pub tie_break: u32,
    /// How long a win of unknown length takes at most. Always to choose the least makes progress.
    pub most_plies: u32,
    /// The solver has found all that it can, such as within a limit of depth.
    pub is_exhausted: bool,
    /// The value and the depth that the listener heard last.
    pub announced: Option<(Value, u32)>,
}

impl RootMove {
    pub fn mv(&self) -> Move {
        self.estimate.mv
    }

    pub fn is_proved(&self) -> bool {
        self.bounds.verdict().is_proved()
    }

    pub fn value(&self) -> Value {
        let cp = guess(&self.estimate);
        let cp = if self.bounds.at_most <= Verdict::Draw { cp.min(-1) } else { cp };
        Value::new(self.bounds.verdict(), cp)
    }
}

/// An estimate's score as a guess, whatever end it claims.
pub(super) fn guess(Estimate { score, .. }: &Estimate) -> i32 {
    score.plies().map_or(score.cp(), |plies| score.cp().signum() * (UNCONFIRMED_CP - plies as i32))
}

pub struct RootMoves {
    /// The game or its mirror image. All the moves here are those of this game, and only `view.rs` knows the difference.
    pub(super) game: Game,
    pub(super) view: View,
    /// In the order of `Game::legal_moves`. There is at least one.
    pub(super) moves: Vec<RootMove>,
    /// What is proved of the position itself, which a book may know without knowing the move.
    pub(super) position: Bounds,
    pub(super) purpose: Purpose,
    pub(super) heuristic: Heuristic,
}

impl RootMoves {
    /// `moves` are legal, and at least one.
    pub fn new(game: &Game, moves: &[Move], heuristic: Heuristic, purpose: Purpose) -> Self {
        // A choice is not turned round, since the search's table would not know the last move's positions.
        let (view, mut game, moves) = View::new(game, moves, purpose.needs_every_value());
        let (size, columns) = (game.size(), game.size().columns() as usize);
        let root_move = |&mv: &Move| RootMove {
            bounds: game
                .after(mv, |next| Verdict::on_last_move(next))
                .flatten()
                .map_or(Bounds::UNKNOWN, Bounds::from),
            estimate: Estimate::new(mv),
            order: match mv {
                Move::Drop(column) => column.off_centre(size),
                Move::Pop(column) => column.off_centre(size) + columns,
                Move::Draw => 2 * columns,
            },
            tie_break: 0,
            most_plies: u32::MAX,
            is_exhausted: false,
            announced: None,
        };
        let moves = moves.iter().map(root_move).collect();
        Self { game, view, moves, position: Bounds::UNKNOWN, purpose, heuristic }
    }

    /// Lets chance decide among moves that are equally good.
    pub fn vary(&mut self, mut random: impl Rng) {
        for each in &mut self.moves {
            each.tie_break = random.random();
            each.estimate.bonus = (each.tie_break % (EQUAL_CP + 1)) as i32;
        }
        self.view.vary(random.random());
    }

    /// Starts from what is already proved of the position.
    pub fn assume(&mut self, known: Bounds) {
        self.position = known;
        self.moves.iter_mut().for_each(|each| each.bounds = each.bounds.and(known.of_any_move()));
    }

    pub(super) fn best(&self) -> usize {
        self.ranked().into_iter().find(|&index| !self.is_outclassed(index)).unwrap_or(0)
    }

    /// The places of the moves, from the one of the greatest value.
    pub(super) fn ranked(&self) -> Vec<usize> {
        let mut ranked: Vec<_> = (0..self.moves.len()).collect();
        ranked.sort_by_key(|&index| {
            let each = &self.moves[index];
            let value = match each.value() {
                Value::Estimate { cp, .. } => Value::Estimate { cp, refuted: 0 },
                proved => proved,
            };
            (Reverse(value), if value.is_exact() { each.tie_break } else { each.most_plies }, each.order)
        });
        ranked
    }

    /// Whether a move whose value is not exact is proved to be no better than another.
    pub(super) fn is_outclassed(&self, index: usize) -> bool {
        let bounds = self.moves[index].bounds;
        let outclasses =
            |(other, each): (usize, &RootMove)| other != index && each.bounds.at_least >= bounds.at_most;
        !bounds.is_exact() && self.moves.iter().enumerate().any(outclasses)
    }

    /// The moves that could yet take the place of the best: by being better, or by being equal and winning the tie.
    pub(super) fn rivals(&self) -> Vec<usize> {
        let best = self.best();
        let RootMove { bounds, tie_break, .. } = self.moves[best];
        let is_rival = |&index: &usize| {
            let each = &self.moves[index];
            index != best
                && (each.bounds.at_most, Reverse(each.tie_break)) > (bounds.at_least, Reverse(tie_break))
        };
        self.ranked().into_iter().filter(is_rival).collect()
    }

    /// What is proved of the best of the moves.
    pub(super) fn bounds(&self) -> Bounds {
        Bounds::of_best(self.moves.iter().map(|each| each.bounds))
            .map_or(self.position, |best| best.and(self.position))
    }

    pub(super) fn is_settled(&self) -> bool {
        let best = &self.moves[self.best()];
        let has_value = best.is_proved() || best.estimate.depth > 0;
        match self.purpose {
            Purpose::Values | Purpose::Lines | Purpose::Proofs(_) => {
                self.moves.iter().all(|each| self.purpose.precision().is_met_by(each.bounds.verdict()))
            }
            Purpose::MoveInTime => has_value && self.rivals().is_empty(),
            Purpose::Move | Purpose::Hint => best.bounds.is_exact() && self.rivals().is_empty(),
        }
    }
}
