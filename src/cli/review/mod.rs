//! `fourfall review`: grades the moves of each game of a file, a match record or a replay.

mod report;
mod shares;

use std::{io, path::PathBuf};

use report::{NamedGame, Report};
use shares::Shares;

use super::{
    bar::Bar,
    common::{EngineArguments, Engines, Input, Outcome},
    reading::{ReadingArguments, advised},
    remarks::Remarks,
    rows::{Format, Sink},
};
use crate::{
    Entry, Game, MoveReview,
    reader::InputFormat,
    silent,
    sys::{pool, text::Quoted},
};

/// Grade every move of each game of a file, of a match record of the referee, or of a replay from Kaggle
///
/// A game is its moves (4453) in any form that fourfall solve reads, or what export gives. Grades: best; good, the same result at a
/// worse distance; mistake, a win became a draw or a draw a loss; blunder, a win became a loss. A grade that rests on
/// an estimate ends in ?. A position gets a second at most unless --movetime or --nodes says otherwise.
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// A table for people, or a row for each move
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    /// Print only how often each player kept the result
    #[arg(long)]
    summary: bool,
    #[command(flatten)]
    reading: ReadingArguments,
    #[command(flatten)]
    engine: EngineArguments,
    /// The file of games; standard input if it is left out or is -
    file: Option<PathBuf>,
}

impl Arguments {
    pub fn run(self) -> Outcome {
        let reader = self.reading.applied_to(self.engine.reader());
        let entries = reader.entries(Input::open(self.file.as_deref())?);
        let bar = Bar::for_lines(self.file.as_deref());
        let engines = self.engine.engines()?;
        let is_by_line = self.reading.input_format == InputFormat::Lines;
        let sink = || Sink::new(self.format, io::stdout());
        let mut report = (!self.summary).then(|| Report::begin(sink(), is_by_line)).transpose()?;
        let (mut remarks, mut shares, mut count) = (Remarks::new(bar.clone()), Shares::default(), 0);
        pool::map_in_order(
            engines.allowance.threads,
            entries,
            move |entry, threads| entry.map(|entry| (review(&engines, &entry, threads), entry)),
            |reviewed| {
                let (moves, entry) = reviewed?;
                count += 1;
                if let (Ok(reading), Ok(moves)) = (&entry.reading, &moves) {
                    reading.warning.iter().for_each(|warning| remarks.warning(entry.line, warning));
                    let game = NamedGame::new(count, &reading.game, &entry.carried);
                    if self.summary || entry.opening.is_some() && game.players.is_some() {
                        shares.add(game.players.unwrap_or(("red", "black")), moves);
                    }
                    bar.advance(entry.line, || {
                        report.iter_mut().try_for_each(|report| report.add(&game, moves))
                    })?;
                } else if let Err(fault) = moves {
                    let add = |report: &mut Report<_>| report.add_fault(count, &fault);
                    bar.advance(entry.line, || report.iter_mut().try_for_each(add))?;
                    remarks.fault(entry.line, fault)?;
                }
                Ok(())
            },
        )?;
        let status = remarks.finish();
        if self.summary || self.format == Format::Text && !is_by_line {
            shares.write(sink(), !self.summary)?;
        }
        Ok(status)
    }
}

/// The moves that the players chose, which those of a match's opening are not.
fn review(engines: &Engines, entry: &Entry, threads: usize) -> Result<Vec<MoveReview>, String> {
    let game = &entry.reading.as_ref().map_err(advised)?.game;
    // In a match a game may be forfeited before its first move.
    if game.played().is_empty()
        && entry.opening.is_none()
        && !entry.carried.iter().any(|cell| &*cell.name == "red")
    {
        let input = Quoted::new(&entry.input);
        return Err(format!(
            "{input} has no moves to review; give the moves of a game, or the line that export gives"
        ));
    }
    let opening = entry.opening.unwrap_or(0);
    // In PopOut the opening's positions count towards a repetition, so they stay.
    let cut = if game.variant().has_pops() { 0 } else { opening };
    let rest = without_start(game, cut).ok_or("the game cannot be replayed")?;
    let moves = engines.lend(threads, |engine, allowance| engine.review(&rest, &allowance.limits(), silent));
    let mut moves = moves.map_err(|error| error.to_string())?;
    moves.iter_mut().for_each(|review| review.ply += cut);
    moves.retain(|review| review.ply > opening);
    Ok(moves)
}

fn without_start(game: &Game, plies: usize) -> Option<Game> {
    let mut start = game.clone();
    start.goto(plies).ok()?;
    let mut rest = Game::starting_at(*start.position());
    rest.play_all(game.moves().skip(plies)).ok().map(|()| rest)
}
