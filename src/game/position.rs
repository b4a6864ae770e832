//! A position of any size, with its colours.

use super::{AnySize, Board, Cell, Cells, Cells128, Move, Player, Shape, Size, Winner, four_cells};

/// Discs and the side to move. It displays as a FEN.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(super) shape: AnySize<Cells128>,
    pub(super) board: Board<Cells128>,
    pub(super) turn: Player,
}

impl Position {
    pub fn empty(size: Size, first: Player) -> Self {
        Self { shape: AnySize::new(size), board: Board::default(), turn: first }
    }

    pub fn size(&self) -> Size {
        self.shape.size()
    }

    pub fn turn(&self) -> Player {
        self.turn
    }

    pub fn discs(&self) -> u32 {
        self.board.discs()
    }

    pub fn disc_at(&self, cell: Cell) -> Option<Player> {
        let cell = self.shape.cell(cell);
        [Player::Red, Player::Black].into_iter().find(|&player| self.discs_of(player).meets(cell))
    }

    /// The discs in the layout of `shape`, which must be of this size.
    pub fn board<S: Shape>(&self, shape: &S) -> Board<S::Cells> {
        Board {
            mover: shape.adopt(&self.shape, self.board.mover),
            opponent: shape.adopt(&self.shape, self.board.opponent),
        }
    }

    /// The position of a board in the layout of `shape`.
    pub fn from_board<S: Shape>(shape: &S, board: Board<S::Cells>, turn: Player) -> Self {
        let own = AnySize::new(shape.size());
        let board =
            Board { mover: own.adopt(shape, board.mover), opponent: own.adopt(shape, board.opponent) };
        Self { shape: own, board, turn }
    }

    pub fn winner(&self) -> Option<Player> {
        self.board.winner(&self.shape).map(|winner| match winner {
            Winner::Mover => self.turn,
            Winner::Opponent => self.turn.opponent(),
        })
    }

    /// Every cell of the winner's fours, sorted.
    pub fn winning_cells(&self) -> Vec<Cell> {
        let discs = self.winner().map_or(Cells128::NONE, |winner| self.discs_of(winner));
        four_cells(discs, self.shape.stride()).singles().map(|cell| self.shape.locate(cell)).collect()
    }

    pub(super) fn discs_of(&self, player: Player) -> Cells128 {
        if player == self.turn { self.board.mover } else { self.board.opponent }
    }

    pub(super) fn make(&mut self, mv: Move) {
        self.board = self.board.after(&self.shape, mv);
        self.pass_turn_for(mv);
    }

    pub(super) fn unmake(&mut self, mv: Move) {
        self.board = self.board.before(&self.shape, mv);
        self.pass_turn_for(mv);
    }

    fn pass_turn_for(&mut self, mv: Move) {
        if mv != Move::Draw {
            self.turn = self.turn.opponent();
        }
    }
}
