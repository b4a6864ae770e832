//! The best move by any means.

use super::{Engine, Meter, scores::score_of};
use crate::{
    game::{Move, Variant},
    search::{self, Budget, Report},
    solve::{AnalysisEvent, Precision, Solution, Verdict},
};

/// What each step gets, in percent of what the steps before it have left. The heuristic search gets the rest.
const OUTCOME_SHARE: u32 = 60;
const DISTANCE_SHARE: u32 = 85;
const SIFTING_SHARE: u32 = 40;
/// With more empty cells than this, classic is proved only by a book or a short tactic, and neither needs long.
const MOST_EMPTY_CELLS_TO_SOLVE: u32 = 56;
const OUT_OF_REACH_SHARE: u32 = 10;

/// A move, with the line and the score that speak for it.
struct Choice {
    line: Report,
    /// More time would change nothing.
    is_final: bool,
}

impl Engine {
    pub(super) fn best_move(&mut self, meter: &mut Meter) -> Option<Move> {
        let mut choice = self.search_among(Vec::new(), meter.glance(), meter)?;
        if !choice.is_final && self.game.legal_moves().len() > 1 {
            meter.in_rounds(|meter| {
                if let Some(better) = self.improve_on(&choice.line, meter) {
                    choice = better;
                }
                choice.is_final
            });
            meter.conclude(&choice.line);
        }
        Some(choice.line.best())
    }

    /// A better founded choice than `known`, if the budget allows one.
    fn improve_on(&mut self, known: &Report, meter: &mut Meter) -> Option<Choice> {
        match self.prove_in_steps(meter) {
            Solution { verdict, best: Some(best), .. } if verdict.is_exact() || is_win(verdict) => {
                Some(self.proved(best, verdict))
            }
            _ if meter.is_spent() => None,
            _ => self.sift_and_search(known, meter),
        }
    }

    /// In classic the outcome comes first, since it is cheaper than the distance and matters more. PopOut needs the
    /// distance, or a won game might go round in circles.
    fn first_precision(&self) -> Precision {
        if self.game.variant() == Variant::Classic { Precision::Weak } else { Precision::Exact }
    }

    fn solver_share(&self, usual: u32, meter: &Meter) -> Budget {
        let is_out_of_reach =
            self.game.variant() == Variant::Classic && self.empty_cells() > MOST_EMPTY_CELLS_TO_SOLVE;
        meter.share(if is_out_of_reach { OUT_OF_REACH_SHARE } else { usual })
    }

    fn empty_cells(&self) -> u32 {
        self.game.size().cells() - self.game.position().discs()
    }

    fn prove_in_steps(&self, meter: &mut Meter) -> Solution {
        let outcome =
            self.prove(&self.proof(self.first_precision(), self.solver_share(OUTCOME_SHARE, meter)), meter);
        if outcome.verdict.is_exact() || !outcome.verdict.is_proved() {
            return outcome;
        }
        let distance = self.prove(&self.proof(Precision::Exact, meter.share(DISTANCE_SHARE)), meter);
        if distance.verdict.is_exact() && distance.best.is_some() { distance } else { outcome }
    }

    /// Proves what it can about single moves, and searches those that are left open.
    fn sift_and_search(&mut self, known: &Report, meter: &mut Meter) -> Option<Choice> {
        let (open, surest) = self.sift(meter);
        if let Some((mv, verdict)) = surest
            && (open.is_empty() || is_win(verdict))
        {
            let proved = self.proved(mv, verdict);
            return Some(Choice { is_final: proved.is_final && open.is_empty(), ..proved });
        }
        let known_is_open = open.contains(&known.best());
        let searched = self.search_among(open, meter.share(100), meter)?;
        match surest {
            // A sure draw beats a poor guess, and a slow loss a quick one.
            Some((mv, verdict)) if verdict.is_exact() && searched.line.score < score_of(verdict) => {
                Some(Choice { is_final: searched.is_final, ..self.proved(mv, verdict) })
            }
            // Every move loses, and the slowest may be among those that were sifted out.
            Some((_, Verdict::Loss { .. }))
                if searched.is_final && searched.line.score < score_of(Verdict::Draw) =>
            {
                self.search_among(Vec::new(), meter.share(100), meter)
                    .filter(|all| all.line.score > searched.line.score)
                    .or(Some(searched))
            }
            _ if !searched.is_final && known_is_open && known.depth > searched.line.depth => None,
            _ => Some(searched),
        }
    }

    /// The moves that the solver leaves open, and the best of the others. A loss of unknown length counts as open if
    /// all moves lose, so that the search can look for the slowest.
    fn sift(&self, meter: &mut Meter) -> (Vec<Move>, Option<(Move, Verdict)>) {
        let request = self.proof(self.first_precision(), self.solver_share(SIFTING_SHARE, meter));
        let analysis = self.solver.analyze(&self.game, &request, &mut |event| {
            if let AnalysisEvent::Progress(progress) = event {
                meter.proving(progress);
            }
        });
        meter.spend(analysis.nodes);
        let is_lost = analysis.moves.iter().all(|(_, verdict)| matches!(verdict, Verdict::Loss { .. }));
        let is_open = |verdict: Verdict| if is_lost { !verdict.is_exact() } else { !verdict.is_proved() };
        let (open, proved): (Vec<_>, Vec<_>) =
            analysis.moves.into_iter().partition(|&(_, verdict)| is_open(verdict));
        let surest = proved.into_iter().max_by(|(_, one), (_, other)| one.preference(*other));
        (open.into_iter().map(|(mv, _)| mv).collect(), surest)
    }

    /// A heuristic search of `moves`, or of all moves if there are none.
    fn search_among(&mut self, moves: Vec<Move>, budget: Budget, meter: &mut Meter) -> Option<Choice> {
        let request = search::Request { moves, ..search::Request::new(budget) };
        let line = self.searcher.search(&self.game, &request, &mut |line| meter.searching(line))?;
        meter.spend(line.nodes);
        Some(Choice { is_final: line.score.plies().is_some(), line })
    }

    fn proved(&self, mv: Move, verdict: Verdict) -> Choice {
        let score = score_of(verdict);
        let depth = score.plies().unwrap_or(self.empty_cells().max(1));
        Choice { line: Report { depth, score, nodes: 0, pv: vec![mv] }, is_final: verdict.is_exact() }
    }
}

fn is_win(verdict: Verdict) -> bool {
    matches!(verdict, Verdict::Win { .. })
}
