//! A person's session: it runs their requests, plays the computer's side, and shows the game when it has changed.

use std::ops::ControlFlow;

use super::{
    board::Board,
    look::{BOLD, Look},
    request::Request,
    screen::Screen,
    tables,
    view::{Heard, Manner, View},
    words,
};
use crate::{
    Level, Limits, Move, Player, Position, Precision, Status, Stop, Strategy, Variant,
    cli::serve::inbox::Inbox,
    protocol::{Command, Keyword, Session, Task, WrittenLimits},
    silent,
};

/// The opponent for a first game. It always takes a win and blocks a four, but a double threat beats it.
pub const FIRST_LEVEL: u8 = 3;

pub struct Desk<'a> {
    pub session: Session,
    screen: &'a Screen,
    inbox: &'a Inbox<Request>,
    look: Look,
    /// Ends the searches of the present request.
    stop: Stop,
    level: Option<Level>,
    /// The side that the computer plays, if it plays.
    computer: Option<Player>,
    /// Whoever shakes hands is a program, or writing one, and wants the protocol's own lines.
    is_verbatim: bool,
    /// What to say under the board that is yet to be drawn. One board serves all that a line changes.
    caption: Option<String>,
    /// The position of the last puzzle, and its solution.
    puzzle: Option<(Position, Move)>,
}

impl<'a> Desk<'a> {
    pub fn new(screen: &'a Screen, inbox: &'a Inbox<Request>, look: Look) -> Self {
        let (session, stop, level) = (Session::new(), Stop::default(), Level::new(FIRST_LEVEL).ok());
        Self {
            session,
            screen,
            inbox,
            look,
            stop,
            level,
            computer: None,
            is_verbatim: false,
            caption: None,
            puzzle: None,
        }
    }

    pub fn serve(&mut self, request: Request, stop: Stop) -> ControlFlow<()> {
        self.stop = stop;
        let game = self.session.game();
        let (turn, played, undone) = (game.position().turn(), game.played(), game.undone().len());
        match request {
            Request::Protocol(Command::Quit) => return ControlFlow::Break(()),
            Request::Protocol(command) => self.obey(&command),
            Request::Start { new_game, level, is_second } => {
                self.obey(&new_game);
                self.seat_computer(if is_second { Player::Red } else { Player::Black }, level);
            }
            Request::Computer { side, level } => {
                self.seat_computer(side.or(self.computer).unwrap_or(turn.opponent()), level)
            }
            Request::ComputerOff => {
                self.computer = None;
                self.screen.print("You now make the moves of both sides.");
            }
            Request::Back => {
                let own = played.iter().rev().position(|played| Some(played.player) != self.computer);
                match own {
                    None if !played.is_empty() => self.screen.print("You have made no move to take back."),
                    _ => self.obey(&Command::Undo(own.unwrap_or(0) + 1)),
                }
            }
            Request::Forward => {
                let has_answer = self.computer == Some(turn.opponent());
                self.obey(&Command::Redo(if has_answer && undone > 1 { 2 } else { 1 }));
                self.answer();
            }
            Request::Help(text) => self.screen.print(&words::wrap(&text)),
        }
        ControlFlow::Continue(())
    }

    /// Draws the board, if it has changed since it was last drawn.
    pub fn catch_up(&mut self) {
        if let Some(picture) = self.picture() {
            self.screen.print(&picture);
        }
    }

    /// The line with which an unfinished game against the computer can be taken up again.
    pub fn farewell(&self) -> Option<String> {
        let (game, side, level) = (self.session.game(), self.computer?, self.level?);
        let is_worth_keeping = game.moves().len() > 0 && !game.status().is_over();
        is_worth_keeping
            .then(|| format!("To go on with this game later, type:\n{game} ; computer {side} level {level}"))
    }

    fn obey(&mut self, command: &Command) {
        self.is_verbatim |= matches!(command, Command::Handshake(_));
        let task = if let Command::Search(task) = command { Some(&**task) } else { None };
        let is_move = matches!(command, Command::Move(_) | Command::BareMove(_) | Command::Pop(_))
            || matches!(task, Some(Task::Play(..)));
        let is_step = matches!(command, Command::Undo(_) | Command::Redo(_) | Command::Goto(_));
        let is_setup = matches!(
            command,
            Command::NewGame { .. } | Command::Position { .. } | Command::Load(_) | Command::SetOption(_)
        );
        let draws_board =
            matches!(command, Command::Show | Command::Threats) || matches!(task, Some(Task::Analyze(..)));
        if draws_board && !self.session.game().status().is_over() {
            self.caption = None;
        } else if !(is_move || is_step || is_setup) {
            self.catch_up();
        }
        let before = *self.session.game().position();
        let heard = self.run(
            command,
            match task {
                Some(Task::Hint(_)) => Manner::Working("Looking for a hint"),
                Some(Task::Review(_)) => Manner::Working("Reviewing"),
                Some(Task::Puzzle { .. }) => Manner::Working("Looking for a puzzle"),
                _ => Manner::Words,
            },
        );
        self.conclude(&heard);
        if heard.has_changed && is_step {
            self.caption = Some(self.step_caption(heard.undone));
        } else if heard.has_changed && is_move {
            self.caption = Some(self.last_move());
            let verdict = self.judge_attempt(before).filter(|_| task.is_none());
            self.answer();
            self.caption = verdict
                .into_iter()
                .map(str::to_owned)
                .chain(self.caption.take())
                .reduce(|above, below| above + "\n" + &below);
        } else if heard.has_changed {
            self.take_up_new_game(task);
        }
    }

    fn run(&mut self, command: &Command, manner: Manner) -> Heard {
        let Self { screen, inbox, look, ref stop, .. } = *self;
        let manner = if self.is_verbatim { Manner::Verbatim } else { manner };
        let view = View { screen, inbox, stop, look, manner, heard: Default::default() };
        _ = self.session.obey(command, &view);
        screen.end_progress();
        view.heard.into_inner()
    }

    /// Shows the results that need the whole of a command's replies.
    fn conclude(&self, heard: &Heard) {
        let (game, look) = (self.session.game(), self.look);
        let side = |player| self.side(player);
        self.screen.print(&match heard.finished {
            Some(Keyword::Analyze) => tables::analysis(game, &heard.values, look),
            Some(Keyword::Threats) => tables::threats(game, look),
            Some(Keyword::Review) => tables::review(&heard.reviews, side, look),
            Some(Keyword::Status | Keyword::Show) => words::standing(game, side),
            _ => return,
        });
    }

    /// What to say of the last move, if it was made in the position of a puzzle.
    fn judge_attempt(&self, before: Position) -> Option<&'static str> {
        let (_, solution) = self.puzzle.filter(|&(position, _)| position == before)?;
        let is_right = self.session.game().moves().next_back() == Some(solution);
        Some(if is_right { "That is the move." } else { "That is not the move; type undo to try again." })
    }

    fn solve_puzzle(&mut self, plies: u32) -> Option<(Position, Move)> {
        let (game, limits) =
            (self.session.game().clone(), Limits::new().depth(plies).stop(self.stop.clone()));
        let solution = self.session.engine_mut().solve(&game, Precision::Exact, &limits, silent).ok()?;
        Some((*game.position(), solution.best?))
    }

    /// In a game that replaces another, the person has the move.
    fn take_up_new_game(&mut self, task: Option<&Task>) {
        self.puzzle = if let Some(&Task::Puzzle { plies }) = task { self.solve_puzzle(plies) } else { None };
        let game = self.session.game();
        let turn = game.position().turn();
        self.computer = self.computer.map(|_| turn.opponent());
        self.caption = Some(match task {
            Some(&Task::Puzzle { plies }) => format!(
                "Find the move with which {turn} wins in {}.",
                words::moves(plies.div_ceil(2) as usize)
            ),
            _ => self.title(),
        });
    }

    fn seat_computer(&mut self, side: Player, level: Option<Level>) {
        (self.computer, self.level) = (Some(side), level.or(self.level));
        let title = self.title();
        self.caption = Some(title.clone());
        if self.answer() {
            self.caption = Some(format!("{title}\n{}", self.last_move()));
        }
    }

    /// Lets the computer move if it is its turn, and says whether it did.
    fn answer(&mut self) -> bool {
        let is_its_turn = self.computer.map(Status::Turn) == Some(self.session.game().status());
        let Some(level) = self.level.filter(|_| is_its_turn) else { return false };
        self.screen.hold(&format!("\n{}", Board::new(self.session.game(), self.look)));
        let play = Command::Search(Box::new(Task::Play(Strategy::Level(level), WrittenLimits::default())));
        let has_moved = self.run(&play, Manner::Working("The computer is thinking")).has_changed;
        self.caption = Some(self.last_move());
        has_moved
    }

    fn side(&self, player: Player) -> String {
        words::side(
            player,
            self.computer.map(|side| if side == player { "computer" } else { "you" }),
            self.look,
        )
    }

    fn title(&self) -> String {
        let game = self.session.game();
        let variant = if game.variant() == Variant::PopOut { "PopOut" } else { "Classic" };
        let opponent = self.computer.and(self.level).map(|level| format!(", against level {level} of 10"));
        format!("{variant} on {}{}.", game.size(), opponent.unwrap_or_default())
    }

    fn last_move(&self) -> String {
        words::last_move(self.session.game(), |player| self.side(player)).unwrap_or_default()
    }

    fn step_caption(&self, undone: usize) -> String {
        if undone == 0 { self.last_move() } else { format!("Took back {}.", words::moves(undone)) }
    }

    fn picture(&mut self) -> Option<String> {
        let caption = self.caption.take()?;
        let game = self.session.game();
        let standing = words::standing(game, |player| self.side(player));
        let outlook = match game.status() {
            Status::Turn(turn) if self.computer == Some(turn) => {
                format!("{standing} Type computer to let it move, or move for it.")
            }
            Status::Turn(_) => format!("{standing} {}", words::choices(game)),
            status => self.ending(status, standing),
        };
        let text = words::wrap(format!("{caption}\n{outlook}").trim_start());
        Some(format!("\n{}\n{text}", Board::new(game, self.look)))
    }

    fn ending(&self, status: Status, mut text: String) -> String {
        if self.computer.is_some_and(|side| status == Status::Won(side.opponent())) {
            text = format!("{text} {}", self.look.paint(BOLD, "Well done!"));
        }
        let again = if self.computer.is_some() { "start" } else { "newgame" };
        let moves = words::list(self.session.game().moves());
        format!("{text}\nMoves: {moves}\nType review to see where it was decided, or {again} to play again.")
    }
}
