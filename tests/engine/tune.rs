//! `fourfall tune`.

use crate::harness::run;

/// The words of each line under the header.
fn table(arguments: &str) -> Vec<Vec<String>> {
    let run = run(&arguments.split(' ').collect::<Vec<_>>(), "");
    assert_eq!(run.status, 0, "{}", run.stderr);
    run.lines[1..].iter().map(|line| line.split_whitespace().map(str::to_owned).collect()).collect()
}

#[test]
fn a_fit_finds_that_having_the_move_is_good() {
    let rows = table("tune weights --variant popout --positions 100");
    let to_move = rows.iter().find(|row| row[0] == "to-move").unwrap();
    assert!(to_move[2].parse::<i32>().unwrap() > 0, "{rows:?}");
}

#[test]
fn threat_keeps_more_results_than_lines() {
    let rows = table("tune choices --depth 2 --positions 30");
    let kept = |name| rows.iter().find(|row| row[0] == name).unwrap()[2].parse::<f64>().unwrap();
    assert!(kept("threat") > kept("lines"), "{rows:?}");
}

#[test]
fn the_techniques_together_save_most_nodes() {
    let rows = table("tune pruning --depth 6 --positions 3");
    let nodes = |word: &String| word.parse::<u64>().unwrap();
    assert!(nodes(&rows[0][1]) > 3 * nodes(&rows[rows.len() - 1][1]), "{rows:?}");
}
