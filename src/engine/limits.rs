//! How long to think, and about what.

use std::time::Duration;

use super::EngineError;
use crate::{
    game::{Game, Move},
    search::{Clock, MAX_DEPTH},
    sys::time::{Budget, Stop},
};

/// When work ends: at the first of these that it reaches. Each question says what it does when given none.
///
/// ```
/// use std::time::Duration;
/// use fourfall::{Limits, Stop};
///
/// let stop = Stop::default();
/// let limits = Limits::new().movetime(Duration::from_millis(300)).stop(stop.clone());
/// // Any thread may now call stop.request().
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Limits {
    pub(super) depth: Option<u32>,
    nodes: Option<u64>,
    movetime: Option<Duration>,
    pub(super) clock: Option<Clock>,
    is_infinite: bool,
    moves: Vec<Move>,
    pub(super) threads: Option<usize>,
    stop: Option<Stop>,
}

/// What a question spends when it is given no limit.
#[derive(Clone, Copy, Debug)]
pub(super) enum Effort {
    Seconds(u64),
    Nodes(u64),
    Unlimited,
}

impl Limits {
    /// No limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Looks no more than `plies` ahead, which must be at least 1. More than 120 is read as 120.
    pub fn depth(self, plies: u32) -> Self {
        self.maybe_depth(Some(plies))
    }

    /// Visits about this many positions at most. On one thread, and with no limit of time, the answer repeats.
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Takes this long at most.
    pub fn movetime(self, time: Duration) -> Self {
        Self { movetime: Some(time), ..self }
    }

    /// Takes a fair share of the mover's clock at most.
    pub fn clock(self, clock: Clock) -> Self {
        Self { clock: Some(clock), ..self }
    }

    /// As [`depth`](Self::depth), or with no limit of depth for `None`.
    pub fn maybe_depth(self, plies: Option<u32>) -> Self {
        Self { depth: plies.map(|plies| plies.min(MAX_DEPTH)), ..self }
    }

    /// As [`nodes`](Self::nodes), or with no limit of nodes for `None`.
    pub fn maybe_nodes(self, nodes: Option<u64>) -> Self {
        Self { nodes, ..self }
    }

    /// As [`movetime`](Self::movetime), or with no such limit for `None`.
    pub fn maybe_movetime(self, time: Option<Duration>) -> Self {
        Self { movetime: time, ..self }
    }

    /// Goes on until the answer is proved or the work is cancelled. It may not be joined with a limit.
    pub fn infinite(self) -> Self {
        Self { is_infinite: true, ..self }
    }

    /// Considers only these legal moves, or all if there are none. It is for [`choose`](crate::Engine::choose),
    /// [`analyze`](crate::Engine::analyze) and [`prove_each`](crate::Engine::prove_each).
    pub fn moves(self, moves: impl IntoIterator<Item = Move>) -> Self {
        Self { moves: moves.into_iter().collect(), ..self }
    }

    /// Uses this many threads in place of the engine's own number.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Ends when `stop` is requested.
    pub fn stop(self, stop: Stop) -> Self {
        Self { stop: Some(stop), ..self }
    }

    fn has_end(&self) -> bool {
        self.depth.is_some() || self.nodes.is_some() || self.movetime.is_some() || self.clock.is_some()
    }

    /// Whether they take the place of the question's own.
    pub(super) fn are_given(&self) -> bool {
        self.is_infinite || self.has_end()
    }

    pub(crate) fn contradiction() -> EngineError {
        EngineError::bad("'infinite' contradicts a limit or a clock; leave one of them out")
    }

    pub(super) fn check(&self) -> Result<(), EngineError> {
        if self.is_infinite && self.has_end() {
            Err(Self::contradiction())
        } else if self.depth == Some(0) {
            Err(EngineError::bad("a depth of 0 sees no move; use 1 or more"))
        } else {
            Ok(())
        }
    }

    /// For a question about the whole position.
    pub(super) fn refuse_moves(&self) -> Result<(), EngineError> {
        if self.moves.is_empty() {
            Ok(())
        } else {
            Err(EngineError::bad("this question considers every move; leave the moves out of its limits"))
        }
    }

    /// The moves to consider, in the order of [`Game::legal_moves`].
    pub(super) fn candidates(&self, game: &Game) -> Result<Vec<Move>, EngineError> {
        if let Some(&illegal) = self.moves.iter().find(|&&mv| game.legal_moves().all(|legal| legal != mv)) {
            game.for_trying_moves().play_all([illegal])?;
        }
        Ok(game.legal_moves().filter(|mv| self.moves.is_empty() || self.moves.contains(mv)).collect())
    }

    /// A budget that starts now, with a stop of its own.
    pub(super) fn budget(&self, game: &Game, overhead: Duration, default: Effort) -> Budget {
        let allowance = self.clock.map(|clock| clock.allowance(game, overhead));
        let time = self.movetime.into_iter().chain(allowance).min();
        let (time, nodes) = match default {
            Effort::Seconds(seconds) if !self.are_given() => (Some(Duration::from_secs(seconds)), None),
            Effort::Nodes(nodes) if !self.are_given() => (None, Some(nodes)),
            _ => (time, self.nodes),
        };
        Budget { time, nodes, ..Budget::until(self.stop.as_ref().map_or_else(Stop::default, Stop::child)) }
    }
}
