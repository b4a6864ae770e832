//! One request, from its tables and threads down to a search of the right kind.

use super::{
    ordering::Weights,
    root::Finding,
    search::{Search, Workspace},
    teamwork::Headcount,
    weights::weights_for,
};
use crate::{
    game::{AnyWidth, Move, Position, Shape, Size, with_shape},
    lanes::{HasLanes, Isa, with_isa},
    solve::{
        ProofProgress, Request, Solution, Verdict,
        counter::{NodeCounter, together},
        resources::Resources,
        table::{Scope, Tiers},
    },
};

/// Solves a position that is not over.
pub fn prove(
    resources: &Resources,
    position: &Position,
    request: &Request,
    report: &mut dyn FnMut(ProofProgress),
) -> Solution {
    prove_with(resources, weights_for(position.size()).1, position, request, report)
}

pub fn prove_with(
    resources: &Resources,
    weights: &Weights,
    position: &Position,
    request: &Request,
    report: &mut dyn FnMut(ProofProgress),
) -> Solution {
    let (rules, size) = (position.rules(), position.size());
    let Some(lease) = resources.storage.lease(&Scope { rules, drawn: Vec::new() }, &request.budget) else {
        return Solution { verdict: Verdict::Unknown { refuted: 0 }, best: None, nodes: 0 };
    };
    let headcount = (request.threads > 1).then(Headcount::new);
    let shared = Tiers::new(lease.words());
    let (finding, nodes) = together(request.threads, &request.budget, report, &|counter| {
        resources.local_tables.lend(rules, |local| {
            let workspace = Workspace { shared, local, headcount: headcount.as_ref(), weights };
            // The widest boards that can be solved have four rows, and are worth a copy of the search to themselves.
            with_isa!(resources.instructions, |isa| match AnyWidth::<4>::new(rules) {
                Some(shape) => run(shape, isa, counter, workspace, position, request),
                None => with_shape!(rules, |shape| run(shape, isa, counter, workspace, position, request)),
            })
        })
    });
    let verdict = finding.bounds.verdict(size, position.discs());
    Solution { verdict, best: verdict.is_proved().then_some(Move::Drop(finding.best)), nodes }
}

fn run<S: Shape<Cells: HasLanes>>(
    shape: S,
    isa: impl Isa,
    counter: NodeCounter<'_>,
    workspace: Workspace<'_>,
    position: &Position,
    request: &Request,
) -> Finding {
    if const { S::MAX_COLUMNS <= 8 } {
        Search::<_, _, 8>::new(shape, isa, counter, workspace).narrow_score(position, request)
    } else {
        Search::<_, _, { Size::MAX_COLUMNS.next_multiple_of(8) }>::new(shape, isa, counter, workspace)
            .narrow_score(position, request)
    }
}
