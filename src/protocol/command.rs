//! A line as commands. Their arguments stay as text until their turn comes.

use super::{Error, Keyword, words::split_word};
use crate::sys::text::{LineTooLong, is_among};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Command {
    /// `None` for a move with no keyword before it, and for what is no command.
    pub keyword: Option<Keyword>,
    /// All its words. One that is refused already takes its turn like any other, so that replies keep their order.
    pub text: Result<String, Error>,
}

impl Command {
    pub fn new(text: &str) -> Self {
        Self { keyword: Keyword::find(split_word(text).0), text: Ok(text.to_owned()) }
    }

    /// The commands of a line that has no comment.
    pub fn of_line(line: Result<String, LineTooLong>) -> Vec<Self> {
        match line {
            Ok(line) => {
                line.split(';').map(str::trim).filter(|text| !text.is_empty()).map(Self::new).collect()
            }
            Err(long) => vec![Self { keyword: Keyword::find(&long.first_word), text: Err(long.into()) }],
        }
    }

    /// Whether it is this keyword, with nothing after it.
    pub fn is(&self, keyword: Keyword) -> bool {
        self.keyword == Some(keyword) && self.text.as_ref().is_ok_and(|text| split_word(text).1.is_empty())
    }

    /// Whether it asks for a search that only the next command ends.
    pub fn is_infinite(&self) -> bool {
        let mut words = self.text.iter().flat_map(|text| text.split_whitespace());
        matches!(self.keyword, Some(Keyword::Go | Keyword::Analyze))
            && words.any(|word| is_among(word, "infinite ponder"))
    }
}
