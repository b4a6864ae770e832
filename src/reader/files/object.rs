//! JSON objects, one a position: rows of JSON Lines, and the observations of Kaggle's ConnectX.

use serde_json::{Map, Value};

use super::{
    layout::{Field, Layout, MOST_COLUMNS},
    record::Record,
};
use crate::{
    reader::{
        entry::{Carried, Entry},
        error::Fault,
        settings::Reader,
    },
    text::Quoted,
};

/// What earlier objects have shown.
#[derive(Default)]
pub struct Objects {
    /// Most files have the same fields on every line.
    layout: Option<Layout>,
    record: Option<Record>,
}

impl Objects {
    /// `None` for the first line of a match record.
    pub fn entry(&mut self, reader: &Reader, line: u64, text: &str) -> Option<Entry> {
        self.read(reader, line, text).unwrap_or_else(|fault| Some(Entry::new(line, text, Err(fault))))
    }

    fn read(&mut self, reader: &Reader, line: u64, text: &str) -> Result<Option<Entry>, Fault> {
        let mut object = parse(text)?;
        if Record::starts_with(&object) {
            self.record = None;
            self.record = Some(Record::new(&object)?);
            return Ok(None);
        }
        if Record::has_game(&object) {
            return self.record.as_ref().ok_or(Fault::Record)?.entry(line, &object).map(Some);
        }
        for inner in ["observation", "obs", "configuration", "config"] {
            if let Some(Value::Object(fields)) = object.get(inner).cloned() {
                object.shift_remove(inner);
                object.extend(fields);
            }
        }
        // `fourfall solve` keeps the user's fields apart.
        let is_own = |object: &Map<_, _>| {
            object.contains_key("status") && object.get("columns").is_some_and(Value::is_object)
        };
        let kept = if is_own(&object) { object.shift_remove("columns") } else { None };
        if let Some(length) = object.get("inarow").filter(|length| length.as_u64() != Some(4)) {
            return Err(Fault::InARow(Quoted::new(&length.to_string())));
        }
        if object.len() + kept.iter().filter_map(Value::as_object).map(Map::len).sum::<usize>() > MOST_COLUMNS
        {
            return Err(Fault::TooManyFields(MOST_COLUMNS));
        }
        let names: Vec<_> = object.keys().map(String::as_str).collect();
        let is_known = |layout: &Layout| layout.names.iter().map(|name| &**name).eq(names.iter().copied());
        let layout = self.layout.take().filter(is_known).unwrap_or_else(|| Layout::new(&names, reader));
        if !layout.has_position() {
            return Err(Fault::NoField);
        }
        let mut entry =
            self.layout.insert(layout).entry(reader, line, object.into_values().map(field).collect());
        if let Some(Value::Object(kept)) = kept {
            entry.carried = kept.into_iter().map(|(name, value)| carried(&name, value)).collect();
        }
        Ok(Some(entry))
    }
}

/// JSON, or a dictionary as Python prints it.
fn parse(text: &str) -> Result<Map<String, Value>, Fault> {
    let text = text.trim_end_matches(',');
    serde_json::from_str(text).or_else(|error| {
        let words = [
            ("'", "\""),
            (": None", ": null"),
            (": True", ": true"),
            (": False", ": false"),
            (": NaN", ": null"),
            (": Infinity", ": null"),
            (": -Infinity", ": null"),
        ];
        let json = words.iter().fold(text.to_owned(), |text, (python, json)| text.replace(python, json));
        let cause =
            || error.to_string().split(" at line").next().unwrap_or_default().escape_debug().to_string();
        serde_json::from_str(&json).map_err(|_| Fault::Json(error.column(), cause()))
    })
}

fn field(value: Value) -> Field {
    match value {
        Value::String(text) => Field { text, is_json: false },
        other => Field { text: other.to_string(), is_json: true },
    }
}

fn carried(name: &str, value: Value) -> Carried {
    let Field { text, is_json } = field(value);
    Carried { name: name.into(), text, is_json }
}
