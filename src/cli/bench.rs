//! `fourfall bench`: a fixed workload, whose node count is a signature of the solvers and the search.

use std::{
    io::{self, Write},
    process::ExitCode,
    time::Instant,
};

use super::common::Outcome;

/// Run a fixed workload on one thread, and print its nodes and its speed
#[derive(Debug, clap::Args)]
pub struct Arguments {}

impl Arguments {
    pub fn run(self) -> Outcome {
        let mut stdout = io::stdout().lock();
        let started = Instant::now();
        let total = crate::engine::bench::run(|line| writeln!(stdout, "{line}"))?;
        let nps = total as f64 / started.elapsed().as_secs_f64();
        writeln!(stdout, "{total} nodes {nps:.0} nps")?;
        Ok(ExitCode::SUCCESS)
    }
}
