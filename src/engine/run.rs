//! One call of the engine: a budget that several searches and proofs share.

use super::{
    Engine, EngineError, Limits,
    limits::Effort,
    reporter::{Listener, Reporter},
};
use crate::{
    eval::{Heuristic, Judge},
    game::{Game, Move},
    search::{Focus, MAX_DEPTH, SearchRequest, minimax::Pruning},
    solver::{Precision, ProofProgress, ProofRequest, Solution},
    sys::time::Budget,
    value::Verdict,
};

pub struct Run<'a> {
    pub engine: &'a Engine,
    pub budget: Budget,
    /// The nodes of the parts that have ended.
    pub nodes: u64,
    pub depth: Option<u32>,
    pub threads: usize,
    pub reporter: Reporter<'a>,
}

impl<'a> Run<'a> {
    /// Checks a question about the whole position of a game that goes on, and starts its clock.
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
        let reporter = Reporter::new(&budget, listener);
        Ok(Self { engine, budget, nodes: 0, depth: limits.depth, threads, reporter })
    }

    /// A budget of `percent` of what is left.
    pub fn share(&self, percent: u32) -> Budget {
        self.budget.share(percent, self.nodes)
    }

    pub fn is_spent(&self) -> bool {
        self.budget.is_spent(self.nodes)
    }

    /// Runs `work` as if `part`, which starts now, were all that is left.
    pub fn within<T>(&mut self, mut part: Budget, work: impl FnOnce(&mut Self) -> T) -> T {
        part.nodes = part.nodes.map(|nodes| self.nodes.saturating_add(nodes));
        let whole = std::mem::replace(&mut self.budget, part);
        let result = work(self);
        self.budget = whole;
        result
    }

    /// A request for the best move, with the engine's settings.
    pub fn search_request(&self, heuristic: Heuristic, game: &Game, budget: Budget) -> SearchRequest {
        let (judge, techniques) =
            (Judge::new(heuristic, game.rules(), self.engine.network.as_ref()), Pruning::Full.techniques());
        let depth = self.depth.unwrap_or(MAX_DEPTH);
        SearchRequest { budget, depth, judge, focus: Focus::Best, threads: self.threads, techniques }
    }

    /// A request for a verdict and its move, with the engine's settings.
    pub fn request(&self, precision: Precision, budget: Budget) -> ProofRequest {
        ProofRequest {
            precision,
            depth: self.depth,
            wants_move: true,
            use_book: self.engine.own_book,
            threads: self.threads,
            ..ProofRequest::exact(budget)
        }
    }

    /// A proof that is one part of the question, and so shows only that it is alive.
    pub fn prove(&mut self, game: &Game, request: &ProofRequest) -> Solution {
        self.prove_and_report(game, request, |reporter, _, nodes| reporter.working(nodes))
    }

    /// What can be proved of one legal move, for the side that makes it. The request's depth counts the move.
    pub fn prove_move(&mut self, game: &Game, mv: Move, request: &ProofRequest) -> Verdict {
        let depth = request.depth.map(|depth| depth.saturating_sub(1));
        let request = ProofRequest { depth, wants_move: false, ..request.clone() };
        let prove = |next: &mut Game| {
            Verdict::on_last_move(next)
                .unwrap_or_else(|| self.prove(next, &request).verdict.one_ply_earlier())
        };
        game.for_trying_moves().after(mv, prove).unwrap_or(Verdict::Unknown { refuted: 0 })
    }

    /// A proof that is the whole question, so that reports can say how it stands.
    pub fn prove_alone(&mut self, game: &Game, request: &ProofRequest) -> Solution {
        self.prove_and_report(game, request, Reporter::proving)
    }

    fn prove_and_report(
        &mut self,
        game: &Game,
        request: &ProofRequest,
        report: fn(&mut Reporter<'a>, ProofProgress, u64),
    ) -> Solution {
        let Self { engine, nodes, reporter, .. } = self;
        let solution = engine.solver.prove(game, request, &mut |progress| {
            if engine.solver.has_run_out_of_memory() {
                reporter.out_of_memory();
            }
            report(reporter, progress, *nodes + progress.nodes)
        });
        *nodes += solution.nodes;
        let gave_up = !solution.verdict.is_proved()
            && request.depth.is_none()
            && !request.budget.is_spent(solution.nodes);
        if engine.solver.has_run_out_of_memory() || gave_up {
            reporter.out_of_memory();
        }
        solution
    }
}
