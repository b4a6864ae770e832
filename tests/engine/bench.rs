//! `fourfall bench`.

use crate::harness::run;

#[test]
#[ignore = "slow without --release"]
fn the_last_line_sums_the_nodes_of_the_workload() {
    let run = run(&["bench"], "");
    let (total, items) = run.lines.split_last().unwrap();
    let nodes = |line: &String| line.split_once(" nodes ").unwrap().0.trim().parse::<u64>().unwrap();
    assert!(run.status == 0 && total.ends_with(" nps") && items.iter().all(|item| nodes(item) > 0));
    assert_eq!(items.iter().map(nodes).sum::<u64>(), nodes(total));
}
