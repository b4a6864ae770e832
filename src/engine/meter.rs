//! One budget shared among several searches and proofs, and one stream of progress out of them.

use std::time::{Duration, Instant};

use super::{Event, Listener, MoveValue, Progress};
use crate::{
    search::{Budget, Report},
    solve,
};

/// Solvers and searches report at least twice a second, so passing on one report in this time leaves no gap of a second.
const QUIET: Duration = Duration::from_millis(250);
const FIRST_ROUND: Duration = Duration::from_millis(250);

pub(super) struct Meter<'a> {
    budget: Budget,
    started: Instant,
    /// The nodes of the parts that have ended.
    nodes: u64,
    /// The line that reports show: as a rule, the deepest of any search so far.
    line: Option<Report>,
    proof_depth: u32,
    last_told: Instant,
    listener: Listener<'a>,
}

impl<'a> Meter<'a> {
    pub fn new(budget: Budget, listener: Listener<'a>) -> Self {
        let started = budget.started;
        Self { budget, started, nodes: 0, line: None, proof_depth: 0, last_told: started, listener }
    }

    /// A budget of `percent` of what is left.
    pub fn share(&self, percent: u32) -> Budget {
        let Budget { stop, started, time, nodes } = &self.budget;
        Budget {
            time: time.map(|time| time.saturating_sub(started.elapsed()) / 100 * percent),
            nodes: nodes.map(|nodes| {
                (u128::from(nodes.saturating_sub(self.nodes)) * u128::from(percent) / 100) as u64
            }),
            ..Budget::until(stop.clone())
        }
    }

    /// A budget for a first look, too small to delay an answer that the book or the solver has at once.
    pub fn glance(&self) -> Budget {
        const NODES: u64 = 10_000;
        let share = self.share(10);
        Budget { nodes: Some(share.nodes.unwrap_or(NODES).min(NODES)), ..share }
    }

    pub fn spend(&mut self, nodes: u64) {
        self.nodes += nodes;
    }

    pub fn is_spent(&self) -> bool {
        self.budget.is_spent(self.nodes)
    }

    /// Runs `attempt`, which says whether it has settled the matter. A budget without end cannot be shared out, so
    /// it is spent as attempts of growing length.
    pub fn in_rounds(&mut self, mut attempt: impl FnMut(&mut Self) -> bool) {
        if self.budget.time.is_some() || self.budget.nodes.is_some() {
            attempt(self);
            return;
        }
        let mut time = FIRST_ROUND;
        loop {
            self.budget = Budget { time: Some(time), ..Budget::until(self.budget.stop.clone()) };
            if attempt(self) || self.budget.stop.is_requested() {
                return;
            }
            time = time.saturating_mul(4);
        }
    }

    /// Passes on a report of the part now running.
    pub fn relay(&mut self, line: &Report) {
        self.line = Some(line.clone());
        self.tell(line.nodes);
    }

    /// As [`Self::relay`], but quietly while the search is only catching up with an earlier one.
    pub fn searching(&mut self, line: &Report) {
        if self.line.as_ref().is_none_or(|deepest| line.depth >= deepest.depth) {
            self.relay(line);
        } else {
            self.working(line.nodes);
        }
    }

    /// Shows another line from the next report on.
    pub fn prefer(&mut self, line: Option<Report>) {
        self.line = line;
    }

    /// Reports the line that was chosen, once every part has ended.
    pub fn conclude(&mut self, line: &Report) {
        self.line = Some(line.clone());
        self.tell(0);
    }

    pub fn proving(&mut self, progress: solve::Progress) {
        let is_news = self.line.is_none() && progress.depth != self.proof_depth;
        self.proof_depth = progress.depth;
        if is_news { self.tell(progress.nodes) } else { self.working(progress.nodes) }
    }

    /// Shows now and then that the part now running is alive.
    pub fn working(&mut self, nodes: u64) {
        if self.last_told.elapsed() >= QUIET {
            self.tell(nodes);
        }
    }

    pub fn valued(&mut self, value: MoveValue) {
        (self.listener)(Event::Valued(value));
    }

    fn tell(&mut self, running_nodes: u64) {
        self.last_told = Instant::now();
        (self.listener)(Event::Progress(Progress {
            depth: self.line.as_ref().map_or(self.proof_depth, |line| line.depth),
            line: self.line.as_ref().map(|line| (line.score, line.pv.as_slice())),
            nodes: self.nodes + running_nodes,
            elapsed: self.last_told - self.started,
        }));
    }
}
