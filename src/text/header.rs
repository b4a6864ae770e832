//! Telling the header of a file from its first position.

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
