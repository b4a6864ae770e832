//! The kinds of reason, which programs read.

use crate::sys::text::names;

/// Why a move is good or bad. It displays as one word, such as `double-threat`.
///
/// The reasons from [`Plan`](Self::Plan) on come only from [`Engine::why`](crate::Engine::why), and those after it are
/// for a move that gives up a win or a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// It completes a line.
    Win,
    /// The other side threatens to complete a line with its next move, and this stops that threat.
    Block,
    /// It makes two threats of which only one can be stopped: both playable, or one right above the other.
    DoubleThreat,
    /// It wins, and best play ends with such a double threat.
    DoubleThreatAhead,
    /// It wins, and best play ends with the other side out of safe moves, dropping right below a threat that stands after it.
    Zugzwang,
    /// The same, but the threat has yet to be made.
    ZugzwangAhead,
    /// It wins, in some other way or by a line that there was no time to find.
    ForcedWin,
    /// The other side could make a double threat with its next move, and after this one cannot.
    Prevent,
    /// Every other move is proved to have a worse outcome, or there is no other.
    OnlyMove,
    /// It holds a proved draw.
    Draw,
    /// It loses, as slowly as can be.
    LongestDefence,
    /// It loses, and is not known to be the slowest loss.
    Defence,
    /// Nothing is proved, and the search likes it best.
    Estimate,
    /// It leads to a [`Plan`](crate::Plan) that wins or holds the draw.
    Plan,
    /// Another move would have completed a line.
    MissedWin,
    /// It leaves the other side a win that it was already threatening.
    MissedBlock,
    /// It lets the other side win at once, as a drop right below a threat does.
    OpensThreat,
    /// It lands right below a threat of the mover's own, which the other side then blocks.
    WastesThreat,
    /// It lets the other side come to a double threat.
    AllowsDoubleThreat,
    /// It lets the other side come to a threat, and a plan that leaves the mover without safe moves.
    AllowsZugzwang,
    /// It lets the other side come to a plan that wins or holds the draw.
    AllowsPlan,
    /// It gives something up in some other way, or by a line that there was no time to find.
    Mistake,
}

names! { Reason:
    Win "win", Block "block", DoubleThreat "double-threat", DoubleThreatAhead "double-threat-ahead",
    Zugzwang "zugzwang", ZugzwangAhead "zugzwang-ahead", ForcedWin "forced-win", Prevent "prevent",
    OnlyMove "only-move", Draw "draw", LongestDefence "longest-defence", Defence "defence", Estimate "estimate",
    Plan "plan", MissedWin "missed-win", MissedBlock "missed-block", OpensThreat "opens-threat",
    WastesThreat "wastes-threat", AllowsDoubleThreat "allows-double-threat", AllowsZugzwang "allows-zugzwang",
    AllowsPlan "allows-plan", Mistake "mistake"
}
