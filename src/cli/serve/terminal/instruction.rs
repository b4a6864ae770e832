//! Typed text to instructions: the protocol's commands, and the few that only a terminal has.

use crate::{
    Level, Player,
    cli::serve::inbox,
    protocol::{Code, Command, Error, Keyword, parse_line},
    sys::text::{Lines, Quoted, nearest},
};

pub const OWN_COMMANDS: [&str; 2] = ["start", "computer"];
pub const START_WORDS: [&str; 6] = ["classic", "popout", "connect", "retail", "level", "second"];
pub const COMPUTER_WORDS: [&str; 4] = ["red", "black", "level", "off"];

pub enum Instruction {
    Protocol(Command),
    /// A game against the computer, which `newgame` sets up.
    Start {
        new_game: Command,
        level: Option<Level>,
        is_second: bool,
    },
    /// The computer takes a side in the game on the board: by default, the one that is not to move.
    Computer {
        side: Option<Player>,
        level: Option<Level>,
    },
    ComputerOff,
    /// `undo` with no number, which against the computer goes to the person's turn.
    Back,
    /// `redo` with no number, likewise.
    Forward,
    Help(String),
}

impl inbox::Queueable for Instruction {
    fn command(&self) -> Option<&Command> {
        if let Self::Protocol(command) = self { Some(command) } else { None }
    }
}

const START_HELP: &str = "\
start [classic|popout] [7x6] [connect 3..6] [level 1..10] [second]
  start a game against the computer; with second, it moves first
  Level 1 suits a child, and 10 is full strength.
  connect is how many discs in a line win. What you leave out stays as it was,
  except that naming a variant goes back to four.
  start retail is the five-in-a-row edition: 9x6, with the outer columns full.";

const COMPUTER_HELP: &str = "\
computer [red|black] [level 1..10], or computer off
  let the computer play a side of the game on the board, or neither side
  With no colour it keeps its side, or takes the one that is not to move.";

/// What a player needs most: the things to type, and what they do.
const PLAYER_HELP: [(&[&str], &str); 14] = [
    (&["4 or d"], "drop a disc into that column"),
    (&["p4"], "in PopOut, take your disc from the bottom of that column"),
    (&["start"], "play the computer, as in: start popout level 5 second"),
    (&["computer"], "change its side or level, as in: computer level 6, computer off"),
    (&["undo", "redo"], "take a move back, or make it again; against the computer, two"),
    (&["hint"], "suggest a move, and say why"),
    (&["why"], "explain any move, as in: why 3"),
    (&["threats"], "mark where each side could complete a line"),
    (&["analyze"], "show the value of every move"),
    (&["review"], "grade the moves so far"),
    (&["puzzle"], "set up a position with one winning move"),
    (&["play"], "let the engine make the next move"),
    (&["stop"], "end a search; so does Ctrl-C"),
    (&["quit"], "leave"),
];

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
        ["start", ref words @ ..] => parse_start(words),
        ["computer", "off"] => Ok(Instruction::ComputerOff),
        ["computer", ref words @ ..] => parse_computer(words),
        ["p", column] => Ok(Instruction::Protocol(Command::Pop(column.to_owned()))),
        ["undo"] => Ok(Instruction::Back),
        ["redo"] => Ok(Instruction::Forward),
        ["help" | "?"] => Ok(Instruction::Help(overview())),
        ["help", "start"] => Ok(Instruction::Help(START_HELP.into())),
        ["help", "computer"] => Ok(Instruction::Help(COMPUTER_HELP.into())),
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

fn parse_start(words: &[&str]) -> Result<Instruction, Error> {
    let (level, mut words) = take_level(words)?;
    let is_second = words.contains(&"second");
    words.retain(|&word| word != "second");
    let mut with_earlier = words.iter().zip([&""].into_iter().chain(&words));
    if let Some((number, _)) =
        with_earlier.find(|&(word, &earlier)| earlier != "connect" && word.parse::<Level>().is_ok())
    {
        return Err(
            Code::BadArgument.because(format!("'{number}' is not a size; did you mean level {number}?"))
        );
    }
    let is_known =
        |word: &&str| word.starts_with(|first: char| first.is_ascii_digit()) || START_WORDS.contains(word);
    if let Some(word) = words.iter().find(|word| !is_known(word)) {
        return Err(unexpected(word, &START_WORDS, START_HELP));
    }
    match parse_line(&format!("newgame {}", words.join(" "))).next() {
        Some(Command::Refused(_, error)) => Err(error),
        new_game => {
            Ok(Instruction::Start { new_game: new_game.unwrap_or(Command::UgiNewGame), level, is_second })
        }
    }
}

fn parse_computer(words: &[&str]) -> Result<Instruction, Error> {
    let (level, words) = take_level(words)?;
    let side = |word: &str| word.parse().map_err(|_| unexpected(word, &COMPUTER_WORDS, COMPUTER_HELP));
    match words[..] {
        [] => Ok(Instruction::Computer { side: None, level }),
        [word] => Ok(Instruction::Computer { side: Some(side(word)?), level }),
        [first, second, ..] => side(first).and(Err(unexpected(second, &[], COMPUTER_HELP))),
    }
}

/// The level that the words give, and the other words.
fn take_level<'a>(words: &[&'a str]) -> Result<(Option<Level>, Vec<&'a str>), Error> {
    let Some(at) = words.iter().position(|&word| word == "level") else { return Ok((None, words.to_vec())) };
    let number =
        words.get(at + 1).ok_or_else(|| Code::BadArgument.because("'level' needs a number, 1 to 10"))?;
    let level = number.parse().map_err(|error| Code::BadArgument.because(error))?;
    let others = [&words[..at], &words[at + 2..]].concat();
    if others.contains(&"level") {
        return Err(Code::BadArgument.because("'level' is given twice; give it once"));
    }
    Ok((Some(level), others))
}

fn unexpected(word: &str, known: &[&'static str], help: &str) -> Error {
    let advice = match nearest(word, known.iter().copied()).filter(|&near| near != word) {
        Some(near) => format!("did you mean {near}?"),
        None => format!("write {}", help.lines().next().unwrap_or_default()),
    };
    Code::BadArgument.because(format!("{} does not belong here; {advice}", Quoted::new(word)))
}

/// The help that fits one screen: a line for each thing that a player needs, and the names of the rest.
fn overview() -> String {
    let rows = PLAYER_HELP.map(|(names, effect)| format!("  {:<12}{effect}\n", names.join(", "))).concat();
    let is_listed = |name: &&str| PLAYER_HELP.iter().any(|(names, _)| names.contains(name));
    let others: Vec<_> =
        Keyword::ALL.iter().map(|keyword| keyword.name()).filter(|name| !is_listed(name)).collect();
    format!(
        "{rows}Also: {}.\nType help and a command for more. Tab completes a word, and Up recalls a line.",
        others.join(", ")
    )
}
