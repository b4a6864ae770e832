//! Limits on the input and on the work, and what is given where the work runs out.

use fourfall::Reader;
use serde_json::{Value, json};

use crate::{declared::run, entries, outcome};

#[test]
fn an_object_too_large_for_memory_is_refused_by_its_limit_and_the_next_is_read() {
    let zeros = "0,".repeat(600_000);
    for (field, limit) in [
        (format!("[{zeros}0]"), "200,000 values"),
        (format!("\"[{zeros}0]\""), "1 MiB in one position"),
        (format!("\"{}\"", "4".repeat(16 << 20)), "16 MiB"),
    ] {
        let found = entries(Reader::default(), &format!("{{\"moves\": {field}}}\n4\n"));
        let found: Vec<_> = found.iter().map(outcome).collect();
        assert!(found[0].contains(limit) && found[1..] == ["7/7/7/7/7/3r3 b"], "{found:?}");
    }
}

#[test]
fn under_a_limit_of_nodes_an_answer_depends_on_its_position_alone() {
    let call = "solve --size 7x5 --no-book --analyze --estimates --nodes 5000";
    let line = run(call, "44\n").0;
    assert!(line.contains('%'), "{line}");
    assert_eq!(run(&format!("{call} --threads 2"), &"44\n".repeat(6)).0, line.repeat(6));
    // What is printed can be read back.
    assert_eq!(run(call, &line), (line, String::new()));

    let made = "generate --size 6x5 --count 6 --discs 8..12 --balance --seed 1 --nodes 5000";
    assert_eq!(run(made, ""), run(&format!("{made} --threads 2"), ""));
    assert!(run("review --size 12x9 --nodes 500", "6,6").0.contains("rests on an estimate"));
}

#[test]
fn an_estimate_stands_only_for_what_is_not_proved() {
    let row = |flags: &str, moves| -> Value {
        let call = format!("solve --size 9x7 --estimates --nodes 2000 --format jsonl{flags}");
        serde_json::from_str(&run(&call, moves).0).unwrap()
    };
    let (open, won) = (row("", "5"), row("", "121212"));
    assert!(open["value"] == "?" && (0.01..0.5).contains(&open["estimate"].as_f64().unwrap()), "{open}");
    assert_eq!((&won["value"], &won["estimate"]), (&json!(29), &Value::Null));
    let threatened = row(" --analyze", "12121");
    assert!(threatened["estimates"][0].is_f64() && threatened["estimates"][1].is_null(), "{threatened}");
}

#[test]
fn a_full_board_in_popout_has_a_value_for_draw() {
    let (call, full) = ("solve --variant popout --size 4x4 --analyze", "rrbb/bbrr/rrbb/bbrr r");
    let (text, said) = run(call, full);
    assert!(text.split(' ').count() == 2 + 9 && text.ends_with(" 0\n") && said.is_empty(), "{text}{said}");
    let table = run(&format!("{call} --format csv"), &format!("1\n{full}")).0;
    assert!(table.contains(",value_p4,value_draw,") && table.ends_with(",0,\n"), "{table}");
    for wrong in [text.replace(" 0\n", " -2\n"), table.replace(",0,\n", ",-2,\n")] {
        assert!(run(call, &wrong).1.contains("expected -2 but found 0 for the move draw"), "{wrong}");
    }
}

#[test]
fn a_proof_that_fills_its_memory_says_so() {
    let mut solve = assert_cmd::cargo::cargo_bin_cmd!("fourfall");
    let output =
        solve.args(["solve", "--variant", "popout", "--hash", "1"]).write_stdin("344433664663544").unwrap();
    assert_eq!(output.stdout, b"344433664663544 ?\n");
    assert!(String::from_utf8(output.stderr).unwrap().contains("larger --hash"));
}
