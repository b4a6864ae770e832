//! Counting move sequences, which checks one implementation of the rules against another.

use super::{Board, Game, Move, Shape, with_shape};

impl Game {
    /// The deepest count that [`perft`](Self::perft) makes. It bounds the stack, and no classic game is longer.
    pub const MAX_PERFT_DEPTH: u32 = 128;

    /// How many move sequences of exactly `depth` moves follow. It is `None` if `is_stopped`, which is asked many
    /// times a second, says so first, or if `depth` is past [`Self::MAX_PERFT_DEPTH`].
    pub fn perft(&self, depth: u32, mut is_stopped: impl FnMut() -> bool) -> Option<u64> {
        if depth > Self::MAX_PERFT_DEPTH {
            return None;
        } else if depth == 0 || self.status().is_over() {
            return Some(u64::from(depth == 0));
        }
        with_shape!(self.rules(), |shape| {
            let mut walk =
                Walk { shape, game: self, path: Vec::new(), visited: 0, interrupted: &mut is_stopped };
            walk.count(self.position().board(&shape), depth)
        })
    }
}

const NODES_BETWEEN_POLLS: u32 = 256;

struct Walk<'a, S: Shape> {
    shape: S,

    game: &'a Game,
    path: Vec<Board<S::Cells>>,
    visited: u32,
    interrupted: &'a mut dyn FnMut() -> bool,
}

impl<S: Shape> Walk<'_, S> {
    fn count(&mut self, board: Board<S::Cells>, depth: u32) -> Option<u64> {
        let moves = board.moves(&self.shape, self.game.variant());
        if depth == 1 {
            return Some(moves.len() as u64);
        }
        self.visited = (self.visited + 1) % NODES_BETWEEN_POLLS;
        if self.visited == 0 && (self.interrupted)() {
            return None;
        }
        let mut total = 0;
        for mv in moves.into_iter().filter(|&mv| mv != Move::Draw) {
            let next = board.after(&self.shape, mv);
            if next.winner(&self.shape).is_none() && !self.has_occurred_twice(next) {
                self.path.push(next);
                total += self.count(next, depth - 1)?;
                self.path.pop();
            }
        }
        Some(total)
    }

    fn has_occurred_twice(&self, board: Board<S::Cells>) -> bool {
        self.game.variant().has_pops() && {
            let recorded = self.game.times_seen(board.adopted(&self.shape, &self.game.position().shape));
            usize::from(recorded) + self.path.iter().filter(|&&earlier| earlier == board).count() >= 2
        }
    }
}
