//! Closing in on a position's score by null-window searches.

use super::{
    node::Node,
    score::{Bounds, Score},
    search::Search,
};
use crate::{
    game::{Board, Cells, Column, Shape, Size},
    solve::{
        Precision, Request,
        lanes::{Isa, Laned},
        table::Knowledge,
    },
};

/// What is known about the root.
#[derive(Clone, Copy, Debug)]
pub struct Finding {
    pub bounds: Bounds,
    /// A drop that reaches the lower bound.
    pub best: Column,
}

impl<S: Shape<Cells: Laned>, I: Isa, const N: usize> Search<'_, S, I, N> {
    /// Narrows the score of a game that is not over, as far as the request asks and its budget allows.
    pub fn close_in(&mut self, board: Board<S::Cells>, request: &Request) -> Finding {
        let (shape, size) = (self.shape, self.shape.size());
        let node = Node::new(&shape, &self.ordering, board);
        let playable = board.playable(&shape);
        let settled =
            |score, drops| Finding { bounds: Bounds::exactly(score), best: shape.locate(drops).column };
        if node.threats.meets(playable) {
            return settled(Score::of_win(size, node.discs + 1), node.threats & playable);
        }
        if node.safe.is_empty() {
            let blocks = node.dangers & playable;
            return settled(
                -Score::of_win(size, node.discs + 2),
                if blocks.is_empty() { playable } else { blocks },
            );
        }

        let (lower, upper) = (-Score::of_win(size, node.discs + 4), Score::of_win(size, node.discs + 3));
        let mut finding = Finding { bounds: Bounds { lower, upper }, best: shape.locate(node.safe).column };
        while let Some(target) = next_target(finding.bounds, size, node.discs, request) {
            self.counter.announce(decided_by(target).plies(size, node.discs));
            let Ok(drops) = self.reach(&node, target) else { break };
            finding.bounds = finding.bounds.merged(Bounds::from_answer(target, !drops.is_empty()));
            if !drops.is_empty() {
                finding.best = shape.locate(drops).column;
            }
        }
        finding
    }
}

/// The slowest win or loss that a search for `target` looks for.
fn decided_by(target: Score) -> Score {
    if target > Score::DRAW { target } else { target - 1 }
}

/// Targets near a draw come first: they tell who wins, and each step from there reuses most of the last one's proof.
fn next_target(bounds: Bounds, size: Size, discs: u32, request: &Request) -> Option<Score> {
    if request.precision == Precision::Weak && bounds.verdict(size, discs).is_proved() {
        return None;
    }
    (bounds.lower.0 + 1..=bounds.upper.0)
        .map(Score)
        .filter(|&target| request.depth.is_none_or(|depth| decided_by(target).plies(size, discs) <= depth))
        .min_by_key(|&target| (decided_by(target).0.abs(), -target))
}
