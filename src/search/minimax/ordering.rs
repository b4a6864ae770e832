//! Which move to try first.

use crate::game::{Board, Cells, Move, MoveList, Shape};

// What a move's promise is made of.
const WAITING_THREAT: i32 = 300;
const PLAYABLE_THREAT: i32 = 600;
const PLAYABLE_THREAT_AGAINST: i32 = -2000;
const COLUMN_OFF_CENTRE: i32 = -80;
const POP: i32 = -200;
/// A history stays within this distance of zero, so that new lessons displace old ones.
const MAX_HISTORY: i32 = 1024;
const HISTORY_PER_PLY: i32 = 16;

/// A guess at the order of moves, which learns from the search.
pub struct Ordering {
    /// For each side and each place, how well moves there have done.
    history: [[i32; 128]; 2],
}

impl Ordering {
    pub fn new() -> Self {
        Self { history: [[0; 128]; 2] }
    }

    /// Puts `hint` first, then the others by their promise.
    #[inline]
    pub fn sort<S: Shape>(&self, shape: &S, board: Board<S::Cells>, moves: &mut [Move], hint: Option<Move>) {
        let mut ranks = [0; MoveList::CAPACITY];
        for sorted in 0..moves.len() {
            let mv = moves[sorted];
            let rank = if Some(mv) == hint { i32::MAX } else { self.promise(shape, board, mv) };
            let mut index = sorted;
            while index > 0 && ranks[index - 1] < rank {
                (ranks[index], moves[index]) = (ranks[index - 1], moves[index - 1]);
                index -= 1;
            }
            (ranks[index], moves[index]) = (rank, mv);
        }
    }

    /// Credits `best`, and blames the moves that were tried before it.
    #[inline]
    pub fn learn<S: Shape>(
        &mut self,
        shape: &S,
        board: Board<S::Cells>,
        moves: &[Move],
        best: Move,
        depth: u32,
    ) {
        let step = (depth as i32 * HISTORY_PER_PLY).min(MAX_HISTORY);
        for &mv in moves {
            let (side, place) = place(shape, board, mv);
            let record = &mut self.history[side][place];
            *record += if mv == best { step } else { -step } - *record * step / MAX_HISTORY;
            if mv == best {
                break;
            }
        }
    }

    #[inline(always)]
    fn promise<S: Shape>(&self, shape: &S, board: Board<S::Cells>, mv: Move) -> i32 {
        let (Move::Drop(column) | Move::Pop(column)) = mv else { return 0 };
        let after = board.after(shape, mv);
        let threats = after.passed().threats(shape);

        let (side, place) = place(shape, board, mv);
        let playable = after.playable(shape);
        let count = |cells: S::Cells| cells.count() as i32;
        self.history[side][place]
            + WAITING_THREAT * count(threats & !playable)
            + PLAYABLE_THREAT * count(threats & playable)
            + PLAYABLE_THREAT_AGAINST * count(after.threats(shape) & playable)
            + COLUMN_OFF_CENTRE * column.off_centre(shape.size()) as i32 / 2
            + POP * i32::from(mv == Move::Pop(column))
    }
}

/// The side that moves, and the bit of the cell that a drop reaches. A pop takes the spare bit above its column.
#[inline(always)]
fn place<S: Shape>(shape: &S, board: Board<S::Cells>, mv: Move) -> (usize, usize) {
    let bit = match mv {
        Move::Drop(column) => (board.playable(shape) & shape.column(column)).lowest_bit(),
        Move::Pop(column) => column.index() as u32 * shape.stride() + shape.size().rows(),
        // No drop is possible when a draw is.
        Move::Draw => 0,
    };
    (board.discs() as usize % 2, bit as usize)
}
