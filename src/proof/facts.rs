//! What is known about the claims at the top of a proof.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap},
};

use super::ProveError;
use crate::{
    game::{Move, PositionKey},
    solver::{Claim, Goal, Lesson},
    sys::memory::has_room_for,
};

/// The room is looked for each time that this many facts have come, and they take far less.
const FACTS_BETWEEN_CHECKS: usize = 1 << 14;
const ROOM_MIB: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// The claim is too large for one search, so its moves are searched one by one.
    Split,
    Decided(bool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fact {
    /// A position and its mirror image share one.
    pub key: PositionKey,
    pub goal: Goal,
    pub state: State,
    /// What it cost, which serves only for estimates.
    pub nodes: u64,
}

impl Fact {
    pub fn new(claim: &Claim, state: State, nodes: u64) -> Self {
        Self { key: claim.position.symmetric_key(), goal: claim.goal, state, nodes }
    }

    pub fn lesson(&self) -> Option<Lesson> {
        let Self { key, goal, state: State::Decided(holds), nodes } = *self else { return None };
        Some(Lesson { key, goal, holds, nodes })
    }

    /// Whether the same position reaches `goal`, if that follows.
    pub fn answer(&self, goal: Goal) -> Option<bool> {
        match self.state {
            State::Decided(true) if self.goal >= goal => Some(true),
            State::Decided(false) if self.goal <= goal => Some(false),
            _ => None,
        }
    }
}

impl From<Lesson> for Fact {
    fn from(Lesson { key, goal, holds, nodes }: Lesson) -> Self {
        Self { key, goal, state: State::Decided(holds), nodes }
    }
}

/// Leaves only those of the facts that cost most.
pub fn keep_costliest(facts: &mut Vec<Fact>, most: usize) {
    facts.sort_by_key(|fact| Reverse(fact.nodes));
    facts.truncate(most);
}

#[derive(Debug, Default)]
pub struct Facts {
    known: BTreeMap<(PositionKey, Goal), Fact>,
    /// Those of them that were worked out from others, and have not been handed on.
    pub concluded: Vec<Fact>,
    /// The replies to each claim that has been split, since ordering them takes time.
    replies: HashMap<(PositionKey, Goal, Option<Move>), Option<Vec<Claim>>>,
}

impl Facts {
    /// All that is known of one position, by rising goal.
    pub fn on(&self, key: PositionKey) -> impl Iterator<Item = &Fact> {
        self.known.range((key, Goal::LEAST)..=(key, Goal::GREATEST)).map(|(_, fact)| fact)
    }

    /// The fact that decides a claim, or else the one that has split it.
    pub fn about(&self, claim: &Claim) -> Option<Fact> {
        self.find(claim.position.symmetric_key(), claim.goal)
    }

    /// As [`Claim::replies`].
    pub fn replies(&mut self, claim: &Claim) -> Option<Vec<Claim>> {
        self.replies
            .entry((claim.position.key(), claim.goal, claim.last))
            .or_insert_with(|| claim.replies())
            .clone()
    }

    fn find(&self, key: PositionKey, goal: Goal) -> Option<Fact> {
        let deciding = self
            .on(key)
            .find_map(|fact| Some(Fact { goal, state: State::Decided(fact.answer(goal)?), ..*fact }));
        deciding.or_else(|| self.known.get(&(key, goal)).copied())
    }

    pub fn contradict(&self, fact: &Fact) -> bool {
        let known = self.find(fact.key, fact.goal).map(|known| known.state);
        matches!(fact.state, State::Decided(holds) if known == Some(State::Decided(!holds)))
    }

    /// Adds a fact, and says whether it is news. What is decided stays so.
    pub fn add(&mut self, fact: Fact) -> bool {
        let is_news = self
            .find(fact.key, fact.goal)
            .is_none_or(|known| known.state == State::Split && fact.state != State::Split);
        if is_news {
            self.known.insert((fact.key, fact.goal), fact);
        }
        is_news
    }

    /// As [`add`](Self::add), but fails while there is still memory to say so.
    pub fn try_add(&mut self, fact: Fact) -> Result<bool, ProveError> {
        if (self.known.len() + 1).is_multiple_of(FACTS_BETWEEN_CHECKS) && !has_room_for(ROOM_MIB) {
            return Err(ProveError::NoMemory);
        }
        Ok(self.add(fact))
    }
}
