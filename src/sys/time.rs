//! The clock, and when work has to end or to report.

#[cfg(not(target_family = "wasm"))]
pub use std::time::Instant;
#[cfg(not(target_family = "wasm"))]
use std::time::SystemTime;
use std::{
    hash::{BuildHasher, RandomState},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

#[cfg(all(target_family = "wasm", fourfall_host_clock))]
pub use host::Instant;
#[cfg(all(target_family = "wasm", fourfall_host_clock))]
use host::Instant as SystemTime;
#[cfg(all(target_family = "wasm", not(fourfall_host_clock)))]
pub use web_time::Instant;
#[cfg(all(target_family = "wasm", not(fourfall_host_clock)))]
use web_time::SystemTime;

/// With `--cfg fourfall_host_clock` a wasm module imports its clock as one plain function, and so runs without the glue
/// that wasm-bindgen generates.
#[cfg(all(target_family = "wasm", fourfall_host_clock))]
mod host {
    use std::time::Duration;

    #[link(wasm_import_module = "host")]
    // SAFETY: the function takes nothing, and any number that it gives is handled.
    unsafe extern "C" {
        /// Milliseconds since 1970, by a clock that never goes back.
        safe fn now() -> f64;
    }

    #[derive(Clone, Copy, Debug, Hash)]
    pub struct Instant(Duration);

    impl Instant {
        pub fn now() -> Self {
            Self(Duration::from_micros((now() * 1000.0) as u64))
        }

        pub fn elapsed(&self) -> Duration {
            Self::now().0.saturating_sub(self.0)
        }
    }
}

/// A request to stop, which may come from another thread. Clones share it, and it cannot be taken back.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<Flag>);

#[derive(Debug, Default)]
struct Flag {
    is_raised: AtomicBool,
    parent: Option<Stop>,
}

impl Stop {
    /// Ends all work that was given this stop or a clone of it.
    pub fn request(&self) {
        self.0.is_raised.store(true, Ordering::Relaxed);
    }

    /// Whether [`request`](Self::request) has been called.
    pub fn is_requested(&self) -> bool {
        self.0.is_raised.load(Ordering::Relaxed) || self.0.parent.as_ref().is_some_and(Self::is_requested)
    }

    /// A stop that this one sets off, and that can be requested without touching this one.
    pub(crate) fn child(&self) -> Self {
        Self(Arc::new(Flag { parent: Some(self.clone()), ..Flag::default() }))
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

    /// A budget that starts now, with `percent` of what is left after `spent` nodes.
    pub fn share(&self, percent: u32, spent: u64) -> Self {
        let part = |nodes: u64| (u128::from(nodes) * u128::from(percent) / 100) as u64;
        Self {
            time: self.time.map(|time| time.saturating_sub(self.started.elapsed()) / 100 * percent),
            nodes: self.nodes.map(|nodes| part(nodes.saturating_sub(spent))),
            ..Self::until(self.stop.clone())
        }
    }

    /// The same budget with no more than `nodes`.
    #[must_use]
    pub fn at_most(self, nodes: Option<u64>) -> Self {
        Self { nodes: self.nodes.into_iter().chain(nodes).min(), ..self }
    }

    /// The same budget with no more time and no more nodes than `other`.
    #[must_use]
    pub fn no_more_than(self, other: &Self) -> Self {
        Self { time: self.time.into_iter().chain(other.time).min(), ..self.at_most(other.nodes) }
    }

    /// The same budget with less time and fewer nodes.
    #[must_use]
    pub fn less(self, time: Duration, nodes: u64) -> Self {
        let time = self.time.map(|limit| limit.saturating_sub(time));
        Self { time, nodes: self.nodes.map(|limit| limit.saturating_sub(nodes)), ..self }
    }
}

/// Says when something that is done now and then is due again.
#[derive(Clone, Copy, Debug)]
pub struct Timer {
    interval: Duration,
    last: Instant,
}

impl Timer {
    /// How often a search or a proof shows that it is alive.
    pub const HEARTBEAT: Duration = Duration::from_millis(400);

    pub fn every(interval: Duration) -> Self {
        Self { interval, last: Instant::now() }
    }

    /// Whether the interval has passed, in which case the next begins.
    pub fn is_due(&mut self) -> bool {
        let is_due = self.last.elapsed() >= self.interval;
        if is_due {
            self.restart();
        }
        is_due
    }

    pub fn restart(&mut self) {
        self.last = Instant::now();
    }
}

/// Lets other threads run for a moment. In wasm there are none.
pub fn pause() {
    #[cfg(not(target_family = "wasm"))]
    std::thread::sleep(Duration::from_micros(100));
}

/// A number that differs at every call. The hasher has the system's randomness, except in wasm, where the date serves.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(SystemTime::now())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stop_reaches_its_children_but_not_its_parent() {
        let parent = Stop::default();
        let (first, second) = (parent.child(), parent.child());
        first.request();
        assert!(first.is_requested() && !parent.is_requested() && !second.is_requested());
        parent.request();
        assert!(second.is_requested());
    }
}
