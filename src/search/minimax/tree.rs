//! Negamax with alpha-beta, below the root.
//!
//! In PopOut a position that the game's record holds twice is a draw. Repetitions within the line being searched
//! are not counted: the shortest win has none, and so no score depends on the path to its position.

use super::{
    Techniques,
    ordering::Ordering,
    table::{Key, Searcher, Transposition},
};
use crate::{
    eval::Judge,
    game::{Board, Cells, Game, Move, MoveList, Repetitions, Shape, Variant, Winner},
    search::{Estimate, MAX_DEPTH, SearchRequest},
    sys::counter::{Counter, Interrupted},
    value::{Bound, Evaluation, Window},
};

/// Nearer the horizon a null window saves less than searching again costs.
const MIN_SCOUT_DEPTH: u32 = 4;

/// A position in the tree.
#[derive(Clone, Copy)]
pub struct Node<C> {
    pub board: Board<C>,
    /// Plies from the root.
    pub ply: u32,
    /// Plies to the horizon.
    pub depth: u32,
}

/// The state of one search.
pub struct Tree<'a, S: Shape> {
    shape: S,
    variant: Variant,
    judge: &'a Judge,
    techniques: Techniques,
    table: &'a mut Searcher,
    ordering: Ordering,
    repetitions: &'a Repetitions,
    /// The best line found from the node being searched at each ply, last move first.
    lines: Vec<Vec<Move>>,
    pub counter: Counter<'a, Estimate>,
}

impl<'a, S: Shape> Tree<'a, S> {
    pub fn new(
        shape: S,
        game: &'a Game,
        request: &'a SearchRequest,

        table: &'a mut Searcher,
        counter: Counter<'a, Estimate>,
    ) -> Self {
        let mut techniques = request.techniques;
        // A position can be on the record without its mirror image.
        techniques.symmetry &= game.repetitions().is_empty();
        if techniques.table {
            table.renew();
        }
        Self {
            shape,
            variant: game.variant(),
            judge: &request.judge,
            techniques,
            table,
            ordering: Ordering::new(),
            repetitions: game.repetitions(),
            lines: vec![Vec::new(); MAX_DEPTH as usize + 1],
            counter,
        }
    }

    /// The best line from the root, after a search whose score lay inside its window.
    pub fn principal_variation(&self) -> Vec<Move> {
        self.lines[0].iter().rev().copied().collect()
    }

    /// Searches the root with only `moves` to choose from.
    pub fn search_root(
        &mut self,
        root: Node<S::Cells>,
        mut moves: MoveList,
        hint: Option<Move>,
    ) -> Result<Evaluation, Interrupted> {
        self.counter.admit()?;
        self.order_moves(root, &mut moves, hint);
        Ok(self.best_of(root, &moves, Window::WHOLE)?.0)
    }

    /// The score of a node for its side to move: exact inside the window, and a bound outside it.
    fn search(&mut self, node: Node<S::Cells>, window: Window) -> Result<Evaluation, Interrupted> {
        self.counter.admit()?;
        self.lines[node.ply as usize].clear();
        if let Some(score) = self.result(node) {
            return Ok(score);
        }
        if node.depth == 0 {
            return Ok(Evaluation::from_cp(self.judge.cp(&self.shape, node.board)));
        }
        if let Some(score) = self.win_at_once(node) {
            return Ok(score);
        }
        let known = self.recall(node);
        if let Some(entry) = known.filter(|entry| entry.settles(node.depth, window)) {
            return Ok(entry.score);
        }
        let mut moves = self.moves_worth_trying(node);
        self.order_moves(node, &mut moves, known.map(|entry| entry.best));
        let (score, best) = self.best_of(node, &moves, window)?;
        if self.techniques.ordering && score > window.alpha && moves.len() > 1 {
            self.ordering.learn(&self.shape, node.board, &moves, best, node.depth);
        }
        self.remember(
            node,
            Transposition { score, bound: Bound::of(score, window), depth: node.depth, best },
        );
        Ok(score)
    }

    /// Tries `moves` in order until one reaches `beta`.
    #[inline(always)]
    fn best_of(
        &mut self,
        node: Node<S::Cells>,
        moves: &[Move],
        mut window: Window,
    ) -> Result<(Evaluation, Move), Interrupted> {
        let mut best = (-Evaluation::INFINITE, Move::Draw);
        for (index, &mv) in moves.iter().enumerate() {
            let scout = self.techniques.null_windows
                && index > 0
                && node.depth >= MIN_SCOUT_DEPTH
                && !window.is_null();
            let mut score =
                self.try_move(node, mv, if scout { Window::null(window.alpha) } else { window })?;
            if scout && window.holds(score) {
                score = self.try_move(node, mv, window)?;
            }
            if score <= best.0 {
                continue;
            }
            best = (score, mv);
            if window.holds(score) {
                // The line that was just found after the move goes on from it.
                self.lines.swap(node.ply as usize, node.ply as usize + 1);
                self.lines[node.ply as usize].push(mv);
            }
            if self.techniques.cutoffs {
                if score >= window.beta {
                    break;
                }
                window.alpha = window.alpha.max(score);
            }
        }
        Ok(best)
    }

    /// The score of a move for the side that makes it.
    #[inline(always)]
    fn try_move(
        &mut self,
        node: Node<S::Cells>,
        mv: Move,
        window: Window,
    ) -> Result<Evaluation, Interrupted> {
        let child =
            Node { board: node.board.after(&self.shape, mv), ply: node.ply + 1, depth: node.depth - 1 };
        if mv == Move::Draw {
            self.lines[child.ply as usize].clear();
            return Ok(Evaluation::DRAW);
        }
        Ok(-self.search(child, -window)?)
    }

    /// The score of a game that is over.
    #[inline(always)]
    fn result(&self, Node { board, ply, .. }: Node<S::Cells>) -> Option<Evaluation> {
        match board.winner(&self.shape) {
            Some(Winner::Mover) => Some(Evaluation::win_in(ply)),
            Some(Winner::Opponent) => Some(-Evaluation::win_in(ply)),
            None if !self.variant.has_pops() => board.is_full(&self.shape).then_some(Evaluation::DRAW),
            None => self.is_drawn(board).then_some(Evaluation::DRAW),
        }
    }

    #[inline(always)]
    fn is_drawn(&self, board: Board<S::Cells>) -> bool {
        self.repetitions.draws(&self.shape, board)
    }

    #[inline(always)]
    fn win_at_once(&mut self, Node { board, ply, .. }: Node<S::Cells>) -> Option<Evaluation> {
        let wins = board.threats(&self.shape) & board.playable(&self.shape);
        (self.techniques.forced_moves && !wins.is_empty()).then(|| {
            self.lines[ply as usize].push(self.shape.drop_into(wins));
            Evaluation::win_in(ply + 1)
        })
    }

    /// The legal moves, less the drops that let the other side win with a drop inside the horizon. If all drops
    /// do that, one stands for them.
    #[inline(always)]
    fn moves_worth_trying(&self, Node { board, depth, .. }: Node<S::Cells>) -> MoveList {
        let legal = board.moves(&self.shape, self.variant);
        if !self.techniques.forced_moves || depth < 2 {
            return legal;
        }
        let mut safe = board.safe_drops(&self.shape);
        if safe.is_empty() {
            let mut drops = board.playable(&self.shape).singles();
            safe = drops.find(|&cell| !self.is_drawn(board.dropped(cell))).unwrap_or(safe);
        }
        let mut moves = MoveList::default();
        moves.extend(legal.iter().copied().filter(|&mv| match mv {
            Move::Drop(column) => {
                safe.meets(self.shape.column(column)) || self.is_drawn(board.after(&self.shape, mv))
            }
            Move::Pop(_) | Move::Draw => true,
        }));
        moves
    }

    #[inline(always)]
    fn order_moves(&self, node: Node<S::Cells>, moves: &mut MoveList, hint: Option<Move>) {
        if self.techniques.ordering && moves.len() > 1 {
            self.ordering.sort(&self.shape, node.board, moves, hint);
        }
    }

    #[inline(always)]
    fn recall(&mut self, node: Node<S::Cells>) -> Option<Transposition> {
        let (key, mirrored) = self.key(node)?;
        self.table.get(key).map(|entry| self.turned(entry, mirrored))
    }

    #[inline(always)]
    fn remember(&mut self, node: Node<S::Cells>, entry: Transposition) {
        if let Some((key, mirrored)) = self.key(node) {
            self.table.put(key, self.turned(entry, mirrored));
        }
    }

    /// The node's key, if there is a table, and whether that is the key of its mirror image.
    #[inline(always)]
    fn key(&self, Node { board, ply, .. }: Node<S::Cells>) -> Option<(Key, bool)> {
        let own = board.key(&self.shape);
        let key = if self.techniques.symmetry { board.symmetric_key(&self.shape) } else { own };
        self.techniques.table.then_some((Key { position: key.bits(), ply }, key != own))
    }

    /// The entry as it applies to the mirror image, if `mirrored`.
    #[inline(always)]
    fn turned(&self, entry: Transposition, mirrored: bool) -> Transposition {
        if mirrored { Transposition { best: entry.best.mirrored(self.shape.size()), ..entry } } else { entry }
    }
}
