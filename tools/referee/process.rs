//! A child process, as lines in and lines out. No wait is without a deadline and no buffer without a bound.
//!
//! A thread serves each of the three pipes, since that is the portable way to wait on one for a limited time.

use std::{
    collections::{BTreeMap, VecDeque},
    io::{self, BufRead, BufReader, Read, Write},
    process::{Child, Command, ExitStatus, Stdio},
    sync::{
        Arc, Mutex,
        atomic::{AtomicU64, Ordering},
        mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use fourfall::internal::lock;

use crate::platform;

pub const MAX_LINE_BYTES: usize = 64 << 10;
const QUEUED_LINES: usize = 64;
const TAIL_BYTES: usize = 2048;
/// How long a process may take to exit, once it was asked to or has closed its output.
const GRACE: Duration = Duration::from_millis(500);

/// Every child, by its number, so that any thread can end them all. It is `None` once one has.
static CHILDREN: Mutex<Option<BTreeMap<u64, Child>>> = Mutex::new(Some(BTreeMap::new()));
/// Numbers the children, since the system may reuse a process id at once.
static SPAWNED: AtomicU64 = AtomicU64::new(0);

/// Ends every child, and lets no other start.
pub fn kill_all() {
    let mut children = lock(&CHILDREN);
    children.take().into_iter().flat_map(BTreeMap::into_values).for_each(kill);
}

fn kill(mut child: Child) {
    platform::kill_descendants(&child);
    // These fail only if the child has gone already.
    _ = child.kill();
    _ = child.wait();
}

/// A running child. Dropping it kills it.
pub struct Process {
    id: u64,
    input: Option<SyncSender<String>>,
    output: Receiver<Vec<u8>>,
    tail: Arc<Mutex<VecDeque<u8>>>,
    tail_reader: JoinHandle<()>,
}

/// Why no line came.
pub enum NoLine {
    Deadline,
    TooLong,
    /// The output has ended: the process has exited, or has closed it.
    Ended(Option<ExitStatus>),
}

impl Process {
    /// The child must not outlive the calling thread: see [`platform::isolate`].
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        platform::isolate(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()));
        platform::bypass_shell(&mut command)?;
        let mut children = lock(&CHILDREN);
        let children = children.as_mut().ok_or(io::ErrorKind::Interrupted)?;
        let child = command.spawn()?;
        let id = SPAWNED.fetch_add(1, Ordering::Relaxed);
        let child = children.entry(id).or_insert(child);
        let (Some(stdin), Some(stdout), Some(stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };

        let (input, to_write) = sync_channel(QUEUED_LINES);
        let (lines, output) = sync_channel(QUEUED_LINES);
        let tail = Arc::default();
        let shared_tail = Arc::clone(&tail);
        thread::Builder::new().spawn(move || write_lines(stdin, &to_write))?;
        thread::Builder::new().spawn(move || read_lines(stdout, &lines))?;
        let tail_reader = thread::Builder::new().spawn(move || keep_tail(stderr, &shared_tail))?;
        Ok(Self { id, input: Some(input), output, tail, tail_reader })
    }

    /// Never waits. Lines for a process that has stopped reading are lost, and its silence tells.
    pub fn send(&self, lines: String) {
        log::debug!("to {}: {lines:?}", self.id);
        _ = self.input.as_ref().map(|input| input.try_send(lines));
    }

    pub fn receive(&self, patience: Duration) -> Result<Vec<u8>, NoLine> {
        match self.output.recv_timeout(patience) {
            Ok(line) if line.len() > MAX_LINE_BYTES => Err(NoLine::TooLong),
            Ok(line) => {
                log::debug!("from {}: {:?}", self.id, String::from_utf8_lossy(&line));
                Ok(line)
            }
            Err(RecvTimeoutError::Timeout) => {
                // A helper of the child may hold the output open after the child itself has gone.
                Err(self.exit_status().map_or(NoLine::Deadline, |status| NoLine::Ended(Some(status))))
            }
            Err(RecvTimeoutError::Disconnected) => Err(NoLine::Ended(within_grace(|| self.exit_status()))),
        }
    }

    /// Sends some last words, closes the input and gives the process a moment to exit.
    pub fn dismiss(&mut self, farewell: &str) {
        self.send(farewell.to_owned());
        self.input = None;
        within_grace(|| self.exit_status());
    }

    /// Kills the process, and returns the last of what it wrote to standard error.
    pub fn kill_for_tail(&mut self) -> String {
        self.kill();
        within_grace(|| self.tail_reader.is_finished().then_some(()));
        String::from_utf8_lossy(lock(&self.tail).make_contiguous()).trim_end().to_owned()
    }

    fn exit_status(&self) -> Option<ExitStatus> {
        match lock(&CHILDREN).as_mut().and_then(|children| children.get_mut(&self.id)) {
            Some(child) => child.try_wait().ok()?,
            None => Some(ExitStatus::default()),
        }
    }

    fn kill(&mut self) {
        // The lock is held throughout, so that `kill_all` cannot return while this child still lives.
        let mut children = lock(&CHILDREN);
        if let Some(child) = children.as_mut().and_then(|children| children.remove(&self.id)) {
            kill(child);
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
    }
}

fn within_grace<T>(mut poll: impl FnMut() -> Option<T>) -> Option<T> {
    let start = Instant::now();
    loop {
        match poll() {
            None if start.elapsed() < GRACE => thread::sleep(Duration::from_millis(1)),
            answer => return answer,
        }
    }
}

fn write_lines(mut stdin: impl Write, to_write: &Receiver<String>) {
    _ = to_write.iter().try_for_each(|lines| stdin.write_all(lines.as_bytes()));
}

fn read_lines(stdout: impl Read, lines: &SyncSender<Vec<u8>>) {
    let mut stdout = BufReader::new(stdout);
    loop {
        let mut line = Vec::new();
        let read = stdout.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line);
        if !matches!(read, Ok(1..)) || lines.send(line).is_err() {
            return;
        }
    }
}

fn keep_tail(mut stderr: impl Read, tail: &Mutex<VecDeque<u8>>) {
    let mut chunk = [0; 4 * TAIL_BYTES];
    while let Ok(count @ 1..) = stderr.read(&mut chunk) {
        let mut tail = lock(tail);
        tail.extend(&chunk[..count]);
        let excess = tail.len().saturating_sub(TAIL_BYTES);
        tail.drain(..excess);
    }
}
