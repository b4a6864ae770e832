//! What a heuristic says without search, and what an estimate means as chances.

use super::{Engine, EngineError};
use crate::{
    eval::{
        Heuristic, Judge, Term,
        net::{Evaluator, Network},
    },
    game::{Move, Position, Rules, Status},
    value::Wdl,
};

/// A position that still looks level after a search has three times the odds of a draw that it has at a glance. This was
/// fitted to proofs of positions with 35 to 42 empty cells.
const DRAWISHNESS_OF_A_SEARCH: i32 = 110;

impl Engine {
    /// The heuristic of full strength: the network where these rules have one, and otherwise `Threat`.
    pub fn strongest_heuristic(&self, rules: Rules) -> Heuristic {
        if self.network_for(rules).is_some() { Heuristic::Net } else { Heuristic::Threat }
    }

    /// As [`Heuristic::terms`], but with this engine's network, and an error where the rules have none.
    pub fn terms(&self, position: &Position, heuristic: Heuristic) -> Result<Vec<Term>, EngineError> {
        self.check_heuristic(heuristic, position.rules())?;
        Ok(Judge::new(heuristic, position.rules(), self.network.as_ref()).terms(position))
    }

    /// The network's chances for the side to move, without any search. A finished position has its result.
    ///
    /// ```
    /// use fourfall::{Engine, Game};
    ///
    /// let game: Game = "newgame classic 9x7 ; move 5 1 5 9".parse()?;
    /// let chances = Engine::new().evaluate(game.position())?;
    /// assert!(chances.win > 800 && chances.win + chances.draw + chances.loss == 1000);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn evaluate(&self, position: &Position) -> Result<Wdl, EngineError> {
        self.check_heuristic(Heuristic::Net, position.rules())?;
        Ok(match position.status() {
            Status::Won(winner) => {
                Wdl::new(if winner == position.turn() { Heuristic::MAX_CP } else { -Heuristic::MAX_CP }, 0)
            }
            Status::Drawn(_) => Wdl::new(0, Heuristic::MAX_CP),
            Status::Turn(_) => {
                let judge = Judge::new(Heuristic::Net, position.rules(), self.network.as_ref());
                self.chances_at_a_glance(position, judge.cp(&position.shape, position.board))
            }
        })
    }

    /// The network's chance that each drop and pop is the best move, without any search. A finished position has none.
    ///
    /// The network is not trained on what one move decides. So a move has no chance if another wins at once and it does
    /// not, or if it loses at once or to the reply and another does not.
    ///
    /// ```
    /// use fourfall::{Engine, Game};
    ///
    /// let game: Game = "12121".parse()?;
    /// let chances = Engine::new().policy(game.position())?;
    /// assert!(chances[0].0.to_string() == "1" && chances[0].1 == 1.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn policy(&self, position: &Position) -> Result<Vec<(Move, f64)>, EngineError> {
        self.check_heuristic(Heuristic::Net, position.rules())?;
        let Some(network) = self.network_for(position.rules()) else { return Ok(Vec::new()) };
        let opinion = Evaluator::new(network, position.size()).opinion(&position.shape, position.board);
        let moves = position.legal_moves().filter(|&mv| mv != Move::Draw);
        let moves: Vec<_> =
            moves.map(|mv| (mv, (tactical_rank(position, mv), opinion.preference(mv)))).collect();
        let (best_rank, favourite) = moves.iter().map(|&(_, merit)| merit).max().unwrap_or_default();
        let weight = |(rank, preference)| match rank == best_rank {
            true => (f64::from(preference - favourite) / 1024.0).exp(),
            false => 0.0,
        };
        let total: f64 = moves.iter().map(|&(_, merit)| weight(merit)).sum();
        Ok(moves.into_iter().map(|(mv, merit)| (mv, weight(merit) / total)).collect())
    }

    /// The chances that a search's estimate of `cp` stands for, of a position or of one of its moves, for the side to move.
    ///
    /// The `cp` decide the expected points. The network says how many of them come from draws; without one that is a fixed part.
    pub fn chances(&self, position: &Position, cp: i32) -> Wdl {
        Wdl::new(cp, self.drawishness(position) + DRAWISHNESS_OF_A_SEARCH)
    }

    /// The same for what a heuristic says of the position itself.
    pub(crate) fn chances_at_a_glance(&self, position: &Position, cp: i32) -> Wdl {
        Wdl::new(cp, self.drawishness(position))
    }

    fn drawishness(&self, position: &Position) -> i32 {
        match self.network_for(position.rules()) {
            Some(network) => {
                Evaluator::new(network, position.size()).opinion(&position.shape, position.board).drawishness
            }
            None if !position.rules().variant().has_pops() => -100,
            None => -300,
        }
    }

    pub(super) fn check_heuristic(&self, heuristic: Heuristic, rules: Rules) -> Result<(), EngineError> {
        if heuristic == Heuristic::Net && self.network_for(rules).is_none() {
            let (variant, length) = (rules.variant(), rules.connect().word());
            return Err(EngineError::bad(format!(
                "there is no network for {variant} with {length} in a row; use the heuristic threat"
            )));
        }
        Ok(())
    }

    fn network_for(&self, rules: Rules) -> Option<&Network> {
        Network::for_rules(rules, self.network.as_ref())
    }
}

/// 1 for a legal move that wins at once, -2 for one that loses at once, -1 if a reply wins, and otherwise 0.
fn tactical_rank(position: &Position, mv: Move) -> i8 {
    let next = position.after(mv);
    match next.winner() {
        Some(winner) if winner == position.turn() => 1,
        Some(_) => -2,
        None => -i8::from(next.wins_at_once()),
    }
}
