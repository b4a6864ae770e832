//! A value for every move: proved where the time allows, estimated elsewhere.

use std::ops::ControlFlow;

use super::{
    Engine, EngineError, Event, Limits,
    limits::Effort,
    root::{Purpose, RootMoves},
    run::Run,
};
use crate::{eval::Heuristic, game::Game, value::MoveValue};

/// The value of each move of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// In the order of [`Game::legal_moves`].
    pub moves: Vec<MoveValue>,
    /// The positions that the solver and the search visited.
    pub nodes: u64,
}

impl Engine {
    /// The value of every legal move. With no limit it takes a second, or less if that proves them all.
    ///
    /// A position and its mirror image get the same values.
    ///
    /// With the [strongest heuristic](Self::strongest_heuristic) these are the values that a hint and a review rest on.
    ///
    /// ```
    /// use fourfall::{Engine, Game, Limits, Value, silent};
    ///
    /// let game: Game = "4433".parse()?;
    /// let engine = Engine::new();
    /// let analysis = engine.analyze(&game, engine.strongest_heuristic(game.rules()), &Limits::new(), silent)?;
    /// let quickest = analysis.moves.iter().filter(|each| each.value == Value::Win { plies: Some(3) });
    /// assert_eq!(quickest.map(|each| each.mv.to_string()).collect::<Vec<_>>(), ["2", "5"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn analyze(
        &self,
        game: &Game,
        heuristic: Heuristic,
        limits: &Limits,
        mut listener: impl FnMut(Event) -> ControlFlow<()>,
    ) -> Result<Analysis, EngineError> {
        let run = &mut Run::begin(self, game, limits, Effort::Seconds(1), &mut listener)?;
        self.check_heuristic(heuristic, game.rules())?;
        let mut root = RootMoves::new(game, &limits.candidates(game)?, heuristic, Purpose::Values);
        root.improve(run);
        Ok(Analysis { moves: root.values(), nodes: run.nodes })
    }
}
