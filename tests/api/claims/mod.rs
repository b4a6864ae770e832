//! Reads a sentence as a player would, and holds each claim in it against the rules and the solver.
//!
//! Every word has to belong to a phrase that is known here, so that a new claim cannot slip through unchecked.

mod board;
mod phrases;
mod reading;

use fourfall::{Cell, Engine, Game, Move, Threat, Value};

use self::{board::read, phrases::PHRASES, reading::Reading};

/// What the engine gave beside a sentence.
#[derive(Default)]
pub struct Evidence<'a> {
    pub values: Vec<(Move, Value)>,
    pub line: &'a [Move],
    pub threats: Vec<Threat>,
    pub claimed: Vec<Cell>,
}

/// Panics unless the sentence starts with `mv` and all of it is true. Returns the phrases that it has.
pub fn check(
    engine: &Engine,
    game: &Game,
    mv: Move,
    sentence: &str,
    evidence: &Evidence,
) -> Vec<&'static str> {
    let text = sentence
        .to_lowercase()
        .replace([',', '.', ':'], "")
        .replace("popping ", "p")
        .replace("taking the draw", "draw");
    let words: Vec<_> = text.split(' ').collect();
    let context = format!("{game}, {mv}: {sentence}");
    assert_eq!(read(game, words[0]), Some(mv), "{context}");
    let mut reading = Reading { engine, start: game, asked: mv, evidence, mv, game: game.clone() };
    let (mut rest, mut found) = (&words[1..], Vec::new());
    while !rest.is_empty() {
        let fitting = PHRASES.iter().filter_map(|phrase| Some((phrase, reading.fit(phrase.0, rest)?)));
        let longest = fitting.max_by_key(|(_, (length, _))| *length);
        let ((pattern, is_true), (length, blanks)) =
            longest.unwrap_or_else(|| panic!("{rest:?} is not known in {context}"));
        assert!(is_true(&mut reading, &blanks), "{:?} is false in {context}", &rest[..length]);
        rest = &rest[length..];
        found.push(*pattern);
    }
    found
}
