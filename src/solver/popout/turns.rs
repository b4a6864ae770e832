//! Sharing one request between the two searches.
//!
//! The deepening finds the shortest win, and is the quicker where that is short. The graph finds draws and long wins, but not
//! their exact length. They take turns that grow, and both keep their work from one turn to the next.

use std::sync::{Mutex, atomic::Ordering::Relaxed};

use super::{
    Situation, WEIGHTS, Weights, deepening,
    graph::Graph,
    score::PlyScore,
    search::{Search, Shared},
};
use crate::{
    game::with_shape,
    solver::{
        Precision, ProofProgress, ProofRequest, Solution, Solver, Stage,
        table::{Scope, Tiers},
        terms::WeightTable,
    },
    sys::{
        active::ActiveThreads,
        counter::{Pace, together},
        lock::unless_busy,
        simd::with_isa,
        time::pause,
    },
    value::{Bounds, Verdict},
};

/// A deepening that gets this far within its head start is likely to be going round in circles.
const LIKELY_DRAW_PLIES: u32 = 32;
/// When the graph has filled its memory and no win is this short, the deepening would go on in vain.
const HOPELESS_PLIES: u32 = 48;
/// No turn is shorter.
const FEWEST_NODES: u64 = 1000;
/// The graph gets this part of the memory, and the table the rest.
const GRAPH_PART: usize = 4;

/// One request on its way.
struct Alternation<'a> {
    solver: &'a Solver,
    situation: &'a Situation,
    request: &'a ProofRequest,
    tables: Tiers<'a>,
    report: &'a mut dyn FnMut(ProofProgress),
    nodes: u64,
    /// The deepening has shown that neither side wins within so many plies.
    refuted: u32,
}

impl Solver {
    /// The answer is unknown only if the budget, the depth or the memory ends first.
    pub(in crate::solver) fn take_turns(
        &self,
        situation: &Situation,
        request: &ProofRequest,
        report: &mut dyn FnMut(ProofProgress),
    ) -> Solution {
        let scope = Scope { rules: situation.position.rules(), repetitions: situation.repetitions.clone() };
        let Some(lease) = self.storage.lease(&scope, &request.budget) else {
            return Solution::unknown(0);
        };
        let for_graph = lease.words().len() / GRAPH_PART;
        let tables = Tiers::new(lease.words()).sparing(for_graph);
        let mut turns =
            Alternation { solver: self, situation, request, tables, report, nodes: 0, refuted: 0 };
        let answer = match request.depth {
            Some(depth) => turns.deepen(depth, None),
            None => turns.alternate(&scope, for_graph * size_of::<u64>()),
        };
        Solution { nodes: turns.nodes, ..answer.unwrap_or(Solution::unknown(turns.refuted)) }
    }
}

impl Alternation<'_> {
    fn alternate(&mut self, scope: &Scope, graph_bytes: usize) -> Option<Solution> {
        let (position, request, shared) = (&self.situation.position, self.request, &self.solver.graph);
        let recall = |graph: &Graph| {
            let answer = graph.answer(position).filter(|_| &graph.scope == scope)?;
            Some(Solution { verdict: answer.verdict.without_length(), ..answer })
        };
        let mut outcome = unless_busy(shared.try_lock()).and_then(|graph| recall(graph.as_ref()?));
        let is_enough = |outcome: Option<Solution>| {
            outcome.is_some_and(|found| request.precision.is_met_by(found.verdict))
        };
        if !is_enough(outcome) {
            outcome = self.deepen(LIKELY_DRAW_PLIES, Some(request.head_start)).or(outcome);
        }
        let (mut held, mut is_out_of_memory) = (None, false);
        let mut turn = (request.head_start / 4).max(FEWEST_NODES);
        while !is_enough(outcome) && !request.budget.is_spent(self.nodes) {
            let last_depth = if is_out_of_memory { HOPELESS_PLIES } else { PlyScore::MAX_PLIES };
            let can_deepen = self.refuted < last_depth;
            let needs_graph = outcome.is_none() && !is_out_of_memory;
            if needs_graph && held.is_none() {
                held = unless_busy(shared.try_lock());
            }
            if let Some(kept) = held.as_mut().filter(|_| needs_graph) {
                // A graph that other positions have filled gives way.
                kept.take_if(|graph| {
                    &graph.scope != scope || graph.is_full() && !graph.is_too_small_for(position)
                });
                let graph = kept.get_or_insert_with(|| Graph::new(scope.clone(), graph_bytes));
                let share = match request.precision {
                    Precision::Exact if self.refuted < LIKELY_DRAW_PLIES => 1,
                    Precision::Exact | Precision::Weak => 8,
                };
                self.take_turn(PlyScore::MAX_PLIES, Some(turn.saturating_mul(share)), Some(graph));
                outcome = recall(graph);
                is_out_of_memory = outcome.is_none() && graph.is_too_small_for(position);
                self.solver.has_run_out.fetch_or(is_out_of_memory, Relaxed);
            } else if !can_deepen && needs_graph {
                let waiting = ProofProgress { stage: self.stage(), fraction: 0.0, nodes: self.nodes };
                (self.report)(waiting);
                pause();
            } else if !can_deepen {
                break;
            }
            if can_deepen && !is_enough(outcome) && !request.budget.is_spent(self.nodes) {
                held = held.filter(|_| outcome.is_none());
                outcome = self.deepen(last_depth, outcome.is_none().then_some(turn)).or(outcome);
            }
            turn = turn.saturating_add(turn / 2);
        }
        outcome
    }

    fn stage(&self) -> Stage {
        Stage { depth: self.refuted + 1, known: Bounds::refuted(self.refuted) }
    }

    /// An exact answer, if there is one within these limits.
    fn deepen(&mut self, depth: u32, nodes: Option<u64>) -> Option<Solution> {
        let answer = self.take_turn(depth, nodes, None)?;
        let Verdict::Unknown { refuted } = answer.verdict else { return Some(answer) };
        self.refuted = self.refuted.max(refuted);
        None
    }

    /// All threads deepen, except that the caller's works on the graph if it is given one.
    fn take_turn(&mut self, depth: u32, nodes: Option<u64>, graph: Option<&mut Graph>) -> Option<Solution> {
        let Self {
            solver,
            situation: Situation { position, repetitions },
            request,
            tables,
            nodes: before,
            refuted,
            ..
        } = *self;
        let (stage, weights) =
            (self.stage(), &solver.weights.as_deref().map_or(WEIGHTS, Weights::from_slice));
        let budget = request.budget.share(100, before).at_most(nodes);
        let (active, graph) = (ActiveThreads::among(request.threads), graph.map(Mutex::new));
        let report = &mut |progress: ProofProgress| {
            // A turn goes quickly over the depths that are done.
            let stage = if progress.stage.depth > refuted { progress.stage } else { stage };
            (self.report)(ProofProgress { stage, nodes: before + progress.nodes, ..progress });
        };
        let (answer, spent) = together(Pace::SOLVER, request.threads, &budget, report, &|mut counter| {
            let mut graph =
                graph.as_ref().filter(|_| counter.is_main_thread()).and_then(|graph| graph.lock().ok());
            counter.resume(stage);
            with_shape!(position.rules(), |shape| {
                let shared = Shared { shape, tables, repetitions, weights, active: active.as_ref() };
                with_isa!(solver.instructions, |isa| match &mut graph {
                    Some(graph) => {
                        _ = graph.improve(position, &mut Search::new(shared, isa, counter));
                        None
                    }
                    None => Some(deepening::deepen(shared, isa, counter, position.board(&shape), depth)),
                })
            })
        });
        self.nodes += spent;
        answer
    }
}
