//! The arguments of the commands that search.

use std::time::Duration;

use super::{
    command::Task,
    error::{Error, bad_argument},
    words::{Words, number, set_once},
};
use crate::{
    engine::{Limits, Strategy},
    eval::Heuristic,
    search::{Level, Pruning, Request},
    solve::Precision,
};

const FOR_A_MOVE: &[&str] = &[
    "depth",
    "nodes",
    "movetime",
    "infinite",
    "heuristic",
    "pruning",
    "level",
    "p1time",
    "p2time",
    "p1inc",
    "p2inc",
    "wtime",
    "btime",
    "winc",
    "binc",
];

#[derive(Default)]
struct SearchWords {
    limits: Limits,
    heuristic: Option<Heuristic>,
    pruning: Option<Pruning>,
    level: Option<Level>,
    weak: bool,
}

pub fn go(words: &mut Words) -> Result<Task, Error> {
    let read = SearchWords::read(words, FOR_A_MOVE)?;
    Ok(Task::Go(read.strategy()?, read.limits))
}

pub fn play(words: &mut Words) -> Result<Task, Error> {
    let read = SearchWords::read(words, FOR_A_MOVE)?;
    if read.limits.infinite {
        return Err(bad_argument(
            "'infinite' would never make a move; give play a limit, or use go infinite",
        ));
    }
    Ok(Task::Play(read.strategy()?, read.limits))
}

pub fn solve(words: &mut Words) -> Result<Task, Error> {
    let read = SearchWords::read(words, &["weak", "depth", "nodes", "movetime"])?;
    Ok(Task::Solve(if read.weak { Precision::Weak } else { Precision::Exact }, read.limits))
}

pub fn analyze(words: &mut Words) -> Result<Task, Error> {
    let read = SearchWords::read(words, &["depth", "nodes", "movetime", "infinite", "heuristic"])?;
    Ok(Task::Analyze(read.heuristic.unwrap_or_default(), read.limits))
}

pub fn heuristic(words: &mut Words) -> Result<Heuristic, Error> {
    Ok(SearchWords::read(words, &["heuristic"])?.heuristic.unwrap_or_default())
}

impl SearchWords {
    fn read(words: &mut Words, allowed: &[&'static str]) -> Result<Self, Error> {
        let mut read = Self::default();
        while let Some(name) = words.any_of(allowed)? {
            read.take(name, words)?;
        }
        if read.limits.infinite && read.limits != (Limits { infinite: true, ..Limits::default() }) {
            return Err(bad_argument("'infinite' contradicts a limit or a clock; leave one of them out"));
        }
        Ok(read)
    }

    fn take(&mut self, name: &str, words: &mut Words) -> Result<(), Error> {
        let limits = &mut self.limits;
        match name {
            "weak" => self.weak = true,
            "infinite" => limits.infinite = true,
            "heuristic" => set_once(&mut self.heuristic, words.parse_after(name)?, name)?,
            "pruning" => set_once(&mut self.pruning, words.parse_after(name)?, name)?,
            "level" => set_once(&mut self.level, words.parse_after(name)?, name)?,
            "depth" => {
                let depth = words.number_after(name, 1..=u64::MAX)?.min(Request::MAX_DEPTH.into());
                set_once(&mut limits.depth, depth as u32, name)?;
            }
            "nodes" => set_once(&mut limits.nodes, words.number_after(name, 0..=u64::MAX)?, name)?,
            "movetime" => set_once(&mut limits.movetime, milliseconds(words.after(name)?, name)?, name)?,
            "p1time" | "wtime" => set_once(&mut limits.remaining.red, clock(words, name)?, name)?,
            "p2time" | "btime" => set_once(&mut limits.remaining.black, clock(words, name)?, name)?,
            "p1inc" | "winc" => set_once(&mut limits.increments.red, clock(words, name)?, name)?,
            _ => set_once(&mut limits.increments.black, clock(words, name)?, name)?,
        }
        Ok(())
    }

    fn strategy(&self) -> Result<Strategy, Error> {
        let is_restricted = self.limits.depth.is_some() || self.heuristic.is_some() || self.pruning.is_some();
        match (self.level, is_restricted) {
            (None, false) => Ok(Strategy::Best),
            (Some(level), false) => Ok(Strategy::Level(level)),
            (None, true) => Ok(Strategy::Only {
                heuristic: self.heuristic.unwrap_or_default(),
                pruning: self.pruning.unwrap_or_default(),
            }),
            (Some(_), true) => Err(bad_argument(
                "'level' sets its own depth, heuristic and pruning; leave out either it or them",
            )),
        }
    }
}

fn milliseconds(word: &str, owner: &str) -> Result<Duration, Error> {
    number(word, owner, 0..=u64::MAX).map(Duration::from_millis)
}

/// Runners that allow a margin send an overdrawn clock as a negative number, and still expect a move.
fn clock(words: &mut Words, name: &str) -> Result<Duration, Error> {
    let word = words.after(name)?;
    let is_overdrawn = word.strip_prefix('-').is_some_and(|digits| milliseconds(digits, name).is_ok());
    if is_overdrawn { Ok(Duration::ZERO) } else { milliseconds(word, name) }
}
