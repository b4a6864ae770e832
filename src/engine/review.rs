//! A grade for every move of a game.

use std::ops::ControlFlow;

use super::{Engine, EngineError, Event, Limits, MoveReview, analysis::analyze, limits::Effort, run::Run};
use crate::{
    eval::Heuristic,
    game::{Game, Move},
};

impl Engine {
    /// Grades each move that has been played, from the first, by an [analysis](Self::analyze) of the position
    /// before it. The limits are for each move; with none it takes up to a second. A review that is stopped or
    /// cancelled has the moves that were finished by then. The game may be over.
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
        let mut reviews = Vec::new();
        for mv in game.moves() {
            let run = &mut Run::begin(self, &replay, limits, Effort::Seconds(1), &mut listener)?;
            let review = grade(run, &replay, mv, limits);
            let Some(review) = review.filter(|_| !run.budget.stop.is_requested()) else { break };
            run.tell(Event::Reviewed(&review));
            reviews.push(review);
            if run.budget.stop.is_requested() {
                break;
            }
            replay.play_all([mv])?;
        }
        Ok(reviews)
    }

    /// Grades one legal move in the current position, as [`review`](Self::review) would once it is played.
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
        grade(run, game, mv, limits).ok_or(EngineError::GameOver)
    }
}

fn grade(run: &mut Run, game: &Game, mv: Move, limits: &Limits) -> Option<MoveReview> {
    let moves: Vec<_> = game.legal_moves().collect();
    let values = analyze(run, game, &moves, Heuristic::default(), limits.is_infinite);
    MoveReview::new(game.moves().len() + 1, *game.position(), mv, &values)
}
