//! The exact result of a position, by asking after ever longer wins and losses.

use super::{
    score::{PlyScore, ScoreRange},
    search::{Search, Shared},
    tactics::Tactics,
};
use crate::{
    game::{Board, Cells, Move, Shape, Variant, Winner},
    solver::{NodeCounter, Solution},
    sys::simd::{HasLanes, Isa},
    value::Verdict,
};

/// Looks `depth` plies ahead at most, in a game that is not over.
pub fn deepen<S: Shape<Cells: HasLanes>, I: Isa>(
    shared: Shared<'_, S>,
    isa: I,
    counter: NodeCounter<'_>,
    board: Board<S::Cells>,
    depth: u32,
) -> Solution {
    let root = Root { shared, board };
    if depth == 0 {
        return Solution::unknown(0);
    }
    if let Some(mv) = root.move_to(|next| next.winner(&shared.shape) == Some(Winner::Opponent)) {
        return Solution::new(Verdict::Win { plies: Some(1) }, Some(mv));
    }
    let mut search = Search::new(shared, isa, counter);
    // These concern the moves that do not end the game. A draw that is on offer is weighed against them last.
    let mut bounds = ScoreRange { upper: PlyScore::win(3), ..ScoreRange::UNKNOWN };
    let mut best = None;
    let depth = depth.min(PlyScore::MAX_PLIES);
    for plies in 2..=depth {
        let target = PlyScore::target(plies);
        if bounds.settle(target).is_some() {
            continue;
        }
        let Ok(found) = search.run(board, target) else { return Solution::unknown(plies - 1) };
        if found.score >= target {
            (bounds.lower, best) = (found.score, found.next);
        } else {
            bounds.upper = found.score;
        }
        if let Some(answer) = root.answer(bounds, best, plies) {
            return answer;
        }
    }
    root.answer(bounds, best, depth).unwrap_or(Solution::unknown(depth))
}

struct Root<'a, S: Shape> {
    shared: Shared<'a, S>,
    board: Board<S::Cells>,
}

impl<S: Shape<Cells: HasLanes>> Root<'_, S> {
    /// The answer, if `bounds` amount to one within `plies`. The lower bound comes from the move to `best`.
    fn answer(&self, bounds: ScoreRange, best: Option<Board<S::Cells>>, plies: u32) -> Option<Solution> {
        let best = self.move_to(|next| Some(next) == best);
        if bounds.upper <= PlyScore::DRAW
            && let Some(mv) = self.drawing_move()
        {
            return Some(Solution::new(Verdict::Draw, Some(mv)));
        }
        let verdict = bounds.verdict().filter(|verdict| verdict.is_within(plies))?;
        Some(Solution::new(verdict, best.or_else(|| self.last_stand())))
    }

    fn drawing_move(&self) -> Option<Move> {
        let is_full = self.board.is_full(&self.shared.shape);
        self.move_to(|next| self.shared.repetitions.draws(&self.shared.shape, next))
            .or(is_full.then_some(Move::Draw))
    }

    /// When every move loses at once, a block still makes the other side find the win.
    fn last_stand(&self) -> Option<Move> {
        let tactics = Tactics::of(&self.shared.shape);
        let (playable, threats) = (tactics.playable(self.board), tactics.wins_at_once(self.board.passed()));
        let cell = (playable & threats).singles().chain(playable.singles()).next()?;
        Some(self.shared.shape.drop_into(cell))
    }

    fn move_to(&self, is_wanted: impl Fn(Board<S::Cells>) -> bool) -> Option<Move> {
        let shape = &self.shared.shape;
        let mut moves = self.board.moves(shape, Variant::PopOut).into_iter().filter(|&mv| mv != Move::Draw);
        moves.find(|&mv| is_wanted(self.board.after(shape, mv)))
    }
}
