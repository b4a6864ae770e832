//! The line protocol: text to commands, replies to text, and the [`Session`] between them.
//!
//! It asks its questions through the public [`Engine`](crate::Engine), as any other front does. A new command
//! needs its words in `keyword.rs`, its handler in `session/dispatch.rs`, and perhaps a [`Reply`].

mod command;
mod error;
mod host;
mod keyword;

mod reply;
mod search_words;
mod session;
mod values;
mod words;

pub use command::Command;
pub use error::{Code, Error};
pub use host::Host;
pub use keyword::Keyword;

pub use reply::Reply;
pub use search_words::{FOR_A_MOVE, SearchWords};
pub use session::{Session, option_names};
pub use words::Words;
