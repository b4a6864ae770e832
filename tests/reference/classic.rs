//! Exact classic scores, through `fourfall solve` and, unless a test says so, with no book.

use crate::data::{fourfall, read, reproduces};

#[test]
#[ignore = "reads ../shared/data"]
fn the_quick_published_sets_match() {
    for set in ["end-easy", "middle-easy", "middle-medium", "begin-easy"] {
        reproduces(&format!("classic/pons/{set}.txt"), 1000, &[]);
    }
}

#[test]
#[ignore = "reads ../shared/data"]
fn a_sample_of_the_slow_published_sets_matches_on_two_threads() {
    reproduces("classic/pons/begin-medium.txt", 300, &["--threads", "2"]);
    reproduces("classic/pons/begin-hard.txt", 20, &["--threads", "2"]);
}

#[test]
#[ignore = "reads ../shared/data"]
fn other_sizes_match() {
    for size in ["6x7", "8x7", "9x5", "10x6"] {
        reproduces(&format!("classic/{size}.tsv"), 100, &["--size", size]);
    }
}

#[test]
#[ignore = "reads ../shared/data"]
fn every_column_of_an_analysis_matches() {
    reproduces("classic/choices.tsv", 452, &["--analyze"]);
}

#[test]
#[ignore = "reads ../shared/data"]
fn the_book_agrees_with_the_hardest_published_set() {
    let set = read("classic/pons/begin-hard.txt");
    assert_eq!(fourfall(&["solve", "--threads", "2"], &set), set.lines().collect::<Vec<_>>());
}

/// The values that John Tromp and Christophe Steininger published.
#[test]
#[ignore = "slow without --release"]
fn empty_boards_have_their_published_values() {
    let values = [
        ("7x6", "win plies 41"),
        ("6x6", "loss plies 36"),
        ("7x5", "draw"),
        ("8x4", "loss plies 32"),
        ("6x7", "win plies 41"),
    ];
    for (size, value) in values {
        let lines = fourfall(&[], &format!("setoption name OwnBook value false; newgame {size}; solve"));
        assert!(lines.last().unwrap().starts_with(&format!("ok solve {value} ")), "{size}: {lines:?}");
    }
}
