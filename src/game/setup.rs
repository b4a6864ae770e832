//! A game from one line of a file of positions.

use std::fmt;

use super::{FenError, Game, Move, MoveError, NotationError, Size, Variant, WrittenMove, parse_moves};

/// Why a line is not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error(transparent)]
    Notation(#[from] NotationError),
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
}

/// A move of a list that cannot be played, and what could be.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct IllegalMove {
    pub cause: MoveError,
    mv: Move,
    /// Its place in the list, counted from 1, unless it stands alone.
    number: Option<usize>,
    legal: Vec<Move>,
}

impl fmt::Display for IllegalMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.number {
            Some(number) => write!(f, "move {number} of the list, '{}',", self.mv)?,
            None => write!(f, "'{}'", self.mv)?,
        }
        write!(f, " cannot be played: {}; ", self.cause)?;
        match self.cause {
            MoveError::GameOver | MoveError::TooLong if self.number > Some(1) => {
                f.write_str("end the list before it")
            }
            MoveError::GameOver | MoveError::TooLong => f.write_str("undo a move or start a new game"),
            _ => {
                f.write_str("the legal moves are")?;
                self.legal.iter().try_for_each(|mv| write!(f, " {mv}"))
            }
        }
    }
}

/// Plays all of the moves or none.
pub fn play_written(game: &mut Game, written: &[WrittenMove]) -> Result<(), IllegalMove> {
    let moves = written.iter().map(|written| written.mv);
    game.play_all(moves.clone()).map_err(|(index, cause)| {
        let mut reached = game.clone();
        let replayed = reached.play_all(moves.take(index));
        debug_assert!(replayed.is_ok());
        let number = (written.len() > 1).then_some(index + 1);
        IllegalMove { cause, mv: written[index].mv, number, legal: reached.legal_moves().collect() }
    })
}

/// Reads a move list, a FEN, or `-` for the empty board. A FEN brings its own size. The game may be over.
pub fn parse_position(text: &str, variant: Variant, size: Size) -> Result<Game, SetupError> {
    if text.contains('/') {
        return Ok(Game::from_fen(variant, text)?);
    }
    let mut game = Game::new(variant, size);
    if text.trim() != "-" {
        play_written(&mut game, &parse_moves(text, size)?)?;
    }
    Ok(game)
}

/// Whether a line at the top of a file of positions is a title or names its columns, as `moves score` does.
///
/// Only the usual words count, so that a mistake on the first line is still reported.
pub fn is_header(text: &str) -> bool {
    const TITLES: [&str; 9] =
        ["moves", "position", "positions", "opening", "openings", "fen", "score", "plies", "value"];
    let is_title = |word: &str| TITLES.iter().any(|title| title.eq_ignore_ascii_case(word));
    text.trim_start_matches('"').starts_with(char::is_alphabetic)
        && !text.contains('/')
        && text.split(|character: char| !character.is_alphabetic()).any(is_title)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fen(text: &str) -> Result<String, SetupError> {
        parse_position(text, Variant::Classic, Size::STANDARD).map(|game| game.fen())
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

    #[test]
    fn a_header_is_told_from_a_position_even_a_mistaken_one() {
        for text in ["moves\tscore", "Position", "FEN,value", "\"moves\",\"score\"", "Openings for 7x6"] {
            assert!(is_header(text), "{text}");
        }
        for text in ["4453 -2", "-", "d d pd", "ddce", "hello", "fen 4/4/4/4 r", "44x", "draw", "rrb4/7 r"] {
            assert!(!is_header(text), "{text}");
        }
    }
}
