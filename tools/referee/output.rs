//! All that the referee prints. Text from outside passes through [`printable`].

use std::{
    fmt::Display,
    io::{self, IsTerminal, Write},
    sync::Mutex,
};

use fourfall::internal::lock;
use fourfall::{
    Connect, Player,
    internal::{Bar, MatchRecord, terminal::words},
};

use crate::{
    error::Stop,
    record::{Finished, Forfeit, Reason},
    settings::Settings,
    tally::Score,
    ugi::EngineError,
};

const MAX_NAME: usize = 80;
const MAX_LINE: usize = 1000;
const TAIL_LINES: usize = 10;

/// Whether the closing line has been printed. Games that were cut short may still be trying to show a board.
static CLOSED: Mutex<bool> = Mutex::new(false);
/// The bar of a match, while there is one.
static BAR: Mutex<Option<Bar>> = Mutex::new(None);

/// One short line that cannot steer a terminal.
fn printable(text: &str, limit: usize) -> String {
    let mut safe = String::new();
    for character in text.chars().take(limit) {
        match character {
            // Beside the controls: line separators, and the marks that turn text round.
            '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => safe.extend(character.escape_unicode()),
            _ if character.is_control() => safe.extend(character.escape_debug()),
            _ => safe.push(character),
        }
    }
    if text.chars().nth(limit).is_some() { safe + "..." } else { safe }
}

/// What to call the players, told apart if their names are the same.
pub fn names(settings: &Settings) -> Vec<String> {
    let names: Vec<_> = settings.players.iter().map(|player| printable(&player.name, MAX_NAME)).collect();
    MatchRecord::distinct_names(&Vec::from_iter(names.iter().map(String::as_str)))
}

fn write(text: &str, is_last: bool) -> Result<(), Stop> {
    let mut closed = lock(&CLOSED);
    if *closed {
        return Err(Stop::OutputClosed);
    }
    *closed = is_last;
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Err(Stop::OutputClosed),
        written => Ok(written?),
    }
}

pub fn say(line: impl Display) -> Result<(), Stop> {
    write(&format!("{line}\n"), false)
}

pub fn is_interactive() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

pub fn heading(settings: &Settings, has_human: bool) -> Result<(), Stop> {
    let Settings { variant, size, connect, seed, openings, .. } = settings;
    if has_human && is_interactive() {
        let length = if *connect == Connect::FOUR {
            String::new()
        } else {
            format!(", to {} in a row", connect.word())
        };
        return say(words::wrap(&format!(
            "Playing {variant} on {size}{length}. Besides moves, you can type undo, hint, help and quit."
        )));
    }
    let advice = if has_human { "\nType a column to drop a disc there, or help." } else { "" };
    say(format_args!("Playing {}, openings {openings}, seed {seed}{advice}", settings.rules()))
}

pub fn close(mut summary: Vec<String>, score: Score) -> Result<(), Stop> {
    if let Some(bar) = lock(&BAR).take() {
        bar.finish();
    }
    summary.push(score.closing_line() + "\n");
    write(&summary.join("\n"), true)
}

pub fn warn(message: impl Display) {
    write_error(format_args!("referee: {}", printable(&message.to_string(), MAX_LINE)));
}

fn write_error(line: impl Display) {
    let write = || _ = writeln!(io::stderr(), "{line}");
    lock(&BAR).as_ref().map_or_else(write, |bar| bar.suspend(write));
}

pub fn explain(stop: &Stop) {
    match stop {
        Stop::Quit | Stop::Decided | Stop::OutputClosed => {}
        Stop::Engine { error: EngineError::Misbehaviour(forfeit), .. } => warn_with_tail(stop, forfeit),
        _ => warn(stop),
    }
}

fn warn_with_tail(message: impl Display, forfeit: &Forfeit) {
    warn(message);
    let lines: Vec<_> = forfeit.stderr.lines().collect();
    for line in &lines[lines.len().saturating_sub(TAIL_LINES)..] {
        write_error(format_args!("  stderr: {}", printable(line, usize::MAX)));
    }
}

/// How finished games are announced.
#[derive(Clone, Copy)]
pub enum Progress {
    Silent,
    Lines,
    Bar,
}

impl Progress {
    /// A bar where there is a terminal to draw it on.
    pub fn bar(games: u32) -> Self {
        let bar = Bar::new(Some(games.into()), "games");
        if !bar.has_terminal() || !io::stdout().is_terminal() {
            return Self::Lines;
        }
        *lock(&BAR) = Some(bar);
        Self::Bar
    }

    /// `ratio` is where a sequential test stands.
    pub fn announce(
        self,
        game: &Finished,
        names: &[String],
        score: Score,
        ratio: Option<String>,
    ) -> Result<(), Stop> {
        let Finished { record, slot, .. } = game;
        let name = |colour: Player| format!("{colour} ({})", names[slot.player(colour)]);
        if let (Some(forfeit), Some(winner)) = (&record.forfeit, game.winner()) {
            warn_with_tail(
                format!("game {}: {} forfeits: {forfeit}", record.game, name(winner.opponent())),
                forfeit,
            );
        }
        let is_match = names.len() == 2;
        if let Some(bar) = &*lock(&BAR) {
            if is_match {
                bar.set_unit(format!("games, {}", ratio.as_ref().unwrap_or(&score.to_string())));
            }
            bar.set(score.games());
        }
        let result = match game.winner() {
            _ if !matches!(self, Self::Lines) => return Ok(()),
            Some(winner) if is_match => format!("{} wins", name(winner)),
            Some(winner) => format!("{} beats {}", name(winner), name(winner.opponent())),
            None if is_match => "draw".to_owned(),
            None => format!("{} and {} draw", name(Player::Red), name(Player::Black)),
        };
        say(format_args!("Game {}: {result} {}", record.game, ending(game)))?;
        ratio.filter(|_| slot.ends_pair).map_or(Ok(()), |ratio| say(format_args!("Score: {score}; {ratio}")))
    }
}

pub fn ending(Finished { record, game, .. }: &Finished) -> String {
    match (&record.forfeit, record.reason) {
        (Some(forfeit), _) => format!("by forfeit ({})", forfeit.cause),
        (None, Reason::Four | Reason::Forfeit) => format!("with {} in a line", game.rules().connect().word()),
        (None, Reason::Full) => "on a full board".into(),
        (None, Reason::Repetition) => "by repetition".into(),
        (None, Reason::MaxMoves) => "at the move limit".into(),
    }
}
