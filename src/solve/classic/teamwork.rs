//! Several threads on one position, after ABDADA (Weill, 1996).
//!
//! All threads search the same tree and share the table. Once a node's first child has failed, the others will
//! probably all be needed, so a thread puts off any child that another has claimed and comes back to help with it last.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::{
    node::{Children, Node},
    queue::Queue,
    score::Score,
    search::{Answer, Search},
};
use crate::{
    game::{Cells, Shape},
    solve::{
        counter::Interrupted,
        lanes::{Isa, Laned},
        table::Slot,
    },
};

/// With fewer empty cells than this, a node's children are too small to share out.
const SHARED_EMPTIES: u32 = 22;

/// How many threads are inside each position, by a hash of it. A collision only changes the order of work.
pub struct Claims(Box<[AtomicUsize; 4096]>);

impl Claims {
    pub fn new() -> Self {
        Self(Box::new(std::array::from_fn(|_| AtomicUsize::new(0))))
    }

    fn on<C>(&self, slot: &Slot<C>) -> &AtomicUsize {
        &self.0[slot.bucket() % self.0.len()]
    }
}

/// One thread's part in the work.
pub struct Team<'a, C> {
    claims: &'a Claims,
    /// The questions that this thread is in the middle of, from the root down.
    path: Vec<(Slot<C>, Score)>,
    /// A question on the path that another thread has answered, and the answer.
    overtaken: Option<(usize, bool)>,
}

impl<'a, C> Team<'a, C> {
    pub fn new(claims: &'a Claims) -> Self {
        Self { claims, path: Vec::new(), overtaken: None }
    }
}

impl<S: Shape<Cells: Laned>, I: Isa, const N: usize> Search<'_, S, I, N> {
    #[inline(always)]
    pub(super) fn shares_work_at(&self, node: &Node<S::Cells>) -> bool {
        self.shape.size().cells() - node.discs >= SHARED_EMPTIES && self.team.is_some()
    }

    /// Unwinds the search to the first question on its path that another thread has answered.
    pub(super) fn unwind_if_overtaken(&mut self) -> Result<(), Interrupted> {
        let Some(team) = &mut self.team else { return Ok(()) };
        let mut answers =
            team.path.iter().map(|&(slot, target)| self.shared.get(slot).answer(target)).enumerate();
        team.overtaken = answers.find_map(|(depth, answer)| Some((depth, answer?)));
        team.overtaken.map_or(Ok(()), |_| Err(Interrupted))
    }

    #[inline(never)]
    pub(super) fn search_with_team(
        &mut self,
        node: &Node<S::Cells>,
        children: &Children<S::Cells, N>,
        slots: &[Slot<S::Cells>; N],
        mut queue: Queue<N>,
        reply: Score,
    ) -> Answer<S::Cells> {
        let (mut put_off, mut count) = ([0; N], 0);
        let mut is_first = queue.len() == children.count;
        while let Some(child) = queue.pop() {
            if !std::mem::take(&mut is_first) && self.is_claimed(&slots[child]) {
                put_off[count] = child;
                count += 1;
            } else if !self.claim_and_search(
                &children.node(&self.ordering, node, child),
                slots[child],
                reply,
            )? {
                return Ok(children.disc[child]);
            }
        }
        for &child in &put_off[..count] {
            if !self.claim_and_search(&children.node(&self.ordering, node, child), slots[child], reply)? {
                return Ok(children.disc[child]);
            }
        }
        Ok(S::Cells::NONE)
    }

    fn is_claimed(&self, slot: &Slot<S::Cells>) -> bool {
        self.team.as_ref().is_some_and(|team| team.claims.on(slot).load(Relaxed) > 0)
    }

    fn claim_and_search(
        &mut self,
        node: &Node<S::Cells>,
        slot: Slot<S::Cells>,
        target: Score,
    ) -> Result<bool, Interrupted> {
        if let Some(answer) = self.shared.get(slot).answer(target) {
            return Ok(answer);
        }
        if let Some(team) = &mut self.team {
            team.claims.on(&slot).fetch_add(1, Relaxed);
            team.path.push((slot, target));
        }
        let result = self.search_and_store(node, self.shared, slot, target);
        let Some(team) = &mut self.team else { return result };
        team.claims.on(&slot).fetch_sub(1, Relaxed);
        team.path.pop();
        let depth = team.path.len();
        team.overtaken.take_if(|(answered, _)| *answered == depth).map_or(result, |(_, answer)| Ok(answer))
    }
}
