//! Distinct unfinished positions, from random moves or from games between levels.

use std::{collections::HashSet, fmt, ops::RangeInclusive, str::FromStr};

use rand::{RngExt, seq::SliceRandom};

use super::{Play, Playout};
use crate::{Engine, Game, Level, PositionKey, Rules, Size};

/// After this many tries in a row that give nothing new, a number of discs is taken to be used up.
const MOST_TRIES: u32 = 20_000;
/// After this many games between levels in a row that give nothing new, there is taken to be no more.
const MOST_GAMES: u32 = 500;
const POSITIONS_A_GAME: usize = 4;

/// `8..20`, or one number.
fn parse_range(text: &str) -> Option<RangeInclusive<u32>> {
    let (first, last) =
        ["..=", "..", "-"].iter().find_map(|mark| text.split_once(mark)).unwrap_or((text, text));
    Some(first.trim().parse().ok()?..=last.trim().parse().ok()?).filter(|range| !range.is_empty())
}

/// A range of numbers of discs, with both ends.
#[derive(Clone, Debug)]
pub struct Discs(pub(crate) RangeInclusive<u32>);

impl Discs {
    /// From where proofs are quick, to a little before the board is full.
    pub fn usual(size: Size) -> Self {
        Self(size.cells().saturating_sub(36).max(4)..=size.cells() - 4)
    }
}

impl FromStr for Discs {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        parse_range(text).map(Self).ok_or("give the fewest discs and the most, or one number")
    }
}

impl fmt::Display for Discs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}..{}", self.0.start(), self.0.end())
    }
}

/// The levels that each side of a game is drawn from. There is at least one.
#[derive(Clone, Debug)]
pub struct Levels(pub(crate) Vec<Level>);

impl FromStr for Levels {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let levels =
            parse_range(text).and_then(|range| range.map(|level| level.to_string().parse().ok()).collect());
        levels.map(Self).ok_or("give the lowest level and the highest, from 1 to 10, or one level")
    }
}

/// Unfinished games that end in different positions, until there are no more.
pub struct DistinctPositions {
    empty: Game,
    /// The numbers of discs that are not used up.
    counts: Vec<u32>,
    playout: Playout,
    players: Option<(Levels, Engine)>,
    /// What the last game between levels has yet to give.
    waiting: Vec<Game>,
    seen: HashSet<PositionKey>,
}

impl DistinctPositions {
    /// Without `levels` all moves are random. The error says how many discs there can be.
    pub fn new(
        rules: Rules,
        discs: &Discs,
        play: Play,
        levels: Option<Levels>,
        seed: u64,
    ) -> Result<Self, String> {
        let most = rules.size().cells() - u32::from(!rules.variant().has_pops());
        if *discs.0.start() > most {
            return Err(format!("an unfinished game on {} has at most {most} discs", rules.size()));
        }
        Ok(Self {
            empty: Game::new(rules),
            counts: (*discs.0.start()..=most.min(*discs.0.end())).collect(),
            playout: Playout::new(play, seed),
            players: levels.map(|levels| (levels, Engine::new())),
            waiting: Vec::new(),
            seen: HashSet::new(),
        })
    }

    fn next_at_random(&mut self) -> Option<Game> {
        while !self.counts.is_empty() {
            let index = self.playout.random.random_range(0..self.counts.len() as u32) as usize;
            for _ in 0..MOST_TRIES {
                let game = self.playout.fill(self.empty.clone(), self.counts[index]);
                if let Some(game) = game.filter(|game| self.seen.insert(game.position().key())) {
                    return Some(game);
                }
            }
            self.counts.remove(index);
        }
        None
    }

    /// A few new positions of one game between levels.
    fn play_game(&mut self) -> Option<Vec<Game>> {
        let ((Levels(levels), engine), most) = (self.players.as_mut()?, *self.counts.last()?);
        let (play, mut positions) = (self.playout.play, Vec::new());
        self.playout.between_levels(self.empty.clone(), levels, engine, |game| {
            let (discs, key) = (game.position().discs(), game.position().key());
            if self.counts.contains(&discs) && !self.seen.contains(&key) && play.allows(game) {
                positions.push(game.clone());
            }
            discs <= most
        });
        positions.shuffle(&mut self.playout.random);
        positions.truncate(POSITIONS_A_GAME);
        self.seen.extend(positions.iter().map(|game| game.position().key()));
        Some(positions)
    }
}

impl Iterator for DistinctPositions {
    type Item = Game;

    fn next(&mut self) -> Option<Game> {
        if self.players.is_none() {
            return self.next_at_random();
        }
        if self.waiting.is_empty() {
            self.waiting = (0..MOST_GAMES).find_map(|_| self.play_game().filter(|new| !new.is_empty()))?;
        }
        self.waiting.pop()
    }
}
