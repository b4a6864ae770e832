//! The summary of records, and their games shown again.

use std::{ops::ControlFlow, path::Path, time::Duration};

use fourfall::internal::Quoted;

use crate::{
    arguments::Arguments,
    commentary::{self, Commentary},
    error::Stop,
    output::{self, Progress},
    record::Finished,
    record_file,
    settings::Settings,
    summary,
    tally::{Score, Tally},
};

pub fn report(arguments: &Arguments) -> Result<(), Stop> {
    let mut tally = Tally::default();
    let mut records: Vec<(&Path, Settings)> = Vec::new();
    for path in &arguments.report {
        let mut shown = Ok(());
        let settings = record_file::read(path, |settings, game| {
            tally.add(game);
            if arguments.show {
                shown = replay(game, settings, Duration::from_millis(arguments.delay));
            }
            if shown.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        shown?;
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
    let Some((_, mut settings)) = records.into_iter().next() else { return Ok(()) };
    settings.sprt = arguments.sprt.or(settings.sprt);
    settings.check().map_err(Stop::Call)?;
    output::close(summary::lines(&tally, &settings, &output::names(&settings)), tally.score())
}

fn replay(game: &Finished, settings: &Settings, delay: Duration) -> Result<(), Stop> {
    let names = &output::names(settings);
    Commentary { names, slot: game.slot }.replay(game, delay)?;
    let progress = if commentary::tells_results() { Progress::Silent } else { Progress::Lines };
    progress.announce(game, names, Score::default(), None)
}

/// Players go by name here, since another machine may keep a program at another path.
fn is_same_contest(one: &Settings, other: &Settings) -> bool {
    let [names, other_names] =
        [one, other].map(|settings| settings.players.iter().map(|player| &player.name));
    names.eq(other_names) && (one.rules(), one.gauntlet) == (other.rules(), other.gauntlet)
}
