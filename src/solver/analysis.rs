//! A verdict for every move of a position.

use super::{Precision, ProofProgress, ProofRequest, Solver, Stage};
use crate::{
    game::{Game, Move},
    sys::time::Budget,
    value::Verdict,
};

/// What is proved about each move of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveVerdicts {
    /// Each verdict is for the side that would make the move, and counts the move among its plies.
    pub moves: Vec<(Move, Verdict)>,
    /// The positions that the search visited.
    pub nodes: u64,
}

/// What an analysis reports as it goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AnalysisEvent {
    /// Of the proof for one move, whose bounds are for the other side.
    Progress(ProofProgress),
    /// More is proved about this move than before.
    Proved(Move, Verdict),
}

/// The nodes that each move gets in the first round. The table keeps what a round has done for the next.
const FIRST_SHARE: u64 = 1 << 16;

impl Solver {
    /// Works on legal moves in turns that grow, so that a hard one does not starve the easy ones.
    pub(crate) fn analyze(
        &self,
        game: &Game,
        moves: &[Move],
        request: &ProofRequest,
        report: &mut dyn FnMut(AnalysisEvent),
    ) -> MoveVerdicts {
        let moves = moves.iter().map(|&mv| (mv, Verdict::Unknown { refuted: 0 })).collect();
        let mut analysis = MoveVerdicts { moves, nodes: 0 };
        let mut open: Vec<usize> = (0..analysis.moves.len()).collect();
        let mut game = game.for_trying_moves();
        let budget = &request.budget;
        let mut share = Some(FIRST_SHARE);
        loop {
            open.retain(|&index| {
                let (mv, known) = analysis.moves[index];
                let left = budget.nodes.map(|limit| limit.saturating_sub(analysis.nodes));
                let turn = Budget { nodes: share.into_iter().chain(left).min(), ..budget.clone() };
                let earlier = analysis.nodes;
                let (verdict, nodes) = self.judge(&mut game, mv, request, turn.clone(), &mut |progress| {
                    let stage = Stage { depth: progress.stage.depth + 1, ..progress.stage };
                    report(AnalysisEvent::Progress(ProofProgress {
                        stage,
                        nodes: earlier + progress.nodes,
                        ..progress
                    }));
                });
                analysis.nodes += nodes;
                if verdict.improves_on(known) {
                    analysis.moves[index].1 = verdict;
                    if verdict.is_proved() {
                        report(AnalysisEvent::Proved(mv, verdict));
                    }
                }
                let is_done =
                    verdict.is_exact() || request.precision == Precision::Weak && verdict.is_proved();
                !is_done && turn.is_spent(nodes)
            });
            if open.is_empty() || budget.is_spent(analysis.nodes) {
                return analysis;
            }
            share = share.filter(|_| open.len() > 1).map(|share| share.saturating_mul(4));
        }
    }

    /// The verdict on one legal move and the nodes that it took. `game` is left as it was.
    fn judge(
        &self,
        game: &mut Game,
        mv: Move,
        request: &ProofRequest,
        budget: Budget,
        report: &mut dyn FnMut(ProofProgress),
    ) -> (Verdict, u64) {
        let judged = game.after(mv, |game| match Verdict::on_last_move(game) {
            Some(verdict) if request.precision == Precision::Weak => (verdict.without_length(), 0),
            Some(verdict) => (verdict, 0),
            None => {
                let depth = request.depth.map(|depth| depth.saturating_sub(1));
                let solution =
                    self.prove(game, &ProofRequest { budget, depth, wants_move: false, ..*request }, report);
                (solution.verdict.one_ply_earlier(), solution.nodes)
            }
        });
        judged.unwrap_or((Verdict::Unknown { refuted: 0 }, 0))
    }
}
