//! Books held against the solver.

use std::{fs, path::Path};

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IteratorRandom};

use super::*;
use crate::{
    game::{Size, Variant},
    solve::Solver,
    time::{Budget, Stop},
};

fn plan(variant: Variant, size: &str, plies: u32) -> BookPlan {
    BookPlan { variant, size: size.parse().unwrap(), plies, slow_nodes: None, most_nodes: None, threads: 2 }
}

/// Builds until `limit` positions are reported, and returns how many were.
fn build(path: &Path, plan: &BookPlan, limit: usize) -> usize {
    let (stop, mut solved) = (Stop::default(), 0);
    let mut builder = BookBuilder::open(path.to_owned(), plan.clone(), stop.clone()).unwrap();
    let mut count = |_| {
        solved += 1;
        if solved == limit {
            stop.request();
        }
    };
    builder.build(&Solver::new(1), &mut count).unwrap();
    solved
}

fn verdicts(path: &Path) -> Vec<(format::Key, Option<Verdict>)> {
    Book::open(path).unwrap().entries().map(|(key, entry)| (key, entry.verdict())).collect()
}

fn prove(solver: &Solver, game: &Game, use_book: bool) -> Solution {
    solver.prove(
        game,
        &Request { use_book, wants_move: true, ..Request::exact(Budget::unlimited()) },
        &mut |_| {},
    )
}

/// Random games of exactly `plies` plies.
fn openings(variant: Variant, size: Size, plies: u32) -> impl Iterator<Item = Game> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(plies.into());
    let opening = move || {
        let mut game = Game::new(variant, size);
        for _ in 0..plies {
            game.play(game.legal_moves().choose(&mut random)?).unwrap();
        }
        Some(game).filter(|game| !game.status().is_over())
    };
    std::iter::repeat_with(opening).flatten()
}

#[test]
fn a_book_answers_as_the_solver_does_without_searching() {
    let folder = tempfile::tempdir().unwrap();
    let (path, plan) = (folder.path().join("book"), plan(Variant::Classic, "5x4", 4));
    build(&path, &plan, usize::MAX);
    let mut solver = Solver::new(1);
    solver.set_book(Some(Book::open(&path).unwrap()));
    for mut game in (0..4).flat_map(|plies| openings(plan.variant, plan.size, plies).take(5)) {
        let listed = prove(&solver, &game, true);
        assert_eq!((listed.verdict, listed.nodes), (prove(&solver, &game, false).verdict, 0));
        game.play(listed.best.unwrap()).unwrap();
        assert_eq!(prove(&solver, &game, false).verdict.one_ply_earlier(), listed.verdict);
    }
}

#[test]
fn a_stopped_build_goes_on_to_the_same_verdicts() {
    let folder = tempfile::tempdir().unwrap();
    let [whole, broken] = ["whole", "broken"].map(|name| folder.path().join(name));
    let plan = plan(Variant::Classic, "5x4", 4);
    let all = build(&whole, &plan, usize::MAX);
    let first = build(&broken, &plan, 20);
    assert_eq!(first + build(&broken, &plan, usize::MAX), all);
    assert_eq!(verdicts(&broken), verdicts(&whole));
}

#[test]
fn slow_positions_get_their_moves_added() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("book");
    build(&path, &plan(Variant::Classic, "5x4", 0), usize::MAX);
    assert_eq!(verdicts(&path).len(), 1);
    build(&path, &BookPlan { slow_nodes: Some(1000), ..plan(Variant::Classic, "5x4", 0) }, usize::MAX);
    assert!(verdicts(&path).len() >= 4);
}

#[test]
fn any_damage_is_refused_by_name_and_the_file_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (path, plan) = (folder.path().join("my.book"), plan(Variant::Classic, "4x4", 1));
    build(&path, &plan, usize::MAX);
    let sound = fs::read(&path).unwrap();
    for at in 0..sound.len() {
        let mut flipped = sound.clone();
        flipped[at] ^= 4;
        for damaged in [&flipped[..], &sound[..at]] {
            fs::write(&path, damaged).unwrap();
            let error = BookBuilder::open(path.clone(), plan.clone(), Stop::default()).err().unwrap();
            assert!(error.to_string().contains("my.book"), "{error}");
            assert_eq!(fs::read(&path).unwrap(), damaged);
        }
    }
}

#[test]
fn version_1_files_open() {
    let file = b"fourfall book\n\x01\x00\x04\x04\x00\x84\x21\x00\x28\xc4\xfb\x6b\xb2";
    let book = Book::parse(file[..].into()).unwrap();
    assert_eq!(book.verdict(Game::new(Variant::Classic, book.size).position()), Some(Verdict::Draw));
}

#[test]
fn a_sample_of_the_built_in_classic_book_solves_again() {
    let solver = Solver::new(16);
    for game in openings(Variant::Classic, Size::STANDARD, 7).take(4) {
        assert_eq!(
            BUILT_IN[0].verdict(game.position()),
            Some(prove(&solver, &game, false).verdict),
            "{}",
            game.fen()
        );
    }
}
