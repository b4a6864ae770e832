//! What is read depends on the bytes alone, and a line that is a position is answered before the next one comes.

use std::io::{self, Read};

use fourfall::Reader;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

const PIECES: [&str; 24] = [
    "4453",
    "4453,2",
    "445,-2",
    "1234567",
    "1 2 3 4 5 6 7",
    "1. d1 d2",
    "2. e1 c1",
    "1. d1 d2 2. e1 c1",
    "7/7/7/7/3b3/2brr2 r\t-5\t-5\t-2\t-3\t-4\t-2\t-2",
    ".......\n.......\n.......\n.......\n...o...\n..oxx..",
    "0000000\n0000000\n0000000\n0000000\n0002000\n0021100",
    "[[0 0 0 0]\n [0 0 0 0]\n [0 0 0 0]\n [0 1 2 0]]",
    "b",
    "",
    "Game 1",
    "Spring term 🔴",
    "id,moves,note",
    "1,4453,\"a\nb\"",
    "2,44,\"open",
    "{\"moves\": \"44\"}",
    "{\n \"moves\": [4, 4]\n}",
    "{\"id\": 1,",
    "https://example.org/?pos=44",
    "# a remark",
];

/// A pipe whose writer pauses at random bytes: a read gets only what has come since the last pause.
struct Pauses<'a>(&'a [u8], Xoshiro256PlusPlus);

impl Read for Pauses<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.1.random_range(1..=12).min(buffer.len());
        self.0.read(&mut buffer[..count])
    }
}

#[test]
fn pauses_at_any_byte_change_nothing() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(20);
    let read = |source: &mut dyn Read| {
        format!(
            "{:?}",
            Vec::from_iter(Reader::default().expecting_values().entries(source).map(|entry| {
                let entry = entry.unwrap();
                (
                    entry.line,
                    crate::outcome(&entry),
                    entry.reading.ok().and_then(|reading| reading.warning),
                    entry.expected,
                    entry.carried,
                )
            }))
        )
    };
    for seed in 0..1500 {
        let pieces: Vec<_> =
            (0..random.random_range(1..8)).map(|_| *PIECES.choose(&mut random).unwrap()).collect();
        let text = pieces.join("\n").replace('\n', ["\n", "\r\n"].choose(&mut random).unwrap());
        let bytes = match seed % 4 {
            0 => format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ => text.clone().into_bytes(),
        };
        assert_eq!(
            read(&mut Pauses(&bytes, SeedableRng::seed_from_u64(seed))),
            read(&mut &bytes[..]),
            "{text}"
        );
    }
}

#[test]
fn a_game_with_a_line_for_each_number_is_one_game_at_any_pace() {
    let paused = "1. a1 b1\n".as_bytes().chain("2. b2 f1\n".as_bytes()).chain("3. g1\n".as_bytes());
    let found: Vec<_> =
        Reader::default().entries(paused).map(|entry| crate::outcome(&entry.unwrap())).collect();
    assert_eq!(found, [crate::FEN]);
}

#[test]
fn a_writer_that_waits_for_the_answer_is_not_waited_for() {
    struct Waiting;
    impl Read for Waiting {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("the reader asked for more")
        }
    }
    for text in [
        "1234567\n",
        "1212\r\n",
        "1 2 1 2 1 2\n",
        "4,4\n",
        "4,4,5,3\n",
        "1-2-1-2\n",
        "4453 2\n",
        "4453\t1\t1\t2\t0\t-\t1\t1\n",
        "7/7/7/7/3b3/2brr2 r\t1\t1\t2\t0\t-\t1\t1\n",
        "7/7/7/7/3b3/2brr2 r\n",
        "?pos=4453\n",
        "[1, 2, 1, 2]\n",
        "x\r\n",
        "48\n",
        "hello\n",
        "1. d1 d2 2. e1 c1\n\n",
        "1. d1 d2 2. e1 c1 *\n",
        "4453,2\n",
        "[4, 4\n",
        "{\"moves\": \"44\"}\n",
        "{\"moves\":\n",
        "id,moves\n1,4\n",
        "....\n....\n....\n.xo.\n\n",
    ] {
        assert!(
            Reader::default().expecting_values().entries(text.as_bytes().chain(Waiting)).next().is_some(),
            "{text}"
        );
    }
}
