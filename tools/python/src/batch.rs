//! The scores of many positions, on all cores.

use std::{
    sync::{
        Mutex,
        mpsc::{RecvTimeoutError, channel},
    },
    thread,
};

use fourfall::{Engine, Game, Limits, Move, Precision, Reading, Stop, Verdict, silent};
use pyo3::prelude::*;

use crate::{
    engine::{Budget, PyEngine, SIGNAL_INTERVAL, precision},
    errors::refused,
    game::{PyGame, Rules, player},
    values::score,
};

/// Positions that have been checked, all of one variant and size.
#[pyclass(frozen)]
pub struct Boards {
    source: Source,
    #[pyo3(get)]
    warning: Option<String>,
}

enum Source {
    Games(Vec<Game>),
    /// They stay as bytes, which take a tenth of the room. A turn of 0 is left to the numbers of discs.
    Cells {
        rules: Py<Rules>,
        cells: Vec<u8>,
        turns: Vec<u8>,
    },
}

#[pymethods]
impl Boards {
    #[staticmethod]
    fn of_games(games: Vec<PyGame>) -> Self {
        Self { source: Source::Games(games.into_iter().map(|game| game.0).collect()), warning: None }
    }

    #[staticmethod]
    fn of_cells(py: Python, rules: Py<Rules>, cells: &[u8], turns: &[u8]) -> PyResult<Self> {
        let source = Source::Cells { rules, cells: cells.into(), turns: turns.into() };
        let mut warning = None;
        for index in 0..source.len() {
            let reading = source.read(index).map_err(|error| refused(format!("board {index}: {error}")))?;
            warning = warning.or_else(|| reading.warning.map(|warning| format!("board {index}: {warning}")));
            py.check_signals()?;
        }
        Ok(Self { source, warning })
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
                let mut boards = cells.chunks(rules.get().size.cells() as usize);
                rules.get().read_discs(boards.nth(index).unwrap_or_default(), player(turns[index]))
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
    let mut scores = vec![f32::NAN; boards.source.len() * width];
    let stop = Stop::default();
    let limits = budget.limits().stop(stop.clone());
    let rows = Mutex::new(scores.chunks_mut(width.max(1)).enumerate());
    let next_row = || rows.lock().ok()?.next().filter(|_| !stop.is_requested());
    let work = || {
        let games = std::iter::from_fn(next_row)
            .filter_map(|(index, row)| Some((boards.source.read(index).ok()?.game, row)));
        games.map(|(game, row)| fill(row, &engine.0, &game, precision(weak), &limits)).sum::<usize>()
    };
    let unknown = py.detach(|| {
        thread::scope(|scope| {
            let (sender, finished) = channel();
            let start = |sender: std::sync::mpsc::Sender<_>| {
                thread::Builder::new().spawn_scoped(scope, move || sender.send(work()))
            };
            let wanted = threads.min(boards.source.len()).max(1);
            start(sender.clone())?;
            // Fewer threads do, if the system has no room for more.
            _ = (1..fitting_threads(wanted)).try_for_each(|_| start(sender.clone()).map(drop));
            drop(sender);
            let mut unknown = 0;
            loop {
                match finished.recv_timeout(SIGNAL_INTERVAL) {
                    Ok(count) => unknown += count,
                    Err(RecvTimeoutError::Disconnected) => return PyResult::Ok(unknown),
                    Err(RecvTimeoutError::Timeout) => {
                        Python::attach(|py| py.check_signals()).inspect_err(|_| stop.request())?
                    }
                }
            }
        })
    })?;
    Ok((scores.iter().flat_map(|score| score.to_ne_bytes()).collect(), unknown))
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
            _ => score(verdict, game.variant(), game.position()),
        };
        match (place, number) {
            (Some(place), Some(number)) => *place = number as f32,
            (Some(_), None) => unknown += 1,
            (None, _) => {}
        }
    }
    unknown
}
