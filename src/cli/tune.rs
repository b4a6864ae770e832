//! `fourfall tune`: fits the weights of `threat`, and measures the heuristics and the pruning.

use std::{
    io::{self, Write},
    num::NonZeroUsize,
    process::ExitCode,
};

use clap::value_parser;

use super::{bar::Bar, common::Outcome};
use crate::{
    eval::Heuristic,
    game::{Position, Rules, Variant},
    search::{MAX_DEPTH, SearchRequest},
    train::tune::{self, Choice, Fit},
};

/// Fit or measure the heuristic search on 7x6 positions made from a seed
#[derive(Debug, clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    study: Study,
}

#[derive(Debug, clap::Subcommand)]
enum Study {
    /// Fit the weights of the threat heuristic to the solver's results
    Weights {
        /// classic or popout
        #[arg(long, default_value_t)]
        variant: Variant,
        /// How many positions to fit to
        #[arg(long, default_value = "40000")]
        positions: NonZeroUsize,
        /// Where the series of positions starts
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
    /// Count how often each heuristic keeps the result of a classic position that is easy to spoil
    Choices {
        /// The depths to search to, with commas between
        #[arg(long, default_value = "2,4,6,8", value_delimiter = ',', value_parser = depths())]
        depth: Vec<u32>,
        /// How many positions to search
        #[arg(long, default_value = "1000")]
        positions: NonZeroUsize,
        /// Where the series of positions starts
        #[arg(long, default_value_t = 4)]
        seed: u64,
    },
    /// Count the nodes that each technique of full pruning saves
    Pruning {
        /// classic or popout
        #[arg(long, default_value_t)]
        variant: Variant,
        /// The depth to search to
        #[arg(long, default_value_t = 8, value_parser = depths())]
        depth: u32,
        /// How many positions to search
        #[arg(long, default_value = "100")]
        positions: NonZeroUsize,
        /// Where the series of positions starts
        #[arg(long, default_value_t = 5)]
        seed: u64,
    },
}

fn depths() -> impl clap::builder::TypedValueParser<Value = u32> {
    value_parser!(u32).range(1..=i64::from(MAX_DEPTH))
}

impl Arguments {
    pub fn run(self) -> Outcome {
        let out = &mut io::stdout().lock();
        match self.study {
            Study::Weights { variant, positions, seed } => {
                print_weights(out, variant, &gather(tune::samples(variant, seed), positions))
            }
            Study::Choices { depth, positions, seed } => {
                out.write_all(tune::tally(&gather(Choice::series(seed), positions), &depth).as_bytes())
            }
            Study::Pruning { variant, depth, positions, seed } => {
                let request =
                    SearchRequest::new(Heuristic::Threat, Rules::default().with_variant(variant), depth);
                let games = gather(tune::quiet_positions(variant, 0..=20, seed), positions);
                out.write_all(tune::savings(&games, &request).as_bytes())
            }
        }?;
        Ok(ExitCode::SUCCESS)
    }
}

/// The start of a series, with a progress bar on a terminal.
fn gather<T>(series: impl Iterator<Item = T>, count: NonZeroUsize) -> Vec<T> {
    // Not `collect`, which would ask at once for the memory of a count that may be absurd.
    let (mut gathered, bar) = (Vec::new(), Bar::for_count(count.get() as u64));
    for item in series.take(count.get()) {
        gathered.push(item);
        bar.set(gathered.len() as u64);
    }
    gathered
}

fn print_weights(out: &mut impl Write, variant: Variant, samples: &[tune::Sample]) -> io::Result<()> {
    let fit = Fit::new(samples);
    let terms = tune::fitted_terms(&Position::new(Rules::default().with_variant(variant)));
    writeln!(out, "{:<24} {:>7} {:>7}", "term", "current", "fitted")?;
    for (term, fitted) in terms.iter().zip(fit.weights()) {
        writeln!(out, "{:<24} {:>7} {fitted:>7}", term.name, term.weight)?;
    }
    writeln!(out, "error in points, root mean square: {:.3}", fit.error(samples))
}
