//! A person at the keyboard.

use std::{
    io::{self, Cursor, IsTerminal, Stdin},
    sync::{LazyLock, Mutex},
};

use fourfall::internal::lock;
use fourfall::{
    Game, Move, Variant,
    internal::{
        Lines, Quoted, nearest,
        terminal::{Editor, Typed, words},
    },
};

use crate::{error::Stop, output};

const COMMANDS: [&str; 6] = ["pop", "draw", "undo", "hint", "help", "quit"];
const HELP: &str = "\
4 or d     drop a disc into that column
pop 3, p3  in PopOut, take your disc from the bottom of that column
draw       in PopOut, end the game on a full board
undo [n]   take back your last move, or the last n moves of both sides
hint       ask the engine for a move
quit       leave without a result";

/// Two humans share one keyboard.
static KEYBOARD: LazyLock<Mutex<Keyboard>> = LazyLock::new(|| {
    let vocabulary =
        |earlier: &[&str]| COMMANDS.iter().filter(|_| earlier.is_empty()).map(|&word| word.into()).collect();
    Mutex::new(match output::is_interactive().then(|| Editor::new(vocabulary)) {
        Some(Ok(editor)) => Keyboard::Terminal(editor.into(), Lines::new(Cursor::default())),
        _ => Keyboard::Stream(Lines::new(io::stdin()).with_blanks()),
    })
});

enum Keyboard {
    /// With what is left of the last text, which has several lines if it was pasted.
    Terminal(Box<Editor>, Lines<Cursor<String>>),
    Stream(Lines<Stdin>),
}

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
    let prompt = if output::is_interactive() {
        "> ".into()
    } else {
        format!("Your move, {}:", game.position().turn())
    };
    loop {
        match parse(&read_line(&prompt)?, game) {
            Ok(input) => return Ok(input),
            Err(mistake) if output::is_interactive() => output::say(words::wrap(&mistake))?,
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

pub fn ask_rematch() -> Result<bool, Stop> {
    loop {
        match read_line("Play again, with the colours swapped? (y or n) ")?.to_ascii_lowercase().as_str() {
            "y" | "yes" => return Ok(true),
            "n" | "no" | "quit" | "exit" => return Ok(false),
            _ => {}
        }
    }
}

fn read_line(prompt: &str) -> Result<String, Stop> {
    loop {
        let line = match &mut *lock(&KEYBOARD) {
            Keyboard::Terminal(editor, lines) => match lines.next() {
                Some(line) => line,
                None => match editor.read(prompt) {
                    Typed::Text(text) => {
                        *lines = Lines::new(Cursor::new(text));
                        continue;
                    }
                    Typed::Interrupt => return Err(Stop::Interrupted),
                    Typed::End => return Err(Stop::Quit),
                },
            },
            Keyboard::Stream(lines) => match output::say(prompt).map(|()| lines.next())? {
                Some(line) => line,
                None if io::stdin().is_terminal() => return output::say("").and(Err(Stop::Quit)),
                None => return Err(Stop::InputEnded),
            },
        };
        match line?.text {
            Ok(text) if text.is_empty() => {}
            Ok(text) => return Ok(text),
            Err(too_long) => output::say(too_long)?,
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
        ["pop" | "p", column] => parse_move(&format!("p{column}"), game),
        [word @ ("review" | "threats" | "analyze" | "redo")] => {
            Err(format!("'{word}' is a command of fourfall, not of the referee; type help for those here"))
        }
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
