//! The network as a heuristic.
//!
//! It counts nothing that has a name, so its terms show its opinion from the outside: for each column, how much the score owes to
//! the lines through its cells, and then what is left.

use crate::{
    eval::{Term, net::Evaluator},
    game::{Board, Cells, Shape, Size},
};

const DECISIVE: i32 = Evaluator::MAX_CP + 1000;

#[inline]
pub fn cp<S: Shape>(evaluator: &Evaluator, shape: &S, board: Board<S::Cells>) -> i32 {
    match next_to_win(evaluator, shape, board) {
        0 => evaluator.opinion(shape, board).cp,
        side => side * DECISIVE,
    }
}

/// 1 if the side to move wins with its next drop, -1 if the other side does whatever happens, and otherwise 0.
#[inline(always)]
fn next_to_win<S: Shape>(evaluator: &Evaluator, shape: &S, board: Board<S::Cells>) -> i32 {
    let playable = board.playable(shape);
    if board.threats(shape).meets(playable) {
        return 1;
    }
    -i32::from(!evaluator.variant().has_pops() && !playable.is_empty() && board.safe_drops(shape).is_empty())
}

pub fn terms_of<S: Shape>(evaluator: &Evaluator, shape: &S, board: Board<S::Cells>) -> Vec<Term> {
    const NAMES: [&str; Size::MAX_COLUMNS] = [
        "column-1",
        "column-2",
        "column-3",
        "column-4",
        "column-5",
        "column-6",
        "column-7",
        "column-8",
        "column-9",
        "column-10",
        "column-11",
        "column-12",
    ];
    let side = next_to_win(evaluator, shape, board);
    if side != 0 {
        return vec![Term { name: "four-next", count: side, weight: DECISIVE }];
    }
    let columns = evaluator.worth_of_columns(shape, board);
    let rest = evaluator.opinion(shape, board).cp - columns.iter().sum::<i32>();
    let named = NAMES.into_iter().zip(columns).chain([("whole-board", rest)]);
    named.map(|(name, cp)| Term { name, count: cp.signum(), weight: cp.abs() }).collect()
}
