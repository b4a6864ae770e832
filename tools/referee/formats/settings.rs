//! All that decides which games are played, in what order, and how they are judged.

use fourfall::{Connect, Player, Rules, Size, Variant};
use serde::{Deserialize, Serialize};

use super::hypotheses::Hypotheses;

const MAX_PLAYERS: usize = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    #[serde(with = "as_text")]
    pub variant: Variant,
    #[serde(with = "as_text")]
    pub size: Size,
    #[serde(default, with = "as_length")]
    pub connect: Connect,
    pub players: Vec<Entrant>,
    /// Whether only the first player meets the others.
    #[serde(default)]
    pub gauntlet: bool,
    /// For each pairing.
    pub games: u32,
    pub seed: u64,
    pub openings: String,
    pub max_moves: u32,
    pub timeout_ms: Option<u64>,
    pub time_margin_ms: u64,
    pub sprt: Option<Hypotheses>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entrant {
    pub name: String,
    pub words: Vec<String>,
}

/// Two players who meet, by their places on the command line, counted from 0. The earlier comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Pairing(pub [usize; 2]);

/// One of the two players of a pairing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Seat {
    First,
    Second,
}

/// A game's place in the order of play. In each round every pairing plays one opening with both colours.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub round: u32,
    pub pairing: Pairing,
    pub red: Seat,
    /// Whether it is the second game of its opening, which follows the first at once.
    pub ends_pair: bool,
}

impl Settings {
    pub fn check(&self) -> Result<(), String> {
        if !(2..=MAX_PLAYERS).contains(&self.players.len()) {
            Err(format!("there must be 2 to {MAX_PLAYERS} players"))
        } else if self.games.checked_mul(self.pairings().count() as u32).is_none() {
            Err(format!("there can be at most {} games in all", u32::MAX))
        } else if self.is_tournament() && self.sprt.is_some() {
            Err("--sprt compares two players; leave it out of a tournament".to_owned())
        } else {
            self.sprt.map(Hypotheses::checked).transpose().map(drop)
        }
    }

    pub fn rules(&self) -> Rules {
        Rules::new(self.variant, self.size).with_connect(self.connect)
    }

    pub fn is_tournament(&self) -> bool {
        self.players.len() > 2
    }

    pub fn pairings(&self) -> impl Iterator<Item = Pairing> + use<> {
        let count = self.players.len();
        let hosts = if self.gauntlet { 1 } else { count };
        (0..hosts).flat_map(move |first| (first + 1..count).map(move |second| Pairing([first, second])))
    }

    pub fn total_games(&self) -> u32 {
        self.games * self.pairings().count() as u32
    }

    /// The place of the game of this number, from 1. Only a tournament has an end, since a match may get a rematch.
    pub fn slot(&self, number: u32) -> Option<Slot> {
        let (index, pairings) = (number.checked_sub(1)?, self.pairings().count() as u32);
        if self.is_tournament() && number > self.total_games() {
            return None;
        }
        let (round, within) = (index / (2 * pairings), index % (2 * pairings));
        let has_pairs = !self.is_tournament() || round < self.games / 2;
        let pairing = self.pairings().nth(if has_pairs { within / 2 } else { within } as usize)?;
        let ends_pair = has_pairs && within % 2 == 1;
        // In a last round of single games, this gives each player red in half of them, as nearly as can be.
        let is_swapped = if has_pairs { ends_pair } else { (pairing.0[0] + pairing.0[1]) % 2 == 0 };
        Some(Slot { round, pairing, red: if is_swapped { Seat::Second } else { Seat::First }, ends_pair })
    }
}

impl Pairing {
    /// The one pairing of a match.
    pub const MATCH: Self = Self([0, 1]);
}

impl Slot {
    pub fn seat(self, colour: Player) -> Seat {
        if (colour == Player::Red) == (self.red == Seat::First) { Seat::First } else { Seat::Second }
    }

    /// The place on the command line of whoever has `colour`.
    pub fn player(self, colour: Player) -> usize {
        self.pairing.0[self.seat(colour).index()]
    }
}

impl Seat {
    pub fn index(self) -> usize {
        self as usize
    }
}

/// Stores the length of a line as a number.
mod as_length {
    use fourfall::Connect;
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(connect: &Connect, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(connect.get())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Connect, D::Error> {
        Connect::new(u32::deserialize(from)?).map_err(D::Error::custom)
    }
}

/// Stores a value as people write it.
mod as_text {
    use std::{fmt::Display, str::FromStr};

    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(value: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(value)
    }

    pub fn deserialize<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(from: D) -> Result<T, D::Error> {
        String::deserialize(from)?.parse().map_err(D::Error::custom)
    }
}
