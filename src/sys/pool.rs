//! Spreading a stream of jobs over threads, with the results in order and in bounded memory.

use std::{
    io,
    sync::{
        Arc, Mutex,
        atomic::{AtomicUsize, Ordering},
        mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel},
    },
    thread::{self, JoinHandle},
    time::Duration,
};

/// How many results may wait behind a slow job.
pub const WINDOW: usize = 1024;
/// How many jobs may wait for a thread.
const BACKLOG: usize = 16;
/// A job that seems alone may only be the first of many, which the feeder needs a moment to show.
const GRACE: Duration = Duration::from_millis(1);
/// How often a caller that waits for a result gets a turn.
const HEARTBEAT: Duration = Duration::from_millis(50);

struct Pool<T, U> {
    jobs: Mutex<Receiver<(T, SyncSender<U>)>>,
    /// The jobs that are waiting or running.
    unfinished: AtomicUsize,
    threads: usize,
}

/// Runs `work` on each job and hands the results to `emit` as they become due, until that fails.
///
/// `work` is told how many threads it may use: all of them for a job that is alone. After a failure the threads are not
/// joined, since they may be deep in a job or waiting for input.
pub fn map_in_order<T: Send + 'static, U: Send + 'static>(
    threads: usize,
    jobs: impl Iterator<Item = T> + Send + 'static,
    work: impl Fn(T, usize) -> U + Send + Sync + 'static,
    emit: impl FnMut(U) -> io::Result<()>,
) -> io::Result<()> {
    let work = Arc::new(work);
    let new_worker = || {
        let work = Arc::clone(&work);
        move |job, threads| work(job, threads)
    };
    map_with_workers(threads, WINDOW, jobs, new_worker, emit)
}

/// As `map_in_order`, for work that keeps something from job to job: each thread gets a worker of its own. No more
/// than `window` results wait behind a slow job. One thread is the caller's, and starts no job before it is due.
pub fn map_with_workers<T: Send + 'static, U: Send + 'static, W, E: From<io::Error>>(
    threads: usize,
    window: usize,
    mut jobs: impl Iterator<Item = T> + Send + 'static,
    new_worker: impl Fn() -> W,
    mut emit: impl FnMut(U) -> Result<(), E>,
) -> Result<(), E>
where
    W: FnMut(T, usize) -> U + Send + 'static,
{
    if threads == 1 {
        let mut worker = new_worker();
        return jobs.try_for_each(|job| emit(worker(job, 1)));
    }
    map_with_heartbeat(threads, window, jobs, new_worker, |result| result.map_or(Ok(()), &mut emit))
}

/// As `map_with_workers`, but the caller's thread does no job. While it waits, `emit` gets `None` twenty times a second.
pub fn map_with_heartbeat<T: Send + 'static, U: Send + 'static, W, E: From<io::Error>>(
    threads: usize,
    window: usize,
    mut jobs: impl Iterator<Item = T> + Send + 'static,
    new_worker: impl Fn() -> W,
    mut emit: impl FnMut(Option<U>) -> Result<(), E>,
) -> Result<(), E>
where
    W: FnMut(T, usize) -> U + Send + 'static,
{
    let (job_sender, job_receiver) = sync_channel(BACKLOG);
    let (slot_sender, slots) = sync_channel(window);
    let pool = Arc::new(Pool { jobs: Mutex::new(job_receiver), unfinished: AtomicUsize::new(0), threads });
    let mut workers = Vec::new();
    for _ in 0..threads {
        let (pool, mut worker) = (Arc::clone(&pool), new_worker());
        workers.push(spawn(move || while pool.work_on_one(&mut worker).is_some() {})?);
    }
    spawn(move || {
        jobs.try_for_each(|job| {
            let (result, slot) = sync_channel(1);
            pool.unfinished.fetch_add(1, Ordering::Relaxed);
            slot_sender.send(slot).ok()?;
            job_sender.send((job, result)).ok()
        });
    })?;
    while let Some(slot) = receive(&slots, || emit(None))? {
        let result = receive(&slot, || emit(None))?.ok_or_else(|| io::Error::other("a thread has failed"))?;
        emit(Some(result))?;
    }
    workers.into_iter().for_each(|worker| _ = worker.join());
    Ok(())
}

/// `None` if the sender is gone.
fn receive<T, E>(channel: &Receiver<T>, mut beat: impl FnMut() -> Result<(), E>) -> Result<Option<T>, E> {
    loop {
        match channel.recv_timeout(HEARTBEAT) {
            Err(RecvTimeoutError::Timeout) => beat()?,
            received => return Ok(received.ok()),
        }
    }
}

fn spawn(task: impl FnOnce() + Send + 'static) -> io::Result<JoinHandle<()>> {
    let failed = |error| io::Error::other(format!("cannot start a thread: {error}; ask for fewer at once"));
    thread::Builder::new().spawn(task).map_err(failed)
}

impl<T, U> Pool<T, U> {
    /// `None` when there are no more jobs, or nobody wants the results.
    fn work_on_one(&self, worker: &mut impl FnMut(T, usize) -> U) -> Option<()> {
        let (job, result) = self.jobs.lock().ok()?.recv().ok()?;
        let is_alone = || self.threads > 1 && self.unfinished.load(Ordering::Relaxed) == 1;
        if is_alone() {
            thread::sleep(GRACE);
        }
        let outcome = worker(job, if is_alone() { self.threads } else { 1 });
        self.unfinished.fetch_sub(1, Ordering::Relaxed);
        result.send(outcome).ok()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{Barrier, mpsc::channel};

    use super::*;

    fn results<T: Send + 'static>(
        jobs: impl Iterator<Item = T> + Send + 'static,
        work: impl Fn(T, usize) -> usize + Send + Sync + 'static,
    ) -> Vec<usize> {
        let mut all = Vec::new();
        let keep = |result| {
            all.push(result);
            Ok(())
        };
        map_in_order(2, jobs, work, keep).unwrap();
        all
    }

    #[test]
    fn results_keep_their_order_when_later_jobs_finish_first() {
        let meeting = Barrier::new(2);
        let work = move |job, _| {
            if job == 0 || job == 100 {
                meeting.wait();
            }
            job
        };
        assert_eq!(results(0..3000, work), Vec::from_iter(0..3000));
    }

    #[test]
    fn a_job_that_is_alone_gets_every_thread() {
        assert_eq!(results(0..1, |_, threads| threads), [2]);
    }

    #[test]
    fn a_result_comes_out_before_the_next_job_comes_in() {
        let (sender, jobs) = channel();
        sender.send(1).unwrap();
        let emit = |result| {
            if result < 5 {
                sender.send(result).map_err(io::Error::other)
            } else {
                Err(io::Error::other("five"))
            }
        };
        assert_eq!(
            map_in_order(2, jobs.into_iter(), |job, _| job + 1, emit).unwrap_err().to_string(),
            "five"
        );
    }
}
