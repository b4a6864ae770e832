//! What lies along one line through a cell, reduced to what can still matter.
//!
//! A *pattern* is the cells on both sides of a centre, as far as a winning line could reach. For four in a row, with `x`
//! to move and `#` off the board:
//!
//! ```text
//! o x . [ ] x . #
//! ```
//!
//! Each side has some *windows* through the centre that it could still fill, and each window has some gaps. Here `x` has
//! two windows: one lacks the left neighbour, and the other lacks that and a cell on the right. The second is of no use
//! beside the first, so it is dropped. Patterns that are left with the same gaps for both sides form one *class*, and the
//! network has weights for each class.

use std::{collections::HashMap, sync::OnceLock};

use crate::game::Connect;

/// A cell in two bits: one says that it blocks the other side, and one that it blocks the side to move.
pub const MOVER: u64 = 0b01;
pub const OPPONENT: u64 = 0b10;
pub const WALL: u64 = 0b11;

/// The class of every pattern, for one length of line.
pub struct Patterns {
    /// The cells on each side of the centre.
    pub reach: u32,
    /// By the pattern's cells without the centre, the leftmost or lowest in the low bits. A row has the class of its
    /// mirror image. A diagonal does not, since it matters which end is up.
    classes: Vec<Classes>,
    /// How many classes there are, of both kinds together.
    pub count: usize,
}

/// The class of a pattern when it lies in a row, and when it lies on a diagonal.
#[derive(Clone, Copy, Default)]
pub struct Classes {
    pub row: u16,
    pub diagonal: u16,
}

/// The gaps of each useful window of the side to move, and of the other side, as bits of the pattern.
type Gaps = [Vec<u32>; 2];

impl Patterns {
    pub fn of(connect: Connect) -> &'static Self {
        static ALL: [OnceLock<Patterns>; 4] = [const { OnceLock::new() }; 4];
        ALL[connect.get() as usize - 3].get_or_init(|| Self::new(connect.get() - 1))
    }

    /// The classes of the pattern in the low bits of `line`, whose centre is its cell number `reach`.
    #[inline(always)]
    pub fn classes(&self, line: u64) -> Classes {
        let half = (1 << (2 * self.reach)) - 1;
        self.classes[(line & half | line >> 2 & half << (2 * self.reach)) as usize]
    }

    fn new(reach: u32) -> Self {
        // A half is written from the centre outwards. There are far fewer of them once cut off where both sides are blocked.
        let halves: Vec<u32> = (0..1 << (2 * reach)).map(|half| cut_off(half, reach)).collect();
        let distinct: Vec<u32> =
            (0..).zip(&halves).filter_map(|(half, &cut)| (half == cut).then_some(cut)).collect();
        let place = |half: u32| distinct.binary_search(&halves[half as usize]).unwrap_or(0);

        let mut numbers = HashMap::new();
        let mut number = |is_row: bool, gaps: Gaps| {
            let next = numbers.len() as u16;
            *numbers.entry((is_row, gaps)).or_insert(next)
        };
        let mut pairs = Vec::new();
        for &after in &distinct {
            for &before in &distinct {
                let (seen, mirrored) = (gaps(before, after, reach), gaps(after, before, reach));
                let row = number(true, seen.clone().min(mirrored));
                pairs.push(Classes { row, diagonal: number(false, seen) });
            }
        }
        let befores: Vec<_> = (0..halves.len() as u32).map(|half| place(reversed(half, reach))).collect();
        let rows = (0..halves.len() as u32).map(|after| &pairs[place(after) * distinct.len()..]);
        let classes = rows.flat_map(|row| befores.iter().map(|&before| row[before])).collect();
        Self { reach, classes, count: numbers.len() }
    }
}

fn cell(half: u32, distance: u32) -> u64 {
    (half >> (2 * distance) & 0b11).into()
}

fn reversed(half: u32, reach: u32) -> u32 {
    (0..reach).fold(0, |reversed, distance| reversed << 2 | cell(half, distance) as u32)
}

/// A half with walls from the first cell that neither side's windows can reach.
fn cut_off(half: u32, reach: u32) -> u32 {
    let mut blocked = 0;
    let end = (0..reach).find(|&distance| {
        blocked |= cell(half, distance);
        blocked == WALL
    });
    end.map_or(half, |end| half | (1 << (2 * reach)) - (1 << (2 * end)))
}

fn gaps(before: u32, after: u32, reach: u32) -> Gaps {
    let cells: Vec<u64> =
        (0..reach).rev().map(|at| cell(before, at)).chain((0..reach).map(|at| cell(after, at))).collect();
    [OPPONENT, MOVER].map(|blocker| {
        let open = (0..)
            .zip(cells.windows(reach as usize))
            .filter(|(_, cells)| cells.iter().all(|cell| cell & blocker == 0));
        let windows: Vec<u32> = open
            .map(|(start, cells)| {
                (start..).zip(cells).filter(|(_, cell)| **cell == 0).map(|(at, _)| 1 << at).sum()
            })
            .collect();
        let is_useful = |gaps: &u32| !windows.iter().any(|other| other != gaps && other & !gaps == 0);
        let mut useful: Vec<u32> = windows.iter().copied().filter(is_useful).collect();
        useful.sort_unstable();
        useful.dedup();
        if reach > 3 { summary(&useful, reach) } else { useful }
    })
}

/// Longer lines have too many patterns, so they keep only the fewest gaps of any window and how many windows have so few. A
/// lone gap also keeps whether it lies an odd number of cells from the centre, since that decides the parity of its row.
fn summary(windows: &[u32], reach: u32) -> Vec<u32> {
    let Some(fewest) = windows.iter().map(|gaps| gaps.count_ones()).min() else { return Vec::new() };
    let best: Vec<u32> = windows.iter().copied().filter(|gaps| gaps.count_ones() == fewest).collect();
    let is_odd = |at: u32| if at < reach { (reach - at) % 2 == 1 } else { (at - reach).is_multiple_of(2) };
    let odd = best.iter().filter(|gaps| fewest == 1 && is_odd(gaps.trailing_zeros())).count();
    vec![fewest, best.len().min(3) as u32, odd as u32]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn classes(picture: &str) -> (u16, u16) {
        let code = |sign| match sign {
            'x' => MOVER,
            'o' => OPPONENT,
            '#' => WALL,
            _ => 0,
        };
        let line = picture.chars().rev().fold(0, |line, sign| line << 2 | code(sign));
        let Classes { row, diagonal } = Patterns::of(Connect::FOUR).classes(line);
        (row, diagonal)
    }

    #[test]
    fn patterns_share_a_class_only_if_the_same_gaps_matter() {
        assert_eq!(classes("ox._x.#"), classes("#x._xo."));
        assert_eq!(classes("xxx_x.."), classes("#xx_xo#"));
        assert_ne!(classes("ox._x.#"), classes("xo._o.#"));
        let (seen, mirrored) = (classes("ox._x.#"), classes("#.x_.xo"));
        assert_eq!(seen.0, mirrored.0);
        assert_ne!(seen.1, mirrored.1);
    }
}
