//! Questions about one game. Each lets other Python threads run, and ends at Ctrl-C.

use std::{
    ops::ControlFlow,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use fourfall::{
    Connect, Engine, EngineError, Event, Game, Limits, MoveReview, Position, Precision, Rules, Strategy,
    Variant, silent,
};
use pyo3::{exceptions::PyMemoryError, prelude::*};

use crate::{
    errors::{parse, refused},
    game::PyGame,
    values::{ValueFields, of_value, of_verdict},
};

static HAS_ENGINE: AtomicBool = AtomicBool::new(false);

#[pyclass(name = "Engine", frozen)]
#[derive(Clone)]
pub struct PyEngine {
    pub shared: Arc<Engine>,
    hash_mib: usize,
}

impl PyEngine {
    /// The engine for one question. Under a limit of nodes it is a new one, so that the answer repeats.
    pub fn within(&self, Budget(_, nodes, _): Budget) -> Arc<Engine> {
        nodes.map_or_else(|| Arc::clone(&self.shared), |nodes| Engine::for_nodes(nodes, self.hash_mib).into())
    }
}

/// The most milliseconds, nodes and plies. With none of them, the work goes on until all is proved.
#[derive(Clone, Copy, FromPyObject)]
pub struct Budget(Option<u64>, Option<u64>, Option<u32>);

impl Budget {
    pub fn limits(self) -> Limits {
        match self {
            Self(None, None, None) => Limits::new().infinite(),
            Self(time, nodes, depth) => Limits::new()
                .maybe_movetime(time.map(Duration::from_millis))
                .maybe_nodes(nodes)
                .maybe_depth(depth),
        }
    }
}

/// The ply, the player, the move, its grade, whether that is proved, the best moves, and the values before and after.
type ReviewFields = (usize, String, String, String, bool, Vec<String>, ValueFields, ValueFields);

/// The move and its value, the best move and its value, the reason, the sentence, the line, the threats as a side and
/// a cell, and the plan as a side, a rule and cells.
type WhyFields = (
    String,
    ValueFields,
    String,
    ValueFields,
    String,
    String,
    Vec<String>,
    Vec<(String, String)>,
    Vec<(String, String, Vec<String>)>,
);

#[pymethods]
impl PyEngine {
    #[new]
    fn new(hash_mib: Option<usize>, seed: u64) -> PyResult<Self> {
        HAS_ENGINE.store(true, Relaxed);
        let mut engine = Engine::new();
        engine.set_seed(seed);
        if let Some(mib) = hash_mib {
            engine.set_hash(mib).map_err(refused)?;
            engine.allocate().map_err(|error| PyMemoryError::new_err(error.to_string()))?;
        }
        Ok(Self { shared: engine.into(), hash_mib: hash_mib.unwrap_or(Engine::DEFAULT_HASH_MIB) })
    }

    fn solve(
        &self,
        py: Python,
        game: PyGame,
        weak: bool,
        budget: Budget,
    ) -> PyResult<(ValueFields, Option<String>)> {
        let found = ask(py, |listener| {
            self.within(budget).solve(&game.0, precision(weak), &budget.limits(), listener)
        })?;
        let verdict = if weak { found.verdict.without_length() } else { found.verdict };
        Ok((of_verdict(verdict, game.0.position()), found.best.map(|mv| mv.to_string())))
    }

    fn analyze(
        &self,
        py: Python,
        game: PyGame,
        heuristic: Option<&str>,
        budget: Budget,
    ) -> PyResult<Vec<(String, ValueFields)>> {
        let heuristic = heuristic
            .map(parse)
            .transpose()?
            .unwrap_or_else(|| self.shared.strongest_heuristic(game.0.rules()));
        let found =
            ask(py, |listener| self.within(budget).analyze(&game.0, heuristic, &budget.limits(), listener))?;
        let fields = |value| of_value(value, game.0.position());
        Ok(found.moves.iter().map(|each| (each.mv.to_string(), fields(each.value))).collect())
    }

    /// With no budget a level does a fixed amount of work.
    fn choose(
        &self,
        py: Python,
        game: PyGame,
        level: Option<&str>,
        heuristic: Option<&str>,
        budget: Option<Budget>,
    ) -> PyResult<String> {
        let strategy = match (level, heuristic) {
            (Some(level), _) => Strategy::Level(parse(level)?),
            (_, Some(heuristic)) => Strategy::Search(parse(heuristic)?, Default::default()),
            _ => Strategy::Best,
        };
        let limits = budget.map_or_else(Limits::new, Budget::limits);
        // A level draws on the seed of this engine.
        let engine = budget
            .filter(|_| level.is_none())
            .map_or_else(|| self.shared.clone(), |budget| self.within(budget));
        Ok(ask(py, |listener| engine.choose(&game.0, strategy, &limits, listener))?.mv.to_string())
    }

    fn hint(
        &self,
        py: Python,
        game: PyGame,
        budget: Budget,
    ) -> PyResult<(String, ValueFields, String, String)> {
        let hint = ask(py, |listener| self.within(budget).hint(&game.0, &budget.limits(), listener))?;
        let value = of_value(hint.value, game.0.position());
        Ok((hint.mv.to_string(), value, hint.reason.to_string(), hint.sentence))
    }

    fn why(&self, py: Python, game: PyGame, mv: Option<&str>, budget: Budget) -> PyResult<WhyFields> {
        let mv = mv.map(parse).transpose()?;
        let why = ask(py, |listener| self.within(budget).why(&game.0, mv, &budget.limits(), listener))?;
        let [value, best_value] = [why.value, why.best_value].map(|value| of_value(value, game.0.position()));
        let threats = why.threats.iter().map(|(side, threat)| (side.to_string(), threat.to_string()));
        let parts = why.plan.iter().flat_map(|plan| {
            plan.parts.iter().map(|part| (plan.player.to_string(), part.rule.to_string(), texts(&part.cells)))
        });
        let (mv, best, reason) = (why.mv.to_string(), why.best.to_string(), why.reason.to_string());
        Ok((
            mv,
            value,
            best,
            best_value,
            reason,
            why.sentence.clone(),
            texts(&why.line),
            threats.collect(),
            parts.collect(),
        ))
    }

    fn review(&self, py: Python, game: PyGame, budget: Budget) -> PyResult<Vec<ReviewFields>> {
        let moves = ask(py, |listener| self.within(budget).review(&game.0, &budget.limits(), listener))?;
        Ok(moves.iter().map(review_fields).collect())
    }
}

/// Waits for any thread that is unpacking what is built in. A child that is forked meanwhile would wait for ever.
#[pyfunction]
pub fn finish_loading() {
    if HAS_ENGINE.load(Relaxed) {
        let engine = Engine::new();
        _ = engine.prove(&Game::new(Rules::default()), Precision::Weak, &Limits::new().nodes(1), silent);
        for connect in (3..=6).flat_map(Connect::new) {
            for variant in [Variant::Classic, Variant::PopOut] {
                _ = engine
                    .evaluate(&Position::new(Rules::default().with_variant(variant).with_connect(connect)));
            }
        }
    }
}

fn texts(items: &[impl ToString]) -> Vec<String> {
    items.iter().map(ToString::to_string).collect()
}

pub fn precision(weak: bool) -> Precision {
    if weak { Precision::Weak } else { Precision::Exact }
}

fn review_fields(review: &MoveReview) -> ReviewFields {
    let [before, after] = [review.before, review.after].map(|value| of_value(value, &review.position));
    let best = texts(&review.best);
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
        let (mut raised, mut signals) = (None, Signals::new());
        let answer = question(&mut |_| {
            raised = raised.take().or_else(|| signals.check().err());
            if raised.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        raised.map_or_else(|| answer.map_err(refused), Err)
    })
}

/// Looks for Ctrl-C now and then. The interpreter's lock may take milliseconds to get, and events come far more often.
pub struct Signals {
    checked: Instant,
}

impl Signals {
    const INTERVAL: Duration = Duration::from_millis(50);

    pub fn new() -> Self {
        Self { checked: Instant::now() }
    }

    pub fn check(&mut self) -> PyResult<()> {
        if self.checked.elapsed() >= Self::INTERVAL {
            Python::attach(|py| py.check_signals())?;
            self.checked = Instant::now();
        }
        Ok(())
    }
}
