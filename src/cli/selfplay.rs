//! `fourfall selfplay`: the part of training a network that needs the rules. `tools/train` calls it.

use std::{
    fs,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use super::common::Outcome;
use crate::{
    eval::net::{Features, Network},
    game::{Connect, Rules, Size, Variant},
    sys::text::Quoted,
    train::selfplay::{Lessons, SelfPlay},
};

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
    /// Write batches of those games' positions for the trainer, in binary
    Batches {
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// How many batches
        #[arg(long)]
        count: usize,
        /// The positions in each
        #[arg(long, default_value_t = 512)]
        positions: u16,
        /// Decides which positions are drawn
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
    /// Print how many classes of patterns and how many places a network's first table has
    Layout {
        #[arg(long, default_value_t)]
        connect: Connect,
    },
}

impl Arguments {
    pub fn run(self) -> Outcome {
        let mut out = BufWriter::new(io::stdout().lock());
        match self.subcommand {
            Subcommand::Games { network, sizes, count, nodes, seed } => {
                let mut player = SelfPlay::new(Network::open(network)?, nodes.into(), seed);
                for &size in sizes.iter().cycle().take(count) {
                    writeln!(out, "{}", player.play(size))?;
                }
            }
            Subcommand::Batches { files, count, positions, seed } => {
                let mut lessons = Lessons::default();
                for file in files {
                    read(&file, &mut lessons).map_err(|error| format!("{}: {error}", Quoted::path(&file)))?;
                }
                if lessons.is_empty() {
                    return Err("these files hold no position to learn from".into());
                }
                let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
                for _ in 0..count {
                    lessons.write_batch(positions.into(), &mut rng, &mut out)?;
                }
            }
            Subcommand::Layout { connect } => {
                let (classes, places) =
                    Features::new(Rules::new(Variant::Classic, Size::STANDARD).with_connect(connect))
                        .row_counts();
                writeln!(out, "{classes} {places}")?;
            }
        }
        out.flush()?;
        Ok(ExitCode::SUCCESS)
    }
}

fn read(file: &Path, lessons: &mut Lessons) -> Outcome<()> {
    for line in fs::read_to_string(file)?.lines().filter(|line| !line.trim().is_empty()) {
        lessons.add(&line.parse()?)?;
    }
    Ok(())
}
