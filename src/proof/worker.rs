//! Searching the open claims one piece at a time, in the order of a depth-first search.
//!
//! A piece gets a budget of nodes, and is split if that runs out. Its first move then finds the work so far in the
//! table, so the pieces together take little more than one search. A split claim only loses what the table says about its order.

use super::{
    Kind, Proof, ProveError, Record,
    facts::{Fact, Facts, State, keep_costliest},
    outline::Outline,
    record::{MOST_FACTS, can_split},
};
use crate::{
    solver::{Claim, Goal, Notebook, Solver},
    sys::time::{Budget, Stop},
};

/// The nodes of a piece for each thread. They grow with the run, so that even the shortest run keeps something and a
/// long one writes little.
const FEWEST_NODES: u64 = 100_000;
const MOST_NODES: u64 = 100_000_000;
const PIECES_IN_A_RUN: u64 = 32;
/// A job keeps nothing until it ends, so it needs pieces only to be split later. Larger ones are better ordered.
const PIECES_IN_A_JOB: u64 = 8;
/// What takes this part of a job is worth passing on to the other workers. Forty times as many facts gain almost nothing.
const LESSONS_IN_A_JOB: u64 = 100;

pub struct Worker<'a> {
    solver: &'a Solver,
    threads: usize,
    stop: Stop,
    /// Since it started.
    nodes: u64,
    pub(super) fewest_nodes: u64,
}

impl<'a> Worker<'a> {
    pub fn new(solver: &'a Solver, threads: usize, stop: Stop) -> Self {
        Self { solver, threads, stop, nodes: 0, fewest_nodes: FEWEST_NODES }
    }

    /// The result of the next piece of a proof. `None` if there is no more to do, or it cannot be done now.
    pub fn advance(&mut self, proof: &mut Proof) -> Option<Record> {
        let outline = proof.outline().ok().filter(|_| !self.stop.is_requested())?;
        let Outline { claim, path, .. } = outline.first_leaf();
        let before = self.nodes;
        let nodes = (before / PIECES_IN_A_RUN).min(MOST_NODES * self.threads as u64);
        let facts = self
            .try_whole_root(&outline.claim, nodes)
            .or_else(|| self.search(claim, nodes, &Notebook::closed()))?;
        Some(Record {
            kind: Kind::Result,
            root: outline.claim,
            path: path.clone(),
            moves: Vec::new(),
            nodes: self.nodes - before,
            facts,
        })
    }

    /// Works on a job until it is decided, its nodes are spent or a stop comes, and on one piece at least.
    pub fn work(&mut self, job: &Record) -> Result<Record, ProveError> {
        let (claim, before) = (job.claim(), self.nodes);
        let mut facts = Facts::default();
        job.facts.iter().for_each(|&fact| _ = facts.add(fact));
        self.solver.learn(claim.position.rules(), job.facts.iter().filter_map(Fact::lesson));
        // A job that names moves belongs to a round, where nobody is left to learn from it.
        let notebook = match job.moves[..] {
            [] => Notebook::new(job.nodes / LESSONS_IN_A_JOB),
            _ => Notebook::closed(),
        };
        let mut whole = self.try_whole_root(&job.root, job.nodes / PIECES_IN_A_JOB);
        let started = self.nodes;
        let mut found = loop {
            if let Some(facts) = whole.take() {
                break facts;
            }
            let mut outline = match Outline::of(claim, Vec::new(), &mut facts) {
                Ok(outline) => outline,
                Err(fact) => break vec![fact],
            };
            if !job.moves.is_empty() {
                outline.open.retain(|open| open.claim.last.is_some_and(|mv| job.moves.contains(&mv)));
                if outline.open.is_empty() {
                    break outline.facts();
                }
            }
            let is_over = self.nodes - before >= job.nodes || !can_split(&claim) || self.stop.is_requested();
            if self.nodes > started && is_over {
                break outline.facts();
            }
            for fact in self
                .search(&outline.first_leaf().claim, job.nodes / PIECES_IN_A_JOB, &notebook)
                .ok_or(ProveError::NoMemory)?
            {
                facts.try_add(fact)?;
            }
        };
        // A search often shows more about its own position than it was asked.
        found.extend(facts.on(claim.position.symmetric_key()).filter(|fact| fact.goal != claim.goal));
        let mut lessons = notebook.into_lessons().into_iter().map(Fact::from).collect();
        keep_costliest(&mut lessons, MOST_FACTS);
        found.extend(lessons);
        let (path, nodes) = (job.path.clone(), self.nodes - before);
        Ok(Record { kind: Kind::Result, root: job.root, path, moves: Vec::new(), nodes, facts: found })
    }

    /// Claims that count plies can be shared out, but never add up to a draw, and are slow to find a long win. So beside each
    /// piece of one, the root gets as many nodes as a whole. These are its facts, if that decides it.
    fn try_whole_root(&mut self, root: &Claim, nodes: u64) -> Option<Vec<Fact>> {
        root.goal.plies()?;
        let facts = self.search(&Claim { goal: Goal::Win, ..*root }, nodes, &Notebook::closed())?;
        facts.iter().any(|fact| fact.answer(Goal::Win).is_some()).then_some(facts)
    }

    /// What one piece shows. It may take `nodes`, or more if that is too few. A stop splits it too, so that a job that never
    /// gets enough time comes back smaller. `None` is for a search that cannot be split, and was stopped or lacked memory.
    fn search(&mut self, claim: &Claim, nodes: u64, notebook: &Notebook) -> Option<Vec<Fact>> {
        let is_whole =
            Solver::has_atlas(claim.position.rules()) || claim.goal == Goal::NoLoss && !can_split(claim);
        let nodes = (!is_whole).then_some(nodes.max(self.fewest_nodes * self.threads as u64));
        let attempt = self.solver.test(
            claim,
            Budget { nodes, ..Budget::until(self.stop.clone()) },
            self.threads,
            notebook,
        );
        self.nodes += attempt.nodes.max(1);
        let is_open = attempt.answer(claim.goal).is_none();
        if is_open && is_whole {
            return None;
        }
        let fact = |goal, state| Fact { goal, ..Fact::new(claim, state, attempt.nodes) };
        let facts = [
            attempt.reached.map(|goal| fact(goal, State::Decided(true))),
            attempt.missed.map(|goal| fact(goal, State::Decided(false))),
            (is_open && can_split(claim)).then(|| fact(claim.goal, State::Split)),
        ];
        Some(facts.into_iter().flatten().collect())
    }
}
