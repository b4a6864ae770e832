//! Computing a book.
//!
//! The positions of the last full ply are solved in the order of the game tree, so that neighbours share their work
//! through the table. The plies above follow from them without search. Below them the book goes on only after
//! positions that were slow.

use std::{
    collections::HashSet,
    path::PathBuf,
    sync::{Arc, mpsc},
    time::{Duration, Instant},
};

use super::{Prover, reserve};
use crate::{
    book::{Book, BookEntries, BookEntry, BookError, BookFault, Format, verdicts_on_moves},
    game::{Position, PositionKey, Rules},
    sys::{
        file::Reservation,
        memory::{MIB, has_room_for},
        pool,
        time::{Budget, Stop, Timer},
    },
};

const SAVE_INTERVAL: Duration = Duration::from_secs(10);
/// A large book is saved less often, so that saving takes this part of the time at most.
const WORK_PER_SAVE: u32 = 50;
/// How many positions the other threads may run ahead of a slow one.
const POSITIONS_AHEAD: usize = 1 << 14;

/// Every ply is listed in memory, and the one after this many positions has tens of millions.
const MOST_POSITIONS_TO_EXPAND: usize = 3_000_000;
/// In the list of its ply, the set of those seen, the entries and a file being written, with room for each to grow.
const BYTES_A_POSITION: usize = 160;
/// While the entries of a file are listed, sorted and made into a map.
const BYTES_AN_ENTRY: usize = 100;

/// Which positions a book should hold.
#[derive(Clone, Debug)]
pub struct BookPlan {
    pub rules: Rules,
    /// Every position up to this many plies from the empty board.
    pub plies: u32,
    /// Past `plies`, the moves of each position that took at least this many nodes.
    pub slow_nodes: Option<u64>,
    /// A position is left unproved after this many nodes.
    pub most_nodes: Option<u64>,
    pub threads: usize,
}

/// How far the work on one ply has come. It is reported at the start, after each position, and at least twice a second.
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
    file: Reservation,
    entries: BookEntries,
    stop: Stop,
}

impl BookBuilder {
    /// Goes on with the book at `path`, or starts one if there is no such file.
    pub fn open(path: PathBuf, plan: BookPlan, stop: Stop) -> Result<Self, BookError> {
        let (file, book) = reserve(&path).map_err(|fault| fault.at(&path))?;
        if let Some(book) = book.as_ref().filter(|book| book.rules() != plan.rules) {
            return Err(BookFault::OtherRules(book.rules()).at(&path));
        }
        let positions = book.iter().flat_map(Book::entries).count();
        if !has_room_for(1 + positions * BYTES_AN_ENTRY / MIB) {
            return Err(BookFault::NoMemory.at(&path));
        }
        let entries = book.iter().flat_map(Book::entries).collect();
        let builder = Self { plan, path, file, entries, stop };
        builder.save()?;
        Ok(builder)
    }

    pub fn positions(&self) -> usize {
        self.entries.len()
    }

    /// Carries out the plan, or as much of it as comes before the stop.
    pub fn build(&mut self, prove: &Prover, report: &mut dyn FnMut(BookProgress)) -> Result<(), BookError> {
        let empty = Position::new(self.plan.rules).symmetric_key();
        let mut seen = HashSet::from([empty]);
        let mut plies = vec![vec![empty]];
        for ply in 0..self.plan.plies {
            plies.push(self.unseen_successors(ply, &plies[ply as usize], &mut seen)?);
        }
        for (ply, keys) in plies.iter().enumerate().rev() {
            if self.stop.is_requested() {
                return self.save();
            }
            self.derive(keys);
            self.solve(prove, ply as u32, keys, report)?;
        }

        let mut frontier = plies.pop().unwrap_or_default();
        for ply in self.plan.plies.. {
            frontier.retain(|key| self.was_slow(key));
            if frontier.is_empty() {
                break;
            }
            frontier = self.unseen_successors(ply, &frontier, &mut seen)?;
            self.solve(prove, ply + 1, &frontier, report)?;
        }
        self.save()
    }

    /// Ends the work of all threads.
    fn fail(&self, fault: BookFault) -> BookError {
        self.stop.request();
        fault.at(&self.path)
    }

    fn unseen_successors(
        &self,
        ply: u32,
        keys: &[PositionKey],
        seen: &mut HashSet<PositionKey>,
    ) -> Result<Vec<PositionKey>, BookError> {
        let rules = self.plan.rules;
        let expected = seen.len() + keys.len() * rules.size().columns() as usize / 2;
        if keys.len() > MOST_POSITIONS_TO_EXPAND || !has_room_for(1 + expected * BYTES_A_POSITION / MIB) {
            return Err(self.fail(BookFault::TooDeep(ply)));
        }
        let positions = keys
            .iter()
            .take_while(|_| !self.stop.is_requested())
            .filter_map(|&key| Position::from_key(rules, key));
        let successors =
            positions.flat_map(|position| position.moves().into_iter().map(move |mv| position.after(mv)));
        let open = successors.filter(|next| next.can_go_on());
        Ok(open.map(|next| next.symmetric_key()).filter(|&key| seen.insert(key)).collect())
    }

    fn was_slow(&self, key: &PositionKey) -> bool {
        let entry = self.entries.get(key).filter(|entry| entry.verdict().is_some());
        entry.zip(self.plan.slow_nodes).is_some_and(|(entry, slow)| entry.nodes() >= slow)
    }

    /// Enters each open position whose moves all have a verdict.
    fn derive(&mut self, keys: &[PositionKey]) {
        for &key in keys {
            let is_known = self.entries.get(&key).is_some_and(|entry| entry.verdict().is_some());
            let Some(position) = Position::from_key(self.plan.rules, key).filter(|_| !is_known) else {
                continue;
            };
            let look_up = |next: &Position| self.entries.get(&next.symmetric_key())?.verdict();
            let verdicts: Option<Vec<_>> =
                verdicts_on_moves(&position, look_up).map(|(_, verdict)| verdict).collect();
            if let Some(best) = verdicts.into_iter().flatten().max() {
                // It counts as slow, so that a plan with fewer plies still finds the slow positions below it.
                self.entries.insert(key, BookEntry::new(best, u64::MAX));
            }
        }
    }

    /// An unproved position is tried again only with clearly more nodes.
    fn lacks(&self, key: &PositionKey) -> bool {
        self.entries.get(key).is_none_or(|entry| {
            entry.verdict().is_none() && self.plan.most_nodes.is_none_or(|most| most / 2 >= entry.nodes())
        })
    }

    fn solve(
        &mut self,
        prove: &Prover,
        ply: u32,
        keys: &[PositionKey],
        report: &mut dyn FnMut(BookProgress),
    ) -> Result<(), BookError> {
        let wanted: Vec<_> = keys.iter().copied().filter(|key| self.lacks(key)).collect();
        if wanted.is_empty() {
            return Ok(());
        }
        let mut progress = BookProgress { ply, done: keys.len() - wanted.len(), total: keys.len() };
        report(progress);

        let (plan, stop, prove) = (self.plan.clone(), self.stop.clone(), Arc::clone(prove));
        let jobs = wanted.into_iter().take_while({
            let stop = stop.clone();
            move |_| !stop.is_requested()
        });
        // The pool keeps its results in order, so the entries go round it: none waits behind a slow one to be saved.
        let (solved, entries) = mpsc::channel();
        let worker = move |key, _| {
            let position = Position::from_key(plan.rules, key).filter(|_| !stop.is_requested())?;
            let (verdict, nodes) = prove(position, Budget::until(stop.clone()).at_most(plan.most_nodes));
            (!stop.is_requested()).then(|| solved.send((key, BookEntry::new(verdict, nodes))))
        };
        let (mut timer, mut saved, mut saving) = (Timer::every(SAVE_INTERVAL), progress.done, Ok(()));
        let take_in = |_| {
            for (key, entry) in entries.try_iter() {
                self.entries.insert(key, entry);
                progress.done += 1;
                report(progress);
            }
            report(progress);
            if progress.done > saved && timer.is_due() && saving.is_ok() {
                let started = Instant::now();
                saving = self.save();
                (timer, saved) =
                    (Timer::every(SAVE_INTERVAL.max(started.elapsed() * WORK_PER_SAVE)), progress.done);
            }
            Ok(())
        };
        pool::map_with_heartbeat(plan.threads, POSITIONS_AHEAD, jobs, || worker.clone(), take_in)
            .map_err(|error| self.fail(BookFault::NoThread(error)))?;
        saving.and_then(|()| self.save())
    }

    fn save(&self) -> Result<(), BookError> {
        let entries = self.entries.iter().map(|(&key, &entry)| (key, entry));
        let bytes = Book::write(Format::Listing, self.plan.rules, entries);
        let saved = bytes.and_then(|bytes| self.file.replace(&*bytes).map_err(BookFault::Unwritable));
        saved.map_err(|fault| self.fail(fault))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    use super::*;
    use crate::value::Verdict;

    #[test]
    fn a_stopped_build_goes_on_with_the_position_that_it_was_at() {
        let folder = tempfile::tempdir().unwrap();
        let plan =
            BookPlan { rules: Rules::default(), plies: 3, slow_nodes: None, most_nodes: None, threads: 1 };
        let proofs = Arc::new(AtomicUsize::new(0));
        // Up to mirror images, the first plies have 1, 4, 25 and 121 positions.
        for (all_proofs, positions) in [(21, 20), (122, 151)] {
            let (stop, count) = (Stop::default(), Arc::clone(&proofs));
            let mut builder = BookBuilder::open(folder.path().join("book"), plan.clone(), stop).unwrap();
            let prove: Prover = Arc::new(move |_, budget| {
                if count.fetch_add(1, Relaxed) == 20 {
                    budget.stop.request();
                }
                (Verdict::Draw, 1)
            });
            builder.build(&prove, &mut |_| {}).unwrap();
            assert_eq!((proofs.load(Relaxed), builder.positions()), (all_proofs, positions));
        }
    }
}
