//! Where replies go, from either thread.

use std::{
    fmt::Display,
    io::{self, BufWriter, Stdout, Write},
    sync::{Mutex, MutexGuard, PoisonError},
};

/// Replies to commands that were already waiting share one write. A thread flushes before it waits or searches.
pub struct Output {
    sink: Mutex<Sink>,
}

struct Sink {
    writer: BufWriter<Stdout>,
    failure: Option<io::Error>,
}

impl Output {
    pub fn new(stdout: Stdout) -> Self {
        Self { sink: Mutex::new(Sink { writer: BufWriter::new(stdout), failure: None }) }
    }

    pub fn send(&self, reply: &dyn Display) {
        self.write(|writer| writeln!(writer, "{reply}"));
    }

    pub fn flush(&self) {
        self.write(BufWriter::flush);
    }

    pub fn has_failed(&self) -> bool {
        self.lock().failure.is_some()
    }

    /// Flushes, and says why a write failed if any did.
    pub fn finish(&self) -> io::Result<()> {
        self.flush();
        self.lock().failure.take().map_or(Ok(()), Err)
    }

    fn write(&self, action: impl FnOnce(&mut BufWriter<Stdout>) -> io::Result<()>) {
        let sink = &mut *self.lock();
        if sink.failure.is_none() {
            sink.failure = action(&mut sink.writer).err();
        }
    }

    fn lock(&self) -> MutexGuard<'_, Sink> {
        self.sink.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
