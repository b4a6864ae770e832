//! Recognising things by their names.

use super::{Quoted, nearest};

/// A word that is none of the names on offer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{word} is not a {kind}; {advice}")]
pub struct UnknownName {
    word: Quoted,
    kind: &'static str,
    advice: String,
}

impl UnknownName {
    /// The choice that `word` names, in any letter case.
    pub(crate) fn find<T: Copy>(
        kind: &'static str,
        word: &str,
        choices: &[T],
        name: fn(T) -> &'static str,
    ) -> Result<T, Self> {
        choices.iter().copied().find(|&choice| name(choice).eq_ignore_ascii_case(word)).ok_or_else(|| {
            let names: Vec<_> = choices.iter().copied().map(name).collect();
            let advice = match nearest(word, names.iter().copied()) {
                Some(near) => format!("did you mean {near}?"),
                None => format!("use {}", names.join(" or ")),
            };
            Self { word: Quoted::new(word), kind, advice }
        })
    }
}

/// Whether a word, in any letter case, is in a list with spaces between its words.
pub fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

/// The words of a name in lower case: `moveList (1-7)` has `move`, `list`, `1` and `7`.
pub fn words_of_name(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for character in name.chars() {
        let is_hump = character.is_uppercase() && spaced.ends_with(char::is_lowercase);
        spaced.extend(is_hump.then_some(' ').into_iter().chain([character]));
    }
    spaced
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

/// Gives each variant of an enum a `name`, as which it also displays.
macro_rules! names {
    ($visibility:vis $type:ident: $($(#[$condition:meta])* $variant:ident $name:literal),*) => {
        impl $type {
            /// The word for it in the protocol.
            $visibility fn name(self) -> &'static str {
                match self { $($(#[$condition])* Self::$variant { .. } => $name,)* }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }
    };
}
pub(crate) use names;
