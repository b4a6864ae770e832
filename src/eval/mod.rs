//! Guesses at the worth of a position that is too deep to search.
//!
//! A heuristic is a module with one function, `terms`, which counts things on the board and gives each count a
//! weight. To add one, write that file and give it a place in [`Heuristic`].

use std::{fmt, str::FromStr};

use crate::{
    game::{Board, Position, Shape, Variant, with_shape},
    sys::{simd::with_chosen_instructions, text::UnknownName},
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

    /// The word for it in the protocol.
    pub fn name(self) -> &'static str {
        match self {
            Self::Threat => "threat",
            Self::Lines => "lines",
            Self::Net => "net",
        }
    }

    #[inline(always)]
    fn each_term<S: Shape>(self, shape: &S, variant: Variant, board: Board<S::Cells>, add: impl FnMut(Term)) {
        match self {
            Self::Threat => threat::terms(shape, variant, board, add),
            Self::Lines => lines::terms(shape, variant, board, add),
            Self::Net => net::terms::terms(shape, variant, board, add),
        }
    }

    /// The worth of a board for the side to move.
    #[inline]
    pub(crate) fn judge<S: Shape>(self, shape: &S, variant: Variant, board: Board<S::Cells>) -> i32 {
        let mut cp = 0;
        // Heuristics mostly count bits, and a search gains about a tenth from the instruction for that.
        with_chosen_instructions(
            #[inline(always)]
            || self.each_term(shape, variant, board, |term| cp += term.cp()),
        );
        cp.clamp(-Self::MAX_CP, Self::MAX_CP)
    }

    /// The terms whose [`Term::cp`] add up to the worth of a position for the side to move. `Net` uses the built-in
    /// network, and has no terms where there is none.
    pub fn terms(self, position: &Position) -> Vec<Term> {
        let mut terms = Vec::new();
        with_shape!(position.rules(), |shape| {
            self.each_term(&shape, position.variant, position.board(&shape), |term| terms.push(term))
        });
        terms
    }
}

impl fmt::Display for Heuristic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Heuristic {
    type Err = UnknownName;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        UnknownName::find("heuristic", word, Self::ALL, Self::name)
    }
}
