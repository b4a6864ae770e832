//! Working out the children of a node, and asking of each whether a plan settles it.

use std::ops::ControlFlow;

use super::{
    columns::Columns,
    follow_up::{FollowUp, Outlook},
    node::{ChildBatch, Children, Node},
    pairing,
    score::{Score, Target},
    stalling,
};
use crate::{
    game::{Cells, Shape},
    sys::simd::{HasLanes, Isa, Lanes, Single, Vector},
};

/// With more empty cells than this, the other side nearly always has new threats to make.
const STALLING_EMPTIES: u32 = 20;
/// From so many plies to its target, a node is worth every kind of pairing.
const THOROUGH_PLIES: u32 = 24;

/// `N` is the number of columns, rounded up to whole vectors.
#[derive(Clone, Copy)]
pub struct Expander<S, I, const N: usize> {
    pub shape: S,
    pub isa: I,
}

impl<S: Shape<Cells: HasLanes>, I: Isa, const N: usize> Expander<S, I, N> {
    /// Fills in `children` a vector at a time, unless one of them reaches the target without search: then
    /// that child and its score.
    #[inline(always)]
    pub fn expand(
        &self,
        node: &Node<S::Cells>,
        target: Target,
        children: &mut Children<S::Cells, N>,
    ) -> ControlFlow<(usize, Score)> {
        let mut drops = node.safe;
        self.expand_batch(node, target, children, 0, &mut drops)?;
        if drops.is_empty() {
            return ControlFlow::Continue(());
        }
        // Most nodes need one vector. Kept apart, the loop for the others does not weigh on them.
        self.isa.run(
            #[inline(always)]
            || {
                for first in (0..N).step_by(Vector::<S::Cells, I>::COUNT).skip(1) {
                    self.expand_batch(node, target, children, first, &mut drops)?;
                    if drops.is_empty() {
                        break;
                    }
                }
                ControlFlow::Continue(())
            },
        )
    }

    /// The children from number `first` on, for the first of `drops`, which are taken out of that set.
    #[inline(always)]
    fn expand_batch(
        &self,
        node: &Node<S::Cells>,
        target: Target,
        children: &mut Children<S::Cells, N>,
        first: usize,
        drops: &mut S::Cells,
    ) -> ControlFlow<(usize, Score)> {
        let columns = &Columns::<S, Vector<S::Cells, I>> { isa: self.isa, shape: &self.shape };
        let batch = ChildBatch::<Vector<S::Cells, I>>::take(self.isa, &self.shape, node.board, drops);
        children.keep(first, &batch);
        let present = batch.disc.occupied_lanes();
        let plan = FollowUp::new(columns, &batch, node.board.opponent, node.moves_last());
        let outlook = match &plan {
            Some(plan) => plan.outlook(columns, target, target.plies >= THOROUGH_PLIES),
            None => Outlook::default(),
        };
        let mut settled = batch.winning_lanes() | outlook.settled;
        if !target.is_win() && node.empties <= STALLING_EMPTIES {
            settled |= stalling::settled_lanes(columns, node, batch.empty, target);
        }
        // The first such child counts, for whatever reason, so that the width of a vector changes nothing.
        if settled & present != 0 {
            let lane = (settled & present).trailing_zeros() as usize;
            let score = match plan {
                _ if batch.winning_lanes() >> lane & 1 == 1 => Score::of_win_leaving(node.empties - 3),
                Some(plan) if outlook.settled >> lane & 1 == 1 => plan.score(lane, target),
                _ => target.score,
            };
            return ControlFlow::Break((first + lane, score));
        }
        children.hopeful |= (outlook.hopeful & present) << first;
        ControlFlow::Continue(())
    }

    #[inline(always)]
    pub fn pairing_reaches(
        &self,
        node: &Node<S::Cells>,
        children: &Children<S::Cells, N>,
        child: usize,
        target: Target,
    ) -> bool {
        let columns = Columns::<S, Single<S::Cells, I>> { isa: self.isa, shape: &self.shape };
        let (disc, threats, replies) =
            (children.disc[child], children.threats[child], children.replies[child]);
        let batch = ChildBatch {
            disc: columns.splat(disc),
            own: columns.splat(node.board.mover | disc),
            empty: columns.splat(node.board.empty(&self.shape) ^ disc),
            threats: columns.splat(threats),
            replies: columns.splat(replies),
        };
        match FollowUp::new(&columns, &batch, node.board.opponent, node.moves_last()) {
            Some(follow_up) => pairing::reaches(columns, &follow_up, target, |_| {}),
            None => false,
        }
    }
}
