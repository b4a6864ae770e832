//! One request, from its tables and threads down to a search of the right kind.

use super::{
    ordering::Weights,
    root::{Finding, RootQuery},
    score::Score,
    search::{Search, Workspace},
    weights::weights_for,
};
use crate::{
    game::{AnyWidth, Move, Position, Shape, Size, with_shape},
    solver::{
        Attempt, Claim, Goal, NodeCounter, ProofProgress, ProofRequest, Solution,
        resources::Resources,
        table::{Scope, Tiers},
    },
    sys::{
        active::ActiveThreads,
        counter::{Pace, together},
        simd::{HasLanes, Isa, with_isa},
    },
    value::Verdict,
};

/// Solves a position that is not over.
pub fn prove(
    resources: &Resources,
    position: &Position,
    request: &ProofRequest,
    report: &mut dyn FnMut(ProofProgress),
) -> Solution {
    prove_with(resources, weights_for(position.size()).1, position, request, report)
}

pub fn prove_with(
    resources: &Resources,
    weights: &Weights,
    position: &Position,
    request: &ProofRequest,
    report: &mut dyn FnMut(ProofProgress),
) -> Solution {
    let query = RootQuery { position, request, only: None, last: None };
    let Some((finding, nodes)) = search(resources, weights, query, report) else {
        return Solution { verdict: Verdict::Unknown { refuted: 0 }, best: None, nodes: 0 };
    };
    let verdict = finding.bounds.verdict(position.size(), position.discs());
    Solution { verdict, best: verdict.is_proved().then_some(Move::Drop(finding.best)), nodes }
}

/// Tests one claim, whose goal is a win or no loss.
pub fn test(resources: &Resources, claim: &Claim, request: &ProofRequest) -> Attempt {
    let position = &claim.position;
    let query = RootQuery { position, request, only: Some(Score::of_goal(claim.goal)), last: claim.last };
    let Some((Finding { bounds, best }, nodes)) =
        search(resources, weights_for(position.size()).1, query, &mut |_| {})
    else {
        return Attempt::default();
    };
    let goals = [Goal::NoLoss, Goal::Win].into_iter();
    Attempt {
        reached: goals.clone().rfind(|&goal| bounds.lower >= Score::of_goal(goal)),
        missed: { goals }.find(|&goal| bounds.upper < Score::of_goal(goal)),
        best: Some(Move::Drop(best)),
        nodes,
    }
}

/// What is found, and the nodes that it took. `None` if other work keeps the table until the budget is spent.
fn search(
    resources: &Resources,
    weights: &Weights,
    query: RootQuery<'_>,
    report: &mut dyn FnMut(ProofProgress),
) -> Option<(Finding, u64)> {
    let (rules, request) = (query.position.rules(), query.request);
    let lease = resources.storage.lease(&Scope::from(rules), &request.budget)?;
    let active = ActiveThreads::among(request.threads);
    let shared = Tiers::new(lease.words());
    Some(together(Pace::SOLVER, request.threads, &request.budget, report, &|counter| {
        resources.local_tables.lend(rules, |local| {
            let workspace = Workspace { shared, local, active: active.as_ref(), weights };
            // The widest boards that can be solved have four rows, and are worth a copy of the search to themselves.
            with_isa!(resources.instructions, |isa| match AnyWidth::<4>::new(rules) {
                Some(shape) => run(shape, isa, counter, workspace, query),
                None => with_shape!(rules, |shape| run(shape, isa, counter, workspace, query)),
            })
        })
    }))
}

fn run<S: Shape<Cells: HasLanes>>(
    shape: S,
    isa: impl Isa,
    counter: NodeCounter<'_>,
    workspace: Workspace<'_>,
    query: RootQuery<'_>,
) -> Finding {
    if const { S::MAX_COLUMNS <= 8 } {
        Search::<_, _, 8>::new(shape, isa, counter, workspace).narrow_score(query)
    } else {
        Search::<_, _, { Size::MAX_COLUMNS.next_multiple_of(8) }>::new(shape, isa, counter, workspace)
            .narrow_score(query)
    }
}
