//! Classic positions in which a move that looks safe throws the result away.

use super::labels::{HASH_MIB, points, quiet_positions};
use crate::{
    eval::Heuristic,
    game::{Game, Move, Rules, Variant},
    search::{Focus, SearchRequest, minimax::Searcher},
    solver::Solver,
};

/// A position and the moves that keep its result.
#[derive(Clone, Debug)]
pub struct Choice {
    pub game: Game,
    pub sound: Vec<Move>,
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

/// A table of how often each heuristic keeps the result at each depth.
pub fn tally(choices: &[Choice], depths: &[u32]) -> String {
    let (mut searcher, mut table) =
        (Searcher::default(), format!("{:<10} {:>5} {:>8} {:>12}\n", "heuristic", "depth", "kept", "nodes"));
    for (&heuristic, &depth) in
        Heuristic::ALL.iter().flat_map(|each| depths.iter().map(move |depth| (each, depth)))
    {
        let (request, mut kept, mut nodes) = (SearchRequest::new(heuristic, Rules::default(), depth), 0, 0);
        for Choice { game, sound } in choices {
            let (best, spent) = searcher.lines(game, &request);
            (kept, nodes) = (kept + u32::from(sound.contains(&best[0].mv)), nodes + spent);
        }
        let share = 100.0 * f64::from(kept) / choices.len() as f64;
        table += &format!("{heuristic:<10} {depth:>5} {share:>6.1} % {nodes:>12}\n");
    }
    table
}
