//! Positions of self-play, with what the network should say of them.

use std::str::FromStr;

use super::record::{BadRecord, Label, Record};
use crate::{
    eval::net::{Features, View},
    game::{AnyLength, Board, Cells, Cells128, Game, IllegalMove, Move, Position, Rules, Shape},
    value::{Wdl, chance},
};

/// How much of a position's target comes from what happened next, rather than from its own search: the λ of TD(λ).
const HINDSIGHT: f32 = 0.8;

/// What the side to move should expect: its points, a draw being half a win, and the chance of a draw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    pub points: f32,
    pub draws: f32,
}

impl From<Label> for Target {
    fn from(label: Label) -> Self {
        let (points, draws) = match label {
            Label::Win => (1.0, 0.0),
            Label::Draw => (0.5, 1.0),
            Label::Loss => (0.0, 0.0),
            Label::Guess { cp, drawishness } => {
                (chance(cp) as f32, f32::from(Wdl::new(cp, drawishness).draw) / 1000.0)
            }
        };
        Self { points, draws }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum BadGame {
    #[error(transparent)]
    Unreadable(#[from] BadRecord),
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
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
    board: Board<Cells128>,
}

/// The positions of a file of games.
#[derive(Default)]
pub struct Lessons {
    pub lessons: Vec<Lesson>,
    rules: Vec<(Rules, AnyLength<Cells128>, Features)>,
}

impl FromStr for Lessons {
    type Err = BadGame;

    fn from_str(games: &str) -> Result<Self, BadGame> {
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
        let (_, shape, features) = &self.rules[usize::from(lesson.rules)];
        features.view(shape, lesson.board)
    }

    fn add(&mut self, &Record { rules, ref turns }: &Record) -> Result<(), BadGame> {
        let place = self.rules().position(|known| known == rules).unwrap_or(self.rules.len());
        if place == self.rules.len() {
            self.rules.push((rules, AnyLength::new(rules), Features::new(rules)));
        }
        let mut game = Game::new(rules);
        game.play_all(turns.iter().map(|turn| turn.played))?;
        let mut later: Option<Target> = None;
        for turn in turns.iter().rev() {
            let own = Target::from(turn.label);
            // What followed says nothing of a position that is proved, or that was left by a chance move.
            let follows =
                later.filter(|_| turn.played == turn.best && matches!(turn.label, Label::Guess { .. }));
            let target = follows.map_or(own, |later| Target {
                points: own.points + HINDSIGHT * (1.0 - later.points - own.points),
                draws: own.draws + HINDSIGHT * (later.draws - own.draws),
            });
            later = Some(target);
            if game.undo(1).is_ok() && !is_tactical(game.position()) {
                let (sensible, board) = (sensible_moves(game.position()), game.position().board);
                let best =
                    slot(turn.best).filter(|&slot| target.points > 0.0 && sensible >> slot.min(31) & 1 == 1);
                self.lessons.push(Lesson { target, sensible, best, rules: place as u16, board });
            }
        }
        Ok(())
    }
}

/// Whether the side to move wins with a drop, which no search asks the network about.
fn is_tactical(Position { shape, board, .. }: &Position) -> bool {
    board.threats(shape).meets(board.playable(shape))
}

fn sensible_moves(position @ Position { shape, board, .. }: &Position) -> u32 {
    let safe = board.safe_drops(shape);
    let moves = position.moves().into_iter();
    moves
        .filter(|mv| !matches!(*mv, Move::Drop(column) if !safe.meets(shape.column(column))))
        .filter_map(slot)
        .map(|slot| 1 << slot)
        .sum()
}

fn slot(mv: Move) -> Option<u8> {
    match mv {
        Move::Drop(column) => Some(2 * column.index() as u8),
        Move::Pop(column) => Some(2 * column.index() as u8 + 1),
        Move::Draw => None,
    }
}
