//! One position in each of the forms that people bring.

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;

use crate::data::{path, read, rows};

#[test]
#[ignore = "reads ../shared/data"]
fn each_file_is_read_warned_about_or_refused_as_expected() {
    for [file, flags, outcome] in rows("inputs/expected.tsv") {
        check(&format!("inputs/{file}"), &format!("solve {flags}"), &outcome);
    }
    for [file, call, outcome] in rows("declared/expected.tsv") {
        check(&format!("declared/{file}"), &call, &outcome);
    }
    let values = read("declared/fens-with-values.tsv");
    let solved = cargo_bin_cmd!("fourfall").args(["solve", "--analyze"]).write_stdin(values.clone()).assert();
    solved.success().stdout(values.replace('\t', " "));
}

#[test]
#[ignore = "reads ../shared/data"]
fn each_trap_gives_the_positions_meant_or_is_refused() {
    for [file, call, outcome, positions] in rows("traps/expected.tsv") {
        let run = |is_piped: bool| {
            let mut command = cargo_bin_cmd!("fourfall");
            command.args(call.split(' ')).args(["--format", "jsonl", "--hash", "16"]);
            let name = format!("traps/{file}");
            let output = if is_piped { command.write_stdin(read(&name)) } else { command.arg(path(&name)) }
                .output()
                .unwrap();
            let rows = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
            let fens: Vec<_> =
                rows.filter_map(|row| row.unwrap()["fen"].as_str().map(String::from)).collect();
            (output.status.code(), fens, String::from_utf8(output.stderr).unwrap())
        };
        let (status, fens, said) = run(false);
        assert_eq!(run(true), (status, fens.clone(), said.clone()), "{file}");
        let is_same = status == Some(0) && said.is_empty() && fens.join(",") == positions;
        let is_refused =
            status == Some(1) && !said.is_empty() && fens.iter().all(|fen| positions.contains(fen));
        assert!(
            is_same && outcome != "refused" || is_refused && outcome != "same",
            "{file}: {fens:?} {said}"
        );
    }
}

fn check(file: &str, call: &str, outcome: &str) {
    let mut command = cargo_bin_cmd!("fourfall");
    command.args(call.split(' ').filter(|&word| word != "-")).args(["--format", "jsonl"]);
    let output = command.write_stdin(read(file)).output().unwrap();
    let rows = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
    let (rows, said): (Vec<Value>, _) =
        (rows.map(Result::unwrap).collect(), String::from_utf8(output.stderr).unwrap());
    if let Some(word) = outcome.strip_prefix("refused ") {
        assert!(output.status.code() == Some(1) && said.contains(word), "{file}: {said}");
        return;
    }
    assert!(output.status.success() && said.is_empty() == (outcome != "warned"), "{file}: {said}");
    if outcome == "game" {
        assert_eq!(Vec::from_iter(rows.iter().map(|row| &row["move"])), ["4", "4", "5", "3"], "{file}");
    } else {
        let [row] = &rows[..] else { panic!("{file}: {rows:?}") };
        let best = row["values"]
            .as_array()
            .map_or(row["value"].as_i64(), |values| values.iter().filter_map(Value::as_i64).max());
        assert!(row["fen"] == "7/7/7/7/3b3/2brr2 r" && best == Some(-2), "{file}: {row}");
    }
}
