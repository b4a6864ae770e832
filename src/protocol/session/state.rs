//! What a session remembers, and the replies that many commands share.

use std::fmt::Display;

use crate::{
    Engine, Game, Rules,
    protocol::{
        error::{Code, Error},
        host::Host,
        keyword::Keyword,
        reply::Reply,
        values::ValueWriter,
    },
};

/// The line protocol without a process around it: lines in, lines out. `protocol.md` describes them.
///
/// ```
/// use std::ops::ControlFlow;
///
/// let mut replies = Vec::new();
/// let mut session = fourfall::Session::new();
/// let flow = session.run("move 4433; solve", |line| {
///     replies.push(line.to_owned());
///     ControlFlow::Continue(())
/// });
/// assert!(flow.is_continue() && replies.last().unwrap().starts_with("ok solve win plies 3"));
/// ```
#[derive(Debug)]
pub struct Session {
    pub(super) engine: Engine,
    pub(super) game: Game,
    /// The rules of new games. One that starts from a FEN has its own size.
    pub(super) rules: Rules,
    pub(super) shows_wdl: bool,
    /// The last `position` was refused, so a runner believes in another game than this one.
    pub(super) is_stale: bool,
    pub(crate) has_refused: bool,
}

impl Default for Session {
    fn default() -> Self {
        Self::new()
    }
}

impl Session {
    /// A session as the program starts it.
    pub fn new() -> Self {
        let rules = Rules::default();
        let game = Game::new(rules);
        Self { engine: Engine::new(), game, rules, shows_wdl: false, is_stale: false, has_refused: false }
    }

    /// The game that the commands have made.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The engine, for what no command can do, such as giving it a book from memory.
    pub fn engine_mut(&mut self) -> &mut Engine {
        &mut self.engine
    }

    pub(super) fn require_open_game(&self, keyword: Keyword) -> Result<(), Error> {
        if self.game.status().is_over() {
            return Err(Code::GameOver
                .because(format!("'{keyword}' has nothing to do: the game is over; use undo or newgame")));
        }
        Ok(())
    }

    /// A table that is smaller than was asked for is an error, but does not end the command.
    pub(super) fn allocate(&mut self, host: &dyn Host) {
        if let Err(error) = self.engine.allocate() {
            self.complain(&error.into(), host);
        }
    }

    /// For the values of the position on the board.
    pub(super) fn value_writer(&self) -> ValueWriter<'_> {
        ValueWriter { position: self.game.position(), chances_from: self.shows_wdl.then_some(&self.engine) }
    }

    pub(super) fn game_changed(&mut self, host: &dyn Host) {
        self.is_stale = false;
        host.game_changed();
    }

    pub(super) fn done(&self, keyword: Keyword, detail: Option<&dyn Display>, host: &dyn Host) {
        host.send(&Reply::Done(keyword, detail, &self.game));
    }

    pub(super) fn complain(&mut self, error: &Error, host: &dyn Host) {
        self.has_refused = true;
        host.send(&Reply::Error(error));
    }
}
