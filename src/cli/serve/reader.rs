//! The thread that reads commands, and acts on those that cannot wait.

use std::{
    io::{self, Read},
    ops::ControlFlow,
    sync::Arc,
};

use super::{inbox::Inbox, output::Output};
use crate::{
    protocol::{Command, Reply, parse_line},
    text::{Line, Lines},
};

pub struct Reader {
    inbox: Arc<Inbox>,
    output: Arc<Output>,
    on_terminal: bool,
    /// A person or a runner who says `quit` means now. A script means after its searches.
    quit_stops: bool,
}

impl Reader {
    pub fn new(inbox: Arc<Inbox>, output: Arc<Output>, on_terminal: bool) -> Self {
        Self { inbox, output, on_terminal, quit_stops: on_terminal }
    }

    pub fn run(mut self, mut lines: Lines<impl Read>) {
        let input_ended = lines.try_for_each(|line| self.read(line)).is_continue();
        if input_ended && self.on_terminal {
            self.output.leave_prompt();
        }
        self.inbox.close();
    }

    fn read(&mut self, line: io::Result<Line>) -> ControlFlow<()> {
        match line.map(|line| line.text) {
            Ok(Ok(text)) if self.on_terminal && parse_line(&text).next().is_none() => {
                if self.inbox.is_idle() {
                    self.output.prompt();
                }
                return ControlFlow::Continue(());
            }
            Ok(Ok(text)) => parse_line(&text).try_for_each(|command| self.accept(command))?,
            Ok(Err(too_long)) => self.inbox.post(Command::too_long(too_long)),
            Err(error) => log::error!("the input cannot be read: {error}"),
        }
        self.inbox.deliver();
        ControlFlow::Continue(())
    }

    fn accept(&mut self, command: Command) -> ControlFlow<()> {
        log::debug!("received {command:?}");
        let is_last = command == Command::Quit;
        match command {
            Command::IsReady if self.inbox.is_only_searching() => {
                self.output.send(&Reply::ReadyOk);
                self.output.flush();
                return ControlFlow::Continue(());
            }
            Command::Handshake(_) => self.quit_stops = true,
            Command::Stop => self.inbox.stop_searches(),
            Command::Quit if self.quit_stops => self.inbox.stop_searches(),
            _ => {}
        }
        self.inbox.post(command);
        if is_last { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
