//! A person's session: it runs their instructions, plays the computer's side, and shows the game when it has changed.

use std::{ops::ControlFlow, time::Duration};

use super::{
    board::Board,
    instruction::Instruction,
    look::{BOLD, Look},
    screen::Screen,
    tables,
    view::{Gathered, Presentation, View},
    words,
};
use crate::{
    Grade, Level, Limits, Move, MoveReview, Player, Position, Precision, Status, Stop, Strategy,
    cli::serve::inbox::Inbox,
    protocol::{Command, Keyword, Session, Task, WrittenLimits},
    silent,
    value::moves_of_winner,
};

/// The opponent for a first game. It always takes a win and blocks a threat, but a double threat beats it.
pub const FIRST_LEVEL: u8 = 3;
/// The time for explaining each marked move of a review, whose proofs are mostly still in the table.
const TIME_FOR_A_CAUSE: Duration = Duration::from_millis(300);

pub struct Controller<'a> {
    pub session: Session,
    screen: &'a Screen,
    inbox: &'a Inbox<Instruction>,
    look: Look,
    /// Ends the searches of the present instruction.
    stop: Stop,
    level: Option<Level>,
    /// The side that the computer plays, if it plays.
    computer: Option<Player>,
    /// Whether `ugi` or `uci` was typed, after which replies are shown as the protocol's own lines.
    is_verbatim: bool,
    /// What to say under the board that is yet to be drawn. One board serves all that a line changes.
    caption: Option<String>,
    /// The position of the last puzzle, and its solution.
    puzzle: Option<(Position, Move)>,
}

impl<'a> Controller<'a> {
    pub fn new(screen: &'a Screen, inbox: &'a Inbox<Instruction>, look: Look) -> Self {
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

    pub fn serve(&mut self, instruction: Instruction, stop: Stop) -> ControlFlow<()> {
        self.stop = stop;
        let game = self.session.game();
        let (turn, played, undone) = (game.position().turn(), game.played(), game.undone().len());
        match instruction {
            Instruction::Protocol(Command::Quit) => return ControlFlow::Break(()),
            Instruction::Protocol(command) => self.obey(&command),
            Instruction::Start { new_game, level, is_second } => {
                self.obey(&new_game);
                self.seat_computer(if is_second { Player::Red } else { Player::Black }, level);
            }
            Instruction::Computer { side, level } => {
                self.seat_computer(side.or(self.computer).unwrap_or(turn.opponent()), level)
            }
            Instruction::ComputerOff => {
                self.computer = None;
                self.screen.print("You now make the moves of both sides.");
            }
            Instruction::Back => {
                let own = played.iter().rev().position(|played| Some(played.player) != self.computer);
                match own {
                    None if !played.is_empty() => self.screen.print("You have made no move to take back."),
                    _ => self.obey(&Command::Undo(own.unwrap_or(0) + 1)),
                }
            }
            Instruction::Forward => {
                let has_answer = self.computer == Some(turn.opponent());
                self.obey(&Command::Redo(if has_answer && undone > 1 { 2 } else { 1 }));
                self.answer();
            }
            Instruction::Help(text) => self.screen.print(&words::wrap(&text)),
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
            Command::NewGame { .. }
                | Command::Retail(_)
                | Command::Position { .. }
                | Command::Load(_)
                | Command::SetOption(_)
        );
        let draws_board =
            matches!(command, Command::Show | Command::Threats) || matches!(task, Some(Task::Analyze(..)));
        if draws_board && !self.session.game().status().is_over() {
            self.caption = None;
        } else if !(is_move || is_step || is_setup) {
            self.catch_up();
        }
        let before = *self.session.game().position();
        let gathered = self.run(
            command,
            match task {
                Some(Task::Hint(_)) => Presentation::Working("Looking for a hint"),
                Some(Task::Why(..)) => Presentation::Working("Looking for the reason"),
                Some(Task::Review(_)) => Presentation::Working("Reviewing"),
                Some(Task::Puzzle { .. }) => Presentation::Working("Looking for a puzzle"),
                _ => Presentation::Words,
            },
        );
        self.conclude(&gathered);
        if gathered.has_changed && is_step {
            self.caption = Some(self.step_caption(gathered.undone));
        } else if gathered.has_changed && is_move {
            self.caption = Some(self.last_move());
            let verdict = self.judge_attempt(before).filter(|_| task.is_none());
            self.answer();
            self.caption = verdict
                .into_iter()
                .map(str::to_owned)
                .chain(self.caption.take())
                .reduce(|above, below| above + "\n" + &below);
        } else if gathered.has_changed {
            self.take_up_new_game(task);
        }
    }

    fn run(&mut self, command: &Command, presentation: Presentation) -> Gathered {
        let Self { screen, inbox, look, ref stop, .. } = *self;
        let presentation = if self.is_verbatim { Presentation::Verbatim } else { presentation };
        let view = View { screen, inbox, stop, look, presentation, gathered: Default::default() };
        _ = self.session.obey(command, &view);
        screen.end_progress();
        view.gathered.into_inner()
    }

    /// Shows the results that need the whole of a command's replies.
    fn conclude(&mut self, gathered: &Gathered) {
        let causes = self.causes(&gathered.reviews);
        let (game, look) = (self.session.game(), self.look);
        let side = |player| self.side(player);
        self.screen.print(&match gathered.finished {
            Some(Keyword::Analyze) => tables::analysis(game, &gathered.values, look),
            Some(Keyword::Threats) => tables::threats(game, look),
            Some(Keyword::Review) => tables::review(&gathered.reviews, &causes, side, look),
            Some(Keyword::Status | Keyword::Show) => words::standing(game, side),
            _ => return,
        });
    }

    /// What each proved mistake or blunder of a review gave up, by its ply.
    fn causes(&mut self, reviews: &[MoveReview]) -> Vec<(usize, String)> {
        let limits = Limits::new().movetime(TIME_FOR_A_CAUSE).stop(self.stop.clone());
        let marked = reviews.iter().filter(|review| review.grade >= Grade::Mistake && review.is_proved);
        let mut causes = Vec::new();
        for review in marked.take_while(|_| !self.stop.is_requested()) {
            let mut game = self.session.game().clone();
            _ = game.goto(review.ply - 1);
            let why = self.session.engine_mut().why(&game, Some(review.mv), &limits, silent);
            causes.extend(why.ok().filter(|why| why.value.is_proved()).map(|why| (review.ply, why.sentence)));
        }
        causes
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
                words::moves(moves_of_winner(plies) as usize)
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
        let has_moved = self.run(&play, Presentation::Working("The computer is thinking")).has_changed;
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
        let opponent = self.computer.and(self.level).map(|level| format!(", against level {level} of 10"));
        format!("{}{}.", words::rules(self.session.game()), opponent.unwrap_or_default())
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
        let edition = if self.session.game().is_retail() { " retail" } else { "" };
        let moves = words::list(self.session.game().moves());
        format!(
            "{text}\nMoves: {moves}\nType review to see where it was decided, or {again}{edition} to play again."
        )
    }
}
