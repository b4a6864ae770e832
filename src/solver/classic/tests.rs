//! The solver held against plain minimax.

use std::collections::HashMap;

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IteratorRandom};

use crate::{
    game::{Connect, Game, Position, Rules, Status, Variant},
    solver::{Precision, ProofRequest, Solution, Solver},
    sys::{simd::InstructionSet, time::Budget},
    value::Verdict,
};

fn minimax(game: &mut Game, known: &mut HashMap<Position, Verdict>) -> Verdict {
    match game.status() {
        Status::Won(_) => return Verdict::Loss { plies: Some(0) },
        Status::Drawn(_) => return Verdict::Draw,
        Status::Turn(_) => {}
    }
    if let Some(&verdict) = known.get(game.position()) {
        return verdict;
    }
    let best = game
        .legal_moves()
        .filter_map(|mv| game.after(mv, |next| minimax(next, known).one_ply_earlier()))
        .max()
        .unwrap();
    known.insert(*game.position(), best);
    best
}

/// Random games in which nobody could win at once, with `empties` cells left. A length may follow the size.
fn quiet_games(size: &str, empties: u32) -> impl Iterator<Item = Game> {
    let empty = Game::new(format!("classic {size}").parse().unwrap());
    let mut random = Xoshiro256PlusPlus::seed_from_u64(empties.into());
    std::iter::repeat_with(move || {
        let mut game = empty.clone();
        let is_quiet = |next: &mut Game| !next.position().wins_at_once() && !next.status().is_over();
        while game.position().discs() + empties < game.size().cells() {
            let mv =
                game.legal_moves().filter(|&mv| game.after(mv, is_quiet).unwrap()).choose(&mut random)?;
            game.play(mv).unwrap();
        }
        Some(game)
    })
    .flatten()
}

fn exact() -> ProofRequest {
    ProofRequest { wants_move: true, ..ProofRequest::exact(Budget::unlimited()) }
}

fn prove(solver: &Solver, game: &Game, request: &ProofRequest) -> Solution {
    solver.prove(game, request, &mut |_| {})
}

#[test]
fn verdicts_and_best_moves_agree_with_minimax() {
    let solver = Solver::new(1);
    let fours = ["7x6", "4x4", "5x5", "6x7", "9x5", "8x7", "10x6", "4x13", "12x4"];
    let threes = ["4x4 connect 3", "5x4 connect 3", "4x5 connect 3"];
    let fives = ["4x4 connect 5", "5x5 connect 5", "7x6 connect 5", "9x6 connect 5", "12x9 connect 5"];
    let sixes = ["5x5 connect 6", "7x6 connect 6", "12x4 connect 6", "9x13 connect 6"];
    for size in [&fours[..], &threes, &fives, &sixes].concat() {
        for mut game in
            [1, 2, 3, 4, 11, 12].into_iter().flat_map(|empties| quiet_games(size, empties).take(8))
        {
            let known = &mut HashMap::new();
            let solution = prove(&solver, &game, &exact());
            assert_eq!(solution.verdict, minimax(&mut game, known), "{}", game.fen());
            game.play(solution.best.unwrap()).unwrap();
            assert_eq!(solution.verdict, minimax(&mut game, known).one_ply_earlier(), "{}", game.fen());
        }
    }
}

/// Whether the side to move wins within `plies`, by the rules alone.
fn wins_within(position: Position, plies: u32) -> bool {
    position.legal_moves().map(|mv| position.after(mv)).any(|next| match next.status() {
        Status::Turn(_) if plies >= 3 => {
            next.legal_moves().map(|reply| next.after(reply)).all(|last| wins_within(last, plies - 2))
        }
        status => matches!(status, Status::Won(_)),
    })
}

/// Larger boards never fill with lines of three, so these are openings.
#[test]
fn short_wins_with_three_in_a_row_agree_with_plain_search() {
    let (solver, mut found) = (Solver::new(1), [0; 4]);
    for (size, cells) in [("5x5", 25), ("7x6", 42), ("6x13", 78), ("9x7", 63)] {
        let size = format!("{size} connect 3");
        for game in (1..7).flat_map(|discs| quiet_games(&size, cells - discs).take(3)) {
            let plain = [3, 5, 7].into_iter().find(|&plies| wins_within(*game.position(), plies));
            let verdict = prove(&solver, &game, &ProofRequest { depth: Some(7), ..exact() }).verdict;
            assert_eq!(verdict.plies().filter(|plies| plies % 2 == 1), plain, "{game}");
            found[plain.map_or(0, |plies| plies as usize / 2)] += 1;
        }
    }
    assert!(found.iter().all(|&count| count > 0), "{found:?}");
}

#[test]
fn one_solver_that_alternates_lengths_on_the_same_discs_gets_each_right() {
    let (solver, mut differences) = (Solver::new(1), 0);
    for game in quiet_games("5x4 connect 3", 12).take(10) {
        let verdicts = [3, 4, 3, 5, 4, 6].map(|length| {
            let rules = game.rules().with_connect(Connect::new(length).unwrap());
            let mut game = Game::starting_at(Position::from_fen(rules, &game.fen()).unwrap());
            let verdict = prove(&solver, &game, &exact()).verdict;
            assert_eq!(verdict, minimax(&mut game, &mut HashMap::new()), "{game}");
            verdict
        });
        differences += u32::from(verdicts[0] != verdicts[1]);
    }
    assert!(differences >= 5);
}

#[test]
fn solutions_play_out_to_their_length() {
    let solver = Solver::new(4);
    for mut game in
        ["7x6", "6x7", "9x5", "8x6 connect 5"].into_iter().flat_map(|size| quiet_games(size, 25).take(10))
    {
        let mut solution = prove(&solver, &game, &exact());
        loop {
            game.play(solution.best.unwrap()).unwrap();
            if game.status().is_over() {
                assert!(matches!(solution.verdict, Verdict::Draw | Verdict::Win { plies: Some(1) }));
                break;
            }
            let earlier = std::mem::replace(&mut solution, prove(&solver, &game, &exact()));
            assert_eq!(earlier.verdict, solution.verdict.one_ply_earlier(), "{}", game.fen());
        }
    }
}

#[test]
fn every_instruction_set_visits_the_same_nodes() {
    for game in ["7x6", "9x5", "10x6"].into_iter().flat_map(|size| quiet_games(size, 27).take(3)) {
        let on = |instructions| prove(&Solver { instructions, ..Solver::new(1) }, &game, &exact());
        let solutions: Vec<_> = InstructionSet::available().into_iter().map(on).collect();
        assert!(solutions.iter().all(|solution| *solution == solutions[0]), "{solutions:?}");
    }
}

#[test]
fn threads_find_what_one_thread_finds() {
    for game in ["7x6", "8x7"].into_iter().flat_map(|size| quiet_games(size, 28).take(6)) {
        let on = |threads| prove(&Solver::new(1), &game, &ProofRequest { threads, ..exact() }).verdict;
        assert_eq!(on(3), on(1), "{}", game.fen());
    }
}

#[test]
fn weak_and_depth_limited_requests_claim_only_what_is_true() {
    for game in quiet_games("7x6", 20).take(30) {
        let ask = |request| prove(&Solver::new(1), &game, &request).verdict;
        let truth = ask(exact());
        let weak = ask(ProofRequest { precision: Precision::Weak, ..exact() });
        assert_eq!(std::mem::discriminant(&weak), std::mem::discriminant(&truth));
        if let Verdict::Win { plies: Some(plies @ 3..) } | Verdict::Loss { plies: Some(plies @ 3..) } = truth
        {
            assert_eq!(ask(ProofRequest { depth: Some(plies), ..exact() }), truth);
            assert_eq!(
                ask(ProofRequest { depth: Some(plies - 1), ..exact() }),
                Verdict::Unknown { refuted: plies - 1 }
            );
        }
    }
}

#[test]
fn a_node_limit_ends_the_search() {
    let game = Game::new(Rules::new(Variant::Classic, Default::default()));
    let budget = Budget { nodes: Some(5000), ..Budget::unlimited() };
    let solution = prove(&Solver::new(1), &game, &ProofRequest { budget, ..exact() });
    assert_eq!((solution.verdict.is_proved(), solution.nodes), (false, 5000));
}
