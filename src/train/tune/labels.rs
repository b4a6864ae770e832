//! Positions with their true results, to fit `threat` to.

use super::Sample;
use crate::{
    engine::generate::QuietPositions,
    eval::{Heuristic, Term},
    game::{Game, Position, Variant},
    solver::{Precision, ProofRequest, Solver},
    sys::time::Budget,
    value::Verdict,
};

/// A PopOut position counts as a draw unless it is won within this many plies.
const POPOUT_HORIZON: u32 = 17;

/// An endless series of samples. Nothing in them depends on the weights or on the solver's speed.
pub fn samples(variant: Variant, seed: u64) -> impl Iterator<Item = Sample> {
    // Earlier classic positions take too long to solve by the thousand.
    let plies = if variant == Variant::Classic { 10..=34 } else { 4..=26 };
    let solver = Solver::new(HASH_MIB);
    QuietPositions::new(variant, plies, seed).map(move |game| {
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
    let depth = (game.variant() == Variant::PopOut).then_some(POPOUT_HORIZON);
    let request =
        ProofRequest { precision: Precision::Weak, depth, ..ProofRequest::exact(Budget::unlimited()) };
    match solver.prove(game, &request, &mut |_| ()).verdict {
        Verdict::Win { .. } => 1.0,
        Verdict::Loss { .. } => 0.0,
        Verdict::Draw | Verdict::Unknown { .. } => 0.5,
    }
}
