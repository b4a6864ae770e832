//! The columns of a row and the parts of a link that give rules, or say whose turn it is. They are obeyed or refused.

use super::{ReadFault, Reader, Reading, forms::read_side};
use crate::{
    game::{Player, Rule, Size},
    sys::text::{Quoted, is_missing},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    Rule(Rule),
    Width,
    Height,
    /// The side that began.
    Starter,
    /// Kaggle's count of moves.
    Step,
    /// The side to move.
    Mark,
    /// The side to move, whose number may count from 0.
    Mover,
    /// The side to move, or a count of moves.
    Turn,
    /// The side to move, or somebody's name or number.
    Player,
}

impl Fact {
    pub fn of(name: &str) -> Option<Self> {
        let name = name.to_lowercase().replace(['_', ' ', '-'], "");
        Some(match name.trim_start_matches("board").trim_start_matches("num") {
            "variant" | "rules" => Self::Rule(Rule::Variant),
            "size" => Self::Rule(Rule::Size),
            "connect" | "inarow" | "xinrow" | "winlength" => Self::Rule(Rule::Connect),
            "width" | "columns" | "cols" | "ncols" => Self::Width,
            "height" | "rows" | "nrows" => Self::Height,
            "first" | "starter" | "firstplayer" | "startingplayer" => Self::Starter,
            "step" => Self::Step,
            "mark" | "side" | "tomove" | "sidetomove" => Self::Mark,
            "currentplayer" | "nextplayer" | "playertomove" | "playerturn" | "toplay" => Self::Mover,
            "turn" => Self::Turn,
            "player" => Self::Player,
            _ => return None,
        })
    }
}

/// What one row or link states.
pub struct Facts<'a>(Vec<(Fact, &'a str)>);

impl<'a> Facts<'a> {
    pub fn new(cells: impl Iterator<Item = (Option<Fact>, &'a str)>) -> Self {
        let cells = cells.filter_map(|(fact, text)| Some((fact?, text.trim().trim_end_matches(".0"))));
        Self(cells.filter(|(_, text)| !is_missing(text)).collect())
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    fn text(&self, wanted: Fact) -> Option<&'a str> {
        self.0.iter().find(|&&(fact, _)| fact == wanted).map(|&(_, text)| text)
    }

    /// Each rule that is stated. A lone width or height goes with the other side of `size`.
    fn rules(&self, size: Size) -> impl Iterator<Item = (Rule, String)> {
        let side = move |fact, usual: u32| self.text(fact).map_or(usual.to_string(), str::to_owned);
        let sides = move || side(Fact::Width, size.columns()) + "x" + &side(Fact::Height, size.rows());
        self.0.iter().filter_map(move |&(fact, text)| match fact {
            Fact::Rule(rule) => Some((rule, text.replace([' ', '-', '_'], ""))),
            Fact::Width | Fact::Height => Some((Rule::Size, sides())),
            _ => None,
        })
    }

    pub fn with_rules(&self, mut reader: Reader) -> Result<Reader, ReadFault> {
        for (rule, text) in self.rules(reader.rules.size()) {
            reader.requires_size |= rule == Rule::Size;
            reader.rules = reader.rules.with_rule(rule, &text)?;
        }
        Ok(reader)
    }

    /// The side that a column names, by a word or by the sign of its discs.
    fn side(&self, fact: Fact, reader: &Reader) -> Option<Result<Player, ReadFault>> {
        // In classic the discs show whether 1 is the first player, or the second of two that count from 0. And each
        // step of Kaggle's replays has its board in the first player's observation, whoever is to move.
        let is_vague = fact != Fact::Mark || self.text(Fact::Step).is_some();
        Some(match &*reader.translated(self.text(fact)?) {
            "0" | "1" if is_vague && !reader.rules.variant().has_pops() => return None,
            "1" | "+1" => Ok(Player::Red),
            "2" | "-1" => Ok(Player::Black),
            word if read_side(word).is_some() => Ok(read_side(word)?),
            word if fact == Fact::Turn && word.parse::<u32>().is_ok_and(|count| count > 2) => return None,
            word if matches!(fact, Fact::Player | Fact::Starter) && word != "0" => return None,
            _ => Err(ReadFault::NotASide(Quoted::new(self.text(fact)?))),
        })
    }

    /// What `read` makes of the row under its facts, unless the position contradicts them.
    pub fn obey<F>(&self, reader: Reader, read: F) -> Result<Reading, ReadFault>
    where
        F: FnOnce(&Reader) -> Result<Reading, ReadFault>,
    {
        let reader = self.with_rules(reader)?;
        let columns = [Fact::Mark, Fact::Mover, Fact::Turn, Fact::Player];
        let named = columns.into_iter().find_map(|fact| Some((fact, self.side(fact, &reader)?)));
        let turn = named.clone().and_then(|(_, side)| side.ok()).or(reader.turn);
        let reading =
            read(&Reader { turn, starter: self.side(Fact::Starter, &reader).transpose()?, ..reader })?;
        let (game, rules) = (&reading.game, reading.game.rules());
        let is_broken = |(rule, text): &(Rule, String)| rules.with_rule(*rule, text) != Ok(rules);
        if let Some((_, text)) = self.rules(rules.size()).find(is_broken) {
            return Err(ReadFault::OtherRules(rules, Quoted::new(&text)));
        }
        match named.filter(|_| !game.status().is_over()) {
            // Moves show whose turn it is, so beside them these two columns more likely say something else.
            Some((Fact::Turn | Fact::Player, _)) if !game.played().is_empty() => Ok(reading),
            Some((_, side)) if side.clone()? != game.position().turn() => Err(ReadFault::OtherSide(side?)),
            _ => Ok(reading),
        }
    }
}
