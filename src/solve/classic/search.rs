//! The null-window search: does the side to move reach a target score?

use std::sync::atomic::AtomicU64;

use super::{
    follow_up::FollowUp,
    node::{Children, ColumnCells, Node},
    ordering::{Ordering, Queue},
    score::{Bounds, Score},
    teamwork::{Claims, Team},
};
use crate::{
    game::{Board, Cells, Shape},
    solve::{
        crew::{Interrupted, Meter},
        lanes::{Isa, Laned},
        table::{Slot, Table},
    },
};

/// Positions with at most this many empty cells go in the thread's own table, which stays in the cache. They are
/// too cheap to be worth a trip to memory.
const LOCAL_EMPTIES: u32 = 16;

/// The column of a drop that reaches the target, if there is one.
pub type Answer = Result<Option<usize>, Interrupted>;

/// The memory that one thread searches with.
#[derive(Clone, Copy)]
pub struct Workspace<'a> {
    pub shared: &'a [AtomicU64],
    pub local: &'a [AtomicU64],
    /// Present when other threads work on the same position.
    pub claims: Option<&'a Claims>,
}

/// One thread's search. `N` is the number of columns, rounded up to whole vectors.
pub struct Search<'a, S: Shape, I, const N: usize> {
    pub(super) shape: S,
    pub(super) meter: Meter<'a>,
    pub(super) shared: Table<'a, S, Bounds>,
    pub(super) team: Option<Team<'a, S::Cells>>,
    isa: I,
    local: Table<'a, S, Bounds>,
    columns: ColumnCells<S::Cells, N>,
    follow_up: FollowUp<S::Cells>,
    ordering: Ordering,
}

impl<'a, S: Shape<Cells: Laned>, I: Isa, const N: usize> Search<'a, S, I, N> {
    pub fn new(shape: S, isa: I, meter: Meter<'a>, workspace: Workspace<'a>) -> Self {
        Self {
            shape,
            meter,
            shared: Table::new(workspace.shared, shape),
            team: workspace.claims.map(Team::new),
            isa,
            local: Table::new(workspace.local, shape),
            columns: ColumnCells::new(&shape),
            follow_up: FollowUp::new(&shape),
            ordering: Ordering::new(&shape),
        }
    }

    /// Looks for a drop that reaches `target`, from a node that has a safe drop.
    #[inline(always)]
    pub fn reach(&mut self, node: &Node<S::Cells>, target: Score) -> Answer {
        self.isa.run(
            #[inline(always)]
            || self.visit(node, target),
        )
    }

    #[inline(always)]
    fn visit(&mut self, node: &Node<S::Cells>, target: Score) -> Answer {
        let (shape, size, isa) = (self.shape, self.shape.size(), self.isa);
        if self.meter.tick() {
            self.poll()?;
        }

        // Step 1: work out all children at once, and see whether the target is met or missed within four plies.
        let (children, stranded) = Children::of(isa, &shape, &self.columns, node);
        if target <= -Score::of_win(size, node.discs + 4) {
            return Ok(children.columns.first());
        }
        if target > Score::of_win(size, node.discs + 5) || stranded.first().is_some() {
            return Ok(stranded.first().filter(|_| target <= Score::of_win(size, node.discs + 3)));
        }

        // Step 2: a drop after which following up is enough needs no search.
        if let Some(column) = children.secured(isa, &shape, &self.follow_up, node, target).first() {
            return Ok(Some(column));
        }

        // Step 3: ask for the children's table entries, and order the drops while those arrive.
        let table = self.table(node.discs + 1);
        let mut slots = [Slot::default(); N];
        for column in children.columns {
            slots[column] = self.slot(node.board.dropped(children.disc[column]), node.discs + 1);
            table.prefetch(isa, slots[column]);
        }
        let mut queue = self.ordering.queue(&shape, node, &children);

        // Step 4: a child that the table knows either settles the question or needs no search.
        let reply = target.for_reply();
        for column in children.columns {
            let bounds = table.get(slots[column]);
            if bounds.upper < reply {
                return Ok(Some(column));
            }
            queue.remove_if(bounds.lower >= reply, column);
        }

        // Step 5: search the rest, the most promising first.
        if self.shares_work_at(node) {
            return self.search_with_team(node, &children, &slots, queue, reply);
        }
        while let Some(column) = queue.pop() {
            if !self.search_and_store(&children.node(node, column), slots[column], reply)? {
                return Ok(Some(column));
            }
        }
        Ok(None)
    }

    /// Whether `node` reaches `target`. The answer goes in the table.
    #[inline(always)]
    pub(super) fn search_and_store(
        &mut self,
        node: &Node<S::Cells>,
        slot: Slot<S::Cells>,
        target: Score,
    ) -> Result<bool, Interrupted> {
        let before = self.meter.nodes();
        let reached = self.reach(node, target)?.is_some();
        self.table(node.discs).add(slot, Bounds::from_answer(target, reached), self.meter.nodes() - before);
        Ok(reached)
    }

    /// The drop that the search would try first.
    pub(super) fn first_guess(&self, node: &Node<S::Cells>) -> Option<usize> {
        let (children, _) = Children::of(self.isa, &self.shape, &self.columns, node);
        self.ordering.queue(&self.shape, node, &children).pop()
    }

    #[inline(always)]
    fn table(&self, discs: u32) -> Table<'a, S, Bounds> {
        if self.shape.size().cells() - discs > LOCAL_EMPTIES { self.shared } else { self.local }
    }

    #[inline(always)]
    fn slot(&self, board: Board<S::Cells>, discs: u32) -> Slot<S::Cells> {
        // Mirror images meet only early in a game, and only a byte a column makes mirroring free.
        let mirrors = S::MIRRORS_CHEAPLY || 3 * discs < self.shape.size().cells();
        self.table(discs).slot(if mirrors {
            board.symmetric_key(&self.shape)
        } else {
            board.key(&self.shape)
        })
    }
}
