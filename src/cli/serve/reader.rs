//! The reading thread's part: it queues commands, and acts on those that cannot wait.

use std::ops::ControlFlow;

use super::inbox::{Inbox, Queueable};
use crate::protocol::Command;

pub struct Reader<'a, R> {
    pub inbox: &'a Inbox<R>,
    /// Answers an `isready` that comes during a search.
    pub say_ready: &'a dyn Fn(),
    /// A person or a runner who says `quit` means now. A script means after its searches.
    pub quit_stops: bool,
}

impl<R: Queueable> Reader<'_, R> {
    /// Takes the commands of one line. `Break` means that no more are to be read.
    pub fn accept(&mut self, mut line: impl Iterator<Item = R>) -> ControlFlow<()> {
        line.try_for_each(|item| self.accept_one(item))?;
        self.inbox.deliver();
        ControlFlow::Continue(())
    }

    fn accept_one(&mut self, item: R) -> ControlFlow<()> {
        item.command().inspect(|command| log::debug!("received {command:?}"));
        let is_last = item.command() == Some(&Command::Quit);
        match item.command() {
            Some(Command::IsReady) if self.inbox.is_only_searching() => {
                (self.say_ready)();
                return ControlFlow::Continue(());
            }
            Some(Command::Handshake(_)) => self.quit_stops = true,
            Some(Command::Stop) => self.inbox.stop_searches(),
            Some(Command::Quit) if self.quit_stops => self.inbox.stop_searches(),
            _ => {}
        }
        self.inbox.post(item);
        if is_last { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
