//! A job or a result, as one line of words that no shell treats specially.
//!
//! ```text
//! fourfall-result 1 classic 7x6 4 40810204081 win  4,4  -     812044 40811a04081:win:yes:812044 5f0c31aa
//! kind, version     rules         root        goal path moves nodes  facts                      checksum
//! ```
//!
//! A position is its key in base 16, and in a fact the smaller of its own and its mirror image's. A goal is `win` or `hold`,
//! which is not to lose, in PopOut perhaps with its plies. A fact is `position:goal:state:nodes`, where a state is `yes`,
//! `no` or `split`. The checksum is the CRC-32 of the other words, joined by single spaces.

use std::fmt::{self, Write};

use super::{
    ProveError,
    facts::{Fact, State},
};
use crate::{
    game::{Move, Position, PositionKey, Rules},
    solver::{Claim, Goal},
    sys::text::{Quoted, joined, names},
};

pub const VERSION: &str = "1";
/// With many more facts, a line would be too long to pass as an argument.
pub const MOST_FACTS: usize = 2000;
/// The PopOut solver looks no further.
pub const MOST_PLIES: u32 = 124;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Job,
    Result,
}

names!(Kind: Job "job", Result "result");

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub kind: Kind,
    /// The claim that the whole proof was testing. A line does not say which colour is to move, and is read as red's.
    pub root: Claim,
    /// The moves from there to the claim that this is about.
    pub path: Vec<Move>,
    /// The moves of that claim that a job is to work on. With none, it is the claim as a whole.
    pub moves: Vec<Move>,
    /// The nodes that a job may take, or that a result took.
    pub nodes: u64,
    /// What is known about that claim and below it, and perhaps about others.
    pub facts: Vec<Fact>,
}

impl Record {
    pub fn claim(&self) -> Claim {
        self.path.iter().fold(self.root, |claim, &mv| claim.after(mv))
    }

    /// The claims above it, which count as split.
    pub fn ancestors(&self) -> impl Iterator<Item = Claim> {
        self.path.iter().scan(self.root, |claim, &mv| Some(std::mem::replace(claim, claim.after(mv))))
    }

    pub fn parse(line: &str, kind: Kind) -> Result<Self, ProveError> {
        let words: Vec<&str> = line.split_whitespace().collect();
        match words.first().and_then(|word| word.strip_prefix("fourfall-")) {
            Some(name) if name == kind.name() => {}
            Some(name) if name == Kind::Job.name() => return Err(ProveError::NotWorked),
            _ => return Err(ProveError::NotA(kind)),
        }
        let [ref sealed @ .., checksum] = words[..] else { return Err(ProveError::Damaged) };
        match *sealed {
            [_, version, ..] if version != VERSION => Err(ProveError::Version(Quoted::new(version))),
            [_, _, ref fields @ ..] if checksum == seal(&sealed.join(" ")) => {
                parse_fields(kind, fields).ok_or(ProveError::Damaged)
            }
            _ => Err(ProveError::Damaged),
        }
    }
}

fn seal(text: &str) -> String {
    format!("{:08x}", crc32fast::hash(text.as_bytes()))
}

fn parse_fields(kind: Kind, fields: &[&str]) -> Option<Record> {
    let [variant, size, connect, root, goal, path, moves, nodes, ref facts @ ..] = *fields else {
        return None;
    };
    let rules = Rules::new(variant.parse().ok()?, size.parse().ok()?).with_connect(connect.parse().ok()?);
    let position = Position::from_key(rules, parse_key(root)?)?;
    let root = Claim { position, goal: parse_goal(goal, rules)?, last: None };
    let mut claim = Some(root).filter(|_| !position.status().is_over() && position.winner().is_none())?;
    let mut played = Vec::new();
    for word in listed(path) {
        claim = reply(&claim, word)?;
        played.extend(claim.last);
    }
    let moves = listed(moves).map(|word| reply(&claim, word)?.last).collect::<Option<_>>()?;
    let facts = facts.iter().map(|word| parse_fact(word, rules)).collect::<Option<_>>()?;
    Some(Record { kind, root, path: played, moves, nodes: nodes.parse().ok()?, facts })
}

fn listed(word: &str) -> impl Iterator<Item = &str> {
    word.split(',').filter(move |_| word != "-")
}

fn list(moves: &[Move]) -> String {
    if moves.is_empty() { "-".to_owned() } else { joined(moves, ",") }
}

/// The claim after the move that `word` names, if the claim can be split and the game goes on.
fn reply(claim: &Claim, word: &str) -> Option<Claim> {
    let mv = claim.position.legal_moves().find(|mv| mv.to_string() == word)?;
    let goes_on = { claim.position }.play(mv).is_ok_and(|status| !status.is_over());
    (goes_on && can_split(claim) && claim.goal.plies() != Some(0)).then(|| claim.after(mv))
}

/// In PopOut only a goal that counts plies can be split, since the others could lead round in circles.
pub fn can_split(claim: &Claim) -> bool {
    !claim.position.variant.has_pops() || claim.goal.plies().is_some()
}

fn parse_key(word: &str) -> Option<PositionKey> {
    u128::from_str_radix(word, 16).ok().map(PositionKey)
}

fn parse_goal(word: &str, rules: Rules) -> Option<Goal> {
    let name = word.trim_end_matches(|sign: char| sign.is_ascii_digit());
    let plies =
        || word[name.len()..].parse().ok().filter(|&plies| plies <= MOST_PLIES && rules.variant().has_pops());
    match (word, name) {
        ("win", _) => Some(Goal::Win),
        ("hold", _) => Some(Goal::NoLoss),
        (_, "win") => plies().map(Goal::WinWithin),
        (_, "hold") => plies().map(Goal::Survive),
        _ => None,
    }
}

fn goal_word(goal: Goal) -> String {
    let plies = goal.plies().map_or(String::new(), |plies| plies.to_string());
    format!("{}{plies}", if goal.is_win() { "win" } else { "hold" })
}

fn state_word(state: State) -> &'static str {
    match state {
        State::Split => "split",
        State::Decided(true) => "yes",
        State::Decided(false) => "no",
    }
}

fn parse_fact(word: &str, rules: Rules) -> Option<Fact> {
    let [key, goal, state, nodes] = word.split(':').collect::<Vec<_>>()[..] else { return None };
    let goal = parse_goal(goal, rules)?;
    let state = [State::Split, State::Decided(true), State::Decided(false)]
        .into_iter()
        .find(|&known| state_word(known) == state)
        .filter(|&state| state != State::Split || !rules.variant().has_pops() || goal.plies().is_some())?;
    Some(Fact { key: parse_key(key)?, goal, state, nodes: nodes.parse().ok()? })
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kind, root, path, moves, nodes, facts } = self;
        let rules = root.position.rules();
        let mut line = format!(
            "fourfall-{kind} {VERSION} {} {} {} {:x} {} {} {} {nodes}",
            rules.variant(),
            rules.size(),
            rules.connect(),
            root.position.key().0,
            goal_word(root.goal),
            list(path),
            list(moves),
        );
        for Fact { key, goal, state, nodes } in facts {
            write!(line, " {:x}:{}:{}:{nodes}", key.0, goal_word(*goal), state_word(*state))?;
        }
        write!(f, "{line} {}", seal(&line))
    }
}
