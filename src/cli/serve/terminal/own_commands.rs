//! The commands that only a terminal has, or that mean more there.

use super::{controller::Controller, help, opponent::Opponent, words};
use crate::{
    Level, Move, Player,
    protocol::{Code, Command, Error, Keyword},
    sys::text::{Quoted, nearest},
};

pub const OWN_COMMANDS: [&str; 3] = ["start", "computer", "how"];
pub const START_WORDS: [&str; 6] = ["classic", "popout", "connect", "retail", "second", "friend"];
pub const COMPUTER_WORDS: [&str; 3] = ["red", "black", "off"];
pub const OPPONENT_WORDS: [&str; 4] = ["level", "random", "depth", "heuristic"];

impl Controller<'_> {
    /// Runs such a command, and hands any other on to the session.
    pub(super) fn interpret(&mut self, command: &Command) -> Result<(), Error> {
        let (text, game) = (command.text.as_deref().unwrap_or_default().to_lowercase(), self.session.game());
        match text.split_whitespace().collect::<Vec<_>>()[..] {
            ["start", ref words @ ..] => self.start(words.to_vec())?,
            ["computer", "off"] => {
                self.computer = None;
                self.screen.print("You now make the moves of both sides.");
            }
            ["computer", ref words @ ..] => self.change_computer(words.to_vec())?,
            ["p", column] => _ = self.obey(&Command::new(&format!("pop {column}"))),
            // Against the computer these two go to the person's turn.
            ["undo"] => {
                match game.played().iter().rev().position(|played| Some(played.player) != self.computer) {
                    None if !game.played().is_empty() => {
                        self.screen.print("You have made no move to take back.")
                    }
                    own => _ = self.obey(&Command::new(&format!("undo {}", own.unwrap_or(0) + 1))),
                }
            }
            ["redo"] => {
                let has_answer =
                    self.computer == Some(game.position().turn().opponent()) && game.undone().len() > 1;
                self.obey(&Command::new(if has_answer { "redo 2" } else { "redo" }));
                self.answer();
            }
            ["help" | "?"] => self.screen.print(&words::wrap(&help::overview())),
            ["help", word] => match help::topic(word) {
                Some(text) => self.screen.print(&words::wrap(&text)),
                None => _ = self.obey(command),
            },
            ["how"] => self.show_how(),
            ["how", ..] => {
                return Err(Code::BadArgument.because("'how' stands alone; ask why first, as in: why 3; how"));
            }
            [first, ..] if command.keyword.is_none() && !Move::has_form(&text) => {
                let names = OWN_COMMANDS.into_iter().chain(Keyword::ALL.iter().map(|keyword| keyword.name()));
                let own = nearest(first, names).filter(|name| OWN_COMMANDS.contains(name));
                let advice =
                    |meant| format!("{} is not a command; did you mean {meant}?", Quoted::new(first));
                let message = (first == "level")
                    .then_some("computer level")
                    .or(own)
                    .map_or(Keyword::not_a_command(first), advice);
                return Err(Code::UnknownCommand.because(message));
            }
            _ => _ = self.obey(command),
        }
        Ok(())
    }

    fn start(&mut self, mut words: Vec<&str>) -> Result<(), Error> {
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
        if self.obey(&Command::new(&format!("newgame {}", words.join(" ")))) {
            self.seat_computer(
                (!has_friend).then_some(if is_second { Player::Red } else { Player::Black }),
                opponent,
            );
        }
        Ok(())
    }

    /// With no colour the computer keeps its side, or takes the one that is not to move.
    fn change_computer(&mut self, mut words: Vec<&str>) -> Result<(), Error> {
        let (opponent, known) =
            (Opponent::take(&mut words)?, [&COMPUTER_WORDS[..], &OPPONENT_WORDS].concat());
        let side =
            words.first().map(|word| word.parse().map_err(|_| unexpected(word, &known, help::COMPUTER)));
        let side =
            side.transpose()?.or(self.computer).unwrap_or(self.session.game().position().turn().opponent());
        words.get(1).map_or(Ok(()), |word| Err(unexpected(word, &[], help::COMPUTER)))?;
        self.seat_computer(Some(side), opponent);
        Ok(())
    }
}

fn unexpected(word: &str, known: &[&'static str], help: &str) -> Error {
    let advice = match nearest(word, known.iter().copied()).filter(|&near| near != word) {
        Some(near) => format!("did you mean {near}?"),
        None => format!("write {}", help.lines().next().unwrap_or_default()),
    };
    Code::BadArgument.because(format!("{} does not belong here; {advice}", Quoted::new(word)))
}
