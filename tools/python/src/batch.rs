//! The scores of many positions, on all cores.

use std::{ops::Range, sync::Arc};

use fourfall::{
    Engine, EngineError, Game, Limits, Move, Precision, Stop, Verdict,
    internal::{DistinctPositions, Play, WINDOW, map_with_heartbeat},
    silent,
};
use pyo3::prelude::*;

use crate::{
    engine::{Budget, PyEngine, Signals, precision},
    errors::{parse, refused, unreadable},
    game::{PyGame, Rules, player},
};

/// A job has up to this many boards, so that quick ones do not wait for each other's threads.
const MOST_BOARDS_A_JOB: usize = 256;

/// Positions that have been checked, all of the same rules.
#[pyclass(frozen)]
pub struct Boards {
    source: Arc<Source>,
}

enum Source {
    Games(Vec<Game>),
    /// They stay as bytes, which take a tenth of the room. A turn of 0 is left to the numbers of discs.
    Cells {
        rules: Rules,
        cells: Vec<u8>,
        turns: Vec<u8>,
    },
}

#[pymethods]
impl Boards {
    #[staticmethod]
    fn of_games(games: Vec<PyGame>) -> Self {
        Self { source: Source::Games(games.into_iter().map(|game| game.0).collect()).into() }
    }

    #[staticmethod]
    fn of_cells(py: Python, rules: Rules, cells: &[u8], turns: &[u8]) -> PyResult<Self> {
        let source = Source::Cells { rules, cells: cells.into(), turns: turns.into() };
        for index in 0..source.len() {
            source.read(index).map_err(|error| refused(format!("board {index}: {}", unreadable(&error))))?;
            py.check_signals()?;
        }
        Ok(Self { source: source.into() })
    }

    fn games(&self) -> Vec<PyGame> {
        (0..self.source.len()).flat_map(|index| self.source.read(index)).map(PyGame).collect()
    }
}

impl Source {
    fn len(&self) -> usize {
        match self {
            Self::Games(games) => games.len(),
            Self::Cells { turns, .. } => turns.len(),
        }
    }

    fn read(&self, index: usize) -> Result<Game, fourfall::ReadError> {
        match self {
            Self::Games(games) => Ok(games[index].clone()),
            Self::Cells { rules, cells, turns } => {
                let mut boards = cells.chunks(rules.0.size().cells() as usize);
                Ok(rules.read_discs(boards.nth(index).unwrap_or_default(), player(turns[index]))?.game)
            }
        }
    }
}

/// `width` scores for each board as the bytes of `f32`s, and how many moves reached a limit.
#[pyfunction]
pub fn label(
    py: Python,
    engine: &PyEngine,
    boards: &Boards,
    width: usize,
    weak: bool,
    budget: Budget,
    threads: usize,
) -> PyResult<(Vec<u8>, usize)> {
    let (engine, stop) = (engine.clone(), Stop::default());
    let limits = budget.limits().threads(1).stop(stop.clone());
    let row = move |game: &Game| {
        let mut row = vec![f32::NAN; width];
        let unknown = fill(&mut row, &engine.within(budget), game, precision(weak), &limits);
        (row, unknown)
    };
    let (mut scores, mut unknown) = (Vec::new(), 0);
    let take = |(row, count): (Vec<f32>, usize)| {
        scores.extend(row.into_iter().flat_map(f32::to_ne_bytes));
        unknown += count;
    };
    boards.map(py, threads, row, take).inspect_err(|_| stop.request())?;
    Ok((scores, unknown))
}

/// The chances of a win, a draw and a loss on each board, as the bytes of `f32`s.
#[pyfunction]
pub fn evaluate(py: Python, engine: &PyEngine, boards: &Boards, threads: usize) -> PyResult<Vec<u8>> {
    let engine = Arc::clone(&engine.shared);
    boards.numbers(py, threads, move |game| {
        let wdl = engine.evaluate(game.position())?;
        Ok([wdl.win, wdl.draw, wdl.loss].map(|part| f32::from(part) / 1000.0).into())
    })
}

/// The chance that each of `width` moves is best on each board, as the bytes of `f32`s.
#[pyfunction]
pub fn policy(
    py: Python,
    engine: &PyEngine,
    boards: &Boards,
    width: usize,
    threads: usize,
) -> PyResult<Vec<u8>> {
    let engine = Arc::clone(&engine.shared);
    boards.numbers(py, threads, move |game| {
        let mut row = vec![0.0; width];
        for (mv, chance) in engine.policy(game.position())?.into_iter().filter(|_| !game.status().is_over()) {
            place_of(mv, game, &mut row).into_iter().for_each(|place| *place = chance as f32);
        }
        Ok(row)
    })
}

/// The cells of up to `count` distinct boards, one after another.
#[pyfunction]
pub fn generate(
    py: Python,
    rules: Rules,
    count: usize,
    discs: &str,
    levels: Option<&str>,
    seed: u64,
) -> PyResult<Vec<u8>> {
    let games =
        DistinctPositions::new(rules.0, &parse(discs)?, Play::Any, levels.map(parse).transpose()?, seed);
    let games = games.map_err(refused)?.take(count);
    py.detach(|| {
        let (mut cells, mut signals) = (Vec::new(), Signals::new());
        for game in games {
            cells.extend(PyGame(game).cells());
            signals.check()?;
        }
        Ok(cells)
    })
}

impl Boards {
    /// The numbers that `work` gives for each board in turn, as bytes.
    fn numbers(
        &self,
        py: Python,
        threads: usize,
        work: impl Fn(&Game) -> Result<Vec<f32>, EngineError> + Clone + Send + 'static,
    ) -> PyResult<Vec<u8>> {
        let (mut bytes, mut refusal) = (Vec::new(), None);
        self.map(py, threads, work, |found| match found {
            Ok(row) => bytes.extend(row.into_iter().flat_map(f32::to_ne_bytes)),
            Err(error) => refusal = Some(error),
        })?;
        refusal.map_or(Ok(bytes), |error| Err(refused(error)))
    }

    /// Hands `take` the result of `work` for each board in turn, until Ctrl-C. Other Python threads run meanwhile.
    fn map<T: Send + 'static>(
        &self,
        py: Python,
        threads: usize,
        work: impl Fn(&Game) -> T + Clone + Send + 'static,
        mut take: impl FnMut(T) + Send,
    ) -> PyResult<()> {
        let (source, count) = (Arc::clone(&self.source), self.source.len());
        let threads = fitting_threads(threads.min(count).max(1));
        let step = (count / (256 * threads)).clamp(1, MOST_BOARDS_A_JOB);
        let jobs = (0..count).step_by(step).map(move |start| start..count.min(start + step));
        let worker = move |job: Range<usize>, _| {
            job.filter_map(|index| source.read(index).ok()).map(|game| work(&game)).collect::<Vec<_>>()
        };
        py.detach(move || {
            let mut signals = Signals::new();
            map_with_heartbeat(
                threads,
                WINDOW,
                jobs,
                || worker.clone(),
                |results| {
                    results.into_iter().flatten().for_each(&mut take);
                    signals.check()
                },
            )
        })
    }
}

fn fitting_threads(wanted: usize) -> usize {
    let mut probe = Engine::new();
    probe.set_threads(wanted.min(Engine::MAX_THREADS)).map_or(1, |()| probe.available_threads())
}

/// A row has each drop and then each pop.
fn place_of<'a>(mv: Move, game: &Game, row: &'a mut [f32]) -> Option<&'a mut f32> {
    match mv {
        Move::Drop(column) => row.get_mut(column.index()),
        Move::Pop(column) => row.get_mut(game.size().columns() as usize + column.index()),
        Move::Draw => None,
    }
}

/// Writes the score of each move, and counts the moves that have none. A finished game has no moves.
fn fill(row: &mut [f32], engine: &Engine, game: &Game, precision: Precision, limits: &Limits) -> usize {
    let Ok(found) = engine.prove_each(game, precision, limits, silent) else { return 0 };
    let mut unknown = 0;
    for (mv, verdict) in found.moves {
        let number = match (verdict, precision) {
            (Verdict::Win { .. }, Precision::Weak) => Some(1),
            (Verdict::Loss { .. }, Precision::Weak) => Some(-1),
            _ => verdict.score(game.position()),
        };
        match (place_of(mv, game, row), number) {
            (Some(place), Some(number)) => *place = number as f32,
            (Some(_), None) => unknown += 1,
            (None, _) => {}
        }
    }
    unknown
}
