//! Books held against the solver.

use std::{fs, path::Path, time::Duration};

use super::*;
use crate::{
    Book, Engine, Game, Limits, Precision, Solution, Stop, Verdict,
    book::{Entries, Entry, Format, built_in},
    game::samples::random_games_of,
    silent,
};

const ALL: Selection = Selection { from_ply: 0, plies: u32::MAX, slow_nodes: None };

fn plan(size: &str, plies: u32) -> BookPlan {
    BookPlan {
        rules: format!("classic {size}").parse().unwrap(),
        plies,
        slow_nodes: None,
        most_nodes: None,
        threads: 2,
    }
}

fn engine(book: Option<Book>) -> Engine {
    let mut engine = Engine::new();
    engine.set_hash(4).unwrap();
    engine.set_own_book(book.is_some());
    engine.set_book(book);
    engine
}

/// Builds until `limit` positions are solved, and returns how many were.
fn build(path: &Path, plan: &BookPlan, limit: usize) -> usize {
    let (stop, mut solved, mut last) = (Stop::default(), 0, None);
    let mut builder = BookBuilder::open(path.to_owned(), plan.clone(), stop.clone()).unwrap();
    let mut count = |BookProgress { ply, done, .. }| {
        solved +=
            usize::from(last.replace((ply, done)).is_some_and(|last| last == (ply, done.wrapping_sub(1))));
        if solved >= limit {
            stop.request();
        }
    };
    builder.build(&engine(None).into(), &mut count).unwrap();
    solved
}

fn verdicts(path: &Path) -> Vec<(u128, Option<Verdict>)> {
    let entries: Entries = Book::open(path).unwrap().entries().collect();
    entries.into_iter().map(|(key, entry)| (key.into(), entry.verdict())).collect()
}

fn solve(engine: &Engine, game: &Game) -> Solution {
    engine.solve(game, Precision::Exact, &Limits::new(), silent).unwrap()
}

#[test]
fn a_book_answers_as_the_solver_does_without_searching_even_from_its_last_layer_alone() {
    let folder = tempfile::tempdir().unwrap();
    let [listing, last] = ["listing", "last"].map(|name| folder.path().join(name));
    build(&listing, &plan("5x4", 5), usize::MAX);
    compact(&listing, &last, Selection { from_ply: 5, ..ALL }).unwrap();
    let threes = folder.path().join("threes");
    build(&threes, &plan("5x4 connect 3", 4), usize::MAX);
    let judge = engine(None);
    for (path, plies) in [(listing, 0..5), (last, 2..5), (threes, 0..4)] {
        let book = Book::open(path).unwrap();
        let (rules, engine) = (book.rules(), engine(Some(book)));
        for mut game in
            random_games_of(rules, 8).into_iter().filter(|game| plies.contains(&game.moves().len()))
        {
            let listed = solve(&engine, &game);
            assert_eq!((listed.verdict, listed.nodes), (solve(&judge, &game).verdict, 0));
            game.play(listed.best.unwrap()).unwrap();
            assert_eq!(solve(&judge, &game).verdict.one_ply_earlier(), listed.verdict);
        }
    }
}

#[test]
fn a_stopped_build_goes_on_to_the_same_verdicts() {
    let folder = tempfile::tempdir().unwrap();
    let [whole, broken] = ["whole", "broken"].map(|name| folder.path().join(name));
    let plan = plan("5x4", 4);
    let all = build(&whole, &plan, usize::MAX);
    let first = build(&broken, &plan, 20);
    assert_eq!(first + build(&broken, &plan, usize::MAX), all);
    assert_eq!(verdicts(&broken), verdicts(&whole));
}

#[test]
fn a_compact_book_extends_to_the_same_verdicts_and_replaces_no_listing() {
    let folder = tempfile::tempdir().unwrap();
    let [whole, packed] = ["whole", "packed"].map(|name| folder.path().join(name));
    build(&whole, &plan("5x4", 4), usize::MAX);
    compact(&whole, &packed, Selection { plies: 2, ..ALL }).unwrap();
    assert!(compact(&packed, &whole, ALL).unwrap_err().to_string().contains("could lose work"));
    build(&packed, &plan("5x4", 4), usize::MAX);
    assert_eq!(verdicts(&packed), verdicts(&whole));
}

#[test]
fn slow_positions_get_their_moves_added() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("book");
    build(&path, &plan("5x4", 0), usize::MAX);
    assert_eq!(verdicts(&path).len(), 1);
    build(&path, &BookPlan { slow_nodes: Some(1000), ..plan("5x4", 0) }, usize::MAX);
    assert!(verdicts(&path).len() >= 4);
}

#[test]
fn a_damaged_file_is_refused_by_name_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (path, plan) = (folder.path().join("my.book"), plan("4x4", 1));
    build(&path, &plan, usize::MAX);
    let sound = fs::read(&path).unwrap();
    for damaged in (1..sound.len()).map(|at| &sound[..at]) {
        fs::write(&path, damaged).unwrap();
        let error = BookBuilder::open(path.clone(), plan.clone(), Stop::default()).err().unwrap();
        assert!(error.to_string().contains("my.book"), "{error}");
        assert_eq!(fs::read(&path).unwrap(), damaged);
    }
}

#[test]
fn verifying_finds_one_wrong_verdict_among_sound_ones() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("book");
    build(&path, &plan("4x4", 3), usize::MAX);
    let (sound, time) = (Book::open(path).unwrap(), Duration::from_secs(600));
    let mut entries: Entries = sound.entries().collect();
    assert_eq!(verify(&sound, &engine(None), time).unwrap().confirmed, entries.len());
    *entries.values_mut().nth(7).unwrap() = Entry::new(Verdict::Win { plies: Some(5) }, 1);
    let wrong =
        Book::from_bytes(Book::write(Format::Listing, sound.rules(), entries.clone().into_iter()).unwrap())
            .unwrap();
    assert!(verify(&wrong, &engine(None), time).unwrap_err().to_string().contains("says win plies 5"));
}

#[test]
#[cfg(feature = "deep-book")]
fn a_sample_of_the_built_in_classic_book_solves_again() {
    let judge = engine(None);
    for game in random_games_of(Default::default(), 30).iter().filter(|game| game.moves().len() == 12) {
        assert_eq!(built_in()[1].verdict(game.position()), Some(solve(&judge, game).verdict), "{game}");
    }
}
