//! How good a move was, and whether that is proved.

use crate::{
    game::{Move, Player, Position},
    sys::text::names,
    value::{Bounds, MoveValue, Value, chance},
};

/// A win is worth one point and a draw half. An estimate is graded by the nearest of the falls that proofs can show: none, half a
/// point, or a whole one.
const MISTAKE_POINTS: f64 = 0.25;
const BLUNDER_POINTS: f64 = 0.75;

/// How a move compares with the best. The greater grade is the worse one. It displays in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Grade {
    /// No move is better.
    Best,
    /// The same result at a worse distance.
    Good,
    /// A win became a draw, or a draw a loss.
    Mistake,
    /// A win became a loss.
    Blunder,
}

names!(Grade: Best "best", Good "good", Mistake "mistake", Blunder "blunder");

/// What a review finds of one move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveReview {
    /// The move's place in the game, from 1.
    pub ply: usize,
    /// The position before the move. Both values count from it, and are for the side that moved.
    pub position: Position,
    /// The side that moved.
    pub player: Player,
    /// The move.
    pub mv: Move,
    /// How it compares with the best.
    pub grade: Grade,
    /// Whether proofs alone decide the grade. If not, it rests on an estimate.
    pub is_proved: bool,
    /// The moves of the greatest value, in the order of [`Game::legal_moves`](crate::Game::legal_moves).
    pub best: Vec<Move>,
    /// The value of the position. It is a proof only as far as no move left open could be better.
    pub before: Value,
    /// The value of the move.
    pub after: Value,
}

impl MoveReview {
    /// The grade, with `?` after it unless it is proved.
    pub(crate) fn marked_grade(&self) -> String {
        format!("{}{}", self.grade, if self.is_proved { "" } else { "?" })
    }

    /// `values` are those of all legal moves, of which `mv` is one. `known` is what else is proved of the position.
    pub(super) fn new(
        ply: usize,
        position: Position,
        mv: Move,
        values: &[MoveValue],
        known: Bounds,
    ) -> Option<Self> {
        let after = values.iter().find(|each| each.mv == mv)?.value;
        let top = values.iter().map(|each| each.value).max()?;
        let best: Vec<_> =
            values.iter().filter(|each| is_level(each.value, top)).map(|each| each.mv).collect();
        let played = Bounds::from(after.verdict());
        let others = Bounds::of_best(
            values.iter().filter(|each| each.mv != mv).map(|each| each.value.verdict().into()),
        );
        let whole = Bounds::of_best(others.into_iter().chain([played]))?.and(known);

        let before = Value::new(whole.verdict(), if let Value::Estimate { cp, .. } = top { cp } else { 0 });
        let grade = match points(before) - points(after) {
            _ if best.contains(&mv) => Grade::Best,
            BLUNDER_POINTS.. => Grade::Blunder,
            MISTAKE_POINTS.. => Grade::Mistake,
            _ => Grade::Good,
        };
        let is_proved = match grade {
            Grade::Best => others.is_none_or(|others| others.at_most <= played.at_least),
            Grade::Good => before.is_proved() && after.is_proved() && whole.at_least > played.at_most,
            Grade::Mistake | Grade::Blunder => before.is_proved() && after.is_proved(),
        };
        Some(Self { ply, position, player: position.turn(), mv, grade, is_proved, best, before, after })
    }
}

/// Whether two values are as good as each other, however far each estimate was refuted.
fn is_level(one: Value, other: Value) -> bool {
    match (one, other) {
        (Value::Estimate { cp: one, .. }, Value::Estimate { cp: other, .. }) => one == other,
        _ => one == other,
    }
}

/// The expected points, proved or estimated.
fn points(value: Value) -> f64 {
    match value {
        Value::Win { .. } => 1.0,
        Value::Draw => 0.5,
        Value::Loss { .. } => 0.0,
        Value::Estimate { cp, .. } => chance(cp),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Column;

    /// Reviews the first of some values, each a verdict or `cp refuted`.
    fn review(values: &[&str]) -> String {
        let value = |text: &str| match text.parse() {
            Ok(verdict) => Value::new(verdict, 0),
            Err(_) => text
                .split_once(' ')
                .map(|(cp, refuted)| Value::Estimate {
                    cp: cp.parse().unwrap(),
                    refuted: refuted.parse().unwrap(),
                })
                .unwrap(),
        };
        let values: Vec<_> = (0..)
            .zip(values)
            .map(|(index, text)| MoveValue::new(Move::Drop(Column::from_index(index)), value(text)))
            .collect();
        let review =
            MoveReview::new(1, Position::new(Default::default()), values[0].mv, &values, Bounds::UNKNOWN)
                .unwrap();
        format!("{} from {}", review.marked_grade(), review.before)
    }

    #[test]
    fn a_grade_is_proved_only_if_no_open_move_could_change_it() {
        for (values, expected) in [
            (&["win plies 5", "win plies 5", "draw"][..], "best from win plies 5"),
            (&["win plies 7", "win plies 5"], "good from win plies 5"),
            (&["loss plies 2", "loss plies 8"], "good from loss plies 8"),
            (&["draw", "win plies 5"], "mistake from win plies 5"),
            (&["loss plies 4", "draw"], "mistake from draw"),
            (&["loss", "win", "0 0"], "blunder from win"),
            (&["win plies 5", "30 4"], "best from win plies 5"),
            (&["win plies 5", "30 2"], "best? from win"),
            (&["win", "loss"], "best from win"),
            (&["win", "win plies 9"], "good? from win"),
            (&["draw", "-40 9"], "best? from unknown cp 0 refuted 9"),
            (&["loss plies 2", "draw", "-40 9"], "mistake? from unknown cp 0 refuted 9"),
            (&["20 3", "loss plies 2"], "best from unknown cp 20 refuted 3"),
            (&["20 3"], "best from unknown cp 20 refuted 3"),
            (&["140 5", "160 3"], "good? from unknown cp 160 refuted 3"),
            (&["20 0", "300 0"], "mistake? from unknown cp 300"),
            (&["300 0", "900 0"], "good? from unknown cp 900"),
            (&["-200 0", "win plies 3"], "blunder? from win"),
        ] {
            assert_eq!(review(values), expected, "{values:?}");
        }
    }
}
