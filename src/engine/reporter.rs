//! The one stream of events out of a call of the engine.

use std::{ops::ControlFlow, time::Duration};

use super::{Event, Progress, ProofState};
use crate::{
    game::Move,
    search::minimax::Report,
    solver::{ProofProgress, Stage},
    sys::time::{Budget, Instant, Stop, Timer},
    value::Value,
};

/// Solvers and searches report at least twice a second, so passing on one report in this time leaves no gap of a second.
const QUIET: Duration = Duration::from_millis(250);

pub type Listener<'a> = &'a mut dyn FnMut(Event) -> ControlFlow<()>;

/// Moves that both sides are expected to play, and what that is worth.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub depth: u32,
    pub value: Value,
    /// It is never empty.
    pub moves: Vec<Move>,
}

impl From<&Report> for Line {
    fn from(report: &Report) -> Self {
        Self { depth: report.depth, value: Value::of_search(report.score), moves: report.pv.clone() }
    }
}

/// Every `nodes` here counts from the start of the call.
pub struct Reporter<'a> {
    listener: Listener<'a>,
    /// What a listener's `Break` requests.
    stop: Stop,
    started: Instant,
    quiet: Timer,
    /// The best line so far.
    line: Option<Line>,
    proof_depth: u32,
}

impl<'a> Reporter<'a> {
    pub fn new(budget: &Budget, listener: Listener<'a>) -> Self {
        let (stop, started) = (budget.stop.clone(), budget.started);
        Self { listener, stop, started, quiet: Timer::every(QUIET), line: None, proof_depth: 0 }
    }

    pub fn tell(&mut self, event: Event) {
        if (self.listener)(event).is_break() {
            self.stop.request();
        }
    }

    /// Reports a line at once.
    pub fn show(&mut self, line: Line, nodes: u64) {
        self.line = Some(line);
        self.tell_progress(nodes, None);
    }

    /// Shows another line from the next report on.
    pub fn prefer(&mut self, line: Line) {
        self.line = Some(line);
    }

    /// Shows now and then that the work is alive.
    pub fn working(&mut self, nodes: u64) {
        if self.quiet.is_due() {
            self.tell_progress(nodes, None);
        }
    }

    /// Passes on the progress of a proof that is the whole question: each new stage at once, and how it stands.
    pub fn proving(&mut self, progress: ProofProgress, nodes: u64) {
        let Stage { depth, known } = progress.stage;
        if std::mem::replace(&mut self.proof_depth, depth) != depth || self.quiet.is_due() {
            let proof =
                ProofState { at_least: known.at_least, at_most: known.at_most, fraction: progress.fraction };
            self.tell_progress(nodes, Some(proof));
        }
    }

    fn tell_progress(&mut self, nodes: u64, proof: Option<ProofState>) {
        self.quiet.restart();
        let line = self.line.take();
        self.tell(Event::Progress(Progress {
            depth: line.as_ref().map_or(self.proof_depth, |line| line.depth),
            value: line.as_ref().map(|line| line.value),
            line: line.as_ref().map_or(&[], |line| &line.moves),
            nodes,
            elapsed: self.started.elapsed(),
            proof,
        }));
        self.line = line;
    }
}
