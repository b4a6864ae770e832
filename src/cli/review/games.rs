//! The games of a file: one a line, or a match record as `docs/referee.md` describes it.

use std::io::{self, Read};

use serde::Deserialize;

use crate::{
    EngineError, Game, ParseGameError, Size, Variant,
    text::{LineTooLong, Lines, Quoted, is_header},
};

const RECORD_FORMAT: &str = "fourfall-referee";
const RECORD_VERSION: u64 = 1;

pub struct NamedGame {
    /// Counted from 1, with the lines that could not be read.
    pub number: u64,
    /// Red's name and black's, from a match record.
    pub players: Option<[String; 2]>,
    pub game: Game,
}

/// What is wrong with a line.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    TooLong(#[from] LineTooLong),
    #[error(transparent)]
    Game(#[from] ParseGameError),
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error("{0} has no moves to review; give the moves of a game, or the line that export gives")]
    NoMoves(Quoted),
    #[error("this JSON is no part of a match record, whose first line has the settings")]
    NotARecord,
    #[error(
        "the record has version {0}, and this release reads version {RECORD_VERSION}; use a later release"
    )]
    Version(u64),
    #[error("the record is damaged at character {0} of this line")]
    Damaged(usize),
    #[error("the record's {0} is neither a variant nor a size")]
    Rules(Quoted),
}

impl From<serde_json::Error> for Fault {
    fn from(error: serde_json::Error) -> Self {
        Self::Damaged(error.column())
    }
}

#[derive(Deserialize)]
struct Header {
    format: Option<String>,
    version: Option<u64>,
}

#[derive(Deserialize)]
struct FirstLine {
    settings: Settings,
}

#[derive(Deserialize)]
struct Settings {
    variant: String,
    size: String,
    players: [Entrant; 2],
}

#[derive(Deserialize)]
struct Entrant {
    name: String,
}

#[derive(Deserialize)]
struct GameLine {
    game: u64,
    red: String,
    fen: Option<String>,
    moves: String,
}

struct Record {
    variant: Variant,
    size: Size,
    players: [String; 2],
}

/// Each game with the number of its line.
pub struct Games<R> {
    lines: Lines<R>,
    variant: Variant,
    size: Size,
    record: Option<Record>,
    count: u64,
}

impl<R: Read> Games<R> {
    /// `variant` and `size` are for plain lists of moves.
    pub fn new(source: R, variant: Variant, size: Size) -> Self {
        Self { lines: Lines::new(source).with_json(), variant, size, record: None, count: 0 }
    }

    /// The game of a line, or `None` for a header.
    fn read(&mut self, text: &str) -> Result<Option<NamedGame>, Fault> {
        if text.starts_with('{') {
            return self.read_json(text);
        }
        if self.count == 0 && is_header(text) {
            return Ok(None);
        }
        self.count += 1;
        let game = Game::parse(text.trim_matches('"'), self.variant, self.size)?;
        if game.moves().len() == 0 {
            return Err(Fault::NoMoves(Quoted::new(text)));
        }
        Ok(Some(NamedGame { number: self.count, players: None, game }))
    }

    fn read_json(&mut self, text: &str) -> Result<Option<NamedGame>, Fault> {
        let Header { format, version } = serde_json::from_str(text)?;
        if format.is_some() {
            self.record = None;
            self.record = Some(match (format.as_deref(), version) {
                (Some(RECORD_FORMAT), Some(RECORD_VERSION)) => {
                    serde_json::from_str::<FirstLine>(text)?.settings.checked()?
                }
                (Some(RECORD_FORMAT), Some(version)) => return Err(Fault::Version(version)),
                _ => return Err(Fault::NotARecord),
            });
            return Ok(None);
        }
        let Record { variant, size, players } = self.record.as_ref().ok_or(Fault::NotARecord)?;
        let GameLine { game: number, red, fen, moves } = serde_json::from_str(text)?;
        let exported = fen.map(|fen| format!("newgame {variant} ; position fen {fen} moves {moves}"));
        let game = Game::parse(&exported.unwrap_or(moves), *variant, *size)?;
        let mut players = players.clone();
        players.rotate_left(usize::from(red != "first"));
        Ok(Some(NamedGame { number, players: Some(players), game }))
    }
}

impl Settings {
    fn checked(self) -> Result<Record, Fault> {
        Ok(Record {
            variant: self.variant.parse().map_err(|_| Fault::Rules(Quoted::new(&self.variant)))?,
            size: self.size.parse().map_err(|_| Fault::Rules(Quoted::new(&self.size)))?,
            players: self.players.map(|entrant| entrant.name),
        })
    }
}

impl<R: Read> Iterator for Games<R> {
    type Item = io::Result<(u64, Result<NamedGame, Fault>)>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let line = match self.lines.next()? {
                Ok(line) => line,
                Err(error) => return Some(Err(error)),
            };
            if let Some(game) = line.text.map_err(Fault::from).and_then(|text| self.read(&text)).transpose() {
                return Some(Ok((line.number, game)));
            }
        }
    }
}
