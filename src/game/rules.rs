//! Everything that makes one game differ from another: the variant, the board, and the length of a line.

use std::{fmt, str::FromStr};

use super::{Connect, ConnectError, Size, SizeError, UnknownVariant, Variant};
use crate::sys::text::Quoted;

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
    #[error("{0} names no rules; write for example classic 7x6, or popout 9x6 connect 5")]
    Unreadable(Quoted),
}

impl FromStr for Rules {
    type Err = ParseRulesError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        parse(text).map_err(ParseRulesError)
    }
}

fn parse(text: &str) -> Result<Rules, RulesFault> {
    let (variant, size, connect) = match text.split_whitespace().collect::<Vec<_>>()[..] {
        [variant, size] => (variant, size, Connect::FOUR),
        [variant, size, word, length] if word.eq_ignore_ascii_case("connect") => {
            (variant, size, length.parse()?)
        }
        _ => return Err(RulesFault::Unreadable(Quoted::new(text))),
    };
    Ok(Rules { variant: variant.parse()?, size: size.parse()?, connect })
}
