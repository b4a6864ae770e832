//! The result of every position of a small board. What is neither won nor lost when nothing more changes is drawn.

mod stacks;
mod sweep;

use self::{stacks::Side, sweep::Sweeper};
use super::Situation;
use crate::{
    game::{AnyLength, Board, Cells, Cells64, Move, Repetitions, Rules, Shape, Size, Variant, Winner},
    solver::{NodeCounter, Solution, Solver, Stage},
    sys::{counter::Interrupted, lock::unless_busy, memory::has_room_for, time::pause},
    value::{Bounds, Verdict},
};

impl Solver {
    /// Extends the atlas until it decides the situation or is `depth` plies deep.
    pub(super) fn ask_atlas(
        &self,
        situation: &Situation,
        depth: u32,
        mut counter: NodeCounter<'_>,
    ) -> Solution {
        counter.resume(Stage { depth: 0, known: Bounds::refuted(0) });
        let mut kept = loop {
            match unless_busy(self.atlas.try_lock()) {
                Some(kept) => break kept,
                None if counter.poll().is_err() => return Solution::unknown(0),
                None => pause(),
            }
        };
        let shape = AnyLength::new(situation.position.rules());
        let (board, repetitions) = (situation.position.board(&shape), &situation.repetitions);
        kept.take_if(|atlas| {
            atlas.shape != shape || !atlas.drawn.iter().all(|&drawn| repetitions.draws(&shape, drawn))
        });
        if kept.is_none() && !has_room_for(Atlas::MOST_MIB) {
            log::error!(
                "proving a draw on this board needs up to {} MiB, which the system refuses",
                Atlas::MOST_MIB
            );
            return Solution::unknown(0);
        }
        loop {
            // The atlas without repetitions serves most games, so it is the one to try first.
            let atlas = kept.get_or_insert_with(|| Atlas::new(shape, Vec::new()));
            atlas.extend(board, depth, &mut counter);
            if !atlas.could_be_spoilt(board, repetitions) {
                return atlas.answer(board, depth);
            }
            // The old one goes first, so that there is never more than one in memory.
            *kept = None;
            *kept = Some(Atlas::new(shape, repetitions.boards(&shape).collect()));
        }
    }
}

pub struct Atlas {
    shape: AnyLength<Cells64>,
    /// The boards that it treats as drawn by repetition.
    drawn: Vec<Board<Cells64>>,
    /// By [`Board::key`]: the plies to the end, odd for a win and even for a loss, or 0 if none is known.
    plies: Vec<u8>,
    /// `None` once nothing more can change.
    sweeper: Option<Sweeper>,
    /// The sweep under way finds the games of this length; sweep 0, those that are over.
    sweep: u8,
    next_word: usize,
    sweep_found_any: bool,
}

impl Atlas {
    const MAX_CELLS: u32 = 20;
    /// What the largest takes while it grows, and a little more.
    const MOST_MIB: usize = 68;

    pub fn covers(size: Size) -> bool {
        size.cells() <= Self::MAX_CELLS
    }

    fn new(shape: AnyLength<Cells64>, drawn: Vec<Board<Cells64>>) -> Self {
        let plies = vec![0; Sweeper::words(&shape) << shape.stride()];
        Self {
            shape,
            drawn,
            plies,
            sweeper: Some(Sweeper::new(shape)),
            sweep: 0,
            next_word: 0,
            sweep_found_any: false,
        }
    }

    pub fn is_complete(&self) -> bool {
        self.sweeper.is_none()
    }

    pub fn rules(&self) -> Rules {
        Rules::new(Variant::PopOut, self.shape.size()).with_connect(self.shape.connect())
    }

    fn plies(&self, board: Board<Cells64>) -> Option<u32> {
        Some(self.plies[board.key(&self.shape).0 as usize].into()).filter(|&plies| plies != 0)
    }

    /// Every win and loss of up to this many plies is known.
    fn depth(&self) -> u32 {
        self.sweep.saturating_sub(1).into()
    }

    fn extend(&mut self, board: Board<Cells64>, depth: u32, counter: &mut NodeCounter<'_>) {
        while self.sweeper.is_some()
            && self.plies(board).is_none()
            && self.depth() < depth
            && self.sweep < u8::MAX
        {
            counter.announce(Stage { depth: self.sweep.max(1).into(), known: Bounds::refuted(self.depth()) });
            counter.forecast((Sweeper::words(&self.shape) - self.next_word) as u64);
            if self.finish_sweep(counter).is_err() {
                return;
            }
        }
    }

    /// A word of positions counts as one node.
    fn finish_sweep(&mut self, counter: &mut NodeCounter<'_>) -> Result<(), Interrupted> {
        let Some(sweeper) = &mut self.sweeper else { return Ok(()) };
        let side = if self.sweep % 2 == 1 { Side::Attacker } else { Side::Defender };
        for word in self.next_word..Sweeper::words(&self.shape) {
            counter.count().inspect_err(|_| self.next_word = word)?;
            if self.sweep == 0 {
                sweeper.start(word);
            } else if let fresh @ 1.. = sweeper.sweep(side, word) {
                self.sweep_found_any = true;
                let key = sweeper.keys(side, word);
                for stack in Cells64(fresh).singles() {
                    self.plies[key(stack.lowest_bit() as usize)] = self.sweep;
                }
            }
        }
        if self.sweep == 0 {
            self.drawn.iter().for_each(|&board| sweeper.close(board));
        } else if !self.sweep_found_any {
            self.sweeper = None;
        }
        (self.sweep, self.next_word, self.sweep_found_any) = (self.sweep + 1, 0, false);
        Ok(())
    }

    /// Whether the record holds a position that a shortest win from `board` might need. Repetitions only take wins
    /// away, so they never spoil a draw.
    fn could_be_spoilt(&self, board: Board<Cells64>, repetitions: &Repetitions) -> bool {
        let Some(plies) = self.plies(board) else { return false };
        repetitions.boards(&self.shape).any(|drawn| self.plies(drawn).is_some_and(|shorter| shorter < plies))
    }

    fn answer(&self, board: Board<Cells64>, depth: u32) -> Solution {
        let verdict = match self.plies(board) {
            Some(plies) if plies > depth => return Solution::unknown(depth),
            Some(plies) => Verdict::after_plies(plies),
            None if self.is_complete() && self.depth() <= depth => Verdict::Draw,
            None => return Solution::unknown(self.depth().min(depth)),
        };
        Solution::new(verdict, self.best_move(board))
    }

    /// A move that keeps the result and shortens the game by one. In a draw, one that plays on if there is any.
    fn best_move(&self, board: Board<Cells64>) -> Option<Move> {
        let wanted = self.plies(board).map(|plies| plies - 1);
        board.moves(&self.shape, Variant::PopOut).into_iter().find(|&mv| {
            let next = board.after(&self.shape, mv);
            match next.winner(&self.shape) {
                Some(winner) => winner == Winner::Opponent,
                None => self.plies(next) == wanted,
            }
        })
    }
}
