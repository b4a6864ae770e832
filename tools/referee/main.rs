//! The referee: games, matches and tournaments between people, engine processes and a random mover.
//!
//! From the bottom up: `process` is a child and its pipes, `ugi` an engine, and `game` one game of the `schedule`.
//! `run` joins those to the `record`, the `tally` with its `statistics` and `summary`, and the `output`.

mod arguments;
mod commentary;
mod conditions;
mod error;
mod formats;
mod game;
mod human;
mod launch;

mod openings;
mod output;
mod platform;
mod process;
mod record_file;
mod report;
mod requests;
mod run;
mod schedule;
mod statistics;
mod summary;
mod tally;
mod ugi;

use std::{
    process::ExitCode,
    sync::{Arc, OnceLock, atomic::Ordering},
    thread,
    time::Duration,
};

use clap::Parser;
use fourfall::internal::{on_any_ending, terminal};

use crate::{
    arguments::Arguments,
    error::Stop,
    formats::{clock, hypotheses, player, record, settings},
    run::{INTERRUPTED, Run},
    tally::Score,
};

fn main() -> ExitCode {
    env_logger::init_from_env(env_logger::Env::new().default_filter_or("warn"));
    let arguments = Arguments::parse();
    let status =
        if arguments.report.is_empty() { play(&arguments) } else { report::report(&arguments).map(|()| 0) };
    status.unwrap_or_else(|stop| conclude(&stop)).into()
}

/// Once the games have begun, the results so far are printed however they end.
fn play(arguments: &Arguments) -> Result<u8, Stop> {
    let (run, fixtures) = match Run::prepare(arguments) {
        Err(Stop::Quit) => return output::close(Vec::new(), Score::default()).map(|()| 0),
        prepared => prepared?,
    };
    let run = Arc::new(run);
    let shared = Arc::clone(&run);
    on_any_ending(move || interrupt(&shared))?;
    Ok(finish(&run, run.play(fixtures)))
}

/// Ends the run from the thread that hears signals, since the main one may be waiting for an engine or a person.
fn interrupt(run: &Run) {
    INTERRUPTED.store(true, Ordering::Relaxed);
    // The summary may get stuck in a pipe that nobody reads.
    _ = thread::Builder::new().spawn(|| {
        thread::sleep(Duration::from_secs(3));
        std::process::exit(Stop::Interrupted.exit_status().into())
    });
    std::process::exit(finish(run, Err(Stop::Interrupted)).into());
}

/// Gives the exit status. Of the two threads that may call it, the first does the work.
fn finish(run: &Run, played: Result<(), Stop>) -> u8 {
    static STATUS: OnceLock<u8> = OnceLock::new();
    *STATUS.get_or_init(|| {
        process::kill_all();
        terminal::restore();
        let played = if INTERRUPTED.load(Ordering::Relaxed) { Err(Stop::Interrupted) } else { played };
        let status = played.map_or_else(|stop| conclude(&stop), |()| 0);
        match run.summarise() {
            Err(stop) if status == 0 => conclude(&stop),
            _ => status,
        }
    })
}

fn conclude(stop: &Stop) -> u8 {
    output::explain(stop);
    stop.exit_status()
}
