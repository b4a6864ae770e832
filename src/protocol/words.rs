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

    /// The next word, which has to be one of `names`.
    pub fn one_of(&mut self, names: &[&'static str]) -> Result<&'static str, Error> {
        self.any_of(names)?.ok_or_else(|| self.missing(self.keyword.name()))
    }

    /// The next word, if there is one, which has to be one of `names`.
    pub fn any_of(&mut self, names: &[&'static str]) -> Result<Option<&'static str>, Error> {
        let Some(word) = self.next() else { return Ok(None) };
        names.iter().copied().find(|name| name.eq_ignore_ascii_case(word)).map(Some).ok_or_else(|| {
            let advice = nearest(word, names.iter().copied())
                .map_or(self.advice(), |near| format!("did you mean {near}?"));
            bad_argument(format!("{} is not an argument of {}; {advice}", Quoted::new(word), self.keyword))
        })
    }

    /// The number that is the command's only argument, or else `default` if it has one.
    pub fn only_number(&mut self, range: RangeInclusive<u64>, default: Option<u64>) -> Result<usize, Error> {
        let name = self.keyword.name();
        let read = |words: &mut Self| match words.next() {
            Some(word) => number(word, name, range),
            None => default.ok_or_else(|| words.missing(name)),
        };
        Ok(self.only(read)?.try_into().unwrap_or(usize::MAX))
    }

    /// What `read` finds, which must be all that is left.
    pub fn only<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        let value = read(self)?;
        self.any_of(&[]).map(|_| value)
    }

    pub fn missing(&self, owner: &str) -> Error {
        bad_argument(format!("'{owner}' needs something after it; {}", self.advice()))
    }

    fn advice(&self) -> String {
        match self.keyword {
            name @ (Keyword::Go | Keyword::Play) => {
                format!("write for example {name} depth 8 or {name} level 3, or see help {name}")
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
