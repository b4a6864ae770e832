//! `fourfall solve`: positions in, their values out.

mod answer;
mod check;
mod question;
mod value;
mod writer;

use std::{io, path::PathBuf, time::Instant};

use answer::{Answer, Answerer};
pub use question::Question;
pub use value::{Label, Values};
pub use writer::{PositionWriter, Row};

use super::{
    bar::Bar,
    common::{EngineArguments, Input, Outcome},
    reading::ReadingArguments,
    remarks::Remarks,
    rows::Format,
};
use crate::{reader::InputFormat, sys::pool};

/// Solve each position of a file, and print it with its value
///
/// A position is a move list (4453), - for the empty board, a FEN, a link, a grid, an array, or a row of a table or of
/// JSON Lines. Its value is for the side to move: in classic the score of published test sets, in PopOut the plies to
/// a win (positive) or a loss (negative), and 0 for a draw. A number after joined moves (4453 -2), after a tab, or in a
/// column named score or value is the expected value and is checked. A position that is not proved within the limits gets ?.
#[derive(Debug, clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    question: Question,
    /// Give the expected points, such as 63%, in place of ?; with no limit, a position gets a second
    #[arg(long)]
    estimates: bool,
    /// Any but text has a row for every position, with the input's other columns
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    reading: ReadingArguments,
    #[command(flatten)]
    engine: EngineArguments,
    /// The file of positions; standard input if it is left out or is -
    file: Option<PathBuf>,
}

impl Arguments {
    pub fn run(mut self) -> Outcome {
        let reader = self.reading.applied_to(self.engine.reader()).expecting_values();
        let entries = reader.entries(Input::open(self.file.as_deref())?);
        let (bar, started) = (Bar::for_lines(self.file.as_deref()), Instant::now());
        if self.estimates {
            self.engine.limit_time();
        }
        let (engines, question) = (self.engine.engines()?, self.question);
        let threads = engines.allowance.threads;
        let answerer = Answerer { engines, question, has_estimates: self.estimates, bar: bar.clone() };
        let mut table =
            PositionWriter::new(self.format, io::stdout(), question.analyze.then_some(self.engine.rules()));
        (table.shows_faults, table.has_estimates) =
            (self.reading.input_format == InputFormat::Lines, self.estimates);
        let (mut remarks, mut positions, mut nodes) = (Remarks::new(bar.clone()), 0, 0);
        pool::map_in_order(
            threads,
            entries,
            move |entry, threads| entry.map(|entry| answerer.answer(entry, threads)),
            |answer| {
                let Answer { mut row, fault, warning } = answer?;
                positions += u64::from(row.values.is_some());
                nodes += row.values.as_ref().map_or(0, |values| values.nodes);
                let warning = warning.or_else(|| row.damage().filter(|_| self.format != Format::Text));
                let said: Vec<_> = fault.iter().map(ToString::to_string).chain(warning.clone()).collect();
                row.message = (!said.is_empty()).then(|| said.join("; "));
                let lost = bar.advance(row.line, || table.write(&row))?;
                warning.iter().chain(&lost).for_each(|warning| remarks.warning(row.line, warning));
                fault.map_or(Ok(()), |fault| remarks.fault(row.line, fault))
            },
        )?;
        table.finish()?;
        let status = remarks.finish();
        log::info!("solved {positions} positions, {nodes} nodes, {} ms", started.elapsed().as_millis());
        Ok(status)
    }
}
