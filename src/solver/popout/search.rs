//! Whether a position reaches a target: a win within so many plies, or no loss within them.
//!
//! The answer does not depend on the path to the position, so the table may keep it.

use super::{
    graph::Probe,
    horizon::{self, Horizon},
    ordering::{Ordering, Weights},
    score::{PlyScore, ScoreRange},
    tactics::Tactics,
};
use crate::{
    game::{Board, Cells, MoveList, Position, Repetitions, Shape},
    solver::{
        NodeCounter, Stage,
        table::{SharedTable, Slot, Tiers},
    },
    sys::{
        active::ActiveThreads,
        counter::Interrupted,
        simd::{HasLanes, Isa},
    },
    value::Bounds,
};

/// Nearer to the horizon than this, threads do not tell each other what they are searching.
const SHARED_PLIES: u32 = 8;
/// A search makes several times the entries of the one before, so the table grows well ahead of need.
const CROWDED_PERCENT: usize = 15;
/// The rank of a move that was left to another thread, below all others.
const PUT_OFF: i32 = -1 << 20;

/// What the threads of one proof have in common.
#[derive(Clone, Copy)]
pub struct Shared<'a, S: Shape> {
    pub shape: S,
    pub tables: Tiers<'a>,
    pub repetitions: &'a Repetitions,
    pub weights: &'a Weights,
    /// Present when other threads work on the same position.
    pub active: Option<&'a ActiveThreads>,
}

/// The result of a search for a target.
pub struct Found<C> {
    /// A lower bound if it reaches the target, and else an upper bound.
    pub score: PlyScore,
    /// Where the move with that score leads.
    pub next: Option<Board<C>>,
}

impl<C> Found<C> {
    #[inline(always)]
    fn consider(&mut self, next: Board<C>, reply: PlyScore) {
        if reply.one_ply_earlier() > self.score {
            *self = Self { score: reply.one_ply_earlier(), next: Some(next) };
        }
    }
}

/// A position in which the side to move cannot win at once.
#[derive(Clone, Copy)]
struct Node<C> {
    board: Board<C>,
    slot: Slot<C>,
    /// How promising the move to it is.
    rank: i32,
}

/// One thread's search.
pub struct Search<'a, S: Shape, I> {
    shared: Shared<'a, S>,
    table: SharedTable<'a, S>,
    isa: I,
    counter: NodeCounter<'a>,
    horizon: Horizon<S, I>,
    ordering: Ordering<'a, S, I>,
    /// The nodes of each run so far.
    costs: Vec<u64>,
    /// The moves still to try, of each position on the current path in turn.
    waiting: Vec<Node<S::Cells>>,
}

impl<'a, S: Shape<Cells: HasLanes>, I: Isa> Search<'a, S, I> {
    pub fn new(shared: Shared<'a, S>, isa: I, counter: NodeCounter<'a>) -> Self {
        let (horizon, ordering) =
            (Horizon::new(shared.shape, isa), Ordering::new(shared.shape, isa, shared.weights));
        let table = shared.tables.current(shared.shape);
        Self { shared, table, isa, counter, horizon, ordering, costs: Vec::new(), waiting: Vec::new() }
    }

    /// Searches the moves from `board` that do not end the game. None of its moves may win at once.
    pub fn run(&mut self, board: Board<S::Cells>, target: PlyScore) -> Result<Found<S::Cells>, Interrupted> {
        // Waiting moves hold slots of the table, so it cannot change in mid-search.
        self.table =
            self.shared.tables.with_room(self.shared.shape, CROWDED_PERCENT, || self.counter.poll())?;
        self.counter.announce(Stage { depth: target.plies(), known: Bounds::refuted(target.plies() - 1) });
        // Wins and losses are asked after in turn, and each kind grows at its own rate.
        if let [.., earlier, _, last, _] = self.costs[..] {
            self.counter.forecast((last as f64 * last as f64 / earlier as f64) as u64);
        }
        let before = self.counter.nodes();
        self.counter.count()?;
        let found = self.try_moves(board, target);
        self.costs.push(self.counter.nodes() - before);
        found
    }

    /// A lower bound on the node's score if that reaches `target`, and else an upper bound below `target`.
    #[inline(always)]
    fn visit(&mut self, node: Node<S::Cells>, target: PlyScore) -> Result<PlyScore, Interrupted> {
        if target > PlyScore::win(3) {
            return Ok(PlyScore::win(3));
        }
        if let Some(score) = self.table.get(node.slot).settle(target) {
            return Ok(score);
        }
        let before = self.counter.nodes();
        let score = match self.near_horizon(node.board, target)? {
            Some(score) => score,
            None => self.branch(node, target)?,
        };
        self.table.add(node.slot, ScoreRange::found(score, target), self.counter.nodes() - before);
        Ok(score)
    }

    #[inline(always)]
    fn near_horizon(
        &mut self,
        board: Board<S::Cells>,
        target: PlyScore,
    ) -> Result<Option<PlyScore>, Interrupted> {
        if target.plies() > horizon::PLIES {
            return Ok(None);
        }
        let succeeds = self.isa.run(
            #[inline(always)]
            || self.horizon.succeeds(board, target.plies(), &mut self.counter),
        )?;
        // A repetition can spoil a win, but never makes one.
        let is_sure = succeeds != target.is_win() || self.shared.repetitions.is_empty();
        Ok(is_sure.then_some(if succeeds { target } else { target - 1 }))
    }

    #[inline(always)]
    fn branch(&mut self, node: Node<S::Cells>, target: PlyScore) -> Result<PlyScore, Interrupted> {
        self.counter.count()?;
        let Shared { shape, repetitions, .. } = &self.shared;
        let can_draw = node.board.is_full(shape) || repetitions.offers_a_draw(shape, node.board);
        let floor = if can_draw { PlyScore::DRAW } else { PlyScore::WORST };
        if floor >= target {
            return Ok(floor);
        }
        let _visit = self.active_for(target).map(|active| active.enter(node.board.key(shape)));
        Ok(self.try_moves(node.board, target)?.score.max(floor))
    }

    /// The recursion passes through here, in code compiled for the instruction set.
    #[inline(always)]
    fn try_moves(
        &mut self,
        board: Board<S::Cells>,
        target: PlyScore,
    ) -> Result<Found<S::Cells>, Interrupted> {
        self.isa.run(
            #[inline(always)]
            || self.try_in_order(board, target),
        )
    }

    #[inline(always)]
    fn try_in_order(
        &mut self,
        board: Board<S::Cells>,
        target: PlyScore,
    ) -> Result<Found<S::Cells>, Interrupted> {
        let (first, reply) = (self.waiting.len(), target.one_ply_later());
        self.list_moves(board, target);
        let mut best = self.take_settled(first, reply);
        let mut is_eldest = true;
        while best.score < target && self.waiting.len() > first {
            let child = self.take_most_promising(first);
            if !is_eldest && self.is_left_to_another_thread(child, reply) {
                self.waiting.push(Node { rank: PUT_OFF, ..child });
                continue;
            }
            is_eldest = false;
            best.consider(child.board, self.visit(child, reply)?);
            self.ordering.learn(board, child.board, target, best.score >= target);
        }
        self.waiting.truncate(first);
        Ok(best)
    }

    /// Adds the moves that neither lose nor draw at once to those waiting. Ranking them hides the wait for their
    /// table entries.
    #[inline(always)]
    fn list_moves(&mut self, board: Board<S::Cells>, target: PlyScore) {
        let tactics = Tactics::of(&self.shared.shape);
        let first = self.waiting.len();
        for cell in tactics.safe_drops(board).singles() {
            self.list(first, board.dropped(cell));
        }
        for foot in board.poppable(&self.shared.shape).singles() {
            if let Some(next) = tactics.safe_pop(board, foot) {
                self.list(first, next);
            }
        }
        let listed = &mut self.waiting[first..];
        self.ordering.rank(
            board,
            target,
            listed.len(),
            #[inline(always)]
            |index, rank| listed[index].rank = rank,
        );
    }

    #[inline(always)]
    fn list(&mut self, first: usize, board: Board<S::Cells>) {
        let Shared { shape, repetitions, .. } = &self.shared;
        if repetitions.draws(shape, board) {
            return;
        }
        let slot = self.slot(board);
        self.table.prefetch(self.isa, slot);
        self.ordering.stage(self.waiting.len() - first, board);
        self.waiting.push(Node { board, slot, rank: 0 });
    }

    /// The record need not hold a position's mirror image.
    #[inline(always)]
    fn slot(&self, board: Board<S::Cells>) -> Slot<S::Cells> {
        let Shared { shape, repetitions, .. } = &self.shared;
        self.table.slot(if repetitions.is_empty() { board.symmetric_key(shape) } else { board.key(shape) })
    }

    /// Removes the moves for which the table has the answer, and returns the best of them.
    #[inline(always)]
    fn take_settled(&mut self, first: usize, reply: PlyScore) -> Found<S::Cells> {
        let mut best = Found { score: PlyScore::WORST, next: None };
        for index in (first..self.waiting.len()).rev() {
            if let Some(score) = self.table.get(self.waiting[index].slot).settle(reply) {
                best.consider(self.waiting.swap_remove(index).board, score);
            }
        }
        best
    }

    #[inline(always)]
    fn take_most_promising(&mut self, first: usize) -> Node<S::Cells> {
        // With the index packed under the rank, the choice needs no branch.
        const SPAN: i32 = MoveList::CAPACITY.next_power_of_two() as i32;
        let packed = (0..)
            .zip(&self.waiting[first..])
            .fold(i32::MIN, |best, (index, node)| best.max(node.rank * SPAN + index));
        self.waiting.swap_remove(first + packed.rem_euclid(SPAN) as usize)
    }

    #[inline(always)]
    fn active_for(&self, target: PlyScore) -> Option<&'a ActiveThreads> {
        self.shared.active.filter(|_| target.plies() >= SHARED_PLIES)
    }

    /// A move that another thread is searching is put off once, in the hope that its answer is there by then.
    #[inline(always)]
    fn is_left_to_another_thread(&self, child: Node<S::Cells>, reply: PlyScore) -> bool {
        self.active_for(reply)
            .is_some_and(|active| child.rank != PUT_OFF && active.are_in(child.board.key(&self.shared.shape)))
    }
}

impl<'a, S: Shape<Cells: HasLanes>, I: Isa> Probe<'a> for Search<'a, S, I> {
    fn counter(&mut self) -> &mut NodeCounter<'a> {
        &mut self.counter
    }

    fn search(&mut self, position: &Position, target: PlyScore) -> Result<PlyScore, Interrupted> {
        self.table =
            self.shared.tables.with_room(self.shared.shape, CROWDED_PERCENT, || self.counter.poll())?;
        let board = position.board(&self.shared.shape);
        self.visit(Node { board, slot: self.slot(board), rank: 0 }, target)
    }

    fn recall(&self, position: &Position) -> Option<u32> {
        let ScoreRange { lower, upper } = self.table.get(self.slot(position.board(&self.shared.shape)));
        let decided = lower.is_win().then_some(lower).or((upper < PlyScore::DRAW).then_some(upper));
        decided.map(PlyScore::end).filter(|&plies| plies <= PlyScore::MAX_PLIES)
    }
}
