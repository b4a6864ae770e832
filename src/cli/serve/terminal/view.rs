//! The replies to one command, as a person sees them.

use std::{cell::RefCell, ops::ControlFlow, time::Duration};

use super::{
    explanation,
    look::{BAD, FAINT, Look},
    news,
    screen::Screen,
    words,
};
use crate::{
    Ink, MoveReview, MoveValue, Stop, Term, Value,
    cli::serve::inbox::Inbox,
    protocol::{Host, Keyword, Reply},
};

/// How replies are shown.
#[derive(Clone, Copy, PartialEq)]
pub enum Presentation {
    /// In words, with a search on one line.
    Words,
    /// The same, but a search shows only these words and the time. An opponent keeps its thoughts to itself.
    Working(&'static str),
    /// As the protocol's own lines.
    Verbatim,
}

pub struct View<'a> {
    pub screen: &'a Screen,
    pub inbox: &'a Inbox,
    pub stop: &'a Stop,
    pub look: Look,
    pub presentation: Presentation,
    pub gathered: RefCell<Gathered>,
}

/// What the replies have told that is shown only once the command is over.
#[derive(Default)]
pub struct Gathered {
    pub has_changed: bool,
    /// The moves taken back.
    pub undone: usize,
    pub puzzle_plies: Option<u32>,
    pub reviews: Vec<MoveReview>,
    /// The last reply that was `ok`, without details.
    pub finished: Option<Keyword>,
    pub values: Vec<MoveValue>,
    /// What `how` is to show.
    pub how: Option<String>,
    /// The line that points to it.
    pub offer: Option<String>,
    elapsed: Duration,
    /// The latest line of progress, or with `MultiPV` one for each move.
    progress: Vec<String>,
}

impl View<'_> {
    fn say(&self, text: &str) {
        self.screen.print(&words::wrap(text));
    }

    fn show_progress(&self, gathered: &Gathered) {
        let seconds = gathered.elapsed.as_secs();
        self.screen.show_progress(match (self.presentation, gathered.progress.first()) {
            (Presentation::Working(doing), _) if gathered.reviews.is_empty() => {
                format!("{doing}, {seconds} s")
            }
            (Presentation::Working(doing), _) => {
                format!("{doing}, {} done", words::moves(gathered.reviews.len()))
            }
            _ if !gathered.values.is_empty() => news::values(&gathered.values, gathered.elapsed),
            (_, Some(line)) => line.clone(),
            (_, None) => format!("Searching, {seconds} s"),
        });
    }

    /// Takes in a reply that tells how a search stands, or says that it is not one.
    fn follow(&self, reply: &Reply) -> bool {
        let gathered = &mut *self.gathered.borrow_mut();
        match *reply {
            Reply::Progress(progress, _) => {
                gathered.elapsed = progress.elapsed;
                gathered.progress.truncate(progress.rank.map_or(0, |rank| rank - 1));
                gathered.progress.push(news::progress(&progress));
            }
            Reply::Alive { elapsed } => gathered.elapsed = elapsed,
            Reply::Value(value, _) => {
                gathered.values.retain(|known| known.mv != value.mv);
                gathered.values.push(value);
            }
            Reply::Reviewed(review, _) => gathered.reviews.push(review.clone()),
            _ => return false,
        }
        self.show_progress(gathered);
        true
    }
}

impl Host for View<'_> {
    fn send(&self, reply: &Reply) {
        if let &Reply::Puzzle(plies, _) = reply {
            self.gathered.borrow_mut().puzzle_plies = Some(plies);
        }
        if self.presentation == Presentation::Verbatim {
            return self.screen.print(&reply.to_string());
        }
        if self.follow(reply) {
            return;
        }
        self.screen.end_progress();
        let gathered = &mut *self.gathered.borrow_mut();
        match *reply {
            Reply::Done(keyword, ..) | Reply::Finished(keyword) => gathered.finished = Some(keyword),
            Reply::Disc { undone, .. } => gathered.undone += usize::from(undone),
            Reply::Threat(..) | Reply::NewGame(_) | Reply::Puzzle(..) => {}
            Reply::Why(why, game, _) => {
                let picture = explanation::picture(why, game, self.look);
                let offer = if why.plan.is_some() { "the plan" } else { "the play that follows" };
                gathered.offer =
                    picture.as_ref().map(|_| self.look.paint(FAINT, format!("Type how to see {offer}.")));
                self.say(&why.sentence);
                gathered.how = Some(picture.unwrap_or("There is no proved play after it to show.".into()));
            }
            Reply::Term(term) if term.cp() == 0 => {}
            Reply::Term(term @ Term { name, count, weight, .. }) => {
                self.say(&format!("{name:<24}{count:>3} x {weight:<5}= {:>5}", term.cp()))
            }
            Reply::Evaluated(cp, writer) => {
                let (turn, value) = (writer.position.turn(), Value::Estimate { cp, refuted: 0 });
                self.say(&format!("In all, for {turn}: {}.", news::score(value)))
            }
            Reply::Hint(hint) => self.screen.print(&words::hint(hint.mv, &hint.sentence)),
            Reply::Solved { solution, precision, line, elapsed, game } => {
                self.say(&news::solution(solution, precision, line, elapsed, game, self.look))
            }
            Reply::BestMove(_) => {
                gathered.progress.iter().for_each(|line| self.say(line));
                self.say(&reply.to_string());
            }
            Reply::Error(error) => self.say(&format!("{} {}", self.look.paint(BAD, "error:"), error.message)),

            Reply::Remark(remark) => self.say(remark),
            Reply::Help(topic) => self.screen.print(&Keyword::help(topic)),
            _ => self.screen.print(&reply.to_string()),
        }
    }

    fn report(&self, reply: &Reply) -> ControlFlow<()> {
        self.send(reply);
        if self.screen.has_failed() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn begin_search(&self) -> Stop {
        self.inbox.begin_search(self);
        if self.presentation != Presentation::Verbatim {
            self.show_progress(&self.gathered.borrow());
        }
        self.stop.clone()
    }

    fn end_search(&self, is_infinite: bool) {
        self.inbox.end_search((is_infinite && !self.screen.has_failed()).then_some(self.stop));
    }

    fn game_changed(&self) {
        self.gathered.borrow_mut().has_changed = true;
    }

    fn ink(&self) -> Ink {
        self.look.ink()
    }
}
