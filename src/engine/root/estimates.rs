//! The search's turn.

use super::moves::{RootMoves, guess};
use crate::{
    engine::{reporter::Line, run::Run},
    search::{Estimate, Focus, MAX_DEPTH, SearchRequest, selective::Selective},
    sys::{counter::Pulse, time::Budget},
    value::{Value, Verdict},
};

impl RootMoves {
    /// The moves that a search can say something about, in its order. When all moves lose, it looks for the slowest loss.
    fn open(&self) -> Vec<usize> {
        let verdict = self.bounds().verdict();
        let is_open = |&index: &usize| {
            let each = &self.moves[index];
            match verdict {
                _ if self.purpose.needs_every_value() => !each.is_proved(),
                Verdict::Loss { .. } => !each.bounds.is_exact() && !self.is_outclassed(index),
                _ => !each.is_proved() && !self.is_outclassed(index),
            }
        };
        let mut open: Vec<_> = (0..self.moves.len()).filter(is_open).collect();
        open.sort_by_key(|&index| self.moves[index].order);
        open
    }

    pub(super) fn can_search_deeper(&self, run: &Run) -> bool {
        let last = run.depth.unwrap_or(MAX_DEPTH);
        self.open().iter().any(|&index| self.moves[index].estimate.depth < last)
    }

    /// Goes on with the selective search.
    pub(super) fn search(&mut self, run: &mut Run, selective: &Selective, budget: Budget) {
        let open = self.open();
        let mut estimates: Vec<_> = open.iter().map(|&index| self.moves[index].estimate.clone()).collect();
        let focus = if self.purpose.needs_every_value() { Focus::All } else { Focus::Best };
        let request = SearchRequest { focus, ..run.search_request(self.heuristic, &self.game, budget) };
        let (proved, ceiling) = (self.best_proved_line(), self.bounds().verdict());
        let Run { nodes, reporter, .. } = run;
        let verdict =
            if matches!(ceiling, Verdict::Loss { .. }) { ceiling } else { Verdict::Unknown { refuted: 0 } };
        *nodes += selective.deepen(
            &self.game,
            &mut estimates,
            &request,
            &mut |Pulse { stage: best, nodes: searched, .. }| {
                let line = Line { value: Value::new(verdict, guess(&best)), ..best.into() };
                reporter.show(self.view.shown(better(line, &proved)), *nodes + searched);
            },
        );
        for (order, estimate) in estimates.into_iter().enumerate() {
            if let Some(each) = self.moves.iter_mut().find(|each| each.mv() == estimate.mv) {
                (each.order, each.estimate) = (order, estimate);
            }
        }
    }

    /// Under a limit of depth the search is plain minimax, which looks no further, and whose forced ends are proofs.
    pub(super) fn search_plainly(&mut self, run: &mut Run, budget: Budget) {
        let open = self.open();
        let request =
            SearchRequest { focus: Focus::All, ..run.search_request(self.heuristic, &self.game, budget) };
        let moves: Vec<_> = open.iter().map(|&index| self.moves[index].mv()).collect();
        let Some(reached) = open.iter().map(|&index| self.moves[index].estimate.depth).min() else { return };
        let proved = self.best_proved_line();
        let Run { engine, nodes, reporter, .. } = run;
        let report = &mut |pulse: Pulse<Estimate>| match pulse.stage.depth >= reached {
            true => reporter.show(self.view.shown(better(pulse.stage.into(), &proved)), *nodes + pulse.nodes),
            false => reporter.working(*nodes + pulse.nodes),
        };
        let (lines, searched) =
            engine.with_searcher(|searcher| searcher.search(&self.game, &moves, &request, report));
        *nodes += searched;
        for line in lines.into_iter().filter(|line| line.depth > reached) {
            if let Some(each) = self.moves.iter_mut().find(|each| each.mv() == line.mv) {
                each.bounds = each.bounds.and(Value::of_search(line.score).verdict().into());
                each.estimate = Estimate { bonus: each.estimate.bonus, ..line };
            }
        }
    }

    fn best_proved_line(&self) -> Option<Line> {
        let best = self.ranked().into_iter().map(|index| &self.moves[index]).find(|each| each.is_proved())?;
        let is_lost = matches!(best.value(), Value::Loss { .. });
        (!is_lost).then(|| Line { depth: 0, value: best.value(), moves: vec![best.mv()] })
    }
}

/// The search's line, unless a move that it no longer looks at is proved to be worth more.
fn better(searched: Line, proved: &Option<Line>) -> Line {
    match proved {
        Some(proved) if proved.value > searched.value => Line { depth: searched.depth, ..proved.clone() },
        _ => searched,
    }
}
