//! Principal variation search that spends its depth where the heuristic expects the best move.
//!
//! A score is a guess, even one that names a forced end: see [`table`](super::table). In PopOut a position that repeats
//! one on the line being searched, or one that the game's record holds twice, counts as a draw.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{
    depth::Depth,
    doubts::appraise,
    parameters::*,
    table::{Entry, SelectiveTable},
    tactics::Node,
    visits::{Turns, Visits},
};
use crate::{
    eval::Judge,
    game::{AnyLength, Board, Cells, Cells128, Game, Move, MoveList, Variant, Winner},
    sys::{
        simd::{Isa, Portable},
        time::{Budget, Spent},
    },
    value::{Bound, Evaluation, Window},
};

const NODES_BETWEEN_CHECKS: u64 = 128;
/// No line is followed further. A classic game is shorter.
const MAX_PLY: u32 = 120;

/// What the threads of one search share.
pub struct Context<'a> {
    shape: AnyLength<Cells128>,
    variant: Variant,
    root: Board<Cells128>,
    /// Makes the hashes differ from those of other rules and other heuristics.
    salt: u64,
    /// The sorted hashes of the positions that would occur for the third time.
    drawn: Vec<u64>,
    judge: &'a Judge,
    table: &'a SelectiveTable,
    /// Present when there are several threads.
    visits: Option<Visits>,
    pub nodes: AtomicU64,
}

impl<'a> Context<'a> {
    pub fn new(game: &Game, judge: &'a Judge, table: &'a SelectiveTable, threads: usize) -> Self {
        let (position, rules) = (game.position(), game.rules());
        let size = rules.size();
        let numbers = [
            judge.heuristic() as u32,
            rules.variant() as u32,
            size.columns(),
            size.rows(),
            rules.connect().get(),
        ];
        let salt = numbers.into_iter().fold(1, |salt, number| stirred(salt ^ u64::from(number)));
        let mut context = Self {
            shape: position.shape,
            variant: game.variant(),
            root: position.board,
            salt,
            drawn: Vec::new(),
            judge,
            table,
            visits: (threads > 1).then(Visits::new),
            nodes: AtomicU64::new(0),
        };
        context.drawn = game.seen_twice().map(|position| context.hash(position.board)).collect();
        context.drawn.sort_unstable();
        context
    }

    #[inline(always)]
    fn hash(&self, board: Board<Cells128>) -> u64 {
        let key = board.key(&self.shape).bits();
        stirred(stirred(self.salt ^ (key >> 64) as u64) ^ key as u64)
    }

    /// Whether some thread is searching a move, so that another had better leave it to the last.
    fn is_busy(&self, board: Board<Cells128>, mv: Move) -> bool {
        self.visits.as_ref().is_some_and(|visits| visits.has(self.hash(board.after(&self.shape, mv))))
    }

    /// `first`, and the moves that the table expects after it.
    pub fn line(&self, first: Move) -> Vec<Move> {
        let (mut line, mut board) = (vec![first], self.root.after(&self.shape, first));
        let mut seen = vec![self.hash(self.root)];
        while line.last() != Some(&Move::Draw) && !seen.contains(&self.hash(board)) {
            let hash = self.hash(board);
            seen.push(hash);
            let mut moves = MoveList::default();
            let is_over =
                Node::new(&self.shape, board, 0).expand(&self.shape, self.variant, &mut moves).is_some();
            let best =
                if moves.len() == 1 { Some(0) } else { self.table.get(hash).and_then(|entry| entry.best) };
            let next = best.and_then(|best| moves.get(usize::from(best)));
            let Some(&mv) = next.filter(|_| !is_over && self.drawn.binary_search(&hash).is_err()) else {
                break;
            };
            line.push(mv);
            board = board.after(&self.shape, mv);
        }
        line
    }
}

#[inline(always)]
fn stirred(word: u64) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    let word = (word ^ word >> 31).wrapping_mul(GOLDEN_RATIO);
    (word ^ word >> 29).wrapping_mul(GOLDEN_RATIO)
}

/// One thread's search.
pub struct Tree<'a> {
    context: &'a Context<'a>,
    /// `None` while the search must not end.
    pub budget: Option<&'a Budget>,
    /// Hears of the nodes of all threads, every so often.
    heartbeat: &'a mut dyn FnMut(u64),
    /// The nodes that the shared count does not hold yet.
    fresh_nodes: u64,
    next_check: u64,
    /// The hashes of the line being searched, by ply.
    path: [u64; MAX_PLY as usize + 1],
}

impl<'a> Tree<'a> {
    pub fn new(context: &'a Context<'a>, heartbeat: &'a mut dyn FnMut(u64)) -> Self {
        let mut path = [0; MAX_PLY as usize + 1];
        path[0] = context.hash(context.root);
        Self { context, budget: None, heartbeat, fresh_nodes: 0, next_check: 0, path }
    }

    pub fn is_busy(&self, root_move: Move) -> bool {
        self.context.is_busy(self.context.root, root_move)
    }

    /// The score of a legal move at the root: exact inside the window, and a bound outside it.
    pub fn try_root_move(&mut self, mv: Move, window: Window, depth: Depth) -> Result<Evaluation, Spent> {
        let Context { shape, root, .. } = self.context;
        if mv != Move::Draw && root.after(shape, mv).winner(shape) == Some(Winner::Opponent) {
            return Ok(Evaluation::win_in(1));
        }
        self.try_move(&Node::new(shape, *root, 0), mv, window, depth - Depth::PLY)
    }

    /// The score of a move for the side that makes it. `depth` is what is left after the move.
    #[inline(always)]
    fn try_move(&mut self, node: &Node, mv: Move, window: Window, depth: Depth) -> Result<Evaluation, Spent> {
        if mv == Move::Draw {
            return Ok(Evaluation::DRAW);
        }
        let context = self.context;
        let board = node.board.after(&context.shape, mv);
        let hash = context.hash(board);
        Portable.prefetch(context.table.bucket(hash));
        let _visit = context.visits.as_ref().map(|visits| visits.enter(hash));
        Ok(-self.search(&node.child(&context.shape, board, mv), hash, -window, depth)?)
    }

    fn search(
        &mut self,
        node: &Node,
        hash: u64,
        mut window: Window,
        depth: Depth,
    ) -> Result<Evaluation, Spent> {
        let context = self.context;
        self.count_node()?;

        // Step 1. Repetitions, and ends within two plies.
        if context.variant == Variant::PopOut && self.repeats(hash, node.ply) || node.ply == MAX_PLY {
            return Ok(Evaluation::DRAW);
        }
        self.path[node.ply as usize] = hash;
        let mut moves = MoveList::default();
        if let Some(score) = node.expand(&context.shape, context.variant, &mut moves) {
            return Ok(score);
        }
        let (worst, best_possible) = (-Evaluation::win_in(node.ply + 2), Evaluation::win_in(node.ply + 2));
        if best_possible <= window.alpha {
            return Ok(best_possible);
        } else if worst >= window.beta {
            return Ok(worst);
        }

        // Step 2. A forced reply costs no depth.
        if let [only] = *moves {
            return self.try_move(node, only, window, depth);
        }

        // Step 3. The table, or else the heuristic.
        let entry = context.table.get(hash).unwrap_or_else(|| {
            let (guess, doubts) = appraise(context.judge, &context.shape, node.board, &moves);
            let entry =
                Entry { guess, doubts, score: guess, bound: Bound::Exact, depth: Depth::ZERO, best: None };
            context.table.put(hash, entry);
            entry
        });
        let known = entry.score.counted_from_root(node.ply);
        let settles = |bound| entry.bound == bound || entry.bound == Bound::Exact;
        if known >= window.beta && settles(Bound::AtLeast) && (entry.depth >= depth || known.is_win())
            || known <= window.alpha && settles(Bound::AtMost) && (entry.depth >= depth || known.is_loss())
        {
            return Ok(known);
        }
        let is_better_guess = settles(if known > entry.guess { Bound::AtLeast } else { Bound::AtMost });
        let guess = if is_better_guess { known } else { entry.guess };
        if depth <= Depth::ZERO {
            return Ok(guess);
        }

        // Step 4. A guess far outside the window shortens the search, or ends it.
        let mut depth_left = depth;
        if window.is_null() && window.beta.plies().is_none() && guess.plies().is_none() {
            let lead = guess.cp() - window.beta.cp();
            let excess = if lead >= 0 {
                (lead - LEAD_MARGIN) * 16 / LEAD_PER_PLY
            } else {
                (-lead - DEFICIT_MARGIN) * 16 / DEFICIT_PER_PLY
            };
            depth_left = depth - Depth(excess.clamp(0, MAX_SHORTENING));
            if depth_left <= Depth::ZERO {
                return Ok(guess);
            }
        }

        // Step 5. The table's move, and then the others from the least doubtful.
        let mut order = [(0, 0); MoveList::CAPACITY];
        let order = &mut order[..moves.len()];
        for ((slot, index), doubt) in order.iter_mut().zip(0..).zip(entry.doubts.each()) {
            *slot = (if entry.best == Some(index) { -1 } else { doubt }, index);
        }
        order.sort_unstable();

        let whole = window;
        let (mut score, mut best) = (-Evaluation::INFINITE, entry.best);
        let next = depth_left - Depth::PLY;
        let mut turns = Turns::new(order.len());
        while let Some(tried) =
            turns.next(|tried| context.is_busy(node.board, moves[usize::from(order[tried].1)]))
        {
            let (doubt, index) = order[tried];
            let mv = moves[usize::from(index)];
            let found = if tried == 0 {
                self.try_move(node, mv, window, next)?
            } else {
                // Step 6. A doubtful move gets less depth, or none, unless it then surprises.
                let reduced = next
                    - Depth(
                        REDUCTION
                            + doubt * (REDUCTION_FOR_DOUBT + depth_left.0 * REDUCTION_FOR_DOUBT_PER_PLY / 16)
                                / 16,
                    );
                if reduced < Depth(-PRUNING_DEPTH) && !score.is_loss() {
                    turns.skip_the_rest();
                    continue;
                }
                let scout = Window::null(window.alpha);
                let mut found = self.try_move(node, mv, scout, reduced)?;
                if found > window.alpha && next > Depth::ZERO {
                    found = self.try_move(node, mv, scout, next)?;
                }
                if window.holds(found) { self.try_move(node, mv, window, next)? } else { found }
            };
            score = score.max(found);
            if found > window.alpha {
                best = Some(index);
                if found >= window.beta {
                    break;
                }
                window.alpha = found;
            }
        }

        let bound = Bound::of(score, whole);
        context.table.put(hash, Entry { score: score.counted_from(node.ply), bound, depth, best, ..entry });
        Ok(score)
    }

    #[inline(always)]
    fn repeats(&self, hash: u64, ply: u32) -> bool {
        self.path[..ply as usize].contains(&hash) || self.context.drawn.binary_search(&hash).is_ok()
    }

    #[inline(always)]
    fn count_node(&mut self) -> Result<(), Spent> {
        if self.fresh_nodes >= self.next_check {
            self.check_budget()?;
        }
        self.fresh_nodes += 1;
        Ok(())
    }

    /// The nodes of all threads.
    pub fn total_nodes(&mut self) -> u64 {
        let fresh = std::mem::take(&mut self.fresh_nodes);
        self.next_check = 0;
        self.context.nodes.fetch_add(fresh, Relaxed) + fresh
    }

    #[cold]
    fn check_budget(&mut self) -> Result<(), Spent> {
        let nodes = self.total_nodes();
        if self.budget.is_some_and(|budget| budget.is_spent(nodes)) {
            return Err(Spent);
        }
        let left = self.budget.and_then(|budget| budget.nodes).map_or(u64::MAX, |limit| limit - nodes);
        self.next_check = NODES_BETWEEN_CHECKS.min(left);
        (self.heartbeat)(nodes);
        Ok(())
    }
}

impl Drop for Tree<'_> {
    fn drop(&mut self) {
        self.total_nodes();
    }
}
