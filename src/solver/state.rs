//! The choice between the books and the search of each variant.

use std::sync::{
    Mutex,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use super::{
    ProofProgress, ProofRequest, Solution, books, classic,
    popout::{Atlas, Graph, Situation},
    short_wins,
    table::Storage,
    terms::Priority,
};
use crate::{
    book::Book,
    game::{Game, Position, Rules, Variant},
    sys::{
        lock::{lock, unless_busy},
        memory::{Block, NoMemory},
        simd::InstructionSet,
    },
};

/// An exact solver for both variants, with a table that it keeps from one position to the next.
pub struct Solver {
    pub(super) storage: Storage,
    /// The threads' own tables in classic.
    pub(super) local_tables: Mutex<Vec<(Rules, Block, Box<classic::Habits>)>>,
    /// One request at a time has each of these.
    pub(super) atlas: Mutex<Option<Atlas>>,
    pub(super) graph: Mutex<Option<Graph>>,
    pub(super) instructions: InstructionSet,
    /// Whether a proof has filled its memory since anyone last asked.
    pub(super) has_run_out: AtomicBool,
    /// A book that is consulted before the built-in ones.
    pub book: Option<Book>,
    /// The weights of a move ordering that is on trial, in place of the built-in ones.
    pub(super) weights: Option<Vec<Priority>>,
}

impl Solver {
    /// A solver with a table of `hash_mib` MiB, which is not allocated before it is needed.
    pub fn new(hash_mib: usize) -> Self {
        let (local_tables, atlas, graph, has_run_out, book, weights) = Default::default();
        let (storage, instructions) = (Storage::new(hash_mib), InstructionSet::chosen());
        Self { storage, local_tables, atlas, graph, instructions, has_run_out, book, weights }
    }

    /// Allocates the table unless that is done. After an error a smaller table serves.
    pub fn allocate(&mut self) -> Result<(), NoMemory> {
        self.storage.allocate()
    }

    /// Forgets what earlier requests found, apart from any that are still running.
    pub fn clear(&self) {
        self.storage.clear();
        lock(&self.local_tables).clear();
        self.free_unless_for(None);
    }

    /// Gives the memory of the atlas and the graph back when the solver has moved on to other rules.
    fn free_unless_for(&self, rules: Option<Rules>) {
        unless_busy(self.atlas.try_lock())
            .and_then(|mut kept| kept.take_if(|atlas| Some(atlas.rules()) != rules));
        unless_busy(self.graph.try_lock())
            .and_then(|mut kept| kept.take_if(|graph| Some(graph.scope.rules) != rules));
    }

    /// Whether a proof has filled its memory since the last call.
    pub fn has_run_out_of_memory(&self) -> bool {
        self.has_run_out.swap(false, Relaxed)
    }

    /// The most plies that a PopOut game lasts, if a proof has shown who wins but not how soon. Each move of that proof lowers it.
    pub fn most_plies(&self, position: &Position) -> Option<u32> {
        let graph = unless_busy(self.graph.try_lock())?;
        graph.as_ref().filter(|graph| graph.scope.rules == position.rules())?.most_plies(position)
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

    /// The nodes that the search itself takes from an empty table, with its moves ordered by these weights.
    pub fn nodes_with(&mut self, weights: Vec<Priority>, game: &Game, request: &ProofRequest) -> u64 {
        self.clear();
        self.weights = Some(weights);
        match game.variant() {
            Variant::Classic => classic::prove(self, game.position(), request, &mut |_| {}).nodes,
            Variant::PopOut => self.take_turns(&Situation::of(game), request, &mut |_| {}).nodes,
        }
    }

    pub(super) fn search(
        &self,
        game: &Game,
        request: &ProofRequest,
        report: &mut dyn FnMut(ProofProgress),
    ) -> Solution {
        self.free_unless_for(Some(game.rules()));
        match game.variant() {
            Variant::Classic => {
                short_wins::prove_beside(game.position(), request, report, |request, report| {
                    classic::prove(self, game.position(), request, report)
                })
            }
            Variant::PopOut => self.prove_popout(game, request, report),
        }
    }
}
