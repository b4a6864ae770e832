//! Several threads on one position, after ABDADA (Weill, 1996).
//!
//! All threads search the same tree and share the table. Once a node's first child has failed, the others will
//! probably all be needed, so a thread puts off any child that another is searching and comes back to help with it last.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::score::{Score, Target};
use crate::{game::Cells, solver::counter::Interrupted};

/// With fewer empty cells than this, a node's children are too small to share out.
pub const SHARED_EMPTIES: u32 = 22;

/// How many threads are inside each position, by a hash of it. A collision only changes the order of work.
pub struct Headcount(Box<[AtomicUsize; 1 << Self::BITS]>);

impl Headcount {
    const BITS: u32 = 12;

    pub fn new() -> Self {
        Self(Box::new(std::array::from_fn(|_| AtomicUsize::new(0))))
    }

    fn on(&self, key: impl Cells) -> &AtomicUsize {
        let folded = key.bits() as u64 ^ (key.bits() >> 64) as u64;
        &self.0[(folded.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - Self::BITS)) as usize]
    }
}

/// One thread's part in the work. Positions are named by their keys.
pub struct Team<'a, C> {
    headcount: &'a Headcount,
    /// The questions that this thread is in the middle of, from the root down.
    path: Vec<(C, Target)>,
    /// A question on the path that another thread has answered, and the answer.
    overtaken: Option<(usize, Score)>,
}

impl<'a, C: Cells> Team<'a, C> {
    pub fn new(headcount: &'a Headcount) -> Self {
        Self { headcount, path: Vec::new(), overtaken: None }
    }

    pub fn is_busy(&self, key: C) -> bool {
        self.headcount.on(key).load(Relaxed) > 0
    }

    pub fn enter(&mut self, key: C, target: Target) {
        self.headcount.on(key).fetch_add(1, Relaxed);
        self.path.push((key, target));
    }

    /// Leaves the last question, and gives another thread's answer to it if that is why its search was unwound.
    pub fn leave(&mut self) -> Option<Score> {
        self.headcount.on(self.path.pop()?.0).fetch_sub(1, Relaxed);
        self.overtaken.take_if(|(answered, _)| *answered == self.path.len()).map(|(_, answer)| answer)
    }

    /// Unwinds the search to the first question on its path that `look_up` has the answer to.
    pub fn unwind_if_overtaken(
        &mut self,
        look_up: impl Fn(C, Target) -> Option<Score>,
    ) -> Result<(), Interrupted> {
        self.overtaken = self
            .path
            .iter()
            .enumerate()
            .find_map(|(depth, &(key, target))| Some((depth, look_up(key, target)?)));
        self.overtaken.map_or(Ok(()), |_| Err(Interrupted))
    }
}
