//! The referee: games and matches between people, engine processes and a random mover.
//!
//! From the bottom up: `process` is a child and its pipes, `ugi` an engine, `game` one game, `schedule` a match,
//! and `run` joins that to the `record`, the `tally` with its `statistics`, and the `output`.

mod arguments;
mod error;
mod game;
mod human;
mod lock;
mod openings;
mod output;
mod platform;
mod player;
mod process;
mod record;
mod record_file;
mod run;
mod schedule;
mod statistics;
mod tally;
mod ugi;

use std::{process::ExitCode, sync::atomic::Ordering, thread, time::Duration};

use clap::Parser;

use crate::{arguments::Arguments, error::Stop, player::PlayerSpec, run::Run, tally::Score};

fn main() -> ExitCode {
    env_logger::init_from_env(env_logger::Env::new().default_filter_or("warn"));
    let arguments = Arguments::parse();
    let status = match (&arguments.first, &arguments.second) {
        (Some(first), Some(second)) => play(&arguments, [first, second]),
        _ => run::report(&arguments).map(|()| 0),
    };
    status.unwrap_or_else(|stop| conclude(&stop)).into()
}

/// Once the games have begun, the results so far are printed however they end.
fn play(arguments: &Arguments, players: [&PlayerSpec; 2]) -> Result<u8, Stop> {
    let mut run = match Run::prepare(arguments, players) {
        Err(Stop::Quit) => return output::close(Vec::new(), Score::default()).map(|()| 0),
        prepared => prepared?,
    };
    fourfall::internal::on_any_ending(interrupt)?;
    let played = run.play();
    process::kill_all();
    let status = played.map_or_else(|stop| conclude(&stop), |()| 0);
    match run.summarise() {
        Err(stop) if status == 0 => Err(stop),
        _ => Ok(status),
    }
}

fn conclude(stop: &Stop) -> u8 {
    output::explain(stop);
    stop.exit_status()
}

fn interrupt() {
    schedule::INTERRUPTED.store(true, Ordering::Relaxed);
    // The main thread ends the run, unless it is stuck writing to a pipe that nobody reads.
    thread::sleep(Duration::from_secs(3));
    process::kill_all();
    std::process::exit(Stop::Interrupted.exit_status().into());
}
