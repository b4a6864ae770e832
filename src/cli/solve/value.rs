//! The numbers that stand for verdicts.

use std::fmt;

use crate::{Game, Move, Precision, Verdict, reader::listed_moves};

/// A verdict as a table has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    Known(i64),
    /// The time ran out.
    Unknown,
    Illegal,
}

impl Label {
    pub fn of(verdict: Verdict, precision: Precision, game: &Game) -> Self {
        let number = match (verdict, precision) {
            (Verdict::Win { .. }, Precision::Weak) => Some(1),
            (Verdict::Loss { .. }, Precision::Weak) => Some(-1),
            _ => verdict.score(game.position()).map(i64::from),
        };
        number.map_or(Self::Unknown, Self::Known)
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Known(number) => number.fmt(f),
            Self::Unknown => f.write_str("?"),
            Self::Illegal => f.write_str("-"),
        }
    }
}

/// What was found for one position. It displays as the values to print.
#[derive(Clone, Debug)]
pub struct Values {
    /// The position's value.
    pub whole: Label,
    /// In an analysis, that of each of the [listed moves](listed_moves).
    pub moves: Vec<(Move, Label)>,
}

impl Values {
    pub fn of_moves(verdicts: &[(Move, Verdict)], precision: Precision, game: &Game) -> Self {
        let value = |&(_, verdict): &(Move, Verdict)| Label::of(verdict, precision, game);
        let value_of = |mv| verdicts.iter().find(|(legal, _)| *legal == mv).map_or(Label::Illegal, value);
        let is_settled = verdicts.iter().all(|judged| value(judged) != Label::Unknown);
        let best = verdicts.iter().max_by_key(|(_, verdict)| verdict);
        Self {
            whole: best.filter(|_| is_settled).map_or(Label::Unknown, value),
            moves: listed_moves(game.rules()).map(|mv| (mv, value_of(mv))).collect(),
        }
    }

    pub fn of_move(&self, wanted: Move) -> Option<Label> {
        self.moves.iter().find_map(|&(mv, value)| (mv == wanted).then_some(value))
    }
}

impl fmt::Display for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(((_, first), others)) = self.moves.split_first() else { return self.whole.fmt(f) };
        first.fmt(f)?;
        others.iter().try_for_each(|(_, value)| write!(f, " {value}"))
    }
}
