//! Boards that are drawn, a row a line.

use std::ops::Range;

use super::signs::{is_blank, is_sign};
use crate::{
    game::Player,
    reader::{Fault, Reader, Reading},
};

/// One that is a little too wide is still a row, and a longer one may be a whole board.
const ROW_LENGTHS: Range<usize> = 4..16;
const BARS: [char; 4] = ['|', '│', '┃', '║'];

/// What a line can be within a grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GridLine<'a> {
    /// The signs of its cells. A few may be unknown, which is then the grid's fault.
    Row(Vec<&'a str>),
    /// A frame, or a line between rows.
    Rule,
    /// The numbers or letters of this many columns.
    Ruler(usize),
    /// Whose turn it is, or `None` for the status of a finished game.
    Status(Option<Player>),
}

impl<'a> GridLine<'a> {
    pub fn of(line: &'a str) -> Option<Self> {
        if let Some(columns) = ruler(line) {
            return Some(Self::Ruler(columns));
        }
        let is_frame = |character| matches!(character, '-' | '+' | '=' | '_' | '|' | ':' | ' ' | '─'..='╿');
        let has_line = ["--", "==", "__", "-+", "─", "━", "═"].iter().any(|piece| line.contains(piece));
        if has_line && line.chars().all(is_frame) && !is_dashes(line) {
            return Some(Self::Rule);
        }
        let cells = cells(line);
        let known = cells.iter().filter(|cell| is_sign(cell)).count();
        // One stray sign is a slip in a row, unless the rest could be moves.
        let is_drawn = cells.iter().any(|cell| is_sign(cell) && !could_be_move(cell))
            && cells.iter().all(|cell| is_sign(cell) || cell.chars().count() == 1);
        if ROW_LENGTHS.contains(&cells.len())
            && (known == cells.len() || known + 1 == cells.len() && known >= 5 && is_drawn)
        {
            return Some(Self::Row(cells));
        }
        // The number of a row, before cells that are digits too.
        let is_numbered = known + 1 == cells.len()
            && !is_sign(cells[0])
            && cells[0].parse::<u8>().is_ok_and(|number| number <= 13);
        if is_numbered && (5..=13).contains(&cells.len()) && line.contains([' ', '\t', ',', ';']) {
            return Some(Self::Row(cells));
        }
        status(line)
    }

    pub fn cells(&self) -> Option<&[&'a str]> {
        if let Self::Row(cells) = self { Some(cells) } else { None }
    }

    /// The number of columns that the line shows.
    pub fn width(&self) -> Option<usize> {
        if let Self::Ruler(columns) = self { Some(*columns) } else { self.cells().map(<[_]>::len) }
    }

    /// Whether this is a row that might also be a list of moves, counted from 1 or from 0.
    pub fn could_be_moves(&self) -> bool {
        matches!(self, Self::Row(cells) if cells.iter().all(|cell| could_be_move(cell)))
    }
}

fn could_be_move(sign: &str) -> bool {
    matches!(sign, "b" | "B") || sign.parse::<u8>().is_ok()
}

/// `-------` may be a row of empty cells or a rule. The grid's other rows decide.
fn is_dashes(line: &str) -> bool {
    (4..=12).contains(&line.len()) && (line.bytes().all(|b| b == b'-') || line.bytes().all(|b| b == b'_'))
}

pub fn is_ruler(line: &str) -> bool {
    ruler(line).is_some()
}

fn ruler(line: &str) -> Option<usize> {
    let mut marks =
        line.chars().filter(|&c| !(c.is_whitespace() || BARS.contains(&c) || ",;\u{20E3}".contains(c)));
    let first = marks.next()?.to_ascii_lowercase();
    let name = |index: u8| match first {
        'a' => char::from(b'a' + index).to_string(),
        _ => (index + u8::from(first == '1')).to_string(),
    };
    // Most lines are moves, which part from a ruler within a character or two.
    let second = marks.next()?.to_ascii_lowercase();
    if !matches!((first, second), ('0', '1') | ('1', '2') | ('a', 'b')) {
        return None;
    }
    let rest: String = marks.collect::<String>().to_ascii_lowercase().replace('🔟', "10");
    (4..=12).find(|&columns| (2..columns).map(name).collect::<String>() == rest).map(usize::from)
}

fn cells(line: &str) -> Vec<&str> {
    let is_number = |word: &str| word.trim().trim_end_matches(':').bytes().all(|byte| byte.is_ascii_digit());
    let parts: Vec<_> = if line.contains(BARS) { line.split(BARS).collect() } else { Vec::new() };
    match parts[..] {
        [] => {}
        [label, inner] | [label, inner, _] if is_number(label) => return plain_cells(inner),
        [label, ref inner @ .., end]
            if is_number(end)
                && (label.is_empty() || label.ends_with(' ') && is_number(label) && end.is_empty()) =>
        {
            return inner.iter().map(|cell| cell.trim()).collect();
        }
        _ => return parts.iter().map(|cell| cell.trim()).collect(),
    }
    match line.split_once([' ', '\t']) {
        // A row's number, before signs that are no digits.
        Some((label, rest)) if is_number(label) && !rest.contains(|c: char| c.is_ascii_digit()) => {
            plain_cells(rest)
        }
        _ => plain_cells(line),
    }
}

fn plain_cells(text: &str) -> Vec<&str> {
    let text = text.trim();
    let is_gap = |character| matches!(character, ' ' | '\t' | ',' | ';');
    let inner = text.strip_prefix('[').and_then(|text| text.strip_suffix(']'));
    if text.contains(['●', '○']) && text.contains(' ') {
        // The terminal's board marks discs with brackets.
        text.split([' ', '(', ')', '[', ']']).filter(|cell| !cell.is_empty()).collect()
    } else if let Some(inner) = inner.filter(|inner| inner.contains("][")) {
        inner.split("][").map(str::trim).collect()
    } else if let Some(list) = inner.filter(|inner| !inner.contains(['[', ']'])) {
        let gap = if list.contains(',') { ',' } else { ' ' };
        list.split(gap)
            .filter(|cell| !cell.is_empty())
            .map(|cell| cell.trim_matches([' ', '\'', '"']))
            .collect()
    } else if text.contains(is_gap) {
        text.split(is_gap).filter(|cell| !cell.is_empty()).collect()
    } else {
        each_character(text).collect()
    }
}

pub fn each_character(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(|_| true)
}

/// A side as it is written beside a board.
pub fn read_side(word: &str) -> Option<Player> {
    match word.to_ascii_lowercase().as_str() {
        "r" | "red" | "x" | "🔴" => Some(Player::Red),
        "b" | "black" | "o" | "y" | "yellow" | "🟡" => Some(Player::Black),
        _ => None,
    }
}

/// `r`, `black to move`, `turn: x`, or the last line of `show`. A lone `b` is a move unless a grid comes before it.
fn status(line: &str) -> Option<GridLine<'static>> {
    if line.len() > 80 || !line.starts_with(|first: char| !first.is_ascii_digit()) {
        return None;
    }
    let line = line.to_lowercase();
    let words: Vec<_> = line.split([' ', ':', '.']).filter(|word| !word.is_empty()).collect();
    match words[..] {
        [side]
        | [side, "to", "move" | "play"]
        | ["turn", side]
        | ["to", "move" | "play", side]
        | ["ok", "show", "turn", side] => read_side(side).map(|side| GridLine::Status(Some(side))),
        ["ok", "show", ..] => Some(GridLine::Status(None)),
        _ => None,
    }
}

/// The cells of each row among the lines of a grid.
pub fn rows_of(lines: &[impl AsRef<str>]) -> Vec<Vec<&str>> {
    let lines = lines.iter().map(AsRef::as_ref).filter(|line| !line.is_empty());
    let rows: Vec<_> = lines
        .filter_map(|line| match GridLine::of(line) {
            Some(GridLine::Row(cells)) => Some((is_dashes(line), cells)),
            None => Some((false, cells(line))),
            _ => None,
        })
        .collect();
    // Dashes are a row only where the other rows are about as wide, and have no other sign for an empty cell.
    let others = || rows.iter().filter(|(is_dashes, _)| !is_dashes).map(|(_, cells)| cells);
    let is_rule = |dashes: &[&str]| {
        others().next().is_some_and(|row| row.len().abs_diff(dashes.len()) > 1)
            || others().flatten().any(|&cell| is_blank(cell) && cell != dashes[0])
    };
    let mut rows: Vec<_> = rows
        .iter()
        .filter(|(is_dashes, cells)| !(*is_dashes && is_rule(cells)))
        .map(|(_, cells)| cells.clone())
        .collect();
    let numbers: Vec<_> =
        rows.iter().map_while(|row| row.first()?.parse::<u8>().ok().map(i32::from)).collect();
    let counts_by = |step| numbers.windows(2).all(|pair| pair[1] - pair[0] == step);
    if numbers.len() == rows.len() && rows.len() >= 4 && (counts_by(1) || counts_by(-1)) {
        rows.iter_mut().for_each(|row| _ = row.remove(0));
    }
    rows
}

impl Reader {
    /// The lines of one grid.
    pub(in crate::reader) fn grid(&self, lines: &[&str]) -> Result<Reading, Fault> {
        let side = lines.last().and_then(|line| match GridLine::of(line)? {
            GridLine::Status(side) => side,
            _ => None,
        });
        self.turn(side.or(self.turn)).rows(&rows_of(lines))
    }
}
