//! Exact PopOut, where positions can recur: a deepening search on any board, and an atlas of every position on
//! the smallest. `docs/popout.md` has the reasoning.

mod atlas;
mod deepening;
mod horizon;
mod ordering;
mod record;
mod score;
mod search;
mod tactics;
#[cfg(test)]
mod tests;

pub use atlas::SharedAtlas;

use self::{
    atlas::Atlas,
    record::{Record, Situation},
    search::Shared,
};
use super::{
    Progress, Request, Solution, Solver, Verdict, crew::together, lanes::with_isa, memory::Tenant,
    table::Tiers,
};
use crate::{
    game::{Game, Move, Variant, with_shape},
    search::Budget,
};

/// The nodes that a search gets on a small board, so that a short win does not wait for the atlas.
const GLANCE_NODES: u64 = 20_000;

/// A verdict, and a move that achieves it if it is proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Answer {
    verdict: Verdict,
    best: Option<Move>,
}

impl Answer {
    fn unknown(refuted: u32) -> Self {
        Self { verdict: Verdict::Unknown { refuted }, best: None }
    }
}

impl Solver {
    pub(super) fn prove_popout(
        &self,
        game: &Game,
        request: &Request,
        report: &mut dyn FnMut(Progress),
    ) -> Solution {
        let situation = Situation::of(game);
        let (Answer { verdict, best }, nodes) = if Atlas::covers(game.size()) {
            self.prove_on_small_board(&situation, request, report)
        } else {
            self.search_popout(&situation, request, report)
        };
        Solution { verdict, best: best.filter(|_| request.wants_move), nodes }
    }

    fn prove_on_small_board(
        &self,
        situation: &Situation,
        request: &Request,
        report: &mut dyn FnMut(Progress),
    ) -> (Answer, u64) {
        let budget = &request.budget;
        let (mut glance, mut spent) = (Answer::unknown(0), 0);
        if !self.atlas.is_complete_for(situation.position.size()) {
            let nodes = Some(budget.nodes.map_or(GLANCE_NODES, |limit| limit.min(GLANCE_NODES)));
            let short = Request { budget: Budget { nodes, ..budget.clone() }, threads: 1, ..*request };
            (glance, spent) = self.search_popout(situation, &short, &mut |_| {});
        }
        let Verdict::Unknown { refuted } = glance.verdict else { return (glance, spent) };
        let depth = request.depth.unwrap_or(u32::MAX);
        if refuted >= depth || spent > 0 && budget.is_spent(spent) {
            return (glance, spent);
        }
        let rest = Budget { nodes: budget.nodes.map(|limit| limit - spent), ..budget.clone() };
        let mut report = |Progress { depth, nodes }| report(Progress { depth, nodes: spent + nodes });
        let (mut answer, nodes) =
            together(1, &rest, &mut report, &|meter| self.atlas.answer(situation, depth, meter));
        if let Verdict::Unknown { refuted: swept } = &mut answer.verdict {
            *swept = refuted.max(*swept);
        }
        (answer, spent + nodes)
    }

    fn search_popout(
        &self,
        situation: &Situation,
        request: &Request,
        report: &mut dyn FnMut(Progress),
    ) -> (Answer, u64) {
        let Situation { position, drawn } = situation;
        let tenant = Tenant { variant: Variant::PopOut, size: position.size(), drawn: drawn.clone() };
        let Some(lease) = self.memory.lease(&tenant, &request.budget) else { return (Answer::unknown(0), 0) };
        let depth = request.depth.unwrap_or(u32::MAX);
        with_shape!(position.size(), |shape| {
            let record = &Record::new(&shape, drawn);
            let tables = Tiers::new(lease.words(), 1);
            let shared = Shared { shape, tables, record, has_helpers: request.threads > 1 };
            let board = position.board(&shape);
            together(request.threads, &request.budget, report, &|meter| {
                with_isa!(self.instructions, |isa| deepening::deepen(shared, isa, meter, board, depth))
            })
        })
    }
}
