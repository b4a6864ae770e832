//! Connect Four and PopOut on any board, with three to six in a row: the rules, an exact solver, opponents, and explanations.
//!
//! A [`Game`] has its [`Rules`] and the moves so far. A [`Position`] is the board alone, for a search of your own. An
//! [`Engine`] answers questions about any game, within [`Limits`]:
//!
//! | To get | Call |
//! |---|---|
//! | a move, at full strength or at a [`Level`] | [`Engine::choose`] |
//! | a proof | [`Engine::solve`], [`Engine::prove`], [`Engine::prove_each`], [`Engine::best_line`] |
//! | a [`Value`] for every move, proved or estimated | [`Engine::analyze`] |
//! | reasons and grades | [`Engine::hint`], [`Engine::why`], [`Engine::review`], [`Game::threats`] |
//! | something to practise on | [`Engine::puzzle`] |
//! | games from moves, grids, arrays, links and tables | [`Reader`] |
//! | the line protocol, without a process | [`Session`] |
//!
//! ```
//! use fourfall::{Engine, Game, Limits, Strategy, Value, silent};
//!
//! let mut game: Game = "4433".parse()?;
//! let choice = Engine::new().choose(&game, Strategy::Best, &Limits::new(), silent)?;
//! assert_eq!(choice.value, Value::Win { plies: Some(3) });
//! game.play(choice.mv)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A ply is one move of one side.
//!
//! # Features
//!
//! All are on by default.
//!
//! - `cli` brings what the programs need. Without it the library has no arguments, signals or terminal, and builds
//!   for `wasm32-unknown-unknown`.
//! - `web` brings what `fourfall-web` needs, and adds nothing to the library.
//! - `deep-book` builds in the classic book past eight plies, nearly 6 MiB. Without it, the file
//!   `src/book/classic-7x6-deep.book` can be loaded later as a [`Book`].

#![warn(missing_docs)]
// The fitting of weights and the parts of the protocol that serve standard input are reached only from the programs.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod book;
#[cfg(feature = "cli")]
mod cli;
mod engine;
mod eval;
mod game;
#[cfg(feature = "cli")]
mod proof;
mod protocol;
mod reader;
mod search;
mod solver;
mod sys;
#[cfg(feature = "cli")]
mod train;
mod value;

pub use book::{Book, BookError};
pub use engine::{
    Analysis, BestLine, Choice, Engine, EngineError, Event, Explanation, Grade, Hint, Limits, MoveReview,
    MoveVerdicts, Progress, ProofState, Reason, Strategy, silent,
};
pub use eval::{
    Heuristic, Term,
    net::{Network, NetworkError},
};
pub use game::{
    Cell, Column, Connect, ConnectError, Diagram, DrawReason, Game, IllegalMove, Ink, Move, MoveError,
    NoHistory, ParseRulesError, Played, Player, Position, PositionKey, Rules, Size, SizeError, Status,
    Threat, UnknownPlayer, UnknownVariant, Variant,
    notation::{FenError, FenErrorKind, ParseGameError, ParseGameErrorKind, ParseMoveError, WrittenMove},
};
pub use protocol::Session;
pub use reader::{Carried, ColumnsFrom, Entries, Entry, Expected, ReadError, ReadErrorKind, Reader, Reading};
pub use search::{Clock, Level, UnknownLevel, minimax::Pruning};
pub use solver::{Plan, PlanPart, PlanRule, Precision, Solution};
pub use sys::{memory::NoMemory, text::UnknownName, time::Stop};
pub use value::{MoveValue, ParseVerdictError, Value, Verdict, Wdl};

/// What the programs, the Python package and the fuzzers share. It is no part of the API and changes without notice.
#[doc(hidden)]
pub mod internal {
    #[cfg(feature = "cli")]
    pub use crate::{
        cli::{Bar, columns_from, on_any_ending, run, terminal},
        eval::net::{CellRows, Features, PHASES, View},
        proof::checker::check as check_certificate,
        train::selfplay::{Label, Record, SelfPlay, Snapshot},
    };
    pub use crate::{
        engine::{
            bench::run as bench,
            generate::{DistinctPositions, Play, Playout},
        },
        reader::replay::{MatchRecord, RecordError},
        sys::{
            file::Reservation,
            lock::lock,
            pool::{WINDOW, map_with_heartbeat, map_with_workers},
            text::{Lines, Quoted, nearest},
        },
    };
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
