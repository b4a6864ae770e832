//! Which cells of a row hold what, for tables and JSON objects alike.

use std::{collections::HashSet, sync::Arc};

use super::{
    facts::Facts,
    header::Role,
    line::{content, for_mover, name_values},
    place::{Place, place},
};
use crate::{
    game::{Game, Move, Variant},
    reader::{
        entry::{Carried, Entry, Expected, Reading},
        error::Fault,
        settings::Reader,
    },
    text::{Quoted, is_missing, tidy, without_formula_guard},
};

/// A row has no more cells than this, which is several times those of the largest board.
pub const MOST_COLUMNS: usize = 1000;
/// The columns that this project's own tables have besides the value.
const OWN: [&str; 5] = ["line", "input", "status", "fen", "message"];
const SUMMARIES: [&str; 5] = ["total", "totals", "sum", "mean", "average"];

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
    carried: Vec<usize>,
    /// The table was written by `fourfall solve`, whose `fen` is right however `input` counts its columns.
    is_own: bool,
    facts: Facts,
}

impl Layout {
    pub fn new(names: &[&str], reader: &Reader) -> Self {
        let roles: Vec<_> = names.iter().map(|name| Role::of(name)).collect();
        let index_of = |wanted: &str| names.iter().position(|&name| name == wanted);
        let is_own = ["input", "status", "fen"].iter().all(|name| index_of(name).is_some());
        let place = match index_of("input") {
            Some(input) if is_own => Place::Column(input, index_of("fen")),
            _ => place(names, &roles, reader.size),
        };
        let is_position = |index: usize| match &place {
            Place::Column(column, _) => index == *column,
            Place::Cells(columns, ..) => columns.contains(&index),
            Place::Nowhere => false,
        };
        let free = || roles.iter().copied().enumerate().filter(|&(index, _)| !is_position(index));
        let first_with = |wanted| free().find(|&(_, role)| role == wanted).map(|(index, _)| index);
        // The user's own columns come after ours, so those that are named as values are not taken for them.
        let whole = match is_own {
            true => index_of("value"),
            false => first_with(Role::Value)
                .or_else(|| {
                    first_with(Role::Plies).filter(|_| reader.variant == Variant::PopOut || names.len() == 2)
                })
                .or_else(|| first_with(Role::Class).filter(|_| matches!(place, Place::Cells(..)))),
        };
        let first_number = u8::from(first_with(Role::OfMove { number: 0, is_pop: false }).is_none());
        let of_moves = free().filter(|&(index, _)| !is_own || names[index].starts_with("value_"));
        let mut values: Vec<_> =
            of_moves.filter_map(|(index, role)| Some((index, Some(role.mv(first_number)?)))).collect();
        if values.len() < 4 {
            values.clear();
        }
        values.extend(whole.or(index_of("values").filter(|_| is_own)).map(|index| (index, None)));
        let is_carried = |&index: &usize| {
            values.iter().all(|&(value, _)| value != index) && !(is_own && OWN.contains(&names[index]))
        };
        let carried = free().map(|(index, _)| index).filter(is_carried).collect();
        let facts = Facts::new(names);
        Self { names: distinct(names), place, values, carried, is_own, facts }
    }

    pub fn has_position(&self) -> bool {
        !matches!(self.place, Place::Nowhere)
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
        let told = self.facts.tell(*reader, |index| &fields[index].text);
        let (input, reading) = self.position(&told.reader, &fields);
        let reading = reading.map(|reading| told.check(reading));
        let has_no_figure = || fields.iter().all(|field| !field.text.contains(char::is_numeric));
        let summary = || {
            fields.iter().find(|field| SUMMARIES.iter().any(|word| word.eq_ignore_ascii_case(&field.text)))
        };
        let reading = match reading {
            Ok(reading) if input == "-" && has_no_figure() => Ok(reading.warn(|_| {
                "- is read as the empty board; if this row holds units or nothing, delete it".to_owned()
            })),
            Err(fault) => Err(summary().map_or(fault, |field| Fault::Summary(Quoted::new(&field.text)))),
            reading => reading,
        };
        let both = reading.and_then(|reading| Ok((self.expected(&fields, &reading.game)?, reading)));
        let input = if input.contains('\n') && !input.starts_with(['[', '1']) {
            input.replace('\n', "/")
        } else {
            input
        };
        let entry = match both {
            Ok((expected, reading)) => {
                Entry { expected, ..Entry::new(line, &input, Ok::<_, Fault>(reading)) }
            }
            Err(fault) => Entry::new(line, &input, Err(fault)),
        };
        let carry = |&index: &usize| {
            let Field { mut text, is_json } = std::mem::take(&mut fields[index]);
            text.drain(..if self.is_own { text.len() - without_formula_guard(&text).len() } else { 0 });
            Carried { name: Arc::clone(&self.names[index]), text, is_json }
        };
        Entry { carried: self.carried.iter().map(carry).collect(), ..entry }
    }

    fn position(&self, reader: &Reader, fields: &[Field]) -> (String, Result<Reading, Fault>) {
        let text = |index: usize| {
            let lines: Vec<_> = without_formula_guard(&fields[index].text).lines().map(content).collect();
            lines.join("\n").trim().to_owned()
        };
        match &self.place {
            Place::Nowhere => (
                fields.iter().map(|field| field.text.as_str()).collect::<Vec<_>>().join(" "),
                Err(Fault::NoColumn),
            ),
            Place::Cells(columns, size, order) => {
                let signs: Vec<_> = columns.iter().map(|&index| fields[index].text.trim()).collect();
                (signs.join(","), reader.cells(&signs, *size, *order))
            }
            &Place::Column(column, other) => {
                let input = text(column);
                let reading = reader.position(&input);
                let Some((other, Ok(second))) = other.map(|other| (other, reader.position(&text(other))))
                else {
                    return (input, reading);
                };
                let is_named = matches!(Role::of(&self.names[other]), Role::Position(_));
                let reading = match reading {
                    Ok(first) if first.game.position() == second.game.position() => Ok(first),
                    // A column of unknown name matters only if it has more moves than an id beside it.
                    Ok(first) if !is_named && second.game.played().len() <= first.game.played().len() => {
                        Ok(first)
                    }
                    Err(fault) if !is_named => Err(fault),
                    _ if self.is_own || input.is_empty() => Ok(second),
                    reading => reading.map(|first| {
                        let [used, unused] = [column, other].map(|index| Quoted::new(&self.names[index]));
                        first.warn(|_| {
                            format!("the position is read from the column {used}; {unused} holds another")
                        })
                    }),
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
                let words = list.split([',', ' ']).filter(|word| !word.is_empty());
                let values =
                    words.map(|word| if is_missing(word) { Ok(Expected::Unknown) } else { read(word) });
                expected.extend(name_values(values.collect::<Result<_, _>>()?, game)?);
            } else if !is_missing(&text) {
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
        let mut name = if name.is_empty() {
            format!("column_{}", index + 1)
        } else {
            without_formula_guard(name).to_owned()
        };
        while !taken.insert(name.clone()) {
            name = format!("{name}_{}", index + 1);
        }
        name.into()
    };
    names.iter().enumerate().map(name).collect()
}
