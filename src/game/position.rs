//! A position of any size, with its colours.

use super::{AnySize, Board, Cell, Cells, Cells128, Move, Player, Shape, Size, Variant, Winner, four_cells};

/// Discs and the side to move. It displays as a FEN.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(crate) shape: AnySize<Cells128>,
    pub(crate) board: Board<Cells128>,
    pub(crate) turn: Player,
}

/// A number that tells a position from every other of its size, except the one with both colours swapped.
///
/// It has `rows + 1` bits for each column, the left column lowest. From the bottom, a disc of the side to move is 1
/// and one of the other side is 0; a single 1 follows the top disc.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PositionKey(pub(crate) u128);

impl From<PositionKey> for u128 {
    fn from(key: PositionKey) -> Self {
        key.0
    }
}

impl Position {
    pub(crate) fn empty(size: Size, first: Player) -> Self {
        Self { shape: AnySize::new(size), board: Board::default(), turn: first }
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.shape.size()
    }

    /// The side to move, or the one that would be if the game went on.
    pub fn turn(&self) -> Player {
        self.turn
    }

    /// How many discs are on the board.
    pub fn discs(&self) -> u32 {
        self.board.discs()
    }

    /// The same for equal positions, for tables and for finding duplicates.
    pub fn key(&self) -> PositionKey {
        PositionKey(self.board.key(&self.shape).0)
    }

    /// The smaller of the keys of this position and of its mirror image.
    pub fn symmetric_key(&self) -> PositionKey {
        PositionKey(self.board.symmetric_key(&self.shape).0)
    }

    /// Whose disc is in a cell; `None` if it is empty or off the board.
    pub fn disc_at(&self, cell: Cell) -> Option<Player> {
        if cell.column.index() >= self.size().columns() as usize || cell.row >= self.size().rows() {
            return None;
        }
        let cell = self.shape.cell(cell);
        [Player::Red, Player::Black].into_iter().find(|&player| self.discs_of(player).meets(cell))
    }

    /// The discs in the layout of `shape`, which must be of this size.
    pub(crate) fn board<S: Shape>(&self, shape: &S) -> Board<S::Cells> {
        Board {
            mover: shape.adopt(&self.shape, self.board.mover),
            opponent: shape.adopt(&self.shape, self.board.opponent),
        }
    }

    /// The position of a board in the layout of `shape`.
    #[cfg(test)]
    pub(crate) fn from_board<S: Shape>(shape: &S, board: Board<S::Cells>, turn: Player) -> Self {
        let own = AnySize::new(shape.size());
        let board =
            Board { mover: own.adopt(shape, board.mover), opponent: own.adopt(shape, board.opponent) };
        Self { shape: own, board, turn }
    }

    /// The side that has four in a line. When a pop gives both sides one, it is the side that popped.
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

    /// The position of a key, with red to move, unless no position has that key.
    pub(crate) fn from_key(size: Size, PositionKey(key): PositionKey) -> Option<Self> {
        let stride = size.rows() + 1;
        let mut occupied = 0;
        for shift in (0..size.columns()).map(|column| column * stride) {
            let height = (key >> shift & ((1 << stride) - 1)).checked_ilog2()?;
            occupied |= ((1 << height) - 1) << shift;
        }
        let board = Board { mover: Cells128(key & occupied), opponent: Cells128(!key & occupied) };
        Some(Self { board, ..Self::empty(size, Player::Red) }).filter(|position| position.key().0 == key)
    }

    /// Whether a game of `variant` could start here and not be over.
    pub(crate) fn can_go_on(&self, variant: Variant) -> bool {
        let suits_classic =
            || !self.board.is_full(&self.shape) && self.board.mover.count() == self.discs() / 2;
        self.winner().is_none() && (variant == Variant::PopOut || suits_classic())
    }

    /// The same discs with the other side to move.
    pub(crate) fn passed(&self) -> Self {
        Self { board: self.board.passed(), turn: self.turn.opponent(), ..*self }
    }

    /// The position after a legal move.
    pub(crate) fn after(mut self, mv: Move) -> Self {
        self.make(mv);
        self
    }

    pub(crate) fn discs_of(&self, player: Player) -> Cells128 {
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
