//! Playing one game: a short search at each move, chance to vary it, and the solver to end it.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use super::record::{Label, Record, Turn};
use crate::{
    eval::{
        Heuristic, Judge,
        net::{Evaluator, Network},
    },
    game::{Game, Move, Rules, Size},
    search::{Estimate, SearchRequest, selective::Selective},
    solver::{Precision, ProofRequest, Solver},
    sys::time::Budget,
    value::Verdict,
};

/// The solver is asked from this many empty cells, and gets this many of its nodes for each node of the search.
const SOLVER_CELLS: u32 = 28;
const SOLVER_NODES: u64 = 8;
/// After the opening, the chance of a move other than the search's.
const EXPLORATION: f64 = 0.06;
/// A game ends after this many proved positions, which teach little.
const PROVED_TURNS: usize = 6;
/// A PopOut game need not end by itself.
const MAX_TURNS: usize = 150;

pub struct SelfPlay {
    network: Network,
    nodes: u64,
    search: Selective,
    solver: Solver,
    rng: Xoshiro256PlusPlus,
}

impl SelfPlay {
    /// `nodes` is the search's limit at each move.
    pub fn new(network: Network, nodes: u64, seed: u64) -> Self {
        let rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        Self { network, nodes, search: Selective::new(2), solver: Solver::new(1), rng }
    }

    pub fn play(&mut self, size: Size) -> Record {
        let rules = Rules::new(self.network.variant(), size).with_connect(self.network.connect());
        let evaluator = Evaluator::new(&self.network, size);
        let (judge, budget) =
            (Judge::Net(Box::new(evaluator.clone())), Budget::unlimited().at_most(Some(self.nodes)));
        let request = SearchRequest { judge, budget, ..SearchRequest::new(Heuristic::Net, rules, 30) };
        let mut game = Game::new(rules);
        let (mut turns, mut proved) = (Vec::new(), 0);
        let opening = self.rng.random_range(1..=8);
        while !game.status().is_over() && proved < PROVED_TURNS && turns.len() < MAX_TURNS {
            let mut estimates: Vec<_> = game.legal_moves().map(Estimate::new).collect();

            self.search.next_position();
            self.search.deepen(&game, &mut estimates, &request, &mut |_| ());

            let Estimate { mv: best, score, .. } = estimates[0];
            let label = match self.prove(&game) {
                Some(label) => label,
                None if score.is_win() => Label::Win,
                None if score.is_loss() => Label::Loss,
                None => {
                    let position = game.position();
                    Label::Guess {
                        cp: score.cp(),
                        drawishness: evaluator.opinion(&position.shape, position.board).drawishness,
                    }
                }
            };
            proved += usize::from(!matches!(label, Label::Guess { .. }));

            // A side that is far ahead errs more often, which keeps games close and so worth learning from.
            let chance = if turns.len() < opening {
                0.7
            } else if score.cp() > 300 {
                4.0 * EXPLORATION
            } else {
                EXPLORATION
            };
            let played = if self.rng.random_bool(chance) { self.any_sensible(&estimates) } else { best };
            turns.push(Turn { played, best, label });
            if game.play(played).is_err() {
                break;
            }
        }
        Record { rules, turns }
    }

    fn any_sensible(&mut self, estimates: &[Estimate]) -> Move {
        let sensible: Vec<_> = estimates.iter().filter(|estimate| !estimate.score.is_loss()).collect();
        sensible.choose(&mut self.rng).map_or(estimates[0].mv, |estimate| estimate.mv)
    }

    fn prove(&self, game: &Game) -> Option<Label> {
        if game.variant().has_pops() || game.empty_cells() > SOLVER_CELLS {
            return None;
        }
        let budget = Budget { nodes: Some(SOLVER_NODES * self.nodes), ..Budget::unlimited() };
        let request = ProofRequest { precision: Precision::Weak, ..ProofRequest::exact(budget) };
        match self.solver.prove(game, &request, &mut |_| ()).verdict {
            Verdict::Win { .. } => Some(Label::Win),
            Verdict::Loss { .. } => Some(Label::Loss),
            Verdict::Draw => Some(Label::Draw),
            _ => None,
        }
    }
}
