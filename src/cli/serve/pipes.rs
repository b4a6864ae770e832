//! Serving a program: lines in, and the protocol's lines out.

use std::{io, iter, ops::ControlFlow, process::ExitCode, sync::Arc, thread};

use super::{
    inbox::{Inbox, Queued},
    output::Output,
    reader::Reader,
};
use crate::{
    Stop,
    cli::common::Outcome,
    protocol::{Command, Host, Reply, Session, parse_line},
    sys::text::Lines,
};

pub fn serve(strict: bool) -> Outcome {
    let inbox = Arc::new(Inbox::default());
    let output = Arc::new(Output::new(io::stdout()));
    let shared = (Arc::clone(&inbox), Arc::clone(&output));
    // It is never joined, since it may be waiting for input that will not come.
    thread::Builder::new().spawn(move || read(&shared.0, &shared.1))?;

    let mut session = Session::new();
    let has_failed = |session: &Session| strict && session.has_refused;
    while let Some(Queued { item: command, stop }) = next_command(&inbox, &output) {
        let host = Streams { inbox: &inbox, output: &output, stop };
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

fn read(inbox: &Inbox<Command>, output: &Output) {
    let say_ready = &|| {
        output.send(&Reply::ReadyOk);
        output.flush();
    };
    let mut reader = Reader { inbox, say_ready, quit_stops: false };
    _ = Lines::new(io::stdin()).try_for_each(|line| match line.map(|line| line.text) {
        Ok(Ok(text)) => reader.accept(parse_line(&text)),
        Ok(Err(too_long)) => reader.accept(iter::once(Command::too_long(too_long))),
        Err(error) => {
            log::error!("the input cannot be read: {error}");
            ControlFlow::Break(())
        }
    });
    inbox.close();
}

fn next_command(inbox: &Inbox<Command>, output: &Output) -> Option<Queued<Command>> {
    let waiting = inbox.try_take();
    if waiting.is_none() {
        output.flush();
    }
    if output.has_failed() { None } else { waiting.or_else(|| inbox.take()) }
}

/// The surroundings of one command.
struct Streams<'a> {
    inbox: &'a Inbox<Command>,
    output: &'a Output,
    stop: Stop,
}

impl Host for Streams<'_> {
    fn send(&self, reply: &Reply) {
        self.output.send(reply);
    }

    /// If nobody is listening any more, the search has no purpose.
    fn report(&self, reply: &Reply) -> ControlFlow<()> {
        self.output.send(reply);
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
}
