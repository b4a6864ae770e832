//! Classic only: who gets which cell when the board fills and both sides run out of waiting moves.
//!
//! On 7x6 the first player then gets the odd rows and the second the even ones. Victor Allis and James D. Allen
//! worked out this theory of odd and even threats.

use super::{
    Side, any,
    columns::{holding, up_to},
    count, lead,
};
use crate::game::{Board, Cells, Shape, any_four};

/// One side's chances when the board fills.
struct Prospects<C> {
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
    own: &Side<S::Cells>,
    other: &Side<S::Cells>,
    mut add: impl FnMut(&'static str, i32, i32),
) {
    let playable = board.playable(shape);
    let started = board.discs().is_multiple_of(2);
    let own_rows = if started { first_players_rows(shape) } else { shape.all() ^ first_players_rows(shape) };
    let ours = Prospects::new(shape, own, other, own_rows, playable);
    let theirs = Prospects::new(shape, other, own, shape.all() ^ own_rows, playable);
    let (first, second, second_side, sign) = if started { (&ours, &theirs, other, 1) } else { (&theirs, &ours, own, -1) };

    let (first_wins, second_wins) = outcome(shape, first, second);
    add("first-player", sign, -26);
    add("zugzwang-for-first", sign * i32::from(first_wins), 252);
    add("zugzwang-for-second", -sign * i32::from(second_wins), 116);
    add("follow-up-win", -sign * i32::from(wins_by_following(shape, board, second_side, second.rows)), 556);

    let columns_lead = |own, other| lead(holding(shape, own), holding(shape, other));
    add("own-row-threats", columns_lead(ours.threats & ours.rows, theirs.threats & theirs.rows), 6);
    add("off-row-threats", columns_lead(ours.threats & theirs.rows, theirs.threats & ours.rows), 40);
    add("own-row-threat-next", any(own.ripe_seeds & ours.rows & ours.reach), 117);
    add("own-row-threat-after", -any(other.ripe_seeds & theirs.rows & theirs.reach), 26);
    let has_line = |side: &Side<_>, rows| any(any_four(side.discs | side.usable & (rows | playable), shape.stride()));
    add("own-row-line", has_line(own, ours.rows) - has_line(other, theirs.rows), 38);
}

/// The rows that the first player gets in the last column to fill.
#[inline(always)]
fn first_players_rows<S: Shape>(shape: &S) -> S::Cells {
    let other_cells = shape.size().cells() - shape.size().rows();
    if other_cells.is_multiple_of(2) { shape.odd_rows() } else { shape.even_rows() }
}

impl<C: Cells> Prospects<C> {
    #[inline(always)]
    fn new(shape: &impl Shape<Cells = C>, side: &Side<C>, other: &Side<C>, rows: C, playable: C) -> Self {
        let reach = up_to(shape, other.waiting_threats(side, playable) & !rows);
        Self { rows, reach, threats: side.waiting_threats(other, playable) & reach }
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

/// Whether the second player makes four, and the first does not, if the second answers each drop on top of it.
#[inline(always)]
fn wins_by_following<S: Shape>(shape: &S, board: Board<S::Cells>, second: &Side<S::Cells>, rows: S::Cells) -> bool {
    let claimed = board.empty(shape) & rows & !board.playable(shape);
    let left_in_time = !(second.discs | claimed) & up_to(shape, second.threats & claimed);
    !any_four(second.discs | claimed, shape.stride()).is_empty() && any_four(left_in_time, shape.stride()).is_empty()
}
