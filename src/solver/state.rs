//! The choice between the books and the search of each variant.

use crate::{
    book::Book,
    game::{Game, Position, Rules, Variant},
    sys::memory::NoMemory,
};
use std::sync::atomic::Ordering::Relaxed;

use super::{
    ProofProgress, ProofRequest, Solution, books, classic,
    popout::{self, PopOutSolver, SharedAtlas, SharedGraph},
    resources::Resources,
    short_wins,
    table::unless_busy,
};

/// An exact solver for both variants, with a table that it keeps from one position to the next.
pub struct Solver {
    pub(super) resources: Resources,
    atlas: SharedAtlas,
    graph: SharedGraph,
    /// A book that is consulted before the built-in ones.
    book: Option<Book>,
}

impl Default for Solver {
    /// A solver with a table of 256 MiB.
    fn default() -> Self {
        Self::new(Self::DEFAULT_HASH_MIB)
    }
}

impl Solver {
    pub const DEFAULT_HASH_MIB: usize = 256;

    /// A solver with a table of `hash_mib` MiB, which is not allocated before it is needed.
    pub fn new(hash_mib: usize) -> Self {
        Self {
            resources: Resources::new(hash_mib),
            atlas: SharedAtlas::default(),
            graph: SharedGraph::default(),
            book: None,
        }
    }

    /// Changes the size of the table, which forgets its entries.
    pub fn set_hash(&mut self, hash_mib: usize) {
        *self = Self { book: self.book.take(), ..Self::new(hash_mib) };
    }

    pub fn set_book(&mut self, book: Option<Book>) {
        self.book = book;
    }

    /// Allocates the table unless that is done. After an error a smaller table serves.
    pub fn allocate(&mut self) -> Result<(), NoMemory> {
        self.resources.storage.allocate()
    }

    /// Forgets what earlier requests found, apart from any that are still running.
    pub fn clear(&self) {
        self.resources.clear();
        self.atlas.clear();
        self.free_graph_unless(|_| false);
    }

    fn free_graph_unless(&self, is_of_use: impl Fn(Rules) -> bool) {
        if let Some(mut graph) = unless_busy(self.graph.try_lock()) {
            graph.take_if(|graph| !is_of_use(graph.scope().rules));
        }
    }

    /// Whether a proof has filled its memory since the last call.
    pub fn has_run_out_of_memory(&self) -> bool {
        self.resources.has_run_out.swap(false, Relaxed)
    }

    /// The most plies that a PopOut game lasts, if a proof has shown who wins but not how soon. Each move of that proof lowers it.
    pub fn most_plies(&self, position: &Position) -> Option<u32> {
        let graph = unless_busy(self.graph.try_lock())?;
        graph.as_ref().filter(|graph| graph.scope().rules == position.rules())?.most_plies(position)
    }

    /// Solves a game that is not over. Threads may call this at once; they share the table.
    pub fn prove(
        &self,
        game: &Game,
        request: &ProofRequest,
        report: &mut dyn FnMut(ProofProgress),
    ) -> Solution {
        let listed = request.use_book.then(|| books::consult(self.book.as_ref(), game, request)).flatten();
        let solution = match listed {
            None => self.search(game, request, report),
            Some(listed) if listed.best.is_some() || !request.wants_move => listed,
            Some(listed) => {
                let found = self.search(
                    game,
                    &ProofRequest { expected: Some(listed.verdict), ..request.clone() },
                    report,
                );
                if request.precision.is_met_by(found.verdict) {
                    found
                } else {
                    Solution { nodes: found.nodes, ..listed }
                }
            }
        };
        Solution { verdict: request.precision.of(solution.verdict), ..solution }
    }

    pub(super) fn search(
        &self,
        game: &Game,
        request: &ProofRequest,
        report: &mut dyn FnMut(ProofProgress),
    ) -> Solution {
        self.atlas.free_unless_for(game);
        self.free_graph_unless(|rules| rules == game.rules());
        match game.variant() {
            Variant::Classic => {
                short_wins::prove_beside(game.position(), request, report, |request, report| {
                    classic::prove(&self.resources, game.position(), request, report)
                })
            }
            Variant::PopOut => self.popout().prove(game, request, report),
        }
    }

    pub(super) fn popout(&self) -> PopOutSolver<'_> {
        PopOutSolver {
            resources: &self.resources,
            atlas: &self.atlas,
            graph: &self.graph,
            weights: &popout::WEIGHTS,
        }
    }
}

#[cfg(test)]
impl Solver {
    pub(super) fn on(instructions: crate::sys::simd::InstructionSet) -> Self {
        Self { resources: Resources { instructions, ..Resources::new(1) }, ..Self::new(1) }
    }
}
