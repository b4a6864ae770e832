//! Holding the values that were found against those that a file expects.

use super::value::{Label, Values};
use crate::{Expected, Game, Move, Precision, Variant};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {expected} but found {found}{}{advice}", mv.map_or(String::new(), |mv| format!(" for the move {mv}")))]
pub struct Mismatch {
    mv: Option<Move>,
    expected: Expected,
    found: Label,
    advice: &'static str,
}

const NO_SCORE: &str = " (if the number is no score, give --expected-column none)";

pub fn check(
    expected: &[(Option<Move>, Expected)],
    values: &Values,
    precision: Precision,
    game: &Game,
) -> Result<(), Mismatch> {
    let best = best_stated(expected, game).filter(|_| values.moves.is_empty());
    for (mv, stated) in expected.iter().copied().chain(best.map(|best| (None, best))) {
        let found = match mv {
            None => Some(values.whole),
            Some(mv) => values.of_move(mv),
        };
        if let Some(found) = found.filter(|&found| contradicts(found, stated, precision)) {
            let advice = match stated {
                Expected::Number(number) if number > game.size().cells().into() => NO_SCORE,
                _ => "",
            };
            return Err(Mismatch { mv, expected: stated, found, advice });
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

fn contradicts(found: Label, expected: Expected, precision: Precision) -> bool {
    match (found, expected) {
        (Label::Unknown | Label::Estimate(_), _)
        | (_, Expected::Unknown)
        | (Label::Illegal, Expected::Illegal) => false,
        (Label::Known(found), Expected::Number(number)) if precision == Precision::Weak => {
            found != number.signum()
        }
        (Label::Known(found), Expected::Number(number)) => found != number,
        (Label::Known(found), Expected::Win) => found <= 0,
        (Label::Known(found), Expected::Loss) => found >= 0,
        _ => true,
    }
}
