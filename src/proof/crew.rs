//! Sharing a proof among workers that stay, and so keep their tables.
//!
//! A table helps only near the positions that filled it. So each worker has a *field*, a claim that it works through piece
//! by piece. When nothing worth doing is left there, it takes the largest claim that is likely to be needed and that nobody
//! is in, which may lie within another's field.
//!
//! Fields overlap, since moves transpose. So each job brings the costliest of what the others have found since the last.

use std::collections::HashMap;

use super::{
    Kind, Proof, Record,
    facts::{Fact, State, keep_costliest},
    outline::Outline,
    record::MOST_FACTS,
};
use crate::{
    game::{Move, PositionKey},
    solver::{Claim, Goal},
};

/// The nodes of a job. In between it is a share of what each worker has done so far.
const FEWEST_NODES: u64 = 200_000;
const MOST_NODES: u64 = 800_000_000;
const JOBS_SO_FAR: u64 = 10;
/// A worker leaves its field when nothing there is this likely to be needed.
const LEAST_NEED: f64 = 0.3;
/// What a claim is worth as a field: for each ply down, and for each move that it shares with the worker's last field.
const DEEPER: f64 = 0.55;
const NEARER: f64 = 1.1;
/// The chance of the less likely answer, where there is no network to ask.
const DOUBT: f64 = 0.2;
/// A job is given up when the others have had this many times its nodes each.
const PATIENCE: u64 = 20;

type Name = (PositionKey, Goal);

fn name(claim: &Claim) -> Name {
    (claim.position.symmetric_key(), claim.goal)
}

#[derive(Clone)]
struct Post {
    field: Name,
    /// The moves to the field.
    path: Vec<Move>,
    job: Name,
    /// The nodes of the proof at which the job is given up.
    due: u64,
}

pub struct Crew {
    posts: Vec<Option<Post>>,
    /// What each worker has yet to hear.
    news: Vec<Vec<Fact>>,
    chances: HashMap<Name, Option<f64>>,
    pub(super) fewest_nodes: u64,
}

/// An open claim, as a worker that is looking for a job sees it.
struct Prospect<'a> {
    outline: &'a Outline,
    /// The chance that every move that comes before it fails.
    need: f64,
    /// Nobody else works in it.
    is_free: bool,
    /// It lies in this worker's field, and in no other within that.
    is_own: bool,
}

impl Crew {
    pub fn new(workers: usize) -> Self {
        Self {
            posts: vec![None; workers],
            news: vec![Vec::new(); workers],
            chances: HashMap::new(),
            fewest_nodes: FEWEST_NODES,
        }
    }

    /// Frees the field of a worker that has gone.
    pub fn dismiss(&mut self, worker: usize) {
        self.posts[worker] = None;
    }

    /// Notes a worker's result for the others.
    pub fn spread(&mut self, worker: usize, result: &Record) {
        for (_, news) in self.news.iter_mut().enumerate().filter(|&(other, _)| other != worker) {
            news.extend(result.facts.iter().filter(|fact| fact.state != State::Split));
            keep_costliest(news, MOST_FACTS);
        }
    }

    /// The next job of a worker whose last result is in the proof. There is one unless the proof is complete.
    pub fn job(&mut self, worker: usize, proof: &mut Proof) -> Option<Record> {
        let (root, last) = (proof.outline().ok()?, self.posts[worker].take());
        self.posts.iter_mut().for_each(|post| _ = post.take_if(|post| post.due < proof.nodes));
        let mut prospects = Vec::new();
        self.survey(&root, 1.0, false, last.as_ref().map(|last| last.field), &mut prospects);

        let at_home = prospects.iter().find(|next| next.is_own && next.is_free && next.need >= LEAST_NEED);
        let worth = |prospect: &&Prospect| {
            let (path, before) = (&prospect.outline.path, last.iter().flat_map(|last| &last.path));
            let shared = path.iter().zip(before).take_while(|(one, other)| one == other).count();
            prospect.need.powi(2) * DEEPER.powi(path.len() as i32) * NEARER.powi(shared as i32)
        };
        // With nothing free it does what another does, who may never answer.
        let free = prospects.iter().filter(|prospect| prospect.is_free);
        let elsewhere = free.min_by(|one, other| worth(other).total_cmp(&worth(one)));
        let part = at_home.or(elsewhere).map_or(&root, |prospect| prospect.outline);
        let (field, path) = match last.filter(|_| at_home.is_some()) {
            Some(last) => (last.field, last.path),
            None => (name(&part.claim), part.path.clone()),
        };

        let (leaf, workers) = (part.first_leaf(), self.posts.len() as u64);
        let nodes = (proof.nodes / workers / JOBS_SO_FAR).clamp(self.fewest_nodes, MOST_NODES);
        let due = proof.nodes.saturating_add(PATIENCE * workers * nodes);
        self.posts[worker] = Some(Post { field, path, job: name(&leaf.claim), due });
        let (path, facts) = (leaf.path.clone(), std::mem::take(&mut self.news[worker]));
        Some(Record { kind: Kind::Job, root: root.claim, path, moves: Vec::new(), nodes, facts })
    }

    /// Lists a claim and all below it, in the order of a search, and gives the chance that it holds.
    fn survey<'a>(
        &mut self,
        outline: &'a Outline,
        need: f64,
        is_own: bool,
        own_field: Option<Name>,
        prospects: &mut Vec<Prospect<'a>>,
    ) -> Option<f64> {
        let (name, place) = (name(&outline.claim), prospects.len());
        let is_taken = self.posts.iter().flatten().any(|post| post.field == name || post.job == name);
        let is_own = !is_taken && (is_own || own_field == Some(name));
        prospects.push(Prospect { outline, need, is_free: !is_taken, is_own });
        if outline.split.is_none() {
            return *self.chances.entry(name).or_insert_with(|| outline.claim.chance());
        }
        let (mut need, mut best) = (need, None);
        for reply in &outline.open {
            let first = prospects.len();
            let chance = self.survey(reply, need, is_own, own_field, prospects);
            prospects[place].is_free &= prospects[first].is_free;
            need *= chance.unwrap_or_else(|| if outline.looks_true() { DOUBT } else { 1.0 - DOUBT });
            best = chance.map(|chance| f64::max(1.0 - chance, best.unwrap_or(0.0)));
        }
        best
    }
}
