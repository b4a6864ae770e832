//! One request, answered by the searches or the atlas.

use super::Atlas;
use crate::{
    game::{Game, Move, Position, Repetitions},
    solver::{Attempt, Goal, ProofProgress, ProofRequest, Solution, Solver},
    sys::{
        counter::{Pace, alone},
        lock::unless_busy,
        time::Budget,
    },
    value::Verdict,
};

/// The nodes that a search gets on a small board, so that a short win does not wait for the atlas.
const GLANCE_NODES: u64 = 20_000;

/// All of a game that its result depends on.
pub struct Situation {
    pub position: Position,
    pub repetitions: Repetitions,
}

impl Situation {
    pub fn of(game: &Game) -> Self {
        Self { position: *game.position(), repetitions: game.repetitions_ahead() }
    }
}

impl Solver {
    pub(in crate::solver) fn prove_popout(
        &self,
        game: &Game,
        request: &ProofRequest,
        report: &mut dyn FnMut(ProofProgress),
    ) -> Solution {
        let situation = Situation::of(game);
        let solution = if !game.rules().has_room_for_a_line() {
            // Without pops the board fills, and the game ends.
            let best = game.legal_moves().find(|mv| !matches!(mv, Move::Pop(_)));
            request.depth.map_or(Solution::new(Verdict::Draw, best), Solution::unknown)
        } else if Atlas::covers(game.size()) {
            self.prove_on_small_board(&situation, request, report)
        } else if request.wants_move && request.depth.is_none() {
            // A win that is not the shortest might lead back here, which is a draw if this is the second time.
            self.take_turns(
                &Situation { repetitions: game.repetitions().clone(), ..situation },
                request,
                report,
            )
        } else {
            self.take_turns(&situation, request, report)
        };
        Solution { best: solution.best.filter(|_| request.wants_move), ..solution }
    }

    fn prove_on_small_board(
        &self,
        situation: &Situation,
        request: &ProofRequest,
        report: &mut dyn FnMut(ProofProgress),
    ) -> Solution {
        let (budget, depth) = (&request.budget, request.depth.unwrap_or(u32::MAX));
        let is_complete = |atlas: &Atlas| atlas.is_complete() && atlas.rules() == situation.position.rules();
        let mut glance = Solution::unknown(0);
        if !unless_busy(self.atlas.try_lock()).is_some_and(|kept| kept.as_ref().is_some_and(is_complete)) {
            let budget = budget.clone().at_most(Some(GLANCE_NODES));
            let short = ProofRequest { budget, depth: Some(depth), threads: 1, ..*request };
            glance = self.take_turns(situation, &short, &mut |_| {});
        }
        let Solution { verdict: Verdict::Unknown { refuted }, nodes: spent, .. } = glance else {
            return glance;
        };
        if refuted >= depth || spent > 0 && budget.is_spent(spent) {
            return glance;
        }
        let rest = Budget { nodes: budget.nodes.map(|limit| limit - spent), ..budget.clone() };
        let report =
            &mut |pulse: ProofProgress| report(ProofProgress { nodes: spent + pulse.nodes, ..pulse });
        let (answer, nodes) =
            alone(Pace::SOLVER, &rest, report, |counter| self.ask_atlas(situation, depth, counter));
        glance.improved_by(Solution { nodes, ..answer })
    }

    /// What the graph has shown of a position with no repetitions behind it. Its moves keep to one strategy: a closed set, or a win
    /// whose goal comes nearer with each.
    pub(crate) fn recall(&self, position: &Position) -> Attempt {
        let kept = unless_busy(self.graph.try_lock());
        let graph =
            kept.iter().flat_map(|kept| kept.as_ref()).find(|graph| graph.scope == position.rules().into());
        let best = graph.and_then(|graph| graph.safe_move(position));
        let holding = Attempt { reached: best.map(|_| Goal::NoLoss), best, ..Attempt::default() };
        graph.and_then(|graph| graph.answer(position)).map_or(holding, Attempt::from)
    }
}
