//! The one stream of events out of a call of the engine.

use std::{ops::ControlFlow, time::Duration};

use super::{Event, Progress, ProofState};
use crate::{
    game::{Move, Size},
    search::Estimate,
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

impl Line {
    pub fn mirrored(self, size: Size) -> Self {
        Self { moves: self.moves.iter().map(|mv| mv.mirrored(size)).collect(), ..self }
    }
}

impl From<Estimate> for Line {
    fn from(Estimate { depth, score, pv, .. }: Estimate) -> Self {
        Self { depth, value: Value::of_search(score), moves: pv }
    }
}

/// Every `nodes` here counts from the start of the call.
pub struct Reporter<'a> {
    listener: Listener<'a>,
    /// What a listener's `Break` requests.
    stop: Stop,
    started: Instant,
    quiet: Timer,
    /// The best lines so far.
    lines: Vec<Line>,
    /// How many of them are reported.
    pub multi_pv: usize,
    proof_depth: u32,
    has_told_of_memory: bool,
}

impl<'a> Reporter<'a> {
    pub fn new(budget: &Budget, listener: Listener<'a>) -> Self {
        let (stop, started) = (budget.stop.clone(), budget.started);
        Self {
            listener,
            stop,
            started,
            quiet: Timer::every(QUIET),
            lines: Vec::new(),
            multi_pv: 1,
            proof_depth: 0,
            has_told_of_memory: false,
        }
    }

    pub fn tell(&mut self, event: Event) {
        if (self.listener)(event).is_break() {
            self.stop.request();
        }
    }

    pub fn out_of_memory(&mut self) {
        if !std::mem::replace(&mut self.has_told_of_memory, true) {
            self.tell(Event::OutOfMemory);
        }
    }

    /// Reports a line at once, unless several are wanted.
    pub fn show(&mut self, line: Line, nodes: u64) {
        if self.multi_pv == 1 { self.show_best(vec![line], nodes) } else { self.working(nodes) }
    }

    /// Reports the first few of `lines` at once.
    pub fn show_best(&mut self, lines: Vec<Line>, nodes: u64) {
        self.prefer(lines);
        self.tell_progress(nodes, None);
    }

    /// Shows other lines from the next report on.
    pub fn prefer(&mut self, mut lines: Vec<Line>) {
        lines.truncate(self.multi_pv);
        self.lines = lines;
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
        let (lines, elapsed) = (std::mem::take(&mut self.lines), self.started.elapsed());
        let bare =
            Progress { depth: self.proof_depth, rank: None, value: None, line: &[], nodes, elapsed, proof };
        if lines.is_empty() {
            self.tell(Event::Progress(bare));
        }
        for (rank, Line { depth, value, moves }) in (1..).zip(&lines) {
            let rank = (self.multi_pv > 1).then_some(rank);
            self.tell(Event::Progress(Progress {
                depth: *depth,
                rank,
                value: Some(*value),
                line: moves,
                ..bare
            }));
        }
        self.lines = lines;
    }
}
