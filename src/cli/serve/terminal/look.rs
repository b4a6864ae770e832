//! What a terminal can show.

use std::{env, fmt::Display};

use console::Term;

use crate::{Ink, Player};

/// Whether the terminal has colour and Unicode.
#[derive(Clone, Copy, Debug)]
pub struct Look {
    pub(super) has_colour: bool,
    pub(super) has_unicode: bool,
}

impl Look {
    /// That of the terminal on standard output.
    pub fn detect() -> Self {
        // Asking a Windows console is also what turns its colours on.
        let obeys_escapes =
            if cfg!(windows) { Term::stdout().features().colors_supported() } else { !is_dumb() };
        let mut locales = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().filter_map(|name| env::var(name).ok());
        let locale = locales.find(|locale| !locale.is_empty()).unwrap_or_default();
        Self {
            has_colour: obeys_escapes && Ink::for_terminal() == Ink::Colour,
            has_unicode: cfg!(windows) || locale.to_lowercase().replace('-', "").contains("utf8"),
        }
    }

    pub(super) fn ink(self) -> Ink {
        if self.has_colour { Ink::Colour } else { Ink::Marked }
    }

    /// Whether the board has discs, and not letters.
    pub(super) fn has_discs(self) -> bool {
        self.has_colour && self.has_unicode
    }

    /// `style` holds the parameters of an ANSI escape, such as `1;91`.
    pub(super) fn paint(self, style: &str, text: impl Display) -> String {
        if self.has_colour && !style.is_empty() {
            format!("\x1b[{style}m{text}\x1b[0m")
        } else {
            text.to_string()
        }
    }
}

pub const BOLD: &str = "1";
pub const FAINT: &str = "2";
pub const GOOD: &str = "32";
pub const BAD: &str = "1;35";

/// Black is drawn blue, which shows on both dark and light backgrounds.
pub fn style_of(player: Player) -> &'static str {
    match player {
        Player::Red => "1;91",
        Player::Black => "1;94",
    }
}

/// Whether the terminal cannot move its cursor. These are the ones on which the editor only reads lines.
pub fn is_dumb() -> bool {
    env::var("TERM").is_ok_and(|term| ["dumb", "cons25", "emacs"].contains(&term.to_lowercase().as_str()))
}

pub fn rows() -> usize {
    Term::stdout().size().0.into()
}

pub fn columns() -> usize {
    Term::stdout().size().1.into()
}

/// A side's disc. The shapes differ too, for eyes and copies that lose the colours.
pub fn disc_of(player: Player) -> char {
    if player == Player::Red { '●' } else { '○' }
}
