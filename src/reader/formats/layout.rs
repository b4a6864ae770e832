//! Which cells of a row hold what, for tables and JSON objects alike.

use std::sync::Arc;

use super::{
    columns::{CellColumns, Role},
    lines::content,
    values::{for_mover, name_values, of_move, value_columns},
};
use crate::{
    game::{Game, Move},
    reader::{Carried, Declared, Entry, Expected, Fact, Facts, ReadFault, Reader, Reading, forms::Order},
    sys::text::{Quoted, distinct_names, is_missing, plain_number, without_formula_guard},
};

/// The columns that `fourfall solve` writes besides the values.
const OWN: [&str; 5] = ["input", "status", "fen", "line", "message"];
/// The fields of a state of OpenSpiel or of Kaggle's Game Arena, which list the bottom row first.
const OPEN_SPIEL: [&str; 4] = ["board", "current_player", "is_terminal", "winner"];

#[derive(Clone, Debug)]
pub struct Layout {
    pub names: Vec<Arc<str>>,
    pub roles: Vec<Role>,
    pub cells: Option<CellColumns>,
    /// The columns that may hold the position, the most plainly named first. It is read from that, or from the cells.
    pub positions: Vec<usize>,
    pub values: Vec<(usize, Option<Move>)>,
    pub carried: Vec<usize>,
    facts: Vec<Option<Fact>>,
    /// The table was written by `fourfall solve`, whose `fen` is right however `input` counts its columns.
    is_own: bool,
    is_open_spiel: bool,
}

impl Layout {
    pub fn new(names: &[&str], reader: &Reader) -> Result<Self, ReadFault> {
        if names.len() > 1000 {
            return Err(ReadFault::TooMuch("1,000 columns or fields"));
        }
        let Declared { position_column, expected_column, .. } = reader.declared;
        let (roles, facts): (Vec<_>, _) = names.iter().map(|name| (Role::of(name), Fact::of(name))).unzip();
        let index_of = |wanted: &str| {
            let index = names.iter().position(|&name| name == wanted);
            let index = index.or_else(|| names.iter().position(|name| name.eq_ignore_ascii_case(wanted)));
            index.ok_or_else(|| ReadFault::NoSuchColumn(Quoted::new(wanted)))
        };
        let has_all = |wanted: &[&str]| wanted.iter().all(|name| names.contains(name));
        let (is_own, is_open_spiel) = (has_all(&OWN[..3]), has_all(&OPEN_SPIEL));
        let cells = CellColumns::find(names).filter(|_| position_column.is_none() && !is_own);
        let with = |wanted: Role| Vec::from_iter((0..names.len()).filter(|&index| roles[index] == wanted));
        let positions = match position_column {
            Some(name) => vec![index_of(name)?],
            None if is_own => vec![index_of("input")?, index_of("fen")?],
            None if cells.is_some() => with(Role::Position),
            None => [with(Role::Position), with(Role::VaguePosition)].concat(),
        };
        let taken = cells.as_ref().map_or(&positions[..positions.len().min(1)], |cells| &cells.columns);
        let free = || (0..names.len()).filter(|index| !taken.contains(index));
        // In our own tables the user's columns may be named as values too.
        let open = free().filter(|&at| !is_own || names[at].starts_with("value")).map(|at| (at, roles[at]));
        let mut wholes = vec![Role::Value];
        wholes.extend((reader.rules.variant().has_pops() || names.len() == 2).then_some(Role::Plies));
        wholes.extend(cells.as_ref().map(|_| Role::Class));
        let values = match expected_column {
            Some("none") => Vec::new(),
            Some(name) => vec![(index_of(name)?, None)],
            None => value_columns(&Vec::from_iter(open), &wholes),
        };
        let is_value = |index| roles[index] != Role::MoveValues && values.iter().any(|&(at, _)| at == index);
        let carried = free().filter(|&at| !(is_value(at) || is_own && OWN.contains(&names[at]))).collect();
        let names = distinct_names(names);
        Ok(Self { names, roles, cells, positions, values, carried, facts, is_own, is_open_spiel })
    }

    /// `row` has a cell for each name.
    pub fn entry(&self, reader: &Reader, line: u64, row: Vec<Carried>) -> Entry {
        let input = match (&self.cells, self.positions.first()) {
            (Some(cells), _) => Vec::from_iter(cells.columns.iter().map(|&at| row[at].text.trim())).join(","),
            (_, Some(&column)) => cell_text(&row[column]),
            _ => row.iter().map(|cell| cell.text.clone() + " ").collect(),
        };
        let reader = Reader { is_bottom_first: self.is_open_spiel && input.contains('x'), ..*reader };
        let facts = Facts::new(self.facts.iter().copied().zip(row.iter().map(|cell| cell.text.as_str())));
        let reading = facts.obey(reader, |reader| self.position(reader, &input, &row));
        let input = if input.starts_with(['[', '1']) { input } else { input.replace('\n', "/") };
        let entry = Entry::with_values(line, &input, reading, |game| self.expected(&row, game));
        let carry = |&index: &usize| match &row[index] {
            cell if self.is_own => Carried { text: without_formula_guard(&cell.text).into(), ..cell.clone() },
            cell => cell.clone(),
        };
        Entry { carried: self.carried.iter().map(carry).collect(), ..entry }
    }

    fn position(&self, reader: &Reader, input: &str, row: &[Carried]) -> Result<Reading, ReadFault> {
        // A row of nothing but dashes is a rule or holds units, and is no empty board.
        let filled = || row.iter().filter(|cell| !cell.text.is_empty());
        let is_dashes = input == "-" && filled().count() > 1 && filled().all(|cell| cell.text == "-");
        let (column, rivals, mut reading) = match (&self.cells, &self.positions[..]) {
            _ if is_dashes => return Err(ReadFault::Missing(Quoted::new(input))),
            (Some(CellColumns { columns, shape }), rivals) => {
                let signs: Vec<_> =
                    columns.iter().map(|&at| reader.translated(row[at].text.trim())).collect();
                let signs: Vec<_> = signs.iter().map(AsRef::as_ref).collect();
                let (size, order) = shape.unwrap_or_else(|| (reader.rules.size(), Order::of(&signs)));
                (columns[0], rivals, reader.cells(&signs, size, order))
            }
            (_, [column, rivals @ ..]) => (*column, rivals, reader.position(input)),
            _ => return Err(ReadFault::NoColumn),
        };
        let plain = if self.is_own { reader.declared(Declared::default()) } else { *reader };
        for &rival in rivals {
            let Ok(other) = plain.position(&cell_text(&row[rival])) else { continue };
            let (is_peer, length) = (self.roles[rival] == self.roles[column], other.game.played().len());
            // A column with a vaguer name matters only beside moves, if it has more of them or a board.
            let is_more = |moves| moves > 0 && (length > moves || other.game.start().discs() > 0);
            match reading.as_ref().map(|first| (first.game.position(), first.game.played().len())) {
                Ok((first, moves)) if first == other.game.position() && moves >= length => {}
                Ok((first, _)) if first == other.game.position() => reading = Ok(other),
                _ if self.is_own || input.is_empty() && is_peer => reading = Ok(other),
                Ok((_, moves)) if is_peer || is_more(moves) => {
                    let [used, unused] = [column, rival].map(|index| Quoted::new(&self.names[index]));
                    return Err(ReadFault::TwoPositions(used, unused));
                }
                _ => {}
            }
        }
        reading
    }

    fn expected(&self, row: &[Carried], game: &Game) -> Result<Vec<(Option<Move>, Expected)>, ReadFault> {
        let mut expected = Vec::new();
        for &(index, mv) in &self.values {
            let (text, name) = (cell_text(&row[index]), &self.names[index]);
            let read = |word: &str| match Expected::read(&plain_number(word)) {
                _ if is_missing(word) => Ok(Expected::Unknown),
                Some(value) if self.cells.is_some() => Ok(for_mover(value, game)),
                value => value.ok_or_else(|| ReadFault::NotAValue(Quoted::new(word), Quoted::new(name))),
            };
            if let Some(list) = text.strip_prefix('[').and_then(|list| list.strip_suffix(']')) {
                let words = list.split([',', ' ']).filter(|word| !word.is_empty()).take(1000);
                expected.extend(name_values(&words.map(read).collect::<Result<Vec<_>, _>>()?, game)?);
            } else if !is_missing(&text) && self.roles[index] != Role::MoveValues {
                // Under a position, a dash is a blank.
                let value = Some(read(&text)?).filter(|&value| mv.is_some() || value != Expected::Illegal);
                expected.extend(value.map(|value| mv.map_or((None, value), |mv| of_move(mv, value, game))));
            }
        }
        Ok(expected)
    }
}

fn cell_text(cell: &Carried) -> String {
    let lines = without_formula_guard(&cell.text).lines().map(content);
    lines.fold(String::new(), |text, line| text + "\n" + &line).trim().to_owned()
}
