//! What a person reads about a proof.

use indicatif::HumanCount;

use crate::{Position, Verdict, proof::Progress};

pub fn subject(position: &Position) -> String {
    let place = if position.discs() == 0 { "the empty board".to_owned() } else { position.to_string() };
    format!("{} from {place}", position.rules())
}

pub fn conclusion(position: &Position, verdict: Verdict) -> String {
    format!("{}, for {} to move: {verdict}", subject(position), position.turn())
}

pub fn summary(progress: &Progress) -> String {
    format!("{progress}; {} M nodes so far", HumanCount(progress.nodes / 1_000_000))
}
