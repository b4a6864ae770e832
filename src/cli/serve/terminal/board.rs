//! The board for a person: discs in a frame, or the letters of `show` where those cannot be had.

use std::fmt;

use console::{Alignment, measure_text_width, pad_str};

use super::look::{BOLD, FAINT, Look, disc_of, style_of};
use crate::{Cell, Column, Game};

/// A taller board of letters goes without the rules between its rows, so that it fits 24 lines with its caption.
const MAX_RULED_ROWS: u32 = 8;

/// A game's board. It displays as several lines, with no newline after the last.
pub struct Board<'a> {
    game: &'a Game,
    look: Look,
    marks: Vec<(Cell, String)>,
    /// Lines with a label, and something under each column.
    notes: Vec<(&'static str, Vec<String>)>,
}

impl<'a> Board<'a> {
    /// The board as `game` stands.
    pub fn new(game: &'a Game, look: Look) -> Self {
        Self { game, look, marks: Vec::new(), notes: Vec::new() }
    }

    /// Puts a character into an empty cell.
    pub(super) fn mark(&mut self, cell: Cell, mark: String) {
        self.marks.push((cell, mark));
    }

    /// Adds a line under the board, unless it would be empty. The columns widen to hold it.
    pub(super) fn note(&mut self, label: &'static str, text: impl Fn(Column) -> String) {
        let texts: Vec<_> = self.game.size().each_column().map(text).collect();
        if texts.iter().any(|text| !text.is_empty()) {
            self.notes.push((label, texts));
        }
    }

    /// The characters from one column to the next.
    fn pitch(&self) -> usize {
        let least = if self.look.has_discs() || self.game.size().columns() > 9 { 3 } else { 2 };
        let notes = self.notes.iter().flat_map(|(_, texts)| texts);
        notes.map(|text| measure_text_width(text) + 1).fold(least, usize::max)
    }

    fn cell(&self, cell: Cell, winning: &[Cell]) -> String {
        let Self { game, look, marks, .. } = self;
        let Some(player) = game.position().disc_at(cell) else {
            let mark = marks.iter().find(|(marked, _)| *marked == cell).map(|(_, mark)| mark.clone());
            return mark
                .unwrap_or_else(|| if look.has_discs() { look.paint(FAINT, '·') } else { " ".into() });
        };
        let (disc, style, wins) = (disc_of(player), style_of(player), winning.contains(&cell));
        let is_last = game.played().last().is_some_and(|played| played.cell == Some(cell));
        match (wins, is_last) {
            _ if !look.has_discs() => game.diagram(look.ink()).letter(cell, wins),
            (true, _) => look.paint(style, format_args!("[{disc}]")),
            (false, true) => format!("({})", look.paint(style, disc)),
            (false, false) => look.paint(style, disc),
        }
    }

    /// One text for each column, lined up with the cells. In a board of letters each follows `wall`.
    fn across(&self, wall: &str, text: impl Fn(Column) -> String) -> String {
        let (wall, pitch) = (if self.look.has_discs() { "" } else { wall }, self.pitch());
        let fit = |column| {
            let (text, width) = (text(column), pitch - wall.len());
            let spare = width.saturating_sub(measure_text_width(&text));
            let before = " ".repeat(if self.look.has_discs() { spare / 2 } else { spare.div_ceil(2) });
            pad_str(&format!("{wall}{before}{text}"), pitch, Alignment::Left, None).into_owned()
        };
        self.game.size().each_column().map(fit).collect()
    }

    fn lines(&self) -> Vec<String> {
        let (size, look, winning) = (self.game.size(), self.look, self.game.position().winning_cells());
        let width = size.columns() as usize * self.pitch();
        let cells = |row| self.across("|", |column| self.cell(Cell { column, row }, &winning));
        let mut lines = Vec::new();
        let margin = if look.has_discs() { "    " } else { "" };
        if look.has_discs() {
            // Hints name cells, such as c1, so the letters and the rows are shown too.
            let letters = self.across(" ", |column| column.letter().to_string());
            lines.push(format!("{margin}{}", look.paint(FAINT, letters.trim_end())));
            for row in (0..size.rows()).rev() {
                let number = look.paint(FAINT, format_args!("{:>2}", row + 1));
                lines.push(format!("{number} │{}│", cells(row)));
            }
            lines.push(format!("   └{}┘", "─".repeat(width)));
        } else {
            for row in (0..size.rows()).rev() {
                lines.push(cells(row) + "|");
                lines.extend((row > 0 && size.rows() <= MAX_RULED_ROWS).then(|| "-".repeat(width + 1)));
            }
        }
        let style = if look.has_discs() { BOLD } else { "" };
        let numbers = self.across(" ", |column| column.to_string());
        lines.push(format!("{margin}{}", look.paint(style, numbers.trim_end())));
        for (label, texts) in &self.notes {
            let texts = self.across(" ", |column| texts[column.index()].clone());
            let line =
                if look.has_discs() { format!("{label:<4}{texts}") } else { format!("{texts}  {label}") };
            lines.push(line.trim_end().to_owned());
        }
        lines
    }
}

impl fmt::Display for Board<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.lines().join("\n"))
    }
}
