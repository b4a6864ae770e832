//! When a search or a proof has to end.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

/// A request to stop, made from another thread. Clones share it, and it cannot be taken back.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    pub fn request(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_requested(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// The time and the nodes that one piece of work may spend, counted from its own start.
#[derive(Clone, Debug)]
pub struct Budget {
    pub stop: Stop,
    pub started: Instant,
    pub time: Option<Duration>,
    pub nodes: Option<u64>,
}

impl Budget {
    /// A budget that starts now, and that only `stop` ends.
    pub fn until(stop: Stop) -> Self {
        Self { stop, started: Instant::now(), time: None, nodes: None }
    }

    pub fn unlimited() -> Self {
        Self::until(Stop::default())
    }

    /// Whether work that has visited `nodes` must end. This reads the clock, so ask every thousand nodes or so.
    pub fn is_spent(&self, nodes: u64) -> bool {
        self.stop.is_requested()
            || self.nodes.is_some_and(|limit| nodes >= limit)
            || self.time.is_some_and(|limit| self.started.elapsed() >= limit)
    }
}
