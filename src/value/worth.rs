//! The worth of a position or a move: proved, or else estimated.

use std::{cmp::Ordering, fmt, str::FromStr};

use crate::{
    game::{Move, MoveList},
    value::{Evaluation, ParseVerdictError, Verdict},
};

/// What a position or a move is worth to the side that has the choice: a proof, or else an estimate.
///
/// The greater value is the better one: the quickest win, then estimates with a draw just under 0, then the slowest
/// loss. `plies` means what it does in a [`Verdict`]. It displays as `win plies 5`, `draw` or `unknown cp 35`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// A proved win.
    Win {
        /// The length of the game from here, if that is proved too.
        plies: Option<u32>,
    },
    /// A proved loss.
    Loss {
        /// The length of the game from here, if that is proved too.
        plies: Option<u32>,
    },
    /// A proved draw.
    Draw,
    /// A heuristic's opinion.
    Estimate {
        /// Positive if the side is ahead; see [`Heuristic`](crate::Heuristic) for the scale.
        cp: i32,
        /// It is proved that neither side can force a win within this many plies.
        refuted: u32,
    },
}

/// The worth of a move to the side that would make it. Its plies include the move itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveValue {
    /// The move.
    pub mv: Move,
    /// Its worth.
    pub value: Value,
    /// How many plies an analysis has looked ahead of an unproved move, and otherwise 0.
    pub depth: u32,
    pub(crate) line: MoveList,
}

impl MoveValue {
    pub(crate) fn new(mv: Move, value: Value) -> Self {
        Self { mv, value, depth: 0, line: MoveList::default() }
    }

    /// The move and the play that an analysis expects after it. It is empty where the [`depth`](Self::depth) is 0.
    pub fn line(&self) -> &[Move] {
        &self.line
    }
}

impl Value {
    /// `verdict`, with `cp` for an estimate if it proves nothing.
    pub(crate) fn new(verdict: Verdict, cp: i32) -> Self {
        match verdict {
            Verdict::Win { plies } => Self::Win { plies },
            Verdict::Loss { plies } => Self::Loss { plies },
            Verdict::Draw => Self::Draw,
            Verdict::Unknown { refuted } => Self::Estimate { cp, refuted },
        }
    }

    /// A forced end that a search sees is a proof too.
    pub(crate) fn of_search(evaluation: Evaluation) -> Self {
        match evaluation.plies() {
            None => Self::Estimate { cp: evaluation.cp(), refuted: 0 },
            plies if evaluation.is_win() => Self::Win { plies },
            plies => Self::Loss { plies },
        }
    }

    /// The part that is proved.
    pub fn verdict(self) -> Verdict {
        match self {
            Self::Win { plies } => Verdict::Win { plies },
            Self::Loss { plies } => Verdict::Loss { plies },
            Self::Draw => Verdict::Draw,
            Self::Estimate { refuted, .. } => Verdict::Unknown { refuted },
        }
    }

    /// Whether the outcome is known.
    pub fn is_proved(self) -> bool {
        self.verdict().is_proved()
    }

    /// Whether more search has nothing to add.
    pub fn is_exact(self) -> bool {
        self.verdict().is_exact()
    }
}

impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        let lead = |value| match value {
            Self::Loss { .. } => i64::MIN,
            Self::Draw => 0,
            Self::Estimate { cp, .. } => cp.into(),
            Self::Win { .. } => i64::MAX,
        };
        (lead(*self), self.verdict()).cmp(&(lead(*other), other.verdict()))
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Estimate { cp, refuted: 0 } => write!(f, "unknown cp {cp}"),
            Self::Estimate { cp, refuted } => write!(f, "unknown cp {cp} refuted {refuted}"),
            _ => self.verdict().fmt(f),
        }
    }
}

/// Reads a value as it displays or as the protocol writes it.
///
/// ```
/// use fourfall::Value;
///
/// assert_eq!("unknown cp -35 refuted 4".parse(), Ok(Value::Estimate { cp: -35, refuted: 4 }));
/// assert_eq!("win plies 3 score 18".parse(), Ok(Value::Win { plies: Some(3) }));
/// ```
impl FromStr for Value {
    type Err = ParseVerdictError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let cp = text
            .split_whitespace()
            .skip_while(|&word| word != "cp")
            .nth(1)
            .and_then(|word| word.parse().ok());
        let mut words: Vec<_> = text.split_whitespace().take_while(|&word| word != "depth").collect();
        if let Some(at) = words.iter().position(|&word| word == "wdl") {
            words.drain(at..words.len().min(at + 4));
        }
        Ok(Self::new(words.join(" ").parse()?, cp.unwrap_or(0)))
    }
}
