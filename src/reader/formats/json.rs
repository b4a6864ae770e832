//! JSON objects: rows of JSON Lines, Kaggle's observations, replays, and the lines of a match record.

use serde_json::Value;

use super::layout::Layout;
use crate::{
    reader::{
        Carried, Entry, Fact, Facts, ReadFault, Reader,
        replay::{MatchRecord, Replay},
    },
    sys::text::parse_object,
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
        let start = || String::from_iter(text.chars().take(1000));
        self.read(*reader, line, text).unwrap_or_else(|fault| Some(Entry::new(line, &start(), Err(fault))))
    }

    fn read(&mut self, reader: Reader, line: u64, text: &str) -> Result<Option<Entry>, ReadFault> {
        let whole = parse_object(text)?;
        if whole["format"] == MatchRecord::FORMAT {
            self.record = None;
            self.record = Some(MatchRecord::new(&whole)?);
            return Ok(None);
        } else if let Some(replay) = Replay::of(&whole, self.record.as_ref()) {
            return Ok(Some(replay?.entry(line, &whole)));
        }
        let Value::Object(mut object) = whole else { return Err(ReadFault::NoColumn) };
        // `fourfall solve` keeps the user's fields apart.
        let is_own = object.contains_key("status") && object.contains_key("fen");
        let mut unpack = |name| {
            object.get(name).filter(|inner| inner.is_object())?;
            object.shift_remove(name).and_then(|mut inner| inner.as_object_mut().map(std::mem::take))
        };
        let kept = is_own.then(|| unpack("columns")).flatten();
        let kept = kept.map(|kept| Vec::from_iter(kept.into_iter().map(carried)));
        let inner = ["observation", "obs", "configuration", "config", "rules"].map(unpack);
        object.extend(inner.into_iter().flatten().flatten());
        let facts = Facts::new(kept.iter().flatten().map(|cell| (Fact::of(&cell.name), cell.text.as_str())));
        let (reader, names) = (facts.with_rules(reader)?, Vec::from_iter(object.keys().map(String::as_str)));
        let is_same = |layout: &Layout| layout.names.iter().map(|name| &**name).eq(names.iter().copied());
        let layout = self.layout.take().filter(is_same).map_or_else(|| Layout::new(&names, &reader), Ok)?;
        let entry =
            self.layout.insert(layout).entry(&reader, line, object.into_iter().map(carried).collect());
        Ok(Some(Entry { carried: kept.unwrap_or(entry.carried), ..entry }))
    }
}

fn carried((name, value): (String, Value)) -> Carried {
    match value {
        Value::String(text) => Carried { name: name.into(), text, is_json: false },
        other => Carried { name: name.into(), text: other.to_string(), is_json: true },
    }
}
