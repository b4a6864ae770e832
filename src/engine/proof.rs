//! Questions that only a proof answers.

use std::ops::ControlFlow;

use super::{
    Engine, EngineError, Event, Limits,
    limits::Effort,
    root::{Purpose, RootMoves},
    run::Run,
};
use crate::{
    eval::Heuristic,
    game::{Game, Move},
    solver::{Precision, ProofRequest, Solution},
    value::{MoveValue, Verdict},
};

/// An exact result, and a game that shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BestLine {
    /// The verdict and the first move, with the nodes of the whole line.
    pub solution: Solution,
    /// Best play by both sides to the end of the game; `None` if a limit came first.
    pub moves: Option<Vec<Move>>,
}

/// What is proved about each move of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveVerdicts {
    /// Each verdict is for the side that would make the move, and counts the move among its plies.
    pub moves: Vec<(Move, Verdict)>,
    /// The positions that the search visited.
    pub nodes: u64,
}

impl Engine {
    /// What can be proved for the side to move, and a move that achieves it.
    ///
    /// With no limit this runs until it has a proof, which never comes for the openings of large boards. In PopOut a
    /// win may be proved without its length, and the work may end early if [its memory is full](Event::OutOfMemory).
    pub fn solve(
        &self,
        game: &Game,
        precision: Precision,
        limits: &Limits,
        mut listener: impl FnMut(Event) -> ControlFlow<()>,
    ) -> Result<Solution, EngineError> {
        limits.refuse_moves()?;
        let run = &mut Run::begin(self, game, limits, Effort::Unlimited, &mut listener)?;
        Ok(run.prove_alone(game, &run.request(precision, run.budget.clone())))
    }

    /// As [`solve`](Self::solve), but it does no extra work for the move, which may then be missing. This is the
    /// quickest way to label many positions.
    ///
    /// ```
    /// use fourfall::{Engine, Game, Limits, Precision, silent};
    ///
    /// let game: Game = "4453".parse()?;
    /// let solution = Engine::new().prove(&game, Precision::Exact, &Limits::new(), silent)?;
    /// assert_eq!(solution.verdict.score(game.position()), Some(-2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn prove(
        &self,
        game: &Game,
        precision: Precision,
        limits: &Limits,
        mut listener: impl FnMut(Event) -> ControlFlow<()>,
    ) -> Result<Solution, EngineError> {
        limits.refuse_moves()?;
        let run = &mut Run::begin(self, game, limits, Effort::Unlimited, &mut listener)?;
        let request = run.request(precision, run.budget.clone());
        Ok(run.prove_alone(game, &ProofRequest { wants_move: false, ..request }))
    }

    /// What can be proved about each legal move, in their order. Unlike [`analyze`](Self::analyze) it estimates
    /// nothing, and with no limit runs until it has every proof.
    pub fn prove_each(
        &self,
        game: &Game,
        precision: Precision,
        limits: &Limits,
        mut listener: impl FnMut(Event) -> ControlFlow<()>,
    ) -> Result<MoveVerdicts, EngineError> {
        let run = &mut Run::begin(self, game, limits, Effort::Unlimited, &mut listener)?;
        let mut root =
            RootMoves::new(game, &limits.candidates(game)?, Heuristic::default(), Purpose::Proofs(precision));
        root.improve(run);
        let verdict = |each: MoveValue| (each.mv, precision.of(each.value.verdict()));
        Ok(MoveVerdicts { moves: root.values().into_iter().map(verdict).collect(), nodes: run.nodes })
    }

    /// As an exact [`solve`](Self::solve), with the rest of the game as it goes when both sides play their best.
    pub fn best_line(
        &self,
        game: &Game,
        limits: &Limits,
        mut listener: impl FnMut(Event) -> ControlFlow<()>,
    ) -> Result<BestLine, EngineError> {
        limits.refuse_moves()?;
        let run = &mut Run::begin(self, game, limits, Effort::Unlimited, &mut listener)?;
        let solution = run.prove_alone(game, &run.request(Precision::Exact, run.budget.clone()));
        let moves = solution.best.and_then(|first| play_out(run, game, first, solution.verdict));
        Ok(BestLine { solution: Solution { nodes: run.nodes, ..solution }, moves })
    }
}

/// Best play to the end of the game, after a first move that is proved to be worth `verdict`.
pub(super) fn play_out(run: &mut Run, game: &Game, first: Move, verdict: Verdict) -> Option<Vec<Move>> {
    if !verdict.is_exact() {
        return None;
    }
    let mut game = game.for_trying_moves();
    game.play(first).ok()?;
    while !game.status().is_over() {
        let expected = verdict.later(game.moves().len() as u32);
        // A drawn PopOut game could wander for long, so it takes the first chance to end.
        let mv = match (verdict == Verdict::Draw).then(|| drawing_move(&mut game)).flatten() {
            Some(mv) => mv,
            None => {
                let request = ProofRequest {
                    depth: expected.plies(),
                    expected: Some(expected),
                    ..run.request(Precision::Exact, run.share(100))
                };
                Some(run.prove(&game, &request)).filter(|solution| solution.verdict.is_exact())?.best?
            }
        };
        game.play(mv).ok()?;
    }
    Some(game.moves().collect())
}

fn drawing_move(game: &mut Game) -> Option<Move> {
    game.legal_moves()
        .find(|&mv| game.after(mv, |next| Verdict::on_last_move(next)) == Some(Some(Verdict::Draw)))
}
