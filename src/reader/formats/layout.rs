//! Which cells of a row hold what, for tables and JSON objects alike.

use std::{collections::HashSet, sync::Arc};

use super::{
    columns::{Place, place},
    facts::Facts,
    header::Role,
    lines::{content, for_mover, name_values},
};
use crate::{
    game::{Game, Move, Variant},
    reader::{Carried, Declared, Entry, Expected, Fault, ReadErrorKind, Reader, Reading},
    sys::text::{Quoted, is_missing, tidy, without_formula_guard},
};

/// A row has no more cells than this, which is several times those of the largest board.
const MOST_COLUMNS: usize = 1000;
/// The columns that this project's own tables have besides the value.
const OWN: [&str; 5] = ["line", "input", "status", "fen", "message"];
/// What Kaggle's data set has for the score of a full column.
const FULL_COLUMN: Expected = Expected::Number(-99);

/// A cell of a table or a field of an object.
#[derive(Clone, Debug, Default)]
pub struct Field {
    pub text: String,
    pub is_json: bool,
}

#[derive(Clone, Debug)]
pub struct Layout {
    pub names: Vec<Arc<str>>,
    place: Place,
    values: Vec<(usize, Option<Move>)>,
    /// The column whose values count only if they are a list.
    move_values: Option<usize>,
    carried: Vec<usize>,
    /// The table was written by `fourfall solve`, whose `fen` is right however `input` counts its columns.
    is_own: bool,
    facts: Facts,
}

impl Layout {
    pub fn new(names: &[&str], reader: &Reader) -> Result<Self, Fault> {
        if names.len() > MOST_COLUMNS {
            return Err(Fault::TooManyColumns);
        }
        let Declared { position_column, expected_column, .. } = reader.declared;
        let roles: Vec<_> = names.iter().map(|name| Role::of(name)).collect();
        let index_of = |wanted: &str| names.iter().position(|&name| name == wanted);
        let declared = |wanted: &str| {
            let index =
                index_of(wanted).or_else(|| names.iter().position(|name| name.eq_ignore_ascii_case(wanted)));
            index.ok_or_else(|| Fault::NoSuchColumn(Quoted::new(wanted)))
        };
        let is_own = ["input", "status", "fen"].iter().all(|name| index_of(name).is_some());
        let place = match (position_column, index_of("input")) {
            (Some(name), _) => Place::Column(declared(name)?, None),
            (_, Some(input)) if is_own => Place::Column(input, index_of("fen")),
            _ => place(names, &roles, reader.rules.size()),
        };
        let is_position = |index: usize| match &place {
            Place::Column(column, _) => index == *column,
            Place::Cells(columns, ..) => columns.contains(&index),
            Place::Nowhere => false,
        };
        let free = || roles.iter().copied().enumerate().filter(|&(index, _)| !is_position(index));
        let first_with = |wanted| free().find(|&(_, role)| role == wanted).map(|(index, _)| index);
        // The user's own columns come after ours, so those that are named as values are not taken for them.
        let has_plies = reader.rules.variant() == Variant::PopOut || names.len() == 2;
        let roles_of_value =
            [(Role::Value, true), (Role::Plies, has_plies), (Role::Class, matches!(place, Place::Cells(..)))];
        let whole = match is_own {
            true => index_of("value").or(index_of("values")),
            false => {
                roles_of_value.into_iter().find_map(|(role, counts)| first_with(role).filter(|_| counts))
            }
        };
        let first_number = u8::from(first_with(Role::OfMove { number: 0, is_pop: false }).is_none());
        let of_moves = free().filter(|&(index, _)| !is_own || names[index].starts_with("value_"));
        let mut values: Vec<_> =
            of_moves.filter_map(|(index, role)| Some((index, Some(role.mv(first_number)?)))).collect();
        if values.len() < 4 {
            values.clear();
        }
        let move_values = first_with(Role::MoveValues).filter(|_| expected_column.is_none());
        values.extend(whole.into_iter().chain(move_values).map(|index| (index, None)));
        match expected_column {
            Some("none") => values.clear(),
            Some(name) => values = vec![(declared(name)?, None)],
            None => {}
        }
        let is_carried = |&index: &usize| {
            (values.iter().all(|&(value, _)| value != index) || move_values == Some(index))
                && !(is_own && OWN.contains(&names[index]))
        };
        let carried = free().map(|(index, _)| index).filter(is_carried).collect();
        let (facts, names) = (Facts::new(names), distinct(names));
        Ok(Self { names, place, values, move_values, carried, is_own, facts })
    }

    pub fn has_cells(&self) -> bool {
        matches!(self.place, Place::Cells(..))
    }

    pub fn has_values(&self) -> bool {
        !self.values.is_empty()
    }

    pub fn is_position_first(&self) -> bool {
        matches!(self.place, Place::Column(0, _))
    }

    pub fn carried_names(&self) -> impl Iterator<Item = Arc<str>> {
        self.carried.iter().map(|&index| Arc::clone(&self.names[index]))
    }

    /// `fields` has one for each name.
    pub fn entry(&self, reader: &Reader, line: u64, mut fields: Vec<Field>) -> Entry {
        let (input, reading) = match self.facts.of_row(*reader, |index| &fields[index].text) {
            Ok(facts) => {
                let (input, reading) = self.position(&facts.reader, &fields);
                (input, reading.map(|reading| facts.check(reading)))
            }
            Err(fault) => (self.position(reader, &fields).0, Err(fault)),
        };
        let is_units = input == "-" && fields.iter().all(|field| !field.text.contains(char::is_numeric));
        let units = "- is read as the empty board; if this row holds units or nothing, delete it";
        let reading =
            reading.map(|reading| if is_units { reading.warn(ReadErrorKind::Other, units) } else { reading });
        let is_drawn = input.contains('\n') && !input.starts_with(['[', '1']);
        let input = if is_drawn { input.replace('\n', "/") } else { input };
        let entry = Entry::with_values(line, &input, reading, |game| self.expected(&fields, game));
        let carry = |&index: &usize| {
            let Field { mut text, is_json } = std::mem::take(&mut fields[index]);
            text.drain(..if self.is_own { text.len() - without_formula_guard(&text).len() } else { 0 });
            Carried { name: Arc::clone(&self.names[index]), text, is_json }
        };
        Entry { carried: self.carried.iter().map(carry).collect(), ..entry }
    }

    fn position(&self, reader: &Reader, fields: &[Field]) -> (String, Result<Reading, Fault>) {
        let text = |index: usize| match without_formula_guard(&fields[index].text) {
            line if !line.contains('\n') => content(line),
            lines => lines.lines().map(content).collect::<Vec<_>>().join("\n").trim().to_owned(),
        };
        let doubt = |reading: Reading, used: usize, unused: usize| {
            let [used, unused] = [used, unused].map(|index| Quoted::new(&self.names[index]));
            let warning = format!("the position is read from the column {used}; {unused} holds another");
            reading.warn(ReadErrorKind::PositionColumn, warning)
        };
        let length = |reading: &Reading| reading.game.played().len();
        match self.place {
            Place::Nowhere => {
                (fields.iter().map(|field| field.text.clone() + " ").collect(), Err(Fault::NoColumn))
            }
            Place::Cells(ref columns, size, order) => {
                let signs: Vec<_> = columns.iter().map(|&index| fields[index].text.trim()).collect();
                let translated: Vec<_> = signs.iter().map(|sign| reader.translated(sign)).collect();
                let translated: Vec<_> = translated.iter().map(AsRef::as_ref).collect();
                (signs.join(","), reader.cells(&translated, size, order))
            }
            Place::Column(column, other) => {
                let input = text(column);
                let reading = reader.position(&input);
                let plain = if self.is_own { reader.declared(Declared::default()) } else { *reader };
                let Some((other, Ok(second))) = other.map(|other| (other, plain.position(&text(other))))
                else {
                    return (input, reading);
                };
                let is_named = || matches!(Role::of(&self.names[other]), Role::Position(_));
                // Under `game` and `result`, the column with more moves counts. A result such as `1-1` has two.
                let is_result = !self.is_own && Role::of(&self.names[other]) == Role::Class;
                let reading = match reading {
                    reading if is_result && length(&second) <= 2 => reading,
                    Ok(first) if is_result && length(&second) <= length(&first) => {
                        Ok(doubt(first, column, other))
                    }
                    _ if is_result => return (text(other), Ok(doubt(second, other, column))),
                    Ok(first) if first.game.position() == second.game.position() => Ok(first),
                    // A column of unknown name matters only if it has more moves than an id beside it.
                    Ok(first) if !is_named() && length(&second) <= length(&first) => Ok(first),
                    Err(fault) if !is_named() => Err(fault),
                    _ if self.is_own || input.is_empty() => Ok(second),
                    reading => reading.map(|first| doubt(first, column, other)),
                };
                (input, reading)
            }
        }
    }

    fn expected(&self, fields: &[Field], game: &Game) -> Result<Vec<(Option<Move>, Expected)>, Fault> {
        let mut expected = Vec::new();
        for &(index, mv) in &self.values {
            let text = tidy(fields[index].text.split(" #").next().unwrap_or_default());
            let read = |word: &str| {
                let word = word.trim_matches(['\'', '"']);
                let outcome = Expected::read_outcome(word);
                let outcome =
                    outcome.map(|outcome| if self.has_cells() { for_mover(outcome, game) } else { outcome });
                let value = outcome.or_else(|| Expected::read(&plain_number(word)));
                value.ok_or_else(|| Fault::NotAValueIn(Quoted::new(word), Quoted::new(&self.names[index])))
            };
            if let Some(list) = text.strip_prefix('[').and_then(|list| list.strip_suffix(']')) {
                let values =
                    list.split([',', ' ']).filter(|word| !word.is_empty()).map(|word| match read(word) {
                        _ if is_missing(word) => Ok(Expected::Unknown),
                        Ok(FULL_COLUMN) if game.variant() == Variant::Classic => Ok(Expected::Illegal),
                        value => value,
                    });
                expected.extend(name_values(values.collect::<Result<_, _>>()?, game)?);
            } else if !is_missing(&text) && Some(index) != self.move_values {
                // Under a position, a dash is a blank.
                expected
                    .extend(Some((mv, read(&text)?)).filter(|&stated| stated != (None, Expected::Illegal)));
            }
        }
        Ok(expected)
    }
}

/// `-2.0` for the `-2,0`, `(2)` and `2-` of other languages and of accountants.
fn plain_number(word: &str) -> String {
    let negative =
        word.strip_prefix('(').and_then(|word| word.strip_suffix(')')).or_else(|| word.strip_suffix('-'));
    negative.map_or(word.to_owned(), |magnitude| format!("-{magnitude}")).replace(',', ".")
}

/// The names, with one for each column that has none or shares one.
fn distinct(names: &[&str]) -> Vec<Arc<str>> {
    let mut taken = HashSet::new();
    let name = |(index, name): (usize, &&str)| {
        let mut name = without_formula_guard(name).to_owned();
        name.extend(name.is_empty().then(|| format!("column_{}", index + 1)));
        while !taken.insert(name.clone()) {
            name = format!("{name}_{}", index + 1);
        }
        name.into()
    };
    names.iter().enumerate().map(name).collect()
}
