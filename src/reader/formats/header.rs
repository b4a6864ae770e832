//! What the name of a column says about it.

use crate::game::{Cell, Column, Move};

/// How plainly a name says that its column holds the position. The plainest sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Naming {
    /// `moves`
    Named,
    /// `Moves played`
    Mentioned,
    /// `game`, which may also be a number
    Possible,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Position(Naming),
    Value,
    /// Kaggle's `move score`, a list with a value for each move.
    MoveValues,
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

const POSITIONS: &str =
    "moves position positions opening openings fen board grid pos sequence seq link url history movelist";
const LIKELY: &str = "input state notation observation";
const POSSIBLE: &str = "game move";
const VALUES: &str = "score scores value values expected eval evaluation";
const CLASSES: &str = "class result outcome label target";
/// With one of these, a name speaks of something about the moves and not of the moves themselves.
const ASIDES: &str =
    "id index no nr n num number count total length name title note notes comment date best legal left size";

pub fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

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
        let has = |known| words.iter().any(|word| is_among(word, known));
        match words[..] {
            [] | ["unnamed", _] => Self::Aside,
            [word] if is_among(word, POSITIONS) => Self::Position(Naming::Named),
            ["move", "list" | "sequence" | "string" | "history"] => Self::Position(Naming::Named),
            [word] if is_among(word, LIKELY) => Self::Position(Naming::Mentioned),
            [word] if is_among(word, POSSIBLE) => Self::Position(Naming::Possible),
            [word] | ["expected" | "exact" | "true" | "solver", word] if is_among(word, VALUES) => {
                Self::Value
            }
            [word, _] if is_among(word, VALUES) && name.contains(['(', '[']) => Self::Value,
            ["move", word] if is_among(word, VALUES) => Self::MoveValues,
            ["plies"] => Self::Plies,
            [word] if is_among(word, CLASSES) => Self::Class,
            [word] | ["value" | "score" | "col" | "column", word] if of_move(word).is_some() => {
                of_move(word).unwrap_or(Self::Other)
            }
            [word] if word.parse::<Cell>().is_ok() => word.parse().map_or(Self::Other, Self::OfCell),
            _ if has(ASIDES) || has(VALUES) => Self::Aside,
            _ if has(POSITIONS) && words.len() <= 4 => Self::Position(Naming::Mentioned),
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

/// Whether a line speaks of positions or values as a title does, such as `Openings for 7x6`.
///
/// Only the usual words count, so that a mistake on the first line is still reported.
pub fn is_title(text: &str) -> bool {
    const TITLES: &str = "moves position positions opening openings fen score plies value";
    text.trim_start_matches('"').starts_with(char::is_alphabetic)
        && !text.contains('/')
        && text.split(|c: char| !c.is_alphabetic()).any(|word| is_among(word, TITLES))
}
