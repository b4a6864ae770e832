//! JSON objects from files that anybody may have written, in bounded memory.

use serde_json::Value;

/// Each takes a hundred bytes or more once it is parsed. The longest replay of a game has a tenth as many.
const MOST_VALUES: usize = 200_000;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum JsonError {
    #[error("the JSON is damaged at character {column} ({cause}); write one object a line")]
    Damaged { column: usize, cause: String, is_cut_short: bool },
    #[error("the JSON has more than 200,000 values; leave out the fields that are not needed")]
    TooLarge,
}

/// How many more brackets a line opens than it closes.
pub fn nesting(line: &str) -> isize {
    let step = |byte| isize::from(b"[{(".contains(&byte)) - isize::from(b"]})".contains(&byte));
    outside_strings(line).map(step).sum()
}

fn outside_strings(text: &str) -> impl Iterator<Item = u8> {
    let (mut is_within, mut is_escaped) = (false, false);
    text.bytes().filter(move |&byte| {
        is_within ^= byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        !is_within
    })
}

/// JSON, or a dictionary as Python prints it.
pub fn parse_object(text: &str) -> Result<Value, JsonError> {
    let read = |text: &str| {
        if outside_strings(text).filter(|byte| b",[{".contains(byte)).count() > MOST_VALUES {
            return Err(JsonError::TooLarge);
        }
        serde_json::from_str(text.trim_end_matches(',')).map_err(|error| JsonError::Damaged {
            column: error.column(),
            cause: error.to_string().split(" at line").next().unwrap_or_default().escape_debug().to_string(),
            is_cut_short: error.is_eof(),
        })
    };
    read(text).or_else(|error| {
        let json = text.replace('\'', "\"").replace(": True", ": true").replace(": False", ": false");
        let nulls = [": None", ": NaN", ": Infinity", ": -Infinity"];
        read(&nulls.iter().fold(json, |json, word| json.replace(word, ": null"))).map_err(|_| error)
    })
}
