//! Reading a command's arguments.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use super::{
    error::{Error, bad_argument},
    keyword::Keyword,
};
use crate::sys::text::{Quoted, nearest};

/// The words of a command that have not been read yet.
pub struct Words<'a> {
    pub keyword: Keyword,
    rest: &'a str,
}

/// The first word of a text, and what follows it.
pub fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let word;
        (word, self.rest) = split_word(self.rest);
        (!word.is_empty()).then_some(word)
    }
}

impl<'a> Words<'a> {
    pub fn new(keyword: Keyword, rest: &'a str) -> Self {
        Self { keyword, rest }
    }

    /// Everything that is left.
    pub fn rest(&mut self) -> &'a str {
        std::mem::take(&mut self.rest)
    }

    /// Everything before the word `marker`, which is read too, or everything if there is no such word.
    pub fn until(&mut self, marker: &str) -> &'a str {
        let all = self.rest;
        let mut unread = all.len();
        while self.next().is_some_and(|word| !word.eq_ignore_ascii_case(marker)) {
            unread = self.rest.len();
        }
        all[..all.len() - unread].trim_end()
    }

    /// Everything before the first word that is one of `names`, which is not read.
    pub fn before_any(&mut self, names: &[&str]) -> &'a str {
        let all = self.rest;
        while !self.rest.is_empty()
            && !names.iter().any(|name| name.eq_ignore_ascii_case(split_word(self.rest).0))
        {
            self.next();
        }
        all.trim_end().strip_suffix(self.rest.trim_end()).unwrap_or(all).trim_end()
    }

    /// The next word, if `is_wanted` says so.
    pub fn next_if(&mut self, is_wanted: impl FnOnce(&str) -> bool) -> Option<&'a str> {
        if is_wanted(split_word(self.rest).0) { self.next() } else { None }
    }

    /// The word that has to follow `owner`.
    pub fn after(&mut self, owner: &str) -> Result<&'a str, Error> {
        self.next().ok_or_else(|| self.missing(owner))
    }

    pub fn parse_after<T: FromStr<Err: fmt::Display>>(&mut self, owner: &str) -> Result<T, Error> {
        self.after(owner)?.parse().map_err(bad_argument)
    }

    pub fn number_after(&mut self, owner: &str, range: RangeInclusive<u64>) -> Result<u64, Error> {
        number(self.after(owner)?, owner, range)
    }

    /// Which of `names` a word is, in any letter case.
    pub fn identify(&self, word: &str, names: &[&'static str]) -> Result<&'static str, Error> {
        names
            .iter()
            .copied()
            .find(|name| name.eq_ignore_ascii_case(word))
            .ok_or_else(|| self.unexpected(word, names))
    }

    /// The next word, which has to be one of `names`.
    pub fn one_of(&mut self, names: &[&'static str]) -> Result<&'static str, Error> {
        let word = self.after(self.keyword.name())?;
        self.identify(word, names)
    }

    /// The next word, if there is one, which has to be one of `names`.
    pub fn any_of(&mut self, names: &[&'static str]) -> Result<Option<&'static str>, Error> {
        self.next().map(|word| self.identify(word, names)).transpose()
    }

    pub fn finish(&mut self) -> Result<(), Error> {
        self.any_of(&[]).map(drop)
    }

    pub fn missing(&self, owner: &str) -> Error {
        bad_argument(format!("'{owner}' needs something after it; {}", self.advice()))
    }

    fn unexpected(&self, word: &str, names: &[&'static str]) -> Error {
        let advice = match nearest(word, names.iter().copied()) {
            Some(near) => format!("did you mean {near}?"),
            None => self.advice(),
        };
        bad_argument(format!("{} is not an argument of {}; {advice}", Quoted::new(word), self.keyword.name()))
    }

    fn advice(&self) -> String {
        match self.keyword {
            Keyword::Go | Keyword::Play => {
                format!("write for example {0} depth 8 or {0} level 3, or see help {0}", self.keyword.name())
            }
            keyword => format!("write {}", keyword.usage()),
        }
    }
}

/// A whole number within `range`. One too long to count is taken as the largest there is.
pub fn number(word: &str, owner: &str, range: RangeInclusive<u64>) -> Result<u64, Error> {
    let is_digits = !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
    is_digits.then(|| word.parse().unwrap_or(u64::MAX)).filter(|number| range.contains(number)).ok_or_else(
        || {
            let wanted = match range.into_inner() {
                (least, u64::MAX) => format!("{least} or more"),
                (least, most) => format!("{least} to {most}"),
            };
            bad_argument(format!("{} does not suit {owner}; use a whole number, {wanted}", Quoted::new(word)))
        },
    )
}

/// Fills a slot that a command may fill only once.
pub fn set_once<T>(slot: &mut Option<T>, value: T, name: &str) -> Result<(), Error> {
    match slot.replace(value) {
        Some(_) => Err(bad_argument(format!("'{name}' is given twice; give it once"))),
        None => Ok(()),
    }
}
