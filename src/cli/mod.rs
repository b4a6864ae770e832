//! The engine's command line. Each subcommand is a module with its `Arguments`, and a line in [`Subcommand`].

mod bench;
mod book;
mod solve;
mod train_ordering;
mod tune;

use std::{
    fmt::Display,
    io::{self, ErrorKind, Write},
    process::ExitCode,
};

use clap::{Parser, builder::RangedU64ValueParser};
pub use solve::parse_problem;

use crate::protocol::{self, Ending};

/// A Connect Four and PopOut engine and exact solver.
///
/// With no subcommand it reads commands from standard input: type help for the list.
#[derive(Debug, Parser)]
#[command(name = "fourfall", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// Exit with status 1 at the first error, for scripts
    #[arg(long)]
    strict: bool,
    #[command(subcommand)]
    subcommand: Option<Subcommand>,
}

#[derive(Debug, clap::Subcommand)]
enum Subcommand {
    Solve(solve::Arguments),
    Bench(bench::Arguments),
    Book(book::Arguments),
    Tune(tune::Arguments),
    TrainOrdering(train_ordering::Arguments),
}

/// How a subcommand ends. An error is printed, and the status is then 1.
type Outcome = Result<ExitCode, Box<dyn std::error::Error>>;

/// Runs the program as its arguments say.
pub fn run() -> ExitCode {
    let Arguments { strict, subcommand } = Arguments::parse();
    let outcome = match subcommand {
        None => serve(strict),
        Some(Subcommand::Solve(arguments)) => arguments.run(),
        Some(Subcommand::Bench(arguments)) => arguments.run(),
        Some(Subcommand::Book(arguments)) => arguments.run(),
        Some(Subcommand::TrainOrdering(arguments)) => arguments.run(),
        Some(Subcommand::Tune(arguments)) => arguments.run(),
    };
    outcome.unwrap_or_else(|error| {
        // A reader that has seen enough, as `head` does, is no failure.
        if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        complain(error);
        ExitCode::FAILURE
    })
}

fn serve(strict: bool) -> Outcome {
    Ok(match protocol::serve(strict)? {
        Ending::Finished => ExitCode::SUCCESS,
        Ending::Refused => ExitCode::FAILURE,
    })
}

/// Reads a count from 1 to `most`.
fn up_to(most: u64) -> RangedU64ValueParser<usize> {
    (1..=most).into()
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic when that is closed.
fn complain(message: impl Display) {
    let _ = writeln!(io::stderr(), "fourfall: {message}");
}
