//! The line protocol: text to commands, replies to text, and the [`Session`] between them.
//!
//! It uses only what the crate's root makes public, and the helpers in `text` and `time`.

mod command;
mod error;
mod host;
mod keyword;
mod options;
mod reply;
mod search_words;
mod session;
mod words;

pub use command::{Command, parse_line};
pub use error::{Code, Error};
pub use host::Host;
pub use keyword::Keyword;
pub use options::option_names;
pub use reply::Reply;
pub use search_words::{FOR_A_MOVE, Task, WrittenLimits};
pub use session::Session;
