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
fn begin_medium_and_a_sample_of_begin_hard_match_on_two_threads() {
    reproduces("classic/pons/begin-medium.txt", 1000, &["--threads", "2"]);
    reproduces("classic/pons/begin-hard.txt", 200, &["--threads", "2"]);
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
fn the_book_agrees_with_the_published_openings() {
    for name in ["begin-easy", "begin-medium", "begin-hard"] {
        let set = read(&format!("classic/pons/{name}.txt"));
        assert_eq!(fourfall(&["solve"], &set), set.lines().collect::<Vec<_>>());
    }
}

#[test]
#[ignore = "reads ../shared/data"]
fn the_book_agrees_with_every_position_of_the_uci_data_set() {
    let data = read("classic/uci-connect-4.data");
    let expected = data.replace(",win", " 1").replace(",draw", " 0").replace(",loss", " -1");
    let printed = fourfall(&["solve", "--weak"], &data);
    assert!(printed.len() == 67_557 && printed.iter().eq(expected.lines()));
}
