//! The pieces that sentences about a game are made of.

use std::fmt;

use crate::game::{Cell, Move, Player, Position, Shape, Threat};

/// Two threats that fall due together. It displays as `at c1 and at g1`.
#[derive(Clone, Copy, Debug)]
pub struct DoubleThreat {
    pub threats: [Threat; 2],
    /// Whether the second becomes playable only when the first is blocked.
    is_stacked: bool,
}

impl DoubleThreat {
    pub fn of(position: &Position, player: Player) -> Option<Self> {
        match position.immediate_threats(player)[..] {
            [first, second, ..] => Some(Self { threats: [first, second], is_stacked: false }),
            [first @ Threat::Cell(cell)] => {
                let above = Threat::Cell(Cell { row: cell.row + 1, ..cell });
                position
                    .threats(player)
                    .contains(&above)
                    .then_some(Self { threats: [first, above], is_stacked: true })
            }
            _ => None,
        }
    }
}

impl fmt::Display for DoubleThreat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, second] = self.threats.map(how);
        write!(f, "{first} and {}{second}", if self.is_stacked { "right above it " } else { "" })
    }
}

/// Where a legal move acts: the cell that a drop reaches, or the column of a pop.
pub fn place(position: &Position, mv: Move) -> Option<Threat> {
    let Position { shape, board, .. } = position;
    match mv {
        Move::Drop(column) => Some(Threat::Cell(shape.locate(board.playable(shape) & shape.column(column)))),
        Move::Pop(column) => Some(Threat::Pop(column)),
        Move::Draw => None,
    }
}

/// A legal move, as in `a drop at d1`.
pub fn doing(position: &Position, mv: Move) -> String {
    match place(position, mv) {
        Some(Threat::Cell(cell)) => format!("a drop at {cell}"),
        Some(Threat::Pop(column)) => format!("the pop of {}", Cell { column, row: 0 }),
        None => "the move draw".to_owned(),
    }
}

/// How a threat is carried out, as in `at d1` or `by popping d1`.
pub fn how(threat: Threat) -> String {
    match threat {
        Threat::Cell(cell) => format!("at {cell}"),
        Threat::Pop(column) => format!("by popping {}", Cell { column, row: 0 }),
    }
}

/// `odd` or `even`, counting the rows from 1 as players do.
pub fn parity(cell: Cell) -> &'static str {
    if cell.row.is_multiple_of(2) { "odd" } else { "even" }
}

/// The winner's own moves in a game of `plies` more.
pub fn moves(plies: u32) -> String {
    match crate::value::moves_of_winner(plies) {
        1 => "one move".to_owned(),
        moves => format!("{moves} moves"),
    }
}

/// As in `a1, b1 and c1`.
pub fn list(items: impl IntoIterator<Item: fmt::Display>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// The same text, to start a sentence with.
pub fn capitalised(mut text: String) -> String {
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}
