//! A thread's part in the work of several on one position; see [`ActiveThreads`].

use super::score::{Score, Target};
use crate::{
    game::Cells,
    sys::{
        active::{ActiveThreads, Visit},
        counter::Interrupted,
    },
};

/// With fewer empty cells than this, a node's children are too small to share out.
pub const SHARED_EMPTIES: u32 = 22;

/// One thread's part in the work. Positions are named by their keys.
pub struct Team<'a, C> {
    active: &'a ActiveThreads,
    /// The questions that this thread is in the middle of, from the root down.
    path: Vec<(C, Target, Visit<'a>)>,
    /// A question on the path that another thread has answered, and the answer.
    overtaken: Option<(usize, Score)>,
}

impl<'a, C: Cells> Team<'a, C> {
    pub fn new(active: &'a ActiveThreads) -> Self {
        Self { active, path: Vec::new(), overtaken: None }
    }

    pub fn is_busy(&self, key: C) -> bool {
        self.active.are_in(key)
    }

    pub fn enter(&mut self, key: C, target: Target) {
        self.path.push((key, target, self.active.enter(key)));
    }

    /// Leaves the last question, and gives another thread's answer to it if that is why its search was unwound.
    pub fn leave(&mut self) -> Option<Score> {
        self.path.pop()?;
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
            .find_map(|(depth, &(key, target, _))| Some((depth, look_up(key, target)?)));
        self.overtaken.map_or(Ok(()), |_| Err(Interrupted))
    }
}
