//! `fourfall solve`.

use crate::{
    harness::{Conversation, assert_start, fourfall, run, run_command},
    input::savings,
};

const SOLVE: [&str; 4] = ["solve", "--no-book", "--hash", "8"];

fn solve(options: &[&str], input: impl Into<Vec<u8>>) -> Vec<String> {
    let run = run(&[&SOLVE, options].concat(), input);
    assert_eq!((run.status, run.stderr.as_str()), (0, ""));
    run.lines
}

#[test]
fn a_position_is_a_move_list_a_fen_or_a_dash() {
    let fen = "7/7/7/7/2bb3/2rr3 r";
    let lines = solve(&["--size", "6x4"], format!("-\n1 2  1 2 1 2\n{fen}\n"));
    assert_eq!(lines, ["- -1".to_owned(), "1 2 1 2 1 2 9".to_owned(), format!("{fen} 18")]);
}

#[test]
fn the_value_depends_on_the_variant_and_the_precision() {
    let positions = "4433\n44335\n";
    assert_eq!(solve(&[], positions), ["4433 18", "44335 -18"]);
    assert_eq!(solve(&["--variant", "popout"], positions), ["4433 3", "44335 -2"]);
    assert_eq!(solve(&["--weak"], "4433 18\n44335 -1\n"), ["4433 1", "44335 -1"]);
    assert_eq!(solve(&["--movetime", "1", "--size", "12x9"], "-\t1"), ["- ?"]);
}

#[test]
fn an_analysis_has_a_value_for_each_drop_and_then_each_pop() {
    assert_eq!(solve(&["--analyze", "--size", "4x4"], "1111"), ["1111 - 0 0 0"]);
    let lines = solve(&["--analyze", "--variant", "popout"], "44335\t-2");
    assert_eq!(lines, ["44335 -2 -2 -2 -2 -2 -2 -2 - - - - - - -"]);
}

#[test]
fn bad_lines_and_mismatches_are_named_and_the_rest_still_run() {
    let input = "hello\n4433 17\n\n48\n1212121\n4433\t18\tnice\n4\t4\t3\t3\n44335\t-18\n";
    let run = run(&SOLVE, input);
    assert_eq!((run.status, run.lines.last().unwrap().as_str()), (1, "44335 -18"));
    let complaints: Vec<_> = run.stderr.lines().map(|line| line.replace("fourfall: ", "")).collect();
    let expected = [
        "line 1: 'hello' is not a move",
        "line 2: expected 17 but found 18",
        "line 4: '48' names a column",
        "line 5: the game '1212121' is over",
        "line 6: '4433\\t18\\tnice' is not a position and its value",
        "line 7: 3 values follow",
    ];
    assert_start(&complaints, &expected);
}

#[test]
fn two_moves_that_may_be_a_move_and_a_value_are_refused() {
    let refused = run(&["solve", "--size", "4x4"], "2 3");
    assert!(refused.lines.is_empty() && refused.stderr.contains("put a comma between them"));
    assert_eq!(solve(&["--size", "4x4"], "2,3\n2, 3"), ["2,3 0", "2, 3 0"]);
}

#[test]
fn a_file_means_the_same_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my positions.txt");
    for saved in savings("Moves Score\n4433 18\n44335 -18\n") {
        std::fs::write(&path, saved).unwrap();
        assert_eq!(solve(&[path.to_str().unwrap()], ""), ["4433 18", "44335 -18"]);
    }
}

#[test]
fn a_spreadsheets_table_is_read_by_its_header() {
    for table in [
        "moves,score\n\"4,4,3,3\",18.0",
        "Moves;Value\n4,4,3,3;18",
        "\"moves\"\t\"score\"\n\"4,4,3,3\"\t\"18\"",
    ] {
        assert_eq!(solve(&[], table), ["4,4,3,3 18"], "{table}");
    }
    assert_eq!(run(&SOLVE, "Positions, with commas\n4,4,3,3").lines, ["4,4,3,3 18"]);
}

#[test]
fn a_missing_file_is_named() {
    let run = run(&["solve", "no-such-file"], "");
    assert!(run.status == 1 && run.stderr.contains("cannot read 'no-such-file'"), "{}", run.stderr);
}

#[test]
fn threads_change_neither_values_nor_order() {
    let input: String = (0..125).map(|n| format!("{}{}{}\n", n / 25 + 1, n / 5 % 5 + 1, n % 5 + 1)).collect();
    let alone = solve(&["--size", "5x4"], input.clone());
    assert_eq!(alone.len(), 125);
    assert_eq!(solve(&["--size", "5x4", "--threads", "3"], input), alone);
}

#[test]
fn each_line_is_answered_before_the_next_is_sent() {
    for threads in ["1", "2"] {
        let mut solver = Conversation::start(&[&SOLVE[..], &["--threads", threads]].concat());
        assert_eq!([solver.ask("4433"), solver.ask("44335")], ["4433 18", "44335 -18"]);
    }
}

#[test]
fn the_totals_are_logged_for_benchmarks() {
    let mut command = fourfall(&SOLVE);
    command.env("RUST_LOG", "info");
    let run = run_command(command, "4433\n44335\n");
    assert!(
        run.stderr.contains("solved 2 positions, ") && run.stderr.trim_end().ends_with(" ms"),
        "{}",
        run.stderr
    );
    assert_eq!(run.lines.len(), 2);
}
