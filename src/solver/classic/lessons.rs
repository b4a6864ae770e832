//! The costly findings of a search, which solvers that share no memory can pass on to each other's tables.

use std::sync::Mutex;

use super::score::{Score, ScoreRange, Target};
use crate::{
    game::{AnyLength, Board, Cells128, Position, PositionKey, Rules, Shape, Variant, with_shape},
    solver::{
        Goal, Solver,
        table::{Scope, Tiers},
    },
    sys::{lock::lock, time::Budget},
};

/// That the side to move in a classic position reaches a goal, or misses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lesson {
    /// A position and its mirror image share one.
    pub key: PositionKey,
    pub goal: Goal,
    pub holds: bool,
    pub nodes: u64,
}

/// Where the threads that test a claim leave their lessons.
pub struct Notebook {
    /// What is found in fewer nodes is not noted.
    pub(super) fewest_nodes: u64,
    lessons: Mutex<Vec<Lesson>>,
}

impl Notebook {
    pub fn new(fewest_nodes: u64) -> Self {
        Self { fewest_nodes, lessons: Mutex::default() }
    }

    /// One that notes nothing.
    pub fn closed() -> Self {
        Self::new(u64::MAX)
    }

    pub fn into_lessons(self) -> Vec<Lesson> {
        std::mem::take(&mut lock(&self.lessons))
    }

    /// The target must be a win of any length, or a draw.
    #[cold]
    pub(super) fn note<S: Shape>(
        &self,
        shape: &S,
        board: Board<S::Cells>,
        target: Target,
        found: Score,
        nodes: u64,
    ) {
        let plain = AnyLength::<Cells128>::new(Rules::new(Variant::Classic, shape.size()));
        let key = PositionKey(board.adopted(shape, &plain).symmetric_key(&plain).0);
        let goal = if target.is_win() { Goal::Win } else { Goal::NoLoss };
        lock(&self.lessons).push(Lesson { key, goal, holds: found >= target.score, nodes });
    }
}

impl Solver {
    /// Puts lessons into the table, as if it had found them. Only classic has any.
    pub(crate) fn learn(&self, rules: Rules, lessons: impl Iterator<Item = Lesson>) {
        if rules.variant().has_pops() {
            return;
        }
        let Some(lease) = self.storage.lease(&Scope::from(rules), &Budget::unlimited()) else { return };
        for Lesson { key, goal, holds, nodes } in lessons {
            let Some(position) = Position::from_key(rules, key) else { continue };
            let target = Score::of_goal(goal);
            let range = ScoreRange::found(target - i32::from(!holds), target);
            with_shape!(rules, |shape| {
                let table = Tiers::new(lease.words()).current(shape);
                table.add(table.slot(position.board(&shape).symmetric_key(&shape)), range, nodes);
            });
        }
    }
}
