//! Whole games and move counts, through the protocol.

use crate::data::{fourfall, rows};

/// The final lines of `questions`, asked after the moves.
fn ask(variant: &str, size: &str, moves: &str, questions: &str) -> Vec<String> {
    let script =
        format!("newgame {variant} {size}; position startpos moves {}; {questions}", or_nothing(moves));
    fourfall(&["--strict"], &script).into_iter().skip(1).filter(|line| !line.starts_with("info")).collect()
}

fn or_nothing(list: &str) -> &str {
    if list == "-" { "" } else { list }
}

#[test]
#[ignore = "reads ../shared/data"]
fn games_end_as_recorded() {
    for [variant, size, moves, fen, result, reason, legal, case] in rows("rules/games.tsv") {
        let lines = ask(&variant, &size, &moves, "fen; query result; legal; status");
        let legal = format!("ok legal {}", or_nothing(&legal)).trim_end().to_owned();
        assert_eq!(
            lines[..3],
            [format!("ok fen {fen}"), format!("response {result}"), legal],
            "{case}: {moves}"
        );
        let status = match (reason.as_str(), result.as_str()) {
            ("-", _) => "turn ".to_owned(),
            ("four", "p1win") => "winner red line ".to_owned(),
            ("four", _) => "winner black line ".to_owned(),
            _ => format!("draw {reason}"),
        };
        assert!(lines[3].starts_with(&format!("ok status {status}")), "{case}: {moves}: {}", lines[3]);
    }
}

#[test]
#[ignore = "reads ../shared/data"]
fn perft_counts_match() {
    for [variant, size, moves, depth, nodes] in rows("rules/perft.tsv") {
        let lines = ask(&variant, &size, &moves, &format!("perft {depth}"));
        assert_eq!(lines, [format!("ok perft {depth} nodes {nodes}")], "{variant} {size} {moves}");
    }
}
