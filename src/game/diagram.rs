//! Drawing the board.

use std::fmt;

use crate::game::{Cell, Game, Player};

/// How much a diagram may show beyond the discs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ink {
    /// The discs alone, for programs and logs.
    Plain,
    /// The last move and the winning line in lower case, for a terminal without colour.
    Marked,
    /// Coloured discs, the last move underlined and the winning line in reverse video.
    Colour,
}

impl Ink {
    /// The ink for a terminal: colour, unless `NO_COLOR` is set.
    pub fn for_terminal() -> Self {
        if std::env::var_os("NO_COLOR").unwrap_or_default().is_empty() { Self::Colour } else { Self::Marked }
    }
}

/// A picture of a game's board. It displays as several lines, with no newline after the last.
#[derive(Clone, Copy, Debug)]
pub struct Diagram<'a> {
    game: &'a Game,
    ink: Ink,
}

impl Game {
    /// The board as `show` draws it.
    pub fn diagram(&self, ink: Ink) -> Diagram<'_> {
        Diagram { game: self, ink }
    }
}

impl fmt::Display for Diagram<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (size, winning) = (self.game.size(), self.game.position().winning_cells());
        // Two-digit column numbers need wider cells.
        let pad = if size.columns() > 9 { " " } else { "" };
        let rule = "-".repeat(size.columns() as usize * (2 + pad.len()) + 1);
        for row in (0..size.rows()).rev() {
            for cell in size.each_column().map(|column| Cell { column, row }) {
                write!(f, "|{pad}{}", self.letter(cell, winning.contains(&cell)))?;
            }
            writeln!(f, "|")?;
            if row > 0 {
                writeln!(f, "{rule}")?;
            }
        }
        size.each_column().try_for_each(|column| write!(f, " {column:>width$}", width = 1 + pad.len()))
    }
}

impl Diagram<'_> {
    /// The letter of the disc in a cell, or a space.
    pub(crate) fn letter(&self, cell: Cell, wins: bool) -> String {
        let Some(player) = self.game.position().disc_at(cell) else { return " ".into() };
        let is_last = self.game.played().last().is_some_and(|played| played.cell == Some(cell));
        // Black is drawn blue, which shows on both dark and light backgrounds.
        let (letter, colour) = if player == Player::Red { ("R", 91) } else { ("B", 94) };
        let (reverse, underline) = (if wins { ";7" } else { "" }, if is_last { ";4" } else { "" });
        match self.ink {
            Ink::Marked if wins || is_last => letter.to_lowercase(),
            Ink::Plain | Ink::Marked => letter.into(),
            Ink::Colour => format!("\x1b[1;{colour}{reverse}{underline}m{letter}\x1b[0m"),
        }
    }
}
