//! Values as the protocol writes them.

use super::reply::field;
use crate::{Engine, Heuristic, Position, Value, Verdict};

/// Writes the values of one position and of its moves.
#[derive(Clone, Copy)]
pub struct ValueWriter<'a> {
    pub position: &'a Position,
    /// The engine that gives the chances, if the option `ShowWDL` asks for them.
    pub chances_from: Option<&'a Engine>,
}

impl ValueWriter<'_> {
    /// As in `win plies 3 score 18` or `unknown cp 35 refuted 4`.
    pub fn value(self, value: Value) -> String {
        match value {
            Value::Estimate { cp, refuted } => format!(
                "unknown {}{}",
                self.cp(cp),
                field("refuted", Some(refuted).filter(|&plies| plies > 0))
            ),
            _ => format!("{value}{}", field("score", classic_score(value.verdict(), self.position))),
        }
    }

    /// As in `cp 35`, or `cp 35 wdl 420 330 250`.
    fn cp(self, cp: i32) -> String {
        format!("cp {cp}{}", field("wdl", self.chances_from.map(|engine| engine.chances(self.position, cp))))
    }

    /// The same for a score that no search is behind.
    pub fn cp_at_a_glance(self, cp: i32) -> String {
        let chances = self.chances_from.map(|engine| engine.chances_at_a_glance(self.position, cp));
        format!("cp {cp}{}", field("wdl", chances))
    }

    /// What follows `score` in a progress line. UCI has only `mate`, which counts the winner's moves, and `cp`. A pop
    /// that loses at once is `mate -1`.
    pub fn uci_score(self, value: Value) -> String {
        const MOST: i32 = Heuristic::MAX_CP;
        let (cp, wdl) = match (value, value.verdict().moves_to_end()) {
            (Value::Estimate { cp, .. }, _) => return self.cp(cp.clamp(1 - MOST, MOST - 1)),
            (Value::Win { .. }, Some(moves)) => return format!("mate {moves}"),
            (Value::Loss { .. }, Some(moves)) => return format!("mate -{moves}"),
            (Value::Win { .. }, None) => (MOST, "1000 0 0"),
            (Value::Loss { .. }, None) => (-MOST, "0 0 1000"),
            (Value::Draw, _) => (0, "0 1000 0"),
        };
        format!("cp {cp}{}", field("wdl", self.chances_from.map(|_| wdl)))
    }
}

/// The field `score`, which only an exact classic verdict has.
pub fn classic_score(verdict: Verdict, position: &Position) -> Option<i32> {
    verdict.score(position).filter(|_| !position.rules().variant().has_pops())
}
