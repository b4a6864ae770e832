//! From a command to the code that carries it out. Each handler reads all its words before it changes anything.

use std::{cell::RefCell, fmt::Display, ops::ControlFlow};

use super::{Session, options};
use crate::{
    Game, Player, Status,
    protocol::{
        Command, Error, Host, Keyword, Reply, SearchWords,
        error::bad_argument,
        host::Callback,
        reply::spaced,
        words::{Words, split_word},
    },
    sys::text::Lines,
};

impl Session {
    /// Runs the commands in `text`, which may have several lines, and hands each line of the replies to `output`.
    /// It returns `Break` at `quit`.
    ///
    /// A search ends early, as at `stop`, when `output` answers one of its lines with `Break`. Nothing else can
    /// interrupt it, so an `infinite` one ends only by that or with a proof.
    pub fn run(&mut self, text: &str, output: impl FnMut(&str) -> ControlFlow<()>) -> ControlFlow<()> {
        let host = &Callback(RefCell::new(output));
        let mut commands = Lines::new(text.as_bytes()).flatten().flat_map(|line| Command::of_line(line.text));
        commands.try_for_each(|command| self.obey(&command, host))
    }

    pub(crate) fn obey(&mut self, command: &Command, host: &dyn Host) -> ControlFlow<()> {
        let outcome = match (&command.text, command.keyword) {
            (Err(error), _) => Err(error.clone()),
            (Ok(text), None) => self.make_bare_move(text, host),
            (Ok(text), Some(keyword)) => self.execute(keyword, text, host),
        };
        if let Err(error) = outcome {
            self.complain(&error, host);
            // Runners ignore errors, so these two have to fail in a way that they notice.
            match command.keyword {
                Some(Keyword::Position) => self.is_stale = true,
                Some(Keyword::Go) => host.send(&Reply::BestMove(None)),
                _ => {}
            }
        }
        if command.is(Keyword::Quit) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn execute(&mut self, keyword: Keyword, text: &str, host: &dyn Host) -> Result<(), Error> {
        let ((spelling, rest), game) = (split_word(text), &self.game);
        let (words, say) =
            (&mut Words::new(keyword, rest), |line: &dyn Display| host.send(&Reply::Line(line)));
        if keyword.arguments().is_empty() {
            words.any_of(&[])?;
        }
        match keyword {
            Keyword::NewGame => {
                self.start_game(
                    Game::from_words(self.rules, &Vec::from_iter(words)).map_err(bad_argument)?,
                    host,
                );
                host.send(&Reply::NewGame(&self.game));
            }
            Keyword::UgiNewGame => self.start_game(Game::new(self.rules), host),
            Keyword::Position => self.set_position(words, host)?,
            Keyword::Load => self.load(rest, host)?,
            Keyword::Move => self.make_moves(rest, host)?,
            Keyword::Pop => self.pop(words.only(|words| words.after("pop"))?, host)?,
            Keyword::Undo => self.undo(words.only_number(1..=u64::MAX, Some(1))?, host)?,
            Keyword::Redo => self.redo(words.only_number(1..=u64::MAX, Some(1))?, host)?,
            Keyword::Goto => {
                words.only_number(0..=u64::MAX, None).and_then(|ply| self.step_to(ply, keyword, ply, host))?
            }
            Keyword::Show => {
                say(&game.diagram(host.ink()));
                self.done(keyword, None, host);
            }
            Keyword::Status => self.done(keyword, None, host),
            Keyword::Legal => say(&format_args!("ok legal{}", spaced(game.legal_moves()))),
            Keyword::Threats => {
                for player in [Player::Red, Player::Black] {
                    game.threats(player)
                        .into_iter()
                        .for_each(|threat| host.send(&Reply::Threat(player, threat)));
                }
                host.send(&Reply::Finished(keyword));
            }
            Keyword::History if wants_all(words)? => {
                say(&format_args!("ok history{}", spaced(game.moves().chain(game.undone()))))
            }
            Keyword::History => say(&format_args!("ok history{}", spaced(game.moves()))),
            Keyword::Fen => say(&format_args!("ok fen {}", game.position())),
            Keyword::Export if wants_all(words)? => say(&format_args!("ok export {game:#}")),
            Keyword::Export => say(&format_args!("ok export {game}")),
            Keyword::Eval => self.evaluate(words, host)?,
            Keyword::Help => {
                let find =
                    |word| Keyword::find(word).ok_or_else(|| bad_argument(Keyword::not_a_command(word)));
                host.send(&Reply::Help(words.only(|words| words.next().map(find).transpose())?));
            }
            Keyword::Go | Keyword::Play | Keyword::Solve | Keyword::Analyze => self.search(words, host)?,
            Keyword::Review | Keyword::Hint | Keyword::Why | Keyword::Puzzle => self.search(words, host)?,
            Keyword::Perft => {
                self.perft(words.only_number(0..=Game::MAX_PERFT_DEPTH.into(), None)? as u32, host)
            }
            Keyword::Ugi => say(&options::handshake(spelling)),
            Keyword::IsReady => {
                self.allocate(host);
                host.send(&Reply::ReadyOk);
            }
            Keyword::SetOption => self.set_option(words, host)?,
            Keyword::Query => say(&format_args!("response {}", self.response(words)?)),
            Keyword::Debug => _ = words.only(|words| words.one_of(&["on", "off"]))?,
            Keyword::Stop | Keyword::Quit => {}
        }
        Ok(())
    }

    fn evaluate(&self, words: &mut Words, host: &dyn Host) -> Result<(), Error> {
        let heuristic = SearchWords::read(words)?.heuristic.unwrap_or_default();
        self.require_open_game(Keyword::Eval)?;
        let terms = self.engine.terms(self.game.position(), heuristic)?;
        terms.iter().for_each(|&term| host.send(&Reply::Term(term)));
        host.send(&Reply::Evaluated(terms.iter().map(|term| term.cp()).sum(), self.value_writer()));
        Ok(())
    }

    /// While a runner's position stands refused, the game is over and has no result.
    fn response(&self, words: &mut Words) -> Result<&str, Error> {
        let (status, truth) =
            ((!self.is_stale).then(|| self.game.status()), |holds| if holds { "true" } else { "false" });
        Ok(match (words.only(|words| words.one_of(&["p1turn", "gameover", "result"]))?, status) {
            ("p1turn", _) => truth(self.game.position().turn() == Player::Red),
            ("gameover", _) => truth(status.is_none_or(Status::is_over)),
            (_, Some(Status::Won(Player::Red))) => "p1win",
            (_, Some(Status::Won(Player::Black))) => "p2win",
            (_, Some(Status::Drawn(_))) => "draw",
            _ => "none",
        })
    }
}

/// Whether the moves that `redo` would make are wanted too.
fn wants_all(words: &mut Words) -> Result<bool, Error> {
    Ok(words.only(|words| words.any_of(&["all"]))?.is_some())
}
