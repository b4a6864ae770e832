//! Links that hold a game, as this project's page and other solvers' sites write them.

use crate::{
    game::{Connect, Game, Player, Position},
    reader::{ColumnsFrom, Fault, Reader, Reading},
    sys::text::Quoted,
};

impl Reader {
    pub(super) fn link(&self, link: &str) -> Result<Reading, Fault> {
        let parts = link.split(['?', '&', '#']).skip(1).filter(|part| part.contains('='));
        let (mut reader, mut first, mut fen, mut moves, mut ply) = (*self, Player::Red, None, None, None);
        let mut is_game = false;
        let mut connect = Connect::FOUR;
        for (name, value) in parts.flat_map(|part| form_urlencoded::parse(part.as_bytes())) {
            let unusable = || Fault::LinkPart(Quoted::new(&format!("{name}={value}")));
            match name.trim_start_matches("amp;").to_ascii_lowercase().as_str() {
                "variant" => reader.rules = reader.rules.with_variant(value.parse().map_err(|_| unusable())?),
                "size" => reader.rules = reader.rules.with_size(value.parse()?),
                "connect" => connect = value.parse().map_err(|_| unusable())?,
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
        reader.rules = reader.rules.with_connect(connect);
        let start = match fen {
            Some(fen) => reader.slashed(&fen)?,
            None => Game::starting_at(Position::with_first(reader.rules, first)).into(),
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
