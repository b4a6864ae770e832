//! The numbers that shape the tree, fitted together by matches. Depths are in sixteenths of a ply, and scores in `cp`.

/// A guess this far above the window is trusted, and then each further step of so many takes a ply off the search.
pub const LEAD_MARGIN: i32 = 30;
pub const LEAD_PER_PLY: i32 = 60;
/// The same below the window.
pub const DEFICIT_MARGIN: i32 = 55;
pub const DEFICIT_PER_PLY: i32 = 110;
/// The most that a guess takes off.
pub const MAX_SHORTENING: i32 = 88;

/// A ply takes less depth where one move is the clear favourite: so much less for each sixteen steps that the second
/// move costs beyond two, up to a limit.
pub const REFUND_FOR_COST: i32 = 28;
pub const MAX_REFUND: i32 = 13;
/// What a ply takes besides with an open window, which leaves more of the time to the moves that might replace the best.
pub const OPEN_WINDOW: i32 = 8;
/// What any move but the first loses, and more for sixteen steps of its cost.
pub const REDUCTION: i32 = 2;
pub const REDUCTION_FOR_COST: i32 = 106;
/// A move that would fall this far short of the horizon is not tried.
pub const PRUNING_DEPTH: i32 = 60;

/// What a move at the root loses for each 16 `cp` that it was behind the best.
pub const ROOT_REDUCTION_FOR_DEFICIT: i32 = 8;
/// How far from its last score the next is looked for first.
pub const ASPIRATION: i32 = 55;
