//! A game of self-play as one line, so that files from many machines can simply be joined.
//!
//! ```text
//! 1 classic 8x7 4 4,4,31,-80 1,5,-12,-75 ... 3,3,win
//! ```
//!
//! The version and the rules come first. Each move then has what was played, what the search preferred, and either a proved
//! result or the search's score and the network's drawishness, for the side to move.

use std::{fmt, str::FromStr};

use crate::{
    game::{Move, Rules},
    sys::text::Quoted,
    value::{Wdl, chance},
};

const VERSION: &str = "1";

pub struct Record {
    pub rules: Rules,
    pub turns: Vec<Turn>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub played: Move,
    pub best: Move,
    pub label: Label,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    Win,
    Draw,
    Loss,
    Guess { cp: i32, drawishness: i32 },
}

impl Label {
    /// The points to expect, a draw being half a win, and the chance of a draw.
    pub fn expectation(self) -> (f32, f32) {
        match self {
            Self::Win => (1.0, 0.0),
            Self::Draw => (0.5, 1.0),
            Self::Loss => (0.0, 0.0),
            Self::Guess { cp, drawishness } => {
                (chance(cp) as f32, f32::from(Wdl::new(cp, drawishness).draw) / 1e3)
            }
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{0} is not a game of self-play in format {VERSION}")]
pub struct BadRecord(Quoted);

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{VERSION} {} {} {}", self.rules.variant(), self.rules.size(), self.rules.connect())?;
        for Turn { played, best, label } in &self.turns {
            write!(f, " {played},{best},")?;
            match label {
                Label::Win => f.write_str("win"),
                Label::Draw => f.write_str("draw"),
                Label::Loss => f.write_str("loss"),
                Label::Guess { cp, drawishness } => write!(f, "{cp},{drawishness}"),
            }?;
        }
        Ok(())
    }
}

impl FromStr for Record {
    type Err = BadRecord;

    fn from_str(line: &str) -> Result<Self, BadRecord> {
        let read = || {
            let mut words = line.split_whitespace();
            words.next().filter(|&version| version == VERSION)?;
            let rules = Rules::new(words.next()?.parse().ok()?, words.next()?.parse().ok()?);
            let rules = rules.with_connect(words.next()?.parse().ok()?);
            Some(Self { rules, turns: words.map(turn).collect::<Option<_>>()? })
        };
        read().ok_or_else(|| BadRecord(Quoted::new(line)))
    }
}

fn turn(word: &str) -> Option<Turn> {
    let mut fields = word.split(',');
    let (played, best) = (fields.next()?.parse().ok()?, fields.next()?.parse().ok()?);
    let label = match fields.next()? {
        "win" => Label::Win,
        "draw" => Label::Draw,
        "loss" => Label::Loss,
        cp => Label::Guess { cp: cp.parse().ok()?, drawishness: fields.next()?.parse().ok()? },
    };
    Some(Turn { played, best, label })
}
