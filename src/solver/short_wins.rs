//! Looking for a short win or loss beside the proof of the whole game.
//!
//! The classic solver first asks who wins in the end. That is the quickest way to an exact score, but on a large board it may
//! never finish, although a win in a few moves is there to be found. So it takes turns with a search for ever longer wins, which
//! gets a small part of the nodes. The table keeps the work of each turn for the next.

use super::{ProofProgress, ProofRequest, Solution, Stage};
use crate::{
    game::Position,
    sys::time::Budget,
    value::{Bounds, Verdict},
};

/// With no more empty cells than this the whole game takes a second or so, and only a limit can keep it from finishing.
const EMPTY_CELLS_OF_A_QUICK_GAME: u32 = 42;
/// The nodes of each turn at the whole game, but for the last, which has no end.
const TURNS: [u64; 3] = [1 << 14, 1 << 19, 1 << 24];
/// The short wins get this part of the turn that follows, and at most this percentage of what the limits leave.
const SHORT_PART: u64 = 256;
const FEWEST_SHORT_NODES: u64 = 256;
const SHORT_PERCENT: u32 = 20;
/// By how many plies the wins grow at each step.
const STEP: u32 = 4;

type Report<'a> = &'a mut dyn FnMut(ProofProgress);

/// Answers `request` with calls of `prove`, the classic solver.
pub fn prove_beside(
    position: &Position,
    request: &ProofRequest,
    report: Report,
    prove: impl Fn(&ProofRequest, Report) -> Solution,
) -> Solution {
    let (budget, empty_cells) = (&request.budget, position.size().cells() - position.discs());
    let is_quick =
        empty_cells <= EMPTY_CELLS_OF_A_QUICK_GAME && budget.time.is_none() && budget.nodes.is_none();
    let longest = request.depth.unwrap_or(u32::MAX).min(empty_cells);
    if is_quick || request.expected.is_some() || longest <= 2 * STEP {
        return prove(request, report);
    }

    let mut found = Solution::unknown(0);
    let (mut known, mut depth) = (Bounds::UNKNOWN, STEP);
    for turn in TURNS.into_iter().map(Some).chain([None]) {
        let nodes = (turn.unwrap_or(TURNS[TURNS.len() - 1] * 16) / SHORT_PART).max(FEWEST_SHORT_NODES);
        let (short, before) = (budget.share(SHORT_PERCENT, found.nodes).at_most(Some(nodes)), found.nodes);
        while depth < longest && !short.is_spent(found.nodes - before) {
            let budget = short.share(100, found.nodes - before);
            let probe = prove(&ProofRequest { budget, depth: Some(depth), ..*request }, &mut |_| ());
            found = found.improved_by(probe);
            match probe.verdict {
                verdict if request.precision.is_met_by(verdict) => return found,
                Verdict::Unknown { refuted } if refuted >= depth => depth += STEP,
                _ => break,
            }
        }

        // The last turn before a limit leaves some of it to the short wins.
        let whole: Budget =
            budget.share(if turn.is_some() { 100 - SHORT_PERCENT } else { 100 }, found.nodes).at_most(turn);
        let before = found.nodes;
        let solution = prove(&ProofRequest { budget: whole.clone(), ..*request }, &mut |progress| {
            known = known.and(progress.stage.known);
            report(ProofProgress {
                stage: Stage { known, ..progress.stage },
                nodes: before + progress.nodes,
                ..progress
            });
        });
        found = found.improved_by(solution);
        if request.precision.is_met_by(found.verdict)
            || !whole.is_spent(solution.nodes)
            || budget.is_spent(found.nodes)
        {
            break;
        }
    }
    found
}
