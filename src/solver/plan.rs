//! A strategy that is simple enough to draw on the board.

use crate::{
    game::{Cell, Player},
    sys::text::names,
};

/// A way to play out a classic game with no further thought, for the side that has just moved.
///
/// At each turn that side does the first of these that it can:
///
/// 1. Complete a line.
/// 2. If the other side has just filled one cell of a pair, and the other cell is empty, take it.
/// 3. Drop anywhere, except into the lower cell of a claim, or into a lower cell of a Lowinverse while both of those are
///    empty.
///
/// The rules are those of Victor Allis's thesis (1988).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Plan {
    /// The side that follows it.
    pub player: Player,
    /// Its parts, sorted by rule and then by cell. No cell is in two pairs.
    pub parts: Vec<PlanPart>,
}

/// One rule of a [`Plan`], applied to some cells.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct PlanPart {
    /// What to do with the cells.
    pub rule: PlanRule,
    /// The cells, in the order that the rule describes.
    pub cells: Vec<Cell>,
}

/// A kind of [`PlanPart`]. It displays as one word, such as `claimeven`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum PlanRule {
    /// A pair of a cell and the one above it, which is in an even row. The player leaves the lower cell to the other
    /// side, and so *claims* the upper one.
    Claimeven,
    /// The same, where the claimed cell is in an odd row.
    Claimodd,
    /// A pair of a cell and the one above it, of which the player gets at least one.
    Vertical,
    /// A pair of playable cells, of which the player gets at least one.
    Baseinverse,
    /// Two Verticals, each as its lower and then its upper cell. The player also gets one of the two upper cells.
    Lowinverse,
    /// No pair, but a line of the player's whose empty cells are all claimed. Whatever lies above them comes too late.
    Aftereven,
    /// No pair, but a line of the player's whose empty cells are claimed or are lower cells of Verticals. It is complete
    /// before the other side can have all the cells right above them.
    Before,
}

names! { PlanRule:
    Claimeven "claimeven", Claimodd "claimodd", Vertical "vertical", Baseinverse "baseinverse", Lowinverse "lowinverse",
    Aftereven "aftereven", Before "before"
}

impl Plan {
    /// The cells that are sure to fall to the player, if the game lasts that long.
    pub(crate) fn claimed(&self) -> impl Iterator<Item = Cell> {
        let claims =
            self.parts.iter().filter(|part| matches!(part.rule, PlanRule::Claimeven | PlanRule::Claimodd));
        claims.map(|part| part.cells[1])
    }

    /// The cells of each part with this rule.
    pub(crate) fn with_rule(&self, rule: PlanRule) -> impl Iterator<Item = &[Cell]> {
        self.parts.iter().filter(move |part| part.rule == rule).map(|part| &part.cells[..])
    }
}
