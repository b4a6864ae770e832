//! The two things that the referee does: play games, and report on records.

use std::{ops::ControlFlow, path::Path, sync::Arc, time::Duration};

use fourfall::internal::Quoted;
use rand::{TryRng, rngs::SysRng};

use crate::{
    arguments::Arguments,
    error::Stop,
    game::{Conditions, Fixture},
    human,
    openings::{Openings, Source},
    output::{self, Progress},
    player::{Kind, PlayerSpec},
    record::{Entrant, Settings},
    record_file::{self, RecordFile},
    schedule,
    tally::Tally,
};

const SPRT_GAMES: u32 = 100_000;

/// A run whose settings, openings and record have all been checked.
pub struct Run {
    conditions: Arc<Conditions>,
    fixtures: Box<dyn Iterator<Item = Fixture>>,
    tables: usize,
    is_quiet: bool,
    record: Option<RecordFile>,
    tally: Tally,
}

impl Run {
    pub fn prepare(arguments: &Arguments, players: [&PlayerSpec; 2]) -> Result<Self, Stop> {
        let has_human = players.iter().any(|player| player.kind == Kind::Human);
        let (mut settings, openings) = settle(arguments, players, has_human)?;
        let mut tally = Tally::default();
        let record = match &arguments.record {
            Some(path) if arguments.resume && path.exists() => {
                Some(RecordFile::resume(path, &mut settings, arguments.seed.is_none(), |game| {
                    tally.add(game)
                })?)
            }
            Some(path) => Some(RecordFile::create(path, &settings)?),
            None => None,
        };
        let shows_boards = has_human || !arguments.quiet && (arguments.show || settings.games == 1);
        Ok(Self {
            fixtures: Box::new(schedule::fixtures(openings, &settings).skip(tally.score().games() as usize)),
            tables: if shows_boards { 1 } else { arguments.concurrency.into() },
            is_quiet: arguments.quiet,
            record,
            tally,
            conditions: Arc::new(Conditions {
                kinds: players.map(|player| player.kind.clone()),
                names: output::names(&settings.players),
                settings,
                shows_boards,
                delay: Duration::from_millis(arguments.delay),
            }),
        })
    }

    pub fn play(&mut self) -> Result<(), Stop> {
        let Self { conditions, fixtures, tables, is_quiet, record, tally } = self;
        let Conditions { settings, names, kinds, shows_boards, .. } = &**conditions;
        let is_decided =
            |tally: &Tally| settings.sprt.is_some_and(|sprt| tally.pairs.decision(sprt).is_some());
        if is_decided(tally) {
            return Ok(());
        }
        let has_human = kinds.contains(&Kind::Human);
        if !*is_quiet {
            output::heading(settings, has_human)?;
        }
        let progress = match (*shows_boards, *is_quiet) {
            (true, _) => Progress::Lines,
            (false, true) => Progress::Silent,
            (false, false) => Progress::bar(tally.score().games(), settings.games),
        };
        let played = schedule::play(conditions, fixtures, *tables, |game| {
            record.as_mut().map(|record| record.append(game)).transpose()?;
            tally.add(game);
            progress.announce(game, names, tally.score())?;
            Ok(if is_decided(tally) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        });
        if let Err(Stop::Engine { .. }) = played
            && let Some(record) = record.take()
        {
            record.discard_if_blank();
        }
        played
    }

    pub fn summarise(&self) -> Result<(), Stop> {
        let Conditions { settings, names, .. } = &*self.conditions;
        let is_match = settings.games > 1 && self.tally.score().games() > 0;
        let summary = if is_match { self.tally.summary(names, settings.sprt) } else { Vec::new() };
        output::close(summary, self.tally.score())
    }
}

/// Fills in what the command line leaves open.
fn settle(
    arguments: &Arguments,
    players: [&PlayerSpec; 2],
    has_human: bool,
) -> Result<(Settings, Openings), Stop> {
    let variant = match arguments.variant {
        None if has_human && output::is_interactive() => human::ask_variant()?,
        variant => variant.unwrap_or_default(),
    };
    let games = arguments.games.unwrap_or(if arguments.sprt.is_some() { SPRT_GAMES } else { 1 });
    let is_engine_match = games > 1 && players.iter().all(|player| matches!(player.kind, Kind::Engine(_)));
    let usual = if is_engine_match { Source::Random(4) } else { Source::None };
    let (openings, label) = arguments.openings.as_ref().unwrap_or(&usual).load(variant, arguments.size)?;
    let seed = match arguments.seed {
        Some(seed) => seed,
        // Short enough to type, and for any reader of JSON to keep exactly.
        None => SysRng.try_next_u32().map_err(std::io::Error::other)?.into(),
    };
    let settings = Settings {
        variant,
        size: arguments.size,
        players: players.map(|player| Entrant { name: player.name.clone(), words: player.words.clone() }),
        games,
        seed,
        openings: label,
        max_moves: arguments.max_moves,
        timeout_ms: arguments.timeout,
        time_margin_ms: arguments.time_margin,
        sprt: arguments.sprt,
    };
    Ok((settings, openings))
}

pub fn report(arguments: &Arguments) -> Result<(), Stop> {
    let mut tally = Tally::default();
    let mut records: Vec<(&Path, Settings)> = Vec::new();
    for path in &arguments.report {
        let settings = record_file::read(path, |game| tally.add(game))?;
        if let Some((other, _)) = records.iter().find(|(_, other)| !is_same_contest(other, &settings)) {
            return Err(Stop::Unrelated(other.into(), path.clone()));
        }
        let draw = |settings: &Settings| (settings.seed, settings.openings.clone());
        if let Some((other, _)) = records.iter().find(|(_, other)| draw(other) == draw(&settings)) {
            let [other, path] = [Quoted::path(other), Quoted::path(path)];
            output::warn(format_args!("{other} and {path} have the same seed, so games may count twice"));
        }
        records.push((path, settings));
    }
    let summary = records.first().map(|(_, settings)| {
        tally.summary(&output::names(&settings.players), arguments.sprt.or(settings.sprt))
    });
    output::close(summary.unwrap_or_default(), tally.score())
}

/// Players go by name here, since another machine may keep a program at another path.
fn is_same_contest(one: &Settings, other: &Settings) -> bool {
    let same_names = one.players.iter().zip(&other.players).all(|(one, other)| one.name == other.name);
    same_names && (one.variant, one.size) == (other.variant, other.size)
}
