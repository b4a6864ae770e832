//! Running commands, one after another.

mod moves;
mod searches;

use std::{fmt::Display, io};

use super::{
    command::{Command, Task},
    error::{Code, Error, bad_argument},
    inbox::{Inbox, Letter},
    keyword::Keyword,
    output::Output,
    reply::Reply,
};
use crate::{
    engine::{Engine, Options, Setting},
    eval::Heuristic,
    game::{Diagram, Ink, Player, Size, Variant},
};

/// Why a session ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Finished,
    /// A strict session met an error.
    Refused,
}

pub struct Session<'a> {
    engine: Engine,
    inbox: &'a Inbox,
    output: &'a Output,
    /// How to draw the board, if a person is watching.
    terminal: Option<Ink>,
    /// The last `position` was refused, so a runner believes in another game than this one.
    is_stale: bool,
    has_refused: bool,
}

impl<'a> Session<'a> {
    pub fn new(inbox: &'a Inbox, output: &'a Output, terminal: Option<Ink>) -> Self {
        Self { engine: Engine::default(), inbox, output, terminal, is_stale: false, has_refused: false }
    }

    pub fn run(mut self, strict: bool) -> io::Result<Ending> {
        if self.terminal.is_some() {
            self.output.send(&Reply::Greeting);
        }
        let mut ending = Ending::Finished;
        while let Some(letter) = self.next_letter().filter(|letter| letter.command != Command::Quit) {
            self.obey(letter);
            if strict && self.has_refused {
                ending = Ending::Refused;
                break;
            }
        }
        self.output.finish().map(|()| ending)
    }

    fn next_letter(&self) -> Option<Letter> {
        let waiting = self.inbox.try_take();
        if waiting.is_none() {
            if self.terminal.is_some() { self.output.prompt() } else { self.output.flush() }
        }
        if self.output.has_failed() { None } else { waiting.or_else(|| self.inbox.take()) }
    }

    fn obey(&mut self, letter: Letter) {
        let Err(error) = self.execute(&letter) else { return };
        self.complain(&error);
        // Runners ignore errors, so these two have to fail in a way that they notice.
        match letter.command {
            Command::Position { .. } | Command::Refused(Some(Keyword::Position), _) => self.is_stale = true,
            Command::Refused(Some(Keyword::Go), _) => self.output.send(&Reply::BestMove(None)),
            Command::Search(task) if matches!(*task, Task::Go(..)) => {
                self.output.send(&Reply::BestMove(None))
            }
            _ => {}
        }
    }

    fn execute(&mut self, letter: &Letter) -> Result<(), Error> {
        let (game, output) = (self.engine.game(), self.output);
        match &letter.command {
            &Command::NewGame { variant, size, first } => {
                let (variant, size) = self.start_game(variant, size, first);
                self.done(Keyword::NewGame, Some(&format_args!("{variant} {size}")));
            }
            Command::UgiNewGame => _ = self.start_game(None, None, None),
            Command::Position { fen, moves } => self.set_position(fen.as_deref(), moves)?,
            Command::Move(text) => self.make_moves(text)?,
            Command::BareMove(text) => self.make_bare_move(text)?,
            Command::Pop(text) => self.pop(text)?,
            Command::Undo(count) => self.undo(*count)?,
            Command::Redo(count) => self.redo(*count)?,
            Command::Show => {
                output.send(&Reply::Board(Diagram { game, ink: self.terminal.unwrap_or(Ink::Plain) }));
                self.done(Keyword::Show, None);
            }
            Command::Status => self.done(Keyword::Status, None),
            Command::Legal => output.send(&Reply::Legal(game)),
            Command::History => output.send(&Reply::History(game)),
            Command::Fen => output.send(&Reply::Fen(game)),
            Command::Export => output.send(&Reply::Export(game)),
            Command::Eval(heuristic) => self.evaluate(*heuristic)?,
            Command::Help(topic) => output.send(&Reply::Help(*topic)),
            Command::Search(task) => self.search(task, &letter.stop)?,
            Command::Handshake(dialect) => output.send(&Reply::Handshake(*dialect)),
            Command::IsReady => {
                self.allocate();
                output.send(&Reply::ReadyOk);
            }
            Command::SetOption(setting) => self.set_option(setting.clone())?,
            Command::Query(question) => {
                let status = (!self.is_stale).then(|| game.status());
                output.send(&Reply::Response(*question, game.position().turn(), status));
            }
            Command::Stop | Command::Quit => {}
            Command::Refused(_, error) => return Err(error.clone()),
        }
        Ok(())
    }

    fn start_game(
        &mut self,
        variant: Option<Variant>,
        size: Option<Size>,
        first: Option<Player>,
    ) -> (Variant, Size) {
        let Options { variant: usual_variant, size: usual_size, .. } = *self.engine.options();
        let (variant, size) = (variant.unwrap_or(usual_variant), size.unwrap_or(usual_size));
        self.engine.new_game(variant, size, first.unwrap_or(Player::Red));
        self.game_changed();
        (variant, size)
    }

    fn set_option(&mut self, setting: Setting) -> Result<(), Error> {
        if self.engine.set(setting).map_err(bad_argument)? {
            self.game_changed();
        }
        Ok(())
    }

    fn evaluate(&self, heuristic: Heuristic) -> Result<(), Error> {
        self.require_open_game(Keyword::Eval)?;
        let game = self.engine.game();
        let terms = heuristic.terms(game.variant(), game.position());
        terms.iter().for_each(|&term| self.output.send(&Reply::Term(term)));
        self.output.send(&Reply::Evaluated(terms.iter().map(|term| term.cp()).sum()));
        Ok(())
    }

    fn require_open_game(&self, keyword: Keyword) -> Result<(), Error> {
        if self.engine.game().status().is_over() { Err(game_over(keyword)) } else { Ok(()) }
    }

    /// A table that is smaller than was asked for is an error, but does not end the command.
    fn allocate(&mut self) {
        if let Err(error) = self.engine.allocate() {
            self.complain(&error.into());
        }
    }

    fn game_changed(&mut self) {
        self.is_stale = false;
        if let Some(ink) = self.terminal {
            self.output.send(&Reply::Board(Diagram { game: self.engine.game(), ink }));
        }
    }

    fn done(&self, keyword: Keyword, detail: Option<&dyn Display>) {
        self.output.send(&Reply::Done(keyword, detail, self.engine.game()));
    }

    fn complain(&mut self, error: &Error) {
        self.has_refused = true;
        self.output.send(&Reply::Error(error));
    }
}

fn game_over(keyword: Keyword) -> Error {
    Code::GameOver
        .because(format!("'{}' has nothing to do: the game is over; use undo or newgame", keyword.name()))
}
