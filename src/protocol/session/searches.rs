//! The commands that take time.

use std::{ops::ControlFlow, time::Duration};

use super::Session;
use crate::{
    Engine, EngineError, Event, Game, Limits,
    protocol::{
        error::{Code, Error},
        host::Host,
        keyword::Keyword,
        reply::Reply,
        search_words::Task,
        values::ValueWriter,
    },
    sys::time::{Instant, Timer},
};

type Listener<'a> = &'a mut dyn FnMut(Event) -> ControlFlow<()>;

/// How often work that has no depth to show says that it is alive.
const PULSE: Duration = Duration::from_millis(700);

impl Session {
    pub(super) fn search(&mut self, task: &Task, host: &dyn Host) -> Result<(), Error> {
        let (keyword, started) = (task.keyword(), Instant::now());
        if keyword == Keyword::Go && self.is_stale {
            return Err(
                Code::BadPosition.because("'go' has no game: the last position was refused; send another")
            );
        }
        let report = |reply: &Reply| _ = host.report(reply);
        match *task {
            Task::Go(strategy, _) | Task::Play(strategy, _) => {
                let mv = self
                    .think(task, host, |engine, game, limits, hear| {
                        engine.choose(game, strategy, limits, hear)
                    })?
                    .mv;
                if keyword == Keyword::Go {
                    report(&Reply::BestMove(Some(mv)));
                } else {
                    self.game.play_all([mv])?;
                    self.announce(1, keyword, &mv, host);
                }
            }
            Task::Solve { precision, wants_line, .. } => {
                let (solution, line) = self.think(task, host, |engine, game, limits, hear| {
                    if wants_line {
                        engine.best_line(game, limits, hear).map(|found| (found.solution, found.moves))
                    } else {
                        engine.solve(game, precision, limits, hear).map(|solution| (solution, None))
                    }
                })?;
                let (line, elapsed) = (line.as_deref(), started.elapsed());
                report(&Reply::Solved { solution, precision, line, elapsed, game: &self.game });
            }
            Task::Analyze(heuristic, _) => {
                let heuristic =
                    heuristic.unwrap_or_else(|| self.engine.strongest_heuristic(self.game.rules()));
                let analysis = self.think(task, host, |engine, game, limits, hear| {
                    engine.analyze(game, heuristic, limits, hear)
                })?;
                analysis
                    .moves
                    .into_iter()
                    .for_each(|value| host.send(&Reply::Value(value, self.value_writer())));
                report(&Reply::Finished(keyword));
            }
            Task::Review(_) => {
                self.think(task, host, |engine, game, limits, hear| engine.review(game, limits, hear))?;
                report(&Reply::Finished(keyword));
            }
            Task::Hint(_) => {
                let hint =
                    self.think(task, host, |engine, game, limits, hear| engine.hint(game, limits, hear))?;
                report(&Reply::Hint(&hint));
            }
            Task::Why(ref written, _) => {
                let mv = written.as_deref().map(|text| self.read_move(text)).transpose()?;
                let why =
                    self.think(task, host, |engine, game, limits, hear| engine.why(game, mv, limits, hear))?;
                report(&Reply::Why(&why, &self.game, self.value_writer()));
            }
            Task::Puzzle { plies } => {
                self.game = self.think(task, host, |engine, game, limits, hear| {
                    engine.puzzle(game.rules(), plies, limits, hear)
                })?;
                self.game_changed(host);
                self.done(keyword, Some(&format_args!("plies {plies}")), host);
            }
            Task::Perft(depth) => {
                let (stop, mut pulse) = (host.begin_search(), Pulse::new(host));
                let nodes = self.game.perft(depth, || stop.is_requested() || pulse.beat().is_break());
                host.end_search(false);
                report(&Reply::Perft { depth, nodes });
            }
        }
        Ok(())
    }

    /// Runs the engine with its events shown.
    fn think<T>(
        &mut self,
        task: &Task,
        host: &dyn Host,
        work: impl FnOnce(&Engine, &Game, &Limits, Listener) -> Result<T, EngineError>,
    ) -> Result<T, Error> {
        // The depths and values on the way of these are not about the one on the board.
        let visits_other_positions = matches!(task, Task::Review(_) | Task::Puzzle { .. });
        let shows_steps = !visits_other_positions && !matches!(task, Task::Hint(_) | Task::Why(..));
        if !visits_other_positions {
            self.require_open_game(task.keyword())?;
        }
        let limits = task.limits().map_or(Ok(Limits::new()), |limits| limits.for_game(&self.game))?;
        self.allocate(host);
        let (game, limits, mut pulse) = (&self.game, limits.stop(host.begin_search()), Pulse::new(host));
        let writer = self.value_writer();
        let outcome = work(&self.engine, game, &limits, &mut |event| match event {
            Event::Progress(progress) if shows_steps => host.report(&Reply::Progress(progress, writer)),
            Event::Valued(value) if shows_steps => host.report(&Reply::Value(value, writer)),
            Event::OutOfMemory => host.report(&Reply::Remark("a proof needs more memory; set a larger Hash")),
            Event::Reviewed(review) => {
                pulse.timer.restart();
                host.report(&Reply::Reviewed(review, ValueWriter { position: &review.position, ..writer }))
            }
            _ => pulse.beat(),
        });
        host.end_search(task.is_infinite() && outcome.is_ok());
        Ok(outcome?)
    }
}

/// Prints the time now and then.
struct Pulse<'a> {
    host: &'a dyn Host,
    started: Instant,
    timer: Timer,
}

impl<'a> Pulse<'a> {
    fn new(host: &'a dyn Host) -> Self {
        Self { host, started: Instant::now(), timer: Timer::every(PULSE) }
    }

    fn beat(&mut self) -> ControlFlow<()> {
        if self.timer.is_due() {
            self.host.report(&Reply::Alive { elapsed: self.started.elapsed() })
        } else {
            ControlFlow::Continue(())
        }
    }
}
