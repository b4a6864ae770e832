//! A game as one line of text.

use std::{fmt, str::FromStr};

use super::{FenError, FenErrorKind, ParseMoveError};
use crate::{
    game::{
        Game, IllegalMove, Move, MoveError, NoHistory, ParseRulesError, Player, Position, Rules,
        UnknownPlayer,
    },
    sys::text::{Quoted, is_among},
};

/// Why some text is not a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct ParseGameError(GameFault);

/// What is wrong with the text of a game, for programs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseGameErrorKind {
    /// A word is no move of this board, or no part of an exported game.
    Syntax,
    /// The size or the length of a line is not allowed.
    Rules,
    /// Its FEN is refused.
    Fen(FenErrorKind),
    /// One of its moves cannot be played.
    IllegalMove(MoveError),
    /// It undoes more moves than it has.
    NoHistory,
}

impl ParseGameError {
    /// What is wrong, for programs. The message is for people.
    ///
    /// ```
    /// use fourfall::{Game, MoveError, ParseGameErrorKind};
    ///
    /// let kind = "4455667 1".parse::<Game>().map_err(|error| error.kind()).err();
    /// assert_eq!(kind, Some(ParseGameErrorKind::IllegalMove(MoveError::GameOver)));
    /// ```
    pub fn kind(&self) -> ParseGameErrorKind {
        match &self.0 {
            GameFault::Rules(error) if error.is_out_of_range() => ParseGameErrorKind::Rules,

            GameFault::Fen(error) => ParseGameErrorKind::Fen(error.kind()),
            GameFault::Illegal(illegal) => ParseGameErrorKind::IllegalMove(illegal.cause()),
            GameFault::Undo(_) => ParseGameErrorKind::NoHistory,
            _ => ParseGameErrorKind::Syntax,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum GameFault {
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error(transparent)]
    Notation(#[from] ParseMoveError),
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    #[error(transparent)]
    Rules(#[from] ParseRulesError),
    #[error(transparent)]
    First(#[from] UnknownPlayer),
    #[error("'retail' has rules of its own; leave out the variant, the size and connect")]
    RetailWithRules,
    #[error("{0} needs something after it; write for example newgame popout 9x6 connect 5 first black")]
    CutShort(Quoted),
    #[error("the game cannot be undone that far: {0}")]
    Undo(#[from] NoHistory),
    #[error("{0} is no part of an exported game; write for example newgame classic 7x6 first red ; move 4 4")]
    NotExported(Quoted),
}

impl Game {
    /// Reads a move list, a FEN, `-` for the empty board, or a game as it displays. The game may be over.
    ///
    /// `rules` serve where the text does not say: a FEN has a size, and a displayed game has all its rules.
    pub fn parse(text: &str, rules: Rules) -> Result<Self, ParseGameError> {
        parse(text.trim(), Self::new(rules)).map_err(ParseGameError)
    }

    /// The game that `newgame` starts with these words, where `rules` were in force.
    pub(crate) fn from_words(rules: Rules, words: &[&str]) -> Result<Self, ParseGameError> {
        start(rules, words).map_err(ParseGameError)
    }
}

/// As [`Game::parse`], for classic on 7x6.
impl FromStr for Game {
    type Err = ParseGameError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::parse(text, Rules::default())
    }
}

/// The commands that rebuild the game. The alternate form, `{:#}`, also keeps the moves that could be redone.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (start, connect) = (self.start(), self.rules().connect().suffix());
        write!(f, "newgame {}", self.variant())?;
        let mut before_move = if start.discs() == 0 {
            write!(f, " {} first {}{connect}", start.size(), start.turn())?;
            " ; move "
        } else {
            write!(f, "{connect} ; position fen {start}")?;
            " moves "
        };
        let undone = if f.alternate() { self.undone().len() } else { 0 };
        for mv in self.moves().chain(self.undone().take(undone)) {
            write!(f, "{}{mv}", std::mem::replace(&mut before_move, " "))?;
        }
        if undone > 0 { write!(f, " ; undo {undone}") } else { Ok(()) }
    }
}

fn parse(text: &str, mut game: Game) -> Result<Game, GameFault> {
    let exported = text.strip_prefix("ok export ").unwrap_or(text);
    if exported.starts_with("newgame") {
        exported.split(';').try_for_each(|command| obey(command.trim(), &mut game))?;
    } else if text.contains('/') {
        game = Game::starting_at(Position::from_fen(game.rules(), text)?);
    } else if text != "-" {
        play(text, &mut game)?;
    }
    Ok(game)
}

fn play(moves: &str, game: &mut Game) -> Result<(), GameFault> {
    Ok(game.play_all(Move::parse_list(moves, game.size())?)?)
}

fn start(rules: Rules, words: &[&str]) -> Result<Game, GameFault> {
    if let Some(last) = words.last().filter(|last| is_among(last, "first connect")) {
        return Err(GameFault::CutShort(Quoted::new(last)));
    }
    let place = words.iter().position(|word| word.eq_ignore_ascii_case("first"));
    let (first, words) = match words.split_at(place.unwrap_or(words.len())) {
        (before, [_, first, after @ ..]) => (first.parse()?, [before, after].concat()),
        _ => (Player::Red, words.to_vec()),
    };
    match words.iter().any(|word| word.eq_ignore_ascii_case("retail")) {
        true if words.len() == 1 => Ok(Game::retail(first)),
        true => Err(GameFault::RetailWithRules),
        false => Ok(Game::starting_at(Position::with_first(rules.with_words(&words)?, first))),
    }
}

/// Carries out one of the commands of a displayed game.
fn obey(command: &str, game: &mut Game) -> Result<(), GameFault> {
    let foreign = || GameFault::NotExported(Quoted::new(command));
    match command.split_whitespace().collect::<Vec<_>>()[..] {
        ["newgame", ref words @ ..] => *game = start(game.rules(), words)?,
        ["position", "fen", ref rest @ ..] => {
            let rest = rest.join(" ");
            let (fen, moves) = rest.split_once(" moves").unwrap_or((&rest, ""));
            *game = Game::starting_at(Position::from_fen(game.rules(), fen)?);
            play(moves, game)?;
        }
        ["move", ref moves @ ..] => play(&moves.join(" "), game)?,
        ["undo", count] => game.undo(count.parse().map_err(|_| foreign())?)?,
        _ => return Err(foreign()),
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fen(text: &str) -> Result<String, ParseGameError> {
        text.parse().map(|game: Game| game.fen())
    }

    #[test]
    fn a_displayed_game_reads_back() {
        for text in [
            "newgame popout 10x5 first black",
            "newgame popout 9x6 first red connect 5 ; move 1 2 1 2 1 2 1 2",
            "newgame classic connect 3 ; position fen 4/4/4/1r2 b moves 2",
            "newgame popout 5x4 first red ; move 1 1 p1 ; undo 2",
            "newgame classic ; position fen 4/4/4/1r2 b",
            "newgame classic ; position fen 4/4/4/1r2 b moves 2 3 ; undo 1",
        ] {
            let game: Game = text.parse().unwrap();
            assert_eq!(format!("{game:#}"), text);
            assert_eq!(game.to_string().parse::<Game>().unwrap().position(), game.position());
        }
    }

    #[test]
    fn each_refusal_has_its_kind() {
        for (text, kind) in [
            ("newgame chess", ParseGameErrorKind::Syntax),
            ("newgame popout first", ParseGameErrorKind::Syntax),
            ("newgame classic ; quit", ParseGameErrorKind::Syntax),
            ("newgame classic ; undo 1", ParseGameErrorKind::NoHistory),
            ("newgame classic 3x3", ParseGameErrorKind::Rules),
            ("newgame classic connect 7", ParseGameErrorKind::Rules),
            ("4/4/1r2/4 b", ParseGameErrorKind::Fen(FenErrorKind::Floating("b2".parse().unwrap()))),
            ("4/4/4/rr2 b", ParseGameErrorKind::Fen(FenErrorKind::DiscCounts)),
            ("p4", ParseGameErrorKind::IllegalMove(MoveError::NotInClassic)),
        ] {
            assert_eq!(fen(text).unwrap_err().kind(), kind, "{text}");
        }
    }

    #[test]
    fn all_three_forms_are_read() {
        assert_eq!(fen("-").unwrap(), "7/7/7/7/7/7 r");
        assert_eq!(fen("44").unwrap(), "7/7/7/7/3b3/3r3 r");
        assert_eq!(fen("4/4/4/1r2 b").unwrap(), "4/4/4/1r2 b");
        assert_eq!(
            fen("4444444").unwrap_err().to_string(),
            "move 7 of the list, '4', cannot be played: column 4 is full; the legal moves are 1 2 3 5 6 7"
        );
    }
}
