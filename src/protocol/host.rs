//! What a session needs of its surroundings.

use std::{cell::RefCell, ops::ControlFlow};

use super::reply::Reply;
use crate::{Ink, Stop};

pub trait Host {
    /// Takes a reply, which may wait in a buffer.
    fn send(&self, reply: &Reply);

    /// Passes on a reply at once. `Break` ends the search that it comes from.
    fn report(&self, reply: &Reply) -> ControlFlow<()>;

    /// Marks the start of a search, and gives what stops it.
    fn begin_search(&self) -> Stop {
        Stop::default()
    }

    /// Marks its end. A host with more input to come holds an infinite search here until it is stopped.
    fn end_search(&self, _is_infinite: bool) {}

    /// Hears that a command has changed the game or replaced it.
    fn game_changed(&self) {}

    /// How `show` draws the board.
    fn ink(&self) -> Ink {
        Ink::Plain
    }
}

/// A host that hands each line to a function, and has no input of its own.
pub struct Callback<F>(pub RefCell<F>);

impl<F: FnMut(&str) -> ControlFlow<()>> Host for Callback<F> {
    fn send(&self, reply: &Reply) {
        _ = self.report(reply);
    }

    fn report(&self, reply: &Reply) -> ControlFlow<()> {
        let mut flow = ControlFlow::Continue(());
        for line in reply.to_string().lines() {
            if self.0.borrow_mut()(line).is_break() {
                flow = ControlFlow::Break(());
            }
        }
        flow
    }
}
