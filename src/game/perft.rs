//! Counting move sequences, which checks one implementation of the rules against another.

use std::collections::HashMap;

use super::{Board, Game, Move, Player, Shape, Variant, with_shape};

/// The deepest count that can be asked for. It bounds the stack, and no classic game is longer.
pub const MAX_PERFT_DEPTH: u32 = 128;

/// How many move sequences of exactly `depth` moves follow `game`, or `None` if `interrupted` said so first.
pub fn perft(game: &Game, depth: u32, interrupted: &dyn Fn() -> bool) -> Option<u64> {
    debug_assert!(depth <= MAX_PERFT_DEPTH);
    if depth == 0 || game.status().is_over() {
        return Some(u64::from(depth == 0));
    }
    with_shape!(game.size(), |shape| {
        let recorded = game
            .occurrences()
            .map(|(position, count)| ((position.board(&shape), position.turn()), count))
            .collect();
        let mut walk = Walk { shape, variant: game.variant(), recorded, path: Vec::new(), interrupted };
        walk.count(game.position().board(&shape), game.position().turn(), depth)
    })
}

struct Walk<'a, S: Shape> {
    shape: S,
    variant: Variant,
    recorded: HashMap<(Board<S::Cells>, Player), u8>,
    path: Vec<(Board<S::Cells>, Player)>,
    interrupted: &'a dyn Fn() -> bool,
}

impl<S: Shape> Walk<'_, S> {
    fn count(&mut self, board: Board<S::Cells>, turn: Player, depth: u32) -> Option<u64> {
        let moves = board.moves(&self.shape, self.variant);
        if depth == 1 {
            return Some(moves.len() as u64);
        }
        if depth > 2 && (self.interrupted)() {
            return None;
        }
        let mut total = 0;
        for mv in moves.into_iter().filter(|&mv| mv != Move::Draw) {
            let next = (board.after(&self.shape, mv), turn.opponent());
            if next.0.winner(&self.shape).is_none() && !self.has_occurred_twice(next) {
                self.path.push(next);
                total += self.count(next.0, next.1, depth - 1)?;
                self.path.pop();
            }
        }
        Some(total)
    }

    fn has_occurred_twice(&self, position: (Board<S::Cells>, Player)) -> bool {
        self.variant == Variant::PopOut && {
            let recorded = self.recorded.get(&position).map_or(0, |&count| usize::from(count));
            recorded + self.path.iter().filter(|&&earlier| earlier == position).count() >= 2
        }
    }
}
