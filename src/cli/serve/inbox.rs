//! The commands that wait their turn, between the thread that reads them and the one that runs them.

use std::{
    collections::VecDeque,
    sync::{Condvar, Mutex, MutexGuard, PoisonError},
};

use crate::{Stop, protocol::Command};

/// How far the reader runs ahead of quick commands, in bytes. It is small so that a long script takes no memory.
const READ_AHEAD: usize = 128 << 10;
/// How far it runs ahead of a search, where a `stop` may lie behind what is waiting.
const READ_AHEAD_OF_SEARCH: usize = 16 << 20;

/// What can wait its turn: a command of the protocol, or one that a terminal adds.
pub trait Queueable {
    /// The protocol's command, if it is one.
    fn command(&self) -> Option<&Command>;
}

impl Queueable for Command {
    fn command(&self) -> Option<&Command> {
        Some(self)
    }
}

/// A command or an instruction, and what ends the search that it leads to.
pub struct Queued<R> {
    pub item: R,
    pub stop: Stop,
}

impl<R: Queueable> Queued<R> {
    /// About how many bytes it holds.
    fn weight(&self) -> usize {
        size_of::<Self>()
            + match self.item.command() {
                Some(
                    Command::Move(text) | Command::BareMove(text) | Command::Pop(text) | Command::Load(text),
                ) => text.len(),
                Some(Command::Position { fen, moves }) => fen.as_ref().map_or(0, String::len) + moves.len(),
                Some(Command::Refused(_, error)) => error.message.capacity(),
                Some(Command::Search(task)) => size_of_val(&**task) + task.text_bytes(),
                Some(Command::SetOption(setting)) => setting.text_bytes(),
                _ => size_of::<Self>(),
            }
    }
}

struct State<R> {
    waiting: VecDeque<Queued<R>>,
    weight: usize,
    is_searching: bool,
    is_closed: bool,
    /// Shared by the searches sent since the last `stop`.
    stop: Stop,
    /// Ends the last command, if that is an infinite search.
    infinite: Option<Stop>,
    /// Waking a thread costs a system call, so it is done only for one that sleeps.
    session_sleeps: bool,
    reader_sleeps: bool,
}

impl<R: Queueable> State<R> {
    fn capacity(&self) -> usize {
        if self.is_searching { READ_AHEAD_OF_SEARCH } else { READ_AHEAD }
    }

    fn is_idle(&self) -> bool {
        self.session_sleeps && !self.is_searching
    }

    fn end_infinite_search(&mut self) {
        if let Some(stop) = self.infinite.take() {
            stop.request();
        }
    }

    fn stop_searches(&mut self) {
        self.end_infinite_search();
        std::mem::take(&mut self.stop).request();
    }

    fn pop_if(&mut self, wanted: impl Fn(&R) -> bool) -> Option<Queued<R>> {
        self.weight -= self.waiting.front().filter(|queued| wanted(&queued.item))?.weight();
        self.waiting.pop_front()
    }
}

pub struct Inbox<R> {
    state: Mutex<State<R>>,
    for_session: Condvar,
    for_reader: Condvar,
}

type Guard<'a, R> = MutexGuard<'a, State<R>>;

impl<R> Default for Inbox<R> {
    fn default() -> Self {
        let state = State {
            waiting: VecDeque::new(),
            weight: 0,
            is_searching: false,
            is_closed: false,
            stop: Stop::default(),
            infinite: None,
            session_sleeps: false,
            reader_sleeps: false,
        };
        Self { state: Mutex::new(state), for_session: Condvar::new(), for_reader: Condvar::new() }
    }
}

/// The reader's side.
impl<R: Queueable> Inbox<R> {
    /// Adds a command, and then waits until there is room for another. The session may sleep until [`Self::deliver`].
    pub fn post(&self, item: R) {
        let mut state = self.lock();
        if item.command() != Some(&Command::IsReady) {
            state.end_infinite_search();
        }
        let stop = match item.command() {
            Some(Command::Search(task)) if task.is_infinite() => {
                state.infinite.insert(Stop::default()).clone()
            }
            _ => state.stop.clone(),
        };
        let queued = Queued { item, stop };
        state.weight += queued.weight();
        state.waiting.push_back(queued);
        while state.weight > state.capacity() {
            self.wake_session(&mut state);
            state.reader_sleeps = true;
            state = self.for_reader.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
    }

    pub fn deliver(&self) {
        self.wake_session(&mut self.lock());
    }

    /// Ends every search posted so far, and none posted later.
    pub fn stop_searches(&self) {
        self.lock().stop_searches();
    }

    /// Stops the searches, if there is any work under way, and says whether there was.
    pub fn interrupt(&self) -> bool {
        let mut state = self.lock();
        let is_working = !state.is_idle();
        if is_working {
            state.stop_searches();
            self.wake_session(&mut state);
        }
        is_working
    }

    /// Whether a search is running with nothing waiting behind it.
    pub fn is_only_searching(&self) -> bool {
        let state = self.lock();
        state.is_searching && state.waiting.is_empty()
    }

    pub fn is_idle(&self) -> bool {
        self.lock().is_idle()
    }

    /// No more commands will come.
    pub fn close(&self) {
        let mut state = self.lock();
        state.is_closed = true;
        state.end_infinite_search();
        self.wake_session(&mut state);
    }
}

/// The session's side.
impl<R: Queueable> Inbox<R> {
    /// The next command, if one is waiting.
    pub fn try_take(&self) -> Option<Queued<R>> {
        self.pop(&mut self.lock())
    }

    /// The next command, or `None` when there will be no more.
    pub fn take(&self) -> Option<Queued<R>> {
        self.pop(&mut self.sleep_until(|state| state.is_closed || !state.waiting.is_empty()))
    }

    /// Marks the start of a search, and takes the `isready` commands that are next in line. It returns their number.
    pub fn begin_search(&self) -> usize {
        let mut state = self.lock();
        state.is_searching = true;
        let count =
            std::iter::from_fn(|| state.pop_if(|item| item.command() == Some(&Command::IsReady))).count();
        self.wake_reader(&mut state);
        count
    }

    pub fn wait_for(&self, stop: &Stop) {
        drop(self.sleep_until(|_| stop.is_requested()));
    }

    pub fn end_search(&self) {
        self.lock().is_searching = false;
    }
}

impl<R: Queueable> Inbox<R> {
    fn lock(&self) -> Guard<'_, R> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn pop(&self, state: &mut State<R>) -> Option<Queued<R>> {
        let queued = state.pop_if(|_| true);
        // Waiting for plenty of room lets the reader work in long runs.
        if state.weight <= state.capacity() / 2 {
            self.wake_reader(state);
        }
        queued
    }

    fn sleep_until(&self, is_time: impl Fn(&State<R>) -> bool) -> Guard<'_, R> {
        let mut state = self.lock();
        while !is_time(&state) {
            state.session_sleeps = true;
            state = self.for_session.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
        state.session_sleeps = false;
        state
    }

    fn wake_session(&self, state: &mut State<R>) {
        if std::mem::take(&mut state.session_sleeps) {
            self.for_session.notify_one();
        }
    }

    fn wake_reader(&self, state: &mut State<R>) {
        if std::mem::take(&mut state.reader_sleeps) {
            self.for_reader.notify_one();
        }
    }
}
