//! A game: its moves so far, which moves may follow, and undo and redo.

use super::{
    Board, Cell, Cells128, Column, Connect, DrawReason, IllegalMove, Move, MoveError, MoveList, Player,
    Position, Rules, Size, Status, Variant,
    illegal::MAX_MOVES,
    repetitions::{BoardCounts, Repetitions},
};

/// A game with its history.
///
/// It displays as the commands that `export` gives, and [`parse`](Self::parse) reads those back.
///
/// ```
/// use fourfall::{Game, Player, Status};
///
/// let mut game: Game = "4455667".parse()?;
/// assert_eq!(game.status(), Status::Won(Player::Red));
/// let line: Vec<_> = game.position().winning_cells().iter().map(|cell| cell.to_string()).collect();
/// assert_eq!(line, ["d1", "e1", "f1", "g1"]);
///
/// game.goto(2)?;
/// assert_eq!(game.position().disc_at("d2".parse()?), Some(Player::Black));
/// assert_eq!(game.to_string(), "newgame classic 7x6 first red ; move 4 4");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    start: Position,
    position: Position,
    played: Vec<Played>,
    /// The moves that `redo` would replay, the next one last.
    undone: Vec<Move>,
    /// How often each position has occurred. Classic never repeats one, and leaves this empty.
    occurrences: BoardCounts,
    repetitions: Repetitions,
}

/// The record of one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Played {
    /// The move.
    pub mv: Move,
    /// The side that made it.
    pub player: Player,
    /// Where the disc landed or left; `None` for `draw`.
    pub cell: Option<Cell>,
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
    /// An empty board with red to move.
    pub fn new(rules: Rules) -> Self {
        Self::starting_at(Position::new(rules))
    }

    /// A game that starts from a position, by its rules.
    pub fn starting_at(start: Position) -> Self {
        let (played, undone, occurrences) = Default::default();
        let mut game = Self {
            start,
            position: start,
            played,
            undone,
            occurrences,
            repetitions: Repetitions::none(start.shape),
        };
        game.count_occurrence(1);
        game
    }

    /// The rules in force.
    pub fn rules(&self) -> Rules {
        self.position.rules()
    }

    /// Classic or PopOut.
    pub fn variant(&self) -> Variant {
        self.position.variant
    }

    /// The size of the board.
    pub fn size(&self) -> Size {
        self.position.size()
    }

    /// The discs and the side to move.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// Whose turn it is, or how the game ended.
    pub fn status(&self) -> Status {
        match self.position.status() {
            Status::Turn(_) if self.played.last().is_some_and(|last| last.mv == Move::Draw) => {
                Status::Drawn(DrawReason::Full)
            }
            Status::Turn(_) if self.times_seen(self.position.board) >= 3 => {
                Status::Drawn(DrawReason::Repetition)
            }
            status => status,
        }
    }

    /// Drops from the left, then pops, then `draw`. A finished game has none.
    pub fn legal_moves(&self) -> impl ExactSizeIterator<Item = Move> + use<> {
        if self.status().is_over() { MoveList::default() } else { self.position.moves() }.into_iter()
    }

    /// The moves played so far.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Move> + ExactSizeIterator {
        self.played.iter().map(|played| played.mv)
    }

    /// Who made each move so far, and where its disc went.
    pub fn played(&self) -> &[Played] {
        &self.played
    }

    /// The moves that [`redo`](Self::redo) would make, the next one first.
    pub fn undone(&self) -> impl DoubleEndedIterator<Item = Move> + ExactSizeIterator {
        self.undone.iter().rev().copied()
    }

    /// Plays a move, which forgets any moves that could have been redone.
    pub fn play(&mut self, mv: Move) -> Result<(), MoveError> {
        self.check(mv)?;
        self.make(mv);
        self.undone.clear();
        Ok(())
    }

    /// Plays all of the moves or none.
    pub fn play_all(&mut self, moves: impl IntoIterator<Item = Move>) -> Result<(), IllegalMove> {
        let mut moves = moves.into_iter().enumerate();
        self.played.reserve(moves.size_hint().0.min(MAX_MOVES));
        while let Some((index, mv)) = moves.next() {
            if let Err(cause) = self.check(mv) {
                let number = (index > 0 || moves.next().is_some()).then_some(index + 1);
                let illegal = IllegalMove { cause, mv, number, legal: self.legal_moves().collect() };
                for _ in 0..index {
                    self.unmake();
                }
                return Err(illegal);
            }
            self.make(mv);
        }
        self.undone.clear();
        Ok(())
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

    /// Undoes or redoes moves until `ply` of them are played. An error counts the undone moves as available too.
    pub fn goto(&mut self, ply: usize) -> Result<(), NoHistory> {
        let now = self.played.len();
        let available = now + self.undone.len();
        if ply < now {
            self.undo(now - ply)
        } else {
            self.redo(ply - now).map_err(|_| NoHistory { available })
        }
    }
}

impl Game {
    /// The five-in-a-row edition that shops sell: 9x6, with the two outer columns already filled in alternating
    /// colours. Red has a1 and black has i1, so that each row starts with one disc of each.
    pub(crate) fn retail(first: Player) -> Self {
        let rules = Rules::new(Variant::Classic, Size::RETAIL).with_connect(Connect::FIVE);
        let mut start = Position::with_first(rules, Player::Red);
        let [left, right] = [0, 8].map(|index| Move::Drop(Column::from_index(index)));
        for mv in [left, right, right, left].repeat(3) {
            start.make(mv);
        }
        Self::starting_at(if first == Player::Red { start } else { start.passed() })
    }

    /// Whether the game started as [`Self::retail`] does.
    pub(crate) fn is_retail(&self) -> bool {
        !self.variant().has_pops() && self.start == Self::retail(self.start.turn).start
    }

    /// A game that is not over, to try moves in. It keeps the repetitions but not the moves, so that it has room for
    /// more of them however long this one is.
    pub(crate) fn for_trying_moves(&self) -> Self {
        let (occurrences, repetitions) = (self.occurrences.clone(), self.repetitions.clone());
        Self { occurrences, repetitions, ..Self::starting_at(self.position) }
    }

    /// What `look` sees after `mv`, if that is legal. The move is taken back.
    pub(crate) fn after<T>(&mut self, mv: Move, look: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.check(mv).ok()?;
        self.make(mv);
        let seen = look(self);
        self.unmake();
        Some(seen)
    }

    pub(crate) fn empty_cells(&self) -> u32 {
        self.size().cells() - self.position.discs()
    }

    /// How often a board has occurred in a PopOut game, the current position included.
    pub(crate) fn times_seen(&self, board: Board<Cells128>) -> u8 {
        self.occurrences.get(board)
    }

    /// The boards whose next occurrence draws the game.
    pub(crate) fn repetitions(&self) -> &Repetitions {
        &self.repetitions
    }

    /// Those of them that a proof must allow for, which are all but the current one.
    ///
    /// Each move of a shortest win shortens it, so it reaches no position twice and never returns to its start. For the same
    /// reason the boards seen once do not matter.
    pub(crate) fn repetitions_ahead(&self) -> Repetitions {
        let mut ahead = self.repetitions.clone();
        ahead.set(self.position.board, false);
        ahead
    }

    fn check(&self, mv: Move) -> Result<(), MoveError> {
        if self.status().is_over() {
            Err(MoveError::GameOver)
        } else if self.played.len() == MAX_MOVES {
            Err(MoveError::TooLong)
        } else {
            self.position.check(mv)
        }
    }

    fn make(&mut self, mv: Move) {
        self.played.push(Played { mv, player: self.position.turn, cell: self.position.cell_of(mv) });
        self.position.make(mv);
        if mv != Move::Draw {
            self.count_occurrence(1);
        }
    }

    fn unmake(&mut self) -> Option<Move> {
        let mv = self.played.pop()?.mv;
        if mv != Move::Draw {
            self.count_occurrence(-1);
        }
        self.position.unmake(mv);
        Some(mv)
    }

    fn count_occurrence(&mut self, change: i8) {
        if self.variant().has_pops() {
            let board = self.position.board;
            let count = self.times_seen(board).saturating_add_signed(change);
            self.occurrences.set(board, count);
            if count >= 2 || change < 0 {
                self.repetitions.set(board, count >= 2);
            }
        }
    }
}
