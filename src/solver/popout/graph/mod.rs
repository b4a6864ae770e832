//! Who wins, however long that takes: proof-number search (Allis, 1994) on a graph with cycles.
//!
//! Each position has two *proof numbers*: the estimated work to prove that the side to move wins, and that it loses. The search
//! follows the cheapest proof down to a leaf. It gives that a short search, and adds its moves if that decides nothing.
//!
//! A win rests only on positions that were decided before it, so it never goes round a cycle. A draw does, and `fixpoint.rs`
//! finds those. Nothing that is proved here depends on the path to a position.

mod fixpoint;
mod node;
mod store;

use self::{
    node::{Aim, Node},
    store::{NodeId, Store},
};
use super::{score::PlyScore, tactics::Tactics};
use crate::{
    eval::{Heuristic, Judge, net::Network},
    game::{Cells, Move, Position, PositionKey, Shape},
    solver::{NodeCounter, Solution, table::Scope},
    sys::counter::Interrupted,
};

/// How far a leaf is searched in a small graph. Each time that the graph has grown this many times larger, it is two plies more,
/// so that the memory lasts longer.
const PROBE_PLIES: u32 = 11;
const SMALL_GRAPH: usize = 1 << 14;
const GROWTH_FOR_TWO_PLIES: usize = 4;
/// A look by the network counts as this many nodes, which take about as long.
const NODES_FOR_A_GUESS: u64 = 16;
/// The fixpoint is worked out again after one descent for every so many positions that it covered.
const POSITIONS_FOR_A_DESCENT: usize = 4;

/// The search to a depth, which settles the graph's leaves. No position that it gets has a win at once.
pub trait Probe<'a> {
    fn counter(&mut self) -> &mut NodeCounter<'a>;
    /// A lower bound on the score if that reaches `target`, and else an upper bound below it.
    fn search(&mut self, position: &Position, target: PlyScore) -> Result<PlyScore, Interrupted>;
    /// The most plies that the game lasts, if the table knows who wins.
    fn recall(&self, position: &Position) -> Option<u32>;
}

pub struct Graph {
    pub scope: Scope,
    judge: Judge,
    store: Store,
    /// The descents that are left until the next fixpoint.
    descents: usize,
    /// The position that it has been asked about, or `None` once that is more than one.
    only_root: Option<PositionKey>,
}

impl Graph {
    pub fn new(scope: Scope, bytes: usize) -> Self {
        let heuristic = Network::for_rules(scope.rules, None).map_or(Heuristic::Threat, |_| Heuristic::Net);
        Self {
            judge: Judge::new(heuristic, scope.rules, None),
            scope,
            store: Store::new(bytes),
            descents: 0,
            only_root: None,
        }
    }

    pub fn is_full(&self) -> bool {
        self.store.is_full()
    }

    /// Whether it is full of the work on this position alone, so that starting afresh would not help.
    pub fn is_too_small_for(&self, position: &Position) -> bool {
        self.is_full() && self.only_root == Some(self.key(position))
    }

    /// The most plies that the game lasts, if the position is won or lost.
    pub fn most_plies(&self, position: &Position) -> Option<u32> {
        self.node(position)?.plies()
    }

    /// Works on a position that has no win at once, until it is decided or the graph is full.
    pub fn improve(&mut self, position: &Position, probe: &mut dyn Probe) -> Result<(), Interrupted> {
        if self.is_full() {
            return Ok(());
        }
        let key = Some(self.key(position));
        self.only_root = key.filter(|_| self.store.len() == 0 || self.only_root == key);
        let root = self.find_or_add(position, probe)?;
        if self.store[root].is_leaf() {
            self.expand(root, position, probe)?;
            self.update(root);
        }
        while self.store[root].verdict().is_none() {
            let [win, loss] = Aim::BOTH.map(|aim| self.store[root].number(aim));
            if self.descents == 0 || win.min(loss).is_infinite() {
                // A budget that is too small for a fixpoint must still get its descents next time.
                self.descents = self.store.len() / POSITIONS_FOR_A_DESCENT;
                self.descents =
                    1 + fixpoint::solve(&mut self.store, root, probe.counter())? / POSITIONS_FOR_A_DESCENT;
            } else if self.is_full() {
                break;
            } else {
                self.descents -= 1;
                self.descend(root, if win <= loss { Aim::Win } else { Aim::Loss }, probe)?;
            }
        }
        Ok(())
    }

    /// What is proved of a position, if a move that achieves it is known too. Its plies are only the most that the game lasts,
    /// but each such move lowers them.
    pub fn answer(&self, position: &Position) -> Option<Solution> {
        let node = self.node(position)?;
        let (verdict, plies) = (node.verdict()?, node.plies());
        let replies =
            self.replies(position).map(|(mv, next)| (mv, next.and_then(Node::plies).unwrap_or(u32::MAX)));
        let best = match plies {
            None => self.safe_move(position),
            Some(plies) if plies % 2 == 1 => {
                let wins = replies.filter(|&(_, left)| left % 2 == 0 && left < plies);
                wins.min_by_key(|&(_, left)| left).map(|(mv, _)| mv)
            }
            Some(_) => replies.max_by_key(|&(_, left)| left).map(|(mv, _)| mv),
        };
        best.map(|_| Solution::new(verdict, best))
    }

    /// A move that is proved not to lose. It plays on if it can.
    pub fn safe_move(&self, position: &Position) -> Option<Move> {
        let Position { shape, board, .. } = position;
        let holding =
            self.replies(position).find(|(_, next)| next.is_some_and(|next| next.is_refuted(Aim::Win)));
        let draws =
            |&mv: &Move| mv == Move::Draw || self.scope.repetitions.draws(shape, board.after(shape, mv));
        holding.map(|(mv, _)| mv).or_else(|| position.moves().into_iter().find(draws))
    }

    fn replies(&self, position: &Position) -> impl Iterator<Item = (Move, Option<&Node>)> {
        self.safe_moves(position).map(|(mv, next)| (mv, self.node(&next)))
    }

    fn node(&self, position: &Position) -> Option<&Node> {
        self.store.find(self.key(position)).map(|id| &self.store[id])
    }

    /// Follows the cheapest proof of `aim` to a leaf, works on that, and brings the numbers on the way up to date.
    fn descend(&mut self, root: NodeId, aim: Aim, probe: &mut dyn Probe) -> Result<(), Interrupted> {
        let (mut path, mut next) = (Vec::new(), Some((root, aim)));
        let mut outcome = Ok(());
        while let Some((id, aim)) = next.take() {
            probe.counter().add_one();
            path.push(id);
            if self.store[id].is_leaf() {
                outcome = self.probe_or_expand(id, probe);
            } else {
                self.store[id].is_on_path = true;
                self.update(id);
                next = self.choose(id, aim).map(|child| (child, aim.for_reply()));
            }
        }
        for id in path.into_iter().rev() {
            self.store[id].is_on_path = false;
            self.update(id);
        }
        outcome.and_then(|()| probe.counter().count())
    }

    /// The winner tries its cheapest move. Of the other side's moves all are needed, so the one that is most likely to save it
    /// comes first: the one that is nearest to a win of its own, or else the hardest to beat.
    fn choose(&self, id: NodeId, aim: Aim) -> Option<NodeId> {
        let node = &self.store[id];
        let urgency = |&child: &NodeId| {
            let [win, loss] = Aim::BOTH.map(|aim| self.store[child].number_off_path(aim).to_bits());
            (!loss, if aim == Aim::Loss { win } else { 0 })
        };
        let open =
            self.store.children(id).iter().copied().filter(|&child| self.store[child].plies().is_none());
        open.max_by_key(urgency).filter(|_| node.plies().is_none() && node.number(aim).is_finite())
    }

    fn update(&mut self, id: NodeId) {
        self.store[id] = self.store.updated(id);
    }

    fn probe_or_expand(&mut self, id: NodeId, probe: &mut dyn Probe) -> Result<(), Interrupted> {
        let node = self.store[id];
        let Some(position) = Position::from_key(self.scope.rules, node.key) else { return Err(Interrupted) };
        let growth = (self.store.len() / SMALL_GRAPH).max(1).ilog(GROWTH_FOR_TWO_PLIES);
        let looks_lost = node.number(Aim::Loss) < node.number(Aim::Win);
        let target = PlyScore::target(PROBE_PLIES + 2 * growth + u32::from(looks_lost));
        let score = probe.search(&position, target)?;
        if (score >= target) == target.is_win() {
            self.store[id].decide(score.end());
            return Ok(());
        }
        self.expand(id, &position, probe)
    }

    fn expand(&mut self, id: NodeId, position: &Position, probe: &mut dyn Probe) -> Result<(), Interrupted> {
        let replies: Vec<_> = self.safe_moves(position).collect();
        let children: Result<_, _> = replies.iter().map(|(_, next)| self.find_or_add(next, probe)).collect();
        self.store.set_children(id, children?);
        Ok(())
    }

    /// The moves that neither lose nor draw at once.
    fn safe_moves(&self, position: &Position) -> impl Iterator<Item = (Move, Position)> {
        let Position { shape, board, .. } = *position;
        let tactics = Tactics::of(&shape);
        let drops = tactics.safe_drops(board).singles().map(move |cell| shape.drop_into(cell));
        let feet =
            board.poppable(&shape).singles().filter(move |&foot| tactics.safe_pop(board, foot).is_some());
        let moves = drops.chain(feet.map(move |foot| Move::Pop(shape.locate(foot).column)));
        moves
            .map(|mv| (mv, position.after(mv)))
            .filter(|(_, next)| !self.scope.repetitions.draws(&next.shape, next.board))
    }

    /// The record need not hold a position's mirror image.
    fn key(&self, position: &Position) -> PositionKey {
        if self.scope.repetitions.is_empty() { position.symmetric_key() } else { position.key() }
    }

    fn find_or_add(&mut self, position: &Position, probe: &mut dyn Probe) -> Result<NodeId, Interrupted> {
        let (key, Position { shape, board, .. }) = (self.key(position), position);
        if let Some(id) = self.store.find(key) {
            return Ok(id);
        }
        let can_draw = board.is_full(shape) || self.scope.repetitions.offers_a_draw(shape, *board);
        let moves = self.safe_moves(position).count();
        let plies = if moves == 0 && !can_draw { Some(2) } else { probe.recall(position) };
        let mut cp = 0;
        if plies.is_none() {
            (0..NODES_FOR_A_GUESS).try_for_each(|_| probe.counter().count())?;
            cp = self.judge.cp(shape, *board);
        }
        let mut node = Node::new(key, cp, moves, can_draw);
        plies.into_iter().for_each(|plies| node.decide(plies));
        Ok(self.store.add(node))
    }
}
