//! How wrong an opinion is, and which way each of its numbers should go.

use std::{array, fmt, ops::AddAssign};

use crate::lessons::{Lesson, Target};

/// A drop and a pop in each column of the widest board.
pub const SLOTS: usize = 2 * 12;
pub const DRAW_WEIGHT: f32 = 0.3;
pub const MOVE_WEIGHT: f32 = 0.15;
/// Keeps a logarithm finite.
const LEAST_CHANCE: f32 = 1e-4;

/// All are logarithms of odds.
pub struct Opinion {
    pub advantage: f32,
    pub drawishness: f32,
    pub preferences: [f32; SLOTS],
}

/// Cross-entropies, summed over some positions. They display as means.
#[derive(Clone, Copy, Default)]
pub struct Losses {
    pub points: f64,
    pub draws: f64,
    pub moves: f64,
    pub positions: f64,
}

impl Opinion {
    /// Its losses, and the slope of their weighted sum by each of its numbers.
    pub fn judged_by(&self, lesson: &Lesson) -> (Losses, Self) {
        let Target { points, draws } = lesson.target;
        let (expected, drawn) = (chance(self.advantage), chance(self.drawishness));
        // The drawishness is judged as if the points were given, so this loss does not move them.
        let room = expected.min(1.0 - expected);
        let [win, draw, loss] = [expected - drawn * room, 2.0 * drawn * room, 1.0 - expected - drawn * room]
            .map(|chance| chance + LEAST_CHANCE);
        let (wins, defeats) = (points - draws / 2.0, 1.0 - points - draws / 2.0);
        let mut slopes = Self {
            advantage: expected - points,
            drawishness: DRAW_WEIGHT
                * (wins / win - 2.0 * draws / draw + defeats / loss)
                * room
                * drawn
                * (1.0 - drawn),
            preferences: [0.0; SLOTS],
        };
        let mut losses = Losses {
            points: (self.advantage.max(0.0) + (-self.advantage.abs()).exp().ln_1p()
                - points * self.advantage)
                .into(),
            draws: (-wins * win.ln() - draws * draw.ln() - defeats * loss.ln()).into(),
            moves: 0.0,
            positions: 1.0,
        };
        if let Some(best) = lesson.best.map(usize::from) {
            let odds = |slot: usize| (self.preferences[slot] - self.preferences[best]).min(30.0).exp();
            let odds: [f32; SLOTS] =
                array::from_fn(|slot| if lesson.sensible >> slot & 1 == 1 { odds(slot) } else { 0.0 });
            let total: f32 = odds.iter().sum();
            slopes.preferences = odds.map(|odds| MOVE_WEIGHT * odds / total);
            slopes.preferences[best] -= MOVE_WEIGHT;
            losses.moves = total.ln().into();
        }
        (losses, slopes)
    }
}

fn chance(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

impl AddAssign for Losses {
    fn add_assign(&mut self, other: Self) {
        self.points += other.points;
        self.draws += other.draws;
        self.moves += other.moves;
        self.positions += other.positions;
    }
}

impl fmt::Display for Losses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [points, draws, moves] =
            [self.points, self.draws, self.moves].map(|sum| sum / self.positions.max(1.0));
        write!(f, "points {points:.4} draws {draws:.4} moves {moves:.4}")
    }
}
