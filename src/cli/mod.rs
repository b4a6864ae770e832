//! The engine's command line. Each subcommand is a module with its `Arguments`, and a line in [`Subcommand`].

mod bar;
mod bench;
mod book;
mod check;
mod common;
mod generate;
mod prove;
mod reading;
mod remarks;
mod review;
mod rows;
mod selfplay;
mod serve;
mod signals;
mod solve;
mod train_ordering;
mod tune;

use std::{
    io::{self, ErrorKind},
    process::ExitCode,
};

use clap::Parser;
use common::complain;

pub use self::{bar::Bar, reading::columns_from, serve::terminal, signals::on_any_ending};

/// A Connect Four and PopOut engine and exact solver.
///
/// To play, give no subcommand, and type start. It then reads commands from standard input: help lists them.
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
    Review(review::Arguments),
    Generate(generate::Arguments),
    Bench(bench::Arguments),
    Book(book::Arguments),
    Prove(prove::Arguments),
    Check(check::Arguments),
    #[command(hide = true)]
    Selfplay(selfplay::Arguments),
    #[command(hide = true)]
    Tune(tune::Arguments),
    #[command(hide = true)]
    TrainOrdering(train_ordering::Arguments),
}

/// Runs the program as its arguments say.
pub fn run() -> ExitCode {
    let Arguments { strict, subcommand } = Arguments::parse();
    let outcome = match subcommand {
        None => serve::run(strict),
        Some(Subcommand::Solve(arguments)) => arguments.run(),
        Some(Subcommand::Review(arguments)) => arguments.run(),
        Some(Subcommand::Generate(arguments)) => arguments.run(),
        Some(Subcommand::Bench(arguments)) => arguments.run(),
        Some(Subcommand::Book(arguments)) => arguments.run(),
        Some(Subcommand::Prove(arguments)) => arguments.run(),
        Some(Subcommand::Check(arguments)) => arguments.run(),
        Some(Subcommand::TrainOrdering(arguments)) => arguments.run(),
        Some(Subcommand::Selfplay(arguments)) => arguments.run(),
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
