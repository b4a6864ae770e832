//! A heuristic that is ready for the positions of one game.

use super::{Heuristic, Term, net::terms as net};
use crate::{
    eval::net::{Evaluator, Network},
    game::{Board, Position, Rules, Shape, Variant},
};

#[derive(Clone)]
pub enum Judge {
    /// A heuristic that adds up weighted counts.
    Counts(Heuristic, Variant),
    Net(Box<Evaluator>),
}

impl Judge {
    /// `own` takes the place of the built-in network. Where the rules have neither, `Net` calls every position even.
    pub fn new(heuristic: Heuristic, rules: Rules, own: Option<&Network>) -> Self {
        match (heuristic == Heuristic::Net).then(|| Network::for_rules(rules, own)).flatten() {
            Some(network) => Self::Net(Box::new(Evaluator::new(network, rules.size()))),
            None => Self::Counts(heuristic, rules.variant()),
        }
    }

    pub fn heuristic(&self) -> Heuristic {
        match *self {
            Self::Counts(heuristic, _) => heuristic,
            Self::Net(_) => Heuristic::Net,
        }
    }

    /// The worth of a board for the side to move.
    #[inline(always)]
    pub fn cp<S: Shape>(&self, shape: &S, board: Board<S::Cells>) -> i32 {
        match self {
            Self::Counts(heuristic, variant) => heuristic.judge(shape, *variant, board),
            Self::Net(evaluator) => net::cp(evaluator, shape, board),
        }
    }

    /// The terms that add up to [`Self::cp`].
    pub fn terms(&self, position: &Position) -> Vec<Term> {
        match self {
            Self::Counts(heuristic, _) => heuristic.terms(position),
            Self::Net(evaluator) => net::terms_of(evaluator, &position.shape, position.board),
        }
    }
}
