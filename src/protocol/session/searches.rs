//! The commands that take time.

use std::{ops::ControlFlow, time::Duration};

use super::Session;
use crate::{
    Engine, EngineError, Event, Game, Limits, Precision,
    protocol::{
        error::{Code, Error},
        host::Host,
        keyword::Keyword,
        reply::Reply,
        search_words::{Task, WrittenLimits},
        values::ValueWriter,
    },
    sys::time::{Instant, Timer},
};

type Listener<'a> = &'a mut dyn FnMut(Event) -> ControlFlow<()>;

/// How often work that has no depth to show says that it is alive.
const PULSE: Duration = Duration::from_millis(700);

impl Session {
    pub(super) fn search(&mut self, task: &Task, host: &dyn Host) -> Result<(), Error> {
        match task {
            Task::Go(..) if self.is_stale => {
                return Err(Code::BadPosition
                    .because("'go' has no game: the last position was refused; send another"));
            }
            Task::Go(strategy, limits) => {
                let choice =
                    self.think(task, Keyword::Go, limits, host, |engine, game, limits, listener| {
                        engine.choose(game, *strategy, limits, listener)
                    })?;
                _ = host.report(&Reply::BestMove(Some(choice.mv)));
            }
            Task::Play(strategy, limits) => {
                let choice =
                    self.think(task, Keyword::Play, limits, host, |engine, game, limits, listener| {
                        engine.choose(game, *strategy, limits, listener)
                    })?;
                self.game.play_all([choice.mv])?;
                self.announce(1, Keyword::Play, &choice.mv, host);
            }
            Task::Solve { precision, wants_line, limits } => {
                self.solve(task, *precision, *wants_line, limits, host)?
            }
            Task::Analyze(heuristic, limits) => {
                let analysis =
                    self.think(task, Keyword::Analyze, limits, host, |engine, game, limits, listener| {
                        engine.analyze(
                            game,
                            heuristic.unwrap_or_else(|| engine.strongest_heuristic(game.rules())),
                            limits,
                            listener,
                        )
                    })?;
                analysis
                    .moves
                    .into_iter()
                    .for_each(|value| host.send(&Reply::Value(value, self.value_writer())));
                _ = host.report(&Reply::Finished(Keyword::Analyze));
            }
            Task::Review(limits) => {
                self.think(task, Keyword::Review, limits, host, |engine, game, limits, listener| {
                    engine.review(game, limits, listener)
                })?;
                _ = host.report(&Reply::Finished(Keyword::Review));
            }
            Task::Hint(limits) => {
                let hint =
                    self.think(task, Keyword::Hint, limits, host, |engine, game, limits, listener| {
                        engine.hint(game, limits, listener)
                    })?;
                _ = host.report(&Reply::Hint(&hint));
            }
            Task::Why(written, limits) => {
                let mv = written.as_deref().map(|text| self.read_move(text)).transpose()?;
                let why =
                    self.think(task, Keyword::Why, limits, host, |engine, game, limits, listener| {
                        engine.why(game, mv, limits, listener)
                    })?;
                _ = host.report(&Reply::Why(&why, &self.game, self.value_writer()));
            }
            &Task::Puzzle { plies } => {
                self.game = self.think(
                    task,
                    Keyword::Puzzle,
                    &WrittenLimits::default(),
                    host,
                    |engine, game, limits, listener| engine.puzzle(game.rules(), plies, limits, listener),
                )?;
                self.game_changed(host);
                self.done(Keyword::Puzzle, Some(&format_args!("plies {plies}")), host);
            }
            &Task::Perft(depth) => {
                let (stop, mut pulse) = (host.begin_search(), Pulse::new(host));
                let nodes = self.game.perft(depth, || stop.is_requested() || pulse.beat().is_break());
                host.end_search(false);
                _ = host.report(&Reply::Perft { depth, nodes });
            }
        }
        Ok(())
    }

    fn solve(
        &mut self,
        task: &Task,
        precision: Precision,
        wants_line: bool,
        limits: &WrittenLimits,
        host: &dyn Host,
    ) -> Result<(), Error> {
        let started = Instant::now();
        let (solution, line) =
            self.think(task, Keyword::Solve, limits, host, |engine, game, limits, listener| {
                if wants_line {
                    engine.best_line(game, limits, listener).map(|found| (found.solution, found.moves))
                } else {
                    engine.solve(game, precision, limits, listener).map(|solution| (solution, None))
                }
            })?;
        let (line, elapsed) = (line.as_deref(), started.elapsed());
        _ = host.report(&Reply::Solved { solution, precision, line, elapsed, game: &self.game });
        Ok(())
    }

    /// Runs the engine with its events shown.
    fn think<T>(
        &mut self,
        task: &Task,
        keyword: Keyword,
        limits: &WrittenLimits,
        host: &dyn Host,
        work: impl FnOnce(&Engine, &Game, &Limits, Listener) -> Result<T, EngineError>,
    ) -> Result<T, Error> {
        // These visit many positions, so the depths and values on the way are not about the one on the board.
        let roams = matches!(task, Task::Review(_) | Task::Puzzle { .. });
        let shows_steps = !roams && !matches!(task, Task::Hint(_) | Task::Why(..));
        if !roams {
            self.require_open_game(keyword)?;
        }
        let limits = limits.for_game(&self.game)?;
        self.allocate(host);
        let (game, limits, mut pulse) = (&self.game, limits.stop(host.begin_search()), Pulse::new(host));
        let writer = self.value_writer();
        let outcome = work(&self.engine, game, &limits, &mut |event| match event {
            Event::Progress(progress) if shows_steps => host.report(&Reply::Progress(progress, writer)),
            Event::Valued(value) if shows_steps => host.report(&Reply::Value(value, writer)),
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
