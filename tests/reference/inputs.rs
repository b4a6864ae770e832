//! One position in each of the forms that people bring.

use assert_cmd::cargo::cargo_bin_cmd;

use crate::data::{read, rows};

#[test]
#[ignore = "reads ../shared/data"]
fn each_file_is_read_warned_about_or_refused_as_expected() {
    for [file, flags, outcome] in rows("inputs/expected.tsv") {
        let flags = flags.split(' ').filter(|&flag| flag != "-");
        let mut command = cargo_bin_cmd!("fourfall");
        let output = command
            .args(["solve", "--format", "jsonl"])
            .args(flags)
            .write_stdin(read(&format!("inputs/{file}")))
            .output()
            .unwrap();
        let (row, said) = (
            serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap(),
            String::from_utf8(output.stderr).unwrap(),
        );
        if let Some(word) = outcome.strip_prefix("refused ") {
            assert!(
                output.status.code() == Some(1) && row["status"] == "error" && said.contains(word),
                "{file}: {said}"
            );
        } else {
            assert!(output.status.success() && said.is_empty() == (outcome == "same"), "{file}: {said}");
            assert!(row["fen"] == "7/7/7/7/3b3/2brr2 r" && row["value"] == -2, "{file}: {row}");
        }
    }
}
