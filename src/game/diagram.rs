//! Drawing the board.

use std::fmt;

use crate::game::{Cell, Column, Game, Player};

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
        if std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) {
            Self::Marked
        } else {
            Self::Colour
        }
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

impl Column {
    /// The letter that its cells have.
    pub(crate) fn letter(self) -> char {
        char::from(b'a' + self.index() as u8)
    }
}

impl fmt::Display for Diagram<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let position = self.game.position();
        let size = position.size();
        let winning = position.winning_cells();
        let last = self.game.played().last().and_then(|played| played.cell);
        // Two-digit column numbers need wider cells.
        let pad = if size.columns() > 9 { " " } else { "" };
        let rule = "-".repeat(size.columns() as usize * (2 + pad.len()) + 1);
        for row in (0..size.rows()).rev() {
            for cell in size.each_column().map(|column| Cell { column, row }) {
                write!(f, "|{pad}")?;
                match position.disc_at(cell) {
                    Some(player) => self.draw_disc(f, player, winning.contains(&cell), last == Some(cell))?,
                    None => f.write_str(" ")?,
                }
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
    fn draw_disc(
        &self,
        f: &mut fmt::Formatter<'_>,
        player: Player,
        wins: bool,
        is_last: bool,
    ) -> fmt::Result {
        // Black is drawn blue, which shows on both dark and light backgrounds.
        let (letter, colour) = match player {
            Player::Red => ('R', "91"),
            Player::Black => ('B', "94"),
        };
        match self.ink {
            Ink::Marked if wins || is_last => write!(f, "{}", letter.to_ascii_lowercase()),
            Ink::Plain | Ink::Marked => write!(f, "{letter}"),
            Ink::Colour => {
                let reverse = if wins { ";7" } else { "" };
                let underline = if is_last { ";4" } else { "" };
                write!(f, "\x1b[1;{colour}{reverse}{underline}m{letter}\x1b[0m")
            }
        }
    }
}
