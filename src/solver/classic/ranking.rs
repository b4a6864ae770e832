//! The search's order of moves, for work that is split up above the search.

use super::{
    costs::usual_cost,
    guide::{Guide, Lookahead},
    lines::LineMap,
    node::{ChildBatch, Children, Node},
    ordering::{self, Sums},
    queue::Queue,
    score::{Score, Target},
    weights::WEIGHTS,
};
use crate::{
    game::{Cells128, Move, Shape, Size},
    solver::Claim,
    sys::simd::{Portable, Single},
};

const MOST: usize = Size::MAX_COLUMNS;
/// A claim is split because it has proved hard, and a wrong first move there can treble a proof. So the network looks as
/// far ahead as it would for this many times the usual cost.
const HARDNESS: u64 = 16;

/// The drops that do not lose at once, in about the order in which a fresh search would try them. It can take milliseconds.
pub fn ranked_drops(claim: &Claim) -> Vec<Move> {
    let (position, shape) = (&claim.position, &claim.position.shape);
    let lines = LineMap::new(shape);
    let node = Node::new(shape, &lines, position.board).reached_by(shape, claim.last);
    let (mut children, mut drops) = (Children::<_, MOST>::room_for(&node), node.safe);
    let target = Target::new(Score::of_goal(claim.goal), position.size(), position.discs());
    let cost = usual_cost(target.plies);
    let weights = *Sums::of(&WEIGHTS).for_node(&node, target, cost);
    let mut queue = Queue::<MOST>::EMPTY;
    for child in 0..children.count {
        children
            .keep(child, &ChildBatch::<Single<Cells128, _>>::take(Portable, shape, node.board, &mut drops));
        queue.rank(child, weights.weigh(ordering::counts(shape, &lines, &node, &children, child, None)));
    }
    if let Some(lookahead) = Lookahead::for_cost(HARDNESS * cost) {
        let reordered =
            Guide::new(*shape).reorder(&node, &mut children, queue, target, lookahead, &mut || Ok(()));
        queue = reordered.unwrap_or(queue);
    }
    std::iter::from_fn(|| queue.take_next()).map(|child| shape.drop_into(children.disc[child])).collect()
}
