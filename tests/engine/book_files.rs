//! The files of books: the released ones under damage, and the built-in ones.

use std::{fs, path::Path};

use fourfall::{Book, BookError, Game, Position, Rules, Verdict};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IteratorRandom};

fn read(path: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

fn released(version: u32) -> Vec<u8> {
    read(&format!("tests/released/classic-5x4.v{version}.book"))
}

/// Reads `bytes` after `edit`, with a checksum that matches.
fn resealed(bytes: &[u8], edit: impl FnOnce(&mut Vec<u8>)) -> Result<Book, BookError> {
    let mut bytes = bytes[..bytes.len() - 4].to_vec();
    edit(&mut bytes);
    bytes.extend(crc32fast::hash(&bytes).to_be_bytes());
    Book::from_bytes(bytes)
}

/// The positions of some random games, up to but not including `plies` discs.
fn openings(rules: Rules, games: u64, plies: usize) -> Vec<Position> {
    let game = |seed| {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let step = move |&(mut position): &Position| {
            let status = position.play(position.legal_moves().choose(&mut random)?).ok()?;
            (!status.is_over()).then_some(position)
        };
        std::iter::successors(Some(Position::new(rules)), step).take(plies)
    };
    (0..games).flat_map(game).collect()
}

#[test]
fn a_book_answers_only_for_its_own_rules() {
    for book in [1, 2].map(|version| Book::from_bytes(released(version)).unwrap()) {
        let answers = |rules: &str| book.verdict(&Position::new(rules.parse().unwrap())).is_some();
        assert!(answers("classic 5x4"));
        assert!(!["popout 5x4", "classic 5x4 connect 3", "classic 4x5"].into_iter().any(answers));
    }
}

#[test]
fn entries_out_of_order_of_the_wrong_parity_or_out_of_range_are_refused_under_a_good_checksum() {
    let [listing, compact] = [3, 4].map(released);
    // A listing's entries take six bytes from byte 19. The first layer is the empty board: its one place is byte 36.
    type Edit = fn(&mut Vec<u8>);
    let cases: [(&[u8], Edit, &str); 9] = [
        (&listing, |bytes| bytes[19..31].rotate_left(6), "out of order"),
        (&listing, |bytes| bytes.copy_within(19..25, 25), "out of order"),
        (&listing, |bytes| bytes[23] = 2, "wrong parity"),
        (&listing, |bytes| bytes[23] = -3_i8 as u8, "wrong parity"),
        (&listing, |bytes| bytes[23] = 21, "result is out of range"),
        (&listing, |bytes| bytes[19..23].fill(0), "key is out of range"),
        (&compact, |bytes| bytes[36] = 22, "result is out of range"),
        (&compact, |bytes| bytes[29] = 1, "profile is out of range"),
        (&compact, |bytes| bytes[37] = 0, "out of order"),
    ];
    for (bytes, edit, cause) in cases {
        let error = resealed(bytes, edit).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}, not {cause}");
    }
}

#[test]
fn any_damage_is_refused_and_none_that_is_resealed_breaks_a_look_up() {
    for sound in [1, 2, 3, 4].map(released) {
        let mut accepted = 0;
        for (at, bit) in (0..sound.len() - 4).flat_map(|at| [(at, 1), (at, 0x10), (at, 0x80)]) {
            let mut flipped = sound.clone();
            flipped[at] ^= bit;
            assert!(Book::from_bytes(flipped).is_err() && Book::from_bytes(sound[..at].to_vec()).is_err());
            let Ok(book) = resealed(&sound, |bytes| bytes[at] ^= bit) else { continue };
            accepted += 1;
            for position in openings(book.rules(), 10, 4) {
                assert!(book.verdict(&position).and_then(Verdict::plies).unwrap_or(0) <= book.size().cells());
            }
        }
        assert!(accepted > 0);
    }
}

#[test]
fn the_built_in_books_are_sound_and_small_and_have_every_game_of_twelve_plies() {
    let files =
        ["classic-7x6", "classic-7x6-deep", "popout-7x6"].map(|name| read(&format!("src/book/{name}.book")));
    assert!(files.iter().map(Vec::len).sum::<usize>() <= 6 << 20);
    let books = files.map(|bytes| Book::from_bytes(bytes).unwrap());
    let score = |position: &Position| books.iter().find_map(|book| book.verdict(position))?.score(position);
    for position in openings(Rules::default(), 300, 12) {
        let score_of_move = |mv| {
            let mut next = position;
            let has_won = next.play(mv).unwrap().is_over();
            if has_won {
                Verdict::Win { plies: Some(1) }.score(&position)
            } else {
                Some(-score(&next).unwrap())
            }
        };
        assert_eq!(position.legal_moves().map(score_of_move).max(), Some(score(&position)), "{position}");
    }
    // No game reaches these: red started, but has no disc in the bottom row.
    for fen in ["7/7/7/7/3r3/3b3 r", "7/7/7/7/rrr1rrr/bbb1bbb r"] {
        assert_eq!(score(Game::parse(fen, Rules::default()).unwrap().position()), None, "{fen}");
    }
}
