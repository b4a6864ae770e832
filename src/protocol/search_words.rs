//! The arguments of the commands that search.

use std::{num::NonZeroU32, time::Duration};

use super::{
    Keyword,
    error::{Error, bad_argument},
    words::{Words, number},
};
use crate::{Clock, Game, Heuristic, Level, Limits, Move, Player, Pruning, Strategy};

/// The words of `go` and `play`.
pub const FOR_A_MOVE: &[&str] = &[
    "depth",
    "nodes",
    "movetime",
    "infinite",
    "heuristic",
    "pruning",
    "level",
    "p1time",
    "p2time",
    "p1inc",
    "p2inc",
    "wtime",
    "btime",
    "winc",
    "binc",
    "movestogo",
    "searchmoves",
    "mate",
    "ponder",
];

/// Words that take no value.
const FLAGS: [&str; 4] = ["weak", "pv", "infinite", "ponder"];

#[derive(Default)]
pub struct SearchWords<'a> {
    /// Each word that was given, with its number if it has one. The clocks have their names of UGI.
    given: Vec<(&'static str, Option<u64>)>,
    moves: &'a str,
    pub heuristic: Option<Heuristic>,
    pruning: Option<Pruning>,
    level: Option<Level>,
}

impl<'a> SearchWords<'a> {
    /// Reads all the words that are left.
    pub fn read(words: &mut Words<'a>) -> Result<Self, Error> {
        let allowed = match words.keyword {
            Keyword::Go | Keyword::Play => FOR_A_MOVE,
            Keyword::Solve => &["weak", "pv", "depth", "nodes", "movetime"],
            Keyword::Analyze => &["depth", "nodes", "movetime", "infinite", "heuristic", "searchmoves"],
            Keyword::Eval => &["heuristic"],
            Keyword::Puzzle => &["plies"],

            _ => &["depth", "nodes", "movetime"],
        };
        let mut read = Self::default();
        while let Some(written) = words.any_of(allowed)? {
            let uci = [("wtime", "p1time"), ("btime", "p2time"), ("winc", "p1inc"), ("binc", "p2inc")];
            let name = uci.into_iter().find(|&(uci, _)| uci == written).map_or(written, |(_, ugi)| ugi);
            let number = read.take(written, words)?;
            if read.has(name) && !FLAGS.contains(&name) {
                return Err(bad_argument(format!("'{written}' is given twice; give it once")));
            }
            read.given.push((name, number));
        }
        if read.has("infinite") && read.given.iter().any(|(_, limit)| limit.is_some()) {
            return Err(Limits::contradiction().into());
        }
        if words.keyword == Keyword::Play && read.is_infinite() {
            return Err(bad_argument(
                "a search without end would never make a move; give play a limit, or use go infinite",
            ));
        }
        read.strategy().map(|_| read)
    }

    /// Reads what follows `name`, and returns it if it is a number.
    fn take(&mut self, name: &str, words: &mut Words<'a>) -> Result<Option<u64>, Error> {
        match name {
            _ if FLAGS.contains(&name) => {}
            "heuristic" => self.heuristic = Some(words.parse_after(name)?),
            "pruning" => self.pruning = Some(words.parse_after(name)?),
            "level" => self.level = Some(words.parse_after(name)?),
            "searchmoves" => {
                self.moves = Some(words.before_any(FOR_A_MOVE))
                    .filter(|moves| !moves.is_empty())
                    .ok_or_else(|| words.missing(name))?
            }
            _ => {
                // UGI allows `go depth 0`, and a move has to come of it.
                let least = u64::from(
                    ["mate", "plies"].contains(&name) || name == "depth" && words.keyword != Keyword::Go,
                );
                let (word, read) = (words.after(name)?, |word| number(word, name, least..=u64::MAX));
                // Runners that allow a margin send an overdrawn clock as a negative number, and still expect a move.
                let is_clock = name != "movetime" && (name.ends_with("time") || name.ends_with("inc"));
                let is_overdrawn =
                    is_clock && word.strip_prefix('-').is_some_and(|digits| read(digits).is_ok());
                return Ok(Some(if is_overdrawn { 0 } else { read(word)? }));
            }
        }
        Ok(None)
    }

    pub fn has(&self, name: &str) -> bool {
        self.given.iter().any(|&(given, _)| given == name)
    }

    fn number(&self, name: &str) -> Option<u64> {
        self.given.iter().find(|&&(given, _)| given == name)?.1
    }

    /// A number that is too large to hold is as good as the largest.
    pub fn count(&self, name: &str) -> Option<u32> {
        self.number(name).map(|number| number.try_into().unwrap_or(u32::MAX))
    }

    fn depth(&self) -> Option<u32> {
        let mate = self.count("mate").map(|moves| moves.saturating_mul(2) - 1);
        self.count("depth").into_iter().chain(mate).min().map(|depth| depth.max(1))
    }

    /// The clocks of `go ponder` are for after `ponderhit`, which here means to move at once.
    pub fn is_infinite(&self) -> bool {
        self.has("infinite") || self.has("ponder")
    }

    pub fn limits(&self, game: &Game) -> Result<Limits, Error> {
        let limits = Limits::new().moves(Move::parse_list(self.moves, game.size())?);
        if self.is_infinite() {
            return Ok(limits.infinite());
        }
        let time = |name| self.number(name).map(Duration::from_millis);
        let limits = limits
            .maybe_depth(self.depth())
            .maybe_nodes(self.number("nodes"))
            .maybe_movetime(time("movetime"));
        let [remaining, increment] =
            if game.position().turn() == Player::Red { ["p1time", "p1inc"] } else { ["p2time", "p2inc"] }
                .map(time);
        let Some(remaining) = remaining else { return Ok(limits) };
        let moves_to_go = self.count("movestogo").and_then(NonZeroU32::new);
        Ok(limits.clock(Clock { remaining, increment: increment.unwrap_or_default(), moves_to_go }))
    }

    pub fn strategy(&self) -> Result<Strategy, Error> {
        match (self.level, self.depth().is_some() || self.heuristic.is_some() || self.pruning.is_some()) {
            (None, false) => Ok(Strategy::Best),
            (Some(level), false) => Ok(Strategy::Level(level)),
            (None, true) => {
                Ok(Strategy::Search(self.heuristic.unwrap_or_default(), self.pruning.unwrap_or_default()))
            }
            (Some(_), true) => Err(bad_argument(
                "'level' sets its own depth, heuristic and pruning; leave out either it or them",
            )),
        }
    }
}
