//! Links that hold a game, as this project's page and other solvers' sites write them.

use crate::{
    game::{Connect, Game, Player, Position},
    reader::{Fact, Facts, ReadFault, Reader, Reading},
    sys::text::{Quoted, nearest},
};

impl Reader {
    pub(super) fn link(&self, link: &str) -> Result<Reading, ReadFault> {
        let parts = link.split(['?', '&', '#']).skip(1).filter(|part| part.contains('='));
        let parts = parts.flat_map(|part| form_urlencoded::parse(part.trim_start_matches("amp;").as_bytes()));
        let (names, values): (Vec<_>, Vec<_>) = parts.unzip();
        let (mut first, mut fen, mut moves, mut ply) = (Player::Red, None, None, None);
        for (name, value) in names.iter().zip(&values) {
            let unusable = || ReadFault::LinkPart(Quoted::new(&format!("{name}={value}")));
            match name.to_lowercase().as_str() {
                "first" => first = value.parse().map_err(|_| unusable())?,
                "ply" => ply = Some((value.parse().map_err(|_| unusable())?, unusable())),
                "fen" if fen.is_none() => fen = Some(value.replace('_', " ")),
                "pos" | "position" | "moves" if moves.is_none() => moves = Some(value),
                "fen" | "pos" | "position" | "moves" => return Err(unusable()),
                "variant" | "connect" => {}
                slip if nearest(slip, ["variant", "connect"]).is_some() => return Err(unusable()),
                _ => {}
            }
        }
        // A link of rules alone is their empty board. In any other, the position may be under an unknown name.
        let facts =
            Facts::new(names.iter().map(|name| Fact::of(name)).zip(values.iter().map(|value| &**value)));
        if fen.is_none() && moves.is_none() && (names.is_empty() || facts.count() < names.len()) {
            return Err(ReadFault::NoPositionInLink);
        }
        // Every site counts from 1.
        let reader = facts.with_rules(Self::new(self.rules.with_connect(Connect::FOUR)))?;
        let empty = || Ok(Game::starting_at(Position::with_first(reader.rules, first)).into());
        let start = fen.map_or_else(empty, |fen| reader.slashed(&fen))?.game;
        let moves =
            moves.filter(|&moves| moves != "-").map_or(String::new(), |moves| moves.replace(['.', '_'], " "));
        let mut reading = reader.moves_after(start, &moves).map_err(|fault| match fault {
            ReadFault::ColumnZero(word) => ReadFault::ColumnZeroInLink(word),
            other => other,
        })?;
        ply.map_or(Ok(()), |(ply, unusable)| reading.game.goto(ply).map_err(|_| unusable))?;
        Ok(reading)
    }
}
