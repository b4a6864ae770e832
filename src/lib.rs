//! Connect Four and PopOut: the rules and an exact solver.

mod cli;
mod engine;
mod eval;
mod game;
mod protocol;
mod search;
mod solve;
mod text;
mod tune;

pub use game::{
    Column, DrawReason, FenError, Game, Move, MoveError, NoHistory, Player, Size, SizeError, Status,
    UnknownPlayer, UnknownVariant, Variant,
};

/// What the two programs of this package share. It is no part of the API and changes without notice.
#[doc(hidden)]
pub mod internal {
    pub mod cli {
        pub use crate::cli::{parse_problem, run};
    }
    pub mod protocol {
        pub use crate::protocol::parse_line;
    }
    pub mod game {
        pub use crate::game::*;
    }
    pub mod text {
        pub use crate::text::*;
    }
}
