//! Links that hold a game, as this project's page and other solvers' sites write them.

use crate::{
    game::{Game, Player},
    reader::{
        entry::Reading,
        error::Fault,
        settings::{ColumnsFrom, Reader},
    },
    text::Quoted,
};

impl Reader {
    pub(super) fn link(&self, link: &str) -> Result<Reading, Fault> {
        let parts = link.split(['?', '&', '#']).skip(1).filter_map(|part| part.split_once('='));
        let (mut reader, mut first, mut fen, mut moves, mut ply) = (*self, Player::Red, None, None, None);
        let mut is_game = false;
        for (name, value) in parts {
            let value = decoded(value);
            let unusable = || Fault::LinkPart(Quoted::new(&format!("{name}={value}")));
            match name.trim_start_matches("amp;").to_ascii_lowercase().as_str() {
                "variant" => reader.variant = value.parse().map_err(|_| unusable())?,
                "size" => reader.size = value.parse()?,
                "first" => first = value.parse().map_err(|_| unusable())?,
                "ply" => ply = Some((value.parse().map_err(|_| unusable())?, unusable())),
                "fen" => fen = Some(value.replace('_', " ")),
                "pos" | "position" | "moves" => moves = Some(value.replace(['.', '_', '-'], " ")),
                _ => continue,
            }
            is_game = true;
        }
        if !is_game {
            return Err(Fault::NoPositionInLink);
        }
        let start = match fen {
            Some(fen) => reader.slashed(&fen)?,
            None => Game::with_first(reader.variant, reader.size, first).into(),
        };
        // Every site counts from 1.
        let reading = reader.columns_from(ColumnsFrom::One).moves_after(start, &moves.unwrap_or_default());
        let mut reading = reading.map_err(|fault| match fault {
            Fault::ColumnZero(word) => Fault::ColumnZeroInLink(word),
            other => other,
        })?;
        if let Some((ply, unusable)) = ply {
            reading.game.goto(ply).map_err(|_| unusable)?;
        }
        Ok(reading)
    }
}

/// Undoes the `+` and `%2C` of a link.
fn decoded(text: &str) -> String {
    let text = text.replace('+', " ");
    let mut pieces = text.split('%');
    let mut bytes = pieces.next().unwrap_or_default().as_bytes().to_vec();
    for piece in pieces {
        match piece
            .split_at_checked(2)
            .and_then(|(code, rest)| Some((u8::from_str_radix(code, 16).ok()?, rest)))
        {
            Some((byte, rest)) => bytes.extend([&[byte], rest.as_bytes()].concat()),
            None => bytes.extend([b"%", piece.as_bytes()].concat()),
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
