//! The words that Tab offers.

use super::own_commands::{COMPUTER_WORDS, OPPONENT_WORDS, OWN_COMMANDS, START_WORDS};
use crate::{
    Heuristic,
    protocol::{FOR_A_MOVE, Keyword, option_names},
};

/// The words that may follow `earlier`, the words of a command so far.
pub fn vocabulary(earlier: &[&str]) -> Vec<String> {
    let earlier: Vec<_> = earlier.iter().map(|word| word.to_lowercase()).collect();
    let words = match earlier.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] | ["help"] => {
            OWN_COMMANDS.into_iter().chain(Keyword::ALL.iter().map(|keyword| keyword.name())).collect()
        }
        [.., "heuristic"] => Heuristic::ALL.iter().map(|heuristic| heuristic.name()).collect(),
        [.., "pruning"] => vec!["none", "alphabeta", "full"],
        [.., "first"] => vec!["red", "black"],
        ["setoption", "name"] => option_names(),
        ["start", ..] => [&START_WORDS[..], &OPPONENT_WORDS].concat(),
        ["computer", ..] => [&COMPUTER_WORDS[..], &OPPONENT_WORDS].concat(),
        ["go" | "play", ..] => FOR_A_MOVE.to_vec(),
        [first, ..] => Keyword::find(first).map(literal_words).unwrap_or_default(),
    };
    let unused =
        words.into_iter().filter(|word| earlier.len() < 2 || !earlier.iter().any(|used| used == word));
    unused.map(str::to_owned).collect()
}

/// The words in a command's usage that are typed as they stand, unlike `<moves>`, `n` or `ms`.
fn literal_words(keyword: Keyword) -> Vec<&'static str> {
    let words = keyword.arguments().split([' ', '|', '[', ']']);
    words.filter(|word| word.len() > 2 && word.starts_with(char::is_alphabetic)).collect()
}
