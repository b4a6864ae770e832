//! Which moves the values beside a position belong to.

use super::columns::Role;
use crate::{
    game::{Column, Game, Move, Player},
    reader::{Expected, ReadFault},
};

/// One value is the position's. More are those of the listed moves, and on a full board in PopOut `draw`.
pub fn name_values(values: &[Expected], game: &Game) -> Result<Vec<(Option<Move>, Expected)>, ReadFault> {
    let count = game.rules().listed_moves().count();
    let has_draw = game.legal_moves().any(|mv| mv == Move::Draw);
    let fits = values.len() == count || has_draw && values.len() == count + 1;
    let moves = game.rules().listed_moves().chain([Move::Draw]);
    match *values {
        [] => Ok(Vec::new()),
        [value] if value != Expected::Illegal => Ok(vec![(None, value)]),
        _ if fits && values.iter().any(|&value| value != Expected::Illegal) => {
            Ok(moves.zip(values).map(|(mv, &value)| of_move(mv, value, game)).collect())
        }
        _ => Err(ReadFault::ValueCount(values.len())),
    }
}

/// Other solvers give a full column a number that is no score: -99 on Kaggle, -1000 in Pons's, and 100 on his site.
pub fn of_move(mv: Move, value: Expected, game: &Game) -> (Option<Move>, Expected) {
    let is_mark = matches!(value, Expected::Number(..=-99 | 99..));
    (Some(mv), if is_mark && game.legal_moves().all(|legal| legal != mv) { Expected::Illegal } else { value })
}

/// An outcome for red, as Tromp's data set has it, as one for the side to move.
pub fn for_mover(outcome: Expected, game: &Game) -> Expected {
    match (outcome, game.position().turn()) {
        (Expected::Win, Player::Black) => Expected::Loss,
        (Expected::Loss, Player::Black) => Expected::Win,
        _ => outcome,
    }
}

/// Which of these columns hold values, and the move of each. Numbers in their names may count from 0. The position's
/// own value is in the first of `wholes` that there is.
pub fn value_columns(roles: &[(usize, Role)], wholes: &[Role]) -> Vec<(usize, Option<Move>)> {
    let first_with = |wanted| roles.iter().find(|&&(_, role)| role == wanted).map(|&(at, _)| (at, None));
    let first = usize::from(first_with(Role::OfMove(Move::Drop(Column::from_index(0)))).is_none());
    let shifted = |column: Column| Some(Column::from_index(column.index().checked_sub(first)? as u8));
    let of_move = |&(index, role): &(usize, Role)| match role {
        Role::OfMove(Move::Drop(column)) => Some((index, Some(Move::Drop(shifted(column)?)))),
        Role::OfMove(Move::Pop(column)) => Some((index, Some(Move::Pop(shifted(column)?)))),
        Role::OfMove(Move::Draw) => Some((index, Some(Move::Draw))),
        _ => None,
    };
    let of_moves = Some(Vec::from_iter(roles.iter().filter_map(of_move))).filter(|values| values.len() >= 4);
    let whole = wholes.iter().find_map(|&role| first_with(role));
    of_moves.into_iter().flatten().chain(whole).chain(first_with(Role::MoveValues)).collect()
}
