//! `fourfall book`: computes, compacts or verifies an opening book.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
    sync::Arc,
    time::Duration,
};

use clap::value_parser;

use super::{
    bar::Bar,
    common::{Outcome, RulesArguments, allocated_engine, complain, up_to},
    signals::{self, INTERRUPTED},
};
use crate::{
    Book, Engine, Game, Limits, Precision, Rules, Verdict,
    book::maker::{self, BookBuilder, BookPlan, BookProgress, Prover, Selection},
    silent,
    sys::time::Budget,
};

const DEFAULT_PLIES: u32 = 4;

/// Compute an opening book, or go on with one
///
/// The file is saved as the work goes on, and is a valid book at any time. After Ctrl-C or a kill, the same command
/// goes on from there. Load the book with the option BookFile, or with fourfall solve --book.
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The book file
    file: PathBuf,
    /// Hold every position up to this many plies from the empty board [default: 4; with --compact, all there are]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(0..=12))]
    plies: Option<u32>,
    /// Past that, add the moves of each position that took at least this many nodes; with --compact, keep such positions
    #[arg(long, value_name = "NODES", value_parser = value_parser!(u64).range(1000..))]
    slow: Option<u64>,
    /// Leave a position unproved after this many nodes, which large PopOut boards need
    #[arg(long, value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    #[command(flatten)]
    rules: RulesArguments,
    /// How many positions to solve at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = up_to(Engine::MAX_THREADS))]
    threads: Option<usize>,
    /// The size of the table; a large one saves much work
    #[arg(long, value_name = "MIB", default_value_t = Engine::DEFAULT_HASH_MIB, value_parser = up_to(Engine::MAX_HASH_MIB))]
    hash: usize,
    /// Compute nothing, but check the file's structure and solve a random sample of it again
    #[arg(long, conflicts_with_all = ["plies", "slow", "nodes", "compact"])]
    verify: bool,
    /// How long to solve for, with --verify
    #[arg(long, value_name = "N", default_value_t = 10, requires = "verify", value_parser = value_parser!(u32).range(1..))]
    seconds: u32,
    /// Compute nothing, but write the classic book to this file in the compact format
    #[arg(long, value_name = "FILE", conflicts_with = "nodes")]
    compact: Option<PathBuf>,
    /// Leave out the plies before this one, with --compact
    #[arg(long, value_name = "PLY", default_value_t = 0, requires = "compact")]
    from: u32,
}

impl Arguments {
    pub fn run(self) -> Outcome {
        match &self.compact {
            Some(target) => self.compact(target),
            None if self.verify => self.verify(),
            None => self.build(),
        }
    }

    /// A prover, and the number of threads. They have a position each, but verify one together.
    fn prover(&self) -> Outcome<(Prover, usize)> {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from).min(Engine::MAX_THREADS);
        let (mut engine, threads) = allocated_engine(self.hash, self.threads.unwrap_or_else(cores))?;
        engine.set_own_book(false);
        let limits = Limits::new().threads(if self.verify { threads } else { 1 });
        let prove = move |position, Budget { stop, time, nodes, .. }| {
            let limits = limits.clone().stop(stop).maybe_movetime(time).maybe_nodes(nodes);
            let solution = engine.prove(&Game::starting_at(position), Precision::Exact, &limits, silent);
            solution.map_or((Verdict::Unknown { refuted: 0 }, 0), |found| (found.verdict, found.nodes))
        };
        Ok((Arc::new(prove), threads))
    }

    fn compact(&self, target: &Path) -> Outcome {
        let everything = if self.slow.is_some() { DEFAULT_PLIES } else { u32::MAX };
        let selection =
            Selection { from_ply: self.from, plies: self.plies.unwrap_or(everything), slow_nodes: self.slow };
        let (positions, bytes) = maker::compact(&self.file, target, selection)?;
        writeln!(io::stdout(), "wrote {positions} positions in {bytes} bytes")?;
        Ok(ExitCode::SUCCESS)
    }

    fn verify(&self) -> Outcome {
        let book = Book::open(&self.file)?;
        let verified = maker::verify(&book, &self.prover()?.0, Duration::from_secs(self.seconds.into()))?;
        let (rules, positions, confirmed) = (book.rules(), verified.positions, verified.confirmed);
        writeln!(
            io::stdout(),
            "sound: {rules}, {positions} proved positions, of which {confirmed} were solved again"
        )?;
        Ok(ExitCode::SUCCESS)
    }

    fn build(&self) -> Outcome {
        let stop = signals::stop_at_any_ending()?;
        let (prove, threads) = self.prover()?;
        let (rules, slow_nodes, most_nodes) = (self.rules.over(Rules::default()), self.slow, self.nodes);
        let plan =
            BookPlan { rules, plies: self.plies.unwrap_or(DEFAULT_PLIES), slow_nodes, most_nodes, threads };
        let mut builder = BookBuilder::open(self.file.clone(), plan.clone(), stop.clone())?;
        complain(format_args!(
            "{rules} to ply {}, with {} positions so far",
            plan.plies,
            builder.positions()
        ));

        let mut bar: Option<(u32, Bar)> = None;
        builder.build(&prove, &mut |BookProgress { ply, done, total }| {
            bar.take_if(|(shown, _)| *shown != ply);
            let unit = format!("positions of ply {ply}");
            let (_, bar) = bar.get_or_insert_with(|| (ply, Bar::new(Some(total as u64), &unit)));
            bar.set(done as u64);
            bar.tell(|| format!("ply {ply}: {done} of {total} positions"));
        })?;
        drop(bar);
        let state = if stop.is_requested() { "stopped" } else { "finished" };
        writeln!(io::stdout(), "{state} with {} positions", builder.positions())?;
        Ok(if stop.is_requested() { INTERRUPTED.into() } else { ExitCode::SUCCESS })
    }
}
