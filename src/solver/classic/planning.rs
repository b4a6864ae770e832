//! The solver's [follow-ups](super::follow_up) and [pairings](super::pairing), written out for a person to play.

use super::{
    columns::Columns,
    follow_up::FollowUp,
    node::ChildBatch,
    pairing::{self, Step},
    score::{Score, Target},
};
use crate::{
    game::{AnyLength, Cells, Cells128, Position, Shape, Variant},
    solver::{Goal, Plan, PlanPart, PlanRule},
    sys::simd::{Portable, Single},
};

type One = Single<Cells128, Portable>;

/// A plan with which the side that has just moved reaches `goal`, in a position that is not over.
pub fn find_plan(position: &Position, goal: Goal) -> Option<Plan> {
    let Position { shape, board, variant, turn } = position;
    if *variant != Variant::Classic || board.threats(shape).meets(board.playable(shape)) {
        return None;
    }
    let steps = steps_to(position, goal).or_else(|| cornered(position))?;
    Some(Plan { player: turn.opponent(), parts: parts(position, &steps) })
}

fn steps_to(position: &Position, goal: Goal) -> Option<Vec<Step<Cells128>>> {
    let Position { shape, board, .. } = position;
    let columns = Columns::<AnyLength<Cells128>, One> { isa: Portable, shape };
    let (none, empty) = (columns.splat(Cells128::NONE), board.empty(shape));
    let batch = ChildBatch {
        disc: none,
        own: columns.splat(board.opponent),
        empty: columns.splat(empty),
        threats: columns.splat(board.passed().threats(shape)),
        replies: none,
    };
    // The plies of a target matter only to a search.
    let target = Target { score: if goal == Goal::Win { Score(1) } else { Score::DRAW }, plies: 0 };
    let follow_up = FollowUp::new(&columns, &batch, board.mover, empty.count().is_multiple_of(2));
    let is_enough = follow_up.is_some_and(|follow_up| follow_up.outlook(&columns, target, true).settled != 0);
    let follow_up = match follow_up {
        Some(follow_up) => follow_up,
        None if goal == Goal::NoLoss => FollowUp::without_claims(&columns, &batch, board.mover),
        None => return None,
    };
    // To the solver a column ends right below its lowest claimed threat. A player has to be told of that claim too.
    let threats = ((follow_up.closed & follow_up.open) << 1).0;
    if is_enough {
        let claims = (follow_up.claims & follow_up.open).0 | threats;
        let nearest =
            position.lines_within(board.opponent | claims).min_by_key(|&line| (line & claims).count());
        let line = nearest.map(Step::Before);
        return Some([Step::Pairs { claims, verticals: Cells128::NONE }].into_iter().chain(line).collect());
    }
    let mut steps = Vec::new();
    let note = |step| {
        steps.push(match step {
            Step::Pairs { claims, verticals } => Step::Pairs { claims: claims | threats, verticals },
            other => other,
        });
    };
    pairing::reaches(columns, &follow_up, target, note).then_some(steps)
}

/// The plan for when every drop lands right below a threat, whatever its row.
fn cornered(Position { shape, board, .. }: &Position) -> Option<Vec<Step<Cells128>>> {
    let claims = board.playable(shape) << 1;
    (claims & board.passed().threats(shape) == claims)
        .then(|| vec![Step::Pairs { claims, verticals: Cells128::NONE }])
}

fn parts(Position { shape, board, .. }: &Position, steps: &[Step<Cells128>]) -> Vec<PlanPart> {
    let (mut claimed, mut verticals, mut parts) = (Cells128::NONE, Cells128::NONE, Vec::new());
    let mut add = |rule, cells: Cells128| {
        parts.push(PlanPart { rule, cells: cells.singles().map(|cell| shape.locate(cell)).collect() });
    };
    for &step in steps {
        match step {
            Step::Pairs { claims, verticals: lower } => (claimed, verticals) = (claims, lower),
            Step::Baseinverse(cells) => add(PlanRule::Baseinverse, cells),
            Step::Lowinverse(upper) => {
                verticals = verticals & !(upper >> 1);
                add(PlanRule::Lowinverse, upper | upper >> 1);
            }
            Step::Before(line) if (line & board.empty(shape) & !claimed).is_empty() => {
                add(PlanRule::Aftereven, line)
            }
            Step::Before(line) => add(PlanRule::Before, line),
        }
    }
    for upper in claimed.singles() {
        let rule = if upper.meets(shape.even_rows()) { PlanRule::Claimeven } else { PlanRule::Claimodd };
        add(rule, upper | upper >> 1);
    }
    verticals.singles().for_each(|lower| add(PlanRule::Vertical, lower | lower << 1));
    parts.sort();
    parts.dedup();
    parts
}
