//! The commands that answer at once.

use crate::harness::{assert_start, field, finals, last, replies, run};

#[test]
fn discs_are_announced_as_they_come_and_go() {
    let expected = [
        "ok newgame popout 7x6 turn black",
        "info string d4 was played as d1: only the column counts",
        "info drop black d1",
        "info drop red d2",
        "ok move 4 turn black",
        "info pop black d1",
        "ok pop 4 turn red",
        "info undo pop black d1",
        "info undo drop red d2",
        "ok undo 2 turn red",
        "info drop red d2",
        "ok redo 1 turn black",
        "info pop black d1",
        "ok move p4 turn red",
    ];
    assert_eq!(replies("newgame popout first black; move d4 d2; pop d; undo 2; redo; p4"), expected);
}

#[test]
fn undo_reopens_a_finished_game() {
    let expected = [
        "ok move 4 winner red line a1,b1,c1,d1,e1",
        "ok legal",
        "ok undo 1 turn red",
        "ok redo 1 winner red",
    ];
    assert_start(&finals("move 112233554; legal; undo; redo"), &expected);
}

#[test]
fn popout_is_drawn_by_repetition_or_by_claiming_a_full_board() {
    assert_eq!(last("newgame popout; move 12p1p2 12p1p2"), "ok move p2 draw repetition");
    let full = "newgame popout; position fen bbrr/rrbb/bbrr/rrbb r";
    let expected = ["ok legal p1 p2 draw", "ok move draw draw full", "ok fen bbrr/rrbb/bbrr/rrbb r"];
    assert_eq!(finals(format!("{full}; legal; draw; fen"))[1..], expected);
}

#[test]
fn newgame_keeps_the_variant_and_size_but_not_the_starter() {
    assert_eq!(last("newgame 5x4 first black popout; newgame"), "ok newgame popout 5x4 turn red");
    assert_eq!(last("position fen 4/4/4/4 b; newgame"), "ok newgame classic 7x6 turn red");
}

#[test]
fn an_export_rebuilds_the_game_whatever_came_before() {
    for setup in [
        "newgame",
        "newgame popout 10x6 first black; move 10 1 p10",
        "position fen 5/5/5/2b2 r moves 3 3",
        "newgame popout; position fen 4/4/4/rr2 r",
        "position fen 4/4/4/4 b moves 1",
    ] {
        let look = "status; fen; history; legal; export";
        let original = finals(format!("{setup}; {look}"));
        let commands = original.last().unwrap().strip_prefix("ok export ").unwrap();
        let rebuilt = finals(format!("newgame popout 9x9; 1; {commands}; {look}"));
        assert_eq!(rebuilt[rebuilt.len() - 5..], original[original.len() - 5..], "{setup}");
    }
}

#[test]
fn the_terms_of_eval_add_up() {
    for heuristic in ["threat", "lines"] {
        let lines = replies(format!("position startpos moves 4433216; eval heuristic {heuristic}"));
        let cp = |line: &String| field(line, "cp").parse::<i32>().unwrap();
        let (total, terms) = lines.split_last().unwrap();
        assert!(total.starts_with("ok eval") && !terms.is_empty());
        assert_eq!(terms.iter().map(cp).sum::<i32>(), cp(total));
    }
}

#[test]
fn help_explains_every_command_that_it_lists() {
    let list = replies("help");
    let names: Vec<_> = list.iter().filter_map(|line| line.strip_prefix("  ")?.split(' ').next()).collect();
    assert_eq!(names.len(), 34);
    let manual = include_str!("../../protocol.md");
    for name in names {
        let text = replies(format!("help {name}"));
        assert!(text[0].starts_with(name) && text.last().unwrap() == "ok help", "{text:?}");
        assert!(manual.contains(&format!("| `{name}")), "protocol.md has no row for {name}");
    }
}

#[test]
fn each_mistake_gets_its_code_and_advice_and_changes_nothing() {
    let mistakes = [
        ("udno", "unknown-command", "did you mean undo?"),
        ("exit", "unknown-command", "did you mean quit?"),
        ("banana", "unknown-command", "type help"),
        ("33", "unknown-command", "put move before"),
        ("0", "illegal-move", "columns count from 1"),
        ("move 1 8", "illegal-move", "use 1 to 7"),
        ("move 1 4", "illegal-move", "column 4 is full; the legal moves are 1 2 3 5 6 7"),
        ("pop 4", "illegal-move", "only drops"),
        ("move 1212121 3", "game-over", "move 8 of the list"),
        ("move 1 x", "bad-argument", "'x' is not a move"),
        ("move", "bad-argument", "needs a move"),
        ("pop 12", "bad-argument", "not one column"),
        ("undo 7", "no-history", "at most 6"),
        ("undo 99999999999999999999999", "no-history", "at most 6"),
        ("undo -1", "bad-argument", "1 or more"),
        ("redo 2", "no-history", "at most 1"),
        ("show me", "bad-argument", "write show"),
        ("newgame popuot", "bad-argument", "did you mean popout?"),
        ("newgame popout 12x13", "bad-argument", "at most 9 rows"),
        ("newgame classic popout", "bad-argument", "twice"),
        ("play depth 0", "bad-argument", "1 or more"),
        ("play depth", "bad-argument", "'depth' needs"),
        ("play heuristic thraet", "bad-argument", "did you mean threat?"),
        ("play level 11", "bad-argument", "1 to 10"),
        ("play level 3 depth 4", "bad-argument", "'level'"),
        ("play infinite", "bad-argument", "go infinite"),
        ("analyze infinite nodes 5", "bad-argument", "'infinite'"),
        ("solve level 3", "bad-argument", "write solve [weak]"),
        ("perft 129", "bad-argument", "0 to 128"),
        ("help mvoe", "bad-argument", "did you mean move?"),
        ("query turn", "bad-argument", "p1turn"),
        ("position fen 7/7/7/7/3r3/7 b", "bad-position", "floats"),
        ("setoption name Thread value 2", "unknown-option", "did you mean Threads?"),
        ("setoption name Hash value 0", "bad-argument", "1 to"),
        ("setoption name OwnBook value 2", "bad-argument", "true or false"),
    ];
    for (command, code, advice) in mistakes {
        let lines = finals(format!("move 4444441; undo\n{command}\nredo; export; newgame"));
        assert!(lines[2].starts_with(&format!("error {code} ")) && lines[2].contains(advice), "{lines:?}");
        let export = "ok export newgame classic 7x6 first red ; move 4 4 4 4 4 4 1";
        assert_eq!(
            lines[3..],
            ["ok redo 1 turn black", export, "ok newgame classic 7x6 turn red"],
            "{command}"
        );
    }
}

#[test]
fn a_finished_game_cannot_be_searched() {
    let lines = finals("move 1212121; go; play; solve; analyze; eval; 3; perft 1");
    let over = "error game-over ";
    assert_start(&lines[1..], &[over, "bestmove none", over, over, over, over, over, "ok perft 1 nodes 0"]);
}

#[test]
fn strict_ends_at_the_first_error() {
    let failed = run(&["--strict"], "status\ngo depth x\nstatus\n");
    assert_start(&failed.lines, &["ok status", "error bad-argument", "bestmove none"]);
    assert_eq!(failed.status, 1);
    assert_eq!(run(&["--strict"], "status\n").status, 0);
}

#[test]
fn the_command_line_has_help_a_version_and_a_status_for_a_wrong_call() {
    assert_eq!(run(&["--version"], "").lines, [concat!("fourfall ", env!("CARGO_PKG_VERSION"))]);
    assert!(run(&["--help"], "").lines.iter().any(|line| line.contains("--strict")));
    for wrong in [&["--fast"][..], &["solve", "--threads", "0"], &["solve", "--size", "3x3"]] {
        assert_eq!(run(wrong, "").status, 2, "{wrong:?}");
    }
}
