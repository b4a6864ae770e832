//! The best move by any means.

use super::{Engine, Meter};
use crate::{
    eval::Heuristic,
    game::{Move, Variant},
    search::{self, Budget, Report, Score},
    solve::{self, AnalysisEvent, Precision, Verdict},
};

/// What each step gets, in percent of what the steps before it have left.
const OUTCOME_SHARE: u32 = 60;
const DISTANCE_SHARE: u32 = 85;
const SIFTING_SHARE: u32 = 40;

/// A move, and how sure it is.
enum Choice {
    /// More time would change nothing.
    Final(Report),
    /// It keeps a proved win, though perhaps not the quickest.
    Winning(Report),
    Guess(Report),
}

impl Engine {
    pub(super) fn best_move(&mut self, meter: &mut Meter) -> Option<Move> {
        let mut line = self.search_among(Vec::new(), meter.glance(), meter)?;
        if line.score.plies().is_none() && self.game.legal_moves().len() > 1 {
            meter.in_rounds(|meter| {
                let choice = self.attempt(meter);
                let is_final = matches!(choice, Some(Choice::Final(_)));
                match choice {
                    Some(Choice::Final(proved) | Choice::Winning(proved)) => line = proved,
                    // A search that was cut short knows less than the one before it.
                    Some(Choice::Guess(guess)) if !meter.is_stopped() || guess.depth >= line.depth => {
                        line = guess
                    }
                    _ => {}
                }
                is_final
            });
            meter.relay(&Report { nodes: 0, ..line.clone() });
        }
        Some(line.best())
    }

    fn attempt(&mut self, meter: &mut Meter) -> Option<Choice> {
        let solution = self.prove_in_steps(meter);
        match (solution.verdict, solution.best) {
            (Verdict::Unknown { .. }, _) | (_, None) => self.sift_and_search(meter),
            (Verdict::Loss { plies: None }, _) => {
                self.search_among(Vec::new(), meter.share(100), meter).map(Choice::of_search)
            }
            (verdict, Some(best)) => Some(self.choice_of_proof(best, verdict)),
        }
    }

    /// In classic the outcome comes first, since it is cheaper than the distance and matters more. PopOut needs the
    /// distance, or a won game might go round in circles.
    fn prove_in_steps(&self, meter: &mut Meter) -> solve::Solution {
        let first = if self.game.variant() == Variant::Classic { Precision::Weak } else { Precision::Exact };
        let outcome = self.prove(&self.proof(first, meter.share(OUTCOME_SHARE)), meter);
        if outcome.verdict.is_exact() || !outcome.verdict.is_proved() {
            return outcome;
        }
        let distance = self.prove(&self.proof(Precision::Exact, meter.share(DISTANCE_SHARE)), meter);
        if distance.verdict.is_exact() && distance.best.is_some() { distance } else { outcome }
    }

    /// Proves what it can about single moves, and searches those that are left open.
    fn sift_and_search(&mut self, meter: &mut Meter) -> Option<Choice> {
        let request = self.proof(Precision::Exact, meter.share(SIFTING_SHARE));
        let analysis = self.solver.analyze(&self.game, &request, &mut |event| {
            if let AnalysisEvent::Progress(progress) = event {
                meter.proving(progress);
            }
        });
        meter.spend(analysis.nodes);
        let (proved, open): (Vec<_>, Vec<_>) =
            analysis.moves.into_iter().partition(|(_, verdict)| verdict.is_proved());
        let surest = proved.into_iter().max_by(|(_, one), (_, other)| one.preference(*other));
        match surest {
            Some((mv, verdict)) if open.is_empty() => return Some(self.choice_of_proof(mv, verdict)),
            Some((mv, verdict @ Verdict::Win { .. })) => {
                return Some(Choice::Winning(self.proved_line(mv, verdict)));
            }
            _ => {}
        }
        let line =
            self.search_among(open.into_iter().map(|(mv, _)| mv).collect(), meter.share(100), meter)?;
        Some(match surest {
            Some((mv, Verdict::Draw)) if line.score < Score::DRAW => {
                Choice::Guess(Report { score: Score::DRAW, pv: vec![mv], ..line })
            }
            // The moves that were left out may hold on for longer.
            Some((mv, verdict)) if line.score < score_of(verdict) => {
                Choice::Final(self.proved_line(mv, verdict))
            }
            _ => Choice::of_search(line),
        })
    }

    /// A heuristic search of `moves`, or of all moves if there are none.
    fn search_among(&mut self, moves: Vec<Move>, budget: Budget, meter: &mut Meter) -> Option<Report> {
        let request = search::Request { moves, ..search::Request::new(budget) };
        let line = self.searcher.search(&self.game, &request, &mut |line| meter.searching(line))?;
        meter.spend(line.nodes);
        Some(line)
    }

    fn choice_of_proof(&self, mv: Move, verdict: Verdict) -> Choice {
        let line = self.proved_line(mv, verdict);
        match verdict {
            _ if verdict.is_exact() => Choice::Final(line),
            Verdict::Win { .. } => Choice::Winning(line),
            _ => Choice::Guess(line),
        }
    }

    fn proved_line(&self, mv: Move, verdict: Verdict) -> Report {
        let score = score_of(verdict);
        let empty_cells = self.game.size().cells() - self.game.position().discs();
        Report { depth: score.plies().unwrap_or(empty_cells.max(1)), score, nodes: 0, pv: vec![mv] }
    }
}

impl Choice {
    fn of_search(line: Report) -> Self {
        if line.score.plies().is_some() { Self::Final(line) } else { Self::Guess(line) }
    }
}

/// A win or a loss of unknown length is the most extreme of guesses.
fn score_of(verdict: Verdict) -> Score {
    let win = |plies: Option<u32>| plies.map_or(Score::from_cp(Heuristic::MAX_CP), Score::win_in);
    match verdict {
        Verdict::Win { plies } => win(plies),
        Verdict::Loss { plies } => -win(plies),
        Verdict::Draw | Verdict::Unknown { .. } => Score::DRAW,
    }
}
