//! Choosing a move, and the best move by any means.

use std::ops::ControlFlow;

use super::{
    Engine, EngineError, Event, Limits, Value,
    limits::Effort,
    run::{Line, Run},
};
use crate::{
    eval::Heuristic,
    game::{Game, Move, Variant},
    search::{self, Level, Pruning},
    solve::{Precision, Solution, Verdict},
    time::Budget,
};

/// What each step gets, in percent of what the steps before it have left. The heuristic search gets the rest.
const OUTCOME_SHARE: u32 = 60;
const DISTANCE_SHARE: u32 = 85;
const SIFTING_SHARE: u32 = 40;
/// With more empty cells than this, classic is proved only by a book or a short tactic, and neither needs long.
const MOST_EMPTY_CELLS_TO_SOLVE: u32 = 56;
const OUT_OF_REACH_SHARE: u32 = 10;

/// The means by which a move is chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// The book and the solver: the quickest win, or else a draw, or else the slowest loss. If no proof comes in
    /// time, a heuristic search chooses among the moves that are not known to lose. With a limit of depth, that
    /// search is all.
    #[default]
    Best,
    /// An opponent that errs as people do. It sets its own depth.
    Level(Level),
    /// This search and nothing else, so that configurations can be compared.
    Search(Heuristic, Pruning),
}

/// A move to play, and what speaks for it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The move.
    pub mv: Move,
    /// Its worth to the side that makes it.
    pub value: Value,
    /// The expected play, from `mv` on. It may stop short of the end of a proved game.
    pub line: Vec<Move>,
    /// How many plies were looked ahead.
    pub depth: u32,
    /// The positions that the solver and the search visited.
    pub nodes: u64,
}

impl Engine {
    /// A legal move, however tight the limits. With none it takes up to a second; a level then does a fixed amount
    /// of work, so that a seed repeats its games.
    pub fn choose(
        &self,
        game: &Game,
        strategy: Strategy,
        limits: &Limits,
        mut listener: impl FnMut(Event) -> ControlFlow<()>,
    ) -> Result<Choice, EngineError> {
        let effort = match strategy {
            Strategy::Level(_) if limits.depth.is_some() => {
                return Err(EngineError::bad("a level sets its own depth; leave out one of them"));
            }
            Strategy::Level(Level::FULL_STRENGTH) => Effort::Nodes(5_000_000),
            Strategy::Level(_) => Effort::Unlimited,
            Strategy::Best | Strategy::Search(..) => Effort::Seconds(1),
        };
        let run = &mut Run::begin(self, game, limits, effort, &mut listener)?;
        let moves = limits.candidates(game)?;
        let line = match strategy {
            Strategy::Best if limits.depth.is_some() => search_only(run, game, moves, Default::default()),
            Strategy::Best | Strategy::Level(Level::FULL_STRENGTH) => best_line(run, game, &moves),
            Strategy::Search(heuristic, pruning) => search_only(run, game, moves, (heuristic, pruning)),
            Strategy::Level(level) => {
                let request = search::Request { moves, ..search::Request::new(run.budget.clone()) };
                let report = self.with_searcher(|searcher| {
                    searcher.play_level(game, level, self.seed, request, &mut |report| run.relay(report))
                });
                report.map(|report| conclusion(run, &report))
            }
        };
        let Line { depth, value, moves } = line.ok_or(EngineError::GameOver)?;
        Ok(Choice { mv: moves[0], value, line: moves, depth, nodes: run.nodes })
    }
}

fn search_only(
    run: &mut Run,
    game: &Game,
    moves: Vec<Move>,
    (heuristic, pruning): (Heuristic, Pruning),
) -> Option<Line> {
    let request = search::Request { depth: run.depth, heuristic, pruning, moves, budget: run.budget.clone() };
    let report = run
        .engine
        .with_searcher(|searcher| searcher.search(game, &request, &mut |report| run.relay(report)))?;
    Some(conclusion(run, &report))
}

fn conclusion(run: &mut Run, report: &search::Report) -> Line {
    run.nodes += report.nodes;
    report.into()
}

/// The best of `moves` by book, solver and search. It is `None` only if the game is over.
pub(super) fn best_line(run: &mut Run, game: &Game, moves: &[Move]) -> Option<Line> {
    let chooser = Chooser { game, moves };
    let mut best = chooser.search_among(moves, run.glance(), run)?;
    if !best.is_final && moves.len() > 1 {
        run.in_rounds(|run| {
            if let Some(better) = chooser.improve_on(&best.line, run) {
                best = better;
            }
            best.is_final
        });
        run.conclude(&best.line);
    }
    Some(best.line)
}

struct Candidate {
    line: Line,
    /// More time would change nothing.
    is_final: bool,
}

struct Chooser<'a> {
    game: &'a Game,
    moves: &'a [Move],
}

impl Chooser<'_> {
    /// A better founded candidate than `known`, if the budget allows one.
    fn improve_on(&self, known: &Line, run: &mut Run) -> Option<Candidate> {
        match self.has_every_move().then(|| self.prove_in_steps(run)) {
            Some(Solution { verdict, best: Some(best), .. }) if verdict.is_exact() || is_win(verdict) => {
                Some(self.proved(best, verdict))
            }
            // The search looks for the slowest loss, but its estimate must not hide the proof.
            Some(Solution { verdict: Verdict::Loss { .. }, .. }) => {
                let searched = if run.is_spent() { None } else { self.sift_and_search(known, run) };
                let mut slowest =
                    searched.unwrap_or_else(|| Candidate { line: known.clone(), is_final: false });
                slowest.line.value = slowest.line.value.min(Value::Loss { plies: None });
                Some(slowest)
            }
            _ if run.is_spent() => None,
            _ => self.sift_and_search(known, run),
        }
    }

    fn has_every_move(&self) -> bool {
        self.moves.len() == self.game.legal_moves().len()
    }

    /// In classic the outcome comes first, since it is cheaper than the distance and matters more. PopOut needs the
    /// distance, or a won game might go round in circles. Among some moves only, sifting is the one step.
    fn first_precision(&self) -> Precision {
        if self.game.variant() == Variant::Classic && self.has_every_move() {
            Precision::Weak
        } else {
            Precision::Exact
        }
    }

    fn solver_share(&self, usual: u32, run: &Run) -> Budget {
        let is_out_of_reach =
            self.game.variant() == Variant::Classic && self.game.empty_cells() > MOST_EMPTY_CELLS_TO_SOLVE;
        run.share(if is_out_of_reach { OUT_OF_REACH_SHARE } else { usual })
    }

    fn prove_in_steps(&self, run: &mut Run) -> Solution {
        let outcome =
            run.prove(self.game, &run.request(self.first_precision(), self.solver_share(OUTCOME_SHARE, run)));
        if outcome.verdict.is_exact() || !outcome.verdict.is_proved() {
            return outcome;
        }
        let distance = run.prove(self.game, &run.request(Precision::Exact, run.share(DISTANCE_SHARE)));
        if distance.verdict.is_exact() && distance.best.is_some() { distance } else { outcome }
    }

    /// Proves what it can about single moves, and searches those that are left open.
    fn sift_and_search(&self, known: &Line, run: &mut Run) -> Option<Candidate> {
        let (open, surest) = self.sift(run);
        if let Some((mv, verdict)) = surest
            && (open.is_empty() || is_win(verdict))
        {
            let proved = self.proved(mv, verdict);
            return Some(Candidate { is_final: proved.is_final && open.is_empty(), ..proved });
        }
        let searched = self.search_among(&open, run.share(100), run)?;
        match surest.map(|(mv, verdict)| self.proved(mv, verdict)) {
            // A sure draw beats a poor estimate, and a slow loss a quick one.
            Some(sure) if sure.is_final && searched.line.value < sure.line.value => {
                Some(Candidate { is_final: searched.is_final, ..sure })
            }
            // Every move loses, and the slowest may be among those that were sifted out.
            Some(sure) if is_loss(sure.line.value) && is_loss(searched.line.value) => self
                .search_among(self.moves, run.share(100), run)
                .filter(|all| all.line.value > searched.line.value)
                .or(Some(searched)),
            _ if !searched.is_final
                && open.contains(&known.moves[0])
                && known.depth > searched.line.depth =>
            {
                None
            }
            _ => Some(searched),
        }
    }

    /// The moves that the solver leaves open, and the best of the others. A loss of unknown length counts as open if
    /// all moves lose, so that the search can look for the slowest.
    fn sift(&self, run: &mut Run) -> (Vec<Move>, Option<(Move, Verdict)>) {
        let request = run.request(self.first_precision(), self.solver_share(SIFTING_SHARE, run));
        let verdicts = run.prove_each(self.game, self.moves, &request, |_, _, _| {}).moves;
        let is_lost = verdicts.iter().all(|(_, verdict)| matches!(verdict, Verdict::Loss { .. }));
        let is_open = |verdict: Verdict| if is_lost { !verdict.is_exact() } else { !verdict.is_proved() };
        let (open, proved): (Vec<_>, Vec<_>) =
            verdicts.into_iter().partition(|&(_, verdict)| is_open(verdict));
        let surest = proved.into_iter().max_by_key(|&(_, verdict)| verdict);
        (open.into_iter().map(|(mv, _)| mv).collect(), surest)
    }

    fn search_among(&self, moves: &[Move], budget: Budget, run: &mut Run) -> Option<Candidate> {
        let request = search::Request { moves: moves.to_vec(), ..search::Request::new(budget) };
        let report = run.engine.with_searcher(|searcher| {
            searcher.search(self.game, &request, &mut |report| run.searching(report))
        })?;
        let line = conclusion(run, &report);
        Some(Candidate { is_final: line.value.is_exact(), line })
    }

    fn proved(&self, mv: Move, verdict: Verdict) -> Candidate {
        let depth = verdict.plies().unwrap_or(self.game.empty_cells().max(1));
        Candidate {
            line: Line { depth, value: Value::new(verdict, 0), moves: vec![mv] },
            is_final: verdict.is_exact(),
        }
    }
}

fn is_win(verdict: Verdict) -> bool {
    matches!(verdict, Verdict::Win { .. })
}

fn is_loss(value: Value) -> bool {
    matches!(value, Value::Loss { .. })
}
