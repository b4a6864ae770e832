//! One request, answered by the searches or the atlas.

use super::{
    answer::{Answer, Situation},
    atlas::{Atlas, SharedAtlas},
    ordering::Weights,
    turns::SharedGraph,
};
use crate::{
    game::{Game, Move, Position},
    solver::{ProofProgress, ProofRequest, Solution, resources::Resources, table::unless_busy},
    sys::{
        counter::{Pace, together},
        time::Budget,
    },
    value::Verdict,
};

/// The nodes that a search gets on a small board, so that a short win does not wait for the atlas.
const GLANCE_NODES: u64 = 20_000;

pub struct PopOutSolver<'a> {
    pub resources: &'a Resources,
    pub atlas: &'a SharedAtlas,
    pub graph: &'a SharedGraph,
    pub weights: &'a Weights,
}

impl PopOutSolver<'_> {
    pub fn prove(
        &self,
        game: &Game,
        request: &ProofRequest,
        report: &mut dyn FnMut(ProofProgress),
    ) -> Solution {
        let situation = Situation::of(game);
        let (Answer { verdict, best }, nodes) = if !game.rules().has_room_for_a_line() {
            // Without pops the board fills, and the game ends.
            let draw = Answer {
                verdict: Verdict::Draw,
                best: game.legal_moves().find(|mv| !matches!(mv, Move::Pop(_))),
            };
            (request.depth.map_or(draw, Answer::unknown), 0)
        } else if Atlas::covers(game.size()) {
            self.prove_on_small_board(&situation, request, report)
        } else if request.wants_move && request.depth.is_none() {
            // A win that is not the shortest might lead back here, which is a draw if this is the second time.
            self.search(&Situation { drawn: game.repetitions().clone(), ..situation }, request, report)
        } else {
            self.search(&situation, request, report)
        };
        Solution { verdict, best: best.filter(|_| request.wants_move), nodes }
    }

    /// What the search takes, even on a board that the atlas covers.
    pub fn nodes_of_search(&self, game: &Game, request: &ProofRequest) -> u64 {
        self.search(&Situation::of(game), request, &mut |_| {}).1
    }

    fn prove_on_small_board(
        &self,
        situation: &Situation,
        request: &ProofRequest,
        report: &mut dyn FnMut(ProofProgress),
    ) -> (Answer, u64) {
        let budget = &request.budget;
        let (mut glance, mut spent) = (Answer::unknown(0), 0);
        if !self.atlas.is_complete_for(situation.position.rules()) {
            let nodes = Some(budget.nodes.map_or(GLANCE_NODES, |limit| limit.min(GLANCE_NODES)));
            let short = ProofRequest {
                budget: Budget { nodes, ..budget.clone() },
                depth: request.depth.or(Some(u32::MAX)),
                threads: 1,
                ..*request
            };
            (glance, spent) = self.search(situation, &short, &mut |_| {});
        }
        let Verdict::Unknown { refuted } = glance.verdict else { return (glance, spent) };
        let depth = request.depth.unwrap_or(u32::MAX);
        if refuted >= depth || spent > 0 && budget.is_spent(spent) {
            return (glance, spent);
        }
        let rest = Budget { nodes: budget.nodes.map(|limit| limit - spent), ..budget.clone() };
        let mut report =
            |progress: ProofProgress| report(ProofProgress { nodes: spent + progress.nodes, ..progress });
        let (mut answer, nodes) = together(Pace::SOLVER, 1, &rest, &mut report, &|counter| {
            self.atlas.answer(situation, depth, counter)
        });
        if let Verdict::Unknown { refuted: swept } = &mut answer.verdict {
            *swept = refuted.max(*swept);
        }
        (answer, spent + nodes)
    }

    /// What the graph has proved of a position that has no repetitions behind it, and a move that does not lose.
    pub fn recall(&self, position: &Position) -> (Option<Verdict>, Option<Move>) {
        let kept = unless_busy(self.graph.try_lock());
        let graph = kept
            .as_ref()
            .and_then(|kept| kept.as_ref())
            .filter(|graph| *graph.scope() == position.rules().into());
        match graph.and_then(|graph| graph.answer(position)) {
            Some(Answer { verdict, best }) => (Some(verdict), best),
            None => (None, graph.and_then(|graph| graph.safe_move(position))),
        }
    }
}
