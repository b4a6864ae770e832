//! Threads that work on one request, and the count of their nodes against its budget.

use std::{
    cell::RefCell,
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
};

use super::{ProofProgress, Stage};
use crate::{
    sys::{
        memory::threads_that_fit,
        time::{Budget, Timer, pause},
    },
    value::Bounds,
};

/// The budget is spent, or the thread's work is no longer needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interrupted;

/// Less work than this is done before helpers could set up their tables.
const NODES_WITHOUT_HELP: u64 = 2000;
/// Starting and joining them would cost a smaller budget more than they bring.
const FEWEST_NODES_TO_SHARE: u64 = 10_000;
const MAX_NODES_BETWEEN_POLLS: u64 = 512;

/// What the threads of one request share.
struct Shared<'a> {
    budget: &'a Budget,
    nodes: AtomicU64,
    dismissed: AtomicBool,
}

/// One thread's count of nodes.
pub struct NodeCounter<'a> {
    shared: &'a Shared<'a>,
    nodes: u64,
    /// How many of `nodes` the shared total holds.
    handed_in: u64,
    next_poll: u64,
    stage: Stage,
    fraction: f32,
    /// The nodes before the stage, and how many it is likely to take, if that can be told.
    forecast: Option<(u64, u64)>,
    /// Only the caller's thread reports.
    report: Option<(&'a dyn Fn(ProofProgress), Timer)>,
}

impl NodeCounter<'_> {
    /// Counts a node, and says whether it is time to [`poll`](Self::poll).
    #[inline(always)]
    pub fn tick(&mut self) -> bool {
        self.nodes += 1;
        self.nodes >= self.next_poll
    }

    /// Counts a node of some short work, after which the next [`tick`](Self::tick) comes soon enough.
    #[inline(always)]
    pub fn add_one(&mut self) {
        self.nodes += 1;
    }

    /// Counts a node, and polls if that is due.
    #[inline(always)]
    pub fn count(&mut self) -> Result<(), Interrupted> {
        if self.tick() { self.poll() } else { Ok(()) }
    }

    /// This thread's nodes.
    #[inline(always)]
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The nodes that all threads together may take.
    pub fn limit(&self) -> u64 {
        self.shared.budget.nodes.unwrap_or(u64::MAX)
    }

    /// Checks the budget, and reports progress if that is due.
    #[cold]
    pub fn poll(&mut self) -> Result<(), Interrupted> {
        // Past its forecast, a stage only creeps toward its end.
        let (nodes, forecast) = (self.nodes, self.forecast);
        self.poll_with(|| {
            forecast.map_or(0.0, |(start, likely)| ((nodes - start) as f32 / likely.max(1) as f32).tanh())
        })
    }

    /// As [`poll`](Self::poll), for a search that can estimate the part of its stage that is done.
    pub fn poll_with(&mut self, fraction: impl FnOnce() -> f32) -> Result<(), Interrupted> {
        let total = self.hand_in();
        if self.shared.dismissed.load(Relaxed) || self.shared.budget.is_spent(total) {
            return Err(Interrupted);
        }
        if self.report.as_mut().is_some_and(|(_, timer)| timer.is_due()) {
            self.fraction = self.fraction.max(fraction());
            self.tell();
        }
        // The first nodes are slow, since they fault in the table's pages, so poll often at first.
        let left = self.shared.budget.nodes.map_or(u64::MAX, |limit| limit - total);
        self.next_poll = self.nodes + (1 + self.nodes / 16).min(MAX_NODES_BETWEEN_POLLS).min(left);
        Ok(())
    }

    /// Reports that a new stage begins.
    pub fn announce(&mut self, stage: Stage) {
        (self.stage, self.fraction, self.forecast) = (stage, 0.0, None);
        self.tell();
    }

    /// Says how many nodes the stage that has just begun is likely to take.
    pub fn forecast(&mut self, nodes: u64) {
        self.forecast = Some((self.nodes, nodes));
    }

    fn tell(&mut self) {
        let nodes = self.hand_in();
        if let Some((report, timer)) = &mut self.report {
            report(ProofProgress { stage: self.stage, fraction: self.fraction, nodes });
            timer.restart();
        }
    }

    fn hand_in(&mut self) -> u64 {
        let fresh = self.nodes - std::mem::replace(&mut self.handed_in, self.nodes);
        self.shared.nodes.fetch_add(fresh, Relaxed) + fresh
    }
}

impl Drop for NodeCounter<'_> {
    fn drop(&mut self) {
        self.hand_in();
    }
}

/// Interrupts the helpers when the caller's work ends, even by a panic in its listener.
struct Dismissal<'a>(&'a AtomicBool);

impl Drop for Dismissal<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

/// Runs `work` on `threads` threads and returns the caller's result, with the nodes of all. The other threads help
/// only through what they leave in shared tables, and are interrupted when the caller has finished.
pub fn together<T>(
    threads: usize,
    budget: &Budget,
    report: &mut dyn FnMut(ProofProgress),
    work: &(dyn Fn(NodeCounter<'_>) -> T + Sync),
) -> (T, u64) {
    let shared = Shared { budget, nodes: AtomicU64::new(0), dismissed: AtomicBool::new(false) };
    fn counter<'a>(
        shared: &'a Shared<'a>,
        report: Option<(&'a dyn Fn(ProofProgress), Timer)>,
    ) -> NodeCounter<'a> {
        let stage = Stage { depth: 0, known: Bounds::refuted(0) };
        NodeCounter {
            shared,
            nodes: 0,
            handed_in: 0,
            next_poll: 1,
            stage,
            fraction: 0.0,
            forecast: None,
            report,
        }
    }
    let threads = if budget.nodes.is_some_and(|nodes| nodes < FEWEST_NODES_TO_SHARE) { 1 } else { threads };
    let result = std::thread::scope(|scope| {
        let _dismissal = Dismissal(&shared.dismissed);
        for _ in 1..threads_that_fit(threads) {
            let helper = || {
                while shared.nodes.load(Relaxed) < NODES_WITHOUT_HELP {
                    if shared.dismissed.load(Relaxed) {
                        return;
                    }
                    pause();
                }
                work(counter(&shared, None));
            };
            if let Err(error) = std::thread::Builder::new().spawn_scoped(scope, helper) {
                log::warn!("solving with fewer threads: {error}");
                break;
            }
        }
        let report = RefCell::new(report);
        let report = |progress| report.borrow_mut()(progress);
        work(counter(&shared, Some((&report, Timer::every(Timer::HEARTBEAT)))))
    });
    (result, shared.nodes.into_inner())
}
