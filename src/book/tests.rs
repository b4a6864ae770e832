//! Both formats held against the entries that they were written from, and against damage.

use super::{built_in::FILES, rank::Rank, *};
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
            plies if plies % 2 == 1 => Verdict::Win { plies: Some(plies) },
            plies => Verdict::Loss { plies: Some(plies) },
        };
        (key, BookEntry::new(verdict, 1))
    };
    let rules = format!("classic {board}").parse().unwrap();
    (rules, random_games_of(rules, games).into_iter().map(entry).collect())
}

/// Reads `bytes` after `edit`, with a checksum that matches.
fn resealed(bytes: &[u8], edit: impl FnOnce(&mut Vec<u8>)) -> Result<Book, BookError> {
    let mut bytes = bytes[..bytes.len() - 4].to_vec();
    edit(&mut bytes);
    bytes.extend(crc32fast::hash(&bytes).to_be_bytes());
    Book::from_bytes(bytes)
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

#[test]
fn a_book_answers_only_for_its_own_rules() {
    let (rules, entries) = entries("5x4", 3);
    let book = Book::from_bytes(Book::write(Format::Listing, rules, entries.into_iter()).unwrap()).unwrap();
    let answers = |rules: &str| book.verdict(&Position::new(rules.parse().unwrap())).is_some();
    assert!(
        answers("classic 5x4")
            && !["popout 5x4", "classic 5x4 connect 3", "classic 4x5"].into_iter().any(answers)
    );
}

#[test]
fn entries_out_of_order_of_the_wrong_parity_or_out_of_range_are_refused_under_a_good_checksum() {
    let (rules, entries) = entries("4x4", 3);
    let listing = Book::write(Format::Listing, rules, entries.clone().into_iter()).unwrap();
    let compact = Book::write(Format::Compact, rules, entries.clone().into_iter()).unwrap();
    // A listing's entries take five bytes from byte 19. The first layer is the empty board: its one place is byte 35.
    type Edit = fn(&mut Vec<u8>);
    let cases: [(&[u8], Edit, &str); 9] = [
        (&listing, |bytes| bytes[19..29].rotate_left(5), "out of order"),
        (&listing, |bytes| bytes.copy_within(19..24, 24), "out of order"),
        (&listing, |bytes| bytes[22] = 2, "wrong parity"),
        (&listing, |bytes| bytes[22] = -3_i8 as u8, "wrong parity"),
        (&listing, |bytes| bytes[22] = 17, "result is out of range"),
        (&listing, |bytes| bytes[19..22].fill(0), "key is out of range"),
        (&compact, |bytes| bytes[35] = 18, "result is out of range"),
        (&compact, |bytes| bytes[29] = 1, "profile is out of range"),
        (&compact, |bytes| bytes[36] = 0, "out of order"),
    ];
    for (bytes, edit, cause) in cases {
        let error = resealed(bytes, edit).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}, not {cause}");
    }
}

#[test]
fn any_damage_is_refused_and_none_that_is_resealed_breaks_a_look_up() {
    let (rules, entries) = entries("4x4", 6);
    for format in [Format::Listing, Format::Compact] {
        let sound = Book::write(format, rules, entries.clone().into_iter()).unwrap();
        let mut accepted = 0;
        for (at, bit) in (0..sound.len() - 4).flat_map(|at| [(at, 1), (at, 0x10), (at, 0x80)]) {
            let mut flipped = sound.clone();
            flipped[at] ^= bit;
            assert!(Book::from_bytes(flipped).is_err() && Book::from_bytes(sound[..at].to_vec()).is_err());
            let Ok(book) = resealed(&sound, |bytes| bytes[at] ^= bit) else { continue };
            accepted += 1;
            for position in entries.keys().filter_map(|&key| Position::from_key(rules, key)) {
                assert!(
                    book.verdict(&position).is_none_or(|verdict| verdict.is_within(rules.size().cells()))
                );
            }
        }
        assert!(accepted > 0);
    }
}

#[test]
fn the_built_in_books_are_sound_and_small() {
    assert!(FILES.iter().all(|&bytes| Book::checked(bytes.into()).is_ok()));
    assert!(FILES.iter().map(|bytes| bytes.len()).sum::<usize>() <= 6 << 20);
}

#[test]
#[cfg(feature = "deep-book")]
fn the_built_in_books_have_every_game_of_twelve_plies_and_no_position_that_no_game_reaches() {
    let look_up = |position: &Position| built_in()[..2].iter().find_map(|book| book.verdict(position));
    for game in random_games(Variant::Classic, "7x6", 300).iter().filter(|game| game.position().discs() < 12)
    {
        let verdicts = verdicts_on_moves(game.position(), look_up);
        assert_eq!(verdicts.map(|(_, verdict)| verdict.unwrap()).max(), look_up(game.position()), "{game}");
    }
    // Red started, but has no disc in the bottom row.
    for fen in ["7/7/7/7/3r3/3b3 r", "7/7/7/7/rrr1rrr/bbb1bbb r"] {
        assert_eq!(look_up(Game::parse(fen, Rules::default()).unwrap().position()), None, "{fen}");
    }
}
