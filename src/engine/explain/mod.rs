//! Every sentence that the engine says about a move, and the reasons behind them.

mod hint;
mod judgement;
mod phrases;
mod reason;
mod sequel;
#[cfg(test)]
mod tests;
mod why;

pub use hint::Hint;
pub use reason::Reason;
pub use why::Explanation;
