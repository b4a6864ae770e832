//! `fourfall selfplay`: games for `tools/train`, from another core or another machine.

use std::{
    io::{self, BufWriter, Write},
    path::PathBuf,
    process::ExitCode,
};

use super::common::Outcome;
use crate::{eval::net::Network, game::Size, train::selfplay::SelfPlay};

/// Make what a network learns from; see docs/contributing.md
#[derive(Debug, clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    subcommand: Subcommand,
}

#[derive(Debug, clap::Subcommand)]
enum Subcommand {
    /// Play a network against itself, and print a line for each game
    Games {
        /// The network, which also decides the variant and the length of a line
        network: PathBuf,
        /// The boards, which take turns; name one twice to play it twice as often
        #[arg(long, value_name = "WxH,...", value_delimiter = ',', required = true)]
        sizes: Vec<Size>,
        /// How many games
        #[arg(long, default_value_t = 1000)]
        count: usize,
        /// The search's limit at each move
        #[arg(long, default_value_t = 300, value_parser = clap::value_parser!(u32).range(1..))]
        nodes: u32,
        /// Decides the chance moves
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
}

impl Arguments {
    pub fn run(self) -> Outcome {
        let Subcommand::Games { network, sizes, count, nodes, seed } = self.subcommand;
        let mut player = SelfPlay::new(Network::open(network)?, nodes.into(), seed);
        let mut out = BufWriter::new(io::stdout().lock());
        for &size in sizes.iter().cycle().take(count) {
            writeln!(out, "{}", player.play(size))?;
        }
        out.flush()?;
        Ok(ExitCode::SUCCESS)
    }
}
