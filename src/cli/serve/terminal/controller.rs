//! A person's session: it runs their commands, plays the computer's side, and shows the game when it has changed.

use std::time::Duration;

use super::{
    board::Board,
    look::{BOLD, Look},
    opponent::Opponent,
    screen::Screen,
    tables,
    view::{Gathered, Presentation, View},
    words,
};
use crate::{
    Grade, Limits, Move, MoveReview, Player, Position, Precision, Status, Stop,
    cli::serve::inbox::Inbox,
    protocol::{Command, Keyword, Session},
    silent,
    sys::text::joined,
    value::moves_of_winner,
};

/// The time for explaining each marked move of a review, whose proofs are mostly still in the table.
const TIME_FOR_A_CAUSE: Duration = Duration::from_millis(300);
const LOOKING_FOR_THE_REASON: Presentation = Presentation::Working("Looking for the reason");

pub struct Controller<'a> {
    pub session: Session,
    pub(super) screen: &'a Screen,
    inbox: &'a Inbox,
    look: Look,
    /// Ends the searches of the present command.
    stop: Stop,
    opponent: Opponent,
    /// The side that the computer plays, if it plays.
    pub(super) computer: Option<Player>,
    /// Whether `ugi` or `uci` was typed, after which replies are shown as the protocol's own lines.
    is_verbatim: bool,
    /// What to say under the board that is yet to be drawn. One board serves all that a line changes.
    caption: Option<String>,
    /// The position of the last puzzle, and its solution.
    puzzle: Option<(Position, Move)>,
    /// The position of the last `why`, and what `how` shows of it.
    how: Option<(Position, String)>,
}

impl<'a> Controller<'a> {
    pub fn new(screen: &'a Screen, inbox: &'a Inbox, look: Look) -> Self {
        let (session, stop, opponent, computer, is_verbatim, caption, puzzle, how) = Default::default();
        Self { session, screen, inbox, look, stop, opponent, computer, is_verbatim, caption, puzzle, how }
    }

    pub fn serve(&mut self, command: &Command, stop: Stop) {
        self.stop = stop;
        if let Err(error) = self.interpret(command) {
            self.catch_up();
            self.obey(&Command { keyword: None, text: Err(error) });
        }
    }

    /// The line and the plan of the last `why`.
    pub(super) fn show_how(&mut self) {
        let position = *self.session.game().position();
        if self.how.as_ref().is_none_or(|(asked, _)| *asked != position) {
            self.catch_up();
            self.how =
                self.run(&Command::new("why"), LOOKING_FOR_THE_REASON).how.map(|picture| (position, picture));
        }
        self.how.iter().for_each(|(_, picture)| self.screen.print(picture));
    }

    /// Draws the board, if it has changed since it was last drawn.
    pub fn catch_up(&mut self) {
        if let Some(picture) = self.picture() {
            self.screen.print(&picture);
        }
    }

    pub fn farewell(&self) -> Option<String> {
        self.way_back().map(|line| format!("To go on with this game later, start fourfall and type:\n{line}"))
    }

    /// The line with which a person's unfinished game can be taken up again.
    fn way_back(&self) -> Option<String> {
        let game = self.session.game();
        let is_worth_keeping =
            game.moves().len() > 0 && !game.status().is_over() && self.puzzle.is_none() && !self.is_verbatim;
        is_worth_keeping.then(|| match self.computer {
            Some(side) => format!("{game} ; computer {side} {}", self.opponent),
            None => format!("{game} ; computer off"),
        })
    }

    /// Runs one of the protocol's commands, and says whether it changed the game.
    pub(super) fn obey(&mut self, command: &Command) -> bool {
        use Keyword::*;
        self.is_verbatim |= command.is(Ugi);
        let keyword = command.keyword.unwrap_or(Move);
        let (is_move, is_step) =
            (matches!(keyword, Move | Pop | Play), matches!(keyword, Undo | Redo | Goto));
        let is_setup = matches!(keyword, NewGame | Position | Load | SetOption);
        let draws_board =
            matches!(keyword, Show | Threats | Analyze) && !self.session.game().status().is_over();
        if !(draws_board || is_move || is_step || is_setup) {
            self.catch_up();
        }
        let before = *self.session.game().position();
        let way_back = (is_setup || keyword == Puzzle).then(|| self.way_back()).flatten();
        let presentation = match keyword {
            Hint => Presentation::Working("Looking for a hint"),
            Why => LOOKING_FOR_THE_REASON,
            Review => Presentation::Working("Reviewing"),
            Puzzle => Presentation::Working("Looking for a puzzle"),
            _ => Presentation::Words,
        };
        let gathered = self.run(command, presentation);
        self.caption.take_if(|_| draws_board && (gathered.finished.is_some() || self.is_verbatim));
        self.conclude(&gathered);
        gathered.offer.iter().for_each(|offer| self.screen.print(offer));
        self.how = gathered.how.map(|picture| (before, picture)).or(self.how.take());
        if gathered.has_changed && is_step {
            self.caption = Some(self.step_caption(gathered.undone));
        } else if gathered.has_changed && is_move {
            self.caption = Some(self.last_move());
            let verdict = self.judge_attempt(before).filter(|_| keyword != Play);
            self.answer();
            self.caption = Some(joined(verdict.into_iter().chain(self.caption.as_deref()), "\n"));
        } else if gathered.has_changed {
            way_back
                .inspect(|line| self.screen.print(&format!("To go back to the last game, type:\n{line}")));
            self.take_up_new_game(gathered.puzzle_plies);
        }
        gathered.has_changed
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
    fn take_up_new_game(&mut self, puzzle_plies: Option<u32>) {
        self.how = None;
        self.puzzle = puzzle_plies.and_then(|plies| self.solve_puzzle(plies));
        let game = self.session.game();
        let turn = game.position().turn();
        self.computer = self.computer.map(|_| turn.opponent());
        self.caption = Some(match puzzle_plies {
            Some(plies) => format!(
                "Find the move with which {turn} wins in {}.",
                words::moves(moves_of_winner(plies) as usize)
            ),
            _ => self.title(""),
        });
    }

    pub(super) fn seat_computer(&mut self, side: Option<Player>, opponent: Option<Opponent>) {
        self.computer = side;
        self.opponent = opponent.unwrap_or(std::mem::take(&mut self.opponent));
        let title = self.title(", for two people");
        self.caption = Some(if self.answer() { format!("{title}\n{}", self.last_move()) } else { title });
    }

    /// Lets the computer move if it is its turn, and says whether it did.
    pub(super) fn answer(&mut self) -> bool {
        if self.computer.map(Status::Turn) != Some(self.session.game().status()) {
            return false;
        }
        let Some(play) = self.opponent.command(&mut self.session) else { return false };
        self.screen.hold(&format!("\n{}", Board::new(self.session.game(), self.look)));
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

    /// `otherwise` says who plays if the computer does not.
    fn title(&self, otherwise: &str) -> String {
        let rules = self.session.game().rules();
        let players =
            self.computer.map_or(otherwise.into(), |_| format!(", against {}", self.opponent.title()));
        let title = format!("{}{players}.", words::rules(self.session.game()));
        if rules.has_room_for_a_line() {
            return title;
        }
        format!("{title} No line of {} fits this board, so nobody can win.", rules.connect().word())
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

    fn ending(&self, status: Status, standing: String) -> String {
        let game = self.session.game();
        let remark = match (status, self.computer) {
            (Status::Won(winner), Some(side)) if winner == side => {
                "You lose; undo takes your last move back.".into()
            }
            (Status::Won(_), Some(_)) => self.look.paint(BOLD, "Well done!"),
            _ => String::new(),
        };
        let friend = if self.computer.is_some() { "" } else { " friend" };
        let edition = if game.is_retail() { " retail" } else { "" };
        format!(
            "{standing} {remark}\nMoves: {}\nType review to see where it was decided, or start{friend}{edition} to play again.",
            words::list(game.moves())
        )
    }
}
