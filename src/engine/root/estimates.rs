//! The search's turn.

use super::moves::{RootMoves, guess};
use crate::{
    engine::{reporter::Line, run::Run},
    eval::Judge,
    search::{
        minimax::{Report, SearchRequest},
        selective::{Estimate, Focus, Selective, Stretch},
    },
    sys::time::Budget,
    value::{Value, Verdict},
};

impl RootMoves {
    /// The moves that a search can say something about, in its order. When all moves lose, it looks for the slowest loss.
    fn open(&self) -> Vec<usize> {
        let verdict = self.bounds().verdict();
        let is_open = |&index: &usize| {
            let each = &self.moves[index];
            match verdict {
                _ if self.goal.needs_every_value() => !each.is_proved(),
                Verdict::Loss { .. } => !each.bounds.is_exact() && !self.is_outclassed(index),
                _ => !each.is_proved() && !self.is_outclassed(index),
            }
        };
        let mut open: Vec<_> = (0..self.moves.len()).filter(is_open).collect();
        open.sort_by_key(|&index| self.moves[index].order);
        open
    }

    pub(super) fn can_search_deeper(&self, run: &Run) -> bool {
        let last = run.depth.unwrap_or(SearchRequest::MAX_DEPTH);
        self.open().iter().any(|&index| self.moves[index].estimate.depth < last)
    }

    /// Goes on with the selective search.
    pub(super) fn search(&mut self, run: &mut Run, selective: &Selective, budget: Budget) {
        let open = self.open();
        let mut estimates: Vec<_> = open.iter().map(|&index| self.moves[index].estimate.clone()).collect();
        let focus = if self.goal.needs_every_value() { Focus::All } else { Focus::Best };
        let stretch = Stretch { budget, last_depth: SearchRequest::MAX_DEPTH, focus, threads: run.threads };
        let judge = Judge::new(self.heuristic, self.game.rules(), run.engine.network.as_ref());
        let (proved, ceiling) = (self.best_proved_line(), self.bounds().verdict());
        let Run { nodes, reporter, .. } = run;
        *nodes += selective.deepen(&self.game, &judge, &mut estimates, &stretch, &mut |best, searched| {
            let value = Value::new(
                if matches!(ceiling, Verdict::Loss { .. }) { ceiling } else { UNKNOWN },
                guess(best),
            );
            let line = Line { depth: best.depth, value, moves: best.pv.clone() };
            reporter.show(self.view.shown(better(line, &proved)), *nodes + searched);
        });
        self.keep(estimates);
    }

    /// Under a limit of depth the search is plain minimax, which looks no further, and whose forced ends are proofs.
    pub(super) fn search_plainly(&mut self, run: &mut Run, budget: Budget) {
        let open = self.open();
        let request = SearchRequest {
            depth: run.depth,
            heuristic: self.heuristic,
            network: run.engine.network.clone(),
            moves: open.iter().map(|&index| self.moves[index].mv()).collect(),
            ..SearchRequest::new(budget)
        };
        let Some(reached) = open.iter().map(|&index| self.moves[index].estimate.depth).min() else { return };
        let proved = self.best_proved_line();
        let Run { engine, nodes, reporter, .. } = run;
        let lines = engine.with_searcher(|searcher| {
            searcher.search_each(&self.game, &request, &mut |report| {
                if report.depth >= reached {
                    reporter.show(self.view.shown(better(report.into(), &proved)), *nodes + report.nodes);
                } else {
                    reporter.working(*nodes + report.nodes);
                }
            })
        });
        *nodes += lines.first().map_or(0, |line| line.nodes);
        for Report { depth, score, pv, .. } in lines.into_iter().filter(|line| line.depth > reached) {
            if let Some(each) = self.moves.iter_mut().find(|each| each.mv() == pv[0]) {
                each.bounds = each.bounds.and(Value::of_search(score).verdict().into());
                each.estimate = Estimate { score, depth, pv, ..each.estimate };
            }
        }
    }

    fn best_proved_line(&self) -> Option<Line> {
        let best = self.ranked().into_iter().map(|index| &self.moves[index]).find(|each| each.is_proved())?;
        let is_lost = matches!(best.value(), Value::Loss { .. });
        (!is_lost).then(|| Line { depth: 0, value: best.value(), moves: vec![best.mv()] })
    }

    fn keep(&mut self, estimates: Vec<Estimate>) {
        for (order, estimate) in estimates.into_iter().enumerate() {
            if let Some(each) = self.moves.iter_mut().find(|each| each.mv() == estimate.mv) {
                (each.order, each.estimate) = (order, estimate);
            }
        }
    }
}

const UNKNOWN: Verdict = Verdict::Unknown { refuted: 0 };

/// The search's line, unless a move that it no longer looks at is proved to be worth more.
fn better(searched: Line, proved: &Option<Line>) -> Line {
    match proved {
        Some(proved) if proved.value > searched.value => Line { depth: searched.depth, ..proved.clone() },
        _ => searched,
    }
}
