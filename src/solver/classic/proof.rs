//! One request, from its tables and threads down to a search of the right kind.

use super::{
    ordering::Weights,
    root::{Finding, Task},
    score::Score,
    search::{Search, Workspace},
    teamwork::Headcount,
    weights::weights_for,
};
use crate::{
    game::{AnyWidth, Move, Position, Shape, Size, with_shape},
    solver::{
        Attempt, Claim, Goal, ProofProgress, ProofRequest, Solution,
        counter::{NodeCounter, together},
        resources::Resources,
        table::{Scope, Tiers},
    },
    sys::simd::{HasLanes, Isa, with_isa},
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
    let task = Task { position, request, only: None, last: None };
    let Some((finding, nodes)) = search(resources, weights, task, report) else {
        return Solution { verdict: Verdict::Unknown { refuted: 0 }, best: None, nodes: 0 };
    };
    let verdict = finding.bounds.verdict(position.size(), position.discs());
    Solution { verdict, best: verdict.is_proved().then_some(Move::Drop(finding.best)), nodes }
}

/// Tests one claim, whose goal is a win or no loss.
pub fn test(resources: &Resources, claim: &Claim, request: &ProofRequest) -> Attempt {
    let position = &claim.position;
    let task = Task { position, request, only: Some(Score::of_goal(claim.goal)), last: claim.last };
    let Some((Finding { bounds, best }, nodes)) =
        search(resources, weights_for(position.size()).1, task, &mut |_| {})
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
    task: Task<'_>,
    report: &mut dyn FnMut(ProofProgress),
) -> Option<(Finding, u64)> {
    let (rules, request) = (task.position.rules(), task.request);
    let lease = resources.storage.lease(&Scope { rules, drawn: Vec::new() }, &request.budget)?;
    let headcount = (request.threads > 1).then(Headcount::new);
    let shared = Tiers::new(lease.words());
    Some(together(request.threads, &request.budget, report, &|counter| {
        resources.local_tables.lend(rules, |local| {
            let workspace = Workspace { shared, local, headcount: headcount.as_ref(), weights };
            // The widest boards that can be solved have four rows, and are worth a copy of the search to themselves.
            with_isa!(resources.instructions, |isa| match AnyWidth::<4>::new(rules) {
                Some(shape) => run(shape, isa, counter, workspace, task),
                None => with_shape!(rules, |shape| run(shape, isa, counter, workspace, task)),
            })
        })
    }))
}

fn run<S: Shape<Cells: HasLanes>>(
    shape: S,
    isa: impl Isa,
    counter: NodeCounter<'_>,
    workspace: Workspace<'_>,
    task: Task<'_>,
) -> Finding {
    if const { S::MAX_COLUMNS <= 8 } {
        Search::<_, _, 8>::new(shape, isa, counter, workspace).narrow_score(task)
    } else {
        Search::<_, _, { Size::MAX_COLUMNS.next_multiple_of(8) }>::new(shape, isa, counter, workspace)
            .narrow_score(task)
    }
}
