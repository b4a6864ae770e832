//! Holding the values that were found against those that a file expects.

use super::value::{Value, Values};
use crate::{Expected, Game, Move, Precision, Variant};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {expected} but found {found}{}{}",
    mv.map_or(String::new(), |mv| format!(" for the move {mv}")),
    if *.may_be_move { " (the second of two words is the expected value; for two moves, put a comma between them)" } else { "" })]
pub struct Mismatch {
    mv: Option<Move>,
    expected: Expected,
    found: Value,
    may_be_move: bool,
}

pub fn check(
    expected: &[(Option<Move>, Expected)],
    values: &Values,
    precision: Precision,
    game: &Game,
) -> Result<(), Mismatch> {
    let best = best_stated(expected, game).filter(|_| values.moves.is_empty());
    for (mv, expected) in expected.iter().copied().chain(best.map(|best| (None, best))) {
        let found = match mv {
            None => Some(values.whole),
            Some(mv) => values.of_move(mv),
        };
        if let Some(found) = found.filter(|&found| contradicts(found, expected, precision)) {
            let may_be_move =
                mv.is_none() && game.moves().len() == 1 && matches!(expected, Expected::Number(1..));
            return Err(Mismatch { mv, expected, found, may_be_move });
        }
    }
    Ok(())
}

/// The value of the position, if a number is stated for every legal move.
fn best_stated(expected: &[(Option<Move>, Expected)], game: &Game) -> Option<Expected> {
    let stated = |legal| match expected.iter().find(|(mv, _)| *mv == Some(legal))? {
        (_, Expected::Number(number)) => Some(*number),
        _ => None,
    };
    // In PopOut the numbers are plies, of which a winner wants few.
    let rank = |&number: &i64| match game.variant() {
        Variant::PopOut => (number.signum(), number.saturating_neg()),
        _ => (0, number),
    };
    expected.iter().find_map(|(mv, _)| *mv)?;
    game.legal_moves()
        .map(stated)
        .collect::<Option<Vec<_>>>()?
        .into_iter()
        .max_by_key(rank)
        .map(Expected::Number)
}

fn contradicts(found: Value, expected: Expected, precision: Precision) -> bool {
    match (found, expected) {
        (Value::Unknown, _) | (_, Expected::Unknown) | (Value::Illegal, Expected::Illegal) => false,
        (Value::Known(found), Expected::Number(number)) if precision == Precision::Weak => {
            found != number.signum()
        }
        (Value::Known(found), Expected::Number(number)) => found != number,
        (Value::Known(found), Expected::Win) => found <= 0,
        (Value::Known(found), Expected::Loss) => found >= 0,
        _ => true,
    }
}
