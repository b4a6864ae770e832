//! Choosing a move, and the best move by any means.

use std::ops::ControlFlow;

use super::{
    Engine, EngineError, Event, Limits,
    limits::Effort,
    reporter::Line,
    root::{Purpose, RootMoves, is_within_reach},
    run::Run,
};
use crate::{
    eval::Heuristic,
    game::{Game, Move},
    search::{
        Estimate, Level, Report, SearchRequest,
        minimax::{Pruning, Searcher},
    },
    sys::counter::Pulse,
    value::Value,
};

/// The fixed work of the highest level, about a second's: where the solver does most of it, and where the search does.
const SOLVER_NODES: u64 = 5_000_000;
const SEARCH_NODES: u64 = 1_500_000;

/// The means by which a move is chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// The book and the solver: the quickest win, or else a draw, or else the slowest loss. If no proof comes in
    /// time, a search with the [strongest heuristic](Engine::strongest_heuristic) chooses among the moves that are not known to
    /// lose. With a limit of depth, it is the plain search with `Threat` and nothing else.
    #[default]
    Best,
    /// An opponent that errs as people do. It sets its own depth. The highest level plays as `Best` does, but lets the
    /// [seed](Engine::set_seed) decide among equally good moves.
    Level(Level),
    /// This search and nothing else, so that configurations can be compared.
    Search(Heuristic, Pruning),
}

/// A move to play, and what speaks for it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The move.
    pub mv: Move,
    /// Its worth to the side that makes it.
    pub value: Value,
    /// The expected play, from `mv` on. It may stop short of the end of a proved game.
    pub line: Vec<Move>,
    /// How many plies were looked ahead.
    pub depth: u32,
    /// The positions that the solver and the search visited.
    pub nodes: u64,
}

impl Engine {
    /// A legal move, however tight the limits. With none it takes up to a second; a level then does a fixed amount
    /// of work, so that a seed repeats its games.
    pub fn choose(
        &self,
        game: &Game,
        strategy: Strategy,
        limits: &Limits,
        mut listener: impl FnMut(Event) -> ControlFlow<()>,
    ) -> Result<Choice, EngineError> {
        let effort = match strategy {
            Strategy::Level(_) if limits.depth.is_some() => {
                return Err(EngineError::bad("a level sets its own depth; leave out one of them"));
            }
            Strategy::Level(Level::FULL_STRENGTH) => {
                Effort::Nodes(if is_within_reach(game, SOLVER_NODES) { SOLVER_NODES } else { SEARCH_NODES })
            }
            Strategy::Level(_) => Effort::Unlimited,
            Strategy::Best | Strategy::Search(..) => Effort::Seconds(1),
        };
        let run = &mut Run::begin(self, game, limits, effort, &mut listener)?;
        let moves = limits.candidates(game)?;

        let line = match strategy {
            Strategy::Best if limits.depth.is_some() => {
                search(run, game, &moves, Heuristic::Threat, Pruning::Full)
            }
            Strategy::Search(heuristic, pruning) => {
                self.check_heuristic(heuristic, game.rules())?;
                search(run, game, &moves, heuristic, pruning)
            }
            Strategy::Best | Strategy::Level(Level::FULL_STRENGTH) => {
                let is_hurried = limits.clock.is_some() || moves.len() == 1 && !limits.are_given();
                let purpose = match self.multi_pv {
                    2.. if moves.len() > 1 || !is_hurried => Purpose::Lines,
                    _ if is_hurried => Purpose::MoveInTime,
                    _ => Purpose::Move,
                };
                run.reporter.multi_pv = self.multi_pv;
                let mut root = RootMoves::new(game, &moves, self.strongest_heuristic(game.rules()), purpose);
                if strategy != Strategy::Best {
                    root.vary(self.seed.generator(game));
                }
                root.improve(run);
                run.reporter.show_best(root.lines(), run.nodes);
                Some(root.best_line())
            }
            Strategy::Level(level) => {
                let budget = run.budget.clone();
                plainly(run, |searcher, report| {
                    searcher.play_level(game, &moves, level, self.seed, budget, report)
                })
            }
        };
        let Line { depth, value, moves } = line.ok_or(EngineError::GameOver)?;
        Ok(Choice { mv: moves[0], value, line: moves, depth, nodes: run.nodes })
    }
}

fn search(
    run: &mut Run,
    game: &Game,
    moves: &[Move],
    heuristic: Heuristic,
    pruning: Pruning,
) -> Option<Line> {
    let request = SearchRequest {
        techniques: pruning.techniques(),
        ..run.search_request(heuristic, game, run.budget.clone())
    };
    plainly(run, |searcher, report| {
        let (mut lines, nodes) = searcher.search(game, moves, &request, report);
        Some((lines.pop()?, nodes))
    })
}

/// Plain minimax and nothing else.
fn plainly(
    run: &mut Run,
    search: impl FnOnce(&mut Searcher, Report) -> Option<(Estimate, u64)>,
) -> Option<Line> {
    let show = &mut |pulse: Pulse<Estimate>| run.reporter.show(pulse.stage.into(), pulse.nodes);
    let (best, nodes) = run.engine.with_searcher(|searcher| search(searcher, show))?;
    run.nodes += nodes;
    Some(best.into())
}
