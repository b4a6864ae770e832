//! From an entry of the input to its row of the output.

use std::ops::ControlFlow;

use super::{
    check::{Mismatch, check},
    question::Question,
    writer::Row,
};
use crate::{
    EngineError, Entry, Event, Expected, Move, ReadError, Status,
    cli::{bar::Bar, common::Engines, reading::advised},
    sys::text::Quoted,
};

/// Why a position has no value, or not the one that was expected.
#[derive(Debug, thiserror::Error)]
pub enum SolveFault {
    #[error("{}", advised(.0))]
    Unreadable(ReadError),
    #[error("the game {0} is over and {end}, so there is nothing to solve; leave out its last move", end = ending(*.1))]
    Over(Quoted, Status),
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error(transparent)]
    Mismatch(#[from] Mismatch),
}

fn ending(status: Status) -> String {
    if let Status::Won(winner) = status { format!("{winner} has won") } else { "it is a draw".to_owned() }
}

pub struct Answer {
    pub row: Row,
    pub fault: Option<SolveFault>,
    pub warning: Option<String>,
}

/// What each position is put to.
pub struct Answerer {
    pub engines: Engines,
    pub question: Question,
    pub has_estimates: bool,
    pub bar: Bar,
}

impl Answerer {
    pub fn answer(&self, entry: Entry, threads: usize) -> Answer {
        let Entry { line, input, reading, expected, carried, .. } = entry;
        let mut row = Row { line, input, game: None, values: None, message: None, carried };
        let mut warning = None;
        let outcome = reading.map_err(SolveFault::Unreadable).and_then(|reading| {
            (row.game, warning) = (Some(reading.game), reading.warning);
            self.solve(&mut row, &mut warning, threads)?;
            self.check(&row, &expected)
        });
        Answer { row, fault: outcome.err(), warning }
    }

    fn solve(&self, row: &mut Row, warning: &mut Option<String>, threads: usize) -> Result<(), SolveFault> {
        let Some(game) = &row.game else { return Ok(()) };
        if game.status().is_over() {
            return Err(SolveFault::Over(Quoted::new(&row.input), game.status()));
        }
        let show = |event: Event| {
            match event {
                Event::Progress(progress) => self.bar.show_proof(&progress),
                Event::OutOfMemory => {
                    *warning = Some("the proof needs more memory; give a larger --hash".into())
                }
                _ => {}
            }
            ControlFlow::Continue(())
        };
        self.engines.lend(threads, |engine, allowance| {
            let values = row.values.insert(self.question.ask(engine, game, &allowance.limits(), show)?);
            if self.has_estimates {
                values.estimate(engine, game, allowance.quarter().limits())?;
            }
            Ok(())
        })
    }

    fn check(&self, row: &Row, expected: &[(Option<Move>, Expected)]) -> Result<(), SolveFault> {
        let Some((game, values)) = row.game.as_ref().zip(row.values.as_ref()) else { return Ok(()) };
        Ok(check(expected, values, self.question.precision(), game)?)
    }
}
