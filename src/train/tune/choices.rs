//! Classic positions in which a move that looks safe throws the result away.

use super::labels::{HASH_MIB, points, quiet_positions};
use crate::{
    eval::Heuristic,
    game::{Game, Move, Variant},
    search::{Focus, SearchRequest, minimax::Searcher},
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
        let request =
            SearchRequest { focus: Focus::All, ..SearchRequest::new(Heuristic::Lines, game.rules(), 2) };
        let (lines, _) = searcher.lines(&game, &request);
        let plausible = lines.iter().filter(|line| !line.score.is_loss()).map(|line| line.mv);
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
            let (best, nodes) = searcher.lines(game, request);
            tally.kept += best.iter().filter(|best| sound.contains(&best.mv)).count();
            tally.nodes += nodes;
        }
        tally
    }
}
