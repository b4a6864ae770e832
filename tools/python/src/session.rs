//! The line protocol, which keeps the game of an agent that is served.

use std::ops::ControlFlow;

use fourfall::Session;
use pyo3::prelude::*;

use crate::game::PyGame;

#[pyclass(name = "Session")]
#[derive(Default)]
pub struct PySession(Session);

#[pymethods]
impl PySession {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    /// The lines of the reply.
    fn run(&mut self, command: &str) -> Vec<String> {
        let mut lines = Vec::new();
        _ = self.0.run(command, |line| {
            lines.push(line.to_owned());
            ControlFlow::Continue(())
        });
        lines
    }

    fn game(&self) -> PyGame {
        PyGame(self.0.game().clone())
    }
}
