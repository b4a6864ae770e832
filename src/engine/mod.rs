//! The facade: options, a game, and the choice among book, solver and search.
//!
//! Long work runs on the caller's thread, reports [`Event`]s as it goes, and ends early when its [`Stop`] is
//! requested from another.

mod analysis;
mod best;
mod event;
mod limits;
mod meter;
mod options;
mod scores;

pub use event::{Event, MoveValue, Progress};
use limits::Effort;
pub use limits::{Limits, Strategy};
use meter::Meter;
pub use options::{Options, Setting, SettingError};

use crate::{
    game::{Game, Move, Player, Position, Size, Variant},
    search::{self, Budget, Level, Searcher, Stop},
    solve::{self, Book, NoMemory, Precision, Solution, Solver},
};

/// A game and the means to think about it.
pub struct Engine {
    options: Options,
    game: Game,
    solver: Solver,
    searcher: Searcher,
    /// Whether the solver's table may hold entries from before the last `new_game`.
    table_is_old: bool,
}

/// Who hears of a search's progress.
pub type Listener<'a> = &'a mut dyn FnMut(Event);

impl Default for Engine {
    fn default() -> Self {
        let options = Options::default();
        Self {
            game: Game::new(options.variant, options.size),
            solver: Solver::new(options.hash_mib),
            searcher: Searcher::default(),
            table_is_old: false,
            options,
        }
    }
}

impl Engine {
    pub fn options(&self) -> &Options {
        &self.options
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn game_mut(&mut self) -> &mut Game {
        &mut self.game
    }

    /// Starts from the empty board. The variant and the size become the options.
    pub fn new_game(&mut self, variant: Variant, size: Size, first: Player) {
        (self.options.variant, self.options.size) = (variant, size);
        self.game = Game::starting_at(variant, Position::empty(size, first));
        self.table_is_old = true;
    }

    /// Changes an option, and says whether that started a new game.
    pub fn set(&mut self, setting: Setting) -> Result<bool, SettingError> {
        let Options { mut variant, mut size, .. } = self.options;
        match setting {
            Setting::Variant(chosen) => variant = chosen,
            Setting::Width(columns) => size = Size::new(columns, size.rows())?,
            Setting::Height(rows) => size = Size::new(size.columns(), rows)?,
            Setting::Hash(mib) => {
                self.options.hash_mib = mib;
                self.solver.set_hash(mib);
            }
            Setting::Threads(threads) => self.options.threads = threads,
            Setting::OwnBook(own_book) => self.options.own_book = own_book,
            Setting::BookFile(path) => self.solver.set_book(path.as_deref().map(Book::open).transpose()?),
            Setting::Seed(seed) => self.options.seed = seed,
            Setting::MoveOverhead(overhead) => self.options.move_overhead = overhead,
        }
        let rules_changed = (variant, size) != (self.options.variant, self.options.size);
        if rules_changed {
            self.new_game(variant, size, Player::Red);
        }
        Ok(rules_changed)
    }

    /// Allocates the solver's table unless that is done. After an error a smaller table serves.
    pub fn allocate(&mut self) -> Result<(), NoMemory> {
        self.solver.allocate()
    }

    /// The move to play, or `None` if the game is over.
    pub fn choose(
        &mut self,
        strategy: Strategy,
        limits: &Limits,
        stop: Stop,
        listener: Listener,
    ) -> Option<Move> {
        let budget = limits.budget(&self.game, self.options.move_overhead, strategy.default_effort(), stop);
        let mut meter = Meter::new(budget.clone(), listener);
        let report = match strategy {
            Strategy::Best | Strategy::Level(Level::FULL_STRENGTH) => {
                self.forget_old_games(&budget);
                return self.best_move(&mut meter);
            }
            Strategy::Level(level) => {
                let seed = self.options.seed;
                self.searcher.play_level(&self.game, level, seed, budget, &mut |line| meter.relay(line))
            }
            Strategy::Only { heuristic, pruning } => {
                let request = search::Request {
                    depth: limits.depth,
                    heuristic,
                    pruning,
                    ..search::Request::new(budget)
                };
                self.searcher.search(&self.game, &request, &mut |line| meter.relay(line))
            }
        };
        report.map(|report| report.best())
    }

    /// What can be proved about a game that is not over.
    pub fn solve(
        &mut self,
        precision: Precision,
        limits: &Limits,
        stop: Stop,
        listener: Listener,
    ) -> Solution {
        let budget = limits.budget(&self.game, self.options.move_overhead, Effort::Unlimited, stop);
        self.forget_old_games(&budget);
        let request = solve::Request { depth: limits.depth, ..self.proof(precision, budget.clone()) };
        self.prove(&request, &mut Meter::new(budget, listener))
    }

    fn proof(&self, precision: Precision, budget: Budget) -> solve::Request {
        let Options { own_book: use_book, threads, .. } = self.options;
        solve::Request { precision, wants_move: true, use_book, threads, ..solve::Request::exact(budget) }
    }

    fn prove(&self, request: &solve::Request, meter: &mut Meter) -> Solution {
        let solution = self.solver.prove(&self.game, request, &mut |progress| meter.proving(progress));
        meter.spend(solution.nodes);
        solution
    }

    /// Work with no time limit must come out the same whatever games went before. Timed work cannot anyway, and
    /// is better off with a warm table, whose entries stay true.
    fn forget_old_games(&mut self, budget: &Budget) {
        if budget.time.is_none() && std::mem::take(&mut self.table_is_old) {
            self.solver.clear();
        }
    }
}
