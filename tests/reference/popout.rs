//! Exact PopOut distances and draws, through `fourfall solve` and with no book.

use crate::data::{fourfall, reproduces, rows};

#[test]
#[ignore = "reads ../shared/data"]
fn every_row_matches_on_one_thread_and_on_two() {
    for size in ["4x4", "4x5", "5x4", "7x6"] {
        let name = format!("popout/{size}.tsv");
        for threads in ["1", "2"] {
            reproduces(
                &name,
                rows::<2>(&name).len(),
                &["--variant", "popout", "--size", size, "--threads", threads],
            );
        }
    }
}

/// What `solve` says of each position: the outcome and the nodes.
fn outcomes(name: &str, words: &str) -> Vec<(String, u64)> {
    let script = rows::<2>(name)
        .into_iter()
        .map(|[moves, _]| format!("newgame popout; move {moves}; solve {words}\n"));
    let lines = fourfall(&["--strict"], &script.collect::<String>());
    let outcome = |line: &String| {
        let nodes = line.split(' ').skip_while(|&word| word != "nodes").nth(1)?.parse().ok()?;
        Some((line.strip_prefix("ok solve ")?.split(' ').next()?.to_owned(), nodes))
    };
    lines.iter().filter_map(outcome).collect()
}

#[test]
#[ignore = "reads ../shared/data"]
fn every_draw_is_proved_and_most_within_a_million_nodes() {
    let outcomes = outcomes("popout/7x6-draws.tsv", "nodes 30000000");
    assert!(outcomes.len() > 30 && outcomes.iter().all(|(outcome, _)| outcome == "draw"), "{outcomes:?}");
    assert!(
        2 * outcomes.iter().filter(|(_, nodes)| *nodes < 1_000_000).count() > outcomes.len(),
        "{outcomes:?}"
    );
}

#[test]
#[ignore = "reads ../shared/data"]
fn no_hard_position_is_proved_against_its_known_outcome() {
    let name = "popout/7x6-hard.tsv";
    let known = rows::<2>(name).into_iter().map(|[_, outcome]| outcome);
    let pairs = outcomes(name, "weak nodes 5000000").into_iter().map(|(outcome, _)| outcome).zip(known);
    let both: Vec<_> = pairs.filter(|(found, known)| found != "unknown" && known != "?").collect();
    assert!(both.len() >= 8 && both.iter().all(|(found, known)| found == known), "{both:?}");
}
