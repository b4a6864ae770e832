//! A position of any size, with its colours.

use std::hash::{Hash, Hasher};

use super::{
    AnyLength, Board, Cell, Cells, Cells128, DrawReason, Move, MoveError, MoveList, Player, Rules, Shape,
    Size, Status, Variant, Winner,
};

/// Discs and the side to move, under some [`Rules`]. It displays and parses as a FEN.
///
/// Unlike a [`Game`](super::Game) it has no history, so it knows of no repetitions, and a search can copy it freely.
/// Positions are equal when their FENs and the lengths of their lines are, whatever their variants.
///
/// ```
/// use fourfall::{Position, Status};
///
/// /// Whether the side to move can force a win within `plies`.
/// fn wins(position: Position, plies: u32) -> bool {
///     position.legal_moves().any(|mv| {
///         let mut next = position;
///         match next.play(mv) {
///             Ok(Status::Won(winner)) => winner == position.turn(),
///             Ok(Status::Turn(_)) if plies >= 3 => next.legal_moves().all(|reply| {
///                 let mut last = next;
///                 matches!(last.play(reply), Ok(Status::Turn(_))) && wins(last, plies - 2)
///             }),
///             _ => false,
///         }
///     })
/// }
///
/// let position: Position = "7/7/7/7/2bb3/2rr3 r".parse()?;
/// assert!(wins(position, 3) && !wins(position, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Position {
    pub(crate) shape: AnyLength<Cells128>,
    pub(crate) variant: Variant,
    pub(crate) board: Board<Cells128>,
    pub(crate) turn: Player,
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        (self.board, self.turn, self.shape) == (other.board, other.turn, other.shape)
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.board, self.turn).hash(state);
    }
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
    /// An empty board with red to move.
    pub fn new(rules: Rules) -> Self {
        Self::with_first(rules, Player::Red)
    }

    /// An empty board with `first` to move.
    pub fn with_first(rules: Rules, first: Player) -> Self {
        Self { shape: AnyLength::new(rules), variant: rules.variant(), board: Board::default(), turn: first }
    }

    /// The rules that it is played by.
    pub fn rules(&self) -> Rules {
        Rules::new(self.variant, self.size()).with_connect(self.shape.connect())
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

    /// Whose turn it is, or how the game has ended, as far as the board shows. It does not show a PopOut draw.
    pub fn status(&self) -> Status {
        let winner = match self.variant {
            // Only the side that has just moved can have a line.
            Variant::Classic => {
                let lines = self.shape.geometry().any_line(self.board.opponent);
                (!lines.is_empty()).then(|| self.turn.opponent())
            }
            Variant::PopOut => self.winner(),
        };
        match winner {
            Some(winner) => Status::Won(winner),
            None if !self.variant.has_pops() && self.board.is_full(&self.shape) => {
                Status::Drawn(DrawReason::Full)
            }
            None => Status::Turn(self.turn),
        }
    }

    /// Drops from the left, then pops, then `draw`. A finished position has none.
    pub fn legal_moves(&self) -> impl ExactSizeIterator<Item = Move> + use<> {
        if self.status().is_over() { MoveList::default() } else { self.moves() }.into_iter()
    }

    /// Plays a move, and says how the game then stands. The move `draw` ends the game but changes nothing on the
    /// board, so only this result tells of it.
    pub fn play(&mut self, mv: Move) -> Result<Status, MoveError> {
        if self.status().is_over() {
            return Err(MoveError::GameOver);
        }
        self.check(mv)?;
        self.make(mv);
        Ok(if mv == Move::Draw { Status::Drawn(DrawReason::Full) } else { self.status() })
    }

    /// The moves of a position that is not over.
    pub(crate) fn moves(&self) -> MoveList {
        self.board.moves(&self.shape, self.variant)
    }

    /// Why a move cannot be played in a position that is not over.
    pub(super) fn check(&self, mv: Move) -> Result<(), MoveError> {
        let Self { shape, board, turn, variant } = self;
        match mv {
            Move::Pop(_) | Move::Draw if !variant.has_pops() => Err(MoveError::NotInClassic),
            Move::Drop(column) | Move::Pop(column) if column.index() >= self.size().columns() as usize => {
                Err(MoveError::NoSuchColumn(column, self.size()))
            }
            Move::Drop(column) if !board.playable(shape).meets(shape.column(column)) => {
                Err(MoveError::ColumnFull(column))
            }
            Move::Pop(column) => match self.disc_at(Cell { column, row: 0 }) {
                None => Err(MoveError::NothingToPop(column)),
                Some(owner) if owner != *turn => Err(MoveError::NotOwnDisc(column, owner)),
                Some(_) => Ok(()),
            },
            Move::Draw if !board.is_full(shape) => Err(MoveError::BoardNotFull),
            Move::Drop(_) | Move::Draw => Ok(()),
        }
    }

    /// The discs in the layout of `shape`, which must be of this size.
    pub(crate) fn board<S: Shape>(&self, shape: &S) -> Board<S::Cells> {
        self.board.adopted(&self.shape, shape)
    }

    /// The classic position of a board in the layout of `shape`.
    #[cfg(test)]
    pub(crate) fn from_board<S: Shape>(shape: &S, board: Board<S::Cells>, turn: Player) -> Self {
        let empty =
            Self::with_first(Rules::new(Variant::Classic, shape.size()).with_connect(shape.connect()), turn);
        Self { board: board.adopted(shape, &empty.shape), ..empty }
    }

    /// The side that has completed a line. When a pop gives both sides one, it is the side that popped.
    pub fn winner(&self) -> Option<Player> {
        self.board.winner(&self.shape).map(|winner| match winner {
            Winner::Mover => self.turn,
            Winner::Opponent => self.turn.opponent(),
        })
    }

    /// Every cell of the winner's lines, sorted.
    pub fn winning_cells(&self) -> Vec<Cell> {
        let discs = self.winner().map_or(Cells128::NONE, |winner| self.discs_of(winner));
        self.shape.geometry().discs_in_lines(discs).singles().map(|cell| self.shape.locate(cell)).collect()
    }

    /// The position of a key, with red to move, unless no position has that key.
    pub(crate) fn from_key(rules: Rules, PositionKey(key): PositionKey) -> Option<Self> {
        let size = rules.size();
        let stride = size.rows() + 1;
        let mut occupied = 0;
        for shift in (0..size.columns()).map(|column| column * stride) {
            let height = (key >> shift & ((1 << stride) - 1)).checked_ilog2()?;
            occupied |= ((1 << height) - 1) << shift;
        }
        let board = Board { mover: Cells128(key & occupied), opponent: Cells128(!key & occupied) };
        Some(Self { board, ..Self::new(rules) }).filter(|position| position.key().0 == key)
    }

    /// Whether a game could start here and not be over.
    pub(crate) fn can_go_on(&self) -> bool {
        let suits_classic =
            || !self.board.is_full(&self.shape) && self.board.mover.count() == self.discs() / 2;
        self.winner().is_none() && (self.variant.has_pops() || suits_classic())
    }

    /// The same discs with the other side to move.
    pub(crate) fn passed(&self) -> Self {
        Self { board: self.board.passed(), turn: self.turn.opponent(), ..*self }
    }

    pub(crate) fn mirrored(&self) -> Self {
        Self { board: self.board.mirrored(&self.shape), ..*self }
    }

    /// The cell that a legal move fills or empties.
    pub(crate) fn cell_of(&self, mv: Move) -> Option<Cell> {
        match mv {
            Move::Drop(column) => {
                Some(self.shape.locate(self.board.playable(&self.shape) & self.shape.column(column)))
            }
            Move::Pop(column) => Some(Cell { column, row: 0 }),
            Move::Draw => None,
        }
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
        self.turn = if mv == Move::Draw { self.turn } else { self.turn.opponent() };
    }

    pub(super) fn unmake(&mut self, mv: Move) {
        self.board = self.board.before(&self.shape, mv);
        self.turn = if mv == Move::Draw { self.turn } else { self.turn.opponent() };
    }
}
