//! `fourfall book`: computes an opening book.

use std::{
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};

use super::{
    common::{Outcome, complain, up_to},
    signals::{self, INTERRUPTED},
};
use crate::{
    Engine, Stop,
    game::{Size, Variant},
    solve::{BookBuilder, BookPlan, Solver},
};

/// Compute an opening book, or go on with one
///
/// The file is saved every ten seconds and is a valid book at any time. After Ctrl-C or a kill, the same command goes
/// on from there. Load the book with the option BookFile, or with fourfall solve --book.
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The book file
    file: PathBuf,
    /// Hold every position up to this many plies from the empty board
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u32).range(0..=10))]
    plies: u32,
    /// Past that, add the moves of each position that took at least this many nodes
    #[arg(long, value_name = "NODES", value_parser = value_parser!(u64).range(1000..))]
    slow: Option<u64>,
    /// Leave a position unproved after this many nodes, which large PopOut boards need
    #[arg(long, value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// classic or popout
    #[arg(long, default_value_t)]
    variant: Variant,
    /// Columns x rows
    #[arg(long, value_name = "WxH", default_value_t)]
    size: Size,
    /// How many positions to solve at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = up_to(Engine::MAX_THREADS))]
    threads: Option<usize>,
    /// The size of the table; a large one saves much work
    #[arg(long, value_name = "MIB", default_value_t = Solver::DEFAULT_HASH_MIB, value_parser = up_to(Engine::MAX_HASH_MIB))]
    hash: usize,
}

impl Arguments {
    pub fn run(self) -> Outcome {
        let Self { file, plies, slow: slow_nodes, nodes: most_nodes, variant, size, threads, hash } = self;
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let threads = threads.unwrap_or_else(cores);
        let stop = Stop::default();
        let on_signal = stop.clone();
        signals::on_any_ending(move || on_signal.request())?;
        let plan = BookPlan { variant, size, plies, slow_nodes, most_nodes, threads };
        let mut builder = BookBuilder::open(file, plan, stop.clone())?;
        let mut solver = Solver::new(hash);
        solver.allocate().unwrap_or_else(complain);

        let style = ProgressStyle::with_template("{msg} {wide_bar} {human_pos}/{human_len}, {eta} to go")?;
        let bar = ProgressBar::no_length().with_style(style);
        let mut shown = None;
        builder.build(&solver, &mut |progress| {
            let (ply, tenths) = (progress.ply, 10 * progress.done / progress.total);
            bar.set_message(format!("ply {ply}"));
            bar.set_length(progress.total as u64);
            bar.set_position(progress.done as u64);
            let before = shown.replace((ply, tenths));
            if before.is_none_or(|(earlier, _)| earlier != ply) {
                bar.reset_eta();
            }
            if bar.is_hidden() && before != shown {
                complain(format_args!("ply {ply}: {} of {} positions", progress.done, progress.total));
            }
        })?;
        bar.finish_and_clear();
        let state = if stop.is_requested() { "stopped" } else { "finished" };
        writeln!(io::stdout(), "{state} with {} positions", builder.positions())?;
        Ok(if stop.is_requested() { INTERRUPTED.into() } else { ExitCode::SUCCESS })
    }
}
