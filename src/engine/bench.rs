//! A fixed workload, whose node count is a signature of the solvers and the searches.

use std::{error::Error, ops::ControlFlow};

use crate::{
    Engine, EngineError, Event, Game, Heuristic, Limits, Precision, Pruning, Rules, Strategy,
    Variant::{self, Classic, PopOut},
    silent,
};

const HASH_MIB: usize = 64;

#[derive(Clone, Copy)]
enum Work {
    Solve,
    Search(Heuristic, u32),
    /// Full strength, until its search has finished this depth.
    Best(u32),
}

const WORKLOAD: &[(Variant, &str, &str, Work)] = &[
    (Classic, "7x6", "4444445", Work::Solve),
    (Classic, "7x6", "44444326", Work::Solve),
    (Classic, "7x6", "3455436", Work::Solve),
    (Classic, "7x6", "12345671", Work::Solve),
    (Classic, "6x5", "-", Work::Solve),
    (Classic, "9x5", "555554464664", Work::Solve),
    (Classic, "9x4", "5555", Work::Solve),
    (Classic, "8x8", "452427443184524213333383755551", Work::Solve),
    (PopOut, "7x6", "-", Work::Solve),
    (PopOut, "7x6", "34", Work::Solve),
    (PopOut, "6x5", "-", Work::Solve),
    (Classic, "7x6", "-", Work::Search(Heuristic::Threat, 15)),
    (PopOut, "7x6", "35", Work::Search(Heuristic::Threat, 12)),
    (Classic, "12x9", "-", Work::Search(Heuristic::Lines, 9)),
    (Classic, "10x10", "5", Work::Best(17)),
    (PopOut, "9x7", "1", Work::Best(13)),
];

/// Does it all and counts the nodes. `report` gets a line about each part.
pub fn run(mut report: impl FnMut(&str) -> std::io::Result<()>) -> Result<u64, Box<dyn Error>> {
    let mut engine = Engine::new();
    engine.set_hash(HASH_MIB)?;
    engine.set_own_book(false);
    let mut total = 0;
    for &(variant, size, moves, work) in WORKLOAD {
        let game = Game::parse(moves, Rules::new(variant, size.parse()?))?;
        let (name, nodes) = work.run(&game, &engine)?;
        report(&format!("{nodes:>9} nodes  {name:<16} {variant} {size} {moves}"))?;
        total += nodes;
    }
    Ok(total)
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
            Self::Best(depth) => {
                let choice =
                    engine.choose(
                        game,
                        Strategy::Best,
                        &Limits::new().nodes(1 << 20),
                        |event| match event {
                            Event::Progress(progress) if progress.depth >= depth => ControlFlow::Break(()),
                            _ => ControlFlow::Continue(()),
                        },
                    )?;
                (format!("best depth {depth}"), choice.nodes)
            }
        })
    }
}
