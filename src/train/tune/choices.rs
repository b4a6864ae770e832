//! Classic positions in which a move that looks safe throws the result away.

use super::labels::{HASH_MIB, points, quiet_positions};
use crate::{
    game::{Game, Move, Variant},
    search::minimax::{SearchRequest, Searcher},
    solver::Solver,
};

/// A position and the moves that keep its result.
#[derive(Clone, Debug)]
pub struct Choice {
    pub game: Game,
    pub sound: Vec<Move>,
}

/// How a search did on some choices.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub kept: usize,
    pub nodes: u64,
}

impl Choice {
    /// A series of choices.
    pub fn series(seed: u64) -> impl Iterator<Item = Self> {
        let (solver, mut searcher) = (Solver::new(HASH_MIB), Searcher::default());
        quiet_positions(Variant::Classic, 12..=26, seed)
            .filter_map(move |game| Self::new(game, &solver, &mut searcher))
    }

    fn new(game: Game, solver: &Solver, searcher: &mut Searcher) -> Option<Self> {
        let result = Some(points(solver, &game)).filter(|&points| points > 0.0)?;
        let lines = searcher.search_each(&game, &SearchRequest::to_depth(2), &mut |_| ());
        let plausible = lines.iter().filter(|line| !line.score.is_loss()).map(|line| line.best());
        let (sound, unsound): (Vec<_>, Vec<_>) = plausible.partition(|&mv| {
            let mut next = game.clone();
            next.play(mv).is_ok() && points(solver, &next) + result <= 1.0
        });
        (!unsound.is_empty()).then_some(Self { game, sound })
    }
}

impl Tally {
    pub fn new(choices: &[Choice], request: &SearchRequest) -> Self {
        let mut searcher = Searcher::default();
        let mut tally = Self::default();
        for Choice { game, sound } in choices {
            if let Some(report) = searcher.search(game, request, &mut |_| ()) {
                tally.kept += usize::from(sound.contains(&report.best()));
                tally.nodes += report.nodes;
            }
        }
        tally
    }
}
