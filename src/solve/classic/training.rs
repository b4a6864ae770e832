//! Learning the ordering's weights from the solver's own node counts.
//!
//! This is simultaneous perturbation (Spall, 1992): solve a random position twice, with every weight nudged one way
//! and then the other, and move the weights toward the cheaper run. Whole solves are the measure because a choice also
//! changes what the table holds for the rest of the search, which no label on a single position shows.

use std::ops::RangeInclusive;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IteratorRandom};

use super::{
    ordering::{FEATURES, Priority, Weights},
    proof::prove_with,
    weights::WEIGHTS,
};
use crate::{
    game::{Board, Cells, Player, Position, Standard},
    solve::{Request, resources::Resources},
    time::Budget,
};

/// How far each weight is nudged. Features that vary little get more.
const NUDGES: [f64; FEATURES] = [40., 40., 40., 80., 80., 12., 12., 6., 24., 5., 6., 8., 8., 6.];
/// The first step's length, in nudges for each unit of relative difference. It falls to almost nothing.
const RATE: f64 = 0.04;
/// A position that takes fewer nodes says nothing about ordering.
const LEAST_NODES: f64 = 200.0;
/// A position counts by the square root of its nodes up to this many, so that no single one throws the weights off.
const MOST_COUNTED_NODES: f64 = 40_000.0;

type Exact = [[f64; FEATURES]; 4];

/// Improves on the built-in weights, one position at a time.
pub struct Trainer {
    resources: Resources,
    random: Xoshiro256PlusPlus,
    discs: RangeInclusive<u32>,
    weights: Exact,
}

impl Trainer {
    /// A trainer on random 7x6 positions with that many `discs`, which must be well short of a full board.
    pub fn new(seed: u64, discs: RangeInclusive<u32>) -> Self {
        let weights = WEIGHTS.map(|row| row.map(f64::from));
        Self { resources: Resources::new(1), random: Xoshiro256PlusPlus::seed_from_u64(seed), discs, weights }
    }

    pub fn weights(&self) -> Weights {
        rounded(self.weights)
    }

    /// Learns from one position. `progress` runs from 0 to 1 over the whole training.
    pub fn step(&mut self, progress: f64) {
        loop {
            let Some(position) = self.random_position() else { continue };
            let nudge =
                self.weights.map(|_| NUDGES.map(|size| if self.random.random() { size } else { -size }));
            let [with, against] =
                [1.0, -1.0].map(|sign| self.nodes(&position, moved(self.weights, &nudge, sign)));
            let mean = (with + against) / 2.0;
            if mean >= LEAST_NODES {
                let importance = 2.0 * (mean / MOST_COUNTED_NODES).min(1.0).sqrt();
                let gain = (against - with) / mean * importance;
                self.weights = moved(self.weights, &nudge, gain * RATE * (1.05 - progress));
                return;
            }
        }
    }

    fn random_position(&mut self) -> Option<Position> {
        let board = (0..self.random.random_range(self.discs.clone()))
            .try_fold(Board::default(), |board, _| {
                Some(board.dropped(board.safe_drops(&Standard).singles().choose(&mut self.random)?))
            })?;
        Some(Position::from_board(&Standard, board, Player::Red))
    }

    fn nodes(&mut self, position: &Position, weights: Exact) -> f64 {
        self.resources.clear();
        let request = Request::exact(Budget::unlimited());
        prove_with(&self.resources, &rounded(weights), position, &request, &mut |_| {}).nodes as f64
    }
}

fn moved(weights: Exact, nudge: &Exact, scale: f64) -> Exact {
    std::array::from_fn(|row| {
        std::array::from_fn(|feature| weights[row][feature] + scale * nudge[row][feature])
    })
}

fn rounded(weights: Exact) -> Weights {
    weights.map(|row| row.map(|weight| weight.round() as Priority))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn training_improves_on_no_ordering_at_all() {
        let blank = [[0.0; FEATURES]; 4];
        let mut trainer = Trainer { weights: blank, ..Trainer::new(1, 22..=24) };
        (0..150).for_each(|step| trainer.step(f64::from(step) / 150.0));
        let unseen: Vec<_> = (0..200).filter_map(|_| trainer.random_position()).collect();
        let [before, after] = [blank, trainer.weights]
            .map(|weights| unseen.iter().map(|position| trainer.nodes(position, weights)).sum::<f64>());
        assert!(after < 0.8 * before, "{before} nodes became {after}");
    }
}
