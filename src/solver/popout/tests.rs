//! The search and the atlas held against each other, and against a search that knows only the rules.

use std::time::Duration;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{Situation, atlas::Atlas};
use crate::{
    game::{Game, Move, Player, Status, samples::game},
    solver::{Precision, ProofRequest, Solution, Solver},
    sys::{
        counter::{Pace, alone},
        simd::InstructionSet,
        time::Budget,
    },
    value::Verdict,
};

/// The same position with nothing on the record.
fn forgetful(game: &Game) -> Game {
    Game::starting_at(*game.position())
}

fn request(depth: Option<u32>) -> ProofRequest {
    ProofRequest { depth, wants_move: true, ..ProofRequest::exact(Budget::unlimited()) }
}

fn prove(solver: &Solver, game: &Game, depth: Option<u32>) -> Solution {
    solver.prove(game, &request(depth), &mut |_| {})
}

fn win(plies: u32) -> Verdict {
    Verdict::Win { plies: Some(plies) }
}

/// A random game that is not over, and that goes back to an earlier position whenever it can.
fn wander(rng: &mut Xoshiro256PlusPlus, size: &str) -> Game {
    let mut game = game(&format!("popout {size}"), "");
    let pop_odds = rng.random_range(1..400);
    for _ in 0..rng.random_range(0..2 * game.size().cells()) {
        let choices = game.legal_moves().filter_map(|mv| {
            let repeats = |game: &Game| game.times_seen(game.position().board) == 2;
            let repeats = game.after(mv, |game| (!game.status().is_over()).then(|| repeats(game)))??;
            Some((repeats, rng.random_range(0..if matches!(mv, Move::Pop(_)) { pop_odds } else { 100 }), mv))
        });
        let Some((.., mv)) = choices.max() else { break };
        game.play(mv).unwrap();
    }
    game
}

/// Whether `player` can force a win within `plies`, by the rules alone, with every repetition counted.
fn naive_wins(game: &mut Game, player: Player, plies: u32) -> bool {
    let turn = match game.status() {
        Status::Turn(turn) if plies > 0 => turn,
        status => return status == Status::Won(player),
    };
    let mut moves = game.legal_moves();
    let wins = |mv| game.after(mv, |game| naive_wins(game, player, plies - 1)).unwrap();
    if turn == player { moves.any(wins) } else { moves.all(wins) }
}

fn naive_verdict(game: &mut Game, depth: u32) -> Verdict {
    let mover = game.position().turn();
    let at = |plies| {
        let won = naive_wins(game, mover, plies).then_some(win(plies));
        won.or_else(|| {
            naive_wins(game, mover.opponent(), plies).then_some(Verdict::Loss { plies: Some(plies) })
        })
    };
    (1..=depth).find_map(at).unwrap_or(Verdict::Unknown { refuted: depth })
}

/// The verdict of the search alone. A draw counts as no result, since the search proves only some.
fn searched(solver: &Solver, situation: &Situation, depth: u32) -> Verdict {
    without_draws(solver.take_turns(situation, &request(Some(depth)), &mut |_| {}).verdict, depth)
}

fn without_draws(verdict: Verdict, depth: u32) -> Verdict {
    if verdict == Verdict::Draw { Verdict::Unknown { refuted: depth } } else { verdict }
}

fn from_atlas(solver: &Solver, situation: &Situation, depth: u32) -> Solution {
    alone(Pace::SOLVER, &Budget::unlimited(), &mut |_| {}, |counter| {
        solver.ask_atlas(situation, depth, counter)
    })
    .0
}

/// Checks that the move keeps the verdict and brings the end a ply nearer.
fn assert_progress(solver: &Solver, game: &mut Game, verdict: Verdict, best: Option<Move>) {
    assert_eq!(best.is_some(), verdict.is_proved(), "{game}");
    let Some(mv) = best else { return };
    let achieved = game.after(mv, |next| {
        Verdict::on_last_move(next).unwrap_or_else(|| prove(solver, next, None).verdict.one_ply_earlier())
    });
    assert_eq!(achieved, Some(verdict), "{mv} after {game}");
}

#[test]
fn the_search_agrees_with_a_naive_one_on_every_kind_of_board() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let solver = Solver::new(1);
    let mut deep_results = [0; 7];
    for (size, depth, games) in [
        ("4x4", 7, 150),
        ("4x6", 7, 100),
        ("7x6", 5, 150),
        ("8x7", 5, 30),
        ("12x9", 4, 30),
        ("4x4 connect 3", 7, 60),
        ("7x6 connect 3", 5, 60),
        ("12x9 connect 3", 4, 10),
        ("5x5 connect 5", 6, 40),
        ("7x6 connect 5", 5, 60),
        ("9x13 connect 5", 4, 10),
        ("6x4 connect 6", 6, 40),
        ("7x6 connect 6", 5, 200),
        ("12x9 connect 6", 4, 10),
    ] {
        for _ in 0..games {
            let mut game = wander(&mut rng, size);
            assert_eq!(
                searched(&solver, &Situation::of(&game), depth),
                naive_verdict(&mut game, depth),
                "{game}"
            );
            let Solution { verdict, best, .. } = prove(&solver, &game, Some(depth));
            assert_progress(&solver, &mut game, verdict, best);
            deep_results[game.rules().connect().get() as usize] += u32::from(verdict.plies() > Some(2));
        }
    }
    assert!(deep_results[3..].iter().all(|&count| count > 0), "{deep_results:?}");
}

#[test]
fn the_search_and_the_atlas_agree_as_draws_are_put_in_the_winners_way() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    let (solver, plain) = (Solver::new(1), Solver::new(1));
    let mut spoilt = 0;
    for _ in 0..120 {
        let mut game = forgetful(&wander(&mut rng, "4x4"));
        let mut situation = Situation::of(&game);
        let Solution { verdict: unspoilt, best, .. } = from_atlas(&plain, &situation, u32::MAX);
        assert_progress(&plain, &mut game, unspoilt, best);
        for _ in 0..rng.random_range(1..8) {
            let Solution { best: Some(best), .. } = prove(&plain, &game, None) else { break };
            game.play(best).unwrap();
            if game.status().is_over() || unspoilt == Verdict::Draw {
                break;
            }
            situation.repetitions.set(game.position().board, rng.random_ratio(1, 3));
        }
        let judge = if situation.repetitions.is_empty() { &plain } else { &solver };
        let verdict = from_atlas(judge, &situation, u32::MAX).verdict;
        assert_eq!(searched(&solver, &situation, 25), without_draws(verdict, 25), "{}", situation.position);
        spoilt += u32::from(verdict != unspoilt);
    }
    assert!(spoilt >= 8, "only {spoilt} results changed");
}

/// Who wins, by the two searches, with next to no head start for the deepening.
fn outcome(solver: &Solver, situation: &Situation) -> Solution {
    let budget = Budget::unlimited().at_most(Some(2_000_000));
    let request = ProofRequest { precision: Precision::Weak, head_start: 0, budget, ..request(None) };
    let Solution { verdict, best, .. } = solver.take_turns(situation, &request, &mut |_| {});
    Solution::new(verdict.without_length(), best)
}

/// Holds the graph's verdicts and moves against the atlas. One position in `repeats` has draws put in the winner's way.
fn graph_agrees_with_the_atlas(size: &str, positions: usize, repeats: usize) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(4);
    let [solver, other, plain, spoilt] = [64, 64, 1, 1].map(Solver::new);
    let mut verdicts = Vec::new();
    for number in 0..positions {
        let position = *wander(&mut rng, size).position();
        let (mut situation, mut ahead) =
            (Situation::of(&Game::starting_at(position)), Game::starting_at(position));
        for _ in 0..if number % repeats == 0 { 8 } else { 0 } {
            let Some(best) = prove(&plain, &ahead, None).best else { break };
            if ahead.play(best).is_err() || ahead.status().is_over() || *ahead.position() == position {
                break;
            }
            situation.repetitions.set(ahead.position().board, rng.random_ratio(1, 3));
        }
        let (solver, judge) =
            if situation.repetitions.is_empty() { (&solver, &plain) } else { (&other, &spoilt) };
        let Solution { verdict, best, .. } = outcome(solver, &situation);
        verdicts.push(verdict);
        let Some(mv) = best else { continue };
        assert_eq!(verdict, from_atlas(judge, &situation, u32::MAX).verdict.without_length(), "{position}");
        let next = position.after(mv);
        let achieved = match next.winner() {
            Some(winner) => Some(Verdict::Win { plies: None }).filter(|_| winner == position.turn()),
            None if mv == Move::Draw || situation.repetitions.draws(&next.shape, next.board) => {
                Some(Verdict::Draw)
            }
            None => Some(
                from_atlas(judge, &Situation { position: next, ..situation }, u32::MAX)
                    .verdict
                    .one_ply_earlier(),
            ),
        };
        assert_eq!(achieved.map(Verdict::without_length), Some(verdict), "{mv} in {position}");
    }
    let count =
        |is_counted: fn(&Verdict) -> bool| verdicts.iter().filter(|verdict| is_counted(verdict)).count();
    let (draws, open) = (count(|verdict| *verdict == Verdict::Draw), count(|verdict| !verdict.is_proved()));
    println!("{size}: {draws} draws and {open} open of {positions}");
    assert!(draws > positions / 20 && open <= positions / 100, "{draws} draws, {open} open");
}

#[test]
fn the_graph_agrees_with_the_atlas() {
    graph_agrees_with_the_atlas("4x4", 100, 10);
}

#[test]
#[ignore = "takes minutes"]
fn the_graph_agrees_with_the_atlas_on_ten_thousand_positions_of_each_size() {
    ["4x4", "5x4", "4x5"].into_iter().for_each(|size| graph_agrees_with_the_atlas(size, 10_000, 250));
}

#[test]
fn a_draw_that_goes_round_in_circles_is_proved_and_held_to_the_end() {
    let (solver, mut game) = (Solver::new(16), game("popout 7x6", "444256645577336"));
    while !game.status().is_over() {
        let Solution { verdict, best, .. } = prove(&solver, &game, None);
        assert_eq!(verdict, Verdict::Draw, "{game}");
        game.play(best.unwrap()).unwrap();
    }
    assert_eq!(game.status(), Status::Drawn(crate::DrawReason::Repetition));
}

#[test]
fn a_win_of_unknown_length_is_played_out_without_a_repetition() {
    let (solver, defender, mut game) = (Solver::new(16), Solver::new(16), game("popout 7x6", "4 4"));
    assert_eq!(outcome(&solver, &Situation::of(&game)).verdict, Verdict::Win { plies: None });
    assert!(solver.recall(game.position()).reached >= Some(crate::solver::Goal::Win), "the graph found it");
    while let Status::Turn(turn) = game.status() {
        let best = if turn == Player::Red {
            outcome(&solver, &Situation::of(&game)).best
        } else {
            prove(&defender, &game, None).best
        };
        game.play(best.unwrap()).unwrap();
    }
    assert!(game.status() == Status::Won(Player::Red) && game.repetitions().is_empty());
}

#[test]
fn a_repetition_far_ahead_turns_a_loss_into_a_draw() {
    let solver = Solver::new(1);
    let mut game = game("popout 4x4", "3 3 p3 p3 3 3 p3 4 2 p4 4 3 p4 p3 4 3 p4 3 p2 p3");
    assert_eq!(prove(&solver, &forgetful(&game), None).verdict, Verdict::Loss { plies: Some(16) });
    let Solution { verdict, best, .. } = from_atlas(&solver, &Situation::of(&game), u32::MAX);
    assert_eq!(verdict, Verdict::Draw);
    assert_progress(&solver, &mut game, verdict, best);
}

#[test]
fn the_atlas_covers_five_columns_and_five_rows_with_each_length_that_fits() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
    let solver = Solver::new(1);
    for size in ["5x4", "5x4 connect 3", "5x4 connect 5", "4x5", "4x5 connect 5"] {
        for _ in 0..100 {
            let game = forgetful(&wander(&mut rng, size));
            let situation = Situation::of(&game);
            assert_eq!(
                without_draws(from_atlas(&solver, &situation, 8).verdict, 8),
                searched(&solver, &situation, 8),
                "{}",
                game.fen()
            );
        }
    }
}

#[test]
fn a_position_seen_twice_spoils_a_win_and_one_seen_once_does_not() {
    let solver = Solver::new(1);
    let four = game("popout 7x6", "4").moves().next();
    // Red's 4 makes an open three. Both games return to the position before it, and so hold that twice.
    let once = game("popout 7x6", "2 2 3 3  4 7 p4 p7");
    let twice = game("popout 7x6", "2 2 3 3  4 7 6 p7 p6 7 p4 p7");
    assert_eq!(once.fen(), twice.fen());
    let Solution { verdict, best, .. } = prove(&solver, &once, Some(3));
    assert_eq!((verdict, best), (win(3), four));
    assert_eq!(prove(&solver, &twice, Some(3)).verdict, Verdict::Unknown { refuted: 3 });
}

#[test]
fn the_book_is_not_trusted_once_the_record_could_spoil_it() {
    let budget = Budget { nodes: Some(100), ..Budget::unlimited() };
    let hurried = ProofRequest { budget, use_book: true, ..request(None) };
    let prove = |moves| Solver::new(1).prove(&game("popout 7x6", moves), &hurried, &mut |_| {});
    assert_eq!(
        prove(""),
        Solution { verdict: win(21), best: game("popout 7x6", "4").moves().next(), nodes: 0 }
    );
    // The board is empty again, but red's 4 would now draw.
    assert!(!prove("4 7 6 p7 p6 7 p4 p7").verdict.is_proved());
}

#[test]
fn a_lost_side_takes_a_repetition() {
    let solver = Solver::new(1);
    // Black faces an open three, but its 7 makes a position for the third time.
    let mut game = game("popout 7x6", "2 2 3 3  4 7 6 1 p6 p1 6 p7 p6");
    assert_eq!(prove(&solver, &forgetful(&game), None).verdict, Verdict::Loss { plies: Some(2) });
    let Solution { verdict, best, .. } = prove(&solver, &game, None);
    assert_eq!(verdict, Verdict::Draw);
    assert!(matches!(game.after(best.unwrap(), |game| game.status()), Some(Status::Drawn(_))));
}

#[test]
fn a_full_board_is_drawn_when_no_pop_is_better() {
    // Black's only pop, in column 4, completes red's bottom row.
    let game = game("popout", "bbrrbbr/rrbbrrb/bbrrbbr/rrbbrrb/bbrrbbr/rrrbrrr b");
    let Solution { verdict, best, .. } = prove(&Solver::new(1), &game, None);
    assert_eq!((verdict, best), (Verdict::Draw, Some(Move::Draw)));
}

#[test]
fn a_board_with_no_room_for_a_line_is_a_draw_that_plays_out() {
    let (solver, mut game) = (Solver::new(1), game("popout 5x5 connect 6", ""));
    while !game.status().is_over() {
        let Solution { verdict, best, .. } = prove(&solver, &game, None);
        assert_eq!(verdict, Verdict::Draw);
        game.play(best.unwrap()).unwrap();
    }
    assert_eq!(game.moves().len(), 26);
}

#[test]
fn red_wins_the_standard_board_in_21_plies_on_one_thread_or_several() {
    for threads in [1, 3] {
        let solver = Solver::new(16);
        let mut game = game("popout 7x6", "");
        for plies in (1..=21).rev() {
            let solution = solver.prove(&game, &ProofRequest { threads, ..request(None) }, &mut |_| {});
            assert_eq!(solution.verdict, Verdict::after_plies(plies));
            game.play(solution.best.unwrap()).unwrap();
        }
        assert_eq!(game.status(), Status::Won(Player::Red));
    }
}

#[test]
fn every_instruction_set_visits_the_same_nodes() {
    for game in [game("popout 7x6", "4 3"), game("popout 6x5", "3"), game("popout 10x6", "5 5")] {
        let solve = |instructions| prove(&Solver { instructions, ..Solver::new(1) }, &game, Some(13));
        let solutions: Vec<_> = InstructionSet::available().into_iter().map(solve).collect();
        assert!(
            solutions[0].nodes > 1000 && solutions.iter().all(|other| *other == solutions[0]),
            "{solutions:?}"
        );
    }
}

#[test]
fn each_limit_ends_a_proof_with_the_depth_that_was_refuted() {
    let stopped = Budget::unlimited();
    stopped.stop.request();
    let out_of_time = Budget { time: Some(Duration::ZERO), ..Budget::unlimited() };
    for game in [game("popout 7x6", ""), game("popout 5x4", "")] {
        let solve = |budget| Solver::new(1).prove(&game, &ProofRequest::exact(budget), &mut |_| {});
        for budget in [&stopped, &out_of_time] {
            assert_eq!(
                solve(budget.clone()),
                Solution { verdict: Verdict::Unknown { refuted: 1 }, best: None, nodes: 1 }
            );
        }
        let Solution { verdict, nodes, .. } = solve(Budget { nodes: Some(30_000), ..Budget::unlimited() });
        assert!(
            matches!(verdict, Verdict::Unknown { refuted: 9..21 }) && nodes == 30_000,
            "{verdict:?} {nodes}"
        );

        let mut depths = Vec::new();
        let solution =
            Solver::new(1).prove(&game, &request(Some(9)), &mut |progress| depths.push(progress.stage.depth));
        assert_eq!(solution.verdict, Verdict::Unknown { refuted: 9 });
        assert!(Atlas::covers(game.size()) || depths.is_sorted() && depths.last() == Some(&9), "{depths:?}");
    }
}

#[test]
fn an_interrupted_atlas_goes_on_where_it_stopped() {
    let (solver, game) = (Solver::new(1), game("popout 4x4", ""));
    let short = ProofRequest::exact(Budget { nodes: Some(50_000), ..Budget::unlimited() });
    let tries = (1..100).find(|_| solver.prove(&game, &short, &mut |_| {}).verdict == Verdict::Draw);
    assert!(tries.is_some_and(|tries| tries > 5), "{tries:?}");
    assert_eq!(prove(&solver, &game, None).nodes, 0);
}
