//! What can be seen of a position without search: an end within two plies, or else the moves that do not lose at once.

use crate::{
    game::{AnyLength, Board, Cells, Cells128, Move, MoveList, Shape, Variant, Winner},
    value::Evaluation,
};

/// A board, with the threats of both sides.
#[derive(Clone, Copy)]
pub struct Node {
    pub board: Board<Cells128>,
    threats: Cells128,
    /// The threats of the side that has just moved.
    dangers: Cells128,
    /// Plies from the root.
    pub ply: u32,
    /// Only a pop can have completed a line, since no search goes past a drop that does.
    follows_pop: bool,
    /// The [place](Self::place) of the last drop.
    last: u8,
}

impl Node {
    pub fn new(shape: &AnyLength<Cells128>, board: Board<Cells128>, ply: u32) -> Self {
        Self {
            board,
            threats: board.threats(shape),
            dangers: board.passed().threats(shape),
            ply,
            follows_pop: true,
            last: u8::MAX,
        }
    }

    /// The node after a pop, or after a drop that does not win.
    #[inline(always)]
    pub fn child(&self, shape: &AnyLength<Cells128>, board: Board<Cells128>, mv: Move) -> Self {
        if !matches!(mv, Move::Drop(_)) {
            return Self::new(shape, board, self.ply + 1);
        }
        let (threats, dangers) = (self.dangers & !board.opponent, board.passed().threats(shape));
        Self { board, threats, dangers, ply: self.ply + 1, follows_pop: false, last: self.place(shape, mv) }
    }

    /// The bit of the cell that a drop fills, or a number past those for any other move.
    #[inline(always)]
    fn place(&self, shape: &AnyLength<Cells128>, mv: Move) -> u8 {
        match mv {
            Move::Drop(column) => (self.board.playable(shape) & shape.column(column)).lowest_bit() as u8,
            Move::Pop(column) => 128 + column.index() as u8,
            Move::Draw => u8::MAX,
        }
    }

    /// An index for `mv` as this side's reply to the last drop. A few replies share one.
    #[inline(always)]
    pub fn reply(&self, shape: &AnyLength<Cells128>, mv: Move) -> u16 {
        u16::from_le_bytes([self.place(shape, mv), self.last ^ (self.board.discs() as u8) << 7])
    }

    /// Fills `moves` with those worth a search, of which there is at least one, or else gives the score.
    #[inline(always)]
    pub fn expand(
        &self,
        shape: &AnyLength<Cells128>,
        variant: Variant,
        moves: &mut MoveList,
    ) -> Option<Evaluation> {
        let Self { board, ply, .. } = *self;
        match self.follows_pop.then(|| board.winner(shape)).flatten() {
            Some(Winner::Mover) => return Some(Evaluation::win_in(ply)),
            Some(Winner::Opponent) => return Some(-Evaluation::win_in(ply)),
            None => {}
        }
        let playable = board.playable(shape);
        if self.threats.meets(playable) {
            return Some(Evaluation::win_in(ply + 1));
        }
        let urgent = playable & self.dangers;
        if !urgent.has_several() {
            let safe = if urgent.is_empty() { playable } else { urgent } & !(self.dangers >> 1);
            moves.extend(safe.singles().map(|cell| shape.drop_into(cell)));
        }
        if variant.has_pops() {
            for column in board.poppable(shape).singles().map(|cell| shape.locate(cell).column) {
                match board.popped(shape, column).winner(shape) {
                    Some(Winner::Opponent) => return Some(Evaluation::win_in(ply + 1)),
                    Some(Winner::Mover) => {}
                    None => moves.push(Move::Pop(column)),
                }
            }
            if playable.is_empty() {
                moves.push(Move::Draw);
            }
        }
        moves
            .is_empty()
            .then(|| if playable.is_empty() { Evaluation::DRAW } else { -Evaluation::win_in(ply + 2) })
    }
}
