//! Working back from the finished games, a ply at a time and a word of positions at a time.

use std::array;

use super::stacks::{self, MAX_ROWS, Moves, Side, stacks_where};
use crate::game::{AnyLength, Board, Cells, Cells64, Geometry, Shape};

/// The positions with one side to move.
struct Turn {
    moves: Moves,
    /// Those known to be won by the attacker.
    won: Vec<u64>,
    /// Those that could still join them.
    open: Vec<u64>,
    /// For each row, the stacks with a disc of this side in it.
    with_disc: [u64; MAX_ROWS as usize],
    with_line: u64,
}

/// The sets that a fixed point needs while it is under way.
pub struct Sweeper {
    shape: AnyLength<Cells64>,
    /// By [`Side`].
    turns: [Turn; 2],
}

impl Sweeper {
    pub fn new(shape: AnyLength<Cells64>) -> Self {
        let rows = shape.size().rows();
        let turn = |side| Turn {
            moves: Moves::new(rows, side),
            won: vec![0; Self::words(&shape)],
            open: vec![0; Self::words(&shape)],
            with_disc: array::from_fn(|row| {
                stacks_where(rows, |stack| stacks::discs(stack, side) >> row & 1 == 1)
            }),
            with_line: stacks_where(rows, |stack| {
                !shape.geometry().any_line(Cells64(stacks::discs(stack, side) as u64)).is_empty()
            }),
        };
        Self { shape, turns: [Side::Defender, Side::Attacker].map(turn) }
    }

    /// The length of a set.
    pub fn words(shape: &AnyLength<Cells64>) -> usize {
        1 << ((shape.size().columns() - 1) * shape.stride())
    }

    /// The cells that hold a disc in the positions of `word`, the first column aside. `None` if it has none.
    fn occupied(&self, word: usize) -> Option<Cells64> {
        self.stacks(word).try_fold(Cells64::NONE, |cells, (shift, stack)| {
            (stack != 0)
                .then(|| cells | Cells64(stacks::occupied(stack) as u64) << (shift + self.shape.stride()))
        })
    }

    /// The stacks that make up the number of a word, and where in it each one is.
    #[inline]
    fn stacks(&self, word: usize) -> impl Iterator<Item = (u32, usize)> + use<> {
        let stride = self.shape.stride();
        (0..self.shape.size().columns() - 1)
            .map(move |index| (index * stride, word >> (index * stride) & ((1 << stride) - 1)))
    }

    /// What turns the bits of `word` into the keys of their boards, with `side` to move.
    pub fn keys(&self, side: Side, word: usize) -> impl Fn(usize) -> usize + use<> {
        let others = word << self.shape.stride();
        let swapped = others ^ self.occupied(word).unwrap_or_default().0 as usize;
        move |stack| {
            if side == Side::Attacker { others | stack } else { swapped | stack ^ stacks::occupied(stack) }
        }
    }

    /// Sorts the positions of `word` into finished and open.
    pub fn start(&mut self, word: usize) {
        let Some(occupied) = self.occupied(word) else { return };
        let (rows, stride) = (self.shape.size().rows(), self.shape.stride());
        let attackers = Cells64(word as u64) << stride & occupied;
        let [defender, attacker] = &mut self.turns;
        let geometry = self.shape.geometry();
        let (won, lost) =
            (attacker.lines(attackers, geometry), defender.lines(occupied ^ attackers, geometry));
        let any_stack = u64::MAX >> (u64::BITS - (2 << rows)) & !1;
        let others_are_full = occupied == self.shape.all() >> stride << stride;
        let full = if others_are_full { u64::MAX << (1 << rows) } else { 0 };
        // With a line for each, the side that has just moved wins. On a full board the defender plays `draw`.
        (defender.won[word], defender.open[word]) = (won, any_stack & !(won | lost | full));
        (attacker.won[word], attacker.open[word]) = (won & !lost, any_stack & !(won | lost));
    }

    /// Makes `board` a draw, whichever side has the move in it.
    pub fn close(&mut self, board: Board<Cells64>) {
        for (side, as_attacker) in [(Side::Attacker, board), (Side::Defender, board.passed())] {
            let (key, stride) = (as_attacker.key(&self.shape).0, self.shape.stride());
            self.turns[side as usize].open[(key >> stride) as usize] &= !(1 << (key % (1 << stride)));
        }
    }

    /// Finds the open positions of `word` that the attacker wins with `side` to move, one ply slower than before.
    #[inline]
    pub fn sweep(&mut self, side: Side, word: usize) -> u64 {
        let (turn, next) = (&self.turns[side as usize], &self.turns[side.other() as usize]);
        if turn.open[word] == 0 {
            return 0;
        }
        // The attacker needs one move to a won position; the defender, one to a position that is not.
        let flip = if side == Side::Attacker { 0 } else { u64::MAX };
        let mut succeeds = turn.moves.leading_to(next.won[word] ^ flip);
        for (shift, stack) in self.stacks(word) {
            for after in turn.moves.after(stack) {
                let is_legal = u64::from(after != 0).wrapping_neg();
                succeeds |= (next.won[word ^ (stack ^ after) << shift] ^ flip) & is_legal;
            }
        }
        let turn = &mut self.turns[side as usize];
        let fresh = turn.open[word] & (succeeds ^ flip);
        turn.open[word] ^= fresh;
        turn.won[word] |= fresh;
        fresh
    }
}

impl Turn {
    /// The first stacks that give this side a line, when it has `discs` in the other columns.
    fn lines(&self, discs: Cells64, geometry: Geometry) -> u64 {
        if !geometry.any_line(discs).is_empty() {
            return u64::MAX;
        }
        let completing = geometry.crossing_cells(discs).0;
        let rows = (0..).zip(self.with_disc).filter(|(row, _)| completing >> row & 1 == 1);
        rows.fold(self.with_line, |all, (_, stacks)| all | stacks)
    }
}
