//! The commands that take time.

use std::{ops::ControlFlow, time::Duration};

use super::Session;
use crate::{
    EngineError, Event, Move, Precision,
    protocol::{Code, Error, Host, Keyword, Reply, SearchWords, Words, values::ValueWriter},
    sys::time::{Instant, Timer},
};

/// How often work that has no depth to show says that it is alive.
const HEARTBEAT: Duration = Duration::from_millis(700);
const DEFAULT_PUZZLE_PLIES: u32 = 5;

impl Session {
    pub(super) fn search(&mut self, words: &mut Words, host: &dyn Host) -> Result<(), Error> {
        let keyword = words.keyword;
        let written = words.next_if(|word| keyword == Keyword::Why && Move::has_form(word));
        let read = SearchWords::read(words)?;
        if keyword == Keyword::Go && self.is_stale {
            return Err(
                Code::BadPosition.because("'go' has no game: the last position was refused; send another")
            );
        }
        let asked = written.map(|text| self.read_move(text)).transpose()?;
        if !matches!(keyword, Keyword::Review | Keyword::Puzzle) {
            self.require_open_game(keyword)?;
        }
        let (limits, started) = (read.limits(&self.game)?, Instant::now());
        self.allocate(host);
        let (engine, game, writer, limits) =
            (&self.engine, &self.game, self.value_writer(), &limits.stop(host.begin_search()));
        // The depths and values on the way of the others are not about the move on the board.
        let shows_steps = matches!(keyword, Keyword::Go | Keyword::Play | Keyword::Solve | Keyword::Analyze);
        let (listener, is_infinite) = (listener(shows_steps, writer, host), read.is_infinite());
        let report = |reply: &Reply| _ = host.report(reply);
        match keyword {
            Keyword::Go | Keyword::Play => {
                let mv =
                    ended(host, is_infinite, engine.choose(game, read.strategy()?, limits, listener))?.mv;
                if keyword == Keyword::Go {
                    report(&Reply::BestMove(Some(mv)));
                } else {
                    self.game.play_all([mv])?;
                    self.announce(1, keyword, &mv, host);
                }
            }
            Keyword::Solve => {
                let precision = if read.has("weak") { Precision::Weak } else { Precision::Exact };
                let (solution, line) = ended(
                    host,
                    is_infinite,
                    match read.has("pv") {
                        true => engine
                            .best_line(game, limits, listener)
                            .map(|found| (found.solution, found.moves)),
                        false => {
                            engine.solve(game, precision, limits, listener).map(|solution| (solution, None))
                        }
                    },
                )?;
                report(&Reply::Solved {
                    solution,
                    precision,
                    line: line.as_deref(),
                    elapsed: started.elapsed(),
                    game,
                });
            }
            Keyword::Analyze => {
                let heuristic = read.heuristic.unwrap_or_else(|| engine.strongest_heuristic(game.rules()));
                let analysis = ended(host, is_infinite, engine.analyze(game, heuristic, limits, listener))?;
                analysis.moves.into_iter().for_each(|value| host.send(&Reply::Value(value, writer)));
                report(&Reply::Finished(keyword));
            }
            Keyword::Review => ended(host, is_infinite, engine.review(game, limits, listener))
                .map(|_| report(&Reply::Finished(keyword)))?,
            Keyword::Hint => {
                report(&Reply::Hint(&ended(host, is_infinite, engine.hint(game, limits, listener))?))
            }
            Keyword::Why => report(&Reply::Why(
                &ended(host, is_infinite, engine.why(game, asked, limits, listener))?,
                game,
                writer,
            )),
            _ => {
                let plies = read.count("plies").unwrap_or(DEFAULT_PUZZLE_PLIES);
                self.game = ended(host, is_infinite, engine.puzzle(game.rules(), plies, limits, listener))?;
                self.game_changed(host);
                host.send(&Reply::Puzzle(plies, &self.game));
            }
        }
        Ok(())
    }

    pub(super) fn perft(&self, depth: u32, host: &dyn Host) {
        let (stop, started, mut timer) = (host.begin_search(), Instant::now(), Timer::every(HEARTBEAT));
        let nodes =
            self.game.perft(depth, || stop.is_requested() || beat(&mut timer, started, host).is_break());
        host.end_search(false);
        let result = nodes.map_or("stopped".into(), |nodes| format!("nodes {nodes}"));
        _ = host.report(&Reply::Line(&format_args!("ok perft {depth} {result}")));
    }
}

/// Ends a search, whatever came of it.
fn ended<T>(host: &dyn Host, is_infinite: bool, outcome: Result<T, EngineError>) -> Result<T, Error> {
    host.end_search(is_infinite && outcome.is_ok());
    Ok(outcome?)
}

fn listener(shows_steps: bool, writer: ValueWriter, host: &dyn Host) -> impl FnMut(Event) -> ControlFlow<()> {
    let (started, mut timer) = (Instant::now(), Timer::every(HEARTBEAT));
    move |event| match event {
        Event::Progress(progress) if shows_steps => host.report(&Reply::Progress(progress, writer)),
        Event::Valued(value) if shows_steps => host.report(&Reply::Value(value, writer)),
        Event::OutOfMemory => host.report(&Reply::Remark("a proof needs more memory; set a larger Hash")),
        Event::Reviewed(review) => {
            timer.restart();
            host.report(&Reply::Reviewed(review, ValueWriter { position: &review.position, ..writer }))
        }
        _ => beat(&mut timer, started, host),
    }
}

/// Prints the time, if that is due.
fn beat(timer: &mut Timer, started: Instant, host: &dyn Host) -> ControlFlow<()> {
    if timer.is_due() {
        host.report(&Reply::Alive { elapsed: started.elapsed() })
    } else {
        ControlFlow::Continue(())
    }
}
