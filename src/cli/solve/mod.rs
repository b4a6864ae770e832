//! `fourfall solve`: a position a line in, its value out.

mod input;
mod problem;
mod value;

use std::{
    io::{self, Write},
    ops::ControlFlow,
    path::PathBuf,
    process::ExitCode,
    sync::LazyLock,
    time::Instant,
};

pub use problem::parse_problem;
use problem::{Fault, Problem};
use value::{Value, Values, listed_moves};

use super::{
    common::{EngineArguments, Outcome, complain},
    pool,
    proof_bar::{ProofBar, Stream},
};
use crate::{
    Engine, EngineError, Event, Game, Precision, silent,
    text::{Line, LineTooLong},
};

/// Solve a position on each line of a file, and print it with its value
///
/// A position is a move list (4453), a FEN, or - for the empty board. Its value is for the side to move: in classic
/// the score of published test sets, in PopOut the plies to a win (positive) or a loss (negative), and 0 for a draw.
/// A number after a tab, or as the second of two words, is the expected value and is checked. A line whose
/// time runs out gets ? for its value.
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// Only prove who wins: 1, 0 or -1
    #[arg(long)]
    weak: bool,
    /// Give a value for each drop, then in PopOut for each pop, with - for an illegal one
    #[arg(long)]
    analyze: bool,
    #[command(flatten)]
    engine: EngineArguments,
    /// The file of positions; standard input if it is left out or is -
    file: Option<PathBuf>,
}

/// What has become of a line.
struct Answer {
    number: u64,
    /// The line to print, unless the position could not be read.
    text: Option<String>,
    fault: Option<Fault>,
    nodes: u64,
}

#[derive(Default)]
struct Tally {
    positions: u64,
    nodes: u64,
    has_faults: bool,
}

static BAR: LazyLock<ProofBar> = LazyLock::new(|| ProofBar::new(Stream::Error));

impl Arguments {
    pub fn run(self) -> Outcome {
        let lines = input::open(self.file.as_deref())?;
        let started = Instant::now();
        let (engine, threads) = self.engine.engine()?;
        let mut tally = Tally::default();
        pool::map_in_order(
            threads,
            lines,
            move |line, threads| line.map(|line| self.answer(&engine, line, threads)),
            |answer| tally.print(answer?),
        )?;
        let Tally { positions, nodes, has_faults } = tally;
        log::info!("solved {positions} positions, {nodes} nodes, {} ms", started.elapsed().as_millis());
        Ok(if has_faults { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }

    fn answer(&self, engine: &Engine, Line { number, text }: Line, threads: usize) -> Answer {
        let solve = || {
            let problem = self.problem(text)?;
            let (values, nodes) = self.values(engine, &problem.game, threads)?;
            let fault = problem.check(&values, self.precision()).err();
            Ok(Answer { number, text: Some(format!("{} {values}", problem.position)), fault, nodes })
        };
        solve().unwrap_or_else(|fault| Answer { number, text: None, fault: Some(fault), nodes: 0 })
    }

    fn problem(&self, text: Result<String, LineTooLong>) -> Result<Problem, Fault> {
        let problem = parse_problem(&text?, self.engine.variant, self.engine.size)?;
        problem.check_count(if self.analyze { listed_moves(&problem.game).count() } else { 1 })?;
        Ok(problem)
    }

    fn values(&self, engine: &Engine, game: &Game, threads: usize) -> Result<(Values, u64), EngineError> {
        let (precision, limits) = (self.precision(), self.engine.limits(threads));
        Ok(if self.analyze {
            let verdicts = engine.prove_each(game, precision, &limits, silent)?;
            (Values::of_moves(&verdicts.moves, precision, game), verdicts.nodes)
        } else {
            let solution = engine.prove(game, precision, &limits, |event| {
                if let Event::Progress(progress) = event {
                    BAR.show(&progress);
                }
                ControlFlow::Continue(())
            })?;
            let whole = Value::of(solution.verdict, precision, game);
            (Values { shown: vec![whole], whole }, solution.nodes)
        })
    }

    fn precision(&self) -> Precision {
        if self.weak { Precision::Weak } else { Precision::Exact }
    }
}

impl Tally {
    fn print(&mut self, answer: Answer) -> io::Result<()> {
        BAR.clear();
        self.nodes += answer.nodes;
        if let Some(text) = answer.text {
            self.positions += 1;
            writeln!(io::stdout(), "{text}")?;
        }
        if let Some(fault) = answer.fault {
            self.has_faults = true;
            complain(format_args!("line {}: {fault}", answer.number));
        }
        Ok(())
    }
}
