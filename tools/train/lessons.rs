//! Positions of self-play, with what the network should say of them.

use std::{error::Error, str::FromStr};

use fourfall::{
    Game, Move, Rules,
    internal::{Features, Label, Record, Snapshot, View},
};

use crate::Outcome;

/// How much of a position's target comes from what happened next, rather than from its own search: the λ of TD(λ).
const HINDSIGHT: f32 = 0.93;

/// What the side to move should expect: its points, a draw being half a win, and the chance of a draw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    pub points: f32,
    pub draws: f32,
}

/// What there is to learn about one position. A move's *slot* is twice its column, and one more for a pop.
#[derive(Clone, Copy)]
pub struct Lesson {
    pub target: Target,
    /// A bit for the slot of each move that does not lose at once.
    pub sensible: u32,
    /// The slot of the best of them, unless all lose.
    pub best: Option<u8>,
    /// Its place among the rules of its [`Lessons`].
    rules: u16,
    board: Snapshot,
}

/// The positions of a file of games.
#[derive(Default)]
pub struct Lessons {
    pub lessons: Vec<Lesson>,
    rules: Vec<(Rules, Features)>,
}

impl FromStr for Lessons {
    type Err = Box<dyn Error>;

    fn from_str(games: &str) -> Outcome<Self> {
        let mut lessons = Self::default();
        games
            .lines()
            .filter(|line| !line.trim().is_empty())
            .try_for_each(|line| lessons.add(&line.parse()?))?;
        Ok(lessons)
    }
}

impl Lessons {
    pub fn rules(&self) -> impl Iterator<Item = Rules> {
        self.rules.iter().map(|known| known.0)
    }

    /// What the network sees of one of these lessons.
    pub fn view(&self, lesson: &Lesson) -> View<'_> {
        let (rules, features) = &self.rules[usize::from(lesson.rules)];
        lesson.board.view(*rules, features)
    }

    fn add(&mut self, &Record { rules, ref turns }: &Record) -> Outcome {
        let place = self.rules().position(|known| known == rules).unwrap_or(self.rules.len());
        if place == self.rules.len() {
            self.rules.push((rules, Features::new(rules)));
        }
        let mut game = Game::new(rules);
        game.play_all(turns.iter().map(|turn| turn.played))?;
        let mut later: Option<Target> = None;
        for turn in turns.iter().rev() {
            let (points, draws) = turn.label.expectation();
            let own = Target { points, draws };
            // What followed says nothing of a position that is proved, or that was left by a chance move.
            let follows =
                later.filter(|_| turn.played == turn.best && matches!(turn.label, Label::Guess { .. }));
            let target = follows.map_or(own, |later| Target {
                points: own.points + HINDSIGHT * (1.0 - later.points - own.points),
                draws: own.draws + HINDSIGHT * (later.draws - own.draws),
            });
            later = Some(target);
            if game.undo(1).is_ok()
                && let Some((board, moves)) = Snapshot::of(game.position())
            {
                let sensible: u32 = moves.into_iter().filter_map(slot).map(|slot| 1 << slot).sum();
                let best =
                    slot(turn.best).filter(|&slot| target.points > 0.0 && sensible >> slot.min(31) & 1 == 1);
                self.lessons.push(Lesson { target, sensible, best, rules: place as u16, board });
            }
        }
        Ok(())
    }
}

fn slot(mv: Move) -> Option<u8> {
    match mv {
        Move::Drop(column) => Some(2 * column.index() as u8),
        Move::Pop(column) => Some(2 * column.index() as u8 + 1),
        Move::Draw => None,
    }
}
