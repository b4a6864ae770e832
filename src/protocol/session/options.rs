//! The options as `ugi` lists them and `setoption` sets them.

use std::{fmt::Write, time::Duration};

use super::Session;
use crate::{
    Book, Connect, Engine, Game, Network, Size, UnknownName,
    protocol::{
        Host,
        error::{Code, Error, bad_argument},
        words::{Words, number},
    },
    sys::text::Quoted,
};

/// An option's type.
#[derive(Clone, Copy)]
enum Kind {
    /// The default, the least and the most.
    Spin(u64, u64, u64),
    Check(bool),
    Variant,
    /// A file, or none, which is the default.
    File,
}

/// How UCI writes a string with nothing in it.
const EMPTY: &str = "<empty>";

const OPTIONS: [(&str, Kind); 13] = [
    ("Variant", Kind::Variant),
    ("Width", Kind::Spin(Size::STANDARD.columns() as u64, 4, 12)),
    ("Height", Kind::Spin(Size::STANDARD.rows() as u64, 4, 13)),
    ("Connect", Kind::Spin(Connect::FOUR.get() as u64, 3, 6)),
    ("Hash", Kind::Spin(Engine::DEFAULT_HASH_MIB as u64, 1, Engine::MAX_HASH_MIB as u64)),
    ("Threads", Kind::Spin(1, 1, Engine::MAX_THREADS as u64)),
    ("MultiPV", Kind::Spin(1, 1, Engine::MAX_MULTI_PV as u64)),
    ("OwnBook", Kind::Check(true)),
    ("BookFile", Kind::File),
    ("EvalFile", Kind::File),
    ("ShowWDL", Kind::Check(false)),
    ("Seed", Kind::Spin(0, 0, u64::MAX)),
    ("MoveOverhead", Kind::Spin(Engine::DEFAULT_MOVE_OVERHEAD.as_millis() as u64, 0, 60_000)),
];

pub fn option_names() -> Vec<&'static str> {
    OPTIONS.map(|(name, _)| name).into()
}

/// The reply to `ugi` or to `uci`.
pub fn handshake(dialect: &str) -> String {
    let mut text =
        format!("id name fourfall {}\nid author the fourfall project\n", env!("CARGO_PKG_VERSION"));
    for (name, kind) in OPTIONS {
        let kind = match kind {
            // Runners such as Cute Chess keep these in 32 bits, and read a larger maximum as 0.
            Kind::Spin(default, least, most) => {
                format!("spin default {default} min {least} max {}", most.min(i32::MAX as u64))
            }
            Kind::Check(default) => format!("check default {default}"),
            Kind::File => format!("string default {EMPTY}"),
            Kind::Variant => "combo default classic var classic var popout".to_owned(),
        };
        _ = writeln!(text, "option name {name} type {kind}");
    }
    text + &dialect.to_ascii_lowercase() + "ok"
}

impl Session {
    pub(super) fn set_option(&mut self, words: &mut Words, host: &dyn Host) -> Result<(), Error> {
        let ((name, kind), value) = (option(words)?, words.rest());
        let (mut count, mut is_on) = (0, false);
        match kind {
            Kind::Spin(..) | Kind::Check(_) | Kind::Variant if value.is_empty() => {
                return Err(words.missing(name));
            }
            Kind::Variant | Kind::File => {}
            Kind::Spin(_, least, most) => count = number(value, name, least..=most)?,
            Kind::Check(_) => {
                is_on = value.to_ascii_lowercase().parse().map_err(|_| {
                    bad_argument(format!("{} does not suit {name}; use true or false", Quoted::new(value)))
                })?
            }
        }
        let path = Some(value.trim_matches('"'))
            .filter(|path| !path.is_empty() && !path.eq_ignore_ascii_case(EMPTY));
        let (engine, mut rules, size) = (&mut self.engine, self.rules, self.rules.size());
        match name {
            "Variant" => rules = rules.with_variant(value.parse().map_err(bad_argument)?),
            "Width" => rules = rules.with_size(Size::new(count as u32, size.rows()).map_err(bad_argument)?),
            "Height" => {
                rules = rules.with_size(Size::new(size.columns(), count as u32).map_err(bad_argument)?)
            }
            "Connect" => rules = rules.with_connect(Connect::new(count as u32).map_err(bad_argument)?),
            "Hash" => engine.set_hash(count as usize)?,
            "Threads" => engine.set_threads(count as usize)?,
            "MultiPV" => engine.set_multi_pv(count as usize)?,
            "OwnBook" => engine.set_own_book(is_on),
            "BookFile" => engine.set_book(path.map(Book::open).transpose().map_err(bad_argument)?),
            "EvalFile" => engine.set_network(path.map(Network::open).transpose().map_err(bad_argument)?),
            "ShowWDL" => self.shows_wdl = is_on,
            "Seed" => engine.set_seed(count),
            _ => engine.set_move_overhead(Duration::from_millis(count)),
        }
        if rules != self.rules {
            self.start_game(Game::new(rules), host);
        }
        Ok(())
    }
}

/// Reads the words of `setoption` up to its value.
fn option(words: &mut Words) -> Result<(&'static str, Kind), Error> {
    words.one_of(&["name"])?;
    let find = |name| UnknownName::find("known option", name, &OPTIONS, |(name, _)| name);
    let name = words.until("value");
    match name.split_once(' ') {
        _ if name.is_empty() => Err(words.missing("name")),
        Some((first, _)) if find(first).is_ok() => {
            Err(bad_argument(format!("the word value is missing; write setoption name {first} value ...")))
        }
        _ => find(name).map_err(|error| Code::UnknownOption.because(error)),
    }
}
