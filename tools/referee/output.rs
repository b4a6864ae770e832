//! All that the referee prints. Text from outside passes through [`printable`].

use std::{
    fmt::Display,
    io::{self, IsTerminal, Write},
    sync::Mutex,
};

use fourfall::{Game, Ink, Player};
use indicatif::{ProgressBar, ProgressStyle};

use crate::{
    error::Stop,
    lock::lock,
    record::{Entrant, Forfeit, GameRecord, Reason, Settings},
    tally::Score,
    ugi::EngineError,
};

const MAX_NAME: usize = 80;
const MAX_LINE: usize = 1000;
const TAIL_LINES: usize = 10;

/// Whether the closing line has been printed. Games that were cut short may still be trying to show a board.
static CLOSED: Mutex<bool> = Mutex::new(false);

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
pub fn names(players: &[Entrant; 2]) -> [String; 2] {
    let [first, second] = players.each_ref().map(|player| printable(&player.name, MAX_NAME));
    if first == second { [first + " #1", second + " #2"] } else { [first, second] }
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

/// Leaves the cursor on the line if someone's typing will end it.
pub fn prompt(text: &str) -> Result<(), Stop> {
    if is_interactive() { write(text, false) } else { say(text.trim_end()) }
}

pub fn is_interactive() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

pub fn board(caption: &str, game: &Game) -> Result<(), Stop> {
    let ink = if io::stdout().is_terminal() { Ink::for_terminal() } else { Ink::Plain };
    say(format_args!("\n{caption}\n{}", game.diagram(ink)))
}

pub fn heading(
    Settings { variant, size, seed, openings, .. }: &Settings,
    has_human: bool,
) -> Result<(), Stop> {
    let advice = if has_human { "\nType a column to drop a disc there, or help." } else { "" };
    say(format_args!("Playing {variant} {size}, openings {openings}, seed {seed}{advice}"))
}

pub fn close(mut summary: Vec<String>, score: Score) -> Result<(), Stop> {
    summary.push(score.closing_line() + "\n");
    write(&summary.join("\n"), true)
}

pub fn warn(message: impl Display) {
    _ = writeln!(io::stderr(), "referee: {}", printable(&message.to_string(), MAX_LINE));
}

pub fn explain(stop: &Stop) {
    match stop {
        Stop::Quit | Stop::OutputClosed => {}
        Stop::Engine { error: EngineError::Misbehaviour(forfeit), .. } => warn_with_tail(stop, forfeit),
        _ => warn(stop),
    }
}

fn warn_with_tail(message: impl Display, forfeit: &Forfeit) {
    warn(message);
    let lines: Vec<_> = forfeit.stderr.lines().collect();
    for line in &lines[lines.len().saturating_sub(TAIL_LINES)..] {
        _ = writeln!(io::stderr(), "  stderr: {}", printable(line, usize::MAX));
    }
}

/// How finished games are announced.
pub enum Progress {
    Silent,
    Lines,
    Bar(ProgressBar),
}

impl Progress {
    /// A bar where there is a terminal to draw it on.
    pub fn bar(done: u64, games: u32) -> Self {
        match ProgressStyle::with_template("{bar:20} {pos}/{len}, {msg}, {eta} left") {
            Ok(style) if io::stdout().is_terminal() && io::stderr().is_terminal() => {
                let bar = ProgressBar::new(games.into()).with_style(style).with_position(done);
                bar.reset_eta();
                if bar.is_hidden() { Self::Lines } else { Self::Bar(bar) }
            }
            _ => Self::Lines,
        }
    }

    pub fn announce(&self, game: &GameRecord, names: &[String; 2], score: Score) -> Result<(), Stop> {
        let name = |colour: Player| format!("{colour} ({})", names[game.seat_of(colour).index()]);
        if let (Some(forfeit), Some(winner)) = (&game.forfeit, game.winner()) {
            let message = format!("game {}: {} forfeits: {forfeit}", game.game, name(winner.opponent()));
            match self {
                Self::Bar(bar) => bar.suspend(|| warn_with_tail(message, forfeit)),
                _ => warn_with_tail(message, forfeit),
            }
        }
        match self {
            Self::Silent => {}
            Self::Lines => {
                let result = game.winner().map_or("draw".to_owned(), |winner| name(winner) + " wins");
                say(format_args!("Game {}: {result} {}", game.game, manner(game)))?;
            }
            Self::Bar(bar) => {
                bar.set_message(score.to_string());
                bar.set_position(score.games());
            }
        }
        Ok(())
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Self::Bar(bar) = self {
            bar.finish_and_clear();
        }
    }
}

fn manner(game: &GameRecord) -> String {
    match (&game.forfeit, game.reason) {
        (Some(forfeit), _) => format!("by forfeit ({})", forfeit.cause),
        (None, Reason::Four | Reason::Forfeit) => "with four in a line".into(),
        (None, Reason::Full) => "on a full board".into(),
        (None, Reason::Repetition) => "by repetition".into(),
        (None, Reason::MaxMoves) => "at the move limit".into(),
    }
}
