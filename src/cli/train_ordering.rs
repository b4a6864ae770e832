//! `fourfall train-ordering`: learns the solvers' move orderings.

use std::{
    io::{self, Write},
    process::ExitCode,
};

use clap::value_parser;

use super::{
    bar::Bar,
    common::{Outcome, RulesArguments},
};
use crate::{Rules, train::ordering::Trainer};

/// Improve a solver's ordering weights on random positions, and print them as Rust
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// How many positions to learn from
    #[arg(long, default_value_t = 12_000)]
    positions: u32,
    /// The fewest moves to a position; the most is nine more
    #[arg(long, default_value_t = 11, value_parser = value_parser!(u32).range(0..=100))]
    discs: u32,
    /// Chooses the positions
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    rules: RulesArguments,
}

impl Arguments {
    pub fn run(self) -> Outcome {
        let mut trainer =
            Trainer::new(self.rules.over(Rules::default()), self.discs..=self.discs + 9, self.seed);
        let bar = Bar::for_count(self.positions.into());
        for step in 0..self.positions {
            bar.set(step.into());
            if !trainer.step(f64::from(step) / f64::from(self.positions)) {
                return Err("positions with that many discs are too rare or too easy to learn from; use fewer --discs".into());
            }
        }
        bar.finish();
        writeln!(io::stdout(), "{trainer}")?;
        Ok(ExitCode::SUCCESS)
    }
}
