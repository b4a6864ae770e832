//! Questions about one game. Each lets other Python threads run, and ends at Ctrl-C.

use std::{ops::ControlFlow, time::Duration};

use fourfall::{Engine, EngineError, Event, Level, Limits, MoveReview, Precision, Strategy, Variant};
use pyo3::{exceptions::PyMemoryError, prelude::*};

use crate::{
    errors::refused,
    game::PyGame,
    values::{ValueFields, of_value, of_verdict},
};

#[pyclass(name = "Engine", frozen)]
pub struct PyEngine(pub Engine);

/// The milliseconds and the nodes to spend at most. With neither, the work goes on until all is proved.
#[derive(Clone, Copy, FromPyObject)]
pub struct Budget(Option<u64>, Option<u64>);

impl Budget {
    pub fn limits(self) -> Limits {
        match self {
            Self(None, None) => Limits::new().infinite(),
            Self(time, nodes) => {
                let limits =
                    time.map(Duration::from_millis).into_iter().fold(Limits::new(), Limits::movetime);
                nodes.into_iter().fold(limits, Limits::nodes)
            }
        }
    }
}

/// The ply, the player, the move, its grade, whether that is proved, the best moves, and the values before and after.
type ReviewFields = (usize, String, String, String, bool, Vec<String>, ValueFields, ValueFields);

#[pymethods]
impl PyEngine {
    #[new]
    fn new(hash_mib: Option<usize>, seed: u64) -> PyResult<Self> {
        let mut engine = Engine::new();
        engine.set_seed(seed);
        if let Some(mib) = hash_mib {
            engine.set_hash(mib).map_err(refused)?;
            engine.allocate().map_err(|error| PyMemoryError::new_err(error.to_string()))?;
        }
        Ok(Self(engine))
    }

    fn solve(
        &self,
        py: Python,
        game: PyGame,
        weak: bool,
        budget: Budget,
    ) -> PyResult<(ValueFields, Option<String>)> {
        let found = ask(py, |listener| self.0.solve(&game.0, precision(weak), &budget.limits(), listener))?;
        let verdict = if weak { found.verdict.without_length() } else { found.verdict };
        Ok((of_verdict(verdict, game.0.variant(), game.0.position()), found.best.map(|mv| mv.to_string())))
    }

    fn analyze(&self, py: Python, game: PyGame, budget: Budget) -> PyResult<Vec<(String, ValueFields)>> {
        let found =
            ask(py, |listener| self.0.analyze(&game.0, Default::default(), &budget.limits(), listener))?;
        let fields = |value| of_value(value, game.0.variant(), game.0.position());
        Ok(found.moves.iter().map(|each| (each.mv.to_string(), fields(each.value))).collect())
    }

    /// With no budget a level does a fixed amount of work.
    fn choose(
        &self,
        py: Python,
        game: PyGame,
        level: Option<&str>,
        budget: Option<Budget>,
    ) -> PyResult<String> {
        let level = level.map(str::parse::<Level>).transpose().map_err(refused)?;
        let (strategy, limits) =
            (level.map_or(Strategy::Best, Strategy::Level), budget.map_or_else(Limits::new, Budget::limits));
        Ok(ask(py, |listener| self.0.choose(&game.0, strategy, &limits, listener))?.mv.to_string())
    }

    fn hint(
        &self,
        py: Python,
        game: PyGame,
        budget: Budget,
    ) -> PyResult<(String, ValueFields, String, String)> {
        let hint = ask(py, |listener| self.0.hint(&game.0, &budget.limits(), listener))?;
        let value = of_value(hint.value, game.0.variant(), game.0.position());
        Ok((hint.mv.to_string(), value, hint.reason.to_string(), hint.sentence))
    }

    fn review(&self, py: Python, game: PyGame, budget: Budget) -> PyResult<Vec<ReviewFields>> {
        let moves = ask(py, |listener| self.0.review(&game.0, &budget.limits(), listener))?;
        Ok(moves.iter().map(|review| review_fields(review, game.0.variant())).collect())
    }
}

pub fn precision(weak: bool) -> Precision {
    if weak { Precision::Weak } else { Precision::Exact }
}

fn review_fields(review: &MoveReview, variant: Variant) -> ReviewFields {
    let [before, after] =
        [review.before, review.after].map(|value| of_value(value, variant, &review.position));
    let best = review.best.iter().map(ToString::to_string).collect();
    (
        review.ply,
        review.player.to_string(),
        review.mv.to_string(),
        review.grade.to_string(),
        review.is_proved,
        best,
        before,
        after,
    )
}

/// Runs a question without the interpreter's lock, which it takes again at each event to look for signals.
fn ask<T: Send>(
    py: Python,
    question: impl FnOnce(&mut dyn FnMut(Event) -> ControlFlow<()>) -> Result<T, EngineError> + Send,
) -> PyResult<T> {
    py.detach(|| {
        let (mut raised, mut checked) = (None, std::time::Instant::now());
        let answer = question(&mut |_| {
            // The lock may take milliseconds to get, and a quick search has dozens of events.
            if raised.is_none() && checked.elapsed() >= SIGNAL_INTERVAL {
                raised = Python::attach(|py| py.check_signals()).err();
                checked = std::time::Instant::now();
            }
            if raised.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        raised.map_or_else(|| answer.map_err(refused), Err)
    })
}

pub const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);
