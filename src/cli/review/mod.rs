//! `fourfall review`: grades the moves of each game of a file or a match record.

mod games;
mod report;

use std::{io, path::PathBuf, process::ExitCode};

use games::{Fault, Games, NamedGame};
use report::{Format, Report};

use super::{
    common::{EngineArguments, Input, Outcome, complain},
    pool,
};
use crate::{Engine, MoveReview, silent};

/// Grade every move of each game of a file, or of a match record of the referee
///
/// A game is a line with its moves (4453) or what the command export gives. Grades: best; good, the same result at a
/// worse distance; mistake, a win became a draw or a draw a loss; blunder, a win became a loss. A grade that rests on
/// an estimate ends in ?. A position gets a second at most unless --movetime says otherwise.
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// A table for people, or a row for each move
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    engine: EngineArguments,
    /// The file of games; standard input if it is left out or is -
    file: Option<PathBuf>,
}

impl Arguments {
    pub fn run(self) -> Outcome {
        let games = Games::new(Input::open(self.file.as_deref())?, self.engine.variant, self.engine.size);
        let (engine, threads) = self.engine.engine()?;
        let mut report = Report::begin(self.format, io::stdout())?;
        let mut status = ExitCode::SUCCESS;
        pool::map_in_order(
            threads,
            games,
            move |line, threads| line.map(|(number, game)| (number, self.review(&engine, game, threads))),
            |line| match line? {
                (_, Ok((game, moves))) => report.add(&game, &moves),
                (number, Err(fault)) => {
                    status = ExitCode::FAILURE;
                    complain(format_args!("line {number}: {fault}"));
                    Ok(())
                }
            },
        )?;
        Ok(status)
    }

    fn review(
        &self,
        engine: &Engine,
        game: Result<NamedGame, Fault>,
        threads: usize,
    ) -> Result<(NamedGame, Vec<MoveReview>), Fault> {
        let game = game?;
        let moves = engine.review(&game.game, &self.engine.limits(threads), silent)?;
        Ok((game, moves))
    }
}
