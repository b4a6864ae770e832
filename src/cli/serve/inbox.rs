//! The commands that wait their turn, between the thread that reads them and the one that runs them.

use std::{
    collections::VecDeque,
    ops::ControlFlow,
    sync::{Condvar, Mutex, MutexGuard, PoisonError},
};

use crate::{
    Stop,
    protocol::{Command, Host, Keyword, Reply},
    sys::lock::lock,
};

/// How far the reader runs ahead of quick commands, in bytes. It is small so that a long script takes no memory.
const READ_AHEAD: usize = 128 << 10;
/// How far it runs ahead of a search, where a `stop` may lie behind what is waiting.
const READ_AHEAD_OF_SEARCH: usize = 16 << 20;

/// A command, and what ends the search that it leads to.
pub type Queued = (Command, Stop);

/// About how many bytes a waiting command takes.
fn weight(command: &Command) -> usize {
    2 * size_of::<Queued>() + command.text.as_ref().map_or(0, String::len)
}

#[derive(Default)]
struct State {
    waiting: VecDeque<Queued>,
    weight: usize,
    is_searching: bool,
    is_closed: bool,
    /// A person or a runner who says `quit` means now. A script means after its searches.
    quit_stops: bool,
    /// Shared by the searches sent since the last `stop`.
    stop: Stop,
    /// Ends the last command, if that is an infinite search.
    infinite: Option<Stop>,
    /// Waking a thread costs a system call, so it is done only for one that sleeps.
    session_sleeps: bool,
    reader_sleeps: bool,
}

impl State {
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

    /// Ends every search posted so far, and none posted later.
    fn stop_searches(&mut self) {
        self.end_infinite_search();
        std::mem::take(&mut self.stop).request();
    }

    fn pop_if(&mut self, wanted: impl Fn(&Command) -> bool) -> Option<Queued> {
        self.weight -= weight(&self.waiting.front().filter(|(command, _)| wanted(command))?.0);
        self.waiting.pop_front()
    }
}

#[derive(Default)]
pub struct Inbox {
    state: Mutex<State>,
    for_session: Condvar,
    for_reader: Condvar,
}

/// The reader's side.
impl Inbox {
    pub fn for_a_person() -> Self {
        Self { state: Mutex::new(State { quit_stops: true, ..State::default() }), ..Self::default() }
    }

    /// Takes the commands of one line, and acts on those that cannot wait. `say_ready` answers an `isready` that comes during a
    /// search. `Break` means that no more are to be read.
    pub fn accept(&self, commands: Vec<Command>, say_ready: impl Fn()) -> ControlFlow<()> {
        for command in commands {
            log::debug!("received {command:?}");
            let (mut state, is_last) = (lock(&self.state), command.is(Keyword::Quit));
            state.quit_stops |= command.is(Keyword::Ugi);
            if command.is(Keyword::Stop) || is_last && state.quit_stops {
                state.stop_searches();
            }
            if command.is(Keyword::IsReady) && state.is_searching && state.waiting.is_empty() {
                drop(state);
                say_ready();
            } else {
                self.post(state, command);
            }
            if is_last {
                return ControlFlow::Break(());
            }
        }
        self.wake_session(&mut lock(&self.state));
        ControlFlow::Continue(())
    }

    /// Adds a command, and then waits until there is room for another.
    fn post(&self, mut state: MutexGuard<State>, command: Command) {
        if !command.is(Keyword::IsReady) {
            state.end_infinite_search();
        }
        let stop = if command.is_infinite() {
            state.infinite.insert(Stop::default()).clone()
        } else {
            state.stop.clone()
        };
        state.weight += weight(&command);
        state.waiting.push_back((command, stop));
        while state.weight > state.capacity() {
            self.wake_session(&mut state);
            state.reader_sleeps = true;
            state = self.for_reader.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
    }

    /// Stops the searches, if there is any work under way, and says whether there was.
    pub fn interrupt(&self) -> bool {
        let mut state = lock(&self.state);
        let is_working = !state.is_idle();
        if is_working {
            state.stop_searches();
            self.wake_session(&mut state);
        }
        is_working
    }

    pub fn is_idle(&self) -> bool {
        lock(&self.state).is_idle()
    }

    /// No more commands will come.
    pub fn close(&self) {
        let mut state = lock(&self.state);
        state.is_closed = true;
        state.end_infinite_search();
        self.wake_session(&mut state);
    }
}

/// The session's side.
impl Inbox {
    /// The next command, or `None` when there will be no more. Before it waits it calls `catch_up`, which says whether anyone
    /// still listens.
    pub fn take(&self, catch_up: impl FnOnce() -> bool) -> Option<Queued> {
        if lock(&self.state).waiting.is_empty() && !catch_up() {
            return None;
        }
        let mut state = self.sleep_until(|state| state.is_closed || !state.waiting.is_empty());
        let queued = state.pop_if(|_| true);
        // Waiting for plenty of room lets the reader work in long runs.
        if state.weight <= state.capacity() / 2 {
            self.wake_reader(&mut state);
        }
        queued
    }

    /// Marks the start of a search, and answers the `isready` commands that are next in line.
    pub fn begin_search(&self, host: &dyn Host) {
        let mut state = lock(&self.state);
        state.is_searching = true;
        let count = std::iter::from_fn(|| state.pop_if(|command| command.is(Keyword::IsReady))).count();
        self.wake_reader(&mut state);
        drop(state);
        (0..count).for_each(|_| host.send(&Reply::ReadyOk));
    }

    /// Marks its end, which for an infinite search comes only with its stop.
    pub fn end_search(&self, infinite: Option<&Stop>) {
        self.sleep_until(|_| infinite.is_none_or(Stop::is_requested)).is_searching = false;
    }

    fn sleep_until(&self, is_time: impl Fn(&State) -> bool) -> MutexGuard<'_, State> {
        let mut state = lock(&self.state);
        while !is_time(&state) {
            state.session_sleeps = true;
            state = self.for_session.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
        state.session_sleeps = false;
        state
    }

    fn wake_session(&self, state: &mut State) {
        if std::mem::take(&mut state.session_sleeps) {
            self.for_session.notify_one();
        }
    }

    fn wake_reader(&self, state: &mut State) {
        if std::mem::take(&mut state.reader_sleeps) {
            self.for_reader.notify_one();
        }
    }
}
