//! A game: its moves so far, which moves may follow, and undo and redo.

use std::collections::HashMap;

use super::{
    Board, Cell, Cells, Cells128, Column, DrawReason, FenError, Move, MoveList, Player, Position, Shape,
    Size, Status, Variant,
};

/// A game with its history.
#[derive(Clone, Debug)]
pub struct Game {
    variant: Variant,
    start: Position,
    position: Position,
    played: Vec<Played>,
    /// The moves that `redo` would replay, the next one last.
    undone: Vec<Move>,
    /// How often each position has occurred. Classic never repeats one, and leaves this empty.
    occurrences: HashMap<(Board<Cells128>, Player), u8>,
}

/// The record of one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Played {
    pub mv: Move,
    pub player: Player,
    /// Where the disc landed or left; `None` for `draw`.
    pub cell: Option<Cell>,
}

/// Why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// The board is narrower than that.
    #[error("there is no column {0} on a {1} board")]
    NoSuchColumn(Column, Size),
    /// The column has no room.
    #[error("column {0} is full")]
    ColumnFull(Column),
    /// A pop or `draw` in classic.
    #[error("only drops are allowed in classic")]
    NotInClassic,
    /// A pop from an empty column.
    #[error("column {0} is empty")]
    NothingToPop(Column),
    /// A pop of the other side's disc.
    #[error("the bottom disc of column {0} is {1}'s")]
    NotOwnDisc(Column, Player),
    /// `draw` while a column has room.
    #[error("draw needs a full board")]
    BoardNotFull,
    /// The game is as long as a game can be.
    #[error("a game has at most {} moves", Game::MAX_MOVES)]
    TooLong,
}

/// More moves were asked back, or forward again, than there are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there are only {available} such moves")]
#[non_exhaustive]
pub struct NoHistory {
    /// How many moves there are.
    pub available: usize,
}

impl Game {
    const MAX_MOVES: usize = 100_000;

    /// An empty board with red to move.
    pub fn new(variant: Variant, size: Size) -> Self {
        Self::starting_at(variant, Position::empty(size, Player::Red))
    }

    /// A game that starts from a FEN such as `7/7/7/7/3b3/3r3 r`.
    pub fn from_fen(variant: Variant, fen: &str) -> Result<Self, FenError> {
        Position::from_fen(variant, fen).map(|start| Self::starting_at(variant, start))
    }

    /// The rules in force.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.position.size()
    }

    /// The current position as a FEN.
    pub fn fen(&self) -> String {
        self.position.to_string()
    }

    /// Whose turn it is, or how the game ended.
    pub fn status(&self) -> Status {
        let Position { shape, board, turn } = &self.position;
        let full_board_ends_it = match self.variant {
            Variant::Classic => true,
            Variant::PopOut => self.played.last().is_some_and(|last| last.mv == Move::Draw),
        };
        if let Some(winner) = self.position.winner() {
            Status::Won(winner)
        } else if full_board_ends_it && board.is_full(shape) {
            Status::Drawn(DrawReason::Full)
        } else if self.occurrences.get(&(*board, *turn)).is_some_and(|&count| count >= 3) {
            Status::Drawn(DrawReason::Repetition)
        } else {
            Status::Turn(*turn)
        }
    }

    /// Drops from the left, then pops, then `draw`. A finished game has none.
    pub fn legal_moves(&self) -> impl ExactSizeIterator<Item = Move> + use<> {
        let Position { shape, board, .. } = &self.position;
        if self.status().is_over() { MoveList::default() } else { board.moves(shape, self.variant) }
            .into_iter()
    }

    /// The moves played so far.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Move> + ExactSizeIterator {
        self.played.iter().map(|played| played.mv)
    }

    /// Plays a move, which forgets any moves that could have been redone.
    pub fn play(&mut self, mv: Move) -> Result<(), MoveError> {
        self.play_all([mv]).map_err(|(_, error)| error)
    }

    /// Takes back the last `count` moves, or none if there are fewer.
    pub fn undo(&mut self, count: usize) -> Result<(), NoHistory> {
        if count > self.played.len() {
            return Err(NoHistory { available: self.played.len() });
        }
        for _ in 0..count {
            let mv = self.unmake();
            self.undone.extend(mv);
        }
        Ok(())
    }

    /// Plays `count` undone moves again, or none if there are fewer.
    pub fn redo(&mut self, count: usize) -> Result<(), NoHistory> {
        let available = self.undone.len();
        let kept = available.checked_sub(count).ok_or(NoHistory { available })?;
        for mv in self.undone.split_off(kept).into_iter().rev() {
            self.make(mv);
        }
        Ok(())
    }
}

/// For the programs of this package; no part of the API.
#[doc(hidden)]
impl Game {
    pub fn starting_at(variant: Variant, start: Position) -> Self {
        let (played, undone, occurrences) = Default::default();
        let mut game = Self { variant, start, position: start, played, undone, occurrences };
        game.count_occurrence();
        game
    }

    pub fn start(&self) -> &Position {
        &self.start
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn played(&self) -> &[Played] {
        &self.played
    }

    /// Each position of a PopOut game so far, the current one included, and how often it has occurred. The order
    /// is arbitrary.
    pub fn occurrences(&self) -> impl Iterator<Item = (Position, u8)> {
        let shape = self.position.shape;
        self.occurrences.iter().map(move |(&(board, turn), &count)| (Position { shape, board, turn }, count))
    }

    /// The positions whose next occurrence draws the game, in arbitrary order.
    pub(crate) fn seen_twice(&self) -> impl Iterator<Item = Position> {
        self.occurrences().filter_map(|(position, count)| (count >= 2).then_some(position))
    }

    /// Plays all of the moves or none. An error comes with the index of the move at fault.
    pub fn play_all(&mut self, moves: impl IntoIterator<Item = Move>) -> Result<(), (usize, MoveError)> {
        for (index, mv) in moves.into_iter().enumerate() {
            if let Err(error) = self.check(mv) {
                for _ in 0..index {
                    self.unmake();
                }
                return Err((index, error));
            }
            self.make(mv);
        }
        self.undone.clear();
        Ok(())
    }
}

impl Game {
    fn check(&self, mv: Move) -> Result<(), MoveError> {
        let Position { shape, board, turn } = &self.position;
        match mv {
            _ if self.status().is_over() => Err(MoveError::GameOver),
            _ if self.played.len() == Self::MAX_MOVES => Err(MoveError::TooLong),
            Move::Pop(_) | Move::Draw if self.variant == Variant::Classic => Err(MoveError::NotInClassic),
            Move::Drop(column) | Move::Pop(column) if column.index() >= self.size().columns() as usize => {
                Err(MoveError::NoSuchColumn(column, self.size()))
            }
            Move::Drop(column) if !board.playable(shape).meets(shape.column(column)) => {
                Err(MoveError::ColumnFull(column))
            }
            Move::Pop(column) => match self.position.disc_at(Cell { column, row: 0 }) {
                None => Err(MoveError::NothingToPop(column)),
                Some(owner) if owner != *turn => Err(MoveError::NotOwnDisc(column, owner)),
                Some(_) => Ok(()),
            },
            Move::Draw if !board.is_full(shape) => Err(MoveError::BoardNotFull),
            Move::Drop(_) | Move::Draw => Ok(()),
        }
    }

    fn make(&mut self, mv: Move) {
        let Position { shape, board, turn } = &self.position;
        let cell = match mv {
            Move::Drop(column) => Some(shape.locate(board.playable(shape) & shape.column(column))),
            Move::Pop(column) => Some(Cell { column, row: 0 }),
            Move::Draw => None,
        };
        self.played.push(Played { mv, player: *turn, cell });
        self.position.make(mv);
        if mv != Move::Draw {
            self.count_occurrence();
        }
    }

    fn unmake(&mut self) -> Option<Move> {
        let mv = self.played.pop()?.mv;
        if mv != Move::Draw {
            self.forget_occurrence();
        }
        self.position.unmake(mv);
        Some(mv)
    }

    fn count_occurrence(&mut self) {
        if self.variant == Variant::PopOut {
            *self.occurrences.entry((self.position.board, self.position.turn)).or_default() += 1;
        }
    }

    fn forget_occurrence(&mut self) {
        let key = (self.position.board, self.position.turn);
        match self.occurrences.get_mut(&key) {
            Some(count @ 2..) => *count -= 1,
            _ => _ = self.occurrences.remove(&key),
        }
    }
}
