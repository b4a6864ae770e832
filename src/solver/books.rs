//! Answering a request from the books.

use super::{ProofRequest, Solution};
use crate::{
    book::{Book, built_in, verdicts_on_moves},
    game::{Game, Move, Position},
    value::Verdict,
};

/// The verdict that a book holds for the game, with a best move if one is wanted and the books hold enough to tell.
pub fn consult(own: Option<&Book>, game: &Game, request: &ProofRequest) -> Option<Solution> {
    // A book knows nothing of the game's record, where a position seen twice may spoil a win or save a loss.
    if !game.repetitions().is_empty() {
        return None;
    }
    let position = game.position();
    let look_up =
        |position: &Position| own.into_iter().chain(built_in()).find_map(|book| book.verdict(position));
    let verdict = look_up(position)?;
    if request.depth.is_some_and(|depth| verdict == Verdict::Draw || !verdict.is_within(depth)) {
        return None;
    }
    let best = request.wants_move.then(|| {
        // Among equals a block looks most sensible, and then the centre.
        let block = game.blocks().next();

        verdicts_on_moves(position, look_up)
            .filter_map(|(mv, found)| (found == Some(verdict)).then_some(mv))
            .min_by_key(|&mv| match mv {
                _ if Some(mv) == block => (0, 0),
                Move::Drop(column) | Move::Pop(column) => (1, column.off_centre(game.size())),
                Move::Draw => (1, 0),
            })
    });
    Some(Solution { verdict, best: best.flatten(), nodes: 0 })
}
