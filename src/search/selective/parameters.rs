//! The numbers that shape the tree, chosen by matches. Depths are in sixteenths of a ply, and scores in `cp`.

/// A guess this far above the window is trusted, and then each further step of so many takes a ply off the search.
pub const LEAD_MARGIN: i32 = 20;
pub const LEAD_PER_PLY: i32 = 50;
/// The same below the window.
pub const DEFICIT_MARGIN: i32 = 60;
pub const DEFICIT_PER_PLY: i32 = 100;
/// The most that a guess takes off.
pub const MAX_SHORTENING: i32 = 64;

/// What any move but the first loses.
pub const REDUCTION: i32 = 4;
/// What it loses for sixteen steps of a move's cost: at any depth, and for each ply that is left.
pub const REDUCTION_FOR_COST: i32 = 80;
pub const REDUCTION_FOR_COST_PER_PLY: i32 = 6;
/// A move that would fall this far short of the horizon is not tried.
pub const PRUNING_DEPTH: i32 = 40;

/// What a move at the root loses against the best: at least, and for each 16 `cp` that it was behind.
pub const ROOT_REDUCTION: i32 = 8;
pub const ROOT_REDUCTION_FOR_DEFICIT: i32 = 4;
/// How far from its last score the next is looked for first.
pub const ASPIRATION: i32 = 30;
