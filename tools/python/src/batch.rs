//! The scores of many positions, on all cores.

use std::{ops::Range, sync::Arc};

use fourfall::{
    Engine, Game, Limits, Move, Precision, Reading, Stop, Verdict, Wdl,
    internal::{DistinctPositions, Play, WINDOW, map_with_heartbeat},
    silent,
};
use pyo3::prelude::*;

use crate::{
    engine::{Budget, PyEngine, Signals, precision},
    errors::{parse, refused, unreadable, warning},
    game::{PyGame, Rules, player},
};

/// A job has up to this many boards, so that quick ones do not wait for each other's threads.
const MOST_BOARDS_A_JOB: usize = 256;

/// Positions that have been checked, all of the same rules.
#[pyclass(frozen)]
pub struct Boards {
    source: Arc<Source>,
    #[pyo3(get)]
    warning: Option<String>,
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
        Self { source: Source::Games(games.into_iter().map(|game| game.0).collect()).into(), warning: None }
    }

    #[staticmethod]
    fn of_cells(py: Python, rules: Rules, cells: &[u8], turns: &[u8]) -> PyResult<Self> {
        let source = Source::Cells { rules, cells: cells.into(), turns: turns.into() };
        let mut first_warning = None;
        for index in 0..source.len() {
            let reading = source
                .read(index)
                .map_err(|error| refused(format!("board {index}: {}", unreadable(&error))))?;
            first_warning = first_warning
                .or_else(|| warning(&reading).map(|warning| format!("board {index}: {warning}")));
            py.check_signals()?;
        }
        Ok(Self { source: source.into(), warning: first_warning })
    }
}

impl Source {
    fn len(&self) -> usize {
        match self {
            Self::Games(games) => games.len(),
            Self::Cells { turns, .. } => turns.len(),
        }
    }

    fn read(&self, index: usize) -> Result<Reading, fourfall::ReadError> {
        match self {
            Self::Games(games) => Ok(games[index].clone().into()),
            Self::Cells { rules, cells, turns } => {
                let mut boards = cells.chunks(rules.0.size().cells() as usize);
                rules.read_discs(boards.nth(index).unwrap_or_default(), player(turns[index]))
            }
        }
    }
}

/// `width` scores for each board as the bytes of `f32`s, and how many moves ran out of time.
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
    let (engine, stop) = (Arc::clone(&engine.0), Stop::default());
    let limits = budget.limits().threads(1).stop(stop.clone());
    let row = move |game: &Game| {
        let mut row = vec![f32::NAN; width];
        let unknown = fill(&mut row, &engine, game, precision(weak), &limits);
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
    let (engine, mut chances, mut refusal) = (Arc::clone(&engine.0), Vec::new(), None);
    let take = |found: Result<Wdl, _>| match found {
        Ok(wdl) => {
            chances.extend([wdl.win, wdl.draw, wdl.loss].map(|part| (f32::from(part) / 1000.0).to_ne_bytes()))
        }
        Err(error) => refusal = Some(error),
    };
    boards.map(py, threads, move |game| engine.evaluate(game.position()), take)?;
    refusal.map_or_else(|| Ok(chances.into_flattened()), |error| Err(refused(error)))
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
            job.filter_map(|index| source.read(index).ok())
                .map(|reading| work(&reading.game))
                .collect::<Vec<_>>()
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

/// Writes the score of each drop and then of each pop, and counts the moves that have none. A finished game has no moves.
fn fill(row: &mut [f32], engine: &Engine, game: &Game, precision: Precision, limits: &Limits) -> usize {
    let Ok(found) = engine.prove_each(game, precision, limits, silent) else { return 0 };
    let mut unknown = 0;
    for (mv, verdict) in found.moves {
        let place = match mv {
            Move::Drop(column) => row.get_mut(column.index()),
            Move::Pop(column) => row.get_mut(game.size().columns() as usize + column.index()),
            Move::Draw => None,
        };
        let number = match (verdict, precision) {
            (Verdict::Win { .. }, Precision::Weak) => Some(1),
            (Verdict::Loss { .. }, Precision::Weak) => Some(-1),
            _ => verdict.score(game.position()),
        };
        match (place, number) {
            (Some(place), Some(number)) => *place = number as f32,
            (Some(_), None) => unknown += 1,
            (None, _) => {}
        }
    }
    unknown
}
