//! JSON objects: rows of JSON Lines, Kaggle's observations and replays, and the lines of a match record.

use serde_json::{Map, Value};

use super::{
    facts::Facts,
    layout::{Field, Layout},
};
use crate::reader::{
    Carried, Entry, Fault, Reader,
    replay::{MatchRecord, RecordError, Replay, kaggle},
};

/// What earlier objects have shown.
#[derive(Default)]
pub struct Objects {
    /// Most files have the same fields on every line.
    layout: Option<Layout>,
    record: Option<MatchRecord>,
}

impl Objects {
    /// `None` for the first line of a match record.
    pub fn entry(&mut self, reader: &Reader, line: u64, text: &str) -> Option<Entry> {
        self.read(*reader, line, text).unwrap_or_else(|fault| Some(Entry::new(line, text, Err(fault))))
    }

    fn read(&mut self, mut reader: Reader, line: u64, text: &str) -> Result<Option<Entry>, Fault> {
        let whole = parse(text)?;
        if whole["format"] == MatchRecord::FORMAT {
            self.record = None;
            self.record = Some(MatchRecord::new(&whole)?);
            return Ok(None);
        }
        if let Some(version @ 2..) = whole["version"].as_u64().filter(|_| whole["format"] == "fourfall-games")
        {
            return Err(RecordError::Version(version, 1).into());
        }
        if ["game", "red", "moves", "effort"].iter().all(|name| whole.get(name).is_some()) {
            let replay = self.record.as_ref().ok_or(RecordError::Foreign)?.replay(&whole)?;
            let moves = whole["moves"].as_str().filter(|_| whole["fen"].is_null());
            return Ok(Some(replayed(line, moves, replay)));
        }
        if let Some(replay) = kaggle::replay(&whole) {
            return Ok(Some(replayed(line, None, replay?)));
        }
        let Value::Object(mut object) = whole else { return Err(Fault::NoColumn) };
        for inner in ["observation", "obs", "configuration", "config"] {
            if let Some(Value::Object(fields)) = object.get(inner).cloned() {
                object.shift_remove(inner);
                object.extend(fields);
            }
        }
        // `fourfall solve` keeps the user's fields apart.
        let is_own = object.contains_key("status") && object.get("columns").is_some_and(Value::is_object);
        let kept = is_own.then(|| object.shift_remove("columns")).flatten();
        let kept: Option<Vec<_>> =
            kept.as_ref().and_then(Value::as_object).map(|kept| kept.iter().map(carried).collect());
        if let Some(kept) = &kept {
            let names: Vec<_> = kept.iter().map(|cell| &*cell.name).collect();
            reader.rules = Facts::new(&names).of_row(reader, |index| &kept[index].text)?.reader.rules;
        }
        let layout =
            self.layout.take().filter(|layout| layout.names.iter().map(|name| &**name).eq(object.keys()));
        let layout = layout
            .map_or_else(|| Layout::new(&Vec::from_iter(object.keys().map(String::as_str)), &reader), Ok)?;
        let layout = self.layout.insert(layout);
        let entry = layout.entry(&reader, line, object.into_values().map(field).collect());
        Ok(Some(Entry { carried: kept.unwrap_or(entry.carried), ..entry }))
    }
}

fn replayed(line: u64, moves: Option<&str>, Replay { game, opening, number, players }: Replay) -> Entry {
    let number = number.map(|number| Carried { is_json: true, ..Carried::text("game", &number.to_string()) });
    let names = ["red", "black"].into_iter().zip(players.iter().flatten());
    let carried = number.into_iter().chain(names.map(|(side, name)| Carried::text(side, name))).collect();
    let (input, opening) = (game.to_string(), Some(opening.min(game.played().len())));
    Entry { carried, opening, ..Entry::new(line, moves.unwrap_or(&input), Ok(game.into())) }
}

/// JSON, or a dictionary as Python prints it.
fn parse(text: &str) -> Result<Value, Fault> {
    let text = text.trim_end_matches(',');
    let as_object = |text: &str| serde_json::from_str::<Map<_, _>>(text).map(Value::Object);
    as_object(text).or_else(|error| {
        let json = text.replace('\'', "\"").replace(": True", ": true").replace(": False", ": false");
        let json = [": None", ": NaN", ": Infinity", ": -Infinity"]
            .iter()
            .fold(json, |json, word| json.replace(word, ": null"));
        let cause =
            || error.to_string().split(" at line").next().unwrap_or_default().escape_debug().to_string();
        as_object(&json).map_err(|_| Fault::Json(error.column(), cause()))
    })
}

fn field(value: Value) -> Field {
    match value {
        Value::String(text) => Field { text, is_json: false },
        other => Field { text: other.to_string(), is_json: true },
    }
}

fn carried((name, value): (&String, &Value)) -> Carried {
    let Field { text, is_json } = field(value.clone());
    Carried { name: name.as_str().into(), text, is_json }
}
