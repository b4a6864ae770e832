//! How a search stands and what it found, each on one line.

use std::time::Duration;

use super::{look::Look, words};
use crate::{Game, Move, MoveValue, Precision, Progress, Solution, Value, Verdict, cli::bar};

pub fn progress(progress: &Progress) -> String {
    if let Some(proof) = progress.proof {
        return bar::proof_line(progress, proof);
    }
    let mut line = format!("Depth {}, {}", progress.depth, effort(progress.nodes, progress.elapsed));
    if let Some(value) = progress.value {
        line += &format!(": {} after {}", score(value), words::list(progress.line.iter().take(10)));
    }
    line
}

/// A search's value, with the heuristic's own number for an estimate: `score 35 (59%)`.
pub fn score(value: Value) -> String {
    let words = words::value(value);
    if let Value::Estimate { cp, .. } = value { format!("score {cp} ({words})") } else { words }
}

pub fn best_first(values: &[MoveValue]) -> Vec<MoveValue> {
    let mut values = values.to_vec();
    values.sort_by_key(|each| std::cmp::Reverse(each.value));
    values
}

/// The values so far, the best first, since the end of the line may be cut off.
pub fn values(values: &[MoveValue], elapsed: Duration) -> String {
    let values =
        best_first(values).into_iter().map(|each| format!(" {}:{}", each.mv, words::short_value(each.value)));
    format!("Analyzing, {} s {}", elapsed.as_secs(), words::list(values))
}

pub fn solution(
    solution: Solution,
    precision: Precision,
    line: Option<&[Move]>,
    elapsed: Duration,
    game: &Game,
    look: Look,
) -> String {
    let verdict = precision.of(solution.verdict);
    let turn = game.position().turn();
    let wins = |winner, value: Value| {
        let length =
            value.verdict().moves_to_end().map(|count| format!(" in {}", words::moves(count as usize)));
        format!("{} wins{} with best play.", words::side(winner, None, look), length.unwrap_or_default())
    };
    let mut text = match verdict {
        Verdict::Win { plies } => wins(turn, Value::Win { plies }),
        Verdict::Loss { plies } => wins(turn.opponent(), Value::Loss { plies }),
        Verdict::Draw => "A draw with best play.".to_owned(),
        Verdict::Unknown { refuted: 0 } => "Nothing is proved.".to_owned(),
        Verdict::Unknown { refuted } => {
            format!("Not proved, but neither side can force a win within {refuted} plies.")
        }
    };
    text.extend(
        solution.best.filter(|_| verdict.is_proved()).map(|best| format!(" The move for {turn} is {best}.")),
    );
    text.extend(line.map(|line| format!("\nBest play: {}", words::list(line))));
    let score = verdict.score(game.position()).filter(|_| !game.variant().has_pops());
    let figures = [
        verdict.plies().filter(|_| verdict.is_proved()).map(|plies| format!("plies {plies}, ")),
        score.map(|score| format!("score {score}, ")),
    ];
    format!(
        "{text}\n({}{})",
        String::from_iter(figures.into_iter().flatten()),
        effort(solution.nodes, elapsed)
    )
}

fn effort(nodes: u64, elapsed: Duration) -> String {
    let nodes = if nodes < 1_000_000 { nodes.to_string() } else { format!("{:.1} M", nodes as f64 / 1e6) };
    format!("{nodes} nodes, {:.1} s", elapsed.as_secs_f64())
}
