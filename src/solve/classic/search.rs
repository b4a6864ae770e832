//! The null-window search: does the side to move reach a target score?

use std::{ops::ControlFlow, sync::atomic::AtomicU64};

use super::{
    endgame::Endgame,
    node::{ChildBatch, Children, Node},
    ordering::{Ordering, Weights},
    queue::Queue,
    score::{Bounds, Score},
    teamwork::{Claims, Team},
};
use crate::{
    game::{Board, Cells, Shape},
    solve::{
        counter::{Interrupted, NodeCounter},
        lanes::{Isa, Laned, Lanes, Vector},
        table::{Slot, Table, Tiers},
    },
};

/// Positions with at most this many empty cells go in the thread's own table, which stays in the cache. They are
/// too cheap to be worth a trip to memory.
const LOCAL_EMPTIES: u32 = 16;

/// Drops that reach the target: at least one, or none if it cannot be reached.
pub type Answer<C> = Result<C, Interrupted>;

/// What one thread searches with.
#[derive(Clone, Copy)]
pub struct Workspace<'a> {
    pub shared: Tiers<'a>,
    pub local: &'a [AtomicU64],
    /// Present when other threads work on the same position.
    pub claims: Option<&'a Claims>,
    pub weights: &'a Weights,
}

/// One thread's search. `N` is the number of columns, rounded up to whole vectors.
pub struct Search<'a, S: Shape, I, const N: usize> {
    pub(super) shape: S,
    pub(super) counter: NodeCounter<'a>,
    pub(super) shared: Table<'a, S, Bounds>,
    pub(super) team: Option<Team<'a, S::Cells>>,
    pub(super) ordering: Ordering<S::Cells>,
    isa: I,
    tiers: Tiers<'a>,
    local: Table<'a, S, Bounds>,
}

impl<'a, S: Shape<Cells: Laned>, I: Isa, const N: usize> Search<'a, S, I, N> {
    pub fn new(shape: S, isa: I, counter: NodeCounter<'a>, workspace: Workspace<'a>) -> Self {
        Self {
            shape,
            counter,
            tiers: workspace.shared,
            shared: workspace.shared.current(shape),
            team: workspace.claims.map(Team::new),
            ordering: Ordering::new(&shape, *workspace.weights),
            isa,
            local: Table::new(workspace.local, shape),
        }
    }

    /// Looks for a drop that reaches `target`, from a node that has a safe drop.
    #[inline(always)]
    pub fn reach(&mut self, node: &Node<S::Cells>, target: Score) -> Answer<S::Cells> {
        self.isa.run(
            #[inline(always)]
            || self.visit(node, target),
        )
    }

    #[inline(always)]
    fn visit(&mut self, node: &Node<S::Cells>, target: Score) -> Answer<S::Cells> {
        if self.counter.tick() {
            self.poll()?;
        }

        // Step 1: work out the children, which often settles the question.
        let mut children = Children::room_for(node);
        if let ControlFlow::Break(answer) = self.expand(node, target, &mut children) {
            return Ok(answer);
        }

        // Step 2: ask for the children's table entries, and order the drops while those arrive.
        let table = self.table(node.discs + 1);
        let mut slots = [Slot::default(); N];
        let mut queue = Queue::EMPTY;
        for (child, slot) in slots.iter_mut().enumerate().take(children.count) {
            *slot = table.slot(self.key(node.board.dropped(children.disc[child]), node.discs + 1));
            table.prefetch(self.isa, *slot);
            queue.insert(child, self.ordering.priority(&self.shape, node, &children, child, target));
        }

        // Step 3: a child that the table knows either settles the question or needs no search.
        let reply = target.for_reply();
        for (child, &slot) in slots.iter().enumerate().take(children.count) {
            let bounds = table.get(slot);
            if bounds.upper < reply {
                return Ok(children.disc[child]);
            }
            queue.remove_if(bounds.lower >= reply, child);
        }

        // Step 4: search the rest, the most promising first.
        if self.shares_work_at(node) {
            return self.search_with_team(node, &children, &slots, queue, reply);
        }
        while let Some(child) = queue.pop() {
            let next = children.node(&self.ordering, node, child);
            if !self.search_and_store(&next, table, slots[child], reply)? {
                return Ok(children.disc[child]);
            }
        }
        Ok(S::Cells::NONE)
    }

    /// Fills in `children` a vector at a time, unless the answer shows first.
    #[inline(always)]
    fn expand(
        &self,
        node: &Node<S::Cells>,
        target: Score,
        children: &mut Children<S::Cells, N>,
    ) -> ControlFlow<S::Cells> {
        let (isa, shape) = (self.isa, &self.shape);
        let win_in = |plies| Score::of_win(shape.size(), node.discs + plies);
        if target <= -win_in(4) {
            return ControlFlow::Break(node.safe);
        }
        if target > win_in(3) {
            return ControlFlow::Break(S::Cells::NONE);
        }
        let needs_win_in_three = target > win_in(5);
        let mut drops = node.safe;
        for first in (0..N).step_by(Vector::<S, I>::COUNT) {
            let batch = ChildBatch::<Vector<S, I>>::take(isa, shape, node, &mut drops);
            children.keep(first, &batch);
            let mut enough = batch.replies.empty_lanes();
            if !needs_win_in_three {
                enough |=
                    Endgame { isa, shape, parent: node, batch: &batch, target }.lanes_that_need_no_search();
            }
            enough &= batch.disc.occupied_lanes();
            if enough != 0 {
                return ControlFlow::Break(children.disc[(first + enough.trailing_zeros() as usize) % N]);
            }
            if drops.is_empty() {
                break;
            }
        }
        if needs_win_in_three { ControlFlow::Break(S::Cells::NONE) } else { ControlFlow::Continue(()) }
    }

    /// Whether `node` reaches `target`. The answer goes in its slot of `table`.
    #[inline(always)]
    pub(super) fn search_and_store(
        &mut self,
        node: &Node<S::Cells>,
        table: Table<'a, S, Bounds>,
        slot: Slot<S::Cells>,
        target: Score,
    ) -> Result<bool, Interrupted> {
        let before = self.counter.nodes();
        let reached = !self.reach(node, target)?.is_empty();
        table.add(slot, Bounds::from_answer(target, reached), self.counter.nodes() - before);
        Ok(reached)
    }

    /// Checks the budget, and what has changed around the search meanwhile.
    #[cold]
    fn poll(&mut self) -> Result<(), Interrupted> {
        self.counter.poll()?;
        self.shared = self.tiers.after(self.counter.nodes(), self.shape);
        self.unwind_if_overtaken()
    }

    #[inline(always)]
    fn table(&self, discs: u32) -> Table<'a, S, Bounds> {
        if self.shape.size().cells() - discs > LOCAL_EMPTIES { self.shared } else { self.local }
    }

    #[inline(always)]
    fn key(&self, board: Board<S::Cells>, discs: u32) -> S::Cells {
        // Mirror images meet only early in a game, and only a byte a column makes mirroring free.
        let mirrors = S::MIRRORS_CHEAPLY || 3 * discs < self.shape.size().cells();
        if mirrors { board.symmetric_key(&self.shape) } else { board.key(&self.shape) }
    }
}
