//! Values as they cross over.

use fourfall::{Position, Value, Verdict};

/// The outcome, the plies, the score and the estimate.
pub type ValueFields = (&'static str, Option<u32>, Option<i32>, Option<i32>);

pub fn of_verdict(verdict: Verdict, position: &Position) -> ValueFields {
    let outcome = match verdict {
        Verdict::Win { .. } => "win",
        Verdict::Loss { .. } => "loss",
        Verdict::Draw => "draw",
        Verdict::Unknown { .. } => "unknown",
    };
    (outcome, verdict.plies(), verdict.score(position), None)
}

pub fn of_value(value: Value, position: &Position) -> ValueFields {
    let (outcome, plies, score, _) = of_verdict(value.verdict(), position);
    (outcome, plies, score, if let Value::Estimate { cp, .. } = value { Some(cp) } else { None })
}
