//! Connect Four and PopOut: the rules and an exact solver.
//!
//! ```
//! use fourfall::{Column, Game, Move, Player, Size, Solver, Status, Variant, Verdict};
//!
//! let mut game = Game::new(Variant::Classic, Size::STANDARD);
//! for index in [3, 3, 2, 2] {
//!     game.play(Move::Drop(Column::from_index(index)))?;
//! }
//! assert_eq!(game.fen(), "7/7/7/7/2bb3/2rr3 r");
//!
//! // Red makes three in a row with both ends open.
//! let solver = Solver::default();
//! assert_eq!(solver.solve(&game, None).map(|found| found.verdict), Some(Verdict::Win { plies: Some(3) }));
//! while let Some(best) = solver.solve(&game, None).and_then(|found| found.best) {
//!     game.play(best)?;
//! }
//! assert_eq!(game.status(), Status::Won(Player::Red));
//!
//! game.undo(3)?;
//! assert_eq!(game.status(), Status::Turn(Player::Red));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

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
pub use solve::{Solution, Solver, Verdict};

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
        pub use crate::game::{
            AnySize, Cells128, Diagram, DrawReason, Game, Ink, Move, Player, Position, SetupError, Size,
            Status, Variant, is_header, parse_moves, parse_position,
        };
    }
    pub mod solve {
        pub use crate::solve::Book;
    }
    pub mod text {
        pub use crate::text::{LineTooLong, Lines, Quoted, nearest};
    }
}
