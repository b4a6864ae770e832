//! Classic only: who gets which cell when the board fills and both sides run out of waiting moves.
//!
//! On 7x6 the first player then gets the odd rows and the second the even ones. Victor Allis and James D. Allen
//! worked out this theory of odd and even threats.

use super::{
    Side, count, lead,
    sets::{any, holding, up_to},
};
use crate::game::{Board, Cells, Shape};

/// One side's chances when the board fills.
struct Prospects<'a, C> {
    side: &'a Side<C>,
    /// The rows that fall to this side.
    rows: C,
    /// The cells that are not above a threat that falls to the other side.
    reach: C,
    /// The waiting threats within reach.
    threats: C,
}

#[inline(always)]
pub fn terms<S: Shape>(
    shape: &S,
    board: Board<S::Cells>,
    [own, other]: &[Side<S::Cells>; 2],
    mut add: impl FnMut(&'static str, i32, i32),
) {
    let playable = board.playable(shape);
    let started = board.discs().is_multiple_of(2);
    let own_rows = if started { first_players_rows(shape) } else { shape.all() ^ first_players_rows(shape) };
    let ours = Prospects::new(shape, own, other, own_rows, playable);
    let theirs = Prospects::new(shape, other, own, shape.all() ^ own_rows, playable);
    let (first, second, sign) = if started { (&ours, &theirs, 1) } else { (&theirs, &ours, -1) };

    let (first_wins, second_wins) = outcome(shape, first, second);
    add("first-player", sign, -24);
    add("first-player-early", sign * count(board.empty(shape)) / 4, -17);
    add("zugzwang-for-first", sign * i32::from(first_wins), 224);
    add("zugzwang-for-second", -sign * i32::from(second_wins), 95);
    add("follow-up-win", -sign * i32::from(wins_by_following(shape, board, second)), 496);

    let columns_lead = |own, other| lead(holding(shape, own), holding(shape, other));
    add("off-row-threats", columns_lead(ours.threats & theirs.rows, theirs.threats & ours.rows), 49);
    add("own-row-threat-next", any(own.ripe_seeds & ours.rows & ours.reach), 107);
    add("own-row-threat-after", -any(other.ripe_seeds & theirs.rows & theirs.reach), 28);
    add("own-row-line", any(shape.geometry().any_line(ours.hopes(playable))), 63);

    let [_, falling, level, rising] = shape.geometry().directions();
    let lines = |step| count(shape.geometry().starts(first.hopes(playable), step));
    add("first-player-lines", sign * (lines(falling) + lines(level) + lines(rising)), 16);
    let in_time = first.claims(shape, playable) & up_to(shape, second.claims(shape, playable));
    add("first-player-low-line", sign * any(shape.geometry().any_line(first.side.discs | in_time)), 49);
}

/// The rows that the first player gets in the last column to fill.
#[inline(always)]
fn first_players_rows<S: Shape>(shape: &S) -> S::Cells {
    let other_cells = shape.size().cells() - shape.size().rows();
    if other_cells.is_multiple_of(2) { shape.odd_rows() } else { shape.even_rows() }
}

impl<'a, C: Cells> Prospects<'a, C> {
    #[inline(always)]
    fn new(shape: &impl Shape<Cells = C>, side: &'a Side<C>, other: &Side<C>, rows: C, playable: C) -> Self {
        let reach = up_to(shape, other.waiting_threats(side, playable) & !rows);
        Self { side, rows, reach, threats: side.waiting_threats(other, playable) & reach }
    }

    /// The discs that this side has, could drop now, or gets with its rows.
    #[inline(always)]
    fn hopes(&self, playable: C) -> C {
        self.side.discs | self.side.usable & (self.rows | playable)
    }

    /// The empty cells of the lines that this side completes by waiting for its rows.
    #[inline(always)]
    fn claims(&self, shape: &impl Shape<Cells = C>, playable: C) -> C {
        let awaited = self.side.usable & self.rows & self.reach & !playable;
        let [_, falling, level, rising] = shape.geometry().directions();
        let cells =
            |step| shape.geometry().cells(shape.geometry().starts(self.side.discs | awaited, step), step);
        (cells(falling) | cells(level) | cells(rising)) & awaited
    }
}

/// Whether the first player wins if no more threats are made, and whether the second does.
///
/// A column with a threat in an odd row holds back an odd number of cells, which hands the last waiting move to the
/// other side. So odd threats cancel in pairs, and even ones count only when there are no odd ones.
#[inline(always)]
fn outcome<S: Shape>(shape: &S, first: &Prospects<S::Cells>, second: &Prospects<S::Cells>) -> (bool, bool) {
    let odd = |threats| count(holding(shape, threats & first.rows));
    let shared = odd(first.threats & second.threats);
    let first_odd = odd(first.threats & !second.threats);
    let second_odd = odd(second.threats & !first.threats);
    let has_even = second.threats.meets(second.rows);
    match second_odd - first_odd {
        ..0 => (true, false),
        0 if shared % 2 == 1 => (true, false),
        0 | 1 => (false, shared > 0 || first_odd == 0 && has_even),
        _ => (false, true),
    }
}

/// Whether the second player completes a line, and the first does not, if the second answers each drop on top of it.
#[inline(always)]
fn wins_by_following<S: Shape>(shape: &S, board: Board<S::Cells>, second: &Prospects<S::Cells>) -> bool {
    let Prospects { side: second, rows, .. } = *second;
    let claimed = board.empty(shape) & rows & !board.playable(shape);
    let left_in_time = !(second.discs | claimed) & up_to(shape, second.threats & claimed);
    !shape.geometry().any_line(second.discs | claimed).is_empty()
        && shape.geometry().any_line(left_in_time).is_empty()
}
