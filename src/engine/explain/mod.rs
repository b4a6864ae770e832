//! Every sentence that the engine says about a move, and the reasons behind them.
//!
//! `hint` and `why` do the searching, and fill in a [`judgement`]. The [`sentence`] is made of that, of the [`effect`] that
//! the move and the reply have on the board, and of the [`outlook`] after them.

mod effect;
mod hint;
mod judgement;
mod outlook;
mod phrases;
mod reason;
mod sentence;
mod sequel;
mod why;

pub use hint::Hint;
pub use reason::Reason;
pub use why::Explanation;
