//! Serving a program: lines in, and the protocol's lines out.

use std::{
    io::{self, BufWriter, Stdout, Write},
    ops::ControlFlow,
    process::ExitCode,
    sync::{Arc, Mutex},
    thread,
};

use super::inbox::Inbox;
use crate::{
    cli::common::Outcome,
    protocol::{Command, Host, Reply, Session},
    sys::{lock::lock, text::Lines, time::Stop},
};

/// What the two threads share.
struct Pipes {
    inbox: Inbox,
    /// Replies to commands that were already waiting share one write. After a failure it holds the error.
    output: Mutex<io::Result<BufWriter<Stdout>>>,
}

pub fn serve(strict: bool) -> Outcome {
    let pipes =
        Arc::new(Pipes { inbox: Inbox::default(), output: Mutex::new(Ok(BufWriter::new(io::stdout()))) });
    let shared = Arc::clone(&pipes);
    // It is never joined, since it may be waiting for input that will not come.
    thread::Builder::new().spawn(move || shared.read())?;

    let mut session = Session::new();
    let has_failed = |session: &Session| strict && session.has_refused;
    while let Some((command, stop)) = pipes.inbox.take(|| pipes.flush()) {
        if session.obey(&command, &Streams(&pipes, stop)).is_break()
            || has_failed(&session)
            || lock(&pipes.output).is_err()
        {
            break;
        }
    }
    pipes.flush();
    lock(&pipes.output).as_ref().map_err(|error| io::Error::new(error.kind(), error.to_string()))?;
    Ok(if has_failed(&session) { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

impl Pipes {
    fn read(&self) {
        let say_ready = || _ = Streams(self, Stop::default()).report(&Reply::ReadyOk);
        let lines = Lines::new(io::stdin())
            .map(|line| line.inspect_err(|error| log::error!("the input cannot be read: {error}")));
        _ = lines
            .map_while(Result::ok)
            .try_for_each(|line| self.inbox.accept(Command::of_line(line.text), say_ready));
        self.inbox.close();
    }

    /// Whether anyone is still listening.
    fn write(&self, action: impl FnOnce(&mut BufWriter<Stdout>) -> io::Result<()>) -> bool {
        let output = &mut *lock(&self.output);
        if let Ok(Err(error)) = output.as_mut().map(action) {
            *output = Err(error);
        }
        output.is_ok()
    }

    fn flush(&self) -> bool {
        self.write(BufWriter::flush)
    }
}

/// The surroundings of one command, with what stops its search.
struct Streams<'a>(&'a Pipes, Stop);

impl Host for Streams<'_> {
    fn send(&self, reply: &Reply) {
        self.0.write(|output| writeln!(output, "{reply}"));
    }

    /// If nobody is listening any more, the search has no purpose.
    fn report(&self, reply: &Reply) -> ControlFlow<()> {
        self.send(reply);
        if self.0.flush() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    fn begin_search(&self) -> Stop {
        self.0.inbox.begin_search(self);
        self.0.flush();
        self.1.clone()
    }

    fn end_search(&self, is_infinite: bool) {
        self.0.inbox.end_search((is_infinite && self.0.flush()).then_some(&self.1));
    }
}
