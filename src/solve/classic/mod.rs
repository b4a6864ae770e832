//! The exact solver for classic Connect Four.

mod endgame;
mod node;
mod ordering;
mod queue;
mod root;
mod score;
mod search;
mod teamwork;
#[cfg(test)]
mod tests;
mod training;
mod weights;

use std::sync::{Mutex, PoisonError, atomic::AtomicU64};

use self::{
    ordering::Weights,
    root::Finding,
    search::{Search, Workspace},
    teamwork::Claims,
};
pub use self::{score::Score, training::Trainer};
use super::{
    Progress, Request, Solution, Solver, Verdict,
    crew::{Meter, together},
    lanes::{Isa, Laned, with_isa},
    memory::{Block, Tenant},
    table::Tiers,
};
use crate::game::{Move, Position, Shape, Size, Variant, with_shape};

/// The size of a thread's own table, which should share the second-level cache with little else.
const LOCAL_TABLE_WORDS: usize = 1 << 15;

/// About one node in this many leaves an entry in the shared table.
const NODES_PER_ENTRY: u64 = 4;

/// The threads' own tables, kept from one request to the next.
#[derive(Default)]
pub struct LocalTables(Mutex<Vec<(Size, Block)>>);

impl LocalTables {
    fn lend<T>(&self, size: Size, work: impl FnOnce(&[AtomicU64]) -> T) -> T {
        let idle = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = idle().pop().filter(|(kept_for, _)| *kept_for == size);
        let (_, block) = kept.unwrap_or_else(|| (size, Block::smallest()));
        let result = work(&block.words()[..LOCAL_TABLE_WORDS]);
        idle().push((size, block));
        result
    }
}

impl Solver {
    /// Solves a position that is not over.
    pub(super) fn prove_classic(
        &self,
        position: &Position,
        request: &Request,
        report: &mut dyn FnMut(Progress),
    ) -> Solution {
        self.prove_classic_with(&weights::WEIGHTS, position, request, report)
    }

    fn prove_classic_with(
        &self,
        weights: &Weights,
        position: &Position,
        request: &Request,
        report: &mut dyn FnMut(Progress),
    ) -> Solution {
        let size = position.size();
        let tenant = Tenant { variant: Variant::Classic, size, drawn: Vec::new() };
        let Some(lease) = self.memory.lease(&tenant, &request.budget) else {
            return Solution { verdict: Verdict::Unknown { refuted: 0 }, best: None, nodes: 0 };
        };
        let claims = (request.threads > 1).then(Claims::new);
        let tiers = Tiers::new(lease.words(), NODES_PER_ENTRY);
        // Threads that share a position must agree on the table throughout.
        let shared = if claims.is_some() { tiers.large_only() } else { tiers };
        let (finding, nodes) = together(request.threads, &request.budget, report, &|meter| {
            self.local_tables.lend(size, |local| {
                let workspace = Workspace { shared, local, claims: claims.as_ref(), weights };
                with_shape!(size, |shape| with_isa!(self.instructions, |isa| run(
                    shape, isa, meter, workspace, position, request
                )))
            })
        });
        tiers.add_work(nodes);
        let verdict = finding.bounds.verdict(size, position.discs());
        Solution { verdict, best: verdict.is_proved().then_some(Move::Drop(finding.best)), nodes }
    }
}

fn run<S: Shape<Cells: Laned>>(
    shape: S,
    isa: impl Isa,
    meter: Meter<'_>,
    workspace: Workspace<'_>,
    position: &Position,
    request: &Request,
) -> Finding {
    let board = position.board(&shape);
    if const { S::MAX_COLUMNS <= 8 } {
        Search::<_, _, 8>::new(shape, isa, meter, workspace).close_in(board, request)
    } else {
        Search::<_, _, { Size::MAX_COLUMNS.next_multiple_of(8) }>::new(shape, isa, meter, workspace)
            .close_in(board, request)
    }
}
