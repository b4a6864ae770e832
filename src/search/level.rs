//! Opponents that can be beaten.

use std::{fmt, str::FromStr};

use rand::{
    RngExt, SeedableRng, TryRng,
    rngs::{SysRng, Xoshiro256PlusPlus},
};

use super::{Budget, Report, Request, Searcher};
use crate::{game::Game, text::Quoted};

/// How well to play, from 1 to 10.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(u8);

/// A word that is no level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is not a level; use 1 to 10")]
pub struct UnknownLevel(Quoted);

impl Level {
    /// The engine's best play by any means, of which this module has only the heuristic search.
    pub const FULL_STRENGTH: Self = Self(10);
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Level {
    type Err = UnknownLevel;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        let level = word.parse().ok().map(Self);
        level
            .filter(|level| (Self(1)..=Self::FULL_STRENGTH).contains(level))
            .ok_or_else(|| UnknownLevel(Quoted::new(word)))
    }
}

/// What a level's chance choices follow from. Zero draws afresh each time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seed(pub u64);

impl Seed {
    /// A generator for one move. It depends on the seed and the game alone, not on what was asked before.
    fn generator(self, game: &Game) -> Xoshiro256PlusPlus {
        let seed = if self.0 == 0 { SysRng.try_next_u64().unwrap_or_default() } else { self.0 };
        let start = Xoshiro256PlusPlus::seed_from_u64(seed);
        let words = game.fen().into_bytes().into_iter().map(u64::from).chain([game.moves().len() as u64]);
        words.fold(start, |mut rng, word| Xoshiro256PlusPlus::seed_from_u64(rng.random::<u64>() ^ word))
    }
}

impl Searcher {
    /// The move of an opponent of this level, or `None` if the game is over. Each level has a depth of its own, so
    /// `budget` may be unlimited.
    pub fn play_level(
        &mut self,
        game: &Game,
        level: Level,
        seed: Seed,
        budget: Budget,
        report: &mut dyn FnMut(&Report),
    ) -> Option<Report> {
        let mut rng = seed.generator(game);
        let request = Request { depth: Some(level.0.into()), ..Request::new(budget) };
        let lines = self.search_each(game, &request, report);
        lines.into_iter().max_by_key(|line| i32::from(line.score.0) + rng.random_range(0..50))
    }
}
