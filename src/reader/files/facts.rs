//! The columns that say which game a row is of, and whose turn it is.

use crate::{
    game::{Player, Size},
    reader::{entry::Reading, forms::read_side, settings::Reader},
    text::Quoted,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fact {
    Variant,
    Size,
    Width,
    Height,
    /// It may also be the number of the move.
    Turn,
    Mark,
}

/// Which columns hold facts.
#[derive(Clone, Debug)]
pub struct Facts(Vec<(usize, Fact)>);

/// What the facts of one row come to.
pub struct Told {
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
            "turn" => Some(Fact::Turn),
            "mark" | "side" | "tomove" | "sidetomove" => Some(Fact::Mark),
            _ => None,
        };
        Self(names.iter().enumerate().filter_map(|(index, name)| Some((index, fact(name)?))).collect())
    }

    pub fn tell<'a>(&self, reader: Reader, cell: impl Fn(usize) -> &'a str) -> Told {
        let text_of = |wanted| {
            let (index, _) = self.0.iter().find(|&&(_, fact)| fact == wanted)?;
            Some(cell(*index).replace([' ', '-', '_'], "")).filter(|text| !text.is_empty())
        };
        let mut told = Told { reader, side: None, unusable: None };
        if self.0.is_empty() {
            return told;
        }
        if let Some(variant) = text_of(Fact::Variant) {
            match variant.parse() {
                Ok(variant) => told.reader.variant = variant,
                Err(error) => told.unusable = Some(format!("{error}; the row is read as {}", reader.variant)),
            }
        }
        let sides = text_of(Fact::Width)
            .zip(text_of(Fact::Height))
            .map(|(width, height)| format!("{width}x{height}"));
        if let Some(size) = sides.or_else(|| text_of(Fact::Size)) {
            match size.parse::<Size>() {
                Ok(size) => told.reader.size = size,
                Err(error) => told.unusable = Some(format!("{error}; the row is read without it")),
            }
        }
        for &(index, fact) in self.0.iter().filter(|(_, fact)| matches!(fact, Fact::Turn | Fact::Mark)) {
            let text = cell(index).trim();
            let numbered = [("1", Player::Red), ("2", Player::Black), ("-1", Player::Black)];
            let numbered = numbered.into_iter().find_map(|(number, side)| (number == text).then_some(side));
            told.side = read_side(text).or(numbered).or(told.side);
            told.reader.turn =
                read_side(text).or(numbered.filter(|_| fact == Fact::Mark)).or(told.reader.turn);
            if told.side.is_none() && text.contains(char::is_alphabetic) && text != "null" {
                told.unusable = Some(format!("{} is not a side; use red or black", Quoted::new(text)));
            }
        }
        told
    }
}

impl Told {
    /// Points out a fact that the reading does not follow.
    pub fn check(self, reading: Reading) -> Reading {
        let turn = reading.game.position().turn();
        let other_side = self.side.filter(|&side| side != turn && !reading.game.status().is_over());
        let other_side = other_side.map(|side| {
            format!("read with {turn} to move, though the row names {side}; a board without moves follows a column named mark")
        });
        match self.unusable.or(other_side) {
            Some(warning) => reading.warn(|_| warning),
            None => reading,
        }
    }
}
