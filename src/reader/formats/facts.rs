//! The columns that give the rules of a row, and whose turn it is.

use crate::{
    game::{Player, Variant},
    reader::{Fault, ReadErrorKind, Reader, Reading, forms::read_side},
    sys::text::{Quoted, is_missing},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Fact {
    Variant,
    Size,
    Width,
    Height,
    Connect,
    /// Kaggle's count of moves.
    Step,
    /// A side as a word or a number. This and the rest are about the turn.
    Mark,
    /// A side as a word. A number may also count the moves, so it is only checked.
    Turn,
    /// As `Turn`, but numbers may count from 0.
    CurrentPlayer,
    /// It may be anybody, so it is only checked.
    Player,
}

/// Which columns hold facts.
#[derive(Clone, Debug)]
pub struct Facts(Vec<(usize, Fact)>);

/// What the facts of one row come to.
pub struct RowFacts {
    pub reader: Reader,
    /// A side that is named, whether or not the reader goes by it.
    side: Option<Player>,
    unusable: Option<String>,
}

impl Facts {
    pub fn new(names: &[&str]) -> Self {
        let fact = |name: &str| match name.to_lowercase().replace(['_', ' '], "").as_str() {
            "variant" => Some(Fact::Variant),
            "size" => Some(Fact::Size),
            "width" | "columns" => Some(Fact::Width),
            "height" | "rows" => Some(Fact::Height),
            "connect" | "inarow" | "xinrow" => Some(Fact::Connect),
            "mark" | "side" | "tomove" | "sidetomove" => Some(Fact::Mark),
            "turn" => Some(Fact::Turn),
            "currentplayer" | "nextplayer" | "playertomove" | "toplay" => Some(Fact::CurrentPlayer),
            "step" => Some(Fact::Step),
            "player" => Some(Fact::Player),
            _ => None,
        };
        Self(names.iter().enumerate().filter_map(|(index, name)| Some((index, fact(name)?))).collect())
    }

    pub fn of_row<'a>(&self, reader: Reader, cell: impl Fn(usize) -> &'a str) -> Result<RowFacts, Fault> {
        let cells = || self.0.iter().map(|&(index, fact)| (fact, cell(index).trim()));
        let stated = || cells().filter(|(_, text)| !is_missing(text));
        let text_of = |wanted| {
            let (_, text) = stated().find(|&(fact, _)| fact == wanted)?;
            Some(text.trim_end_matches(".0").replace([' ', '-', '_'], "")).filter(|text| !text.is_empty())
        };
        let mut row = RowFacts { reader, side: None, unusable: None };
        match text_of(Fact::Variant).map(|variant| variant.parse()) {
            Some(Ok(variant)) => row.reader.rules = row.reader.rules.with_variant(variant),
            Some(Err(error)) => {
                row.unusable = Some(format!("{error}; the row is read as {}", reader.rules.variant()))
            }
            None => {}
        }
        let sides =
            text_of(Fact::Width).zip(text_of(Fact::Height)).map(|(width, height)| width + "x" + &height);
        match sides.or_else(|| text_of(Fact::Size)).map(|size| size.parse()) {
            Some(Ok(size)) => row.reader.rules = row.reader.rules.with_size(size),
            Some(Err(error)) => row.unusable = Some(format!("{error}; the row is read without it")),
            None => {}
        }
        if let Some(connect) = text_of(Fact::Connect) {
            let connect = connect.parse().map_err(|_| Fault::Connect(Quoted::new(&connect)))?;
            row.reader.rules = row.reader.rules.with_connect(connect);
        }
        let is_classic = row.reader.rules.variant() == Variant::Classic;
        for (fact, text) in stated().filter(|&(fact, _)| fact >= Fact::Mark) {
            let numbered = match (fact, text.trim_end_matches(".0")) {
                // Each step of a replay has its board in the first player's observation, whoever is to move.
                (Fact::Mark, "1") if is_classic && text_of(Fact::Step).is_some() => None,
                (Fact::CurrentPlayer | Fact::Player, "0") => Some(Player::Red),
                // In classic, 1 fits either way of counting.
                (Fact::CurrentPlayer | Fact::Player, "1") if is_classic => None,
                (_, "1") => Some(Player::Red),
                (_, "2" | "-1") => Some(Player::Black),
                _ => None,
            };
            let named = read_side(&reader.translated(text));
            row.side = named.or(numbered).or(row.side);
            if fact != Fact::Player {
                row.reader.turn = named.or(numbered.filter(|_| fact == Fact::Mark)).or(row.reader.turn);
            }
            if fact <= Fact::Turn && row.side.is_none() && text.contains(char::is_alphabetic) {
                row.unusable = Some(format!("{} is not a side; use red or black", Quoted::new(text)));
            }
        }
        Ok(row)
    }
}

impl RowFacts {
    /// Points out a fact that the reading does not follow.
    pub fn check(self, reading: Reading) -> Reading {
        let turn = reading.game.position().turn();
        let other_side = self.side.filter(|&side| side != turn && !reading.game.status().is_over());
        let other_side = other_side.map(|side| {
            format!("read with {turn} to move, though the row names {side}; a board without moves follows a column named mark")
        });
        let Some(warning) = self.unusable.or(other_side) else { return reading };
        reading.warn(ReadErrorKind::Other, warning)
    }
}
