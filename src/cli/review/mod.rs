//! `fourfall review`: grades the moves of each game of a file or a match record.

mod report;

use std::{io, path::PathBuf};

use report::{NamedGame, Report};

use super::{
    batch_bar::BatchBar,
    common::{EngineArguments, Input, Outcome, ReadingArguments},
    pool,
    remarks::Remarks,
    rows::Format,
};
use crate::{Engine, Entry, MoveReview, silent, text::Quoted};

/// Grade every move of each game of a file, or of a match record of the referee
///
/// A game is its moves (4453) in any form that fourfall solve reads, or what export gives. Grades: best; good, the same result at a
/// worse distance; mistake, a win became a draw or a draw a loss; blunder, a win became a loss. A grade that rests on
/// an estimate ends in ?. A position gets a second at most unless --movetime says otherwise.
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// A table for people, or a row for each move
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    reading: ReadingArguments,
    #[command(flatten)]
    engine: EngineArguments,
    /// The file of games; standard input if it is left out or is -
    file: Option<PathBuf>,
}

impl Arguments {
    pub fn run(self) -> Outcome {
        let entries = self.reading.reader(&self.engine).entries(Input::open(self.file.as_deref())?);
        let bar = BatchBar::for_lines(self.file.as_deref());
        let (engine, threads) = self.engine.engine()?;
        let mut report = Report::begin(self.format, io::stdout())?;
        let mut remarks = Remarks::new(bar.clone());
        let mut count = 0;
        pool::map_in_order(
            threads,
            entries,
            move |entry, threads| entry.map(|entry| (self.review(&engine, &entry, threads), entry)),
            |reviewed| {
                let (moves, entry) = reviewed?;
                count += 1;
                match (moves, &entry.reading) {
                    (Ok(moves), Ok(reading)) => {
                        reading.warning.iter().for_each(|warning| remarks.warning(entry.line, warning));
                        let game = NamedGame::new(count, &reading.game, &entry.carried);
                        bar.advance(entry.line, || report.add(&game, &moves))?;
                    }
                    (Err(fault), _) => remarks.fault(entry.line, fault),
                    (_, Err(fault)) => remarks.fault(entry.line, fault),
                }
                Ok(())
            },
        )?;
        Ok(remarks.finish())
    }

    fn review(&self, engine: &Engine, entry: &Entry, threads: usize) -> Result<Vec<MoveReview>, String> {
        let Ok(reading) = &entry.reading else { return Ok(Vec::new()) };
        // In a match record a game may be forfeited before its first move.
        if reading.game.played().is_empty() && !entry.carried.iter().any(|cell| &*cell.name == "red") {
            let input = Quoted::new(&entry.input);
            return Err(format!(
                "{input} has no moves to review; give the moves of a game, or the line that export gives"
            ));
        }
        engine.review(&reading.game, &self.engine.limits(threads), silent).map_err(|error| error.to_string())
    }
}
