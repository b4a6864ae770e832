//! What the moves already played mean for a proof.

use std::collections::HashSet;

use crate::game::{Board, Cells, Game, Position, Shape, Variant};

/// All of a game that its result depends on.
pub struct Situation {
    pub position: Position,
    /// The positions that end the game in a draw as soon as they are reached, since it has seen them twice.
    ///
    /// Those seen once do not matter, and neither does the current one: each move of a shortest win shortens it,
    /// so it reaches no position twice and never returns to its start.
    pub drawn: Vec<Position>,
}

impl Situation {
    pub fn of(game: &Game) -> Self {
        let position = *game.position();
        let mut drawn: Vec<Position> = game.seen_twice().filter(|&seen| seen != position).collect();
        drawn.sort_by_cached_key(Position::key);
        Self { position, drawn }
    }
}

/// A [`Situation`]'s drawn positions in the layout of one shape. Each move changes the number of discs by one, so within a
/// game a board tells whose turn it is.
#[derive(Clone, Debug, Default)]
pub struct Record<C> {
    boards: HashSet<Board<C>>,
    /// Bit `n` says whether one move could lead from `n` discs to any of the boards.
    within_a_move: u128,
}

impl<C: Cells> Record<C> {
    pub fn new(shape: &impl Shape<Cells = C>, drawn: &[Position]) -> Self {
        Self {
            boards: drawn.iter().map(|position| position.board(shape)).collect(),
            within_a_move: drawn.iter().fold(0, |near, position| near | 0b101 << position.discs() >> 1),
        }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.boards.is_empty()
    }

    pub fn boards(&self) -> &HashSet<Board<C>> {
        &self.boards
    }

    #[inline(always)]
    pub fn draws(&self, board: Board<C>) -> bool {
        !self.is_empty() && self.boards.contains(&board)
    }

    /// Whether some move draws by repetition.
    #[inline(always)]
    pub fn offers_a_draw(&self, shape: &impl Shape<Cells = C>, board: Board<C>) -> bool {
        self.within_a_move >> board.discs() & 1 == 1
            && board.moves(shape, Variant::PopOut).iter().any(|&mv| self.draws(board.after(shape, mv)))
    }
}
