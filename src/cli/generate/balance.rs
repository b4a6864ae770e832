//! Taking wins, draws and losses in turn.

use std::{
    collections::VecDeque,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use crate::cli::solve::Label;

const NAMES: [&str; 3] = ["wins", "losses", "draws"];

fn outcome(value: Label) -> Option<usize> {
    match value {
        Label::Known(1..) => Some(0),
        Label::Known(..0) => Some(1),
        Label::Known(0) => Some(2),
        _ => None,
    }
}

/// The outcomes that there are not yet enough of, so that workers can spare the exact value of the others.
#[derive(Default)]
pub struct Wanted {
    is_full: [AtomicBool; 3],
}

impl Wanted {
    pub fn has(&self, value: Label) -> bool {
        outcome(value).is_some_and(|outcome| !self.is_full[outcome].load(Relaxed))
    }

    pub fn has_full_class(&self) -> bool {
        self.is_full.iter().any(|is_full| is_full.load(Relaxed))
    }
}

struct Class<T> {
    room: u64,
    waiting: VecDeque<T>,
}

/// Gives out one of each class in turn, so that the start of a file is as even as the whole.
pub struct Balance<T> {
    classes: Vec<Class<T>>,
    turn: usize,
    wanted: Arc<Wanted>,
}

impl<T> Balance<T> {
    pub fn any(count: u64) -> Self {
        Self::new(count, 1)
    }

    pub fn even(count: u64, has_draws: bool) -> Self {
        Self::new(count, if has_draws { 3 } else { 2 })
    }

    fn new(count: u64, classes: u64) -> Self {
        let class = |index| Class {
            room: count / classes + u64::from(index < count % classes),
            waiting: VecDeque::new(),
        };
        Self { classes: (0..classes).map(class).collect(), turn: 0, wanted: Arc::default() }
    }

    pub fn wanted(&self) -> Arc<Wanted> {
        Arc::clone(&self.wanted)
    }

    /// Whether there was room for it.
    pub fn offer(&mut self, value: Label, item: T) -> bool {
        let is_even = self.classes.len() > 1;
        let Some(index) = outcome(value).map(|outcome| if is_even { outcome } else { 0 }) else {
            return false;
        };
        let Some(class) = self.classes.get_mut(index).filter(|class| class.room > 0) else { return false };
        class.room -= 1;
        class.waiting.push_back(item);
        self.wanted.is_full[index].store(is_even && class.room == 0, Relaxed);
        true
    }

    pub fn next_due(&mut self) -> Option<T> {
        let item = self.classes[self.turn].waiting.pop_front()?;
        self.turn = (self.turn + 1) % self.classes.len();
        Some(item)
    }

    /// What is being waited for.
    pub fn lack(&self) -> &'static str {
        if self.classes.len() > 1 { NAMES[self.turn] } else { "that are unfinished and can be proved" }
    }
}
