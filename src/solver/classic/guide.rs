//! The network's advice on which drop to try first, for the few nodes that are expensive enough to ask it.
//!
//! The weights of [`ordering`](super::ordering) find drops whose proofs are small and overlap. The network knows better
//! whether a drop will succeed at all. So it only holds back those that it doubts: ordering by the network alone takes
//! several times the nodes.

use std::{cell::OnceCell, cmp::Reverse};

use super::{
    node::{Children, Node},
    queue::Queue,
    score::Target,
};
use crate::{
    eval::net::{Evaluator, Network},
    game::{Board, Cells, Connect, Position, Rules, Shape, Size, Variant},
    solver::{Claim, terms::Priority},
    sys::{counter::Interrupted, operators},
    value::chance,
};

/// The network takes as long as fifteen nodes, and is asked about two or three drops.
const FEWEST_NODES: u64 = 1500;
/// A look ahead gets one position for so many of the nodes that are at stake.
const NODES_FOR_A_POSITION: u64 = 10_000;
const MOST_POSITIONS: u64 = 1024;
/// A drop that is this far behind the best so far is not looked at.
const OUT_OF_THE_RUNNING: Priority = 200;

/// The logarithm of the odds that the side to move reaches its target, in hundredths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Odds(i32);

impl Odds {
    const CERTAIN: Self = Self(1400);
    /// A look ahead does not tell greater odds apart.
    const SAFE: Self = Self(800);
    /// After a drop with these odds every reply will have to be searched, so their order does not matter.
    const LIKELY: Self = Self(120);

    /// Of a win, or else of no loss. It is roughly what [`Wdl`](crate::Wdl) gives, but stays in integers.
    fn new(cp: i32, drawishness: i32, must_win: bool) -> Self {
        let of_win = |cp: i32| cp - softplus(drawishness + 50 - cp.max(0));
        Self(if must_win { of_win(cp) } else { -of_win(-cp) }).clamp(-Self::CERTAIN, Self::CERTAIN)
    }

    /// What a drop with these odds loses of its priority. It fades out around odds of 100 to 1.
    fn penalty(self) -> Priority {
        15 * softplus(480 - self.0)
    }
}

operators!([] Odds: Neg neg |odds| Self(-odds.0););

/// Roughly ln(1 + eˣ), both in hundredths.
fn softplus(x: i32) -> i32 {
    x.max(0) + (300 - x.abs()).max(0).pow(2) / 1300
}

/// How far to look ahead of a drop: the logarithm of the number of positions, in hundredths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Lookahead(i32);

impl Lookahead {
    /// What a ply takes from the lookahead. A drop that the network likes less than its favourite takes the difference too.
    const PLY: i32 = 60;
    /// Such a drop is left out if less than this remains.
    const LEAST: Self = Self(-90);

    /// What suits a node whose search is expected to take so many nodes. `None` if it is not worth asking the network.
    pub fn for_cost(nodes: u64) -> Option<Self> {
        let positions = (nodes / NODES_FOR_A_POSITION).clamp(1, MOST_POSITIONS);
        (nodes >= FEWEST_NODES).then(|| Self(69 * positions.ilog2() as i32))
    }
}

/// Counts a position that the network is asked about.
type Count<'a> = &'a mut dyn FnMut() -> Result<(), Interrupted>;

pub struct Guide<S> {
    shape: S,
    /// It is set up when first needed, which most searches never come to.
    evaluator: OnceCell<Option<Evaluator>>,
}

impl<S: Shape> Guide<S> {
    pub fn new(shape: S) -> Self {
        Self { shape, evaluator: OnceCell::new() }
    }

    /// The same children in a new order. It marks those whose own order will not matter.
    #[inline(never)]
    pub fn reorder<const N: usize>(
        &self,
        node: &Node<S::Cells>,
        children: &mut Children<S::Cells, N>,
        mut queue: Queue<N>,
        target: Target,
        lookahead: Lookahead,
        count: Count,
    ) -> Result<Queue<N>, Interrupted> {
        // The network knows who wins, but not how soon.
        if target.cells_to_spare() > 0 || node.is_doomed || self.shape.connect() != Connect::FOUR {
            return Ok(queue);
        }
        let Some(evaluator) = self.evaluator.get_or_init(|| built_in(self.shape.size())) else {
            return Ok(queue);
        };
        let mut look = Look { shape: &self.shape, evaluator, count };
        let (mut reordered, mut best) = (Queue::EMPTY, Priority::MIN);
        while let Some((child, mut priority)) = queue.take_with_priority() {
            if priority + OUT_OF_THE_RUNNING > best {
                let board = node.board.dropped(children.disc[child]);
                let odds = -look.ahead(board, !target.is_win(), lookahead, -Odds::SAFE, Odds::SAFE)?;
                children.doomed |= u32::from(odds >= Odds::LIKELY) << child;
                priority -= odds.penalty();
                best = best.max(priority);
            }
            reordered.rank(child, priority);
            reordered.admit_if(true, child);
        }
        Ok(reordered)
    }
}

impl Claim {
    /// The network's guess at the chance that it is true, under the rules where it guides the solver.
    pub fn chance(&self) -> Option<f64> {
        let Position { shape, board, variant, .. } = &self.position;
        let is_guided = !variant.has_pops() && shape.connect() == Connect::FOUR;
        let evaluator = built_in(shape.size()).filter(|_| is_guided && !self.position.wins_at_once())?;
        let mut look = Look { shape, evaluator: &evaluator, count: &mut || Ok(()) };
        let (furthest, safe) = (Lookahead::for_cost(u64::MAX)?, Odds::SAFE);
        look.ahead(*board, self.goal.is_win(), furthest, -safe, safe).ok().map(|odds| chance(odds.0))
    }
}

fn built_in(size: Size) -> Option<Evaluator> {
    Network::for_rules(Rules::new(Variant::Classic, size), None).map(|network| Evaluator::new(network, size))
}

/// A small alpha-beta search among the drops that the network likes.
struct Look<'a, S> {
    shape: &'a S,
    evaluator: &'a Evaluator,
    count: Count<'a>,
}

impl<S: Shape> Look<'_, S> {
    /// The odds of a side to move that cannot win at once.
    fn ahead(
        &mut self,
        board: Board<S::Cells>,
        must_win: bool,
        lookahead: Lookahead,
        alpha: Odds,
        beta: Odds,
    ) -> Result<Odds, Interrupted> {
        let (shape, safe) = (self.shape, board.safe_drops(self.shape));
        match safe.count() {
            0 if board.is_full(shape) && !must_win => return Ok(Odds::CERTAIN),
            0 => return Ok(-Odds::CERTAIN),
            1 => return Ok(-self.ahead(board.dropped(safe), !must_win, lookahead, -beta, -alpha)?),
            _ => (self.count)()?,
        }
        let opinion = self.evaluator.opinion(shape, board);
        if lookahead.0 < Lookahead::PLY {
            return Ok(Odds::new(opinion.cp, opinion.drawishness, must_win));
        }
        // Four fifths of the preference, in hundredths.
        let liking = |disc| opinion.preference(shape.drop_into(disc)) / 13;
        let mut drops: Vec<_> = safe.singles().map(|disc| (liking(disc), disc)).collect();
        drops.sort_by_key(|&(liking, _)| Reverse(liking));
        let mut best = -Odds::CERTAIN;
        for &(liking, disc) in &drops {
            let lookahead = Lookahead(lookahead.0 - Lookahead::PLY - (drops[0].0 - liking));
            if lookahead < Lookahead::LEAST || best >= beta {
                break;
            }
            best =
                best.max(-self.ahead(board.dropped(disc), !must_win, lookahead, -beta, -alpha.max(best))?);
        }
        Ok(best)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::Wdl;

    #[test]
    fn the_odds_are_within_sixteen_points_of_the_chances_that_users_see() {
        for cp in (-600..=600).step_by(50) {
            for drawishness in (-400..=200).step_by(50) {
                let Wdl { win, draw, .. } = Wdl::new(cp, drawishness);
                for (must_win, expected) in [(true, win), (false, win + draw)] {
                    let found = 1000.0 * chance(Odds::new(cp, drawishness, must_win).0);
                    assert!(
                        (found - f64::from(expected)).abs() < 160.0,
                        "{cp} {drawishness}: {found} {expected}"
                    );
                }
            }
        }
    }
}
