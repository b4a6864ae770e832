//! A game from one line of a file of positions.

use super::{FenError, Game, Move, MoveError, NotationError, Size, Variant, parse_moves};

/// Why a line is not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error(transparent)]
    Notation(#[from] NotationError),
    #[error("move {number} ('{mv}') cannot be played: {cause}")]
    Illegal { number: usize, mv: Move, cause: MoveError },
}

/// Reads a move list, a FEN, or `-` for the empty board. A FEN brings its own size. The game may be over.
pub fn parse_position(text: &str, variant: Variant, size: Size) -> Result<Game, SetupError> {
    if text.contains('/') {
        return Ok(Game::from_fen(variant, text)?);
    }
    let mut game = Game::new(variant, size);
    if text.trim() != "-" {
        let moves = parse_moves(text, size)?;
        game.play_all(moves.iter().map(|written| written.mv)).map_err(|(index, cause)| {
            SetupError::Illegal { number: index + 1, mv: moves[index].mv, cause }
        })?;
    }
    Ok(game)
}

/// Whether the first line of a file of positions is a title or names its columns, as `moves score` does.
pub fn is_header(text: &str) -> bool {
    let first_word =
        text.trim_start_matches('"').split([' ', '\t', ',', ';', ':', '"']).next().unwrap_or_default();
    // Column letters run together are a mistake to report, and not a word.
    let is_notation = |letter: char| matches!(letter.to_ascii_lowercase(), 'a'..='l' | 'p');
    let is_word = first_word.chars().all(|letter| letter.is_alphabetic() || letter == '_');
    is_word
        && first_word.len() > 2
        && !first_word.chars().all(is_notation)
        && !first_word.eq_ignore_ascii_case("draw")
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
            "move 7 ('4') cannot be played: column 4 is full"
        );
    }

    #[test]
    fn a_header_is_told_from_a_position_even_a_mistaken_one() {
        for text in ["moves\tscore", "Position", "FEN,value", "\"moves\",\"score\"", "Openings for 7x6"] {
            assert!(is_header(text), "{text}");
        }
        for text in ["4453 -2", "-", "d d pd", "ddce", "x", "44x", "draw", "rrb4/7 r"] {
            assert!(!is_header(text), "{text}");
        }
    }
}
