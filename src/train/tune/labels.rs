//! Positions with their true results, to fit `threat` to.

use crate::{
    engine::generate::{Discs, DistinctPositions, Levels, Play},
    eval::{Heuristic, Term},
    game::{Game, Position, Rules, Variant},
    search::{Level, SearchRequest, minimax::Searcher},
    solver::{Precision, ProofRequest, Solver},
    sys::time::Budget,
    value::Verdict,
};
use std::ops::RangeInclusive;

use super::Sample;

/// A PopOut position counts as a draw unless it is won within this many plies.
const POPOUT_HORIZON: u32 = 17;

/// Positions of 7x6 games between careless players, in which neither side wins within two plies. These levels use `lines`, so
/// the series does not change when `threat` gets new weights.
pub fn quiet_positions(
    variant: Variant,
    discs: RangeInclusive<u32>,
    seed: u64,
) -> impl Iterator<Item = Game> {
    let (rules, levels) = (Rules::default().with_variant(variant), (1..=3).flat_map(Level::new).collect());
    let games = DistinctPositions::new(rules, &Discs(discs), Play::Any, Some(Levels(levels)), seed);
    let (mut searcher, request) = (Searcher::default(), SearchRequest::new(Heuristic::Lines, rules, 2));
    games
        .into_iter()
        .flatten()
        .filter(move |game| searcher.lines(game, &request).0[0].score.plies().is_none())
}

/// Nothing in the samples depends on the weights or on the solver's speed.
pub fn samples(variant: Variant, seed: u64) -> impl Iterator<Item = Sample> {
    // Earlier classic positions take too long to solve by the thousand.
    let discs = if variant.has_pops() { 4..=26 } else { 10..=34 };
    let solver = Solver::new(HASH_MIB);
    quiet_positions(variant, discs, seed).map(move |game| {
        let terms = fitted_terms(game.position());
        Sample { counts: terms.iter().map(|term| term.count).collect(), points: points(&solver, &game) }
    })
}

/// The terms of `threat`, less the first: that one sees the end of the game coming, which no sample shows.
pub fn fitted_terms(position: &Position) -> Vec<Term> {
    Heuristic::Threat.terms(position).split_off(1)
}

pub(super) const HASH_MIB: usize = 64;

/// What the side to move gets with best play: 1 for a win, 0.5 for a draw, 0 for a loss.
pub(super) fn points(solver: &Solver, game: &Game) -> f64 {
    let depth = (game.variant().has_pops()).then_some(POPOUT_HORIZON);
    let request =
        ProofRequest { precision: Precision::Weak, depth, ..ProofRequest::exact(Budget::unlimited()) };
    match solver.prove(game, &request, &mut |_| ()).verdict {
        Verdict::Win { .. } => 1.0,
        Verdict::Loss { .. } => 0.0,
        Verdict::Draw | Verdict::Unknown { .. } => 0.5,
    }
}
