//! The pieces that sentences about a game are made of.

use std::{fmt::Display, iter};

use crate::game::{Cell, Cells, Cells128, Move, Position, Shape, Threat};

/// Where a legal move acts: the cell that a drop reaches, or the column of a pop.
pub fn place(position: &Position, mv: Move) -> Option<Threat> {
    if let Move::Pop(column) = mv {
        Some(Threat::Pop(column))
    } else {
        position.cell_of(mv).map(Threat::Cell)
    }
}

/// A move by its [`place`], as in `d1` or `popping d1`.
pub fn name(place: impl Into<Option<Threat>>) -> String {
    match place.into() {
        Some(Threat::Cell(cell)) => cell.to_string(),
        Some(Threat::Pop(column)) => format!("popping {}", Cell { column, row: 0 }),
        None => "taking the draw".to_owned(),
    }
}

/// The same after a verb, as in `at d1` or `by popping d1`.
pub fn how(place: impl Into<Option<Threat>>) -> String {
    let place = place.into();
    format!("{} {}", if matches!(place, Some(Threat::Cell(_))) { "at" } else { "by" }, name(place))
}

impl Position {
    /// Each unbroken run of the winner's, however long: `the row a1-e1 and the column c1-c4`.
    pub(crate) fn winning_lines(&self) -> String {
        let (shape, discs) =
            (&self.shape, self.winner().map_or(Cells128::NONE, |winner| self.discs_of(winner)));
        let runs = shape.geometry().directions().into_iter().flat_map(|step| {
            let onward = move |&cell: &Cells128| Some(cell << step).filter(|next| next.meets(discs));
            let firsts = (shape.geometry().starts(discs, step) & !(discs << step)).singles();
            firsts.filter_map(move |first| {
                self.line_name(first | iter::successors(Some(first), onward).last()?)
            })
        });
        list(runs.map(|run| format!("the {run}")))
    }

    /// A line by its ends, as in `row a1-d1`.
    pub(super) fn line_name(&self, line: Cells128) -> Option<String> {
        let mut cells = line.singles().map(|cell| self.shape.locate(cell));
        let (first, last) = (cells.next()?, cells.last()?);
        let slant = if first.row == last.row { "row" } else { "diagonal" };
        Some(format!("{} {first}-{last}", if first.column == last.column { "column" } else { slant }))
    }
}

/// `odd` or `even`, counting the rows from 1 as players do.
pub fn parity(cell: Cell) -> &'static str {
    if cell.row.is_multiple_of(2) { "odd" } else { "even" }
}

/// As in `a1, b1 and c1`.
pub fn list(items: impl IntoIterator<Item: Display>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// The text as a sentence. A cell at its start keeps its small letter.
pub fn sentence(mut text: String) -> String {
    let starts_with_cell = text.as_bytes().get(1).is_some_and(u8::is_ascii_digit);
    if let Some(first) = text.get_mut(..1).filter(|_| !starts_with_cell) {
        first.make_ascii_uppercase();
    }
    text + "."
}
