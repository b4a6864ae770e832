//! Lines, with a look at those ahead.

use std::{
    collections::VecDeque,
    io::{self, Read},
};

use super::{Line, Lines};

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

    /// Waits for the line that has `index` others before it. `None` if there is none, or it cannot be read.
    pub fn peek(&mut self, index: usize) -> Option<&str> {
        while self.ahead.len() <= index {
            self.ahead.push_back(self.lines.next()?);
        }
        self.ahead[index].as_ref().ok()?.text.as_deref().ok()
    }

    /// Drops lines that have been peeked at.
    pub fn skip(&mut self, count: usize) {
        self.ahead.drain(..count);
    }
}
