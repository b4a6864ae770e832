//! What each side could complete a line with.

use std::fmt;

use super::{Cell, Cells, Cells128, Column, Game, Move, Player, Position, Shape};

/// A way to complete a line. It displays as `d1` or `p4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Threat {
    /// An empty cell, which a disc may not be able to reach yet.
    Cell(Cell),
    /// In PopOut, the pop of this column.
    Pop(Column),
}

impl fmt::Display for Threat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Cell(cell) => cell.fmt(f),
            Self::Pop(column) => Move::Pop(column).fmt(f),
        }
    }
}

impl Game {
    /// The empty cells where a disc of `player` would complete a line, in order, and then the pops with which it
    /// would win if it were to move. A finished game has none.
    pub fn threats(&self, player: Player) -> Vec<Threat> {
        if self.status().is_over() { Vec::new() } else { self.position().threats(player) }
    }

    /// The drops that block a line. When every move loses at once, one of them still makes the other side find the win.
    pub(crate) fn blocks(&self) -> impl Iterator<Item = Move> + use<> {
        let Position { shape, board, .. } = *self.position();
        (board.passed().threats(&shape) & board.playable(&shape))
            .singles()
            .map(move |cell| shape.drop_into(cell))
    }
}

impl Position {
    pub(crate) fn threats(&self, player: Player) -> Vec<Threat> {
        let own = if player == self.turn { *self } else { self.passed() };
        let cells = own.board.threats(&own.shape).singles().map(|cell| Threat::Cell(own.shape.locate(cell)));
        let pops = own.moves().into_iter().filter_map(|mv| match mv {
            Move::Pop(column) if own.after(mv).winner() == Some(player) => Some(Threat::Pop(column)),
            _ => None,
        });
        cells.chain(pops).collect()
    }

    /// Each line that lies wholly within `cells`.
    pub(crate) fn lines_within(&self, cells: Cells128) -> impl Iterator<Item = Cells128> + use<> {
        let geometry = self.shape.geometry();
        let lines =
            move |step| geometry.starts(cells, step).singles().map(move |start| geometry.cells(start, step));
        geometry.directions().into_iter().flat_map(lines)
    }

    /// Whether the side to move completes a line with its next move.
    pub(crate) fn wins_at_once(&self) -> bool {
        !self.immediate_threats(self.turn).is_empty()
    }

    /// Those of its threats that `player` could carry out with one move.
    pub(crate) fn immediate_threats(&self, player: Player) -> Vec<Threat> {
        let playable = self.board.playable(&self.shape);
        let mut threats = self.threats(player);
        threats.retain(
            |threat| !matches!(*threat, Threat::Cell(cell) if !playable.meets(self.shape.cell(cell))),
        );
        threats
    }
}
