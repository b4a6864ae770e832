//! A proof as a whole: the claims about the root that it tests in turn, and how far it has come.

use std::fmt;

use indicatif::HumanCount;

use super::{
    Kind, ProveError, Record,
    facts::{Fact, Facts, State},
    outline::Outline,
    record::{MOST_FACTS, MOST_PLIES},
};
use crate::{
    game::Position,
    solver::{Claim, Goal, Solver},
    value::Verdict,
};

pub struct Proof {
    position: Position,
    facts: Facts,
    /// The nodes of all results that brought news.
    pub(super) nodes: u64,
}

impl Proof {
    /// A proof of who wins a position that is not over.
    pub fn new(position: Position) -> Self {
        Self { position, facts: Facts::default(), nodes: 0 }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Takes in a result, and says whether it brought news. One that is refused changes nothing.
    pub fn add(&mut self, result: &Record) -> Result<bool, ProveError> {
        let theirs = &result.root.position;
        if (theirs.rules(), theirs.key()) != (self.position.rules(), self.position.key()) {
            let board = theirs.to_string();
            let board = board.split(' ').next().unwrap_or_default();
            return Err(ProveError::OtherQuestion(format!("{} at {board}", theirs.rules())));
        }
        if result.facts.iter().any(|fact| self.facts.contradict(fact)) {
            return Err(ProveError::Contradiction);
        }
        let above = result.ancestors().map(|claim| Fact::new(&claim, State::Split, 0));
        let mut is_news = false;
        for fact in above.chain(result.facts.iter().copied()) {
            is_news |= self.facts.try_add(fact)?;
        }
        self.nodes = self.nodes.saturating_add(if is_news { result.nodes } else { 0 });
        Ok(is_news)
    }

    /// Whether a claim holds, if that is on record.
    fn answer(&self, claim: &Claim) -> Option<bool> {
        self.facts.about(claim)?.answer(claim.goal)
    }

    fn claim(&self, goal: Goal) -> Claim {
        Claim { position: self.position, goal, last: None }
    }

    /// The least goal that the root is known to miss, or the greatest that it is known to reach.
    fn bound(&self, holds: bool) -> Option<Goal> {
        let facts = self.facts.on(self.position.symmetric_key());
        let goals = facts.filter(|fact| fact.state == State::Decided(holds)).map(|fact| fact.goal);
        if holds { goals.max() } else { goals.min() }
    }

    /// Who wins, if the facts about the root itself say so.
    fn verdict(&self) -> Option<Verdict> {
        match [Goal::Win, Goal::NoLoss].map(|goal| self.answer(&self.claim(goal))) {
            [Some(true), _] => Some(Verdict::Win { plies: None }),
            [_, Some(false)] => Some(Verdict::Loss { plies: None }),
            [Some(false), Some(true)] => Some(Verdict::Draw),
            _ => None,
        }
    }

    /// The goals to test at the root, in the order of `solve`.
    fn goals(&self) -> Vec<Goal> {
        let rules = self.position.rules();
        if !rules.variant().has_pops() || Solver::has_atlas(rules) {
            return vec![Goal::Win, Goal::NoLoss];
        }
        // The first search is free to look as far as its nodes allow, which is enough for most positions.
        let first = self.bound(true).or(self.bound(false)).is_none().then_some(Goal::Win);
        first
            .into_iter()
            .chain((1..=MOST_PLIES).map(Goal::of_depth))
            .chain([Goal::NoLoss, Goal::Win])
            .collect()
    }

    /// The open part of the claim that is being tested, or else the verdict.
    pub(super) fn outline(&mut self) -> Result<Outline, Verdict> {
        for goal in self.goals() {
            if self.verdict().is_none()
                && let Ok(outline) = Outline::of(self.claim(goal), Vec::new(), &mut self.facts)
            {
                return Ok(outline);
            }
        }
        Err(self.verdict().unwrap_or(Verdict::Unknown { refuted: MOST_PLIES }))
    }

    /// The same with the root split if it can be, so that even the first round has several jobs.
    pub(super) fn outline_of_moves(&mut self) -> Option<Outline> {
        let whole = self.outline().ok()?;
        if whole.split.is_some() || self.position.variant.has_pops() {
            return Some(whole);
        }
        // A root that its moves decide at once still needs a job, for that to get on record.
        let mut facts = Facts::default();
        facts.add(Fact::new(&whole.claim, State::Split, 0));
        Some(Outline::of(whole.claim, Vec::new(), &mut facts).unwrap_or(whole))
    }

    /// The facts that have been worked out since the last call, as results.
    pub(super) fn take_conclusions(&mut self) -> Vec<Record> {
        let (root, facts) = (self.claim(Goal::Win), std::mem::take(&mut self.facts.concluded));
        let result = |facts: &[Fact]| Record {
            kind: Kind::Result,
            root,
            path: Vec::new(),
            moves: Vec::new(),
            nodes: 0,
            facts: facts.to_vec(),
        };
        facts.chunks(MOST_FACTS).map(result).collect()
    }

    pub(super) fn standing(&mut self) -> Result<Standing, ProveError> {
        let outline = match self.outline() {
            Ok(outline) => outline,
            Err(Verdict::Unknown { .. }) => return Err(ProveError::Contradiction),
            Err(verdict) => return Ok(Standing::Proved(verdict)),
        };
        let (goal, refuted, open) = (outline.claim.goal, outline.failed.len(), outline.open.len());
        // Past the last depth one search decides all, and no win is ruled out before that.
        let goal = if self.position.variant.has_pops() && goal == Goal::NoLoss { Goal::Win } else { goal };
        Ok(Standing::Open(Progress { goal, refuted, open, nodes: self.nodes }))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    /// A win, a draw or a loss, with no length.
    Proved(Verdict),
    Open(Progress),
}

/// What is known so far. The work that is left cannot be foreseen: one move that fails late may multiply it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Progress {
    /// What is being tested at the root.
    pub goal: Goal,
    /// How many first moves are known to miss that goal, and how many are open. Mirror images count once.
    pub refuted: usize,
    pub open: usize,
    pub nodes: u64,
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.goal {
            Goal::Win => write!(f, "testing for a win"),
            Goal::NoLoss => write!(f, "proved: no win; testing for a draw"),
            Goal::WinWithin(plies) | Goal::Survive(plies) => {
                write!(f, "proved: no end within {} plies; testing {plies}", plies.saturating_sub(1))
            }
        }?;
        match self.refuted {
            0 => Ok(()),
            1 => write!(f, ", 1 move ruled out and {} open", self.open),
            moves => write!(f, ", {moves} moves ruled out and {} open", self.open),
        }?;
        write!(f, "; {} M nodes so far", HumanCount(self.nodes / 1_000_000))
    }
}
