//! Narrowing a position's score by null-window searches.

use super::{
    node::Node,
    score::{Score, ScoreRange, Target},
    search::Search,
};
use crate::{
    game::{Cells, Column, Move, Position, Shape},
    solver::{Precision, ProofRequest, Stage},
    sys::simd::{HasLanes, Isa},
};

/// What is asked about the root.
#[derive(Clone, Copy)]
pub struct RootQuery<'a> {
    pub position: &'a Position,
    pub request: &'a ProofRequest,
    /// If present, all that matters is whether the position reaches this score.
    pub only: Option<Score>,
    /// The move that led here, which the ordering takes into account.
    pub last: Option<Move>,
}

impl RootQuery<'_> {
    /// Targets near a draw come first: they tell who wins, and each step from there reuses most of the last one's proof.
    fn next_target(&self, range: ScoreRange) -> Option<Target> {
        let (size, discs) = (self.position.size(), self.position.discs());
        if self.request.precision == Precision::Weak && range.bounds(size, discs).verdict().is_proved() {
            return None;
        }
        (range.lower.0 + 1..=range.upper.0)
            .map(|score| Target::new(Score(score), size, discs))
            .filter(|target| self.only.is_none_or(|score| target.score == score))
            .filter(|target| self.request.depth.is_none_or(|depth| target.plies <= depth))
            .min_by_key(|target| (target.cells_to_spare(), -target.score))
    }
}

/// What is known about the root.
#[derive(Clone, Copy, Debug)]
pub struct Finding {
    pub range: ScoreRange,
    /// A drop that reaches the lower bound.
    pub best: Column,
}

impl<S: Shape<Cells: HasLanes>, I: Isa, const N: usize> Search<'_, S, I, N> {
    /// Narrows the score of a game that is not over, as far as the request asks and its budget allows.
    pub fn narrow_score(&mut self, query: RootQuery<'_>) -> Finding {
        let RootQuery { position, request, last, .. } = query;
        let (shape, size) = (self.shape, self.shape.size());
        let (board, discs) = (position.board(&shape), position.discs());
        let node = Node::new(&shape, &self.lines, board).reached_by(&shape, last);
        let playable = board.playable(&shape);
        let settled =
            |score, drops| Finding { range: ScoreRange::exactly(score), best: shape.locate(drops).column };
        if node.threats.meets(playable) {
            return settled(Score::of_win(size, discs + 1), node.threats & playable);
        }
        if node.safe.is_empty() {
            let blocks = node.dangers & playable;
            return settled(
                -Score::of_win(size, discs + 2),
                if blocks.is_empty() { playable } else { blocks },
            );
        }

        let (lower, upper) = (-Score::of_win(size, discs + 4), Score::of_win(size, discs + 3));
        let mut finding =
            Finding { range: ScoreRange { lower, upper }, best: shape.locate(node.safe).column };
        let expected = request.expected.and_then(|verdict| verdict.score(position)).map(Score);
        let mut expected =
            expected.filter(|score| (lower..=upper).contains(score) && request.precision == Precision::Exact);
        if expected == Some(lower) {
            return Finding { range: ScoreRange::exactly(lower), ..finding };
        }
        while let Some(target) =
            expected.map(|score| Target::new(score, size, discs)).or_else(|| query.next_target(finding.range))
        {
            self.counter.announce(Stage { depth: target.plies, known: finding.range.bounds(size, discs) });
            let Ok(mut found) = self.run(&node, target) else { break };
            if request.depth.is_some() {
                // What a search happens to show beyond its depth depends on the table, so it is not passed on.
                found = found.clamp(target.score - 1, target.score);
            }
            finding.range = finding.range.and(ScoreRange::found(found, target.score));
            if found >= target.score {
                finding.best = shape.locate(self.choice).column;
            }
            if expected.take() == Some(found) {
                finding.range = ScoreRange::exactly(found);
            }
        }
        finding
    }
}
