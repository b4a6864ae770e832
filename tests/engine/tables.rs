//! `fourfall solve --format`, `fourfall generate` and `load`.

use std::collections::HashSet;

use fourfall::{Game, Rules, Status};
use serde_json::{Value, json};

use crate::harness::{Conversation, finals, replies, run};

const MIXED: &str =
    "id,moves,score,status\n1,4433,18,\"=1+1\"\n2,1212121,,\"a,\"\"b\"\"\nc\"\n3,48,,\n4,44335,3,x\n";

fn json_rows(arguments: &[&str], input: &str) -> Vec<Value> {
    let lines = run(&[arguments, &["--format", "jsonl"]].concat(), input).lines;
    lines.iter().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn every_position_has_a_row_with_the_users_columns() {
    let rows = json_rows(&["solve"], MIXED);
    let first = json!({"line": 2, "input": "4433", "status": "ok", "fen": "7/7/7/7/2bb3/2rr3 r", "value": 18, "message": null,
        "columns": {"id": "1", "status": "=1+1"}});
    assert_eq!(rows[0], first);
    assert_eq!(rows.iter().map(|row| &row["status"]).collect::<Vec<_>>(), ["ok", "over", "error", "ok"]);
    assert_eq!((&rows[3]["line"], &rows[3]["message"]), (&json!(6), &json!("expected 3 but found -18")));

    let csv = run(&["solve", "--format", "csv"], MIXED);
    assert_eq!((csv.status, csv.stderr.lines().count()), (1, 3));
    assert_eq!(
        csv.lines[..2],
        ["line,input,status,fen,value,message,id,input_status", "2,4433,ok,7/7/7/7/2bb3/2rr3 r,18,,1,'=1+1"]
    );
    assert_eq!(run(&["solve", "--format", "tsv"], "").lines, ["line\tinput\tstatus\tfen\tvalue\tmessage"]);
}

#[test]
fn an_analysis_has_a_column_for_each_move() {
    let arguments = ["solve", "--analyze", "--size", "4x4"];
    assert_eq!(json_rows(&arguments, "1111")[0]["values"], json!([null, 0, 0, 0]));
    let csv = run(&[&arguments[..], &["--format", "csv"]].concat(), "1111\n5/5/5/5 r");
    assert_eq!(
        csv.lines[..2],
        ["line,input,status,fen,value_1,value_2,value_3,value_4,message", "1,1111,ok,b3/r3/b3/r3 r,,0,0,0,"]
    );
    assert!(csv.stderr.contains("no column for the move 5"), "{}", csv.stderr);
}

#[test]
fn values_of_moves_are_checked_with_or_without_an_analysis() {
    let table = "moves\t1\t2\t3\t4\n1111\t-\t0\t2\t0";
    assert!(
        run(&["solve", "--size", "4x4", "--analyze"], table)
            .stderr
            .contains("expected 2 but found 0 for the move 3")
    );
    assert!(run(&["solve", "--size", "4x4"], table).stderr.contains("expected 2 but found 0"));
}

#[test]
fn every_format_but_text_reads_back() {
    let facts = |rows: Vec<Value>| -> Vec<_> {
        let columns = |row: &Value| row["columns"].as_object().unwrap().values().cloned().collect::<Vec<_>>();
        rows.iter()
            .map(|row| {
                json!([row["input"], row["status"], row["fen"], row["value"], row["values"], columns(row)])
            })
            .collect()
    };
    for flags in [&[][..], &["--analyze"], &["--weak", "--variant", "popout"]] {
        let solve = [&["solve"], flags].concat();
        for format in ["csv", "tsv", "jsonl"] {
            let written = run(&[&solve[..], &["--format", format]].concat(), MIXED).lines.join("\n");
            assert_eq!(facts(json_rows(&solve, &written)), facts(json_rows(&solve, MIXED)), "{written}");
            assert!(!run(&solve, written).stderr.contains("expected"));
        }
    }
    for format in ["csv", "tsv", "jsonl"] {
        let from_zero = run(&["solve", "--columns-from", "0", "--format", format], "3322").lines.join("\n");
        assert_eq!(json_rows(&["solve"], &from_zero)[0]["fen"], "7/7/7/7/2bb3/2rr3 r");
        let review = run(&["review", "--format", format], "44335").lines.join("\n");
        assert_eq!(json_rows(&["solve"], &review)[4]["value"], 18);
    }
}

#[test]
fn a_program_gets_an_answer_to_whatever_it_sends() {
    let mut solver = Conversation::start(&["solve", "--format", "jsonl"]);
    let grid = ".......\n.......\n.......\n.......\n..oo...\n..xx...\n";
    for (line, status) in [("hello", "error"), ("1212121", "over"), (grid, "ok"), ("1212", "ok")] {
        assert!(solver.ask(line).contains(&format!("\"status\":\"{status}\"")), "{line}");
    }
}

#[test]
fn a_warning_leaves_the_status_alone_and_many_are_counted() {
    let run = run(&["solve"], "d1 d2 c1 c6\n".repeat(25));
    assert_eq!((run.status, run.lines.len(), run.stderr.lines().count()), (0, 25, 21));
    assert!(run.stderr.ends_with("5 more warnings are not shown\n"));
}

#[test]
fn generated_positions_are_distinct_unfinished_and_rightly_valued() {
    for (variant, size) in [("classic", "5x5"), ("classic", "10x4"), ("popout", "4x4"), ("popout", "6x5")] {
        let rules = ["--variant", variant, "--size", size, "--hash", "16"];
        let generate =
            [&["generate", "--count", "40", "--discs", "13..16", "--seed", "5"], &rules[..]].concat();
        let made = run(&generate, "");
        let game = |line: &String| {
            Game::parse(
                line.split(' ').next().unwrap(),
                Rules::new(variant.parse().unwrap(), size.parse().unwrap()),
            )
            .unwrap()
        };
        let games: Vec<_> = made.lines.iter().map(game).collect();
        assert!(
            games.iter().all(|game| !game.status().is_over() && (13..=16).contains(&game.position().discs()))
        );
        assert_eq!(games.iter().map(Game::fen).collect::<HashSet<_>>().len(), 40, "{}", made.stderr);
        assert_eq!(run(&[&["solve"], &rules[..]].concat(), made.lines.join("\n")).lines, made.lines);
        assert_eq!(run(&[&generate[..], &["--threads", "2"]].concat(), "").lines, made.lines);
    }
}

#[test]
fn a_balanced_set_takes_outcomes_in_turn_and_has_no_win_in_one() {
    let rows = json_rows(&["generate", "--count", "30", "--size", "5x5", "--balance", "--seed", "1"], "");
    assert_eq!(
        rows.iter().map(|row| row["value"].as_i64().unwrap().signum()).collect::<Vec<_>>(),
        [1, -1, 0].repeat(10)
    );
    for row in rows {
        let game = Game::parse(row["fen"].as_str().unwrap(), Rules::default()).unwrap();
        for mv in game.legal_moves() {
            let mut next = game.clone();
            next.play(mv).unwrap();
            assert!(!matches!(next.status(), Status::Won(_)), "{row}");
        }
    }
}

#[test]
fn a_set_that_cannot_be_filled_says_so() {
    let made = run(&["generate", "--count", "50", "--discs", "2"], "");
    assert!(
        made.status == 1 && made.lines.len() == 49 && made.stderr.contains("only 49 of 50"),
        "{}",
        made.stderr
    );
    assert!(run(&["generate", "--count", "1", "--discs", "42..50"], "").stderr.contains("at most 41 discs"));
    assert_eq!(run(&["generate", "--count", "1", "--discs", "9..8"], "").status, 2);
}

#[test]
fn load_replaces_the_game_or_leaves_it_alone() {
    let lines = finals(
        r#"load ..../..../.o../.xx.; fen; load 48; fen; load "id\u003bmoves\n1\u003b1212121"; undo; history"#,
    );
    assert_eq!(lines[..2], ["ok load turn black", "ok fen 4/4/1b2/1rr1 b"]);
    assert!(lines[2].starts_with("error bad-position '48'") && lines[3] == lines[1]);
    assert_eq!(
        lines[4..],
        ["ok load winner red line a1,a2,a3,a4", "ok undo 1 turn red", "ok history 1 2 1 2 1 2"]
    );
    assert!(replies("load d1 c6")[0].starts_with("info string c6 is read as c1"));
    assert_eq!(
        replies("load ?variant=popout&pos=44p4; export")[1],
        "ok export newgame popout 7x6 first red ; move 4 4 p4"
    );
}
