//! Opponents that can be beaten.
//!
//! They err as people do: they look further ahead at some moves than at others, and they misjudge positions that are
//! close. They never throw away a win or walk into a loss that they have seen.

use std::{fmt, str::FromStr};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{Estimate, Focus, Report, SearchRequest, minimax::Searcher};
use crate::{
    eval::Heuristic,
    game::{Game, Move},
    sys::{
        counter::Pulse,
        text::Quoted,
        time::{Budget, fresh_seed},
    },
    value::Evaluation,
};

/// How well to play, from 1, which suits a child, to 10.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

/// A word that is no level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is not a level; use 1 to 10")]
pub struct UnknownLevel(Quoted);

impl Level {
    /// The engine's best play by any means.
    pub const FULL_STRENGTH: Self = Self(10);
    /// Opponents that play sensibly, and still overlook short wins.
    pub(crate) const CASUAL: [Self; 4] = [Self(2), Self(3), Self(4), Self(5)];

    /// The level of this number, if there is one.
    pub fn new(number: u8) -> Result<Self, UnknownLevel> {
        number.to_string().parse()
    }

    /// From 1 to 10.
    pub fn number(self) -> u8 {
        self.0
    }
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
    pub fn number(self) -> u64 {
        if self.0 == 0 { fresh_seed() } else { self.0 }
    }

    /// A generator for one move. It depends on the seed and the game alone, not on what was asked before.
    pub fn generator(self, game: &Game) -> Xoshiro256PlusPlus {
        let start = Xoshiro256PlusPlus::seed_from_u64(self.number());
        let words = game.fen().into_bytes().into_iter().map(u64::from).chain([game.moves().len() as u64]);
        words.fold(start, |mut rng, word| Xoshiro256PlusPlus::seed_from_u64(rng.random::<u64>() ^ word))
    }
}

impl Level {
    /// The plies that it looks ahead, its heuristic, and the most `cp` by which it misjudges a move. It draws one of the plies for
    /// each move: one sees a win and two see the need to block, and with none it moves on impulse.
    fn skill(self) -> (&'static [u32], Heuristic, i32) {
        match self.0 {
            1 => (&[0, 0, 1, 2], Heuristic::Lines, 1000),
            2 => (&[1, 2, 3], Heuristic::Lines, 200),
            3 => (&[2, 3], Heuristic::Lines, 60),
            4 => (&[3, 4], Heuristic::Lines, 40),
            5 => (&[3, 4, 5], Heuristic::Threat, 250),
            6 => (&[4, 5, 6], Heuristic::Threat, 150),
            7 => (&[5, 6, 7], Heuristic::Threat, 90),
            8 => (&[7, 8], Heuristic::Threat, 50),
            _ => (&[9, 10], Heuristic::Threat, 20),
        }
    }
}

/// Keeps the high levels prompt on wide boards, by a measure that is the same on every machine.
const MAX_NODES: u64 = 2_000_000;

impl Searcher {
    /// The move of an opponent of this level, or `None` if the game is over. Each level has limits of its own, so
    /// the budget may be unlimited. The last report is of the move chosen.
    pub fn play_level(
        &mut self,
        game: &Game,
        moves: &[Move],
        level: Level,
        seed: Seed,
        budget: Budget,
        report: Report,
    ) -> Option<(Estimate, u64)> {
        let mut rng = seed.generator(game);
        let (foresight, heuristic, blur) = level.skill();
        let depth = foresight[rng.random_range(0..foresight.len() as u32) as usize];
        let request =
            SearchRequest { focus: Focus::All, ..SearchRequest::new(heuristic, game.rules(), depth) };
        let limited = SearchRequest { budget: budget.at_most(Some(MAX_NODES)), ..request.clone() };
        let (mut lines, mut nodes) = self.search(game, moves, &limited, report);
        if depth >= 2 && lines.first()?.depth < 2 {
            // However short the time, a level that blocks does block.
            (lines, nodes) = self.search(game, moves, &SearchRequest { depth: 2, ..request }, &mut |_| ());
        }
        let chosen = lines.into_iter().max_by_key(|line| match depth {
            0 => (Evaluation::DRAW, impulse(game, line.mv, &mut rng)),
            // In a lost position a person still blocks.
            _ if line.score.is_loss() => (line.score, game.blocks().any(|mv| mv == line.mv).into()),
            _ if line.score.is_win() => (line.score, 0),
            _ => (Evaluation::DRAW, line.score.cp() + rng.random_range(0..=blur)),
        })?;
        report(Pulse { stage: chosen.clone(), fraction: 0.0, nodes });
        Some((chosen, nodes))
    }
}

/// How much a move appeals without thought: any drop or pop, and a drop a little more towards the centre.
fn impulse(game: &Game, mv: Move, rng: &mut Xoshiro256PlusPlus) -> i32 {
    let columns = game.size().columns() as i32;
    match mv {
        Move::Drop(column) => {
            let from_edge = (column.index() as i32).min(columns - 1 - column.index() as i32);
            from_edge + rng.random_range(0..4 * columns)
        }
        Move::Pop(_) => rng.random_range(0..4 * columns),
        Move::Draw => -1,
    }
}
