//! What long work reports as it goes.

use std::{ops::ControlFlow, time::Duration};

use super::MoveReview;
use crate::{
    game::Move,
    value::{MoveValue, Value, Verdict},
};

/// What a listener hears.
///
/// ```
/// use std::ops::ControlFlow;
/// use fourfall::{Engine, Event, Game, Limits, Rules, Strategy, Variant};
///
/// // Think until the search is six plies deep.
/// let game = Game::new(Rules::new(Variant::Classic, "12x9".parse()?));
/// let choice = Engine::new().choose(&game, Strategy::Best, &Limits::new().infinite(), |event| match event {
///     Event::Progress(progress) if progress.depth >= 6 => ControlFlow::Break(()),
///     _ => ControlFlow::Continue(()),
/// })?;
/// assert!(choice.depth >= 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// The work has reached a new depth, or is still alive.
    Progress(Progress<'a>),
    /// An analysis knows more about a move than before.
    Valued(MoveValue),
    /// A PopOut proof has filled its part of the [table's memory](crate::Engine::set_hash), and can now find only short wins.
    OutOfMemory,
    /// A review has finished with a move.
    Reviewed(&'a MoveReview),
}

/// How far a search or a proof has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// The plies searched; in a proof, the length of the wins being looked for.
    pub depth: u32,
    /// The place of `line` among the best, from 1, if [several](crate::Engine::set_multi_pv) are reported.
    pub rank: Option<usize>,
    /// The value of `line` for the side to move. A proof has none to show until it is done.
    pub value: Option<Value>,
    /// The moves that both sides are expected to play, if there is a value.
    pub line: &'a [Move],
    /// The positions visited since the call began.
    pub nodes: u64,
    /// The time since then.
    pub elapsed: Duration,
    /// How the proof stands, when one proof of the position is all that was asked for.
    pub proof: Option<ProofState>,
}

/// How an unfinished proof stands. It settles one question at a time, each about wins of [`Progress::depth`] plies.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ProofState {
    /// The worst verdict that is still possible for the side to move.
    pub at_least: Verdict,
    /// The best.
    pub at_most: Verdict,
    /// A rough estimate of how much of the present question is done, from 0 to 1.
    pub fraction: f32,
}

impl ProofState {
    /// The fraction as a whole percentage, which stays below 100.
    pub fn percent(self) -> u32 {
        ((100.0 * self.fraction) as u32).min(99)
    }
}

/// A listener that ignores everything and never cancels.
pub fn silent(_: Event) -> ControlFlow<()> {
    ControlFlow::Continue(())
}
