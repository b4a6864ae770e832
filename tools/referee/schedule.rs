//! A match: its games shared out among tables, and their results taken back in order.
//!
//! The order is what makes the record and the sequential test the same at any concurrency.

use std::{
    collections::VecDeque,
    io,
    ops::ControlFlow,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
        mpsc::{Receiver, RecvTimeoutError, Sender, channel},
    },
    thread,
    time::Duration,
};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{
    error::Stop,
    game::{Conditions, Fixture, Table},
    lock::lock,
    openings::Openings,
    record::{GameRecord, Settings},
};

/// How far each table may run ahead of a slow game. It bounds the memory, and the games that a kill wastes.
const GAMES_AHEAD: usize = 8;

pub static INTERRUPTED: AtomicBool = AtomicBool::new(false);

type Played = Result<GameRecord, Stop>;

/// The games of a match. Each depends only on the settings and its number.
pub fn fixtures(openings: Openings, settings: &Settings) -> impl Iterator<Item = Fixture> + use<> {
    let mut seeds = Xoshiro256PlusPlus::seed_from_u64(settings.seed);
    // A sequential test usually ends long before its last game.
    let expected_pairs = if settings.sprt.is_some() { 1 } else { settings.games.div_ceil(2) as usize };
    let paired =
        openings.stream(seeds.random(), expected_pairs).flat_map(|opening| [opening.clone(), opening]);
    (1..=settings.games).zip(paired).map(move |(number, opening)| Fixture {
        number,
        opening,
        seed: seeds.random(),
    })
}

/// Plays the games and passes each to `each`, until that breaks. After a break or an error, games may still be
/// running: the caller ends their processes.
pub fn play(
    conditions: &Arc<Conditions>,
    mut fixtures: impl Iterator<Item = Fixture>,
    tables: usize,
    mut each: impl FnMut(&GameRecord) -> Result<ControlFlow<()>, Stop>,
) -> Result<(), Stop> {
    let (jobs, queue) = channel();
    let queue = Arc::new(Mutex::new(queue));
    let spawn = |_| {
        let (table, queue) = (Table::new(Arc::clone(conditions)), Arc::clone(&queue));
        thread::Builder::new().spawn(move || serve(table, &queue))
    };
    let workers = (0..tables).map(spawn).collect::<io::Result<Vec<_>>>()?;

    // A lone table waits for each result to be taken, so that its boards never overtake it.
    let window = if tables == 1 { 1 } else { GAMES_AHEAD * tables };
    let mut pending = VecDeque::new();
    loop {
        for fixture in fixtures.by_ref().take(window - pending.len()) {
            let (reply, result) = channel();
            _ = jobs.send((fixture, reply));
            pending.push_back(result);
        }
        let Some(result) = pending.pop_front() else { break };
        if each(&wait_for(&result)?)?.is_break() {
            return Ok(());
        }
    }
    drop(jobs);
    workers.into_iter().for_each(|worker| _ = worker.join());
    Ok(())
}

fn serve(mut table: Table, queue: &Mutex<Receiver<(Fixture, Sender<Played>)>>) {
    // A closure, so that the lock is free again before the game starts.
    let next = || lock(queue).recv();
    while let Ok((fixture, reply)) = next() {
        let played = table.play(fixture);
        let is_last = played.is_err();
        if reply.send(played).is_err() || is_last {
            return;
        }
    }
}

fn wait_for(result: &Receiver<Played>) -> Played {
    loop {
        let received = result.recv_timeout(Duration::from_millis(20));
        match received {
            // The signal may have hit the engines too, and that is no forfeit.
            _ if INTERRUPTED.load(Ordering::Relaxed) => return Err(Stop::Interrupted),
            Ok(played) => return played,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                return Err(io::Error::other("a game was cut short").into());
            }
        }
    }
}
