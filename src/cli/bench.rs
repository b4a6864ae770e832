//! `fourfall bench`: a fixed workload, whose node count is a signature of the solvers and the search.

use std::{
    io::{self, Write},
    process::ExitCode,
    time::Instant,
};

use super::common::Outcome;
use crate::{
    Engine, EngineError, Game, Heuristic, Limits, Precision, Pruning, Strategy,
    Variant::{self, Classic, PopOut},
    silent,
};

/// Run a fixed workload on one thread, and print its nodes and its speed
#[derive(Debug, clap::Args)]
pub struct Arguments {}

const HASH_MIB: usize = 64;

#[derive(Clone, Copy)]
enum Work {
    Solve,
    Search(Heuristic, u32),
}

const WORKLOAD: &[(Variant, &str, &str, Work)] = &[
    (Classic, "7x6", "4444445", Work::Solve),
    (Classic, "7x6", "44444326", Work::Solve),
    (Classic, "7x6", "3455436", Work::Solve),
    (Classic, "7x6", "12345671", Work::Solve),
    (Classic, "6x5", "-", Work::Solve),
    (Classic, "9x5", "555554464664", Work::Solve),
    (PopOut, "7x6", "-", Work::Solve),
    (PopOut, "7x6", "34", Work::Solve),
    (PopOut, "6x5", "-", Work::Solve),
    (Classic, "7x6", "-", Work::Search(Heuristic::Threat, 15)),
    (PopOut, "7x6", "35", Work::Search(Heuristic::Threat, 12)),
    (Classic, "12x9", "-", Work::Search(Heuristic::Lines, 9)),
];

impl Arguments {
    pub fn run(self) -> Outcome {
        let mut engine = Engine::new();
        engine.set_hash(HASH_MIB)?;
        engine.set_own_book(false);
        let mut stdout = io::stdout().lock();
        let started = Instant::now();
        let mut total = 0;
        for &(variant, size, moves, work) in WORKLOAD {
            let game = Game::parse(moves, variant, size.parse()?)?;
            let (name, nodes) = work.run(&game, &engine)?;
            writeln!(stdout, "{nodes:>9} nodes  {name:<16} {variant} {size} {moves}")?;
            total += nodes;
        }
        let nps = total as f64 / started.elapsed().as_secs_f64();
        writeln!(stdout, "{total} nodes {nps:.0} nps")?;
        Ok(ExitCode::SUCCESS)
    }
}

impl Work {
    /// Its name, and the nodes that it took.
    fn run(self, game: &Game, engine: &Engine) -> Result<(String, u64), EngineError> {
        Ok(match self {
            Self::Solve => {
                ("solve".to_owned(), engine.prove(game, Precision::Exact, &Limits::new(), silent)?.nodes)
            }
            Self::Search(heuristic, depth) => {
                let strategy = Strategy::Search(heuristic, Pruning::Full);
                let choice = engine.choose(game, strategy, &Limits::new().depth(depth), silent)?;
                (format!("{heuristic} depth {depth}"), choice.nodes)
            }
        })
    }
}
