//! A person at the keyboard.

use std::{
    io::{self, IsTerminal, Stdin},
    sync::{LazyLock, Mutex},
};

use fourfall::{
    Game, Move, Variant,
    internal::{Lines, Quoted, nearest},
};

use crate::{error::Stop, lock::lock, output};

const COMMANDS: [&str; 6] = ["pop", "draw", "undo", "hint", "help", "quit"];
const HELP: &str = "\
4 or d     drop a disc into that column
pop 3, p3  in PopOut, take your disc from the bottom of that column
draw       in PopOut, end the game on a full board
undo [n]   take back your last move, or the last n moves of both sides
hint       ask the engine for a move
quit       leave without a result";

/// Two humans share one keyboard.
static INPUT: LazyLock<Mutex<Lines<Stdin>>> =
    LazyLock::new(|| Mutex::new(Lines::new(io::stdin()).with_blanks()));

#[derive(Debug, PartialEq)]
pub enum Input {
    Play(Move),
    Undo(Option<usize>),
    Hint,
    Help,
    Quit,
}

/// Asks until the answer makes sense, though a move may yet be illegal.
pub fn ask(game: &Game) -> Result<Input, Stop> {
    loop {
        match parse(&read_line(&format!("Your move, {}: ", game.position().turn()))?, game) {
            Ok(input) => return Ok(input),
            Err(mistake) => output::say(mistake)?,
        }
    }
}

pub fn help() -> Result<(), Stop> {
    output::say(HELP)
}

pub fn ask_variant() -> Result<Variant, Stop> {
    loop {
        match read_line("Which game: 1 classic, or 2 popout? ")?.to_ascii_lowercase().as_str() {
            "1" => return Ok(Variant::Classic),
            "2" => return Ok(Variant::PopOut),
            "quit" => return Err(Stop::Quit),
            word => match word.parse() {
                Ok(variant) => return Ok(variant),
                Err(error) => output::say(error)?,
            },
        }
    }
}

fn read_line(prompt: &str) -> Result<String, Stop> {
    loop {
        output::prompt(prompt)?;
        match lock(&INPUT).next().transpose()?.map(|line| line.text) {
            Some(Ok(text)) if text.is_empty() => {}
            Some(Ok(text)) => return Ok(text),
            Some(Err(too_long)) => output::say(too_long)?,
            None if io::stdin().is_terminal() => return output::say("").and(Err(Stop::Quit)),
            None => return Err(Stop::InputEnded),
        }
    }
}

fn parse(line: &str, game: &Game) -> Result<Input, String> {
    let line = line.to_ascii_lowercase();
    match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["hint"] => Ok(Input::Hint),
        ["help" | "?"] => Ok(Input::Help),
        ["quit" | "exit"] => Ok(Input::Quit),
        ["undo"] => Ok(Input::Undo(None)),
        ["undo", count] => match count.parse() {
            Ok(count @ 1..) => Ok(Input::Undo(Some(count))),
            _ => Err(format!("undo needs a number of moves from 1, not {}", Quoted::new(count))),
        },
        ["pop"] => Err("pop needs a column, as in pop 3".into()),
        ["pop", column] => parse_move(&format!("p{column}"), game),
        ["move", word] => parse_move(word, game),
        [first, ..] => parse_move(&line, game).map_err(|mistake| match nearest(first, COMMANDS) {
            Some(meant) if meant != first => {
                format!("{} is not a move; did you mean {meant}?", Quoted::new(first))
            }
            _ => mistake,
        }),
        [] => Ok(Input::Help),
    }
}

fn parse_move(text: &str, game: &Game) -> Result<Input, String> {
    match Move::parse_list(text, game.size()).map_err(|error| error.to_string())?[..] {
        [mv] => Ok(Input::Play(mv)),
        _ => Err(format!("{} is not one move; type one column, or help", Quoted::new(text))),
    }
}
