//! Values as they cross over.

use fourfall::{Position, Value, Variant, Verdict};

/// The outcome, the plies, the score and the estimate.
pub type ValueFields = (&'static str, Option<u32>, Option<i32>, Option<i32>);

/// The number that `fourfall solve` prints for an exact verdict.
pub fn score(verdict: Verdict, variant: Variant, position: &Position) -> Option<i32> {
    match verdict {
        Verdict::Win { plies } if variant == Variant::PopOut => plies?.try_into().ok(),
        Verdict::Loss { plies } if variant == Variant::PopOut => {
            plies?.try_into().ok().map(|plies: i32| -plies)
        }
        _ => verdict.score(position),
    }
}

pub fn of_verdict(verdict: Verdict, variant: Variant, position: &Position) -> ValueFields {
    let outcome = match verdict {
        Verdict::Win { .. } => "win",
        Verdict::Loss { .. } => "loss",
        Verdict::Draw => "draw",
        Verdict::Unknown { .. } => "unknown",
    };
    (outcome, verdict.plies(), score(verdict, variant, position), None)
}

pub fn of_value(value: Value, variant: Variant, position: &Position) -> ValueFields {
    let (outcome, plies, score, _) = of_verdict(value.verdict(), variant, position);
    (outcome, plies, score, if let Value::Estimate { cp, .. } = value { Some(cp) } else { None })
}
