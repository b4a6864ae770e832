//! Playing the games of a call, and taking in their results in order.
//!
//! The order is what makes the record and the sequential test the same at any concurrency.

use std::{
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use fourfall::internal::lock;
use fourfall::{
    Game, Rules,
    internal::{map_with_workers, terminal::FIRST_LEVEL},
};
use rand::{TryRng, rngs::SysRng};

use crate::{
    arguments::Arguments,
    commentary::{self, Commentary},
    conditions::Conditions,
    error::Stop,
    game::GameRunner,
    human,
    openings::{Openings, Source},
    output::{self, Progress},
    player::{Kind, PlayerSpec},
    record::Finished,
    record_file::RecordFile,
    schedule::{self, Fixture},
    settings::{Entrant, Pairing, Settings},
    summary,
    tally::Tally,
};

const SPRT_GAMES: u32 = 100_000;
/// How far each runner may run ahead of a slow game. It bounds the memory, and the games that a kill wastes.
const GAMES_AHEAD: usize = 8;

pub static INTERRUPTED: AtomicBool = AtomicBool::new(false);

type Fixtures = Box<dyn Iterator<Item = Fixture> + Send>;

/// A run whose settings, openings and record have all been checked.
pub struct Run {
    conditions: Arc<Conditions>,
    runners: usize,
    is_quiet: bool,
    results: Mutex<Results>,
}

struct Results {
    record: Option<RecordFile>,
    tally: Tally,
}

impl Run {
    /// The run, and the games that it has yet to play.
    pub fn prepare(arguments: &Arguments) -> Result<(Self, Fixtures), Stop> {
        let players = line_up(&arguments.players)?;
        let (mut settings, openings) = settle(arguments, &players)?;
        let mut begun = arguments.moves.as_deref().map(|moves| read_game(moves, &settings)).transpose()?;
        let (mut tally, mut unpaired) = (Tally::default(), None);
        let record = match &arguments.record {
            Some(path) if arguments.resume && path.exists() => {
                Some(RecordFile::resume(path, &mut settings, arguments.seed.is_none(), |game| {
                    tally.add(game);
                    unpaired = (!game.slot.ends_pair).then(|| (game.game.clone(), game.record.opening));
                })?)
            }
            Some(path) => Some(RecordFile::create(path, &settings)?),
            None => None,
        };
        let shows_boards =
            has_human(&players) || !arguments.quiet && (arguments.show || settings.total_games() == 1);
        let conditions = Conditions {
            players,
            names: output::names(&settings),
            settings: settings.clone(),
            shows_boards,
            shows_searches: arguments.show,
            delay: Duration::from_millis(arguments.delay),
            continuation: Mutex::default(),
            warned: Mutex::default(),
        };
        let (played, total) = (tally.score().games() as usize, settings.total_games() as usize);
        let last = if conditions.is_friendly() && played < total { usize::MAX } else { total };
        let fixtures = schedule::fixtures(openings, settings).take(last).skip(played);
        let fixtures = fixtures.map(move |fixture| {
            // An extended match may need longer openings, but a pair that is half played keeps its own.
            let kept = unpaired.take().filter(|_| fixture.slot.ends_pair);
            let kept = kept.and_then(|(mut game, opening)| game.goto(opening).ok().map(|()| (game, opening)));
            let (game, opening) = kept.unwrap_or((fixture.game, fixture.opening));
            Fixture { game: begun.take().unwrap_or(game), opening, ..fixture }
        });
        let runners = if shows_boards { 1 } else { arguments.concurrency.into() };
        let results = Mutex::new(Results { record, tally });
        Ok((
            Self { conditions: conditions.into(), runners, is_quiet: arguments.quiet, results },
            Box::new(fixtures),
        ))
    }

    /// After an error, games may still be running: the caller ends their processes.
    pub fn play(&self, fixtures: Fixtures) -> Result<(), Stop> {
        let Conditions { settings, shows_boards, .. } = &*self.conditions;
        self.check_test(&lock(&self.results).tally)?;
        if !self.is_quiet {
            output::heading(settings, self.conditions.has_human())?;
        }
        let progress = match (*shows_boards, self.is_quiet) {
            (true, _) if !commentary::tells_results() => Progress::Lines,
            (false, false) => Progress::bar(settings.total_games()),
            _ => Progress::Silent,
        };
        let new_runner = || {
            let mut runner = GameRunner::new(Arc::clone(&self.conditions));
            move |fixture, _| runner.play(fixture)
        };
        let window = GAMES_AHEAD * self.runners;
        let played = map_with_workers(self.runners, window, fixtures, new_runner, |game| {
            self.take_in(&game?, progress)
        });
        if let Err(Stop::Engine { .. }) = played
            && let Some(record) = lock(&self.results).record.take()
        {
            record.discard_if_blank();
        }
        played
    }

    fn take_in(&self, game: &Finished, progress: Progress) -> Result<(), Stop> {
        let Conditions { settings, names, shows_boards, .. } = &*self.conditions;
        let mut results = lock(&self.results);
        // The signal may have hit the engines too, and that is no forfeit.
        if INTERRUPTED.load(Ordering::Relaxed) {
            return Err(Stop::Interrupted);
        }
        results.record.as_mut().map(|record| record.append(&game.record)).transpose()?;
        results.tally.add(game);
        let score = results.tally.score();
        let pairs = results.tally.duel(Pairing::MATCH).trials.pairs;
        progress.announce(game, names, score, settings.sprt.map(|sprt| summary::ratio(pairs, sprt)))?;
        if *shows_boards {
            Commentary { names, slot: game.slot }.end(game)?;
        }
        self.check_test(&results.tally)?;
        drop(results);
        if self.conditions.is_friendly() && !settings.is_tournament() && game.record.game >= settings.games {
            if score.games() > 1 {
                output::say(format_args!("So far, for {}: {score}.", commentary::spoken(&names[0])))?;
            }
            return if human::ask_rematch()? { Ok(()) } else { Err(Stop::Quit) };
        }
        Ok(())
    }

    fn check_test(&self, tally: &Tally) -> Result<(), Stop> {
        let pairs = tally.duel(Pairing::MATCH).trials.pairs;
        self.conditions
            .settings
            .sprt
            .and_then(|sprt| pairs.decision(sprt))
            .map_or(Ok(()), |_| Err(Stop::Decided))
    }

    pub fn summarise(&self) -> Result<(), Stop> {
        let Conditions { settings, names, continuation, .. } = &*self.conditions;
        let Results { record, tally } = &mut *lock(&self.results);
        // After a signal nothing is dropped, and the record's lock would stay.
        *record = None;
        let mut lines = Vec::from_iter(lock(continuation).take());
        let is_rated = settings.is_tournament() || settings.games > 1 && !self.conditions.is_friendly();
        if is_rated && tally.score().games() > 0 {
            lines.extend(summary::lines(tally, settings, names));
        }
        output::close(lines, tally.score())
    }
}

fn has_human(players: &[PlayerSpec]) -> bool {
    players.iter().any(|player| player.kind == Kind::Human)
}

/// A person who comes alone gets an opponent.
fn line_up(given: &[PlayerSpec]) -> Result<Vec<PlayerSpec>, Stop> {
    match (given, format!("level={FIRST_LEVEL}").parse()) {
        ([human], Ok(opponent)) if has_human(given) => Ok(vec![human.clone(), opponent]),
        ([_], _) => Err(Stop::Call("a SECOND player is needed, such as human, random or level=4".into())),
        _ => Ok(given.to_vec()),
    }
}

/// Fills in what the command line leaves open.
fn settle(arguments: &Arguments, players: &[PlayerSpec]) -> Result<(Settings, Openings), Stop> {
    let is_at_once = arguments.players.len() == 1 || arguments.moves.is_some();
    let variant = match arguments.variant {
        None if has_human(players) && output::is_interactive() && !is_at_once => human::ask_variant()?,
        variant => variant.unwrap_or_default(),
    };
    let games = arguments.games.unwrap_or(if arguments.sprt.is_some() { SPRT_GAMES } else { 1 });
    let engines = players.iter().filter_map(|player| player.kind.engine()).count();
    let usual = if games > 1 && engines > 1 { Source::Random(4) } else { Source::None };
    let (openings, label) = arguments.openings.as_ref().unwrap_or(&usual).load(
        Rules::new(variant, arguments.size).with_connect(arguments.connect),
        arguments.columns_from,
        arguments.shuffle,
    )?;
    let seed = match arguments.seed {
        Some(seed) => seed,
        // Short enough to type, and for any reader of JSON to keep exactly.
        None => SysRng.try_next_u32().map_err(std::io::Error::other)?.into(),
    };
    let settings = Settings {
        variant,
        size: arguments.size,
        connect: arguments.connect,
        players: players
            .iter()
            .map(|player| Entrant { name: player.name.clone(), words: player.words.clone() })
            .collect(),
        gauntlet: arguments.gauntlet && players.len() > 2,
        games,
        seed,
        openings: label,
        max_moves: arguments.max_moves,
        timeout_ms: arguments.timeout,
        time_margin_ms: arguments.time_margin,
        sprt: arguments.sprt,
    };
    settings.check().map_err(Stop::Call)?;
    Ok((settings, openings))
}

/// The game of `--moves`.
fn read_game(moves: &str, settings: &Settings) -> Result<Game, Stop> {
    let fault = match Game::parse(moves, settings.rules()) {
        _ if settings.is_tournament() => "a game has two players".to_owned(),
        Ok(game) if game.variant() != settings.variant => format!("add --variant {}", game.variant()),
        Ok(game) if game.rules().connect() != settings.connect => {
            format!("add --connect {}", game.rules().connect())
        }
        Ok(game) if game.status().is_over() => "that game is over; leave out its last move".to_owned(),
        Ok(game) => return Ok(game),
        Err(error) => error.to_string(),
    };
    Err(Stop::Call(format!("--moves: {fault}")))
}
