//! A verdict for every move of a position.

use super::{Precision, Progress, Request, Solver, Verdict};
use crate::{
    game::{Game, Move},
    search::Budget,
};

/// The verdict on each legal move, for the side that would make it, in the order of [`Game::legal_moves`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    pub moves: Vec<(Move, Verdict)>,
    pub nodes: u64,
}

/// What an analysis reports as it goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnalysisEvent {
    Progress(Progress),
    /// More is proved about this move than before.
    Proved(Move, Verdict),
}

/// The nodes that each move gets in the first round. The table keeps what a round has done for the next.
const FIRST_SHARE: u64 = 1 << 16;

impl Solver {
    /// Works on all moves in turns that grow, so that a hard one does not starve the easy ones.
    pub(crate) fn analyze(
        &self,
        game: &Game,
        request: &Request,
        report: &mut dyn FnMut(AnalysisEvent),
    ) -> Analysis {
        let moves = game.legal_moves().map(|mv| (mv, Verdict::Unknown { refuted: 0 })).collect();
        let mut analysis = Analysis { moves, nodes: 0 };
        let mut open: Vec<usize> = (0..analysis.moves.len()).collect();
        let mut game = game.clone();
        let budget = &request.budget;
        let mut share = Some(FIRST_SHARE);
        loop {
            open.retain(|&index| {
                let (mv, known) = analysis.moves[index];
                let left = budget.nodes.map(|limit| limit.saturating_sub(analysis.nodes));
                let turn = Budget { nodes: share.into_iter().chain(left).min(), ..budget.clone() };
                let earlier = analysis.nodes;
                let (verdict, nodes) = self.judge(&mut game, mv, request, turn.clone(), &mut |progress| {
                    report(AnalysisEvent::Progress(Progress {
                        depth: progress.depth + 1,
                        nodes: earlier + progress.nodes,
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
        request: &Request,
        budget: Budget,
        report: &mut dyn FnMut(Progress),
    ) -> (Verdict, u64) {
        if game.play(mv).is_err() {
            return (Verdict::Unknown { refuted: 0 }, 0);
        }
        let judged = match Verdict::on_last_move(game) {
            Some(verdict) if request.precision == Precision::Weak => (verdict.without_length(), 0),
            Some(verdict) => (verdict, 0),
            None => {
                let depth = request.depth.map(|depth| depth.saturating_sub(1));
                let solution =
                    self.prove(game, &Request { budget, depth, wants_move: false, ..*request }, report);
                (solution.verdict.one_ply_earlier(), solution.nodes)
            }
        };
        let undone = game.undo(1);
        debug_assert!(undone.is_ok());
        judged
    }
}
