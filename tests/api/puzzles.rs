//! Puzzles against the rules.

use std::collections::HashSet;

use fourfall::{Engine, Game, Limits, Precision, Rules, Size, Variant, Verdict, silent};

use crate::games::{engine, winning_moves};

fn series(seed: u64, variant: Variant, size: Size, plies: u32) -> impl Iterator<Item = Game> {
    let mut engine = engine();
    engine.set_seed(seed);
    std::iter::repeat_with(move || {
        engine.puzzle(Rules::new(variant, size), plies, &Limits::new().infinite(), silent).unwrap()
    })
}

fn have_one_solution(judge: &Engine, variant: Variant, size: &str, plies: u32, count: usize) {
    let size = size.parse().unwrap();
    let mut distinct = HashSet::new();
    for puzzle in series(1, variant, size, plies).take(count) {
        assert_eq!((puzzle.variant(), puzzle.size()), (variant, size));
        let is_standard = (variant, size) == (Variant::Classic, Size::STANDARD);
        let limits = if is_standard { Limits::new() } else { Limits::new().depth(plies) };
        let mut wins = judge.prove_each(&puzzle, Precision::Exact, &limits, silent).unwrap().moves;
        wins.retain(|(_, verdict)| matches!(verdict, Verdict::Win { .. }));
        assert!(matches!(wins[..], [(_, verdict)] if verdict.plies() == Some(plies)), "{puzzle}: {wins:?}");
        if plies <= 5 {
            assert_eq!(winning_moves(&puzzle, plies), [wins[0].0], "{puzzle}");
        }
        distinct.insert(*puzzle.position());
    }
    assert!(10 * distinct.len() >= 9 * count, "only {} of {count} differ", distinct.len());
}

#[test]
fn a_puzzle_has_one_solution_of_the_length_asked() {
    let judge = engine();
    for (size, plies) in [("7x6", 1), ("7x6", 5), ("7x6", 9), ("5x4", 3), ("12x9", 3)] {
        for variant in [Variant::Classic, Variant::PopOut] {
            have_one_solution(&judge, variant, size, plies, 3);
        }
    }
}

#[test]
#[ignore = "slow without --release"]
fn each_of_a_thousand_puzzles_has_one_solution() {
    let judge = engine();
    for plies in [3, 5, 7, 9, 13] {
        have_one_solution(&judge, Variant::Classic, "7x6", plies, 200);
        have_one_solution(&judge, Variant::PopOut, "7x6", plies, 20);
        have_one_solution(&judge, Variant::Classic, "9x7", plies, 10);
    }
}

#[test]
fn a_seed_repeats_its_series() {
    let fens = |seed| {
        Vec::from_iter(series(seed, Variant::PopOut, Size::STANDARD, 3).take(3).map(|game| game.fen()))
    };
    assert_eq!(fens(5), fens(5));
    assert_ne!(fens(5), fens(6));
    assert_ne!(fens(0), fens(0));
}
