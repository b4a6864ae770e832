//! Guesses at the worth of a position that is too deep to search.
//!
//! A heuristic is a module with one function, `terms`, which counts things on the board and gives each count a
//! weight. To add one, write that file and give it a place in [`Heuristic`].

use std::str::FromStr;

use crate::{
    game::Position,
    sys::text::{UnknownName, names},
};

mod judge;
mod lines;
pub mod net;
mod open_lines;
#[cfg(test)]
mod tests;
mod threat;

pub use judge::Judge;

/// A way to judge a position without searching it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Heuristic {
    /// Threats, their rows, and the means to make more. A lead of 100 multiplies the odds of winning by about e.
    #[default]
    Threat,
    /// The lines that each side could still complete.
    Lines,
    /// A learned [`Network`](crate::Network), on the scale of `Threat`. Only some rules have one: see
    /// [`Engine::strongest_heuristic`](crate::Engine::strongest_heuristic).
    Net,
}

names!(pub Heuristic: Threat "threat", Lines "lines", Net "net");

/// One thing that a heuristic counts, from the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Term {
    /// One word, with hyphens.
    pub name: &'static str,
    /// How many the side to move has, less those of the other side.
    pub count: i32,
    /// What each is worth.
    pub weight: i32,
}

impl Term {
    /// What the term adds to the estimate.
    #[inline(always)]
    pub fn cp(self) -> i32 {
        self.count * self.weight
    }
}

impl Heuristic {
    /// Every heuristic.
    pub const ALL: &[Self] = &[Self::Threat, Self::Lines, Self::Net];
    /// No estimate is further from zero.
    pub const MAX_CP: i32 = crate::value::Evaluation::MAX_CP;

    /// The terms whose [`Term::cp`] add up to the worth of a position for the side to move. `Net` uses the built-in
    /// network, and has no terms where there is none.
    pub fn terms(self, position: &Position) -> Vec<Term> {
        Judge::new(self, position.rules(), None).terms(position)
    }
}

impl FromStr for Heuristic {
    type Err = UnknownName;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        UnknownName::find("heuristic", word, Self::ALL, Self::name)
    }
}
