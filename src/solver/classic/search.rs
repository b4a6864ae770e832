//! The null-window search: does the side to move reach a target score?

use std::{hint::select_unpredictable, ops::ControlFlow, sync::atomic::AtomicU64};

use super::{
    costs::Costs,
    expansion::Expander,
    guide::{Guide, Lookahead},
    habits::{self, Habits},
    horizon::{self, Horizon},
    keys::ChildKeys,
    lessons::Notebook,
    lines::LineMap,
    local::LocalTable,
    node::{Children, Node},
    ordering::{Sums, Weights, counts},
    path::Path,
    queue::Queue,
    score::{Score, ScoreRange, Target},
    teamwork::{SHARED_EMPTIES, Team},
};
use crate::{
    game::{Cells, Shape},
    solver::{
        NodeCounter,
        table::{SharedTable, Slot, Tiers},
        terms::Priority,
    },
    sys::{
        active::{ActiveThreads, MoveOrder},
        counter::Interrupted,
        simd::{HasLanes, Isa},
    },
};

/// Positions with at most this many empty cells, or plies to their target, go in the thread's own table.
const LOCAL_EMPTIES: u32 = 20;
const LOCAL_PLIES: u32 = 10;
/// The shared table grows when it is this full.
const CROWDED_PERCENT: usize = 70;
const NODES_BETWEEN_GROWTH_CHECKS: u64 = 2048;
/// A node that is expected to take this many is worth a second thought about its order.
const NODES_TO_REORDER: u64 = 200;
/// Nearer to the target, a search is cheaper than the tries at a pairing.
const PAIRING_PLIES: u32 = 12;
/// Beside the [`Weights`], where a new threat is worth about 800.
const ANSWERED_REPLY_BONUS: Priority = 620;
const REFUTED_PENALTY: Priority = 40_000;

/// A lower bound on the score if that reaches the target, and else an upper bound below the target.
pub type Answer = Result<Score, Interrupted>;

/// What one thread searches with.
#[derive(Clone, Copy)]
pub struct Workspace<'a> {
    pub shared: Tiers<'a>,
    pub local: &'a [AtomicU64],
    pub habits: &'a Habits,
    /// Present when other threads work on the same position.
    pub active: Option<&'a ActiveThreads>,
    pub weights: &'a Weights,
    pub notebook: &'a Notebook,
}

/// One thread's search. `N` is the number of columns, rounded up to whole vectors.
pub struct Search<'a, S: Shape, I, const N: usize> {
    pub(super) shape: S,
    pub(super) counter: NodeCounter<'a>,
    pub(super) lines: LineMap<S::Cells>,
    /// The drop with which the last search that reached its target did so.
    pub(super) choice: S::Cells,
    keys: ChildKeys<S::Cells>,
    root_empties: u32,
    path: Path,
    isa: I,
    weights: Sums,
    habits: &'a Habits,
    notebook: &'a Notebook,
    costs: Costs,
    guide: Guide<S>,
    expander: Expander<S, I, N>,
    horizon: Horizon<S, I, N>,
    tiers: Tiers<'a>,
    next_growth_check: u64,
    shared: SharedTable<'a, S>,
    local: LocalTable<'a, S::Cells>,
    team: Option<Team<'a, S::Cells>>,
}

impl<'a, S: Shape<Cells: HasLanes>, I: Isa, const N: usize> Search<'a, S, I, N> {
    pub fn new(shape: S, isa: I, counter: NodeCounter<'a>, workspace: Workspace<'a>) -> Self {
        Self {
            shape,
            counter,
            lines: LineMap::new(&shape),
            choice: S::Cells::NONE,
            keys: ChildKeys::new(&shape),
            root_empties: 0,
            path: Path::new(),
            isa,
            weights: Sums::of(workspace.weights),
            habits: workspace.habits,
            notebook: workspace.notebook,
            costs: Costs::new(),
            guide: Guide::new(shape),
            expander: Expander { shape, isa },
            horizon: Horizon::new(shape, isa),
            tiers: workspace.shared,
            next_growth_check: NODES_BETWEEN_GROWTH_CHECKS,
            shared: workspace.shared.current(shape),
            local: LocalTable::new(workspace.local),
            team: workspace.active.map(Team::new),
        }
    }

    /// Searches a node that has a safe drop, for a target at least three plies away.
    pub fn run(&mut self, root: &Node<S::Cells>, target: Target) -> Answer {
        (self.root_empties, self.path) = (root.empties, Path::new());
        self.reach(root, target)
    }

    #[inline(always)]
    fn reach(&mut self, node: &Node<S::Cells>, target: Target) -> Answer {
        if is_local(node.empties - 1, target.for_reply()) {
            return self.reach_locally(node, target);
        }
        if self.counter.tick() {
            self.poll()?;
        }
        self.isa.run(
            #[inline(always)]
            || self.visit::<false>(node, target),
        )
    }

    /// The same, for a node whose children belong in the thread's own table, as all that follow them then do.
    #[inline(always)]
    fn reach_locally(&mut self, node: &Node<S::Cells>, target: Target) -> Answer {
        if self.counter.tick() {
            self.poll()?;
        }
        if target.plies <= horizon::PLIES {
            self.choice = self.isa.run(
                #[inline(always)]
                || self.horizon.search(node.board, node.safe, target.plies, &mut self.counter),
            );
            return Ok(target.score - i32::from(self.choice.is_empty()));
        }
        self.isa.run(
            #[inline(always)]
            || self.visit::<true>(node, target),
        )
    }

    /// `LOCAL` says which table the children belong in.
    #[inline(always)]
    fn visit<const LOCAL: bool>(&mut self, node: &Node<S::Cells>, target: Target) -> Answer {
        // Step 1: ask for the children's entries, which arrive during the next steps.
        let reply = target.for_reply();
        let (mut keys, mut slots) = ([S::Cells::NONE; N], [Slot::default(); N]);
        if LOCAL {
            // A fixed number needs no branch, and is mostly enough.
            let mut drops = node.safe;
            for _ in 0..4 {
                let disc = drops ^ drops.without_lowest();
                self.local.prefetch(self.isa, node.board.dropped(disc).key(&self.shape));
                drops = drops ^ disc;
            }
        } else {
            let key_after = self.keys.of(&self.shape, node.board);
            for (child, disc) in (0..N).zip(node.safe.singles()) {
                keys[child] = key_after(disc);
                slots[child] = self.shared.slot(keys[child]);
                self.shared.prefetch(self.isa, slots[child]);
            }
        }

        // Step 2: work out the children, which often settles the question.
        let mut children = Children::room_for(node);
        if let ControlFlow::Break((child, score)) = self.expander.expand(node, target, &mut children) {
            return Ok(self.choose(children.disc[child % N], score));
        }

        // Step 3: order them.
        let (mut queue, cost) = (Queue::<N>::EMPTY, if LOCAL { 0 } else { self.costs.at(target) });
        let (shape, weights) = (&self.shape, self.weights.for_node(node, target, cost));
        if children.count == 1 {
            queue.rank(0, 0);
        } else if target.plies < habits::FEWEST_PLIES {
            for child in 0..children.count {
                queue.rank(child, weights.weigh(counts(shape, &self.lines, node, &children, child, None)));
            }
        } else {
            for child in 0..children.count {
                let records = Some(self.habits.of(shape, node, target, children.disc[child]));
                queue.rank(child, weights.weigh(counts(shape, &self.lines, node, &children, child, records)));
            }
        }

        // Step 4: a child that the table knows either settles the question or needs no search.
        let (mut best, mut done) = (Score::WORST, 0);
        for (child, &slot) in slots.iter().enumerate().take(children.count) {
            let disc = children.disc[child];
            let bounds = if LOCAL {
                self.local.get(node.board.dropped(disc).key(&self.shape))
            } else {
                self.shared.get(slot)
            };
            if bounds.upper < reply.score {
                self.habits.learn(shape, node, target, [disc, disc, S::Cells::NONE]);
                return Ok(self.choose(disc, -bounds.upper));
            }
            let is_open = bounds.lower < reply.score;
            best = best.max(select_unpredictable(is_open, best, -bounds.lower));
            queue.admit_if(is_open, child);
            done += usize::from(!is_open);
        }

        // Step 5: look for a pairing after each drop where one might exist.
        while children.hopeful != 0 && target.plies >= PAIRING_PLIES {
            let child = children.hopeful.trailing_zeros() as usize % N;
            if queue.holds(child) && self.expander.pairing_reaches(node, &children, child, target) {
                return Ok(self.choose(children.disc[child], target.score.max(Score::DRAW)));
            }
            children.hopeful &= children.hopeful - 1;
        }

        // Step 6: where the search is expensive, take more care over the order.
        if cost >= NODES_TO_REORDER && children.count - done > 1 {
            queue = self.isa.run(
                #[inline(always)]
                || self.reconsider(node, &mut children, queue, target),
            )?;
        }

        // Step 7: search the rest, the most promising first.
        if !LOCAL && node.empties >= SHARED_EMPTIES && self.team.is_some() {
            return self.search_with_team(node, &children, queue, target, best);
        }
        let (mut waiting, mut failed) = (queue.take_first(), S::Cells::NONE);
        while let Some(child) = waiting {
            if !LOCAL {
                self.path.note(node.empties, done, children.count);
            }
            let next = children.node(&self.lines, node, child);
            let score = -if LOCAL {
                self.search_and_store_locally(&next, reply)?
            } else {
                self.search_and_store(&next, keys[child], reply)?
            };
            if score >= target.score {
                self.habits.learn(&self.shape, node, target, [node.safe, next.last, failed]);
                return Ok(self.choose(next.last, score));
            }
            (failed, done) = (failed | next.last, done + 1);
            (best, waiting) = (best.max(score), queue.take_next());
        }
        Ok(best)
    }

    /// Improves the order with the table, and with the network if that is worth its time.
    #[inline(always)]
    fn reconsider(
        &mut self,
        node: &Node<S::Cells>,
        children: &mut Children<S::Cells, N>,
        mut queue: Queue<N>,
        target: Target,
    ) -> Result<Queue<N>, Interrupted> {
        self.favour_known_replies(node, children, &mut queue, target);
        // A search with few nodes will not finish an expensive proof, however well it is ordered.
        let cost = self.costs.at(target).min(self.counter.limit().saturating_mul(8));
        match Lookahead::for_cost(cost) {
            Some(lookahead) => {
                self.guide.reorder(node, children, queue, target, lookahead, &mut || self.counter.count())
            }
            None => Ok(queue),
        }
    }

    /// Each reply that the table has an answer to is one less to search, and a single good one refutes the drop.
    #[inline(always)]
    fn favour_known_replies(
        &self,
        node: &Node<S::Cells>,
        children: &Children<S::Cells, N>,
        queue: &mut Queue<N>,
        target: Target,
    ) {
        let key_after = &self.keys.two_plies_from(&self.shape, node.board);
        let slot = |child: usize, reply| self.shared.slot(key_after(children.disc[child], reply));
        for child in (0..children.count).filter(|&child| queue.holds(child)) {
            for reply in children.replies[child].singles() {
                self.shared.prefetch(self.isa, slot(child, reply));
            }
        }
        queue.raise(
            #[inline(always)]
            |child| {
                let mut bonus = 0;
                for reply in children.replies[child].singles() {
                    bonus += match self.shared.get(slot(child, reply)).settle(target.score) {
                        Some(score) if score >= target.score => ANSWERED_REPLY_BONUS,
                        Some(_) => -REFUTED_PENALTY,
                        None => 0,
                    };
                }
                bonus
            },
        );
    }

    #[inline(always)]
    fn choose(&mut self, disc: S::Cells, score: Score) -> Score {
        self.choice = disc;
        score
    }

    #[inline(always)]
    fn search_and_store(&mut self, node: &Node<S::Cells>, key: S::Cells, target: Target) -> Answer {
        let before = self.counter.nodes();
        let found = self.reach(node, target)?;
        let nodes = self.counter.nodes() - before;
        if found >= target.score && nodes > 1 && node.safe.count() > 1 {
            self.costs.note(target, nodes);
        }
        if nodes >= self.notebook.fewest_nodes {
            self.notebook.note(&self.shape, node.board, target, found, nodes);
        }
        // The slot is found anew, since the table may have grown meanwhile.
        self.shared.add(self.shared.slot(key), ScoreRange::found(found, target.score), nodes);
        Ok(found)
    }

    #[inline(always)]
    fn search_and_store_locally(&mut self, node: &Node<S::Cells>, target: Target) -> Answer {
        let found = self.reach_locally(node, target)?;
        self.local.put(node.board.key(&self.shape), ScoreRange::found(found, target.score));
        Ok(found)
    }

    /// Step 7 beside other threads, which leaves to the last the children that they are in.
    #[inline(never)]
    fn search_with_team(
        &mut self,
        node: &Node<S::Cells>,
        children: &Children<S::Cells, N>,
        mut queue: Queue<N>,
        target: Target,
        mut best: Score,
    ) -> Answer {
        // The children that the table has settled count as the first.
        let (mut ranked, mut done) = ([0; N], children.count - queue.len());
        ranked[done..children.count].fill_with(|| queue.take_next().unwrap_or(0));
        let (mut order, mut failed) = (MoveOrder::new(done..children.count), S::Cells::NONE);
        let key =
            |shape: &S, place: usize| node.board.dropped(children.disc[ranked[place]]).symmetric_key(shape);
        while let Some(place) =
            order.next(|place| self.team.as_ref().is_some_and(|team| team.is_busy(key(&self.shape, place))))
        {
            self.path.note(node.empties, done, children.count);
            done += 1;
            let next = children.node(&self.lines, node, ranked[place]);
            best = best.max(-self.enter_and_search(&next, key(&self.shape, place), target.for_reply())?);
            if best >= target.score {
                self.habits.learn(&self.shape, node, target, [node.safe, next.last, failed]);
                return Ok(self.choose(next.last, best));
            }
            failed = failed | next.last;
        }
        Ok(best)
    }

    fn enter_and_search(&mut self, node: &Node<S::Cells>, key: S::Cells, target: Target) -> Answer {
        let slot = self.shared.slot(key);
        if let Some(answer) = self.shared.get(slot).settle(target.score) {
            return Ok(answer);
        }
        self.team.iter_mut().for_each(|team| team.enter(key, target));
        let answer = self.search_and_store(node, key, target);
        self.team.as_mut().and_then(Team::leave).map_or(answer, Ok)
    }

    /// Checks the budget, and what has changed around the search meanwhile.
    #[cold]
    fn poll(&mut self) -> Result<(), Interrupted> {
        self.counter.poll_with(|| self.path.fraction(self.root_empties))?;
        if self.counter.nodes() >= self.next_growth_check {
            self.next_growth_check = self.counter.nodes() + NODES_BETWEEN_GROWTH_CHECKS;
            self.shared = self.tiers.with_room(self.shape, CROWDED_PERCENT, || self.counter.poll())?;
        }
        let look_up = |key, target: Target| self.shared.get(self.shared.slot(key)).settle(target.score);
        self.team.as_mut().map_or(Ok(()), |team| team.unwind_if_overtaken(look_up))
    }
}

#[inline(always)]
fn is_local(empties: u32, target: Target) -> bool {
    empties <= LOCAL_EMPTIES || target.plies <= LOCAL_PLIES
}
