//! Lines of three, five and six, through the protocol.

use crate::data::{fourfall, rows};

#[test]
#[ignore = "reads ../shared/data"]
fn games_of_other_lengths_end_as_recorded() {
    for [variant, size, connect, moves, fen, result] in rows("connect/games.tsv") {
        let script = format!(
            "newgame {variant} {size} connect {connect}; position startpos moves {moves}; fen; query result"
        );
        let lines = fourfall(&["--strict"], &script);
        assert_eq!(lines[1..], [format!("ok fen {fen}"), format!("response {result}")], "{script}");
    }
}

/// One process answers all rows, whose lengths and sizes come in no order.
#[test]
#[ignore = "reads ../shared/data"]
fn every_column_of_other_lengths_has_its_score() {
    let rows = rows::<3>("connect/values.tsv");
    let ask = |[connect, fen, _]: &[String; 3]| {
        format!("setoption name Connect value {connect}; position fen {fen}; analyze movetime 600000\n")
    };
    let script = format!("setoption name Hash value 16\n{}", rows.iter().map(ask).collect::<String>());
    let lines = fourfall(&["--strict"], &script);
    let analyses: Vec<_> = lines.split_inclusive(|line| line == "ok analyze").collect();
    assert_eq!(analyses.len(), rows.len());
    for ([connect, fen, scores], analysis) in rows.iter().zip(analyses) {
        let score = |column| {
            let line = analysis.iter().rfind(|line| line.starts_with(&format!("info move {column} ")));
            line.map_or("-", |line| line.split_once(" score ").map_or("?", |(_, score)| score))
        };
        let found: Vec<_> = (1..=scores.split(' ').count()).map(score).collect();
        assert_eq!(&found.join(" "), scores, "connect {connect}: {fen}");
    }
}
