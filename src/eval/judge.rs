//! A heuristic that is ready for the positions of one game.

use super::{Heuristic, Term, lines, net::terms as net, threat};
use crate::{
    eval::net::{Evaluator, Network},
    game::{Board, Position, Rules, Shape, Variant},
    sys::simd::with_chosen_instructions,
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
            &Self::Counts(heuristic, variant) => {
                let mut cp = 0;
                // Heuristics mostly count bits, and a search gains about a tenth from the instruction for that.
                with_chosen_instructions(
                    #[inline(always)]
                    || count(heuristic, shape, variant, board, |term| cp += term.cp()),
                );
                cp.clamp(-Heuristic::MAX_CP, Heuristic::MAX_CP)
            }
            Self::Net(evaluator) => net::cp(evaluator, shape, board),
        }
    }

    /// The terms that add up to [`Self::cp`].
    pub fn terms(&self, Position { shape, board, .. }: &Position) -> Vec<Term> {
        let mut terms = Vec::new();
        match self {
            &Self::Counts(heuristic, variant) => {
                count(heuristic, shape, variant, *board, |term| terms.push(term))
            }
            Self::Net(evaluator) => terms = net::terms_of(evaluator, shape, *board),
        }
        terms
    }
}

#[inline(always)]
fn count<S: Shape>(
    heuristic: Heuristic,
    shape: &S,
    variant: Variant,
    board: Board<S::Cells>,
    add: impl FnMut(Term),
) {
    match heuristic {
        Heuristic::Threat => threat::terms(shape, variant, board, add),
        Heuristic::Lines => lines::terms(shape, variant, board, add),
        Heuristic::Net => {}
    }
}
