//! What an engine keeps from one call to the next.

use std::{
    fmt,
    sync::{
        Mutex,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use super::EngineError;
use crate::{
    book::Book,
    eval::net::Network,
    game::MoveList,
    search::{Seed, minimax::Searcher, selective::Selective},
    solver::Solver,
    sys::{
        lock::lock,
        memory::{NoMemory, threads_that_fit},
    },
};

/// Books, an exact solver and a heuristic search, for games of any variant and size.
///
/// Every question borrows a [`Game`](crate::Game), runs on the caller's thread, and ends at its
/// [`Limits`](crate::Limits). Its listener hears of [`Event`](crate::Event)s at least once a second, and may
/// cancel it by returning [`Break`](std::ops::ControlFlow::Break); pass [`silent`](crate::silent) for none. A
/// question that is cut short still answers with what it has.
///
/// Threads may ask one engine at once. Those on the same variant and size share its table, and the others wait
/// their turn within their limits.
///
/// ```
/// use fourfall::{Engine, Game, Level, Limits, Rules, Strategy, Variant, silent};
///
/// // A bot for a board that is far too large to solve.
/// let engine = Engine::new();
/// let mut game = Game::new(Rules::new(Variant::PopOut, "12x9".parse()?));
/// for strategy in [Strategy::Level(Level::new(3)?), Strategy::Best] {
///     let choice = engine.choose(&game, strategy, &Limits::new().nodes(20_000), silent)?;
///     assert!(!choice.value.is_proved());
///     game.play(choice.mv)?;
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Engine {
    pub(super) solver: Solver,
    /// The searchers that no call is using.
    searchers: Mutex<Vec<Searcher>>,
    /// The selective searches that no call is using, with what their tables hold, and the size of a new one's table.
    selectives: Mutex<Vec<Selective>>,
    selective_mib: usize,
    pub(super) network: Option<Network>,
    pub(super) threads: usize,
    pub(super) multi_pv: usize,
    pub(super) own_book: bool,
    pub(crate) seed: Seed,
    pub(super) move_overhead: Duration,
    /// How many puzzles were asked for since the seed was set.
    pub(super) puzzles: AtomicU64,
    /// Whether the solver's table may hold entries from before the last `new_game`.
    table_is_old: AtomicBool,
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine")
            .field("threads", &self.threads)
            .field("own_book", &self.own_book)
            .finish_non_exhaustive()
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl Engine {
    /// The size of a new engine's table, in MiB.
    pub const DEFAULT_HASH_MIB: usize = 256;
    /// The largest table that may be asked for, in MiB.
    pub const MAX_HASH_MIB: usize = 1 << 25;
    /// The most threads that may be asked for.
    pub const MAX_THREADS: usize = 256;
    /// The most lines that may be asked for. No position has more moves.
    pub const MAX_MULTI_PV: usize = MoveList::CAPACITY;
    /// A new engine's [move overhead](Self::set_move_overhead).
    pub const DEFAULT_MOVE_OVERHEAD: Duration = Duration::from_millis(20);

    /// An engine with one thread and the built-in books. Its table is not allocated before it is needed.
    pub fn new() -> Self {
        Self {
            solver: Solver::new(Self::DEFAULT_HASH_MIB),
            searchers: Mutex::default(),
            selectives: Mutex::default(),
            selective_mib: selective_mib(Self::DEFAULT_HASH_MIB),
            network: None,
            threads: 1,
            multi_pv: 1,
            own_book: true,
            seed: Seed::default(),
            move_overhead: Self::DEFAULT_MOVE_OVERHEAD,
            puzzles: AtomicU64::new(0),
            table_is_old: AtomicBool::new(false),
        }
    }

    /// A new engine for one question of up to `nodes`, with a table that is large enough for them, but not over
    /// `most_mib`. It is quick to make, and on one thread its answer is the same on every machine.
    pub fn for_nodes(nodes: u64, most_mib: usize) -> Self {
        const NODES_A_MIB: u64 = 1 << 15;
        let mut engine = Self::new();
        let mib = (nodes / NODES_A_MIB).max(2).min(most_mib as u64);
        _ = engine.set_hash(mib as usize);
        engine
    }

    /// Sets the most memory that the solver's table takes, and empties it. The search at full strength takes a
    /// sixteenth as much besides.
    pub fn set_hash(&mut self, mib: usize) -> Result<(), EngineError> {
        let solver =
            Solver::new(EngineError::check_count("the table's size in MiB", mib, Self::MAX_HASH_MIB)?);
        self.solver.book = std::mem::replace(&mut self.solver, solver).book;
        (self.selectives, self.selective_mib) = (Mutex::default(), selective_mib(mib));
        Ok(())
    }

    /// Sets how many threads work on a proof, and on a search at full strength. Fewer do if the system has no room for them.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), EngineError> {
        self.threads = EngineError::check_count("the number of threads", threads, Self::MAX_THREADS)?;
        Ok(())
    }

    /// How many of its threads the system has room for just now. Ask after [`allocate`](Self::allocate).
    pub fn available_threads(&self) -> usize {
        threads_that_fit(self.threads)
    }

    /// Sets how many of its best moves [`choose`](Self::choose) reports at full strength. It is 1 at first. With more, every move
    /// gets an exact score, so the best is searched less deeply.
    pub fn set_multi_pv(&mut self, lines: usize) -> Result<(), EngineError> {
        self.multi_pv = EngineError::check_count("the number of lines", lines, Self::MAX_MULTI_PV)?;
        Ok(())
    }

    /// Sets whether any book is consulted.
    pub fn set_own_book(&mut self, own_book: bool) {
        self.own_book = own_book;
    }

    /// Sets a book to consult before the built-in ones, in games of its variant and size.
    pub fn set_book(&mut self, book: Option<Book>) {
        self.solver.book = book;
    }

    /// Sets a network to use in place of the built-in one, in games of its variant and length of line.
    pub fn set_network(&mut self, network: Option<Network>) {
        (self.network, self.selectives) = (network, Mutex::default());
    }

    /// Sets what the chance choices of levels and puzzles follow from, and starts the series of puzzles again. With
    /// 0, the default, they differ every time.
    pub fn set_seed(&mut self, seed: u64) {
        (self.seed, self.puzzles) = (Seed(seed), AtomicU64::new(0));
    }

    /// Sets what a move is assumed to lose on its way to whoever keeps a [`Clock`](crate::Clock).
    pub fn set_move_overhead(&mut self, overhead: Duration) {
        self.move_overhead = overhead;
    }

    /// Reserves the table now rather than at the first proof. After an error a smaller table serves.
    pub fn allocate(&mut self) -> Result<(), NoMemory> {
        self.solver.allocate()
    }

    /// Makes the node counts and moves of what follows independent of earlier work, wherever no time limit is set.
    /// Answers are right without this call too.
    pub fn new_game(&mut self) {
        *self.table_is_old.get_mut() = true;
    }

    /// Timed work cannot come out the same anyway, and is better off with a warm table, whose entries stay true.
    pub(super) fn forget_old_games(&self) {
        if self.table_is_old.swap(false, Relaxed) {
            self.solver.clear();
            lock(&self.selectives).clear();
        }
    }

    pub(super) fn with_searcher<T>(&self, work: impl FnOnce(&mut Searcher) -> T) -> T {
        let mut searcher = lock(&self.searchers).pop().unwrap_or_default();
        let result = work(&mut searcher);
        lock(&self.searchers).push(searcher);
        result
    }

    /// Lends a selective search, which remembers the last call's positions unless it `starts_afresh`.
    pub(super) fn with_selective(&self, starts_afresh: bool, work: impl FnOnce(&Selective)) {
        let kept = lock(&self.selectives).pop().filter(|_| !starts_afresh);
        let mut selective = kept.unwrap_or_else(|| Selective::new(self.selective_mib));
        selective.next_position();
        work(&selective);
        lock(&self.selectives).push(selective);
    }
}

fn selective_mib(hash_mib: usize) -> usize {
    (hash_mib / 16).clamp(1, 1 << 16)
}
