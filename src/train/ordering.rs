//! Learning the weights of a move ordering from the solver's own node counts.
//!
//! This is simultaneous perturbation (Spall, 1992): solve a random position twice, with every weight nudged one way
//! and then the other, and move the weights toward the cheaper run. Whole solves are the measure because a choice also
//! changes what the table holds for the rest of the search, which no label on a single position shows.

use std::{fmt, ops::RangeInclusive};

use rand::RngExt;

use crate::{
    engine::generate::{Play, Playout},
    game::{Game, Rules, Variant},
    solver::{
        ProofRequest, Solver, classic, popout,
        terms::{Priority, WeightTable},
    },
    sys::time::Budget,
};

/// The first step's length, in nudges for each unit of relative difference. It falls to almost nothing.
const RATE: f64 = 0.03;
/// A position that takes fewer nodes says nothing about ordering.
const LEAST_NODES: f64 = 200.0;
/// A position counts by the square root of its nodes up to this many, so that no single one throws the weights off.
const MOST_COUNTED_NODES: f64 = 40_000.0;
/// A solve is broken off here.
const MOST_NODES: u64 = 400_000;
/// PopOut is searched this deep, since many of its positions have no end in reach.
const POPOUT_PLIES: u32 = 13;
/// A step gives up after this many positions that teach nothing.
const MOST_TRIES: u32 = 1000;

/// Improves on the built-in weights, one position at a time. It displays them as Rust.
pub struct Trainer {
    solver: Solver,
    playout: Playout,
    empty: Game,
    moves: RangeInclusive<u32>,
    terms: &'static [(&'static str, f64)],
    weights: Vec<f64>,
}

impl Trainer {
    /// A trainer on positions after that many random `moves`.
    pub fn new(rules: Rules, moves: RangeInclusive<u32>, seed: u64) -> Self {
        let (terms, weights) = match rules.variant() {
            Variant::Classic => (classic::Weights::TERMS, classic::WEIGHTS.to_vec()),
            Variant::PopOut => (popout::Weights::TERMS, popout::WEIGHTS.to_vec()),
        };
        Self {
            solver: Solver::new(1),
            playout: Playout::new(Play::Careful, seed),
            empty: Game::new(rules),
            moves,
            terms,
            weights: weights.into_iter().map(f64::from).collect(),
        }
    }

    /// Learns from one position, and says whether it found one. `progress` runs from 0 to 1 over the whole training.
    pub fn step(&mut self, progress: f64) -> bool {
        (0..MOST_TRIES).any(|_| {
            let Some(game) = self.random_game() else { return false };
            let situations = self.situations();
            let sizes = self.terms.iter().flat_map(|&(_, size)| std::iter::repeat_n(size, situations));
            let nudge: Vec<_> =
                sizes.map(|size| if self.playout.random.random() { size } else { -size }).collect();
            let [with, against] =
                [1.0, -1.0].map(|sign| self.nodes(&game, &moved(&self.weights, &nudge, sign)));
            let mean = (with + against) / 2.0;
            if mean >= LEAST_NODES {
                let gain = (against - with) / mean * 2.0 * (mean / MOST_COUNTED_NODES).min(1.0).sqrt();
                self.weights = moved(&self.weights, &nudge, gain * RATE * (1.05 - progress));
            }
            mean >= LEAST_NODES
        })
    }

    fn situations(&self) -> usize {
        self.weights.len() / self.terms.len()
    }

    /// A game of random moves, none of which lets the other side win at once.
    fn random_game(&mut self) -> Option<Game> {
        let moves = self.playout.random.random_range(self.moves.clone());
        let game = self.playout.extend(self.empty.clone(), moves);
        (game.moves().len() == moves as usize).then(|| Game::starting_at(*game.position()))
    }

    fn nodes(&mut self, game: &Game, weights: &[f64]) -> f64 {
        let request = ProofRequest::exact(Budget::unlimited().at_most(Some(MOST_NODES)));
        let depth = game.variant().has_pops().then_some(POPOUT_PLIES);
        self.solver.nodes_with(rounded(weights), game, &ProofRequest { depth, ..request }) as f64
    }
}

impl fmt::Display for Trainer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "pub const WEIGHTS: Weights = Weights::new(Terms {{")?;
        for ((term, _), weights) in self.terms.iter().zip(rounded(&self.weights).chunks(self.situations())) {
            writeln!(f, "    {term}: {weights:?},")?;
        }
        f.write_str("});")
    }
}

fn moved(weights: &[f64], nudge: &[f64], scale: f64) -> Vec<f64> {
    weights.iter().zip(nudge).map(|(weight, nudge)| weight + scale * nudge).collect()
}

fn rounded(weights: &[f64]) -> Vec<Priority> {
    weights.iter().map(|weight| weight.round() as Priority).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn training_improves_on_no_ordering_at_all() {
        for (rules, moves) in [("classic 7x6", 22..=24), ("popout 5x5", 8..=14)] {
            let mut trainer = Trainer::new(rules.parse().unwrap(), moves, 1);
            trainer.weights.fill(0.0);
            let blank = trainer.weights.clone();
            assert!((0..150).all(|step| trainer.step(f64::from(step) / 150.0)));
            let unseen: Vec<_> = (0..100).filter_map(|_| trainer.random_game()).collect();
            let [before, after] = [&blank, &trainer.weights.clone()]
                .map(|weights| unseen.iter().map(|game| trainer.nodes(game, weights)).sum::<f64>());
            assert!(after < 0.8 * before, "{rules}: {before} nodes became {after}");
        }
    }
}
