//! `fourfall generate`: a data set of random positions with their values.

mod balance;

use std::{io, process::ExitCode};

use balance::{Balance, Wanted};

use super::{
    bar::Bar,
    common::{Allowance, EngineArguments, Outcome, complain},
    rows::Format,
    solve::{Label, PositionWriter, Question, Row, Values},
};
use crate::{
    Engine, EngineError, Game, Precision, Verdict,
    engine::generate::{Discs, DistinctPositions, Levels, Play},
    silent,
    sys::{pool, text::joined, time::fresh_seed},
};

/// PopOut is solved whole, draws included, on boards of up to this many cells.
const SMALL_POPOUT: u32 = 20;
const DEFAULT_POPOUT_DEPTH: u32 = 13;
/// After this many positions in a row that are of no use, there are taken to be no more.
const MOST_USELESS: u32 = 20_000;

/// Make distinct unfinished positions with their values
///
/// Each is reached by random moves, or in a game between --levels. The values and formats are those of fourfall solve. A position whose value is not
/// proved within --depth, --nodes or --movetime is left out.
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// How many positions
    #[arg(long, value_name = "N")]
    count: u64,
    /// How many discs they have, both ends included [default: 6..38 on 7x6, and as far from full on other boards]
    #[arg(long, value_name = "A..B")]
    discs: Option<Discs>,
    /// Take them from games between levels of this range, such as 2..7
    #[arg(long, value_name = "A..B")]
    levels: Option<Levels>,
    /// As many wins as draws and losses, and no wins in one move
    #[arg(long)]
    balance: bool,
    /// The same seed gives the same positions [default: a new one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// The longest win or loss, in plies [default: 13 in PopOut on more than 20 cells, and else none]
    #[arg(long, value_name = "PLIES", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    #[command(flatten)]
    question: Question,
    /// Any but text also has each position as a FEN
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    engine: EngineArguments,
}

/// Ends the pool's work, with nothing wrong.
#[derive(Debug, thiserror::Error)]
#[error("done")]
struct Done;

impl Arguments {
    pub fn run(mut self) -> Outcome {
        let (rules, count) = (self.engine.rules(), self.count);
        let size = rules.size();
        if rules.variant().has_pops() && size.cells() > SMALL_POPOUT {
            self.depth.get_or_insert(DEFAULT_POPOUT_DEPTH);
        }
        let discs = self.discs.take().unwrap_or_else(|| Discs::usual(size));
        let (play, seed) =
            (if self.balance { Play::Careful } else { Play::Any }, self.seed.unwrap_or_else(fresh_seed));
        let games = DistinctPositions::new(rules, &discs, play, self.levels.take(), seed);
        let games = games.map_err(|fault| format!("{fault}; lower --discs"))?;
        let has_draws = self.depth.is_none();
        if self.balance && !has_draws {
            complain("no draw is proved within a depth, so only wins and losses are evened out");
        }
        let mut balance = if self.balance { Balance::even(count, has_draws) } else { Balance::any(count) };
        let wanted = balance.wanted();
        let engines = self.engine.engines()?;
        let mut table =
            PositionWriter::new(self.format, io::stdout(), self.question.analyze.then_some(rules));
        let bar = Bar::for_count(count);
        let (mut written, mut useless) = (0, 0);
        let ending = pool::map_in_order(
            engines.allowance.threads,
            games.take(if count == 0 { 0 } else { usize::MAX }),
            move |game, threads| {
                engines
                    .lend(threads, |engine, allowance| self.values(engine, &game, allowance, &wanted))
                    .map(|values| values.map(|values| (game, values)))
            },
            |valued| {
                let is_kept = valued
                    .map_err(io::Error::other)?
                    .is_some_and(|valued| balance.offer(valued.1.whole, valued));
                useless = if is_kept { 0 } else { useless + 1 };
                while let Some((game, values)) = balance.next_due() {
                    written += 1;
                    let row = Row {
                        line: written,
                        input: move_list(&game),
                        game: Some(game),
                        values: Some(values),
                        message: None,
                        carried: Vec::new(),
                    };
                    bar.advance(written, || table.write(&row))?;
                }
                if written == count || useless == MOST_USELESS { Err(io::Error::other(Done)) } else { Ok(()) }
            },
        );
        bar.finish();
        ending.or_else(|error| error.downcast::<Done>().map(drop))?;
        table.finish()?;
        if written < count {
            let lack = balance.lack();
            return Err(format!("only {written} of {count} positions were found: with {discs} discs there are too few {lack}; widen --discs or lower --count").into());
        }
        Ok(ExitCode::SUCCESS)
    }

    /// `None` for a position that is left out.
    fn values(
        &self,
        engine: &Engine,
        game: &Game,
        allowance: Allowance,
        wanted: &Wanted,
    ) -> Result<Option<Values>, EngineError> {
        let limits = allowance.limits().maybe_depth(self.depth);
        // The table may know more than the depth allows, which would make the choice depend on earlier work.
        let is_within = |verdict: Verdict| {
            self.depth.is_none_or(|depth| verdict.plies().is_some_and(|plies| plies <= depth))
        };
        // When a class fills up depends on the threads, and under a limit of nodes an extra proof would show that.
        if self.depth.is_some() || wanted.has_full_class() && allowance.nodes.is_none() {
            let precision = if self.depth.is_some() { Precision::Exact } else { Precision::Weak };
            let verdict = engine.prove(game, precision, &limits, silent)?.verdict;
            if !is_within(verdict) || !wanted.has(Label::of(verdict, Precision::Weak, game)) {
                return Ok(None);
            }
        }
        let mut values = self.question.ask(engine, game, &limits, silent)?;
        if values.whole == Label::Unknown && self.depth.is_some() {
            // A win within the depth is the best move, whatever the longer ones are worth.
            values.whole = values
                .moves
                .iter()
                .map(|&(_, value)| value)
                .find(|value| matches!(value, Label::Known(1..)))
                .unwrap_or(Label::Unknown);
        }
        Ok(Some(values).filter(|values| values.whole != Label::Unknown))
    }
}

/// One word, so that a value can follow it.
fn move_list(game: &Game) -> String {
    let separator = if game.size().columns() > 9 { "," } else { "" };
    if game.played().is_empty() { "-".to_owned() } else { joined(game.moves(), separator) }
}
