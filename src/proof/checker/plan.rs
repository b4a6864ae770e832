//! Plans, with which the side that has just moved, `O`, plays out a classic game against `X` with no more lemmas.
//!
//! A plan lists *pairs* of empty cells, no cell twice. The two cells lie one on top of the other, or are both playable.
//! It may also name a *ceiling*: an empty cell that completes a line of `O`'s. The *room* is the empty cells, but for
//! those above the ceiling. If their number is even, they are paired off in each column from the top of the room down,
//! and each such couple that has no cell of a listed pair is a *claim* on its upper cell. The ceiling must be claimed.
//!
//! ```text
//! plan a1-b1     + + + + + + +     + is claimed
//!                . . . . . . .
//!                + + + . + + +
//!                . . . x . . .
//!                . . + o + + +
//!                a b x o . . .     a and b are the pair
//! ```
//!
//! When `X` fills one cell of a pair or a claim, and the other is empty, `O` takes that. Otherwise `O` drops into a
//! column with an odd number of empty cells of the room, or anywhere if nothing is claimed. There is such a column,
//! since the room was even before `X` moved, and `X` cannot get above the ceiling without losing there first. Its
//! playable cell is the lower cell of no claim. Therefore:
//!
//! 1. `X` never gets a claimed cell, nor both cells of a pair.
//! 2. `O` has a claimed cell by the time that `X` has any above it, and the lower cell of an upright pair by the time
//!    that `X` has the upper one. So `X` cannot complete a line that would in these ways give `O` a whole line earlier.
//! 3. If that stops all lines of `X`, then `O` does not lose. If `O` also has a line of its discs and claimed cells, it
//!    wins, at the latest when the board is full.
//!
//! These are the Claimeven, Vertical, Baseinverse, Aftereven and Before of Victor Allis's thesis (1988).

use super::board::{Board, Cell, Disc, Rules};

/// Checks the words after `plan`.
pub fn check<'a>(
    rules: &Rules,
    board: &Board,
    words: impl Iterator<Item = &'a str>,
    must_win: bool,
) -> Result<(), String> {
    if rules.is_popout {
        return Err("PopOut has no plans".into());
    }
    let (pairs, ceiling) = read(rules, board, words)?;
    let claimed = claimed_cells(rules, board, &pairs, ceiling);
    let has_line_with = |is_sure: &dyn Fn(Cell) -> bool| {
        rules.lines.iter().any(|line| line.iter().all(|&cell| board.at(cell) == Disc::O || is_sure(cell)))
    };
    if ceiling.is_some_and(|ceiling| !claimed.contains(&ceiling) || !has_line_with(&|cell| cell == ceiling)) {
        return Err("the plan's ceiling is not a claimed cell that completes a line".into());
    }
    if must_win && !has_line_with(&|cell| claimed.contains(&cell)) {
        return Err("the plan completes no line".into());
    }
    for line in &rules.lines {
        let comes_earlier = |cell @ (column, row): Cell| {
            claimed.contains(&cell) && line.iter().any(|above| above.0 == column && above.1 > row)
                || pairs.contains(&[cell, (column, row + 1)]) && line.contains(&(column, row + 1))
        };
        let is_stopped = line.iter().any(|cell| board.at(*cell) == Disc::O || claimed.contains(cell))
            || pairs.iter().any(|pair| pair.iter().all(|cell| line.contains(cell)))
            || has_line_with(&comes_earlier);
        if !is_stopped {
            let names: Vec<String> = line.iter().map(|&cell| name(cell)).collect();
            return Err(format!("the plan does not stop the line {}", names.join(" ")));
        }
    }
    Ok(())
}

fn name((column, row): Cell) -> String {
    format!("{}{}", char::from(b'a' + column as u8), row + 1)
}

/// The pairs, written as `a1-a2` with the lower cell first, and the ceiling, written as `d3`.
fn read<'a>(
    rules: &Rules,
    board: &Board,
    words: impl Iterator<Item = &'a str>,
) -> Result<(Vec<[Cell; 2]>, Option<Cell>), &'static str> {
    let empty_cell = |word: &str| {
        let column = usize::from(word.bytes().next()?.checked_sub(b'a')?);
        let row = word.get(1..)?.parse::<usize>().ok()?.checked_sub(1)?;
        (column < rules.columns && row < rules.rows && row >= board.height(column)).then_some((column, row))
    };
    let empty_cell = |word| empty_cell(word).ok_or("the plan names something that is no empty cell");
    let is_playable = |(column, row): Cell| row == board.height(column);
    let (mut pairs, mut ceiling) = (Vec::<[Cell; 2]>::new(), None);
    for word in words {
        let Some((first, second)) = word.split_once('-') else {
            if ceiling.replace(empty_cell(word)?).is_some() {
                return Err("the plan has two ceilings");
            }
            continue;
        };
        let (first, second) = (empty_cell(first)?, empty_cell(second)?);
        if first == second || pairs.as_flattened().iter().any(|&cell| cell == first || cell == second) {
            return Err("the plan pairs a cell twice");
        }
        if second != (first.0, first.1 + 1) && !(is_playable(first) && is_playable(second)) {
            return Err("the cells of a pair are neither on top of each other nor both playable");
        }
        pairs.push([first, second]);
    }
    Ok((pairs, ceiling))
}

fn claimed_cells(rules: &Rules, board: &Board, pairs: &[[Cell; 2]], ceiling: Option<Cell>) -> Vec<Cell> {
    let room = |column| match ceiling {
        Some(ceiling) if ceiling.0 == column => board.height(column)..ceiling.1 + 1,
        _ => board.height(column)..rules.rows,
    };
    let mut claimed = Vec::new();
    if (0..rules.columns).map(|column| room(column).len()).sum::<usize>() % 2 == 0 {
        for column in 0..rules.columns {
            let uppers = room(column).skip(1).rev().step_by(2);
            let is_free = |row| !pairs.as_flattened().contains(&(column, row));
            claimed.extend(uppers.filter(|&row| is_free(row) && is_free(row - 1)).map(|row| (column, row)));
        }
    }
    claimed
}
