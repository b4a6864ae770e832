//! Typed text to instructions: the protocol's commands, and the few that only a terminal has.

use super::{help, opponent::Opponent};
use crate::{
    Level, Player,
    cli::serve::inbox,
    protocol::{Code, Command, Error, Keyword, parse_line},
    sys::text::{Lines, Quoted, nearest},
};

pub const OWN_COMMANDS: [&str; 3] = ["start", "computer", "how"];
pub const START_WORDS: [&str; 6] = ["classic", "popout", "connect", "retail", "second", "friend"];
pub const COMPUTER_WORDS: [&str; 3] = ["red", "black", "off"];
pub const OPPONENT_WORDS: [&str; 4] = ["level", "random", "depth", "heuristic"];

pub enum Instruction {
    Protocol(Command),
    /// A game that `newgame` sets up, with the side of the computer if it plays.
    Start {
        new_game: Command,
        side: Option<Player>,
        opponent: Option<Opponent>,
    },
    /// The computer takes a side in the game on the board: by default, the one that is not to move.
    Computer {
        side: Option<Player>,
        opponent: Option<Opponent>,
    },
    ComputerOff,
    /// `undo` with no number, which against the computer goes to the person's turn.
    Back,
    /// `redo` with no number, likewise.
    Forward,
    /// The line and the plan of the last `why`.
    How,
    Help(String),
}

impl inbox::Queueable for Instruction {
    fn command(&self) -> Option<&Command> {
        if let Self::Protocol(command) = self { Some(command) } else { None }
    }
}

/// The instructions in a text, which has several lines if it was pasted.
pub fn parse(typed: &str) -> Vec<Instruction> {
    let mut instructions = Vec::new();
    for line in Lines::new(typed.as_bytes()).flatten() {
        match line.text {
            Ok(text) => instructions.extend(text.split(';').filter_map(parse_one)),
            Err(too_long) => instructions.push(Instruction::Protocol(Command::too_long(too_long))),
        }
    }
    instructions
}

fn parse_one(text: &str) -> Option<Instruction> {
    let command = parse_line(text).next()?;
    let lower_case = text.to_lowercase();
    let instruction = match lower_case.split_whitespace().collect::<Vec<_>>()[..] {
        ["start", ref words @ ..] => parse_start(words.to_vec()),
        ["computer", "off"] => Ok(Instruction::ComputerOff),
        ["computer", ref words @ ..] => parse_computer(words.to_vec()),
        ["p", column] => Ok(Instruction::Protocol(Command::Pop(column.to_owned()))),
        ["undo"] => Ok(Instruction::Back),
        ["redo"] => Ok(Instruction::Forward),
        ["help" | "?"] => Ok(Instruction::Help(help::overview())),
        ["help", word] => Ok(help::topic(word).map_or(Instruction::Protocol(command), Instruction::Help)),
        ["how"] => Ok(Instruction::How),
        ["how", ..] => Err(Code::BadArgument.because("'how' stands alone; ask why first, as in: why 3; how")),
        [first, ..] if matches!(command, Command::Refused(None, _)) => {
            let names = OWN_COMMANDS.into_iter().chain(Keyword::ALL.iter().map(|keyword| keyword.name()));
            let meant = if first == "level" {
                Some("computer level")
            } else {
                nearest(first, names).filter(|name| OWN_COMMANDS.contains(name))
            };
            let advice = |meant| format!("{} is not a command; did you mean {meant}?", Quoted::new(first));
            meant.map_or(Ok(Instruction::Protocol(command)), |meant| {
                Err(Code::UnknownCommand.because(advice(meant)))
            })
        }
        _ => Ok(Instruction::Protocol(command)),
    };
    Some(instruction.unwrap_or_else(|error| Instruction::Protocol(Command::Refused(None, error))))
}

fn parse_start(mut words: Vec<&str>) -> Result<Instruction, Error> {
    let opponent = Opponent::take(&mut words)?;
    let [is_second, has_friend] = ["second", "friend"].map(|word| words.contains(&word));
    words.retain(|word| !["second", "friend"].contains(word));
    for (word, earlier) in words.iter().zip([&""].into_iter().chain(&words)) {
        if *earlier != "connect" && word.parse::<Level>().is_ok() {
            return Err(
                Code::BadArgument.because(format!("'{word}' is not a size; did you mean level {word}?"))
            );
        }
        if !word.starts_with(|first: char| first.is_ascii_digit()) && !START_WORDS.contains(word) {
            return Err(unexpected(word, &[&START_WORDS[..], &OPPONENT_WORDS].concat(), help::START));
        }
    }
    if has_friend && (is_second || opponent.is_some()) {
        return Err(
            Code::BadArgument.because("with 'friend' the computer does not play; leave out its words")
        );
    }
    let side = (!has_friend).then_some(if is_second { Player::Red } else { Player::Black });
    match parse_line(&format!("newgame {}", words.join(" "))).next().unwrap_or(Command::UgiNewGame) {
        Command::Refused(_, error) => Err(error),
        new_game => Ok(Instruction::Start { new_game, side, opponent }),
    }
}

fn parse_computer(mut words: Vec<&str>) -> Result<Instruction, Error> {
    let opponent = Opponent::take(&mut words)?;
    let known = [&COMPUTER_WORDS[..], &OPPONENT_WORDS].concat();
    let side = words
        .first()
        .map(|word| word.parse().map_err(|_| unexpected(word, &known, help::COMPUTER)))
        .transpose()?;
    words.get(1).map_or(Ok(Instruction::Computer { side, opponent }), |word| {
        Err(unexpected(word, &[], help::COMPUTER))
    })
}

fn unexpected(word: &str, known: &[&'static str], help: &str) -> Error {
    let advice = match nearest(word, known.iter().copied()).filter(|&near| near != word) {
        Some(near) => format!("did you mean {near}?"),
        None => format!("write {}", help.lines().next().unwrap_or_default()),
    };
    Code::BadArgument.because(format!("{} does not belong here; {advice}", Quoted::new(word)))
}
