//! The exact solver for classic Connect Four.

mod columns;
mod costs;
mod expansion;
mod follow_up;
mod guide;
mod habits;
mod horizon;
mod keys;
mod lessons;
mod lines;
mod local;
mod node;
mod ordering;
mod pairing;
mod path;
mod planning;
mod proof;
mod queue;
mod ranking;
mod root;
mod score;
mod search;
#[cfg(test)]
mod shortcut_tests;
mod stalling;
mod teamwork;
#[cfg(test)]
mod tests;
mod weights;

pub use self::{
    habits::Habits,
    lessons::{Lesson, Notebook},
    ordering::Weights,
    planning::find_plan,
    proof::{prove, test},
    ranking::ranked_drops,
    weights::WEIGHTS,
};
