//! One line of a certificate: a position, its move, and perhaps a plan.

use std::fmt;

use crate::{
    game::{Cell, Cells, Move, Position, Shape},
    solver::{Goal, PlanRule, find_plan},
};

/// A position as certificates write it: its key in base 36.
pub fn number(position: &Position) -> String {
    let rests =
        std::iter::successors(Some(u128::from(position.key())), |&rest| (rest >= 36).then_some(rest / 36));
    let digits: Vec<char> = rests.filter_map(|rest| char::from_digit((rest % 36) as u32, 36)).collect();
    digits.into_iter().rev().collect()
}

/// A plan in the terms of the checker, which works out the claims for itself.
pub struct Pairs {
    ceiling: Option<Cell>,
    pairs: Vec<[Cell; 2]>,
}

impl Pairs {
    /// A plan for the side that has just moved. The checker does without the Lowinverse, whose argument is the longest.
    pub fn find(position: &Position, goal: Goal) -> Option<Self> {
        let plan =
            find_plan(position, goal).filter(|plan| plan.with_rule(PlanRule::Lowinverse).next().is_none())?;
        let pairs =
            [PlanRule::Vertical, PlanRule::Baseinverse].into_iter().flat_map(|rule| plan.with_rule(rule));
        Some(Self { ceiling: ceiling(position), pairs: pairs.map(|cells| [cells[0], cells[1]]).collect() })
    }
}

/// The threat with which the solver makes an odd number of empty cells even: the first with an odd number above it.
fn ceiling(Position { shape, board, .. }: &Position) -> Option<Cell> {
    let threats = board.passed().threats(shape) & !board.playable(shape);
    let mut cells = threats.singles().map(|cell| shape.locate(cell));
    cells
        .find(|cell| (shape.size().rows() - cell.row) % 2 == 0)
        .filter(|_| board.empty(shape).count() % 2 == 1)
}

pub struct Lemma {
    pub position: Position,
    pub mv: Move,
    pub plan: Option<Pairs>,
}

impl fmt::Display for Lemma {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", number(&self.position), self.mv)?;
        let Some(Pairs { ceiling, pairs }) = &self.plan else { return Ok(()) };
        f.write_str(" plan")?;
        ceiling.iter().try_for_each(|cell| write!(f, " {cell}"))?;
        pairs.iter().try_for_each(|[first, second]| write!(f, " {first}-{second}"))
    }
}
