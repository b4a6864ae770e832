//! How to search, and for how long.

use std::time::Duration;

use crate::{
    eval::Heuristic,
    game::{Game, Player},
    search::{Budget, Clock, Level, Pruning, Stop},
};

/// The means by which a move is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strategy {
    /// Book, solver and search.
    Best,
    Level(Level),
    /// This search and nothing else, so that configurations can be compared.
    Only {
        heuristic: Heuristic,
        pruning: Pruning,
    },
}

impl Strategy {
    /// A level counts nodes and not time, so that a seed repeats its games.
    pub(super) fn default_effort(self) -> Effort {
        match self {
            Self::Level(Level::FULL_STRENGTH) => Effort::Nodes(5_000_000),
            Self::Level(_) => Effort::Unlimited,
            Self::Best | Self::Only { .. } => Effort::OneSecond,
        }
    }
}

/// What a search spends when it is given no limit.
#[derive(Clone, Copy, Debug)]
pub(super) enum Effort {
    OneSecond,
    Nodes(u64),
    Unlimited,
}

/// One value for each side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clocks {
    pub red: Option<Duration>,
    pub black: Option<Duration>,
}

impl Clocks {
    fn of(self, player: Player) -> Option<Duration> {
        match player {
            Player::Red => self.red,
            Player::Black => self.black,
        }
    }
}

/// When a search ends: at the first of these that it reaches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub movetime: Option<Duration>,
    pub remaining: Clocks,
    pub increments: Clocks,
    /// No limit, not even the default one.
    pub infinite: bool,
}

impl Limits {
    /// A budget that starts now.
    pub(super) fn budget(&self, game: &Game, overhead: Duration, default: Effort, stop: Stop) -> Budget {
        let mover = game.position().turn();
        let increment = self.increments.of(mover).unwrap_or_default();
        let allowance = self
            .remaining
            .of(mover)
            .map(|remaining| Clock { remaining, increment }.allowance(game, overhead));
        let time = self.movetime.into_iter().chain(allowance).min();
        let is_given = self.infinite || self.depth.is_some() || self.nodes.is_some() || time.is_some();
        let (time, nodes) = match default {
            Effort::OneSecond if !is_given => (Some(Duration::from_secs(1)), None),
            Effort::Nodes(nodes) if !is_given => (None, Some(nodes)),
            _ => (time, self.nodes),
        };
        Budget { time, nodes, ..Budget::until(stop) }
    }
}
