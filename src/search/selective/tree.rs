//! Principal variation search that spends its depth where the heuristic expects the best move.
//!
//! A score is a guess, even one that names a forced end: see [`table`](super::table). In PopOut a position that repeats
//! one on the line being searched, or one that the game's record holds twice, counts as a draw.

use super::{
    depth::Depth,
    parameters::*,
    policy::appraise,
    replies::Replies,
    table::{Selective, Transposition},
    tactics::Node,
};
use crate::{
    eval::{Judge, net::Follower},
    game::{AnyLength, Board, Cells, Cells128, Game, Move, MoveList, Repetitions, Variant, Winner},
    search::{Estimate, MAX_DEPTH},
    sys::{
        active::{ActiveThreads, MoveOrder},
        counter::{Counter, Interrupted},
        memory::ODD_MULTIPLIER,
        simd::{Isa, Portable, with_chosen_instructions},
    },
    value::{Bound, Evaluation, Window},
};

/// What the threads of one search share.
pub struct Context<'a> {
    shape: AnyLength<Cells128>,
    variant: Variant,
    root: Board<Cells128>,
    /// Makes the hashes differ from those of other rules and other heuristics.
    salt: u64,
    repetitions: &'a Repetitions,
    judge: &'a Judge,
    table: &'a Selective,
    /// Present when there are several threads.
    active: Option<ActiveThreads>,
}

impl<'a> Context<'a> {
    pub fn new(game: &'a Game, judge: &'a Judge, table: &'a Selective, threads: usize) -> Self {
        let (position, rules) = (game.position(), game.rules());
        let size = rules.size();
        let numbers = [
            judge.heuristic() as u32,
            rules.variant() as u32,
            size.columns(),
            size.rows(),
            rules.connect().get(),
        ];
        let salt = numbers.into_iter().fold(1, |salt, number| mix(salt ^ u64::from(number)));
        Self {
            shape: position.shape,
            variant: game.variant(),
            root: position.board,
            salt,
            repetitions: game.repetitions(),
            judge,
            table,
            active: ActiveThreads::among(threads),
        }
    }

    #[inline(always)]
    fn hash(&self, board: Board<Cells128>) -> u64 {
        let key = board.key(&self.shape).bits();
        mix(mix(self.salt ^ (key >> 64) as u64) ^ key as u64)
    }

    /// Whether some thread is searching a move, so that another had better leave it to the last.
    fn is_busy(&self, board: Board<Cells128>, mv: Move) -> bool {
        self.active
            .as_ref()
            .is_some_and(|active| active.are_in(board.after(&self.shape, mv).key(&self.shape)))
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
            let Some(&mv) = next.filter(|_| !is_over && !self.repetitions.draws(&self.shape, board)) else {
                break;
            };
            line.push(mv);
            board = board.after(&self.shape, mv);
        }
        line
    }
}

#[inline(always)]
fn mix(word: u64) -> u64 {
    let word = (word ^ word >> 31).wrapping_mul(ODD_MULTIPLIER);
    (word ^ word >> 29).wrapping_mul(ODD_MULTIPLIER)
}

/// One thread's search.
pub struct Tree<'a> {
    context: &'a Context<'a>,
    pub counter: Counter<'a, Estimate>,
    network: Option<Follower<'a>>,
    /// A helper keeps its own record, so that it orders its moves otherwise than the main thread.
    own_replies: Option<Replies>,
    /// The hashes of the line being searched, by ply.
    path: [u64; MAX_DEPTH as usize + 1],
}

impl<'a> Tree<'a> {
    pub fn new(context: &'a Context<'a>, counter: Counter<'a, Estimate>) -> Self {
        let mut path = [0; MAX_DEPTH as usize + 1];
        path[0] = context.hash(context.root);
        let network = if let Judge::Net(evaluator) = context.judge {
            Some(Follower::new(evaluator, &context.shape))
        } else {
            None
        };
        let own_replies = (!counter.is_main_thread()).then(Replies::new);
        Self { context, counter, network, own_replies, path }
    }

    #[inline(always)]
    fn replies(&self) -> &Replies {
        self.own_replies.as_ref().unwrap_or(&self.context.table.replies)
    }

    pub fn is_busy(&self, root_move: Move) -> bool {
        self.context.is_busy(self.context.root, root_move)
    }

    /// The score of a legal move at the root: exact inside the window, and a bound outside it.
    pub fn try_root_move(
        &mut self,
        mv: Move,
        window: Window,
        depth: Depth,
    ) -> Result<Evaluation, Interrupted> {
        let Context { shape, root, .. } = self.context;
        if mv != Move::Draw && root.after(shape, mv).winner(shape) == Some(Winner::Opponent) {
            return Ok(Evaluation::win_in(1));
        }
        self.try_move(&Node::new(shape, *root, 0), mv, window, depth - Depth::PLY)
    }

    /// The score of a move for the side that makes it. `depth` is what is left after the move.
    #[inline(always)]
    fn try_move(
        &mut self,
        node: &Node,
        mv: Move,
        window: Window,
        depth: Depth,
    ) -> Result<Evaluation, Interrupted> {
        if mv == Move::Draw {
            return Ok(Evaluation::DRAW);
        }
        let context = self.context;
        let board = node.board.after(&context.shape, mv);
        let hash = context.hash(board);
        Portable.prefetch(context.table.bucket(hash));
        let _visit = context.active.as_ref().map(|active| active.enter(board.key(&context.shape)));
        Ok(-self.search(&node.child(&context.shape, board, mv), hash, -window, depth)?)
    }

    /// [`Self::visit`], compiled for the processor at hand.
    fn search(
        &mut self,
        node: &Node,
        hash: u64,
        window: Window,
        depth: Depth,
    ) -> Result<Evaluation, Interrupted> {
        with_chosen_instructions(
            #[inline(always)]
            || self.visit(node, hash, window, depth),
        )
    }

    #[inline(always)]
    fn visit(
        &mut self,
        node: &Node,
        hash: u64,
        mut window: Window,
        depth: Depth,
    ) -> Result<Evaluation, Interrupted> {
        let context = self.context;
        self.counter.admit()?;

        // Step 1. Repetitions, and ends within two plies.
        if context.variant.has_pops() && self.repeats(node, hash) || node.ply == MAX_DEPTH {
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
        let entry = if let Some(entry) = context.table.get(hash) {
            entry
        } else {
            let (guess, costs) =
                appraise(context.judge, self.network.as_mut(), &context.shape, node.board, &moves);
            let entry = Transposition {
                guess,
                costs,
                score: guess,
                bound: Bound::Exact,
                depth: Depth::ZERO,
                best: None,
            };
            context.table.put(hash, entry);
            entry
        };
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

        // Step 5. The table's move, and then the others from the likeliest.
        let mut replies = [0; MoveList::CAPACITY];
        let replies = &mut replies[..moves.len()];
        for index in 0..moves.len() {
            replies[index] = node.reply(&context.shape, moves[index]);
        }
        let order = &self.replies().order(replies, &entry)[..moves.len()];

        let whole = window;
        let (mut score, mut best) = (-Evaluation::INFINITE, entry.best);
        let refund = Depth(((order[1].0 - 2) * REFUND_FOR_COST / 16).min(MAX_REFUND));
        let next = depth_left - Depth::PLY + refund - Depth(if window.is_null() { 0 } else { OPEN_WINDOW });
        let mut turns = MoveOrder::new(0..order.len());
        while let Some(tried) =
            turns.next(|tried| context.is_busy(node.board, moves[usize::from(order[tried].1)]))
        {
            let (cost, index) = order[tried];
            let mv = moves[usize::from(index)];
            let found = if tried == 0 {
                self.try_move(node, mv, window, next)?
            } else {
                // Step 6. Late move reductions: an unlikely move gets less depth, or none, unless it then surprises.
                let reduced = next - Depth(REDUCTION + cost * REDUCTION_FOR_COST / 16);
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
        if bound != Bound::AtMost {
            self.replies().note(replies, best);
        }
        context
            .table
            .put(hash, Transposition { score: score.counted_from(node.ply), bound, depth, best, ..entry });
        Ok(score)
    }

    #[inline(always)]
    fn repeats(&self, node: &Node, hash: u64) -> bool {
        self.path[..node.ply as usize].contains(&hash)
            || self.context.repetitions.draws(&self.context.shape, node.board)
    }
}
