//! What the selective search asks of a heuristic: a score, and which moves deserve its time.

use crate::{
    eval::{Judge, net::Follower},
    game::{AnyLength, Board, Cells, Cells128, Move, MoveList, Shape},
    value::Evaluation,
};

/// For each move of a list, five bits that say how much less likely it is to be best than the favourite. Four steps divide the
/// chance by e.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveCosts(pub u128);

impl MoveCosts {
    const MOST: i32 = 31;

    /// From the logarithms of the moves' chances, in 1024ths.
    #[inline(always)]
    fn new(preferences: &[i32]) -> Self {
        let favourite = preferences.iter().copied().max().unwrap_or(0);
        let cost = |preference: i32| (favourite - preference + 255 >> 8).min(Self::MOST) as u128;
        Self(preferences.iter().rev().fold(0, |costs, &preference| costs << 5 | cost(preference)))
    }

    /// Removes the first move, and gives its cost.
    #[inline(always)]
    pub fn take(&mut self) -> i32 {
        let cost = self.0 as i32 & Self::MOST;
        self.0 >>= 5;
        cost
    }
}

/// A guess at the score of a position that has no end within two plies, and the costs of its moves.
#[inline(always)]
pub fn appraise(
    judge: &Judge,
    network: Option<&mut Follower>,
    shape: &AnyLength<Cells128>,
    board: Board<Cells128>,
    moves: &[Move],
) -> (Evaluation, MoveCosts) {
    let mut preferences = [0; MoveList::CAPACITY];
    let cp = if let Some(network) = network {
        let opinion = network.opinion(board);
        for index in 0..moves.len() {
            preferences[index] = opinion.preference(moves[index]);
        }
        opinion.cp
    } else {
        (0..moves.len()).for_each(|index| preferences[index] = rough_preference(shape, board, moves[index]));
        judge.cp(shape, board)
    };
    (Evaluation::from_cp(cp), MoveCosts::new(&preferences[..moves.len()]))
}

/// For a heuristic that has no opinion of moves: those that make threats, drops, and the centre.
fn rough_preference(shape: &AnyLength<Cells128>, board: Board<Cells128>, mv: Move) -> i32 {
    const THREAT: i32 = 600;
    const POP: i32 = -500;
    const HALF_COLUMN_OFF_CENTRE: i32 = -80;
    let (Move::Drop(column) | Move::Pop(column)) = mv else { return 0 };
    THREAT * board.after(shape, mv).passed().threats(shape).count() as i32
        + POP * i32::from(mv == Move::Pop(column))
        + HALF_COLUMN_OFF_CENTRE * column.off_centre(shape.size()) as i32
}
