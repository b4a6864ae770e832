//! The discs as the side to move sees them, and what a move does to them.

use super::{Bits, Cells, Column, Move, MoveList, Shape, Variant};

/// The discs of the side to move and of the other side. It is two words, so searches copy it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Board<C> {
    pub mover: C,
    pub opponent: C,
}

/// Who has won, relative to the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Winner {
    /// The side to move, whose line the other side's pop completed.
    Mover,
    /// The side that has just moved.
    Opponent,
}

impl<B: Bits> Board<B> {
    /// The board after a pop, given the cells of its column.
    #[inline(always)]
    pub fn fallen(self, column: B) -> Self {
        let Self { mover, opponent } = self;
        Self {
            mover: opponent & !column | (opponent & column) >> 1 & column,
            opponent: mover & !column | (mover & column) >> 1 & column,
        }
    }
}

impl<C: Cells> Board<C> {
    #[inline(always)]
    pub fn occupied(self) -> C {
        self.mover | self.opponent
    }

    #[inline(always)]
    pub fn discs(self) -> u32 {
        self.occupied().count()
    }

    #[inline(always)]
    pub fn empty(self, shape: &impl Shape<Cells = C>) -> C {
        shape.all() ^ self.occupied()
    }

    #[inline(always)]
    pub fn is_full(self, shape: &impl Shape<Cells = C>) -> bool {
        self.occupied() == shape.all()
    }

    /// The cell that a drop would reach, in each column that has room.
    #[inline(always)]
    pub fn playable(self, shape: &impl Shape<Cells = C>) -> C {
        (self.occupied() + shape.bottom_row()) & shape.all()
    }

    /// The discs that the side to move could pop.
    #[inline(always)]
    pub fn poppable(self, shape: &impl Shape<Cells = C>) -> C {
        self.mover & shape.bottom_row()
    }

    /// The empty cells that would complete a line for the side to move.
    #[inline(always)]
    pub fn threats(self, shape: &impl Shape<Cells = C>) -> C {
        shape.geometry().completing_cells(self.mover) & self.empty(shape)
    }

    /// The cells where a drop does not let the other side win with a drop of its own.
    #[inline(always)]
    pub fn safe_drops(self, shape: &impl Shape<Cells = C>) -> C {
        let (playable, threats) = (self.playable(shape), self.passed().threats(shape));
        let urgent = playable & threats;
        let blocks = if urgent.has_several() { C::NONE } else { urgent };
        (if urgent.is_empty() { playable } else { blocks }) & !(threats >> 1)
    }

    /// The same discs with the other side to move.
    #[inline(always)]
    pub fn passed(self) -> Self {
        Self { mover: self.opponent, opponent: self.mover }
    }

    /// The board after a drop that reaches `cell`.
    #[inline(always)]
    pub fn dropped(self, cell: C) -> Self {
        Self { mover: self.opponent, opponent: self.mover | cell }
    }

    /// The board after a pop, which lets `column` fall by one.
    #[inline(always)]
    pub fn popped(self, shape: &impl Shape<Cells = C>, column: Column) -> Self {
        self.fallen(shape.column(column))
    }

    /// The board after a legal move. `draw` leaves it as it is, and does not pass the turn.
    #[inline(always)]
    pub fn after(self, shape: &impl Shape<Cells = C>, mv: Move) -> Self {
        match mv {
            Move::Drop(column) => self.dropped(self.playable(shape) & shape.column(column)),
            Move::Pop(column) => self.popped(shape, column),
            Move::Draw => self,
        }
    }

    /// The board before `mv`, which must be the move that led to this one.
    pub fn before(self, shape: &impl Shape<Cells = C>, mv: Move) -> Self {
        match mv {
            Move::Drop(column) => {
                let stack = self.occupied() & shape.column(column);
                let top = stack & !(stack >> 1);
                Self { mover: self.opponent ^ top, opponent: self.mover }
            }
            Move::Pop(column) => {
                let column = shape.column(column);
                let lifted = |discs: C| discs & !column | (discs & column) << 1;
                Self {
                    mover: lifted(self.opponent) | column & shape.bottom_row(),
                    opponent: lifted(self.mover),
                }
            }
            Move::Draw => self,
        }
    }

    /// Who has a line. When a pop gives both sides one, the popper wins.
    #[inline(always)]
    pub fn winner(self, shape: &impl Shape<Cells = C>) -> Option<Winner> {
        if !shape.geometry().any_line(self.opponent).is_empty() {
            Some(Winner::Opponent)
        } else if !shape.geometry().any_line(self.mover).is_empty() {
            Some(Winner::Mover)
        } else {
            None
        }
    }

    /// The moves of a game that is not over: drops from the left, then pops, then `draw`.
    #[inline]
    pub fn moves(self, shape: &impl Shape<Cells = C>, variant: Variant) -> MoveList {
        let mut moves = MoveList::default();
        moves.extend(self.playable(shape).singles().map(|cell| shape.drop_into(cell)));
        if variant.has_pops() {
            moves.extend(self.poppable(shape).singles().map(|cell| Move::Pop(shape.locate(cell).column)));
            if self.is_full(shape) {
                moves.push(Move::Draw);
            }
        }
        moves
    }

    /// A number that no other board has: the mover's discs, under a marker bit on top of each column's stack.
    #[inline(always)]
    pub fn key(self, shape: &impl Shape<Cells = C>) -> C {
        (self.occupied() + shape.bottom_row()) | self.mover
    }

    /// A key that the board shares with its mirror image alone.
    #[inline(always)]
    pub fn symmetric_key(self, shape: &impl Shape<Cells = C>) -> C {
        let key = self.key(shape);
        key.min(shape.mirror(key))
    }

    /// The same board in another layout of the same size.
    pub fn adopted<T: Shape>(self, from: &impl Shape<Cells = C>, to: &T) -> Board<T::Cells> {
        Board { mover: to.adopt(from, self.mover), opponent: to.adopt(from, self.opponent) }
    }

    pub fn mirrored(self, shape: &impl Shape<Cells = C>) -> Self {
        Self { mover: shape.mirror(self.mover), opponent: shape.mirror(self.opponent) }
    }
}
