//! The published values of empty boards, which need no reference data.

use crate::data::fourfall;

/// The values that John Tromp and Christophe Steininger published.
#[test]
#[ignore = "slow without --release"]
fn classic_empty_boards_have_their_published_values() {
    let values = [
        ("7x6", "win plies 41"),
        ("6x6", "loss plies 36"),
        ("7x5", "draw"),
        ("8x4", "loss plies 32"),
        ("6x7", "win plies 41"),
        ("9x4", "loss plies 36"),
        ("8x5", "win plies 39"),
    ];
    for (size, value) in values {
        let lines = fourfall(&[], &format!("setoption name OwnBook value false; newgame {size}; solve"));
        assert!(lines.last().unwrap().starts_with(&format!("ok solve {value} ")), "{size}: {lines:?}");
    }
}

#[test]
#[ignore = "takes seconds in a release build"]
fn popout_openings_have_their_published_values() {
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
fn the_popout_book_agrees_with_the_solver_on_every_game_of_two_plies() {
    let games: String = (1..=4).flat_map(|red| (1..=7).map(move |black| format!("{red}{black}\n"))).collect();
    let listed = fourfall(&["solve", "--variant", "popout"], &games);
    assert_eq!(listed.len(), 28);
    assert_eq!(listed, fourfall(&["solve", "--variant", "popout", "--no-book"], &games));
}
