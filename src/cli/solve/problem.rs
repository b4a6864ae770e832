//! One line of input: a position, and perhaps what it is expected to be worth.

use super::value::{Value, Values};
use crate::{
    EngineError, Game, ParseGameError, Precision, Size, Variant,
    text::{LineTooLong, Quoted},
};

#[derive(Clone, Debug)]
pub struct Problem {
    /// The position as it was written, with single spaces.
    pub position: String,
    /// It is not over.
    pub game: Game,
    /// Nothing, the position's value, or a value for each move.
    expected: Vec<Value>,
    /// The line is two words, and could have been meant as two moves.
    is_ambiguous: bool,
}

/// What is wrong with a line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    TooLong(#[from] LineTooLong),
    #[error(transparent)]
    Position(#[from] ParseGameError),
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error("the game {0} is over, so there is nothing to solve; leave out its last move")]
    GameOver(Quoted),
    #[error("{0} follows a tab and a number, so it should be an expected value; put # before a remark")]
    NotAValue(Quoted),
    #[error(
        "{0} values follow the position after tabs; give one, or with --analyze one a move, and put spaces between moves"
    )]
    ValueCount(usize),
    #[error("expected {expected} but found {found}{}",
        if *.is_ambiguous { " (the second of two words is the expected value; for two moves, put a comma between them)" } else { "" })]
    Mismatch { expected: Value, found: Value, is_ambiguous: bool },
}

/// Reads a line that has no comment.
pub fn parse_problem(line: &str, variant: Variant, size: Size) -> Result<Problem, Fault> {
    let (words, expected) = split_expected(line)?;
    let position = words.join(" ");
    let game = Game::parse(&position, variant, size)?;
    if game.status().is_over() {
        return Err(Fault::GameOver(Quoted::new(&position)));
    }
    let is_ambiguous =
        !line.contains('\t') && game.moves().len() == 1 && matches!(expected[..], [Value::Known(1..)]);
    Ok(Problem { position, game, expected, is_ambiguous })
}

/// The words of the position, and the values after them.
fn split_expected(line: &str) -> Result<(Vec<&str>, Vec<Value>), Fault> {
    let fields: Vec<_> = line
        .split('\t')
        .map(|field| field.trim_matches([' ', '"']))
        .filter(|field| !field.is_empty())
        .collect();
    let first_value = (1..fields.len()).find(|&index| Value::read(fields[index]).is_some());
    let (position, values) = fields.split_at(first_value.unwrap_or(fields.len()));
    let read = |field: &&str| Value::read(field).ok_or_else(|| Fault::NotAValue(Quoted::new(field)));
    let mut expected: Vec<_> = values.iter().map(read).collect::<Result<_, _>>()?;
    let mut words: Vec<_> = position.iter().flat_map(|field| field.split_whitespace()).collect();
    if let ([first, second], []) = (&words[..], values)
        && let Some(value @ (Value::Known(_) | Value::Unknown)) = Value::read(second)
        && !first.ends_with(',')
    {
        expected.push(value);
        words.pop();
    }
    Ok((words, expected))
}

impl Problem {
    /// Refuses a line that expects several values, unless that is how many will be `shown`.
    pub(super) fn check_count(&self, shown: usize) -> Result<(), Fault> {
        let count = self.expected.len();
        if count <= 1 || count == shown { Ok(()) } else { Err(Fault::ValueCount(count)) }
    }

    pub(super) fn check(&self, values: &Values, precision: Precision) -> Result<(), Fault> {
        let found = if self.expected.len() > 1 { &values.shown } else { std::slice::from_ref(&values.whole) };
        match found
            .iter()
            .zip(&self.expected)
            .find(|(found, expected)| found.contradicts(**expected, precision))
        {
            Some((&found, &expected)) => {
                Err(Fault::Mismatch { expected, found, is_ambiguous: self.is_ambiguous })
            }
            None => Ok(()),
        }
    }
}
