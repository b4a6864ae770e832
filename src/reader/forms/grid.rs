//! Boards that are drawn, a row a line.

use super::signs::{is_blank, is_sign, read_side};
use crate::{
    game::Player,
    reader::{ReadFault, Reader, Reading},
};

const BARS: [char; 4] = ['|', '│', '┃', '║'];

/// What a line can be within a grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GridLine<'a> {
    /// The signs of its cells. One may be unknown, which is then the grid's fault.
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
        let cells = cells(line);
        let known = cells.iter().filter(|cell| is_sign(cell)).count();
        // One stray sign is a slip in a row or the row's number, unless the rest could be moves.
        let is_drawn = cells.iter().any(|cell| is_sign(cell) && !could_be_move(cell))
            && cells.iter().all(|cell| is_sign(cell) || cell.chars().count() == 1);
        let has_gaps = line.contains([' ', '\t', ',', ';']);
        let is_numbered = || has_gaps && !is_sign(cells[0]) && cells[0].parse::<u8>().is_ok();
        let has_slip = known + 1 == cells.len() && known >= 4 && (is_drawn && known > 4 || is_numbered());
        // One that is a little too wide is still a row, and a longer one may be a whole board.
        let is_row = (4..16).contains(&cells.len()) && (known == cells.len() || has_slip);
        let is_dashes = cells.len() <= 12 && cells.iter().all(|&cell| cell == cells[0]);
        if is_row && (is_dashes || !is_rule(line)) {
            Some(Self::Row(cells))
        } else if is_rule(line) {
            Some(Self::Rule)
        } else if line.starts_with("ok show") {
            Some(Self::Status(named_side(line)))
        } else {
            let is_short = line.split(' ').count() <= 3;
            Some(Self::Status(Some(read_side(line).or_else(|| named_side(line).filter(|_| is_short))?)))
        }
    }

    /// The number of columns that the line shows.
    pub fn width(&self) -> Option<usize> {
        match self {
            Self::Ruler(columns) => Some(*columns),
            Self::Row(cells) => Some(cells.len()),
            _ => None,
        }
    }

    /// Whether this is a row that might also be a list of moves, counted from 1 or from 0.
    pub fn could_be_moves(&self) -> bool {
        matches!(self, Self::Row(cells) if cells.iter().all(|cell| could_be_move(cell)))
    }
}

pub fn is_row(line: &str) -> bool {
    matches!(GridLine::of(line.trim()), Some(GridLine::Row(_)))
}

fn could_be_move(sign: &str) -> bool {
    matches!(sign, "b" | "B") || sign.parse::<u8>().is_ok()
}

/// Whether a line is drawn as a rule is. `-------` and `|-|-|-|-|` may also be rows of empty cells.
pub fn is_rule(line: &str) -> bool {
    line.contains(['-', '=', '_', '─', '━', '═'])
        && line.len() >= 4
        && line.chars().all(|mark| matches!(mark, '-' | '+' | '=' | '_' | '|' | ':' | ' ' | '─'..='╿'))
}

/// The side that a line says is to move, as in `Puzzle 3: black to play`, `turn: x` or `O's turn`.
pub fn named_side(line: &str) -> Option<Player> {
    let line = line.to_lowercase();
    let words: Vec<_> = line.split(|c| " :.,()!'’".contains(c)).filter(|word| !word.is_empty()).collect();
    (0..words.len()).find_map(|start| match words[start..] {
        [side, "to", "move" | "play", ..] | [side, "s", "turn" | "move", ..] => read_side(side),
        ["player", "2", "to" | "s", ..] => Some(Player::Black),
        ["turn" | "next", side, ..] | ["to", "move" | "play", side, ..] => read_side(side),
        _ => None,
    })
}

fn ruler(line: &str) -> Option<usize> {
    let is_mark = |&c: &char| !(c.is_whitespace() || BARS.contains(&c) || ",;\u{20E3}".contains(c));
    let marks = String::from_iter(line.chars().filter(is_mark).take(16)).to_lowercase().replace('🔟', "10");
    let rulers = ["abcdefghijkl", "123456789101112", "01234567891011"];
    let ruler = rulers.into_iter().find(|ruler| marks.len() >= 4 && ruler.starts_with(&marks))?;
    // From 10 on, a column has two digits.
    let extra = ruler.find("10").map_or(0, |single| marks.len().saturating_sub(single));
    (extra % 2 == 0).then_some(marks.len() - extra / 2)
}

fn cells(line: &str) -> Vec<&str> {
    let is_number = |word: &str| word.trim().trim_end_matches(':').bytes().all(|byte| byte.is_ascii_digit());
    let (label, rest) = line.split_once([' ', '\t']).unwrap_or((line, line));
    // The number of a row may stand before its frame, after it, or before signs that are no digits.
    let parts = match *Vec::from_iter(line.split(BARS)) {
        [_] if is_number(label) && !rest.contains(char::is_numeric) => return plain_cells(rest),
        [_] => return plain_cells(line),
        [label, inner] | [label, inner, _] if is_number(label) => return plain_cells(inner),
        ["", ref inner @ .., end] if is_number(end) => inner.to_vec(),
        [label, ref inner @ .., ""] if label.ends_with(' ') && is_number(label) => inner.to_vec(),
        ref parts => parts.to_vec(),
    };
    parts.into_iter().map(str::trim).collect()
}

fn plain_cells(text: &str) -> Vec<&str> {
    let text = text.trim();
    let words = |gaps: &[char]| text.split(gaps).filter(|cell| !cell.is_empty()).collect();
    match text.strip_prefix('[').and_then(|text| text.strip_suffix(']')) {
        // The terminal's board marks discs with brackets.
        _ if text.contains(['●', '○']) && text.contains(' ') => words(&[' ', '(', ')', '[', ']']),
        Some(inner) if inner.contains("][") => inner.split("][").map(str::trim).collect(),
        Some(list) if !list.contains(['[', ']']) => {
            let cells = list.split(if list.contains(',') { ',' } else { ' ' });
            cells.filter(|cell| !cell.is_empty()).map(|cell| cell.trim_matches([' ', '\'', '"'])).collect()
        }
        _ if text.contains([' ', '\t', ',', ';']) => words(&[' ', '\t', ',', ';']),
        _ => each_character(text).collect(),
    }
}

pub fn each_character(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(|_| true)
}

/// The cells of each row among the lines of a grid.
pub fn rows_of(lines: &[impl AsRef<str>]) -> Vec<Vec<&str>> {
    let lines = lines.iter().map(AsRef::as_ref).filter(|line| !line.is_empty()).take(64);
    let lines = lines.filter(|line| matches!(GridLine::of(line), Some(GridLine::Row(_)) | None));
    let drawn: Vec<_> = lines.clone().filter(|line| !is_rule(line)).map(cells).collect();
    // Dashes are a row only where the other rows are about as wide, and have no other sign for an empty cell.
    let fits = |dashes: &[&str]| {
        let has = |is_sought: &dyn Fn(&&str) -> bool| drawn.iter().flatten().any(is_sought);
        drawn.first().is_none_or(|row| row.len().abs_diff(dashes.len()) <= 1)
            && (has(&|cell| dashes.contains(cell)) || !has(&|cell| is_blank(cell)))
    };
    let mut rows: Vec<_> = lines.filter(|line| !is_rule(line) || fits(&cells(line))).map(cells).collect();
    let numbers: Vec<i16> = rows.iter().map_while(|row| row.first()?.parse().ok()).collect();
    let counts_by = |step| numbers.windows(2).all(|pair| pair[1].wrapping_sub(pair[0]) == step);
    if numbers.len() == rows.len() && rows.len() >= 4 && (counts_by(1) || counts_by(-1)) {
        rows.iter_mut().for_each(|row| _ = row.remove(0));
    }
    rows
}

impl Reader {
    /// The lines of one grid.
    pub(in crate::reader) fn grid(&self, lines: &[&str]) -> Result<Reading, ReadFault> {
        let side = lines.last().and_then(|line| match GridLine::of(line)? {
            GridLine::Status(side) => side,
            _ => None,
        });
        let (mut rows, size) = (rows_of(lines), self.rules.size());
        // The head of a Markdown table looks like one or two empty rows. Only the size can tell them apart.
        if let [head, line, _, fourth, ..] = *lines
            && (line.contains('|') && is_rule(line) && (line != fourth || is_row(line)))
            && let head_rows @ 1.. = rows.len().saturating_sub(rows_of(&lines[2..]).len())
            && (rows[0].iter().all(|cell| is_blank(cell)) && rows.len() != size.rows() as usize)
        {
            let spare = rows.len().saturating_sub(size.rows() as usize);
            let fits = (1..=head_rows).contains(&spare) && rows[0].len() == size.columns() as usize;
            if !fits || head == line && !self.requires_size {
                return Err(ReadFault::Markdown);
            }
            rows.drain(..spare);
        }
        self.turn(side.or(self.turn)).rows(&rows)
    }
}
