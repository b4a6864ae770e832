//! Values as the protocol writes them.

use std::fmt::{self, Display, Formatter};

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
    pub fn value(self, f: &mut Formatter, value: Value) -> fmt::Result {
        let Value::Estimate { cp, refuted } = value else {
            return value.fmt(f).and_then(|()| write_score(f, value.verdict(), self.position));
        };
        f.write_str("unknown ")?;
        self.cp(f, cp)?;
        if refuted > 0 { write!(f, " refuted {refuted}") } else { Ok(()) }
    }

    /// As in `cp 35`, or `cp 35 wdl 420 330 250`.
    pub fn cp(self, f: &mut Formatter, cp: i32) -> fmt::Result {
        write!(f, "cp {cp}")?;
        self.chances_from.map_or(Ok(()), |engine| write!(f, " wdl {}", engine.chances(self.position, cp)))
    }

    /// What follows `score` in a progress line. UCI has only `mate`, which counts the winner's moves, and `cp`. A pop
    /// that loses at once is `mate -1`.
    pub fn uci_score(self, f: &mut Formatter, value: Value) -> fmt::Result {
        const MOST: i32 = Heuristic::MAX_CP;
        let (cp, wdl) = match (value, value.verdict().moves_to_end()) {
            (Value::Estimate { cp, .. }, _) => return self.cp(f, cp.clamp(1 - MOST, MOST - 1)),
            (Value::Win { .. }, Some(moves)) => return write!(f, "mate {moves}"),
            (Value::Loss { .. }, Some(moves)) => return write!(f, "mate -{moves}"),
            (Value::Win { .. }, None) => (MOST, "1000 0 0"),
            (Value::Loss { .. }, None) => (-MOST, "0 0 1000"),
            (Value::Draw, _) => (0, "0 1000 0"),
        };
        write!(f, "cp {cp}")?;
        self.chances_from.map_or(Ok(()), |_| write!(f, " wdl {wdl}"))
    }
}

/// The field `score`, which only an exact classic verdict has.
pub fn write_score(f: &mut Formatter, verdict: Verdict, position: &Position) -> fmt::Result {
    let score = verdict.score(position).filter(|_| !position.rules().variant().has_pops());
    score.map_or(Ok(()), |score| write!(f, " score {score}"))
}
