//! A player as the command line describes it, such as `random` or `depth=8,heuristic=threat`.

use std::{path::Path, str::FromStr, time::Duration};

use fourfall::internal::{Quoted, nearest};

use super::clock::{Clock, TimeControl};

const KINDS: [&str; 3] = ["human", "random", "engine"];
const KEYS: [&str; 11] =
    ["cmd", "args", "name", "depth", "nodes", "movetime", "tc", "heuristic", "pruning", "level", "notation"];

#[derive(Clone, Debug, PartialEq)]
pub struct PlayerSpec {
    /// As it was typed.
    pub text: String,
    pub name: String,
    /// The words in one spelling and order, by which a record recognises the player.
    pub words: Vec<String>,
    pub kind: Kind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Human,
    Random,
    Engine(EngineSpec),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct EngineSpec {
    /// `None` is the `fourfall` beside the referee.
    pub cmd: Option<String>,
    pub args: Vec<String>,
    pub options: Vec<(String, String)>,
    /// The words of `go`, other than those about time.
    pub search: Vec<(String, String)>,
    pub time: Option<TimeControl>,
    /// `None` is digits, with a warning if the engine seems to want letters.
    pub notation: Option<Notation>,
}

/// How moves and FENs are written to an engine.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Notation {
    /// `4`, `p4`, and discs `r` and `b`.
    Digits,
    /// `d`, `pd`, and discs `r` and `y`.
    Letters,
}

#[derive(Debug, thiserror::Error)]
pub enum PlayerError {
    #[error("a player is human, random, engine, or words such as depth=8,heuristic=threat")]
    Empty,
    #[error("{0} is no word of a player; {1}")]
    UnknownWord(Quoted, String),
    #[error("{0} is given twice")]
    Twice(Quoted),
    #[error("{0} does not go with {1}")]
    Conflict(Quoted, Quoted),
    #[error("the quote in {0} must close at the end of the value")]
    OpenQuote(Quoted),
    #[error("{key} needs {wanted}, not {value}")]
    BadValue { key: Quoted, value: Quoted, wanted: &'static str },
}

/// `key=value`, or a bare kind. The key is in lower case, but for the name of an option.
struct Word<'a> {
    key: String,
    value: Option<&'a str>,
}

impl Kind {
    pub fn engine(&self) -> Option<&EngineSpec> {
        if let Self::Engine(spec) = self { Some(spec) } else { None }
    }
}

impl FromStr for PlayerSpec {
    type Err = PlayerError;

    fn from_str(text: &str) -> Result<Self, PlayerError> {
        let words = split_words(text)?;
        let kind = parse_kind(&words)?;
        let name = match words.iter().find(|word| word.key == "name") {
            Some(word) => word.value.unwrap_or_default().to_owned(),
            None => words.iter().map(Word::brief).collect::<Vec<_>>().join(","),
        };
        let mut words: Vec<_> = words.iter().map(Word::full).collect();
        words.sort();
        Ok(Self { text: text.to_owned(), name, words, kind })
    }
}

fn split_words(text: &str) -> Result<Vec<Word<'_>>, PlayerError> {
    let mut words: Vec<Word> = Vec::new();
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches(|c: char| c == ',' || c.is_whitespace());
        if rest.is_empty() {
            return if words.is_empty() { Err(PlayerError::Empty) } else { Ok(words) };
        }
        let (key, after) = rest.split_at(rest.find([',', '=']).unwrap_or(rest.len()));
        let (value, after) = match after.strip_prefix('=') {
            Some(after) => split_value(after).map(|(value, after)| (Some(value), after))?,
            None => (None, after),
        };
        let word = Word::new(key.trim(), value)?;
        if words.iter().any(|earlier| earlier.key.eq_ignore_ascii_case(&word.key)) {
            return Err(PlayerError::Twice(Quoted::new(&word.key)));
        }
        words.push(word);
        rest = after;
    }
}

/// A value and what follows it. Quotes only protect commas: nothing escapes, so Windows paths stay whole.
fn split_value(text: &str) -> Result<(&str, &str), PlayerError> {
    let text = text.trim_start();
    let Some(quote) = text.chars().next().filter(|first| matches!(first, '"' | '\'')) else {
        let (value, after) = text.split_once(',').unwrap_or((text, ""));
        return Ok((value.trim_end(), after));
    };
    let ends_word = |after: &str| after.trim_start().chars().next().is_none_or(|next| next == ',');
    let inside = &text[1..];
    let mut splits = inside.match_indices(quote).map(|(at, _)| (&inside[..at], &inside[at + 1..]));
    splits.find(|(_, after)| ends_word(after)).ok_or_else(|| PlayerError::OpenQuote(Quoted::new(text)))
}

fn parse_kind(words: &[Word]) -> Result<Kind, PlayerError> {
    let conflict = |a: &str, b: &str| PlayerError::Conflict(Quoted::new(a), Quoted::new(b));
    if let Some(kind) = words.iter().find(|word| matches!(word.key.as_str(), "human" | "random")) {
        return match words.iter().find(|word| word.key != kind.key && word.key != "name") {
            Some(other) => Err(conflict(&other.key, &kind.key)),
            None if kind.key == "human" => Ok(Kind::Human),
            None => Ok(Kind::Random),
        };
    }
    let mut engine = EngineSpec::default();
    for word in words {
        let Some(value) = word.value else { continue };
        let key = word.key.clone();
        match key.as_str() {
            "name" => {}
            "cmd" => engine.cmd = Some(value.to_owned()),
            // A shell may have taken the quotes that kept the path one word.
            "args" if Path::new(value).is_file() => engine.args = vec![value.to_owned()],
            "args" => engine.args = shlex::split(value).ok_or_else(|| word.needs("balanced quotes"))?,
            "notation" => engine.notation = Some(word.notation()?),
            "tc" if ["inf", "infinite"].contains(&value.to_ascii_lowercase().as_str()) => {}
            "movetime" | "tc" if engine.time.is_some() => return Err(conflict("movetime", "tc")),
            "movetime" => engine.time = Some(TimeControl::PerMove(Duration::from_millis(word.count()?))),
            "tc" => engine.time = Some(word.clock()?),
            "depth" | "nodes" | "level" => engine.search.push((key, word.count()?.to_string())),
            "heuristic" | "pruning" => engine.search.push((key, word.one_word()?)),
            _ if word.full().contains(char::is_control) => return Err(word.needs("one line of text")),
            _ => engine.options.push((key["option.".len()..].to_owned(), value.to_owned())),
        }
    }
    Ok(Kind::Engine(engine))
}

impl<'a> Word<'a> {
    fn new(written: &str, value: Option<&'a str>) -> Result<Self, PlayerError> {
        let key = match written.split_once('.') {
            Some((prefix, name)) => format!("{}.{name}", prefix.to_ascii_lowercase()),
            None => written.to_ascii_lowercase(),
        };
        let is_option = key.strip_prefix("option.").is_some_and(|name| !name.is_empty());
        let takes_value = is_option || KEYS.contains(&key.as_str());
        let word = Self { key, value };
        match value {
            None if KINDS.contains(&word.key.as_str()) => Ok(word),
            None | Some("") if takes_value => Err(word.needs("a value after =")),
            Some(_) if takes_value => Ok(word),
            _ => Err(PlayerError::UnknownWord(Quoted::new(written), word.advice())),
        }
    }

    fn advice(&self) -> String {
        match nearest(&self.key, KINDS.into_iter().chain(KEYS)) {
            Some(meant) if meant == self.key => format!("write {meant} with no value"),
            Some(meant) => format!("did you mean {meant}?"),
            None if self.value.is_none() => {
                "use human, random, engine, or cmd=PATH for a program, as in cmd=python3,args=mybot.py"
                    .to_owned()
            }
            None => format!("use {} or option.NAME", KEYS.join(", ")),
        }
    }

    fn needs(&self, wanted: &'static str) -> PlayerError {
        let (key, value) = (Quoted::new(&self.key), Quoted::new(self.value.unwrap_or_default()));
        PlayerError::BadValue { key, value, wanted }
    }

    fn count(&self) -> Result<u64, PlayerError> {
        let count = self.value.and_then(|value| value.parse().ok()).filter(|&count| count > 0);
        count.ok_or_else(|| self.needs("a whole number from 1"))
    }

    /// Anything else could smuggle more words or commands into `go`.
    fn one_word(&self) -> Result<String, PlayerError> {
        let is_word = |value: &&str| value.chars().all(|c| c.is_alphanumeric() || c == '-' || c == '_');
        self.value.filter(is_word).map(str::to_owned).ok_or_else(|| self.needs("one word"))
    }

    fn clock(&self) -> Result<TimeControl, PlayerError> {
        let clock = self.value.and_then(Clock::parse).map(TimeControl::Clock);
        clock.ok_or_else(|| self.needs("seconds+increment, such as 10+0.1, 1:30, 40/60+0.5 or inf"))
    }

    fn notation(&self) -> Result<Notation, PlayerError> {
        match self.value.unwrap_or_default().to_ascii_lowercase().as_str() {
            "digits" => Ok(Notation::Digits),
            "letters" => Ok(Notation::Letters),
            _ => Err(self.needs("letters or digits")),
        }
    }

    fn full(&self) -> String {
        self.value.map_or_else(|| self.key.clone(), |value| format!("{}={value}", self.key))
    }

    fn brief(&self) -> String {
        let program = self.value.filter(|_| self.key == "cmd").and_then(|path| Path::new(path).file_stem());
        program.map_or_else(|| self.full(), |program| program.to_string_lossy().into_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_protect_commas_and_backslashes_stay() {
        let text = r#"cmd="C:\a, b\x.exe", ARGS="-v 'c d'",tc=10+0.1,Option.Hash=64,depth=08"#;
        let expected = EngineSpec {
            cmd: Some(r"C:\a, b\x.exe".into()),
            args: vec!["-v".into(), "c d".into()],
            options: vec![("Hash".into(), "64".into())],
            search: vec![("depth".into(), "8".into())],
            time: Clock::parse("10+0.1").map(TimeControl::Clock),
            notation: None,
        };
        assert_eq!(text.parse::<PlayerSpec>().unwrap().kind, Kind::Engine(expected));
    }

    #[test]
    fn a_player_is_named_after_its_words_unless_told() {
        let name = |text: &str| text.parse::<PlayerSpec>().unwrap().name;
        assert_eq!(name("cmd=/opt/my engines/other,depth=3"), "other,depth=3");
        assert_eq!(name("HUMAN,name=Red fan"), "Red fan");
    }

    #[test]
    fn each_mistake_is_named() {
        for (text, cause) in [
            (" , ", "a player is"),
            ("randon", "did you mean random?"),
            ("dpeth=4", "did you mean depth?"),
            ("./engine.sh", "cmd=PATH"),
            ("option.=1", "option.NAME"),
            ("depth", "a value"),
            ("depth=0", "from 1"),
            ("depth=1,DEPTH=2", "twice"),
            ("human,depth=2", "does not go with"),
            ("tc=1,movetime=5", "does not go with"),
            ("tc=nan+1", "seconds+increment"),
            ("tc=1e99", "seconds+increment"),
            ("tc=0", "seconds+increment"),
            ("tc=0/60", "seconds+increment"),
            ("tc=1:2:3", "seconds+increment"),
            ("tc=1e18:0", "seconds+increment"),
            ("notation=roman", "letters or digits"),
            ("heuristic=lines;quit", "one word"),
            ("option.A=b\nquit", "one line"),
            ("cmd=\"é", "must close"),
        ] {
            let message = text.parse::<PlayerSpec>().unwrap_err().to_string();
            assert!(message.contains(cause), "{text}: {message}");
        }
    }
}
