//! The line protocol: text to commands, replies to text, and the [`Session`] between them.
//!
//! It asks its questions through the public [`Engine`](crate::Engine), as any other front does.

mod command;
mod error;
mod host;
mod keyword;
mod options;
mod reply;
mod search_words;
mod session;
mod values;
mod words;

pub use command::{Command, parse_line};
pub use error::{Code, Error};
pub use host::Host;
pub use keyword::{Help, Keyword};
pub use options::option_names;
pub use reply::Reply;
pub use search_words::{FOR_A_MOVE, Task, WrittenLimits};
pub use session::Session;
