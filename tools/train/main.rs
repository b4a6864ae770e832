//! The trainer of networks. docs/contributing.md has a recipe.

mod floats;
mod games;
mod layer;
mod learner;
mod lessons;
mod loss;
mod model;
mod pass;
mod revival;
#[cfg(test)]
mod tests;

use std::{
    error::Error,
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
    time::{Duration, Instant},
};

use clap::Parser;
use fourfall::{
    Connect, Network, Rules, Size, Variant,
    internal::{Quoted, Reservation, SelfPlay},
};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{games::Games, learner::Learner, model::Model};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const MIXERS: usize = 2;
const SIZES: &str = "7x6,8x7,9x7,8x8,11x7,8x7,10x10,9x9,7x6,8x7,9x7,8x8,6x7,9x6,8x6,7x7,10x7,7x8,7x6,8x7,\
                     9x7,10x8,9x5,12x9,6x5,8x8,11x6,8x9,10x4,7x10,5x8,9x8,12x5,6x6,9x13,10x10,11x7,10x10,12x7,7x6";

/// Train a network by self-play, in rounds: play some games, then learn from the latest
#[derive(Parser)]
struct Arguments {
    /// The folder of the games and of latest.net, from which a later run goes on
    dir: PathBuf,
    /// A network to start a new folder from, in place of chance; it may be for the other variant
    #[arg(long, value_name = "FILE")]
    start: Option<PathBuf>,
    /// An earlier state of the network; the run first takes the mean of their weights
    #[arg(long, value_name = "FILE")]
    mean_with: Option<PathBuf>,
    /// First renew the units of the last layer that none of the folder's games wakes
    #[arg(long)]
    revive: bool,
    /// classic or popout [default: the network's, or classic]
    #[arg(long)]
    variant: Option<Variant>,
    /// The length of a line [default: the network's, or 4]
    #[arg(long)]
    connect: Option<Connect>,
    /// How many times the columns hear of each other; more is wiser and slower [default: 2, or the network's if it has more]
    #[arg(long,  value_parser = clap::value_parser!(u8).range(..=16))]
    mixers: Option<u8>,
    /// How many rounds this run has
    #[arg(long, default_value_t = 100)]
    rounds: u32,
    /// The games of a round; 0 if they come from elsewhere
    #[arg(long, default_value_t = 3000)]
    games: usize,
    /// The boards, which take turns
    #[arg(long, value_name = "WxH,...", value_delimiter = ',', default_value = SIZES)]
    sizes: Vec<Size>,
    /// The search's limit at each move
    #[arg(long, default_value_t = 300, value_parser = clap::value_parser!(u32).range(1..))]
    nodes: u32,
    /// Learn from this many of the newest files of games
    #[arg(long, default_value_t = 50)]
    window: usize,
    /// The batches of a round, of 1,024 positions each
    #[arg(long, default_value_t = 1000)]
    steps: u32,
    /// The learning rate
    #[arg(long, default_value_t = 2e-3, value_parser = rate)]
    rate: f32,
}

fn rate(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|rate| (0.0..=0.1).contains(rate)).ok_or("give a number from 0 to 0.1")
}

impl Arguments {
    fn model(&self, latest: &Path, rng: &mut Xoshiro256PlusPlus) -> Outcome<Model> {
        let mixers = |own: usize| self.mixers.map_or(own.max(MIXERS), usize::from);
        let Some(path) = latest.exists().then_some(latest).or(self.start.as_deref()) else {
            let rules = Rules::new(self.variant.unwrap_or_default(), Size::STANDARD);
            return Ok(Model::new(rules.with_connect(self.connect.unwrap_or_default()), mixers(0), rng));
        };
        let network = Network::open(path)?;
        let connect = network.connect();
        if self.connect.is_some_and(|wanted| wanted != connect) {
            return Err(format!("{} is for lines of {connect}", Quoted::path(path)).into());
        }
        let mut model = Model::from_bytes(&fs::read(path)?, mixers(network.dimensions().1), rng)?;
        model.rules =
            Rules::new(self.variant.unwrap_or(model.rules.variant()), Size::STANDARD).with_connect(connect);
        Ok(model)
    }

    fn run(&self, log: &mut impl Write) -> Outcome {
        let (folder, latest) = (self.dir.join("games"), self.dir.join("latest.net"));
        fs::create_dir_all(&folder)?;
        let name = |round: u64| folder.join(format!("round-{round}.txt"));
        let first = fs::read_dir(&folder)?.count() as u64 + 1;
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(first);
        let mut model = self.model(&latest, &mut rng)?;
        if let Some(path) = &self.mean_with {
            if Network::open(path)?.connect() != model.rules.connect() {
                return Err(format!("{} is for another length of line", Quoted::path(path)).into());
            }
            let earlier = Model::from_bytes(&fs::read(path)?, model.mixers.len(), &mut rng)?;
            model
                .weights
                .iter_mut()
                .zip(earlier.weights)
                .for_each(|(own, other)| *own = (*own + other) * 0.5);
            replace(&latest, &model.to_bytes())?;
        }
        let mut games = Games::default();
        if self.revive {
            let files = games.refresh(&folder, self.window, model.rules)?;
            if files.is_empty() {
                return Err(
                    format!("--revive needs games in {}; play some first", Quoted::path(&folder)).into()
                );
            }
            let dead = revival::dead_units(&model, &files);
            revival::revive(&mut model, &dead, &mut rng);
            replace(&latest, &model.to_bytes())?;
            writeln!(log, "revived {} units", dead.len())?;
        }
        let mut learner = Learner::new(model);

        for (left, round) in (0..self.rounds).rev().zip((first..).filter(|&round| !name(round).exists())) {
            let started = Instant::now();
            if self.games > 0 {
                let network = Network::from_bytes(&learner.average.to_bytes())?;
                let mut player = SelfPlay::new(network, self.nodes.into(), round);
                let lines = self
                    .sizes
                    .iter()
                    .cycle()
                    .take(self.games)
                    .map(|&size| player.play(size).to_string() + "\n");
                replace(&name(round), lines.collect::<String>().as_bytes())?;
            }
            let playing = started.elapsed().as_secs();
            let files = games.refresh(&folder, self.window, learner.average.rules)?;
            let newest = files.last().ok_or_else(|| {
                format!(
                    "there are no games in {}; put some there, or leave out --games 0",
                    Quoted::path(&folder)
                )
            })?;
            // The network has not seen the newest games yet, so they serve as held-out positions.
            let losses = learner.measure(newest);
            (0..self.steps).for_each(|_| learner.step(&files, self.rate, &mut rng));
            if left == 0 {
                learner.settle(&files, self.steps, self.rate, &mut rng);
            }
            replace(&latest, &learner.average.to_bytes())?;
            let learning = started.elapsed().as_secs() - playing;
            writeln!(
                log,
                "round {round}: held-out losses {losses}; {playing} s playing, {learning} s learning"
            )?;
        }
        Ok(())
    }
}

/// A kill leaves either the old file or the new.
fn replace(path: &Path, contents: &[u8]) -> Outcome {
    let written = Reservation::take(path, Duration::ZERO).and_then(|file| file.replace(contents));
    Ok(written.map_err(|error| format!("cannot write {}: {error}", Quoted::path(path)))?)
}

fn main() -> ExitCode {
    let outcome = Arguments::parse().run(&mut io::stdout());
    outcome.map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
