//! The loop that improves the root moves, and how it shares the budget between the search and the solver.
//!
//! Both take turns that grow, and both keep their work in tables from one turn to the next. A proof is worth more than any
//! estimate but is worth nothing until it is finished, so the solver's share depends on how likely it is to finish.

use super::moves::{Purpose, RootMoves};
use crate::{
    engine::run::Run,
    game::{Game, Variant},
    search::selective::Selective,
    sys::time::Instant,
};

/// The nodes of the search's first turn, which orders the moves for the solver.
const FIRST_TURN: u64 = 1000;
/// What a budget is taken to hold, to judge the solver's chances: for each millisecond, and if it has no end.
const SOLVER_NODES_PER_MS: u64 = 5000;
const NODES_OF_AN_ENDLESS_BUDGET: u64 = 100_000_000;

/// The solver's part of the work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Share {
    /// Of a budget that has an end.
    percent: u32,
    /// The solver's nodes in each turn, for every four of the search.
    pace: u64,
}

impl Share {
    const MOST: Self = Self { percent: 80, pace: 512 };
    const SOME: Self = Self { percent: 35, pace: 16 };
    /// Enough for a short tactic.
    const LITTLE: Self = Self { percent: 4, pace: 1 };

    fn of(game: &Game, nodes: u64) -> Self {
        // In classic, three more empty cells make a proof about four times as costly.
        let reach = (3 * nodes.max(1).ilog2() + 11) / 2;
        match game.variant() {
            Variant::Classic if game.empty_cells() <= reach + 4 => Self::MOST,
            Variant::Classic if game.empty_cells() <= reach + 10 => Self::SOME,
            Variant::Classic => Self::LITTLE,
            Variant::PopOut if game.size().cells() <= 42 => Self::MOST,
            Variant::PopOut => Self::SOME,
        }
    }
}

/// Whether the solver is likely to prove a position in this many nodes.
pub fn is_within_reach(game: &Game, nodes: u64) -> bool {
    Share::of(game, nodes) == Share::MOST
}

impl RootMoves {
    /// Works until its purpose is served or the budget is spent. Every move then has a proof or an estimate, or is outclassed.
    pub fn improve(&mut self, run: &mut Run) {
        self.glance(run);
        if self.is_settled() {
            return;
        }
        if let Purpose::Proofs(_) = self.purpose {
            return self.prove_in_turns(run);
        } else if run.depth.is_some() {
            return self.improve_to_depth(run);
        }
        // An analysis of so many nodes is the same whatever was asked before, as far as the solver's table allows.
        let starts_afresh =
            self.purpose.needs_every_value() && run.budget.time.is_none() && run.budget.nodes.is_some();
        run.engine.with_selective(starts_afresh, |selective| self.take_turns(run, selective));
    }

    fn take_turns(&mut self, run: &mut Run, selective: &Selective) {
        let by_time =
            run.budget.time.map(|time| (time.as_millis() as u64).saturating_mul(SOLVER_NODES_PER_MS));
        let expected = by_time.into_iter().chain(run.budget.nodes).min();
        let mut allowance = run.share(Share::of(&self.game, expected.unwrap_or(0)).percent);
        let mut turn = FIRST_TURN;
        loop {
            let before = run.nodes;
            let share = Share::of(
                &self.game,
                expected.unwrap_or(turn.saturating_mul(64).max(NODES_OF_AN_ENDLESS_BUDGET)),
            );
            if self.can_search_deeper(run) {
                self.search(run, selective, run.share(100).at_most(Some(turn)));
                run.within(run.share(50).at_most(Some(turn.saturating_mul(8))), |run| self.confirm_ends(run));
                self.announce(run);
            }
            if self.is_settled() || run.is_spent() {
                return;
            }

            // Once the outcome is proved, its length is all that is left to find.
            let needs_only_proofs = !self.can_search_deeper(run)
                || !self.purpose.needs_every_value() && self.bounds().verdict().is_proved();
            let (budget, pace) = match needs_only_proofs {
                true if self.can_search_deeper(run) => (run.share(Share::MOST.percent), Share::MOST.pace),
                true => (run.share(100), Share::MOST.pace),
                false => (run.share(100).no_more_than(&allowance), share.pace),
            };
            let budget = budget.at_most(Some(turn.saturating_mul(pace) / 4));
            let has_turn = !budget.is_spent(0);
            if has_turn {
                let (started, nodes) = (Instant::now(), run.nodes);
                run.within(budget, |run| self.prove(run));
                allowance = allowance.less(started.elapsed(), run.nodes - nodes);
            }
            if self.is_settled() || run.is_spent() || run.nodes == before {
                return;
            }
            turn = turn.saturating_mul(if has_turn && pace == Share::MOST.pace { 4 } else { 2 });
        }
    }

    /// Gives the solver alone turns that grow, so that a hard move does not starve the easy ones.
    fn prove_in_turns(&mut self, run: &mut Run) {
        let mut turn = FIRST_TURN * Share::MOST.pace;
        while self.can_prove_more() && !self.is_settled() && !run.is_spent() {
            run.within(run.share(100).at_most(Some(turn)), |run| self.prove(run));
            turn = turn.saturating_mul(4);
        }
    }

    /// Plain minimax keeps nothing from one turn to the next, so it has only a first look and a last one.
    fn improve_to_depth(&mut self, run: &mut Run) {
        const FIRST_LOOK: u64 = 10_000;
        self.search_plainly(run, run.share(10).at_most(Some(FIRST_LOOK)));
        self.announce(run);
        run.within(run.share(Share::MOST.percent), |run| self.prove_in_turns(run));
        if self.can_search_deeper(run) && !self.is_settled() && !run.is_spent() {
            self.search_plainly(run, run.share(100));
        }
        self.announce(run);
    }
}
