//! The line protocol: text to commands, replies to text, and the loop between them.
//!
//! Two threads share the work. The reader parses lines into the [`inbox`], and acts at once on what cannot wait:
//! `stop`, and `isready` during a search. The [`session`] takes commands out in order and runs each to its end.

mod command;
mod error;
mod inbox;
mod keyword;
mod options;
mod output;
mod reader;
mod reply;
mod search_words;
mod session;
mod words;

use std::{
    io::{self, IsTerminal},
    process,
    sync::Arc,
    thread,
};

pub use command::parse_line;
use inbox::Inbox;
use output::Output;
use reader::Reader;
pub use session::Ending;
use session::Session;

use crate::{game::Ink, text::Lines};

/// Serves standard input and output until the input ends. If `strict`, the first error ends it too.
pub fn serve(strict: bool) -> io::Result<Ending> {
    let on_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
    let inbox = Arc::new(Inbox::default());
    let output = Arc::new(Output::new(io::stdout()));
    if on_terminal {
        catch_interrupts(Arc::clone(&inbox));
    }
    let reader = Reader::new(Arc::clone(&inbox), Arc::clone(&output), on_terminal);
    // It is never joined, since it may be waiting for input that will not come.
    thread::Builder::new().spawn(move || reader.run(Lines::new(io::stdin()).with_blanks()))?;
    Session::new(&inbox, &output, on_terminal.then(Ink::for_terminal)).run(strict)
}

/// Ctrl-C stops a search, and ends the program when there is none.
fn catch_interrupts(inbox: Arc<Inbox>) {
    const INTERRUPTED: i32 = 130;
    let caught = ctrlc::set_handler(move || {
        if !inbox.interrupt() {
            process::exit(INTERRUPTED);
        }
    });
    if let Err(error) = caught {
        log::warn!("Ctrl-C will end the program even during a search: {error}");
    }
}
