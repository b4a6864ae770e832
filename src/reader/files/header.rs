//! What the name of a column says about it.

use crate::game::{Cell, Column, Move};

/// How sure it is that a column holds the position. The surest is the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sureness {
    /// `moves`
    Named,
    /// `Moves played`
    Mentioned,
    /// `game`, which may also be a number
    Possible,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Position(Sureness),
    Value,
    /// `plies` is the value in PopOut, but elsewhere more likely the length of the game.
    Plies,
    /// `class` or `result`, which is the value only beside a column for each cell.
    Class,
    /// `3`, `value_3` or `score_p3`. The number may count from 0.
    OfMove {
        number: u8,
        is_pop: bool,
    },
    /// `a1`
    OfCell(Cell),
    /// `id`, `note` and the like.
    Aside,
    Other,
}

const POSITIONS: [&str; 15] = [
    "moves",
    "position",
    "positions",
    "opening",
    "openings",
    "fen",
    "board",
    "grid",
    "pos",
    "sequence",
    "seq",
    "link",
    "url",
    "history",
    "movelist",
];
const LIKELY: [&str; 4] = ["input", "state", "notation", "observation"];
const POSSIBLE: [&str; 2] = ["game", "move"];
const VALUES: [&str; 7] = ["score", "scores", "value", "values", "expected", "eval", "evaluation"];
const CLASSES: [&str; 5] = ["class", "result", "outcome", "label", "target"];
/// With one of these, a name speaks of something about the moves and not of the moves themselves.
const ASIDES: [&str; 20] = [
    "id", "index", "no", "nr", "n", "num", "number", "count", "total", "length", "name", "title", "note",
    "notes", "comment", "date", "best", "legal", "left", "size",
];

/// The words of a name in lower case: `moveList (1-7)` has `move`, `list`, `1` and `7`.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for character in name.chars() {
        let is_hump = character.is_uppercase() && spaced.ends_with(char::is_lowercase);
        spaced.extend(is_hump.then_some(' ').into_iter().chain([character]));
    }
    spaced
        .to_lowercase()
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

impl Role {
    pub fn of(name: &str) -> Self {
        let words = words(name);
        let words: Vec<_> = words.iter().map(String::as_str).collect();
        let has = |known: &[&str]| words.iter().any(|word| known.contains(word));
        match words[..] {
            [] | ["unnamed", _] => Self::Aside,
            [word] if POSITIONS.contains(&word) => Self::Position(Sureness::Named),
            ["move", "list" | "sequence" | "string" | "history"] => Self::Position(Sureness::Named),
            [word] if LIKELY.contains(&word) => Self::Position(Sureness::Mentioned),
            [word] if POSSIBLE.contains(&word) => Self::Position(Sureness::Possible),
            [word] | ["expected" | "exact" | "true" | "solver", word] if VALUES.contains(&word) => {
                Self::Value
            }
            [word, _] if VALUES.contains(&word) && name.contains(['(', '[']) => Self::Value,
            ["plies"] => Self::Plies,
            [word] if CLASSES.contains(&word) => Self::Class,
            [word] | ["value" | "score" | "col" | "column", word] if of_move(word).is_some() => {
                of_move(word).unwrap_or(Self::Other)
            }
            [word] if word.parse::<Cell>().is_ok() => word.parse().map_or(Self::Other, Self::OfCell),
            _ if has(&ASIDES) || has(&VALUES) => Self::Aside,
            _ if has(&POSITIONS) && words.len() <= 4 => Self::Position(Sureness::Mentioned),
            _ => Self::Other,
        }
    }

    /// The move that this column has the value of, if the first column's number is `first`.
    pub fn mv(self, first: u8) -> Option<Move> {
        let Self::OfMove { number, is_pop } = self else { return None };
        let column = Column::from_index(number.checked_sub(first)?);
        Some(if is_pop { Move::Pop(column) } else { Move::Drop(column) })
    }
}

fn of_move(word: &str) -> Option<Role> {
    let pop = word.strip_prefix('p');
    let number = pop.unwrap_or(word).parse().ok().filter(|&number| number <= 12)?;
    Some(Role::OfMove { number, is_pop: pop.is_some() })
}

/// A quick test that every header which names the position passes.
pub fn mentions_position(line: &str) -> bool {
    let line = line.to_ascii_lowercase();
    line.contains("move") || POSITIONS.iter().any(|name| line.contains(name))
}

/// Whether a line speaks of positions or values as a title does, such as `Openings for 7x6`.
///
/// Only the usual words count, so that a mistake on the first line is still reported.
pub fn is_title(text: &str) -> bool {
    const TITLES: [&str; 9] =
        ["moves", "position", "positions", "opening", "openings", "fen", "score", "plies", "value"];
    text.trim_start_matches('"').starts_with(char::is_alphabetic)
        && !text.contains('/')
        && text
            .split(|c: char| !c.is_alphabetic())
            .any(|word| TITLES.iter().any(|title| title.eq_ignore_ascii_case(word)))
}
