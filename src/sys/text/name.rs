//! Choosing one of a few things by its name.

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
