//! Threads that work on one search or proof, the count of their nodes against its budget, and its reports.

use std::{
    cell::RefCell,
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
};

use super::{
    memory::threads_that_fit,
    time::{Budget, Timer, pause},
};

/// The budget is spent, or the thread's work is no longer needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interrupted;

/// What suits the cost of a node.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    nodes_between_polls: u64,
    /// Helpers wait for so many nodes, and a budget of less than five times as many gets none.
    nodes_without_help: u64,
}

impl Pace {
    /// For the solvers, whose helpers have tables to set up.
    pub const SOLVER: Self = Self { nodes_between_polls: 512, nodes_without_help: 2000 };
    /// For searches, which may ask the network at each node.
    pub const SEARCH: Self = Self { nodes_between_polls: 128, nodes_without_help: 0 };
}

/// How far some work has come. It is reported on the caller's thread, at each stage and at least twice a second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pulse<S> {
    pub stage: S,
    /// An estimate of the part of the stage that is done, which never falls.
    pub fraction: f32,
    /// Of all threads.
    pub nodes: u64,
}

type Report<'a, S> = &'a dyn Fn(Pulse<S>);

/// What the threads of one request share.
struct Shared<'a> {
    budget: &'a Budget,
    pace: Pace,
    nodes: AtomicU64,
    dismissed: AtomicBool,
}

/// One thread's count of nodes.
pub struct Counter<'a, S> {
    shared: &'a Shared<'a>,
    nodes: u64,
    /// How many of `nodes` the shared total holds.
    handed_in: u64,
    next_poll: u64,
    stage: Option<S>,
    fraction: f32,
    /// The nodes before the stage, and how many it is likely to take, if that can be told.
    forecast: Option<(u64, u64)>,
    /// Only the caller's thread reports.
    report: Option<(Report<'a, S>, Timer)>,
}

impl<'a, S: Clone> Counter<'a, S> {
    fn new(shared: &'a Shared<'a>, report: Option<Report<'a, S>>) -> Self {
        let report = report.map(|report| (report, Timer::every(Timer::HEARTBEAT)));
        Self {
            shared,
            nodes: 0,
            handed_in: 0,
            next_poll: 1,
            stage: None,
            fraction: 0.0,
            forecast: None,
            report,
        }
    }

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

    /// As [`count`](Self::count), but it polls first, so that the last node of a budget is still searched.
    #[inline(always)]
    pub fn admit(&mut self) -> Result<(), Interrupted> {
        if self.nodes >= self.next_poll {
            self.poll()?;
        }
        self.nodes += 1;
        Ok(())
    }

    /// Lets the work go on whatever the budget, until the next call of [`poll`](Self::poll).
    pub fn ignore_budget(&mut self) {
        self.next_poll = u64::MAX;
    }

    /// Whether this is the caller's thread, and not a helper.
    pub fn is_main_thread(&self) -> bool {
        self.report.is_some()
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
        self.next_poll =
            self.nodes + (1 + self.nodes / 16).min(self.shared.pace.nodes_between_polls).min(left);
        Ok(())
    }

    /// Takes up a stage that has been reported before.
    pub fn resume(&mut self, stage: S) {
        (self.stage, self.fraction, self.forecast) = (Some(stage), 0.0, None);
    }

    /// Reports a new stage.
    pub fn announce(&mut self, stage: S) {
        self.resume(stage);
        self.tell();
    }

    /// Says how many nodes the stage that has just begun is likely to take.
    pub fn forecast(&mut self, nodes: u64) {
        self.forecast = Some((self.nodes, nodes));
    }

    fn tell(&mut self) {
        let nodes = self.hand_in();
        if let (Some((report, timer)), Some(stage)) = (&mut self.report, &self.stage) {
            report(Pulse { stage: stage.clone(), fraction: self.fraction, nodes });
            timer.restart();
        }
    }
}

impl<S> Counter<'_, S> {
    fn hand_in(&mut self) -> u64 {
        let fresh = self.nodes - std::mem::replace(&mut self.handed_in, self.nodes);
        self.shared.nodes.fetch_add(fresh, Relaxed) + fresh
    }
}

impl<S> Drop for Counter<'_, S> {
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

/// Runs `work` on this thread, and returns its result with its nodes.
pub fn alone<S: Clone, T>(
    pace: Pace,
    budget: &Budget,
    report: &mut dyn FnMut(Pulse<S>),
    work: impl FnOnce(Counter<'_, S>) -> T,
) -> (T, u64) {
    let shared = Shared { budget, pace, nodes: AtomicU64::new(0), dismissed: AtomicBool::new(false) };
    let report = RefCell::new(report);
    let result = work(Counter::new(&shared, Some(&|pulse| report.borrow_mut()(pulse))));
    (result, shared.nodes.into_inner())
}

/// Runs `work` on `threads` threads and returns the caller's result, with the nodes of all. The other threads help
/// only through what they leave in shared tables, and are interrupted when the caller has finished.
pub fn together<S: Clone, T>(
    pace: Pace,
    threads: usize,
    budget: &Budget,
    report: &mut dyn FnMut(Pulse<S>),
    work: &(dyn Fn(Counter<'_, S>) -> T + Sync),
) -> (T, u64) {
    let threads =
        if budget.nodes.is_some_and(|nodes| nodes < 5 * pace.nodes_without_help) { 1 } else { threads };
    alone(pace, budget, report, |counter| {
        let shared = counter.shared;
        let help = || {
            while shared.nodes.load(Relaxed) < pace.nodes_without_help {
                if shared.dismissed.load(Relaxed) {
                    return;
                }
                pause();
            }
            work(Counter::new(shared, None));
        };
        std::thread::scope(|scope| {
            let _dismissal = Dismissal(&shared.dismissed);
            for _ in 1..threads_that_fit(threads) {
                if let Err(error) = std::thread::Builder::new().spawn_scoped(scope, help) {
                    log::warn!("working with fewer threads: {error}");
                    break;
                }
            }
            work(counter)
        })
    })
}
