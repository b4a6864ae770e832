//! The referee: games, matches and tournaments between people, engine processes and a random mover.
//!
//! From the bottom up: `process` is a child and its pipes, `ugi` an engine, and `game` one game of the `schedule`.
//! `run` joins those to the `record`, the `tally` with its `statistics` and `summary`, and the `output`.

mod arguments;
mod clock;
mod commentary;
mod conditions;
mod error;
mod game;
mod human;
mod hypotheses;
mod launch;
mod lock;
#[allow(dead_code, reason = "`Source::load` is about to go")]
mod openings;
mod output;
mod platform;
mod player;
mod process;
mod record;
mod record_file;
mod report;
mod requests;
mod run;
mod schedule;
mod settings;
mod statistics;
mod summary;
mod tally;
mod ugi;

use std::{
    io,
    process::ExitCode,
    sync::{
        Arc,
        atomic::Ordering,
        mpsc::{RecvTimeoutError, channel},
    },
    thread,
    time::Duration,
};

use clap::Parser;
use fourfall::internal::{on_any_ending, restore_terminal};

use crate::{
    arguments::Arguments,
    error::Stop,
    run::{Fixtures, INTERRUPTED, Run},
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
    on_any_ending(interrupt)?;
    let run = Arc::new(run);
    let played = play_until_interrupted(Arc::clone(&run), fixtures);
    process::kill_all();
    restore_terminal();
    let status = played.map_or_else(|stop| conclude(&stop), |()| 0);
    match run.summarise() {
        Err(stop) if status == 0 => Err(stop),
        _ => Ok(status),
    }
}

/// The games get a thread of their own, since at a signal they may be waiting for an engine or a person.
fn play_until_interrupted(run: Arc<Run>, fixtures: Fixtures) -> Result<(), Stop> {
    let (sender, ending) = channel();
    thread::Builder::new().spawn(move || sender.send(run.play(fixtures)))?;
    loop {
        match ending.recv_timeout(Duration::from_millis(20)) {
            _ if INTERRUPTED.load(Ordering::Relaxed) => return Err(Stop::Interrupted),
            Ok(played) => return played,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                return Err(io::Error::other("a game was cut short").into());
            }
        }
    }
}

fn conclude(stop: &Stop) -> u8 {
    output::explain(stop);
    stop.exit_status()
}

fn interrupt() {
    INTERRUPTED.store(true, Ordering::Relaxed);
    // The main thread ends the run, unless it is stuck writing to a pipe that nobody reads.
    thread::sleep(Duration::from_secs(3));
    process::kill_all();
    restore_terminal();
    std::process::exit(Stop::Interrupted.exit_status().into());
}
