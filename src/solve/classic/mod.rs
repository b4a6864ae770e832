//! The exact solver for classic Connect Four.

mod follow_up;
mod node;
mod ordering;
mod root;
mod score;
mod search;
mod teamwork;
#[cfg(test)]
mod tests;

use std::sync::{Mutex, PoisonError};

use self::{
    root::Finding,
    search::{Search, Workspace},
    teamwork::Claims,
};
use super::{
    Precision, Progress, Request, Solution, Solver, Verdict,
    crew::{Meter, together},
    lanes::{Isa, Laned, with_isa},
    memory::{Memory, Tenant},
};
use crate::game::{Move, Position, Shape, Size, Variant, with_shape};

/// The size of a thread's own table, which should share the second-level cache with little else.
const LOCAL_TABLE_WORDS: usize = 1 << 15;

/// The threads' own tables, kept from one request to the next.
#[derive(Default)]
pub struct LocalTables(Mutex<Vec<Memory>>);

impl LocalTables {
    fn lend<T>(&self, work: impl FnOnce(&Memory) -> T) -> T {
        let idle = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let memory = idle().pop().unwrap_or_else(|| Memory::new(1));
        let result = work(&memory);
        idle().push(memory);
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
        let size = position.size();
        let tenant = Tenant { variant: Variant::Classic, size, drawn: Vec::new() };
        let shared = self.memory.lease(&tenant);
        let claims = (request.threads > 1).then(Claims::new);
        let (finding, nodes) = together(request.threads, &request.budget, report, &|meter| {
            self.local_tables.lend(|local| {
                let local = local.lease(&tenant);
                let local = &local.words()[..LOCAL_TABLE_WORDS];
                let workspace = Workspace { shared: shared.words(), local, claims: claims.as_ref() };
                with_shape!(size, |shape| with_isa!(self.instructions, |isa| run(
                    shape, isa, meter, workspace, position, request
                )))
            })
        });
        let verdict = match (finding.bounds.verdict(size, position.discs()), request.precision) {
            (Verdict::Win { .. }, Precision::Weak) => Verdict::Win { plies: None },
            (Verdict::Loss { .. }, Precision::Weak) => Verdict::Loss { plies: None },
            (verdict, _) => verdict,
        };
        Solution { verdict, best: Some(Move::Drop(finding.best)), nodes }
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
