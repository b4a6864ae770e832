//! Computing a book.
//!
//! The positions of the last full ply are solved in the order of the game tree, so that neighbours share their work
//! through the table. The plies above follow from them without search. Below them the book goes on only after
//! positions that were slow.

use std::{
    collections::{BTreeMap, HashSet},
    path::PathBuf,
    sync::{
        atomic::{AtomicUsize, Ordering::Relaxed},
        mpsc,
    },
    time::{Duration, Instant},
};

use super::{
    Book, BookError,
    format::{Entry, Fault, Key},
    successors, verdicts_on_moves,
};
use crate::{
    game::{Game, Player, Position, Size, Variant},
    solve::{Request, Solver},
    time::{Budget, Stop},
};

const SAVE_INTERVAL: Duration = Duration::from_secs(10);

/// Every ply is listed in memory, and the one after this many positions has millions.
const MOST_POSITIONS_TO_EXPAND: usize = 300_000;

/// Which positions a book should hold.
#[derive(Clone, Debug)]
pub struct BookPlan {
    pub variant: Variant,
    pub size: Size,
    /// Every position up to this many plies from the empty board.
    pub plies: u32,
    /// Past `plies`, the moves of each position that took at least this many nodes.
    pub slow_nodes: Option<u64>,
    /// A position is left unproved after this many nodes.
    pub most_nodes: Option<u64>,
    pub threads: usize,
}

/// How far the work on one ply has come.
#[derive(Clone, Copy, Debug)]
pub struct BookProgress {
    pub ply: u32,
    pub done: usize,
    pub total: usize,
}

/// A book file that is being filled.
pub struct BookBuilder {
    plan: BookPlan,
    path: PathBuf,
    entries: BTreeMap<Key, Entry>,
    stop: Stop,
}

impl BookBuilder {
    /// Goes on with the book at `path`, or starts one if there is no such file.
    pub fn open(path: PathBuf, plan: BookPlan, stop: Stop) -> Result<Self, BookError> {
        let mut entries = BTreeMap::new();
        if path.exists() {
            let book = Book::open(&path)?;
            if (book.variant, book.size) != (plan.variant, plan.size) {
                return Err(BookError { path, fault: Fault::OtherGame(book.variant, book.size) });
            }
            entries.extend(book.entries());
        }
        let builder = Self { plan, path, entries, stop };
        builder.save()?;
        Ok(builder)
    }

    pub fn positions(&self) -> usize {
        self.entries.len()
    }

    /// Carries out the plan, or as much of it as comes before the stop. The file is a valid book throughout.
    pub fn build(&mut self, solver: &Solver, report: &mut dyn FnMut(BookProgress)) -> Result<(), BookError> {
        let empty = Position::empty(self.plan.size, Player::Red);
        let mut seen = HashSet::from([Key::of(&empty)]);
        let mut plies = vec![vec![empty]];
        for ply in 0..self.plan.plies as usize {
            if plies[ply].len() > MOST_POSITIONS_TO_EXPAND {
                return Err(self.fail(Fault::TooDeep(ply)));
            }
            plies.push(self.unseen_successors(&plies[ply], &mut seen));
        }
        for (ply, positions) in plies.iter().enumerate().rev() {
            if self.stop.is_requested() {
                return Ok(());
            }
            self.derive(positions);
            self.solve(solver, ply as u32, positions, report)?;
        }

        let mut frontier = plies.pop().unwrap_or_default();
        for ply in self.plan.plies + 1.. {
            frontier.retain(|position| self.was_slow(position));
            if frontier.is_empty() {
                break;
            }
            frontier = self.unseen_successors(&frontier, &mut seen);
            self.solve(solver, ply, &frontier, report)?;
        }
        Ok(())
    }

    /// Ends the work of all threads.
    fn fail(&self, fault: Fault) -> BookError {
        self.stop.request();
        BookError { path: self.path.clone(), fault }
    }

    fn game(&self, position: &Position) -> Game {
        Game::starting_at(self.plan.variant, *position)
    }

    fn unseen_successors(&self, positions: &[Position], seen: &mut HashSet<Key>) -> Vec<Position> {
        let games = positions
            .iter()
            .take_while(|_| !self.stop.is_requested())
            .flat_map(|position| successors(&self.game(position)));
        let open = games.filter(|(_, game)| !game.status().is_over()).map(|(_, game)| *game.position());
        open.filter(|position| seen.insert(Key::of(position))).collect()
    }

    fn was_slow(&self, position: &Position) -> bool {
        let entry = self.entries.get(&Key::of(position)).filter(|entry| entry.verdict().is_some());
        entry.zip(self.plan.slow_nodes).is_some_and(|(entry, slow)| entry.nodes() >= slow)
    }

    /// Enters each position whose moves all have a verdict.
    fn derive(&mut self, positions: &[Position]) {
        for position in positions {
            let look_up = |next: &Position| self.entries.get(&Key::of(next))?.verdict();
            let verdicts: Option<Vec<_>> =
                verdicts_on_moves(&self.game(position), look_up).map(|(_, verdict)| verdict).collect();
            if let Some(best) = verdicts.into_iter().flatten().max() {
                // It counts as slow, so that a plan with fewer plies still finds the slow positions below it.
                let derived = Entry::new(best, u64::MAX);
                let entry = self.entries.entry(Key::of(position)).or_insert(derived);
                if entry.verdict().is_none() {
                    *entry = derived;
                }
            }
        }
    }

    /// An unproved position is tried again only with clearly more nodes.
    fn lacks(&self, position: &Position) -> bool {
        self.entries.get(&Key::of(position)).is_none_or(|entry| {
            entry.verdict().is_none() && self.plan.most_nodes.is_none_or(|most| most / 2 >= entry.nodes())
        })
    }

    fn solve(
        &mut self,
        solver: &Solver,
        ply: u32,
        positions: &[Position],
        report: &mut dyn FnMut(BookProgress),
    ) -> Result<(), BookError> {
        let wanted: Vec<_> = positions.iter().filter(|position| self.lacks(position)).collect();
        let mut progress = BookProgress { ply, done: positions.len() - wanted.len(), total: positions.len() };
        let (plan, stop, next) = (self.plan.clone(), self.stop.clone(), AtomicUsize::new(0));
        let work = |solved: mpsc::Sender<_>| {
            while let Some(&&position) = wanted.get(next.fetch_add(1, Relaxed)) {
                let budget = Budget { nodes: plan.most_nodes, ..Budget::until(stop.clone()) };
                let solution = solver.prove(
                    &Game::starting_at(plan.variant, position),
                    &Request::exact(budget),
                    &mut |_| {},
                );
                let entry = (Key::of(&position), Entry::new(solution.verdict, solution.nodes));
                if stop.is_requested() || solved.send(entry).is_err() {
                    break;
                }
            }
        };
        std::thread::scope(|scope| {
            let (solved, entries) = mpsc::channel();
            for solved in std::iter::repeat_n(solved, plan.threads) {
                std::thread::Builder::new()
                    .spawn_scoped(scope, move || work(solved))
                    .map_err(|error| self.fail(Fault::NoThread(error)))?;
            }
            let mut saved = Instant::now();
            for (key, entry) in entries {
                self.entries.insert(key, entry);
                progress.done += 1;
                report(progress);
                if saved.elapsed() >= SAVE_INTERVAL {
                    self.save().inspect_err(|_| self.stop.request())?;
                    saved = Instant::now();
                }
            }
            self.save()
        })
    }

    fn save(&self) -> Result<(), BookError> {
        Book::new(self.plan.variant, self.plan.size, &self.entries).save(&self.path)
    }
}
