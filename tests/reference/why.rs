//! How often `why` names a cause, in positions where a plausible move throws the result away.

use crate::data::{fourfall, rows};

/// The reasons that say only what a move is worth.
const NO_CAUSE: [&str; 7] =
    ["forced-win", "only-move", "draw", "longest-defence", "defence", "estimate", "mistake"];

#[test]
#[ignore = "reads ../shared/data"]
fn why_names_a_cause_for_the_best_move_and_for_the_best_mistake() {
    let rows = rows::<8>("classic/choices.tsv");
    let ask = |row: &[String; 8]| {
        let scores = (1..8).filter_map(|column| Some((row[column].parse::<i32>().ok()?, column)));
        let (best, _) = scores.clone().max().unwrap();
        let (_, mistake) = scores.filter(|(score, _)| score.signum() < best.signum()).max().unwrap();
        format!("position startpos moves {}; why nodes 20000000; why {mistake} nodes 20000000\n", row[0])
    };
    let lines = fourfall(&["--strict"], &rows.iter().map(ask).collect::<String>());
    let reasons: Vec<_> =
        lines.iter().filter_map(|line| line.strip_prefix("ok why ")?.split(' ').nth(1)).collect();
    assert_eq!(reasons.len(), 2 * rows.len());
    let named = reasons.chunks(2).filter(|both| !both.iter().any(|reason| NO_CAUSE.contains(reason))).count();
    println!("a cause for both moves in {named} of {} positions", rows.len());
    assert!(named * 100 >= rows.len() * 90);
}
