//! Reading the reference data, and putting it to the engine.

use std::{
    fs,
    path::{Path, PathBuf},
};

use assert_cmd::cargo::cargo_bin_cmd;

/// Where a file of the data is.
pub fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data").join(name)
}

/// The text of a file, given by its path within the data.
pub fn read(name: &str) -> String {
    let path = path(name);
    fs::read_to_string(&path).unwrap_or_else(|error| panic!("cannot read {}: {error}", path.display()))
}

/// The rows of a table of `N` columns, without its header. There is at least one.
pub fn rows<const N: usize>(name: &str) -> Vec<[String; N]> {
    let cells = |row: &str| row.split('\t').map(str::to_owned).collect::<Vec<_>>().try_into().unwrap();
    let rows: Vec<_> = read(name).lines().skip(1).map(cells).collect();
    assert!(!rows.is_empty(), "{name} has no rows");
    rows
}

/// The lines that `fourfall` prints for `input`. It has to succeed.
pub fn fourfall(arguments: &[&str], input: &str) -> Vec<String> {
    let output = cargo_bin_cmd!("fourfall").args(arguments).write_stdin(input).unwrap();
    String::from_utf8(output.stdout).unwrap().lines().map(str::to_owned).collect()
}

/// Solves the first `count` positions of a file, which has to come back as it went in.
pub fn reproduces(name: &str, count: usize, options: &[&str]) {
    let text = read(name);
    let rows: Vec<_> = text.lines().filter(|row| !row.starts_with("moves")).take(count).collect();
    assert_eq!(rows.len(), count, "{name} is too short");
    let printed = fourfall(&[&["solve", "--no-book"], options].concat(), &rows.join("\n"));
    assert_eq!(printed, rows.iter().map(|row| row.replace('\t', " ")).collect::<Vec<_>>(), "{name}");
}
