//! How the computer chooses its moves.

use std::fmt;

use rand::seq::IteratorRandom;

use crate::protocol::{Code, Command, Error, Keyword, SearchWords, Session, Words};

/// The opponent for a first game. It always takes a win and blocks a threat, but a double threat beats it.
pub const FIRST_LEVEL: u8 = 3;
const RANDOM: &str = "random";

/// The word `random`, or a search in the words of `play`. It displays as it is typed.
pub struct Opponent(String);

impl Default for Opponent {
    fn default() -> Self {
        Self(format!("level {FIRST_LEVEL}"))
    }
}

impl Opponent {
    /// Takes the words about an opponent out of `words`, if it has any.
    pub fn take(words: &mut Vec<&str>) -> Result<Option<Self>, Error> {
        let mut own = Vec::new();
        while let Some(at) =
            words.iter().position(|word| [RANDOM, "level", "depth", "heuristic"].contains(word))
        {
            own.extend(words.drain(at..words.len().min(at + if words[at] == RANDOM { 1 } else { 2 })));
        }
        let opponent = Self(own.join(" "));
        match own[..] {
            [] => Ok(None),
            [RANDOM] => Ok(Some(opponent)),
            _ if own.contains(&RANDOM) => {
                Err(Code::BadArgument.because("'random' does not search; give it alone"))
            }
            _ => SearchWords::read(&mut Words::new(Keyword::Play, &own.join(" "))).map(|_| Some(opponent)),
        }
    }

    /// The command that makes its move.
    pub fn command(&self, session: &mut Session) -> Option<Command> {
        if self.0 != RANDOM {
            return Some(Command::new(&format!("play {self}")));
        }
        let (seed, game) = (session.engine_mut().seed, session.game());
        game.legal_moves().choose(&mut seed.generator(game)).map(|mv| Command::new(&format!("move {mv}")))
    }

    /// Its name after `against`.
    pub fn title(&self) -> String {
        match &self.0[..] {
            RANDOM => "random moves".into(),
            level if level.starts_with("level") => format!("{level} of 10"),
            search => format!("a search with {search}"),
        }
    }
}

impl fmt::Display for Opponent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
