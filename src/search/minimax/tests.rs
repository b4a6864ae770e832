//! The search held against minimax over [`Game`], and its limits, clocks and levels.

use std::{collections::HashSet, time::Duration};

use super::*;
use crate::{
    eval::{Heuristic, Judge},
    game::{
        Game, Move, Size, Status, Variant,
        samples::{game, random_games},
    },
    search::{Clock, Estimate, Focus, Level, SearchRequest, Seed},
    sys::time::Budget,
    value::Evaluation,
};

const VARIANTS: [Variant; 2] = [Variant::Classic, Variant::PopOut];

fn request(game: &Game, depth: u32) -> SearchRequest {
    SearchRequest::new(Heuristic::Threat, game.rules(), depth)
}

fn search(game: &Game, depth: u32) -> Estimate {
    Searcher::default().lines(game, &request(game, depth)).0.remove(0)
}

/// The score of `mv` for its maker, by the rules as [`Game`] has them.
fn minimax(game: &mut Game, mv: Move, judge: &Judge, ply: u32, depth: u32) -> Evaluation {
    let mover = game.position().turn();
    game.play(mv).unwrap();
    let score = match game.status() {
        Status::Won(winner) if winner == mover => Evaluation::win_in(ply),
        Status::Won(_) => -Evaluation::win_in(ply),
        Status::Drawn(_) => Evaluation::DRAW,
        Status::Turn(_) if ply == depth => {
            -Evaluation::from_cp(judge.cp(&game.position().shape, game.position().board))
        }
        Status::Turn(_) => {
            -game.legal_moves().map(|mv| minimax(game, mv, judge, ply + 1, depth)).max().unwrap()
        }
    };
    game.undo(1).unwrap();
    score
}

#[test]
fn every_move_gets_the_score_of_minimax() {
    let mut searcher = Searcher::default();
    for (variant, &heuristic) in VARIANTS.into_iter().flat_map(|v| Heuristic::ALL.iter().map(move |h| (v, h)))
    {
        for (size, games) in [("4x4", 12), ("7x6", 2), ("10x7", 1)] {
            for mut game in random_games(variant, size, games) {
                let request =
                    SearchRequest { focus: Focus::All, ..SearchRequest::new(heuristic, game.rules(), 3) };
                let scores: Vec<_> =
                    searcher.lines(&game, &request).0.iter().map(|line| (line.mv, line.score)).collect();
                let expected: Vec<_> =
                    game.legal_moves().map(|mv| (mv, minimax(&mut game, mv, &request.judge, 1, 3))).collect();
                assert_eq!(scores, expected, "{variant} {heuristic} {}", game.fen());
            }
        }
    }
}

#[test]
fn all_prunings_give_one_score_and_a_line_that_reaches_it() {
    let mut searcher = Searcher::default();
    for variant in VARIANTS {
        for (size, games, depth) in [("4x4", 8, 7), ("7x6", 2, 5), ("9x7", 1, 4)] {
            for game in random_games(variant, size, games) {
                let with = |pruning: &Pruning| SearchRequest {
                    techniques: pruning.techniques(),
                    ..request(&game, depth)
                };
                let found: Vec<_> =
                    Pruning::ALL.iter().map(|pruning| searcher.lines(&game, &with(pruning))).collect();
                for (lines, _) in &found {
                    assert_eq!(lines[0].score, found[0].0[0].score, "{variant} {}", game.fen());
                    assert_line_reaches_its_score(game.clone(), &lines[0]);
                }
                assert!(found[0].1 >= found[1].1);
            }
        }
    }
}

fn assert_line_reaches_its_score(mut game: Game, Estimate { pv, depth, score, .. }: &Estimate) {
    let (&last, before) = pv.split_last().unwrap();
    let (plies, fen) = (pv.len() as u32, game.fen());
    game.play_all(before.iter().copied()).unwrap();
    let judge = Judge::new(Heuristic::default(), game.rules(), None);
    let reached = minimax(&mut game, last, &judge, plies, *depth);
    // The search does not count a repetition that needs its own moves twice.
    let repeated = plies >= 4 && game.variant() == Variant::PopOut && reached == Evaluation::DRAW;
    assert!(repeated || *score == if plies % 2 == 1 { reached } else { -reached }, "{fen} {pv:?}");
}

#[test]
fn plain_minimax_visits_every_node_of_every_depth() {
    let start = game("classic", "");
    let request = SearchRequest { techniques: Pruning::None.techniques(), ..request(&start, 3) };
    assert_eq!(Searcher::default().lines(&start, &request).1, (1 + 7) + (1 + 7 + 49) + (1 + 7 + 49 + 343));
}

#[test]
fn the_shortest_win_and_the_longest_loss_are_found() {
    let win = search(&game("classic", "4455"), 9);
    assert_eq!((win.score, win.pv.len(), win.depth), (Evaluation::win_in(3), 3, 3));
    assert_eq!(search(&game("classic", "44553"), 9).score, -Evaluation::win_in(2));
}

#[test]
fn a_losing_side_takes_a_repetition() {
    // Red has a three that is open at both ends, but failed twice to finish it.
    let mut game = game("popout", "7/7/7/7/7/1rrr1bb r");
    let shuffle = Move::parse_list("p2 p7 2 7", Size::STANDARD).unwrap();
    game.play_all(shuffle.iter().cycle().take(7).copied()).unwrap();
    let report = search(&game, 6);
    assert_eq!((report.score, report.mv.to_string()), (Evaluation::DRAW, "7".into()));
    let fresh = Game::starting_at(*game.position());
    assert!(search(&fresh, 6).score.is_loss());
}

#[test]
fn a_search_owes_nothing_to_earlier_ones() {
    let mut searcher = Searcher::default();
    for game in random_games(Variant::Classic, "7x6", 1) {
        assert_eq!(
            searcher.lines(&game, &request(&game, 7)),
            Searcher::default().lines(&game, &request(&game, 7))
        );
    }
}

#[test]
fn every_depth_is_reported_and_a_node_limit_is_kept() {
    let (start, mut depths) = (game("classic", ""), Vec::new());
    let request = SearchRequest { budget: Budget::unlimited().at_most(Some(5000)), ..request(&start, 99) };
    let (lines, nodes) =
        Searcher::default().search(&start, &[], &request, &mut |pulse| depths.push(pulse.stage.depth));
    depths.dedup();
    assert_eq!((nodes, depths), (5000, (1..=lines[0].depth).collect()));
}

fn stopped() -> Budget {
    let budget = Budget::unlimited();
    budget.stop.request();
    budget
}

#[test]
fn a_stopped_search_still_has_a_move_and_a_finished_game_has_none() {
    let [open, over] = ["121212", "1212121"].map(|moves| game("classic", moves));
    let request = SearchRequest { budget: stopped(), ..request(&open, 99) };
    let [open, over] = [open, over].map(|game| Searcher::default().lines(&game, &request).0);
    assert_eq!((open[0].depth, open[0].mv.to_string(), over.len()), (1, "1".into(), 0));
}

#[test]
fn the_root_can_be_held_to_some_moves() {
    let game = game("classic", "121212");
    let moves: Vec<_> = game.legal_moves().skip(1).collect();
    assert_eq!(
        Searcher::default().search(&game, &moves, &request(&game, 4), &mut |_| ()).0[0].mv.to_string(),
        "2"
    );
}

#[test]
fn a_clock_is_never_used_up() {
    let (game, overhead) = (game("classic", ""), Duration::from_millis(10));
    for (remaining, increment) in
        [(0, 0), (5, 1000), (30, 1000), (1000, 10), (60_000, 0), (u64::MAX, u64::MAX)]
    {
        let [remaining, increment] = [remaining, increment].map(Duration::from_millis);
        let time = Clock::new(remaining, increment).allowance(&game, overhead);
        assert!(time <= remaining.saturating_sub(overhead) / 2);
        assert!(time >= remaining.saturating_sub(overhead) / 100);
    }
}

fn choices(
    game: &Game,
    level: u32,
    budget: fn() -> Budget,
    seeds: impl Iterator<Item = u64>,
) -> HashSet<String> {
    let (mut searcher, level) = (Searcher::default(), level.to_string().parse().unwrap());
    let reports =
        seeds.map(|seed| searcher.play_level(game, &[], level, Seed(seed), budget(), &mut |_| ()).unwrap().0);
    reports.map(|report| report.mv.to_string()).collect()
}

#[test]
fn from_level_three_up_a_win_is_taken_and_a_three_is_blocked() {
    for variant in VARIANTS {
        for moves in ["121212", "12121"] {
            let game = game(&variant.to_string(), moves);
            assert!(choices(&game, 1, Budget::unlimited, 1..40).len() > 1, "level 1 overlooks things");
            for level in 3..=9 {
                let seeds = || 1..if level < 7 { 20 } else { 2 };
                assert_eq!(choices(&game, level, Budget::unlimited, seeds()), ["1".into()].into());
                assert_eq!(choices(&game, level, stopped, seeds()), ["1".into()].into());
            }
        }
    }
}

#[test]
fn a_level_blocks_one_end_of_an_open_three() {
    let blocks = choices(&game("classic", "44553"), 5, Budget::unlimited, 1..9);
    assert!(blocks.is_subset(&["2".into(), "6".into()].into()), "{blocks:?}");
}

#[test]
fn moves_vary_unless_the_seed_is_set() {
    let start = game("classic", "");
    assert_eq!(choices(&start, 2, Budget::unlimited, [7; 60].into_iter()).len(), 1);
    assert!(choices(&start, 2, Budget::unlimited, [0; 60].into_iter()).len() > 1);
}

#[test]
fn names_are_read_in_any_case_and_slips_get_advice() {
    assert_eq!("AlphaBeta".parse(), Ok(Pruning::AlphaBeta));
    let slip = "treat".parse::<Heuristic>().unwrap_err();
    assert_eq!(slip.to_string(), "'treat' is not a heuristic; did you mean threat?");
    assert!(["0", "11", "-1", "300", ""].iter().all(|word| word.parse::<Level>().is_err()));
}
