//! The options as `ugi` lists them and `setoption` reads them.

use std::{fmt, ops::RangeInclusive, path::PathBuf, time::Duration};

use super::{
    error::{Code, Error, bad_argument},
    words::{Words, number},
};
use crate::{
    Connect, Engine, Size, Variant,
    sys::text::{Quoted, UnknownName},
};

/// A new value for one option.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Setting {
    Variant(Variant),
    Width(u32),
    Height(u32),
    Connect(u32),
    Hash(usize),
    Threads(usize),
    MultiPv(usize),
    OwnBook(bool),
    BookFile(Option<PathBuf>),
    EvalFile(Option<PathBuf>),
    ShowWdl(bool),
    Seed(u64),
    MoveOverhead(Duration),
}

impl Setting {
    /// How many bytes of text it holds.
    pub fn text_bytes(&self) -> usize {
        match self {
            Self::BookFile(Some(path)) | Self::EvalFile(Some(path)) => path.capacity(),
            _ => 0,
        }
    }
}

/// One option. It displays as its line of the handshake.
pub struct Offer {
    name: &'static str,
    kind: Kind,
}

/// An option's type, with its default and the setting that a value makes.
enum Kind {
    Spin(u64, RangeInclusive<u64>, fn(u64) -> Setting),
    Check(bool, fn(bool) -> Setting),
    Variant(Variant),
    /// A file, or none, which is the default.
    File(fn(Option<PathBuf>) -> Setting),
}

/// How UCI writes a string with nothing in it.
const EMPTY: &str = "<empty>";

pub fn offers() -> Vec<Offer> {
    let size = Size::default();
    let spin = |name, default, range, setting| Offer { name, kind: Kind::Spin(default, range, setting) };
    vec![
        Offer { name: "Variant", kind: Kind::Variant(Variant::default()) },
        spin("Width", size.columns().into(), 4..=12, |columns| Setting::Width(columns as u32)),
        spin("Height", size.rows().into(), 4..=13, |rows| Setting::Height(rows as u32)),
        spin("Connect", Connect::default().get().into(), 3..=6, |length| Setting::Connect(length as u32)),
        spin("Hash", Engine::DEFAULT_HASH_MIB as u64, 1..=Engine::MAX_HASH_MIB as u64, |mib| {
            Setting::Hash(mib as usize)
        }),
        spin("Threads", 1, 1..=Engine::MAX_THREADS as u64, |threads| Setting::Threads(threads as usize)),
        spin("MultiPV", 1, 1..=Engine::MAX_MULTI_PV as u64, |lines| Setting::MultiPv(lines as usize)),
        Offer { name: "OwnBook", kind: Kind::Check(true, Setting::OwnBook) },
        Offer { name: "BookFile", kind: Kind::File(Setting::BookFile) },
        Offer { name: "EvalFile", kind: Kind::File(Setting::EvalFile) },
        Offer { name: "ShowWDL", kind: Kind::Check(false, Setting::ShowWdl) },
        spin("Seed", 0, 0..=u64::MAX, Setting::Seed),
        spin("MoveOverhead", Engine::DEFAULT_MOVE_OVERHEAD.as_millis() as u64, 0..=60_000, |ms| {
            Setting::MoveOverhead(Duration::from_millis(ms))
        }),
    ]
}

pub fn option_names() -> Vec<&'static str> {
    offers().iter().map(|offer| offer.name).collect()
}

/// Reads the arguments of `setoption`.
pub fn setting(words: &mut Words) -> Result<Setting, Error> {
    words.one_of(&["name"])?;
    let name = words.until("value");
    if name.is_empty() {
        return Err(words.missing("name"));
    }
    let offers = offers();
    if let Some((first, _)) = name.split_once(' ')
        && offers.iter().any(|offer| offer.name.eq_ignore_ascii_case(first))
    {
        return Err(bad_argument(format!(
            "the word value is missing; write setoption name {first} value ..."
        )));
    }
    let offer = UnknownName::find("known option", name, &Vec::from_iter(&offers), |offer| offer.name)
        .map_err(|error| Code::UnknownOption.because(error))?;
    match words.rest() {
        "" if !matches!(offer.kind, Kind::File(_)) => Err(words.missing(offer.name)),
        value => offer.read(value),
    }
}

impl Offer {
    fn read(&self, value: &str) -> Result<Setting, Error> {
        match &self.kind {
            Kind::Spin(_, range, setting) => number(value, self.name, range.clone()).map(setting),
            Kind::Check(_, setting) => value.to_ascii_lowercase().parse().map(setting).map_err(|_| {
                bad_argument(format!("{} does not suit {}; use true or false", Quoted::new(value), self.name))
            }),
            Kind::File(setting) => {
                let path = value.trim_matches('"');
                Ok(setting((!path.is_empty() && !path.eq_ignore_ascii_case(EMPTY)).then(|| path.into())))
            }
            Kind::Variant(_) => value.parse().map(Setting::Variant).map_err(bad_argument),
        }
    }
}

impl fmt::Display for Offer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "option name {} type ", self.name)?;
        match &self.kind {
            Kind::Spin(default, range, _) => {
                // Runners such as Cute Chess keep these in 32 bits, and read a larger maximum as 0.
                let most = i32::try_from(*range.end()).unwrap_or(i32::MAX);
                write!(f, "spin default {default} min {} max {most}", range.start())
            }
            Kind::Check(default, _) => write!(f, "check default {default}"),
            Kind::File(_) => write!(f, "string default {EMPTY}"),
            Kind::Variant(default) => {
                write!(f, "combo default {default} var {} var {}", Variant::Classic, Variant::PopOut)
            }
        }
    }
}
