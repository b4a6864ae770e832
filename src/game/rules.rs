//! Everything that makes one game differ from another: the variant, the board, and the length of a line.

use std::{fmt, str::FromStr};

use super::{Connect, ConnectError, Move, Size, SizeError, UnknownVariant, Variant};
use crate::sys::text::{Quoted, names, nearest};

/// A variant, a board, and how many discs in a line win. The default is classic Connect Four on 7x6.
///
/// It displays and parses as the words of `newgame`, which leave out a length of four.
///
/// ```
/// use fourfall::{Connect, Game, Rules, Variant};
///
/// let rules = Rules::new(Variant::PopOut, "9x6".parse()?).with_connect(Connect::new(5)?);
/// assert_eq!(rules.to_string(), "popout 9x6 connect 5");
/// assert_eq!(Game::new(rules).rules(), "popout 9x6 connect 5".parse()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rules {
    variant: Variant,
    size: Size,
    connect: Connect,
}

impl Rules {
    /// Rules in which four in a line win.
    pub const fn new(variant: Variant, size: Size) -> Self {
        Self { variant, size, connect: Connect::FOUR }
    }

    /// The same rules with another length of line.
    #[must_use]
    pub const fn with_connect(self, connect: Connect) -> Self {
        Self { connect, ..self }
    }

    /// The same rules in another variant.
    #[must_use]
    pub const fn with_variant(self, variant: Variant) -> Self {
        Self { variant, ..self }
    }

    /// The same rules on another board.
    #[must_use]
    pub const fn with_size(self, size: Size) -> Self {
        Self { size, ..self }
    }

    /// Classic or PopOut.
    pub const fn variant(self) -> Variant {
        self.variant
    }

    /// The size of the board.
    pub const fn size(self) -> Size {
        self.size
    }

    /// How many discs in a line win.
    pub const fn connect(self) -> Connect {
        self.connect
    }

    /// The moves that a list of values has a place for, legal or not: each drop, and in PopOut then each pop.
    pub(crate) fn listed_moves(self) -> impl Iterator<Item = Move> {
        let pops = self.size.each_column().map(Move::Pop).filter(move |_| self.variant.has_pops());
        self.size.each_column().map(Move::Drop).chain(pops)
    }

    /// Whether anyone can ever win. Nobody can with six in a row on 5x5, for example.
    pub(crate) fn has_room_for_a_line(self) -> bool {
        self.connect.get() <= self.size.columns().max(self.size.rows())
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}{}", self.variant, self.size, self.connect.suffix())
    }
}

/// Why some text does not name a set of rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct ParseRulesError(RulesFault);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum RulesFault {
    #[error(transparent)]
    Variant(#[from] UnknownVariant),
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error(transparent)]
    Connect(#[from] ConnectError),

    #[error("{0} is not an argument of newgame; did you mean {1}?")]
    Misspelt(Quoted, &'static str),
    #[error("'{0}' is given twice; give it once")]
    Twice(Rule),
}

impl FromStr for Rules {
    type Err = ParseRulesError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let words: Vec<_> = text.split_whitespace().collect();

        Self::default().with_rule(Rule::Variant, words.first().unwrap_or(&""))?.with_words(&words)
    }
}

impl ParseRulesError {
    /// Whether the words are in order, and only the size or the length is not allowed.
    pub(crate) fn is_out_of_range(&self) -> bool {
        matches!(self.0, RulesFault::Size(_) | RulesFault::Connect(_))
    }
}

impl Rules {
    /// The rules that `newgame` sets with a variant, a size and `connect N`, in any order. What is left out stays, except that a
    /// variant without a length means four: games were exported so before there were other lengths.
    pub(crate) fn with_words(mut self, words: &[&str]) -> Result<Self, ParseRulesError> {
        let (mut given, mut words) = (Vec::new(), words.iter().copied());
        while let Some(word) = words.next() {
            let (rule, value) = match nearest(word, ["classic", "popout", "connect", "first", "retail"]) {
                _ if word.starts_with(|first: char| first.is_ascii_digit()) => (Rule::Size, word),
                Some(near) if !near.eq_ignore_ascii_case(word) => {
                    return Err(ParseRulesError(RulesFault::Misspelt(Quoted::new(word), near)));
                }
                Some("connect") => (Rule::Connect, words.next().unwrap_or_default()),
                _ => (Rule::Variant, word),
            };
            self = self.with_rule(rule, value)?;
            if given.contains(&rule) {
                return Err(ParseRulesError(RulesFault::Twice(rule)));
            }
            given.push(rule);
        }
        let is_four = given.contains(&Rule::Variant) && !given.contains(&Rule::Connect);
        Ok(if is_four { self.with_connect(Connect::FOUR) } else { self })
    }

    /// The same rules with one of them as `text` has it.
    pub(crate) fn with_rule(self, rule: Rule, text: &str) -> Result<Self, ParseRulesError> {
        let read = || {
            Ok(match rule {
                Rule::Variant => self.with_variant(text.parse()?),
                Rule::Size => self.with_size(text.parse()?),
                Rule::Connect => self.with_connect(text.parse()?),
            })
        };
        read().map_err(ParseRulesError)
    }
}

/// One of the three parts of [`Rules`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    Variant,
    Size,
    Connect,
}

names!(Rule: Variant "variant", Size "size", Connect "connect");
