//! One call of the engine: a budget shared among several searches and proofs, and one stream of events out of them.

use std::{ops::ControlFlow, time::Duration};

use super::{Engine, EngineError, Event, Limits, Progress, ProofState, Value, limits::Effort};
use crate::{
    game::{Game, Move},
    search::Report,
    solve::{self, AnalysisEvent, Known, MoveVerdicts, Precision, ProofProgress, Solution},
    time::{Budget, Instant, Timer},
};

/// Solvers and searches report at least twice a second, so passing on one report in this time leaves no gap of a second.
const QUIET: Duration = Duration::from_millis(250);
const FIRST_ROUND: Duration = Duration::from_millis(250);

pub type Listener<'a> = &'a mut dyn FnMut(Event) -> ControlFlow<()>;

/// Moves that both sides are expected to play, and what that is worth.
#[derive(Clone, Debug)]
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

pub struct Run<'a> {
    pub engine: &'a Engine,
    pub budget: Budget,
    /// The nodes of the parts that have ended.
    pub nodes: u64,
    pub depth: Option<u32>,
    threads: usize,
    started: Instant,
    /// The line that reports show: as a rule, the deepest of any search so far.
    line: Option<Line>,
    proof_depth: u32,
    proof: Option<ProofState>,
    /// Whether the proofs now running are of other positions, whose steps are no news about the one asked.
    is_following: bool,
    quiet: Timer,
    listener: Listener<'a>,
}

impl<'a> Run<'a> {
    /// Checks a question about a game that goes on, and starts its clock.
    pub fn begin(
        engine: &'a Engine,
        game: &Game,
        limits: &Limits,
        default: Effort,
        listener: Listener<'a>,
    ) -> Result<Self, EngineError> {
        limits.check()?;
        let threads = limits.threads.unwrap_or(engine.threads);
        EngineError::check_count("the number of threads", threads, Engine::MAX_THREADS)?;
        if game.status().is_over() {
            return Err(EngineError::GameOver);
        }
        let budget = limits.budget(game, engine.move_overhead, default);
        if budget.time.is_none() {
            engine.forget_old_games();
        }
        let (started, depth, quiet) = (budget.started, limits.depth, Timer::every(QUIET));
        Ok(Self {
            engine,
            budget,
            nodes: 0,
            depth,
            threads,
            started,
            line: None,
            proof_depth: 0,
            proof: None,
            is_following: false,
            quiet,
            listener,
        })
    }

    /// A budget of `percent` of what is left.
    pub fn share(&self, percent: u32) -> Budget {
        self.budget.share(percent, self.nodes)
    }

    /// A budget for a first look, too small to delay an answer that the book or the solver has at once.
    pub fn glance(&self) -> Budget {
        const NODES: u64 = 10_000;
        let share = self.share(10);
        Budget { nodes: Some(share.nodes.unwrap_or(NODES).min(NODES)), ..share }
    }

    pub fn is_spent(&self) -> bool {
        self.budget.is_spent(self.nodes)
    }

    /// Runs `work` as if only `percent` of what is left were all.
    pub fn within<T>(&mut self, percent: u32, work: impl FnOnce(&mut Self) -> T) -> T {
        let mut part = self.share(percent);
        part.nodes = part.nodes.map(|nodes| self.nodes + nodes);
        self.under(part, work)
    }

    fn under<T>(&mut self, budget: Budget, work: impl FnOnce(&mut Self) -> T) -> T {
        let whole = std::mem::replace(&mut self.budget, budget);
        let result = work(self);
        self.budget = whole;
        result
    }

    /// Runs `attempt`, which says whether it has settled the matter. A budget without end cannot be shared out, so
    /// it is spent as attempts of growing length.
    pub fn in_rounds(&mut self, mut attempt: impl FnMut(&mut Self) -> bool) {
        if self.budget.time.is_some() || self.budget.nodes.is_some() {
            attempt(self);
            return;
        }
        let mut time = FIRST_ROUND;
        while !self.under(Budget { time: Some(time), ..self.share(100) }, &mut attempt) && !self.is_spent() {
            time = time.saturating_mul(4);
        }
    }
}

/// Proofs.
impl Run<'_> {
    /// A request for a verdict and its move, with the engine's settings.
    pub fn request(&self, precision: Precision, budget: Budget) -> solve::Request {
        solve::Request {
            precision,
            depth: self.depth,
            wants_move: true,
            use_book: self.engine.own_book,
            threads: self.threads,
            ..solve::Request::exact(budget)
        }
    }

    pub fn prove(&mut self, game: &Game, request: &solve::Request) -> Solution {
        let solution = self.engine.solver.prove(game, request, &mut |progress| self.proving(progress));
        self.nodes += solution.nodes;
        solution
    }

    /// As [`Self::prove`], where that is the whole question, so that reports can say how it stands.
    pub fn prove_alone(&mut self, game: &Game, request: &solve::Request) -> Solution {
        let solution = self.engine.solver.prove(game, request, &mut |progress| {
            let Known { at_least, at_most } = progress.stage.known;
            self.proof = Some(ProofState { at_least, at_most, fraction: progress.fraction });
            self.proving(progress);
        });
        (self.nodes, self.proof) = (self.nodes + solution.nodes, None);
        solution
    }

    /// Proves what it can about each of `moves`, and tells `learn` of each step forward.
    pub fn prove_each(
        &mut self,
        game: &Game,
        moves: &[Move],
        request: &solve::Request,
        mut learn: impl FnMut(&mut Self, Move, solve::Verdict),
    ) -> MoveVerdicts {
        let verdicts = self.engine.solver.analyze(game, moves, request, &mut |event| match event {
            AnalysisEvent::Progress(progress) => self.proving(progress),
            AnalysisEvent::Proved(mv, verdict) => learn(self, mv, verdict),
        });
        self.nodes += verdicts.nodes;
        verdicts
    }
}

/// Events.
impl Run<'_> {
    /// Passes on a report of the search now running.
    pub fn relay(&mut self, report: &Report) {
        self.line = Some(report.into());
        self.tell_progress(report.nodes);
    }

    /// As [`Self::relay`], but quietly while the search is only catching up with an earlier one.
    pub fn searching(&mut self, report: &Report) {
        if self.line.as_ref().is_none_or(|deepest| report.depth >= deepest.depth) {
            self.relay(report);
        } else {
            self.working(report.nodes);
        }
    }

    /// Shows another line from the next report on.
    pub fn prefer(&mut self, line: Option<Line>) {
        self.line = line;
    }

    /// Reports the line that was chosen, once every part has ended.
    pub fn conclude(&mut self, line: &Line) {
        self.line = Some(line.clone());
        self.tell_progress(0);
    }

    /// From now on, proofs show only that they are alive.
    pub fn follow_quietly(&mut self) {
        self.is_following = true;
    }

    fn proving(&mut self, progress: ProofProgress) {
        if self.is_following {
            return self.working(progress.nodes);
        }
        let is_news = self.line.is_none() && progress.stage.depth != self.proof_depth;
        self.proof_depth = progress.stage.depth;
        if is_news { self.tell_progress(progress.nodes) } else { self.working(progress.nodes) }
    }

    /// Shows now and then that the part now running is alive.
    pub fn working(&mut self, nodes: u64) {
        if self.quiet.is_due() {
            self.tell_progress(nodes);
        }
    }

    pub fn tell(&mut self, event: Event) {
        if (self.listener)(event).is_break() {
            self.budget.stop.request();
        }
    }

    fn tell_progress(&mut self, running_nodes: u64) {
        self.quiet.restart();
        let line = self.line.take();
        self.tell(Event::Progress(Progress {
            depth: line.as_ref().map_or(self.proof_depth, |line| line.depth),
            value: line.as_ref().map(|line| line.value),
            line: line.as_ref().map_or(&[], |line| &line.moves),
            nodes: self.nodes + running_nodes,
            elapsed: self.started.elapsed(),
            proof: self.proof,
        }));
        self.line = line;
    }
}
