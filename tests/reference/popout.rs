//! Exact PopOut distances and draws, through `fourfall solve` and with no book.

use crate::data::{fourfall, reproduces, rows};

#[test]
#[ignore = "reads ../shared/data"]
fn every_row_matches_on_one_thread_and_on_two() {
    for size in ["4x4", "4x5", "5x4", "7x6"] {
        let name = format!("popout/{size}.tsv");
        for threads in ["1", "2"] {
            reproduces(
                &name,
                rows::<2>(&name).len(),
                &["--variant", "popout", "--size", size, "--threads", threads],
            );
        }
    }
}

#[test]
#[ignore = "takes seconds in a release build"]
fn the_openings_have_their_published_values() {
    for (size, drops) in [
        ("4x4", "0 0 0 0"),
        ("4x5", "25 0 0 25"),
        ("5x4", "-26 0 0 0 -26"),
        ("7x6", "-28 31 25 21 25 31 -28"),
    ] {
        let printed =
            fourfall(&["solve", "--no-book", "--analyze", "--variant", "popout", "--size", size], "-");
        assert_eq!(printed, [format!("- {drops}{}", " -".repeat(drops.split(' ').count()))], "{size}");
    }
}

#[test]
#[ignore = "takes seconds in a release build"]
fn the_book_agrees_with_the_solver_on_every_game_of_two_plies() {
    let games: String = (1..=4).flat_map(|red| (1..=7).map(move |black| format!("{red}{black}\n"))).collect();
    let listed = fourfall(&["solve", "--variant", "popout"], &games);
    assert_eq!(listed.len(), 28);
    assert_eq!(listed, fourfall(&["solve", "--variant", "popout", "--no-book"], &games));
}
