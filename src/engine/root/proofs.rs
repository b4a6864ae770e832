//! The solver's turn.

use super::moves::RootMoves;
use crate::{
    engine::run::Run,
    solver::{Precision, ProofRequest},
    sys::time::Budget,
    value::{Bounds, Verdict},
};

/// Enough for the solver to see a forced end in a move or two, and too little to delay an answer from a book.
const GLANCE_NODES: u64 = 100;
/// The solver has many small turns here, so the search for PopOut's draws must join in sooner than it does in one long proof.
const HEAD_START: u64 = 60_000;

impl RootMoves {
    /// Takes what the books know, and what the solver sees at once.
    pub(super) fn glance(&mut self, run: &mut Run) {
        let budget = |run: &Run| run.share(10).at_most(Some(GLANCE_NODES));
        if self.can_prove_position() {
            self.prove_position(run, budget(run));
        } else {
            for index in self.ranked() {
                self.prove_move(run, index, Precision::Exact, None, budget(run));
            }
        }
    }

    /// Asks the solver about each forced end that the search has seen. Knowing the length makes that cheap.
    pub(super) fn confirm_ends(&mut self, run: &mut Run) {
        for index in self.ranked() {
            let each = &self.moves[index];
            if let Some(plies) =
                each.estimate.score.plies().filter(|_| !each.bounds.is_exact() && !run.is_spent())
                && (self.purpose.needs_every_value() || !self.is_outclassed(index))
            {
                self.prove_move(run, index, Precision::Exact, Some(plies), run.share(100));
            }
        }
    }

    /// Whether the solver has anything left to find.
    pub(super) fn can_prove_more(&self) -> bool {
        (0..self.moves.len()).any(|index| self.needs_proof(index))
    }

    fn needs_proof(&self, index: usize) -> bool {
        let each = &self.moves[index];
        !self.purpose.precision().is_met_by(each.bounds.verdict()) && !each.is_exhausted
    }

    /// Spends up to all of the run's budget.
    pub(super) fn prove(&mut self, run: &mut Run) {
        let is_known = self.bounds().verdict().is_proved();
        if self.purpose.needs_every_value() {
            self.prove_every_move(run);
        } else if self.can_prove_position() && (is_known || self.game.variant().has_pops()) {
            // In PopOut a short win is the cheapest proof, and it may be by any move.
            self.prove_position(run, run.share(if is_known { 100 } else { 70 }));
        }
        if !self.purpose.needs_every_value() {
            self.prove_favourites(run);
        }
        self.rule_out_rivals(run);
    }

    /// One proof of the position is cheaper than one of each move, and finds a best move.
    fn can_prove_position(&self) -> bool {
        let is_found = self.position.is_exact() && self.moves.iter().any(|each| each.bounds == self.position);
        !self.purpose.needs_every_value()
            && !is_found
            && self.view.asked.len() == self.game.legal_moves().len()
    }

    /// Gives the favourite a third of the budget, and the others equal parts of what it leaves.
    fn prove_every_move(&mut self, run: &mut Run) {
        let mut open = self.ranked();
        open.retain(|&index| self.needs_proof(index));
        for (done, &index) in open.iter().enumerate() {
            if run.is_spent() || self.is_settled() {
                return;
            }
            let parts = if done == 0 { open.len().min(3) } else { open.len() - done };
            self.prove_move(run, index, self.purpose.precision(), None, run.share(100 / parts as u32));
        }
    }

    /// Proves who wins after the search's favourite, and if that is not the side to move, after its next choice.
    fn prove_favourites(&mut self, run: &mut Run) {
        for index in self.ranked() {
            if run.is_spent() || self.moves[index].bounds.at_least > Verdict::Draw {
                break;
            }
            if !self.moves[index].is_proved() && !self.is_outclassed(index) {
                self.prove_move(run, index, Precision::Weak, None, run.share(100));
                if self.moves[index].bounds.at_least > Verdict::Draw {
                    break;
                }
            }
        }
        let best = self.best();
        if self.bounds().verdict().is_proved() && !self.moves[best].bounds.is_exact() && !run.is_spent() {
            if self.can_prove_position() {
                self.prove_position(run, run.share(100));
            } else {
                self.prove_move(run, best, Precision::Exact, None, run.share(100));
            }
        }
    }

    /// Once the best move has an exact value, asks of the others only whether they reach it.
    fn rule_out_rivals(&mut self, run: &mut Run) {
        let mut rivals = self.rivals();
        rivals.sort_by_key(|&index| self.moves[index].tie_break);
        for index in rivals {
            let best = self.moves[self.best()].bounds;
            if run.is_spent() || !best.is_exact() {
                return;
            }
            if self.rivals().contains(&index) && !self.moves[index].is_exhausted {
                let precision =
                    if best.at_least == Verdict::Draw { Precision::Weak } else { Precision::Exact };
                self.prove_move(run, index, precision, best.at_least.plies(), run.share(100));
            }
        }
    }

    fn prove_position(&mut self, run: &mut Run, budget: Budget) {
        let known = self.bounds();
        let longest_win = known.at_least.plies().filter(|_| known.at_least > Verdict::Draw);
        let request = ProofRequest {
            depth: longest_win.or(run.depth),
            head_start: HEAD_START,
            ..run.request(Precision::Exact, budget)
        };
        let solution = run.prove(&self.game, &request);
        let found = Bounds::from(solution.verdict);
        self.position = self.position.and(found);
        for each in &mut self.moves {
            let achieves = solution.verdict.is_proved()
                && solution.best.is_some_and(|best| self.view.are_alike(best, each.mv()));
            each.bounds = each.bounds.and(if achieves { found } else { found.of_any_move() });
        }
        self.measure_long_wins(run);
        self.announce(run);
    }

    /// `plies` is the length of the longest end that is of interest.
    fn prove_move(
        &mut self,
        run: &mut Run,
        index: usize,
        precision: Precision,
        plies: Option<u32>,
        budget: Budget,
    ) {
        let each = &mut self.moves[index];
        if each.bounds.is_exact() {
            return;
        }
        let depth = plies.into_iter().chain(run.depth).min();
        let (request, before) =
            (ProofRequest { depth, head_start: HEAD_START, ..run.request(precision, budget) }, run.nodes);
        let verdict = run.prove_move(&self.game, each.mv(), &request);
        each.bounds = each.bounds.and(verdict.into());
        let is_all_asked = depth == run.depth && (depth.is_some() || precision == self.purpose.precision());
        each.is_exhausted |= is_all_asked && !request.budget.is_spent(run.nodes - before);
        if verdict.is_proved() {
            self.measure_long_wins(run);
            self.announce(run);
        }
    }

    fn measure_long_wins(&mut self, run: &Run) {
        for each in self.moves.iter_mut().filter(|each| each.bounds.verdict() == Verdict::Win { plies: None })
        {
            let found = run.engine.solver.most_plies(&self.game.position().after(each.mv()));
            each.most_plies = each.most_plies.min(found.unwrap_or(u32::MAX));
        }
    }
}
