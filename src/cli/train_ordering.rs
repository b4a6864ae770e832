//! `fourfall train-ordering`: learns the classic solver's move ordering.

use std::{
    io::{self, Write},
    process::ExitCode,
};

use clap::value_parser;
use indicatif::ProgressIterator;

use super::common::Outcome;
use crate::solve::Trainer;

/// Improve the classic solver's ordering weights on random positions, and print them as Rust
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// How many positions to learn from
    #[arg(long, default_value_t = 12_000)]
    positions: u32,
    /// The fewest discs in a position; the most is nine more
    #[arg(long, default_value_t = 11, value_parser = value_parser!(u32).range(0..=22))]
    discs: u32,
    /// Chooses the positions
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

impl Arguments {
    pub fn run(self) -> Outcome {
        let mut trainer = Trainer::new(self.seed, self.discs..=self.discs + 9);
        for step in (0..self.positions).progress() {
            trainer.step(f64::from(step) / f64::from(self.positions));
        }
        let rows: String = trainer.weights().iter().map(|row| format!("    {row:?},\n")).collect();
        writeln!(io::stdout(), "pub const WEIGHTS: Weights = [\n{rows}];")?;
        Ok(ExitCode::SUCCESS)
    }
}
