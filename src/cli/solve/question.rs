//! What is asked of each position.

use std::ops::ControlFlow;

use super::value::{Label, Values};
use crate::{Engine, EngineError, Event, Game, Limits, Precision, silent};

#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Question {
    /// Only prove who wins: 1, 0 or -1
    #[arg(long)]
    weak: bool,
    /// Give a value for each drop, then in PopOut for each pop, with - for an illegal one
    #[arg(long)]
    pub analyze: bool,
}

impl Question {
    pub fn precision(self) -> Precision {
        if self.weak { Precision::Weak } else { Precision::Exact }
    }

    /// `listener` hears of a proof of the whole position.
    pub fn ask(
        self,
        engine: &Engine,
        game: &Game,
        limits: &Limits,
        listener: impl FnMut(Event) -> ControlFlow<()>,
    ) -> Result<Values, EngineError> {
        let precision = self.precision();
        Ok(if self.analyze {
            let verdicts = engine.prove_each(game, precision, limits, silent)?;
            Values::of_moves(&verdicts, precision, game)
        } else {
            let solution = engine.prove(game, precision, limits, listener)?;
            Values {
                whole: Label::of(solution.verdict, precision, game),
                moves: Vec::new(),
                nodes: solution.nodes,
            }
        })
    }
}
