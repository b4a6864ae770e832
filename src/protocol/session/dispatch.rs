//! From a command to the code that carries it out.

use std::{cell::RefCell, ops::ControlFlow};

use super::Session;
use crate::{
    Book, Connect, Game, Heuristic, Network, Player, Position, Rules, Size,
    protocol::{
        command::{Command, parse_line},
        error::{Error, bad_argument},
        host::{Callback, Host},
        keyword::Keyword,
        options::Setting,
        reply::Reply,
        search_words::Task,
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
        Lines::new(text.as_bytes()).flatten().try_for_each(|line| match line.text {
            Ok(text) => parse_line(&text).try_for_each(|command| self.obey(&command, host)),
            Err(too_long) => self.obey(&Command::too_long(too_long), host),
        })
    }

    pub(crate) fn obey(&mut self, command: &Command, host: &dyn Host) -> ControlFlow<()> {
        if let Err(error) = self.execute(command, host) {
            self.complain(&error, host);
            // Runners ignore errors, so these two have to fail in a way that they notice.
            match command {
                Command::Position { .. } | Command::Refused(Some(Keyword::Position), _) => {
                    self.is_stale = true
                }
                Command::Refused(Some(Keyword::Go), _) => host.send(&Reply::BestMove(None)),
                Command::Search(task) if matches!(**task, Task::Go(..)) => host.send(&Reply::BestMove(None)),
                _ => {}
            }
        }
        if matches!(command, Command::Quit) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn execute(&mut self, command: &Command, host: &dyn Host) -> Result<(), Error> {
        let game = &self.game;
        match command {
            &Command::NewGame { variant, size, connect, first } => {
                let rules =
                    Rules::new(variant.unwrap_or(self.rules.variant()), size.unwrap_or(self.rules.size()))
                        .with_connect(connect.unwrap_or(self.rules.connect()));
                self.start_game(
                    Game::starting_at(Position::with_first(rules, first.unwrap_or(Player::Red))),
                    host,
                );
                host.send(&Reply::NewGame(&self.game));
            }
            &Command::Retail(first) => {
                self.start_game(Game::retail(first), host);
                host.send(&Reply::NewGame(&self.game));
            }
            Command::UgiNewGame => self.start_game(Game::new(self.rules), host),
            Command::Position { fen, moves } => self.set_position(fen.as_deref(), moves, host)?,
            Command::Load(text) => self.load(text, host)?,
            Command::Move(text) => self.make_moves(text, host)?,
            Command::BareMove(text) => self.make_bare_move(text, host)?,
            Command::Pop(text) => self.pop(text, host)?,
            Command::Undo(count) => self.undo(*count, host)?,
            Command::Redo(count) => self.redo(*count, host)?,
            Command::Goto(ply) => self.goto(*ply, host)?,
            Command::Show => {
                host.send(&Reply::Board(game.diagram(host.ink())));
                self.done(Keyword::Show, None, host);
            }
            Command::Status => self.done(Keyword::Status, None, host),
            Command::Legal => host.send(&Reply::Legal(game)),
            Command::Threats => {
                for player in [Player::Red, Player::Black] {
                    game.threats(player)
                        .into_iter()
                        .for_each(|threat| host.send(&Reply::Threat(player, threat)));
                }
                host.send(&Reply::Finished(Keyword::Threats));
            }
            Command::History(extent) => host.send(&Reply::History(game, *extent)),
            Command::Fen => host.send(&Reply::Fen(game)),
            Command::Export(extent) => host.send(&Reply::Export(game, *extent)),
            Command::Eval(heuristic) => self.evaluate(*heuristic, host)?,
            Command::Help(topic) => host.send(&Reply::Help(*topic)),
            Command::Search(task) => self.search(task, host)?,
            Command::Handshake(dialect) => host.send(&Reply::Handshake(*dialect)),
            Command::IsReady => {
                self.allocate(host);
                host.send(&Reply::ReadyOk);
            }
            Command::SetOption(setting) => self.set_option(setting, host)?,
            Command::Query(question) => {
                let status = (!self.is_stale).then(|| game.status());
                host.send(&Reply::Response(*question, game.position().turn(), status));
            }
            Command::Debug | Command::Stop | Command::Quit => {}
            Command::Refused(_, error) => return Err(error.clone()),
        }
        Ok(())
    }

    /// The rules of `game` become the options.
    fn start_game(&mut self, game: Game, host: &dyn Host) {
        (self.rules, self.game) = (game.rules(), game);
        self.engine.new_game();
        self.game_changed(host);
    }

    fn set_option(&mut self, setting: &Setting, host: &dyn Host) -> Result<(), Error> {
        let (engine, mut rules, size) = (&mut self.engine, self.rules, self.rules.size());
        match *setting {
            Setting::Variant(variant) => rules = rules.with_variant(variant),
            Setting::Width(columns) => {
                rules = rules.with_size(Size::new(columns, size.rows()).map_err(bad_argument)?)
            }
            Setting::Height(rows) => {
                rules = rules.with_size(Size::new(size.columns(), rows).map_err(bad_argument)?)
            }
            Setting::Connect(length) => {
                rules = rules.with_connect(Connect::new(length).map_err(bad_argument)?)
            }
            Setting::Hash(mib) => engine.set_hash(mib)?,
            Setting::Threads(threads) => engine.set_threads(threads)?,
            Setting::MultiPv(lines) => engine.set_multi_pv(lines)?,
            Setting::OwnBook(own_book) => engine.set_own_book(own_book),
            Setting::BookFile(ref path) => {
                engine.set_book(path.as_deref().map(Book::open).transpose().map_err(bad_argument)?)
            }
            Setting::EvalFile(ref path) => {
                engine.set_network(path.as_deref().map(Network::open).transpose().map_err(bad_argument)?)
            }
            Setting::ShowWdl(shows_wdl) => self.shows_wdl = shows_wdl,
            Setting::Seed(seed) => engine.set_seed(seed),
            Setting::MoveOverhead(overhead) => engine.set_move_overhead(overhead),
        }
        if rules != self.rules {
            self.start_game(Game::new(rules), host);
        }
        Ok(())
    }

    fn evaluate(&self, heuristic: Heuristic, host: &dyn Host) -> Result<(), Error> {
        self.require_open_game(Keyword::Eval)?;
        let terms = self.engine.terms(self.game.position(), heuristic)?;
        terms.iter().for_each(|&term| host.send(&Reply::Term(term)));
        host.send(&Reply::Evaluated(terms.iter().map(|term| term.cp()).sum(), self.value_writer()));
        Ok(())
    }
}
