//! The commands that take time.

use std::{
    cell::Cell,
    time::{Duration, Instant},
};

use super::{Session, game_over};
use crate::{
    engine::{Engine, Event, Limits, Listener},
    game::{Game, WrittenMove, perft},
    protocol::{
        command::Task,
        error::{Code, Error},
        keyword::Keyword,
        output::Output,
        reply::Reply,
    },
    search::Stop,
};

impl Session<'_> {
    pub(super) fn search(&mut self, task: &Task, stop: &Stop) -> Result<(), Error> {
        let output = self.output;
        let started = Instant::now();
        match *task {
            Task::Go(..) if self.is_stale => {
                return Err(Code::BadPosition
                    .because("'go' has no game: the last position was refused; send another"));
            }
            Task::Go(strategy, limits) => {
                let best = self.think(Keyword::Go, &limits, stop, |engine, listener| {
                    engine.choose(strategy, &limits, stop.clone(), listener)
                })?;
                output.send(&Reply::BestMove(best));
            }
            Task::Play(strategy, limits) => {
                let best = self.think(Keyword::Play, &limits, stop, |engine, listener| {
                    engine.choose(strategy, &limits, stop.clone(), listener)
                })?;
                let mv = best.ok_or_else(|| game_over(Keyword::Play))?;
                self.make(&[WrittenMove { mv, row: None }], Keyword::Play, &mv)?;
            }
            Task::Solve(precision, limits) => {
                let solution = self.think(Keyword::Solve, &limits, stop, |engine, listener| {
                    engine.solve(precision, &limits, stop.clone(), listener)
                })?;
                let (elapsed, game) = (started.elapsed(), self.engine.game());
                output.send(&Reply::Solved { solution, precision, elapsed, game });
            }
            Task::Analyze(heuristic, limits) => {
                let values = self.think(Keyword::Analyze, &limits, stop, |engine, listener| {
                    engine.analyze(heuristic, &limits, stop.clone(), listener)
                })?;
                values.into_iter().for_each(|value| output.send(&Reply::Value(value, self.engine.game())));
                output.send(&Reply::Analyzed);
            }
            Task::Perft(depth) => {
                self.begin_search();
                let nodes = count_sequences(self.engine.game(), depth, stop, output);
                self.inbox.end_search();
                output.send(&Reply::Perft { depth, nodes });
            }
        }
        output.flush();
        Ok(())
    }

    /// Runs the engine with its events shown. An infinite search does not return before it is stopped.
    fn think<T>(
        &mut self,
        keyword: Keyword,
        limits: &Limits,
        stop: &Stop,
        work: impl FnOnce(&mut Engine, Listener) -> T,
    ) -> Result<T, Error> {
        self.require_open_game(keyword)?;
        self.allocate();
        self.begin_search();
        let (output, game) = (self.output, self.engine.game());
        let shown = Game::starting_at(game.variant(), *game.position());
        let outcome = work(&mut self.engine, &mut |event| match event {
            Event::Progress(progress) => tell(output, &Reply::Progress(progress), stop),
            Event::Valued(value) => tell(output, &Reply::Value(value, &shown), stop),
        });
        if limits.infinite {
            self.inbox.wait_for(stop);
        }
        self.inbox.end_search();
        Ok(outcome)
    }

    fn begin_search(&self) {
        for _ in 0..self.inbox.begin_search() {
            self.output.send(&Reply::ReadyOk);
        }
        self.output.flush();
    }
}

/// Sends a line at once. If nobody is listening any more, the search has no purpose.
fn tell(output: &Output, reply: &Reply, stop: &Stop) {
    output.send(reply);
    output.flush();
    if output.has_failed() {
        stop.request();
    }
}

fn count_sequences(game: &Game, depth: u32, stop: &Stop, output: &Output) -> Option<u64> {
    const CALLS_BETWEEN_LOOKS: u32 = 1 << 12;
    const HEARTBEAT: Duration = Duration::from_millis(900);
    let started = Instant::now();
    let (calls, last_told) = (Cell::new(0_u32), Cell::new(started));
    perft(game, depth, &|| {
        calls.set((calls.get() + 1) % CALLS_BETWEEN_LOOKS);
        if calls.get() == 0 && last_told.get().elapsed() >= HEARTBEAT {
            last_told.set(Instant::now());
            tell(output, &Reply::Counting { elapsed: started.elapsed() }, stop);
        }
        stop.is_requested()
    })
}
