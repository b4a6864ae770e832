//! A value for every move: proved where the time allows, estimated elsewhere.

use std::ops::ControlFlow;

use super::{
    Engine, EngineError, Event, Limits, MoveValue, Value,
    limits::Effort,
    run::{Line, Run},
};
use crate::{
    eval::Heuristic,
    game::{Game, Move},
    search,
    solve::{Precision, Verdict},
    time::Budget,
};

/// The percentage of the budget that goes to proofs. The rest refines the estimates.
const PROOF_SHARE: u32 = 80;

/// The value of each move of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// In the order of [`Game::legal_moves`].
    pub moves: Vec<MoveValue>,
    /// The positions that the solver and the search visited.
    pub nodes: u64,
}

impl Engine {
    /// The value of every legal move. With no limit it takes a second, or less if that proves them all.
    ///
    /// ```
    /// use fourfall::{Engine, Game, Heuristic, Limits, Value, silent};
    ///
    /// let game: Game = "4433".parse()?;
    /// let analysis = Engine::new().analyze(&game, Heuristic::default(), &Limits::new(), silent)?;
    /// let quickest = analysis.moves.iter().filter(|each| each.value == Value::Win { plies: Some(3) });
    /// assert_eq!(quickest.map(|each| each.mv.to_string()).collect::<Vec<_>>(), ["2", "5"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn analyze(
        &self,
        game: &Game,
        heuristic: Heuristic,
        limits: &Limits,
        mut listener: impl FnMut(Event) -> ControlFlow<()>,
    ) -> Result<Analysis, EngineError> {
        let run = &mut Run::begin(self, game, limits, Effort::Seconds(1), &mut listener)?;
        let moves = analyze(run, game, &limits.candidates(game)?, heuristic, limits.is_infinite);
        Ok(Analysis { moves, nodes: run.nodes })
    }
}

pub(super) fn analyze(
    run: &mut Run,
    game: &Game,
    moves: &[Move],
    heuristic: Heuristic,
    is_infinite: bool,
) -> Vec<MoveValue> {
    let blank = |&mv| MoveValue { mv, value: Value::Estimate { cp: 0, refuted: 0 } };
    let mut known =
        KnownValues { game, values: moves.iter().map(blank).collect(), heuristic, estimated_to: 0 };
    known.estimate(run.glance(), run);
    let mut attempt = |run: &mut Run| {
        known.prove(moves, run);
        known.estimate(run.share(100), run);
        known.values.iter().all(|each| each.value.is_exact())
    };
    if is_infinite {
        run.in_rounds(attempt);
    } else {
        attempt(run);
    }
    known.values
}

struct KnownValues<'a> {
    game: &'a Game,
    values: Vec<MoveValue>,
    heuristic: Heuristic,
    /// The depth that the estimates come from.
    estimated_to: u32,
}

impl KnownValues<'_> {
    fn prove(&mut self, moves: &[Move], run: &mut Run) {
        let request = run.request(Precision::Exact, run.share(PROOF_SHARE));
        let verdicts = run
            .prove_each(self.game, moves, &request, |run, mv, verdict| self.record(mv, verdict, None, run));
        for (mv, verdict) in verdicts.moves {
            self.record(mv, verdict, None, run);
        }
    }

    fn estimate(&mut self, budget: Budget, run: &mut Run) {
        let open = self.values.iter().filter(|each| !each.value.is_proved());
        let moves: Vec<_> = open.map(|each| each.mv).collect();
        if moves.is_empty() || self.estimated_to > 0 && run.is_spent() {
            return;
        }
        // The best of some moves is not the best line, so only a search of all may show its own.
        let is_whole = moves.len() == self.values.len();
        let request = search::Request {
            depth: run.depth,
            heuristic: self.heuristic,
            moves,
            ..search::Request::new(budget)
        };
        let scores = run.engine.with_searcher(|searcher| {
            searcher.score_moves(self.game, &request, &mut |line| {
                if is_whole { run.searching(line) } else { run.working(line.nodes) }
            })
        });
        run.nodes += scores.nodes;
        if scores.depth > self.estimated_to {
            self.estimated_to = scores.depth;
            for (mv, score) in scores.moves {
                self.record(mv, Value::of_search(score).verdict(), Some(score.cp()), run);
            }
        }
    }

    /// Keeps whatever is news, and reports it.
    fn record(&mut self, mv: Move, verdict: Verdict, estimate: Option<i32>, run: &mut Run) {
        let Some(known) = self.values.iter_mut().find(|each| each.mv == mv) else { return };
        let improves = verdict.improves_on(known.value.verdict());
        let earlier = if let Value::Estimate { cp, .. } = known.value { cp } else { 0 };
        known.value =
            Value::new(if improves { verdict } else { known.value.verdict() }, estimate.unwrap_or(earlier));
        if estimate.is_some() || improves && verdict.is_proved() {
            run.tell(Event::Valued(*known));
        }
        // The line of a search may begin with a move that is now proved to lose.
        if self.values.iter().any(|each| each.value.is_proved()) {
            let best = self.values.iter().max_by_key(|each| each.value);
            run.prefer(best.map(|best| Line {
                depth: self.estimated_to,
                value: best.value,
                moves: vec![best.mv],
            }));
        }
    }
}
