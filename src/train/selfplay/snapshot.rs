//! A position without its rules, since a trainer keeps millions.

use crate::{
    eval::net::{Features, View},
    game::{AnyLength, Board, Cells, Cells128, Move, Position, Rules, Shape},
};

#[derive(Clone, Copy)]
pub struct Snapshot(Board<Cells128>);

impl Snapshot {
    /// With the moves that do not lose at once. `None` if a drop wins, since no search asks the network then.
    pub fn of(position @ Position { shape, board, .. }: &Position) -> Option<(Self, Vec<Move>)> {
        let safe = board.safe_drops(shape);
        let is_safe = |mv: &Move| !matches!(*mv, Move::Drop(column) if !safe.meets(shape.column(column)));
        let is_quiet = !board.threats(shape).meets(board.playable(shape));
        is_quiet.then(|| (Self(*board), position.legal_moves().filter(is_safe).collect()))
    }

    pub fn view(self, rules: Rules, features: &Features) -> View<'_> {
        features.view(&AnyLength::new(rules), self.0)
    }
}
