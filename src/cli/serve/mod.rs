//! The protocol on standard input and output.
//!
//! Two threads share the work. The [`reader`] parses lines into the [`inbox`], and acts at once on what cannot wait:
//! `stop`, and `isready` during a search. The main thread hands the commands to a [`Session`] in order.

mod inbox;
mod output;
mod reader;

use std::{
    io::{self, IsTerminal},
    ops::ControlFlow,
    process::{self, ExitCode},
    sync::Arc,
    thread,
};

use inbox::{Inbox, Queued};
use output::Output;
use reader::Reader;

use super::{common::Outcome, signals};
use crate::{
    Ink, Stop,
    protocol::{Command, Host, Reply, Session},
    text::Lines,
};

const GREETING: &str = "Type a column (1-7) to drop a disc, play for the engine's move, help for more.";

/// Serves until the input ends. If `strict`, the first error ends it too.
pub fn run(strict: bool) -> Outcome {
    let terminal = (io::stdin().is_terminal() && io::stdout().is_terminal()).then(Ink::for_terminal);
    let inbox = Arc::new(Inbox::default());
    let output = Arc::new(Output::new(io::stdout()));
    if terminal.is_some() {
        catch_ctrl_c(Arc::clone(&inbox));
        output.send(&GREETING);
    }
    let reader = Reader::new(Arc::clone(&inbox), Arc::clone(&output), terminal.is_some());
    // It is never joined, since it may be waiting for input that will not come.
    thread::Builder::new().spawn(move || reader.run(Lines::new(io::stdin()).with_blanks()))?;

    let mut session = Session::new();
    let has_failed = |session: &Session| strict && session.has_refused;
    while let Some(Queued { command, stop }) = next_command(&inbox, &output, terminal.is_some()) {
        let host = Streams { inbox: &inbox, output: &output, terminal, stop };
        if session.obey(&command, &host).is_break() || has_failed(&session) {
            break;
        }
        if matches!(command, Command::Search(_)) {
            output.flush();
        }
    }
    output.finish()?;
    Ok(if has_failed(&session) { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

fn next_command(inbox: &Inbox, output: &Output, on_terminal: bool) -> Option<Queued> {
    let waiting = inbox.try_take();
    if waiting.is_none() {
        if on_terminal { output.prompt() } else { output.flush() }
    }
    if output.has_failed() { None } else { waiting.or_else(|| inbox.take()) }
}

/// Ctrl-C stops a search, and ends the program when there is none.
fn catch_ctrl_c(inbox: Arc<Inbox>) {
    let caught = signals::on_ctrl_c(move || {
        if !inbox.interrupt() {
            process::exit(signals::INTERRUPTED.into());
        }
    });
    if let Err(error) = caught {
        log::warn!("Ctrl-C will end the program even during a search: {error}");
    }
}

/// The surroundings of one command.
struct Streams<'a> {
    inbox: &'a Inbox,
    output: &'a Output,
    terminal: Option<Ink>,
    stop: Stop,
}

impl Host for Streams<'_> {
    fn send(&self, reply: &Reply) {
        self.output.send(reply);
    }

    /// If nobody is listening any more, the search has no purpose.
    fn report(&self, reply: &Reply) -> ControlFlow<()> {
        match reply {
            Reply::Progress(progress) if progress.proof.is_some() && self.terminal.is_some() => {
                self.output.show_proof(progress)
            }
            _ => self.output.send(reply),
        }
        self.output.flush();
        if self.output.has_failed() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn begin_search(&self) -> Stop {
        for _ in 0..self.inbox.begin_search() {
            self.output.send(&Reply::ReadyOk);
        }
        self.output.flush();
        self.stop.clone()
    }

    fn end_search(&self, is_infinite: bool) {
        if is_infinite && !self.output.has_failed() {
            self.inbox.wait_for(&self.stop);
        }
        self.inbox.end_search();
    }

    fn terminal(&self) -> Option<Ink> {
        self.terminal
    }
}
