//! The native half of the Python package. `fourfall/_native.pyi` lists what it has, and the modules beside that give it
//! its Python shape.

mod batch;
mod engine;
mod errors;
mod game;
mod session;
mod values;

#[pyo3::pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use crate::{
        batch::{Boards, evaluate, generate, label, policy},
        engine::{PyEngine, finish_loading},
        game::{PyGame, Rules},
        session::PySession,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
