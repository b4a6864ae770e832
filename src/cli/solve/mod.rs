//! `fourfall solve`: positions in, their values out.

mod check;
mod question;
mod value;
mod writer;

use std::{io, ops::ControlFlow, path::PathBuf, time::Instant};

pub use question::Question;
pub use value::{Label, Values};
pub use writer::{PositionWriter, Row};

use super::{
    bar::Bar,
    common::{EngineArguments, Input, Outcome},
    reading::{ReadingArguments, advised},
    remarks::Remarks,
    rows::Format,
};
use crate::{
    Engine, Entry, Event, Reading, Status,
    reader::InputFormat,
    sys::{pool, text::Quoted},
};

/// Solve each position of a file, and print it with its value
///
/// A position is a move list (4453), - for the empty board, a FEN, a link, a grid, an array, or a row of a table or of
/// JSON Lines. Its value is for the side to move: in classic the score of published test sets, in PopOut the plies to
/// a win (positive) or a loss (negative), and 0 for a draw. A number after a tab, as the second of two words, or in a
/// column named score or value is the expected value and is checked. A position whose time runs out gets ?.
#[derive(Debug, clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    question: Question,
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

struct Answer {
    row: Row,
    fault: Option<String>,
    warning: Option<String>,
    nodes: u64,
}

impl Arguments {
    pub fn run(self) -> Outcome {
        let entries = self
            .reading
            .reader(self.engine.rules(), self.file.as_deref())
            .expecting_values()
            .entries(Input::open(self.file.as_deref())?);
        let bar = Bar::for_lines(self.file.as_deref());
        let started = Instant::now();
        let (engine, threads) = self.engine.engine()?;
        let analyzed = self.question.analyze.then_some(self.engine.rules());
        let mut table = PositionWriter::new(self.format, io::stdout(), analyzed);
        table.shows_faults = self.reading.input_format == InputFormat::Lines;
        let mut remarks = Remarks::new(bar.clone());
        let (mut positions, mut total_nodes, shared_bar) = (0, 0, bar.clone());
        pool::map_in_order(
            threads,
            entries,
            move |entry, threads| entry.map(|entry| self.answer(&engine, entry, threads, &shared_bar)),
            |answer| {
                let Answer { row, fault, warning, nodes } = answer?;
                positions += u64::from(row.values.is_some());
                total_nodes += nodes;
                let lost = bar.advance(row.line, || table.write(&row))?;
                warning.iter().chain(&lost).for_each(|warning| remarks.warning(row.line, warning));
                fault.map_or(Ok(()), |fault| remarks.fault(row.line, fault))
            },
        )?;
        table.finish()?;
        let status = remarks.finish();
        log::info!("solved {positions} positions, {total_nodes} nodes, {} ms", started.elapsed().as_millis());
        Ok(status)
    }

    fn answer(&self, engine: &Engine, entry: Entry, threads: usize, bar: &Bar) -> Answer {
        let Entry { line, input, reading, expected, carried, .. } = entry;
        let row = Row { line, input, game: None, values: None, message: None, carried };
        let mut answer = Answer { row, fault: None, warning: None, nodes: 0 };
        let show = |event: Event| {
            if let Event::Progress(progress) = event {
                bar.show_proof(&progress);
            }
            ControlFlow::Continue(())
        };
        let solve = || -> Outcome<()> {
            let Reading { game, warning, warning_kind } =
                reading.map_err(|error| advised(&error, error.kind()))?;
            answer.warning = warning.map(|warning| advised(warning, warning_kind));
            let game = answer.row.game.insert(game);
            if game.status().is_over() {
                let input = Quoted::new(&answer.row.input);
                let result = match game.status() {
                    Status::Won(winner) => format!("{winner} has won"),
                    _ => "it is a draw".to_owned(),
                };
                return Err(format!(
                    "the game {input} is over and {result}, so there is nothing to solve; leave out its last move"
                )
                .into());
            }
            let (values, nodes) = self.question.ask(engine, game, &self.engine.limits(threads), show)?;
            answer.nodes = nodes;
            if values.whole == Label::Unknown && check::may_be_two_moves(&expected, game) {
                answer.warning = Some(format!("read as one move{}", check::TWO_WORDS));
            }
            Ok(check::check(&expected, answer.row.values.insert(values), self.question.precision(), game)?)
        };
        answer.fault = solve().err().map(|fault| fault.to_string());
        let is_damaged =
            answer.row.carried.iter().any(|cell| cell.text.contains(char::REPLACEMENT_CHARACTER));
        if is_damaged && self.format != Format::Text {
            answer.warning.get_or_insert_with(|| {
                "a cell is not UTF-8, and loses letters; save the file as CSV UTF-8".to_owned()
            });
        }
        let remarks: Vec<_> = answer.fault.iter().chain(&answer.warning).map(String::as_str).collect();
        answer.row.message = (!remarks.is_empty()).then(|| remarks.join("; "));
        answer
    }
}
