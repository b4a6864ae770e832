//! Both formats held against the entries that they were written from.

use super::{rank::Rank, *};
use crate::{
    game::{
        Game, Position, Rules, Variant,
        samples::{random_games, random_games_of},
    },
    value::Verdict,
};

/// Made-up verdicts of every length that fits, for the positions of some random games.
fn entries(board: &str, games: u64) -> (Rules, BookEntries) {
    let entry = |game: Game| {
        let key = game.position().symmetric_key();
        let verdict = match (u128::from(key) % 1009) as u32 % (game.empty_cells() + 1) {
            0 => Verdict::Draw,
            plies => Verdict::after_plies(plies),
        };
        (key, BookEntry::new(verdict, 1))
    };
    let rules = format!("classic {board}").parse().unwrap();
    (rules, random_games_of(rules, games).into_iter().map(entry).collect())
}

#[test]
fn a_rank_names_a_position_and_its_mirror_image() {
    for size in ["7x6", "4x13", "12x9"] {
        for game in
            random_games(Variant::Classic, size, 20).iter().filter(|game| game.position().discs() <= 64)
        {
            let (position, rank) = (game.position(), Rank::of(game.position()).unwrap());
            let back = rank.position(position.rules(), position.discs()).unwrap();
            assert_eq!((back.symmetric_key(), Rank::of(&back)), (position.symmetric_key(), Some(rank)));
        }
    }
}

#[test]
fn both_formats_give_back_what_was_written() {
    for (rules, entries) in [
        entries("4x4", 400),
        entries("7x6", 100),
        entries("9x5", 10),
        entries("6x5 connect 3", 30),
        entries("9x6 connect 5", 5),
    ] {
        for format in [Format::Listing, Format::Compact] {
            let book =
                Book::from_bytes(Book::write(format, rules, entries.clone().into_iter()).unwrap()).unwrap();
            assert_eq!(book.entries().collect::<BookEntries>(), entries);
            for (&key, entry) in &entries {
                assert_eq!(book.verdict(&Position::from_key(rules, key).unwrap()), entry.verdict());
            }
        }
    }
}
