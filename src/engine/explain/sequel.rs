//! Following a move to the first position where the rest is plain.

use super::effect::{DoubleThreat, has_no_defence};
use crate::{
    game::{Game, Move, Player, Position, Status, Threat},
    solver::{Goal, Plan, find_plan},
};

/// A win that is this near is shown as it is, and not traded for a slower plan.
pub const NEAR_PLIES: usize = 7;

/// Play from a move on, in which both sides keep the result.
pub struct Sequel {
    /// It starts with the move itself.
    pub line: Vec<Move>,
    pub ending: Ending,
    /// The side whose result has to be shown: the winner, or the side that has to hold the draw.
    pub player: Player,
    pub end: Position,
}

/// What makes a position plain.
pub enum Ending {
    GameOver,
    DoubleThreat(DoubleThreat),
    Plan(Plan),
}

impl Sequel {
    /// Follows `best_play` until `player` can make the rest plain, if need be with another move that reaches its `goal`.
    pub fn along(game: &Game, best_play: &[Move], player: Player, goal: Goal) -> Option<Self> {
        let mut game = game.for_trying_moves();
        for (index, &best) in best_play.iter().enumerate() {
            let may_deviate = index > 0
                && game.position().turn() == player
                && (goal == Goal::NoLoss || best_play.len() - index > NEAR_PLIES);
            let others = game.legal_moves().filter(|_| may_deviate);
            let plain = [best]
                .into_iter()
                .chain(others)
                .find_map(|mv| Some((mv, game.after(mv, |next| Ending::of(next, player, goal))??)));
            let Some((mv, ending)) = plain else {
                game.play(best).ok()?;
                continue;
            };
            game.play(mv).ok()?;
            return Some(Self { line: game.moves().collect(), ending, player, end: *game.position() });
        }
        None
    }

    /// The threats that decide the last position.
    pub fn threats(&self) -> Vec<Threat> {
        match &self.ending {
            Ending::GameOver => Vec::new(),
            Ending::DoubleThreat(double) => double.threats.to_vec(),
            Ending::Plan(plan) => {
                let mut threats = self.end.threats(self.player);
                threats.retain(|&threat| plan.claimed().any(|cell| Threat::Cell(cell) == threat));
                threats
            }
        }
    }
}

impl Ending {
    /// What shows at a glance that `player` reaches `goal` in this game, if anything does.
    fn of(game: &mut Game, player: Player, goal: Goal) -> Option<Self> {
        match game.status() {
            Status::Won(winner) => (winner == player).then_some(Self::GameOver),
            Status::Drawn(_) => (goal == Goal::NoLoss).then_some(Self::GameOver),
            Status::Turn(turn) if turn == player => None,
            Status::Turn(_) => match DoubleThreat::of(game.position(), player) {
                Some(double) if has_no_defence(game) => Some(Self::DoubleThreat(double)),
                _ => find_plan(game.position(), goal).map(Self::Plan),
            },
        }
    }
}
