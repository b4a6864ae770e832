//! Games, and reading them. Moves cross over as the protocol writes them.

use fourfall::{Cell, Game, Ink, Move, Player, Position, ReadError, Reader, Reading, Status};
use pyo3::prelude::*;

use crate::errors::{parse, refused, unreadable};

/// The variant, the size and the length of a line.
#[pyclass(frozen, from_py_object)]
#[derive(Clone, Copy)]
pub struct Rules(pub fourfall::Rules);

/// A game, and the reader's warning.
type Read = (PyGame, Option<String>);

#[pymethods]
impl Rules {
    #[new]
    fn new(variant: &str, size: &str, connect: &str) -> PyResult<Self> {
        Ok(Self(fourfall::Rules::new(parse(variant)?, parse(size)?).with_connect(parse(connect)?)))
    }

    fn with_shape(&self, rows: usize, columns: usize) -> PyResult<Self> {
        Ok(Self(self.0.with_size(parse(&format!("{columns}x{rows}"))?)))
    }

    #[getter]
    fn variant(&self) -> String {
        self.0.variant().to_string()
    }

    #[getter]
    fn shape(&self) -> (u32, u32) {
        (self.0.size().rows(), self.0.size().columns())
    }

    #[getter]
    fn connect(&self) -> u32 {
        self.0.connect().get()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn empty(&self, first: &str) -> PyResult<PyGame> {
        Ok(PyGame(Game::starting_at(Position::with_first(self.0, parse(first)?))))
    }

    fn read_text(&self, text: &str, turn: Option<&str>) -> PyResult<Read> {
        found(Reader::new(self.0).turn(turn.map(parse).transpose()?).read(text))
    }

    fn read_cells(&self, cells: &[u8], turn: Option<&str>) -> PyResult<Read> {
        found(self.read_discs(cells, turn.map(parse).transpose()?))
    }
}

impl Rules {
    pub fn read_discs(&self, cells: &[u8], turn: Option<Player>) -> Result<Reading, ReadError> {
        let discs: Vec<_> = cells.iter().map(|&cell| player(cell)).collect();
        Reader::new(self.0).turn(turn).read_discs(&discs, self.0.size())
    }
}

/// The side that a number stands for in an array.
pub fn player(number: u8) -> Option<Player> {
    match number {
        1 => Some(Player::Red),
        2 => Some(Player::Black),
        _ => None,
    }
}

fn found(reading: Result<Reading, ReadError>) -> PyResult<Read> {
    let reading = reading.map_err(|error| refused(unreadable(&error)))?;
    Ok((PyGame(reading.game), reading.warning))
}

#[pyclass(name = "Game", from_py_object)]
#[derive(Clone)]
pub struct PyGame(pub Game);

#[pymethods]
impl PyGame {
    fn copy(&self) -> Self {
        self.clone()
    }

    #[getter]
    fn rules(&self) -> Rules {
        Rules(self.0.rules())
    }

    #[getter]
    fn turn(&self) -> String {
        self.0.position().turn().to_string()
    }

    #[getter]
    fn is_over(&self) -> bool {
        self.0.status().is_over()
    }

    #[getter]
    fn winner(&self) -> Option<String> {
        if let Status::Won(winner) = self.0.status() { Some(winner.to_string()) } else { None }
    }

    fn moves(&self) -> Vec<String> {
        self.0.moves().map(|mv| mv.to_string()).collect()
    }

    fn legal_moves(&self) -> Vec<String> {
        self.0.legal_moves().map(|mv| mv.to_string()).collect()
    }

    /// All of a list, or none.
    fn play(&mut self, moves: &str) -> PyResult<()> {
        self.0.play_all(Move::parse_list(moves, self.0.size()).map_err(refused)?).map_err(refused)
    }

    fn undo(&mut self, count: usize) -> PyResult<()> {
        self.0.undo(count).map_err(|error| refused(format!("cannot undo {count}: {error}")))
    }

    fn redo(&mut self, count: usize) -> PyResult<()> {
        self.0.redo(count).map_err(|error| refused(format!("cannot redo {count}: {error}")))
    }

    /// Row by row from the top.
    pub fn cells(&self) -> Vec<u8> {
        let size = self.0.size();
        let cells =
            (0..size.rows()).rev().flat_map(|row| size.each_column().map(move |column| Cell { column, row }));
        let number =
            |cell| self.0.position().disc_at(cell).map_or(0, |disc| if disc == Player::Red { 1 } else { 2 });
        cells.map(number).collect()
    }

    /// As indexes into the array of cells.
    fn winning_cells(&self) -> Vec<(u32, usize)> {
        let index = |cell: Cell| (self.0.size().rows() - 1 - cell.row, cell.column.index());
        self.0.position().winning_cells().into_iter().map(index).collect()
    }

    fn fen(&self) -> String {
        self.0.fen()
    }

    fn export(&self) -> String {
        format!("{:#}", self.0)
    }

    fn diagram(&self) -> String {
        self.0.diagram(Ink::Plain).to_string()
    }
}
