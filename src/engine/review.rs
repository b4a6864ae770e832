//! A grade for every move of a game.

use std::{collections::VecDeque, ops::ControlFlow};

use super::{
    Engine, EngineError, Event, Limits, MoveReview,
    limits::Effort,
    root::{Purpose, RootMoves},
    run::Run,
};
use crate::{
    game::{Game, Move, Position},
    value::{Bounds, MoveValue, Value, Verdict},
};

impl Engine {
    /// Grades each move that has been played, from the first, by an [analysis](Self::analyze) of the position
    /// before it. The limits are for each move; with none it takes up to a second. A review that is stopped or
    /// cancelled has the moves that were finished by then. The game may be over.
    ///
    /// What is proved of a position also holds for the move that led to it, so an unproved move is reported only once
    /// the next ones have been analysed. Under a limit of depth, no value looks further than that.
    ///
    /// ```
    /// use fourfall::{Engine, Game, Grade, Limits, silent};
    ///
    /// let game: Game = "4455".parse()?;
    /// let review = Engine::new().review(&game, &Limits::new(), silent)?;
    /// let first_error = review.iter().find(|each| each.grade >= Grade::Mistake).unwrap();
    /// assert_eq!((first_error.ply, first_error.best[0].to_string()), (3, "4".to_owned()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn review(
        &self,
        game: &Game,
        limits: &Limits,
        mut listener: impl FnMut(Event) -> ControlFlow<()>,
    ) -> Result<Vec<MoveReview>, EngineError> {
        limits.check()?;
        limits.refuse_moves()?;
        let mut replay = Game::starting_at(*game.start());
        let (mut waiting, mut reviews) = (VecDeque::<Turn>::new(), Vec::new());
        let mut known = Bounds::UNKNOWN;
        for (ply, mv) in (1..).zip(game.moves()) {
            let run = &mut Run::begin(self, &replay, limits, Effort::Seconds(1), &mut listener)?;
            let turn = Turn::analyse(run, &replay, mv, known);
            let is_stopped = run.budget.stop.is_requested();
            if !is_stopped {
                waiting.push_back(turn);
            }
            let is_linked = limits.depth.is_none();
            if is_linked && let Some(last) = waiting.back() {
                known = last
                    .played()
                    .filter(|verdict| verdict.is_proved())
                    .map_or(Bounds::UNKNOWN, |verdict| verdict.later(1).into());
                carry_back(waiting.make_contiguous());
            }
            let is_last = is_stopped || !is_linked || ply == game.moves().len();
            let count = if is_last { waiting.len() } else { settled(waiting.make_contiguous()) };
            for review in waiting.drain(..count).filter_map(Turn::review) {
                run.reporter.tell(Event::Reviewed(&review));
                reviews.push(review);
                if !is_stopped && run.budget.stop.is_requested() {
                    return Ok(reviews);
                }
            }
            if is_stopped {
                break;
            }
            replay.play_all([mv])?;
        }
        Ok(reviews)
    }

    /// Grades one legal move in the current position, as [`review`](Self::review) would if it were the last of the game.
    pub fn review_move(
        &self,
        game: &Game,
        mv: Move,
        limits: &Limits,
        mut listener: impl FnMut(Event) -> ControlFlow<()>,
    ) -> Result<MoveReview, EngineError> {
        limits.refuse_moves()?;
        let run = &mut Run::begin(self, game, limits, Effort::Seconds(1), &mut listener)?;
        game.for_trying_moves().play_all([mv])?;
        Turn::analyse(run, game, mv, Bounds::UNKNOWN).review().ok_or(EngineError::GameOver)
    }
}

/// One move of the game, with the values of all that could have been played.
struct Turn {
    ply: usize,
    position: Position,
    mv: Move,
    values: Vec<MoveValue>,
    /// What the move before has proved of the position.
    known: Bounds,
}

impl Turn {
    fn analyse(run: &mut Run, game: &Game, mv: Move, known: Bounds) -> Self {
        let moves: Vec<_> = game.legal_moves().collect();
        let mut root =
            RootMoves::new(game, &moves, run.engine.strongest_heuristic(game.rules()), Purpose::Values);
        root.assume(known);
        root.improve(run);
        Self { ply: game.moves().len() + 1, position: *game.position(), mv, values: root.values(), known }
    }

    fn played(&self) -> Option<Verdict> {
        self.values.iter().find(|each| each.mv == self.mv).map(|each| each.value.verdict())
    }

    fn verdict(&self) -> Verdict {
        let best = Bounds::of_best(self.values.iter().map(|each| each.value.verdict().into()));
        best.unwrap_or(Bounds::UNKNOWN).and(self.known).verdict()
    }

    /// Whether a move that was not played is unproved, so that no later proof can show the position to be lost or drawn.
    fn has_open_alternative(&self) -> bool {
        self.values.iter().any(|each| each.mv != self.mv && !each.value.is_proved())
    }

    fn review(self) -> Option<MoveReview> {
        MoveReview::new(self.ply, self.position, self.mv, &self.values, self.known)
    }
}

/// Gives each move what is proved of the position after it, from the last move back.
fn carry_back(turns: &mut [Turn]) {
    for later in (1..turns.len()).rev() {
        let (verdict, turn) = (turns[later].verdict().one_ply_earlier(), &mut turns[later - 1]);
        match turn.values.iter_mut().find(|each| each.mv == turn.mv) {
            Some(played) if verdict.is_proved() && verdict.improves_on(played.value.verdict()) => {
                played.value = Value::new(verdict, 0);
            }
            _ => return,
        }
    }
}

/// How many turns, from the first, have an outcome that no later proof can change.
///
/// A proof that the next move wins makes this move a loss. If there was an open alternative, the position before it stays as it
/// is. So two turns in a row with open alternatives shield all before them, and so does a position that is proved already.
fn settled(turns: &[Turn]) -> usize {
    let shields = |index: usize| {
        let is_open = |turn: &Turn| turn.has_open_alternative();
        turns[index].verdict().is_proved()
            || turns.get(index..index + 2).is_some_and(|pair| pair.iter().all(is_open))
    };
    if turns.last().and_then(Turn::played).is_some_and(Verdict::is_exact) {
        return turns.len();
    }
    (0..turns.len()).rfind(|&index| shields(index)).unwrap_or(0)
}
