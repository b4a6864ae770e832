//! The protocol on standard input and output: through [`pipes`] for a program, or on a [`terminal`] for a person.
//!
//! Either way two threads share the work. One reads commands into the [`inbox`], which acts at once on what
//! cannot wait: `stop`, and `isready` during a search. The other thread hands them to a session in order.

mod inbox;
mod pipes;
pub mod terminal;

use std::io::{self, IsTerminal};

use super::common::Outcome;

/// Serves until the input ends. If `strict`, the first error ends it too.
pub fn run(strict: bool) -> Outcome {
    if io::stdin().is_terminal() && io::stdout().is_terminal() {
        terminal::serve(strict)
    } else {
        pipes::serve(strict)
    }
}
