//! `fourfall solve`: a position a line in, its value out.

mod input;
mod pool;
mod problem;
mod value;

use std::{
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
    time::{Duration, Instant},
};

pub use problem::parse_problem;
use problem::{Fault, Problem};
use value::{Value, Values, listed_moves};

use super::{Outcome, complain, up_to};
use crate::{
    engine::Options,
    game::{Game, Size, Variant},
    search::Budget,
    solve::{Book, Precision, Request, Solver},
    text::{Line, LineTooLong},
};

/// Solve a position on each line of a file, and print it with its value
///
/// A position is a move list (4453), a FEN, or - for the empty board. Its value is for the side to move: in classic
/// the score of published test sets, in PopOut the plies to a win (positive) or a loss (negative), and 0 for a draw.
/// A number after a tab, or as the second of two words, is the expected value and is checked.
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// Only prove who wins: 1, 0 or -1
    #[arg(long)]
    weak: bool,
    /// Give a value for each drop, then in PopOut for each pop, with - for an illegal one
    #[arg(long)]
    analyze: bool,
    /// Do not look in the opening books
    #[arg(long)]
    no_book: bool,
    /// Also look in this book, made by fourfall book
    #[arg(long, value_name = "FILE", conflicts_with = "no_book")]
    book: Option<PathBuf>,
    /// Give up on a line after this many milliseconds, and print ?
    #[arg(long, value_name = "MS")]
    movetime: Option<u64>,
    /// How many threads share the lines, or work together on a line that is alone
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = up_to(Options::MAX_THREADS))]
    threads: usize,
    /// The size of the table
    #[arg(long, value_name = "MIB", default_value_t = Solver::DEFAULT_HASH_MIB, value_parser = up_to(Options::MAX_HASH_MIB))]
    hash: usize,
    /// classic or popout
    #[arg(long, default_value_t)]
    variant: Variant,
    /// The board, as columns x rows; a FEN brings its own
    #[arg(long, value_name = "WxH", default_value_t)]
    size: Size,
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

impl Arguments {
    pub fn run(self) -> Outcome {
        let lines = input::open(self.file.as_deref())?;
        let started = Instant::now();
        let mut solver = Solver::new(self.hash);
        let book = self.book.as_deref().map(Book::open).transpose()?;
        if let Some(book) =
            book.as_ref().filter(|book| (book.variant, book.size) != (self.variant, self.size))
        {
            complain(format_args!(
                "the book is for {} {}; check --variant and --size",
                book.variant, book.size
            ));
        }
        solver.set_book(book);
        if let Err(error) = solver.allocate() {
            complain(error);
        }
        let mut tally = Tally::default();
        pool::map_in_order(
            self.threads,
            lines,
            move |line, threads| line.map(|line| self.answer(&solver, line, threads)),
            |answer| tally.print(answer?),
        )?;
        let Tally { positions, nodes, has_faults } = tally;
        log::info!("solved {positions} positions, {nodes} nodes, {} ms", started.elapsed().as_millis());
        Ok(if has_faults { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }

    fn answer(&self, solver: &Solver, Line { number, text }: Line, threads: usize) -> Answer {
        match self.problem(text) {
            Ok(problem) => {
                let (values, nodes) = self.values(solver, &problem.game, threads);
                let fault = problem.check(&values, self.precision()).err();
                Answer { number, text: Some(format!("{} {values}", problem.position)), fault, nodes }
            }
            Err(fault) => Answer { number, text: None, fault: Some(fault), nodes: 0 },
        }
    }

    fn problem(&self, text: Result<String, LineTooLong>) -> Result<Problem, Fault> {
        let problem = parse_problem(&text?, self.variant, self.size)?;
        problem.check_count(if self.analyze { listed_moves(&problem.game).count() } else { 1 })?;
        Ok(problem)
    }

    fn values(&self, solver: &Solver, game: &Game, threads: usize) -> (Values, u64) {
        let budget = Budget { time: self.movetime.map(Duration::from_millis), ..Budget::unlimited() };
        let precision = self.precision();
        let request = Request { precision, use_book: !self.no_book, threads, ..Request::exact(budget) };
        if self.analyze {
            let analysis = solver.analyze(game, &request, &mut |_| {});
            (Values::of_moves(&analysis.moves, precision, game), analysis.nodes)
        } else {
            let solution = solver.prove(game, &request, &mut |_| {});
            let whole = Value::of(solution.verdict, precision, game);
            (Values { shown: vec![whole], whole }, solution.nodes)
        }
    }

    fn precision(&self) -> Precision {
        if self.weak { Precision::Weak } else { Precision::Exact }
    }
}

impl Tally {
    fn print(&mut self, answer: Answer) -> io::Result<()> {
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
