//! The arguments of the commands that search.

use std::{num::NonZeroU32, time::Duration};

use super::{
    error::{Error, bad_argument},
    keyword::Keyword,
    words::{Words, number, set_once},
};
use crate::{Clock, Game, Heuristic, Level, Limits, Move, Player, Precision, Pruning, Size, Strategy};

/// A command that may take long, and that `stop` ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Task {
    Go(Strategy, WrittenLimits),
    Play(Strategy, WrittenLimits),
    Solve {
        precision: Precision,
        wants_line: bool,
        limits: WrittenLimits,
    },
    Analyze(Option<Heuristic>, WrittenLimits),
    Review(WrittenLimits),
    Hint(WrittenLimits),
    /// The move as it was written, if one was.
    Why(Option<String>, WrittenLimits),
    Puzzle {
        plies: u32,
    },
    Perft(u32),
}

impl Task {
    pub fn keyword(&self) -> Keyword {
        match self {
            Self::Go(..) => Keyword::Go,
            Self::Play(..) => Keyword::Play,
            Self::Solve { .. } => Keyword::Solve,
            Self::Analyze(..) => Keyword::Analyze,
            Self::Review(_) => Keyword::Review,
            Self::Hint(_) => Keyword::Hint,
            Self::Why(..) => Keyword::Why,
            Self::Puzzle { .. } => Keyword::Puzzle,
            Self::Perft(_) => Keyword::Perft,
        }
    }

    pub fn limits(&self) -> Option<&WrittenLimits> {
        match self {
            Self::Go(_, limits) | Self::Play(_, limits) | Self::Analyze(_, limits) | Self::Why(_, limits) => {
                Some(limits)
            }
            Self::Solve { limits, .. } | Self::Review(limits) | Self::Hint(limits) => Some(limits),
            Self::Puzzle { .. } | Self::Perft(_) => None,
        }
    }

    pub fn is_infinite(&self) -> bool {
        self.limits().is_some_and(|limits| limits.infinite)
    }

    /// How many bytes of text it holds.
    pub fn text_bytes(&self) -> usize {
        let text = if let Self::Why(mv, _) = self {
            mv.as_ref()
        } else {
            self.limits().and_then(|limits| limits.moves.as_ref())
        };
        text.map_or(0, String::len)
    }
}

/// Limits as a command gives them, before it is known whose turn it is or how wide the board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct WrittenLimits {
    depth: Option<u32>,
    nodes: Option<u64>,
    movetime: Option<Duration>,
    red: WrittenClock,
    black: WrittenClock,
    moves_to_go: Option<u32>,
    infinite: bool,
    moves: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct WrittenClock {
    remaining: Option<Duration>,
    increment: Option<Duration>,
}

impl WrittenLimits {
    pub fn for_game(&self, game: &Game) -> Result<Limits, Error> {
        let written = if game.position().turn() == Player::Red { self.red } else { self.black };
        let clock = written.remaining.map(|remaining| {
            let mut clock = Clock::new(remaining, written.increment.unwrap_or_default());
            clock.moves_to_go = self.moves_to_go.and_then(NonZeroU32::new);
            clock
        });
        let moves = Move::parse_list(self.moves.as_deref().unwrap_or_default(), game.size())?;
        let mut limits = if self.infinite { Limits::new().infinite() } else { Limits::new() }.moves(moves);
        limits = self.depth.into_iter().fold(limits, Limits::depth);
        limits = self.nodes.into_iter().fold(limits, Limits::nodes);
        limits = self.movetime.into_iter().fold(limits, Limits::movetime);
        Ok(clock.into_iter().fold(limits, Limits::clock))
    }

    /// The same moves, with no limit at all.
    fn without_end(&self) -> Self {
        Self { infinite: true, moves: self.moves.clone(), ..Self::default() }
    }
}

const DEFAULT_PUZZLE_PLIES: u32 = 5;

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

#[derive(Default)]
struct SearchWords {
    limits: WrittenLimits,
    heuristic: Option<Heuristic>,
    pruning: Option<Pruning>,
    level: Option<Level>,
    weak: bool,
    pv: bool,
    ponder: bool,
    mate: Option<u32>,
}

pub fn go(words: &mut Words) -> Result<Task, Error> {
    let read = SearchWords::read(words, FOR_A_MOVE)?;
    // The clocks of `go ponder` are for after `ponderhit`, which here means to move at once.
    Ok(Task::Go(read.strategy()?, if read.ponder { read.limits.without_end() } else { read.limits }))
}

pub fn play(words: &mut Words) -> Result<Task, Error> {
    let read = SearchWords::read(words, FOR_A_MOVE)?;
    if read.limits.infinite || read.ponder {
        return Err(bad_argument(
            "a search without end would never make a move; give play a limit, or use go infinite",
        ));
    }
    Ok(Task::Play(read.strategy()?, read.limits))
}

pub fn solve(words: &mut Words) -> Result<Task, Error> {
    let read = SearchWords::read(words, &["weak", "pv", "depth", "nodes", "movetime"])?;
    let precision = if read.weak { Precision::Weak } else { Precision::Exact };
    Ok(Task::Solve { precision, wants_line: read.pv, limits: read.limits })
}

pub fn analyze(words: &mut Words) -> Result<Task, Error> {
    let read =
        SearchWords::read(words, &["depth", "nodes", "movetime", "infinite", "heuristic", "searchmoves"])?;
    Ok(Task::Analyze(read.heuristic, read.limits))
}

pub fn limits(words: &mut Words) -> Result<WrittenLimits, Error> {
    Ok(SearchWords::read(words, &["depth", "nodes", "movetime"])?.limits)
}

/// A first word that has the form of a move is one. The board decides later whether it has such a column.
pub fn why(words: &mut Words) -> Result<Task, Error> {
    let is_move = |word: &str| {
        Move::parse_list(word, Size::STANDARD).err().is_none_or(|error| error.is_off_the_board())
    };
    Ok(Task::Why(words.next_if(is_move).map(str::to_owned), limits(words)?))
}

pub fn puzzle(words: &mut Words) -> Result<Task, Error> {
    let plies = words.any_of(&["plies"])?.map(|name| count(words, name, 1)).transpose()?;
    Ok(Task::Puzzle { plies: plies.unwrap_or(DEFAULT_PUZZLE_PLIES) })
}

pub fn heuristic(words: &mut Words) -> Result<Heuristic, Error> {
    Ok(SearchWords::read(words, &["heuristic"])?.heuristic.unwrap_or_default())
}

impl SearchWords {
    fn read(words: &mut Words, allowed: &[&'static str]) -> Result<Self, Error> {
        let mut read = Self::default();
        while let Some(name) = words.any_of(allowed)? {
            read.take(name, words)?;
        }
        if let Some(moves) = read.mate {
            read.limits.depth = Some(read.limits.depth.unwrap_or(u32::MAX).min(moves.saturating_mul(2) - 1));
        }
        if read.limits.infinite && read.limits != read.limits.without_end() {
            return Err(bad_argument("'infinite' contradicts a limit or a clock; leave one of them out"));
        }
        Ok(read)
    }

    fn take(&mut self, name: &str, words: &mut Words) -> Result<(), Error> {
        let limits = &mut self.limits;
        match name {
            "weak" => self.weak = true,
            "pv" => self.pv = true,
            "ponder" => self.ponder = true,
            "movestogo" => set_once(&mut limits.moves_to_go, count(words, name, 0)?, name)?,
            "mate" => set_once(&mut self.mate, count(words, name, 1)?, name)?,
            "searchmoves" => match words.before_any(FOR_A_MOVE) {
                "" => return Err(words.missing(name)),
                moves => set_once(&mut limits.moves, moves.to_owned(), name)?,
            },
            "infinite" => limits.infinite = true,
            "heuristic" => set_once(&mut self.heuristic, words.parse_after(name)?, name)?,
            "pruning" => set_once(&mut self.pruning, words.parse_after(name)?, name)?,
            "level" => set_once(&mut self.level, words.parse_after(name)?, name)?,
            // UGI allows `go depth 0`, and a move has to come of it.
            "depth" if words.keyword == Keyword::Go => {
                set_once(&mut limits.depth, count(words, name, 0)?.max(1), name)?
            }
            "depth" => set_once(&mut limits.depth, count(words, name, 1)?, name)?,
            "nodes" => set_once(&mut limits.nodes, words.number_after(name, 0..=u64::MAX)?, name)?,
            "movetime" => set_once(&mut limits.movetime, milliseconds(words.after(name)?, name)?, name)?,
            "p1time" | "wtime" => set_once(&mut limits.red.remaining, clock(words, name)?, name)?,
            "p2time" | "btime" => set_once(&mut limits.black.remaining, clock(words, name)?, name)?,
            "p1inc" | "winc" => set_once(&mut limits.red.increment, clock(words, name)?, name)?,
            _ => set_once(&mut limits.black.increment, clock(words, name)?, name)?,
        }
        Ok(())
    }

    fn strategy(&self) -> Result<Strategy, Error> {
        let is_restricted = self.limits.depth.is_some() || self.heuristic.is_some() || self.pruning.is_some();
        match (self.level, is_restricted) {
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

/// A number from `least` up. One that is too large to hold is as good as the largest.
fn count(words: &mut Words, name: &str, least: u64) -> Result<u32, Error> {
    Ok(words.number_after(name, least..=u64::MAX)?.try_into().unwrap_or(u32::MAX))
}

fn milliseconds(word: &str, owner: &str) -> Result<Duration, Error> {
    number(word, owner, 0..=u64::MAX).map(Duration::from_millis)
}

/// Runners that allow a margin send an overdrawn clock as a negative number, and still expect a move.
fn clock(words: &mut Words, name: &str) -> Result<Duration, Error> {
    let word = words.after(name)?;
    let is_overdrawn = word.strip_prefix('-').is_some_and(|digits| milliseconds(digits, name).is_ok());
    if is_overdrawn { Ok(Duration::ZERO) } else { milliseconds(word, name) }
}
