//! The flags that say what a file is, and the files of other programs.

use std::{
    io::Write,
    process::{Command, Stdio},
};

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};

const FEN: &str = "7/7/7/7/2bb3/2rr3 r";

/// Standard output and standard error.
pub fn run(call: &str, input: &str) -> (String, String) {
    let output = cargo_bin_cmd!("fourfall")
        .args(call.split(' '))
        .args(["--hash", "8"])
        .write_stdin(input)
        .output()
        .unwrap();
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

fn board([empty, red, black]: [&str; 3], gap: &str) -> Vec<String> {
    let row = |disc| [empty, empty, disc, disc, empty, empty, empty].join(gap);
    [empty, empty, empty, empty, black, red].map(row).into()
}

#[test]
fn each_flag_reads_a_file_that_is_told_to_use_it() {
    for (flags, file) in [
        ("--symbols e,R,Y", board(["e", "R", "Y"], "").join("\n")),
        ("--symbols :e:,:one:,:two:", board([":e:", ":one:", ":two:"], "").join("\n")),
        ("--symbols -1,0,1", format!("[[{}]]", board(["-1", "0", "1"], ", ").join("], ["))),
        ("--position-column b", "a,b,id\n1,4433,2".to_owned()),
        ("--position-column b", r#"{"a": 1, "b": "4433"}"#.to_owned()),
        ("--position-column what", "who,what\nme,4433".to_owned()),
        ("--expected-column none", "moves,score\n4433,77".to_owned()),
        ("--expected-column none", "moves,score\n4433,good".to_owned()),
        ("--input-format grids", format!("1234567\n{}", board([".", "x", "o"], "").join("\n"))),
        ("--input-format json", "{\"id\": 1,\n\"moves\": \"4433\"}".to_owned()),
    ] {
        let (out, said) = run(&format!("solve --format jsonl {flags}"), &file);
        let row: Value = serde_json::from_str(&out).unwrap();
        assert_eq!((&row["fen"], said.as_str()), (&json!(FEN), ""), "{file}");
        let (_, said) = run("solve", &file);
        assert!(said.contains(flags.split(' ').next().unwrap()), "{file}: {said}");
    }
}

#[test]
fn wrapped_numbered_moves_are_one_game_in_a_file_and_in_a_pipe() {
    let (text, answer) = ("1. d1 d2 2. e1 c1\n3. c2 e2\n", "1. d1 d2 2. e1 c1 3. c2 e2 2\n");
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.txt");
    std::fs::write(&file, text).unwrap();
    cargo_bin_cmd!("fourfall").arg("solve").arg(file).assert().success().stdout(answer);
    assert_eq!(run("solve", text).0, answer);
}

#[test]
fn an_array_must_have_the_size_that_is_asked_for() {
    let columns = format!("[{}[2,0,0,0,0,0],[1,0,0,0,0,0]]", "[0,0,0,0,0,0],".repeat(5));
    for size in ["7x6", "5x4"] {
        let (out, said) = run(&format!("solve --size {size}"), &columns);
        assert!(out.is_empty() && said.contains("the board is 6x7"), "{said}");
    }
}

#[test]
fn symbols_say_which_side_started() {
    let grid = "....\n....\n.X..\n.OO.\nx to move";
    for file in [grid, "4/4/1x2/1oo1", "board,turn\n4/4/1x2/1oo1,x"] {
        assert!(run("solve --format jsonl --symbols .,o,x", file).0.contains("4/4/1b2/1rr1 b"), "{file}");
    }
}

#[test]
fn a_named_column_is_checked_and_must_be_there() {
    assert!(run("solve --expected-column mine", "moves,score,mine\n4433,18,3").1.contains("expected 3"));
    for file in ["4433\n44", "id,moves\n1,4433", r#"{"moves": "4433"}"#] {
        let (out, said) = run("solve --position-column mine", file);
        assert!(out.is_empty() && said.contains("no column or field named 'mine'"), "{said}");
    }
}

#[test]
fn lines_gives_one_line_out_for_each_line_in() {
    let input = "443\n\n# remark\nmoves,score\n1212121\n....\n[[0,\n{\n1. d1 d2\n";
    for call in ["solve", "solve --format jsonl", "review --movetime 5", "review --movetime 5 --format jsonl"]
    {
        assert_eq!(run(&format!("{call} --input-format lines"), input).0.lines().count(), 9, "{call}");
    }
}

#[test]
fn a_replay_is_reviewed_by_its_own_rules_and_names() {
    let mut cells = vec![0; 16];
    let mut steps = vec![json!([{"observation": {"board": cells, "mark": 1}}])];
    // The last action is an illegal one, which leaves the board as it was.
    for (cell, mark) in [(13, 1), (9, 2), (14, 1), (14, 1)] {
        cells[cell] = mark;
        steps.push(json!([{"observation": {"board": cells, "mark": 1}}]));
    }
    let info = json!({"TeamNames": ["ann", "bob"], "EpisodeId": 7});
    let connectx =
        json!({"configuration": {"columns": 4, "rows": 4, "inarow": 3}, "steps": steps, "info": info});
    let mut arena = json!({"configuration": {"openSpielGameParameters": {"columns": 4, "rows": 4, "x_in_row": 3}}, "info": info});
    arena["info"]["actionHistory"] = json!(["1", "1", "2"]);
    for replay in [format!("{connectx:#}"), arena.to_string()] {
        let (out, said) = run("review", &replay);
        assert!(
            out.starts_with("Game 7, classic 4x4 connect 3, ann (red) against bob (black): unfinished"),
            "{out}{said}"
        );
        assert!(
            out.ends_with(
                "ann kept the result in 2 of 2 moves (100 %)\nbob kept the result in 1 of 1 moves (100 %)\n"
            ),
            "{out}"
        );
        let summary = |format| run(&format!("review --summary --format {format}"), &replay).0;
        assert!(summary("text").starts_with("ann kept") && out.ends_with(&summary("text")));
        assert_eq!(summary("csv"), "player,moves,kept,estimated\nann,2,2,0\nbob,1,1,0\n");
    }
}

#[test]
fn the_move_scores_of_other_solvers_are_checked() {
    for file in ["1111 -1000 0 0 0", "moves,1,2,3,4\n1111,100,0,0,0", r#"{"pos":"1111","score":[100,0,0,0]}"#]
    {
        assert_eq!(run("solve --size 4x4 --analyze", file), ("1111 - 0 0 0\n".into(), String::new()));
    }
    assert!(run("solve --size 4x4 --analyze", "1111 100 100 0 0").1.contains("expected 100 but found 0"));
    let row = |scores| format!(r#"{{"moves": "1111", "move score": {scores}}}"#);
    assert_eq!(run("solve --size 4x4 --analyze", &row("[-99, 0, 0, 0]")).1, "");
    assert!(
        run("solve --size 4x4 --analyze", &row("[-99, 0, 1, 0]"))
            .1
            .contains("expected 1 but found 0 for the move 3")
    );
}

#[test]
fn a_finished_game_says_who_won() {
    assert!(run("solve --format csv", "71212121").0.contains("black has won"));
}

#[test]
fn escape_codes_come_out_as_text() {
    for format in ["text", "csv", "tsv", "jsonl"] {
        let (out, said) = run(
            &format!("solve --format {format}"),
            "link,no\u{1b}te\n?pos=4433&a=\u{1b}[2J\u{9b},\u{1b}]0;x\u{7}\n",
        );
        assert!(
            out.contains("\\u001b") && !(out + &said).contains(['\u{1b}', '\u{9b}', '\u{7}']),
            "{format}"
        );
    }
}

#[test]
fn endless_bad_lines_end_when_nobody_reads_the_errors() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fourfall"));
    let mut solver =
        command.args(["solve", "--hash", "8"]).stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(solver.stderr.take());
    let mut input = solver.stdin.take().unwrap();
    assert!((0..1_000_000).any(|_| input.write_all(b"48\n").is_err()));
    assert_eq!(solver.wait().unwrap().code(), Some(1));
}

#[test]
fn games_between_levels_give_distinct_positions_that_a_seed_repeats() {
    let call = "generate --count 20 --size 5x4 --connect 3 --discs 2..12 --levels 1..3 --seed 4";
    let (made, said) = run(call, "");
    assert_eq!((made.lines().collect::<std::collections::HashSet<_>>().len(), said.as_str()), (20, ""));
    assert_eq!(run(&format!("{call} --threads 2"), "").0, made);
    assert_eq!(run("solve --size 5x4 --connect 3", &made), (made.clone(), said));
}
