//! The numbers that stand for verdicts.

use std::fmt;

use crate::{Game, Move, Precision, Size, Variant, Verdict};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Known(i64),
    /// The time ran out.
    Unknown,
    Illegal,
}

impl Value {
    pub fn of(verdict: Verdict, precision: Precision, game: &Game) -> Self {
        let number = match (verdict, precision, game.variant()) {
            (Verdict::Unknown { .. }, ..) => None,
            (Verdict::Draw, ..) => Some(0),
            (Verdict::Win { .. }, Precision::Weak, _) => Some(1),
            (Verdict::Loss { .. }, Precision::Weak, _) => Some(-1),
            (_, _, Variant::Classic) => verdict.score(game.position()).map(i64::from),
            (Verdict::Win { plies }, ..) => plies.map(i64::from),
            (Verdict::Loss { plies }, ..) => plies.map(|plies| -i64::from(plies)),
        };
        number.map_or(Self::Unknown, Self::Known)
    }
}

impl fmt::Display for Value {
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
    pub whole: Value,
    /// In an analysis, that of each of the [listed moves](listed_moves).
    pub moves: Vec<(Move, Value)>,
}

impl Values {
    pub fn of_moves(verdicts: &[(Move, Verdict)], precision: Precision, game: &Game) -> Self {
        let value = |&(_, verdict): &(Move, Verdict)| Value::of(verdict, precision, game);
        let value_of = |mv| verdicts.iter().find(|(legal, _)| *legal == mv).map_or(Value::Illegal, value);
        let is_settled = verdicts.iter().all(|judged| value(judged) != Value::Unknown);
        let best = verdicts.iter().max_by_key(|(_, verdict)| verdict);
        Self {
            whole: best.filter(|_| is_settled).map_or(Value::Unknown, value),
            moves: listed_moves(game.variant(), game.size()).map(|mv| (mv, value_of(mv))).collect(),
        }
    }

    pub fn of_move(&self, wanted: Move) -> Option<Value> {
        self.moves.iter().find_map(|&(mv, value)| (mv == wanted).then_some(value))
    }
}

/// The moves that an analysis has a place for, legal or not.
pub fn listed_moves(variant: Variant, size: Size) -> impl Iterator<Item = Move> {
    let pops = size.each_column().map(Move::Pop).filter(move |_| variant == Variant::PopOut);
    size.each_column().map(Move::Drop).chain(pops)
}

impl fmt::Display for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(((_, first), others)) = self.moves.split_first() else { return self.whole.fmt(f) };
        first.fmt(f)?;
        others.iter().try_for_each(|(_, value)| write!(f, " {value}"))
    }
}
