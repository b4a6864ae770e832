//! Lines, with a look at those ahead.

use std::{
    collections::VecDeque,
    io::{self, Read},
};

use crate::text::{Line, Lines};

/// Whether a look ahead may wait for a writer, who may itself be waiting for an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Patience {
    Wait,
    AtHand,
}

pub struct Source<R> {
    lines: Lines<R>,
    ahead: VecDeque<io::Result<Line>>,
}

impl<R: Read> Source<R> {
    pub fn new(source: R) -> Self {
        Self { lines: Lines::new(source).verbatim(), ahead: VecDeque::new() }
    }

    pub fn next(&mut self) -> Option<io::Result<Line>> {
        self.ahead.pop_front().or_else(|| self.lines.next())
    }

    /// The line that has `index` others before it, unless it is too long or cannot be had.
    pub fn peek(&mut self, index: usize, patience: Patience) -> Option<&str> {
        while self.ahead.len() <= index && (patience == Patience::Wait || self.lines.has_more()) {
            self.ahead.push_back(self.lines.next()?);
        }
        self.ahead.get(index)?.as_ref().ok()?.text.as_deref().ok()
    }

    /// Drops lines that have been peeked at.
    pub fn skip(&mut self, count: usize) {
        self.ahead.drain(..count.min(self.ahead.len()));
    }

    pub fn has_more(&self) -> bool {
        !self.ahead.is_empty() || self.lines.has_more()
    }
}
