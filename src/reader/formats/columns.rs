//! Which columns of a table hold the position.

use super::header::{Naming, Role};
use crate::{
    game::{Cell, Size},
    reader::forms::Order,
};

#[derive(Clone, Debug)]
pub enum Place {
    /// The column, and another that may hold the position too.
    Column(usize, Option<usize>),
    /// A column for each cell.
    Cells(Vec<usize>, Size, Order),
    Nowhere,
}

pub fn place(names: &[&str], roles: &[Role], size: Size) -> Place {
    let mut candidates: Vec<_> = (0..roles.len())
        .filter_map(|index| match roles[index] {
            Role::Position(sureness) => Some((sureness, index)),
            _ => None,
        })
        .collect();
    // `position` and `opening` may also be a rank and a name.
    let is_vague = |index: usize| {
        ["position", "pos", "opening"].iter().any(|name| name.eq_ignore_ascii_case(names[index]))
    };
    candidates.sort_by_key(|&(sureness, index)| (sureness, is_vague(index), index));
    let unnamed: Vec<_> = (0..roles.len()).filter(|&index| roles[index] == Role::Other).collect();
    match (cell_columns(names, roles, size), &candidates[..], &unnamed[..]) {
        (Some(cells), [] | [(Naming::Mentioned | Naming::Possible, _), ..], _) => cells,
        (_, [(_, first), (Naming::Named, second), ..], _) => Place::Column(*first, Some(*second)),
        (_, [(Naming::Named | Naming::Mentioned, first), ..], _) => {
            Place::Column(*first, unnamed.first().copied().filter(|_| is_vague(*first)))
        }
        // Beside ids and values, the one column that is left.
        (_, [(_, only)], []) => Place::Column(*only, roles.iter().position(|&role| role == Role::Class)),
        (_, [], [only]) if roles.len() > 1 => Place::Column(*only, None),
        (_, [], [0, ..]) if roles.get(1) == Some(&Role::Value) => Place::Column(0, None),
        _ => Place::Nowhere,
    }
}

/// Columns named `a1` to `g6`, or one for each cell that differ only in a number, such as `pos_01` to `pos_42`.
fn cell_columns(names: &[&str], roles: &[Role], size: Size) -> Option<Place> {
    let mut cells: Vec<(Cell, usize)> = (0..roles.len())
        .filter_map(|index| match roles[index] {
            Role::OfCell(cell) => Some((cell, index)),
            _ => None,
        })
        .collect();
    cells.sort();
    if let Some((corner, _)) = cells.last()
        && let Ok(size) = Size::new(corner.column.index() as u32 + 1, corner.row + 1)
        && cells.len() == size.cells() as usize
    {
        return Some(Place::Cells(cells.into_iter().map(|(_, index)| index).collect(), size, Order::Columns));
    }
    let numbered = |index: usize| {
        let stem = names[index].trim_end_matches(|character: char| character.is_ascii_digit());
        names[index][stem.len()..].parse::<u8>().ok().map(|number| (stem, u32::from(number)))
    };
    let follows = |&left: &usize, &right: &usize| {
        numbered(left).is_some_and(|(stem, number)| numbered(right) == Some((stem, number + 1)))
    };
    let indexes: Vec<_> = (0..names.len()).collect();
    let run = indexes.chunk_by(follows).find(|run| run.len() >= 16)?;
    Some(Place::Cells(run.to_vec(), size, Order::Rows))
}
