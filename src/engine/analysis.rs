//! A value for every move: proved where the time allows, guessed elsewhere.

use super::{
    Engine, Limits, Listener, Meter, MoveValue,
    limits::Effort,
    scores::{score_of, verdict_of},
};
use crate::{
    eval::Heuristic,
    game::Move,
    search::{self, Budget, Report, Score, Stop},
    solve::{self, AnalysisEvent, Precision, Verdict},
};

/// The percentage of the budget that goes to proofs. The rest refines the guesses.
const PROOF_SHARE: u32 = 80;

/// What is known so far.
struct Sheet {
    values: Vec<MoveValue>,
    heuristic: Heuristic,
    depth: Option<u32>,
    /// The depth that the guesses come from.
    guessed_to: u32,
}

impl Engine {
    /// The values of the legal moves, in their order.
    pub fn analyze(
        &mut self,
        heuristic: Heuristic,
        limits: &Limits,
        stop: Stop,
        listener: Listener,
    ) -> Vec<MoveValue> {
        let budget = limits.budget(&self.game, self.options.move_overhead, Effort::OneSecond, stop);
        self.forget_old_games(&budget);
        let meter = &mut Meter::new(budget, listener);
        let blank = |mv| MoveValue { mv, verdict: Verdict::Unknown { refuted: 0 }, guess: Score::DRAW };
        let values = self.game.legal_moves().map(blank).collect();
        let mut sheet = Sheet { values, heuristic, depth: limits.depth, guessed_to: 0 };
        self.guess_values(&mut sheet, meter.glance(), meter);
        let mut attempt = |meter: &mut Meter| {
            self.prove_values(&mut sheet, meter);
            self.guess_values(&mut sheet, meter.share(100), meter);
            sheet.values.iter().all(|value| value.verdict.is_exact())
        };
        if limits.infinite {
            meter.in_rounds(attempt);
        } else {
            attempt(meter);
        }
        sheet.values
    }

    fn prove_values(&self, sheet: &mut Sheet, meter: &mut Meter) {
        let request =
            solve::Request { depth: sheet.depth, ..self.proof(Precision::Exact, meter.share(PROOF_SHARE)) };
        let analysis = self.solver.analyze(&self.game, &request, &mut |event| match event {
            AnalysisEvent::Progress(progress) => meter.proving(progress),
            AnalysisEvent::Proved(mv, verdict) => sheet.record(mv, verdict, None, meter),
        });
        meter.spend(analysis.nodes);
        for (mv, verdict) in analysis.moves {
            sheet.record(mv, verdict, None, meter);
        }
    }

    fn guess_values(&mut self, sheet: &mut Sheet, budget: Budget, meter: &mut Meter) {
        let open = sheet.values.iter().filter(|value| !value.verdict.is_proved());
        let moves: Vec<_> = open.map(|value| value.mv).collect();
        if moves.is_empty() || sheet.guessed_to > 0 && meter.is_spent() {
            return;
        }
        // The best of some moves is not the best line, so only a search of all may show its own.
        let is_whole = moves.len() == sheet.values.len();
        let Sheet { heuristic, depth, .. } = *sheet;
        let request = search::Request { depth, heuristic, moves, ..search::Request::new(budget) };
        let scores = self.searcher.score_moves(&self.game, &request, &mut |line| {
            if is_whole { meter.searching(line) } else { meter.working(line.nodes) }
        });
        meter.spend(scores.nodes);
        if scores.depth > sheet.guessed_to {
            sheet.guessed_to = scores.depth;
            for (mv, score) in scores.moves {
                sheet.record(mv, verdict_of(score), Some(score), meter);
            }
        }
    }
}

impl Sheet {
    /// Keeps whatever is news, and reports it.
    fn record(&mut self, mv: Move, verdict: Verdict, guess: Option<Score>, meter: &mut Meter) {
        let Some(value) = self.values.iter_mut().find(|value| value.mv == mv) else { return };
        let improves = verdict.improves_on(value.verdict);
        if improves {
            value.verdict = verdict;
        }
        value.guess = guess.unwrap_or(value.guess);
        if guess.is_some() || improves && verdict.is_proved() {
            meter.valued(*value);
        }
        // The line of a search may begin with a move that is now proved to lose.
        if self.values.iter().any(|value| value.verdict.is_proved()) {
            meter.prefer(self.best_line());
        }
    }

    fn best_line(&self) -> Option<Report> {
        let score =
            |value: &MoveValue| if value.verdict.is_proved() { score_of(value.verdict) } else { value.guess };
        let best = self.values.iter().max_by_key(|value| score(value))?;
        Some(Report { depth: self.guessed_to, score: score(best), nodes: 0, pv: vec![best.mv] })
    }
}
