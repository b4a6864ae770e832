//! One request, from its tables and threads down to a search of the right kind.

use super::{
    habits::Habits,
    lessons::Notebook,
    ordering::Weights,
    root::{Finding, RootQuery},
    score::Score,
    search::{Search, Workspace},
    weights::WEIGHTS,
};
use crate::{
    game::{AnyWidth, Move, Position, Shape, Size, with_shape},
    solver::{
        Attempt, Claim, Goal, NodeCounter, ProofProgress, ProofRequest, Solution, Solver,
        table::{Scope, Tiers},
        terms::WeightTable,
    },
    sys::{
        active::ActiveThreads,
        counter::{Pace, together},
        lock::lock,
        memory::Block,
        simd::{HasLanes, Isa, Lanes, with_isa},
    },
};

/// Solves a position that is not over.
pub fn prove(
    solver: &Solver,
    position: &Position,
    request: &ProofRequest,
    report: &mut dyn FnMut(ProofProgress),
) -> Solution {
    let query = RootQuery { position, request, only: None, last: None };
    let Some((finding, nodes)) = search(solver, query, &Notebook::closed(), report) else {
        return Solution::unknown(0);
    };
    let verdict = finding.range.bounds(position.size(), position.discs()).verdict();
    Solution { verdict, best: verdict.is_proved().then_some(Move::Drop(finding.best)), nodes }
}

/// Tests one claim, whose goal is a win or no loss.
pub fn test(solver: &Solver, claim: &Claim, request: &ProofRequest, notebook: &Notebook) -> Attempt {
    let position = &claim.position;
    let query = RootQuery { position, request, only: Some(Score::of_goal(claim.goal)), last: claim.last };
    let Some((Finding { range, best }, nodes)) = search(solver, query, notebook, &mut |_| {}) else {
        return Attempt::default();
    };
    let goals = || [Goal::NoLoss, Goal::Win].into_iter();
    let reached = goals().rfind(|&goal| range.lower >= Score::of_goal(goal));
    let missed = goals().find(|&goal| range.upper < Score::of_goal(goal));
    Attempt { reached, missed, best: Some(Move::Drop(best)), nodes }
}

/// What is found, and the nodes that it took. `None` if other work keeps the table until the budget is spent.
fn search(
    solver: &Solver,
    query: RootQuery<'_>,
    notebook: &Notebook,
    report: &mut dyn FnMut(ProofProgress),
) -> Option<(Finding, u64)> {
    let (rules, request) = (query.position.rules(), query.request);
    let on_trial = solver.weights.as_deref().map(Weights::from_slice);
    let weights = on_trial.as_ref().unwrap_or(&WEIGHTS);
    let lease = solver.storage.lease(&Scope::from(rules), &request.budget)?;
    let active = ActiveThreads::among(request.threads);
    let shared = Tiers::new(lease.words());
    Some(together(Pace::SOLVER, request.threads, &request.budget, report, &|counter| {
        let kept = lock(&solver.local_tables).pop().filter(|(kept_for, ..)| *kept_for == rules);
        let (_, block, habits) = kept.unwrap_or_else(|| (rules, Block::largest(1).0, Habits::new()));
        let (local, active) = (block.words(), active.as_ref());
        let workspace = Workspace { shared, local, habits: &habits, active, weights, notebook };
        let finding = with_isa!(solver.instructions, |isa| run_in_shape(isa, counter, workspace, query));
        lock(&solver.local_tables).push((rules, block, habits));
        finding
    }))
}

fn run_in_shape<I: Isa>(isa: I, counter: NodeCounter, workspace: Workspace, query: RootQuery) -> Finding {
    let rules = query.position.rules();
    // The widest boards that can be solved have four rows. Where there are vectors, they are worth a copy of the search.
    if const { I::Lanes64::COUNT > 1 } && AnyWidth::<4>::suits(rules) {
        return run(AnyWidth::<4>::new(rules), isa, counter, workspace, query);
    }
    with_shape!(rules, |shape| run(shape, isa, counter, workspace, query))
}

fn run<S: Shape<Cells: HasLanes>>(
    shape: S,
    isa: impl Isa,
    counter: NodeCounter,
    workspace: Workspace,
    query: RootQuery,
) -> Finding {
    if const { S::MAX_COLUMNS <= 8 } {
        Search::<_, _, 8>::new(shape, isa, counter, workspace).narrow_score(query)
    } else {
        Search::<_, _, { Size::MAX_COLUMNS.next_multiple_of(8) }>::new(shape, isa, counter, workspace)
            .narrow_score(query)
    }
}
