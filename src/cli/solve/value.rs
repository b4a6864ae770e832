//! The numbers that stand for verdicts.

use std::fmt;

use crate::{Game, Move, Precision, Variant, Verdict};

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

    pub fn read(word: &str) -> Option<Self> {
        match word {
            "?" => Some(Self::Unknown),
            "-" => Some(Self::Illegal),
            // Spreadsheets write whole numbers as 18.0 or 1.8E+01.
            _ => word
                .parse()
                .ok()
                .filter(|number: &f64| number.fract() == 0.0)
                .map(|number| Self::Known(number as i64)),
        }
    }

    /// Whether this value, found at `precision`, shows that `expected` is wrong.
    pub fn contradicts(self, expected: Self, precision: Precision) -> bool {
        match (self, expected) {
            (Self::Unknown, _) | (_, Self::Unknown) => false,
            (Self::Known(found), Self::Known(expected)) if precision == Precision::Weak => {
                found != expected.signum()
            }
            _ => self != expected,
        }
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
    /// The position's value, or one for each move.
    pub shown: Vec<Value>,
    /// The position's value.
    pub whole: Value,
}

impl Values {
    pub fn of_moves(verdicts: &[(Move, Verdict)], precision: Precision, game: &Game) -> Self {
        let value = |&(_, verdict): &(Move, Verdict)| Value::of(verdict, precision, game);
        let value_of = |mv| verdicts.iter().find(|(legal, _)| *legal == mv).map_or(Value::Illegal, value);
        let is_settled = verdicts.iter().all(|judged| value(judged) != Value::Unknown);
        let best = verdicts.iter().max_by_key(|(_, verdict)| verdict);
        Self {
            shown: listed_moves(game).map(value_of).collect(),
            whole: best.filter(|_| is_settled).map_or(Value::Unknown, value),
        }
    }
}

/// The moves that an analysis has a place for, legal or not.
pub fn listed_moves(game: &Game) -> impl Iterator<Item = Move> {
    let columns = game.size().each_column();
    let pops = columns.clone().map(Move::Pop).filter(|_| game.variant() == Variant::PopOut);
    columns.map(Move::Drop).chain(pops)
}

impl fmt::Display for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let gap = |index| if index == 0 { "" } else { " " };
        self.shown.iter().enumerate().try_for_each(|(index, value)| write!(f, "{}{value}", gap(index)))
    }
}
