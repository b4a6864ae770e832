//! Exact classic scores, through `fourfall solve` and with no book.

use crate::data::reproduces;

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
    reproduces("classic/pons/begin-medium.txt", 100, &["--threads", "2"]);
    reproduces("classic/pons/begin-hard.txt", 3, &["--threads", "2"]);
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
    reproduces("classic/choices.tsv", 150, &["--analyze"]);
}
