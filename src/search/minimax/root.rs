//! Iterative deepening.

use super::{
    table::Searcher,
    tree::{Node, Tree},
};
use crate::{
    game::{Game, Move, MoveList, Shape, with_shape},
    search::{Estimate, Focus, MAX_DEPTH, Report, SearchRequest},
    sys::counter::{Interrupted, Pace, alone},
};

impl Searcher {
    /// The best line, or under [`Focus::All`] a line for each move from one depth, and the nodes. It chooses among those of `moves`
    /// that are legal, or else among all. A finished game has no lines.
    ///
    /// The search ends before its limits once more depth can change nothing.
    pub fn search(
        &mut self,
        game: &Game,
        moves: &[Move],
        request: &SearchRequest,
        report: Report,
    ) -> (Vec<Estimate>, u64) {
        let chosen: MoveList = game.legal_moves().filter(|mv| moves.contains(mv)).collect();
        let moves = if chosen.is_empty() { game.legal_moves().collect() } else { chosen };
        let together = if request.focus == Focus::All { 1 } else { MoveList::CAPACITY };
        let groups: Vec<MoveList> =
            moves.chunks(together).map(|group| group.iter().copied().collect()).collect();
        let longest_game = if game.variant().has_pops() { MAX_DEPTH } else { game.empty_cells() };
        alone(Pace::SEARCH, &request.budget, report, |counter| {
            with_shape!(game.rules(), |shape| {
                let root = Node {
                    board: game.position().board(&shape),
                    ply: 0,
                    depth: request.depth.min(longest_game).max(1),
                };
                iterate(Tree::new(shape, game, request, self, counter), game, root, &groups)
            })
        })
    }

    /// The same among all moves, and with no reports.
    pub fn lines(&mut self, game: &Game, request: &SearchRequest) -> (Vec<Estimate>, u64) {
        self.search(game, &[], request, &mut |_| ())
    }
}

/// The best line of each group of moves, at the last depth that is finished. The first always is.
fn iterate<S: Shape>(
    mut tree: Tree<S>,
    game: &Game,
    root: Node<S::Cells>,
    groups: &[MoveList],
) -> Vec<Estimate> {
    let mut lines = Vec::<Estimate>::new();
    tree.counter.ignore_budget();
    for depth in 1..=root.depth {
        let deeper = groups.iter().enumerate().map(|(index, &moves)| {
            let score =
                tree.search_root(Node { depth, ..root }, moves, lines.get(index).map(|line| line.mv))?;
            let pv = playable_part(game, tree.principal_variation());
            Ok(Estimate { mv: pv[0], depth, score, pv, bonus: 0 })
        });
        let deeper: Result<Vec<Estimate>, Interrupted> = deeper.collect();
        // The first depth that finds a forced end finds the shortest.
        let goes_on =
            deeper.as_ref().is_ok_and(|deeper| deeper.iter().any(|line| line.score.plies().is_none()));
        lines = deeper.unwrap_or(lines);
        if let Some(best) = lines.iter().max_by_key(|line| line.score) {
            tree.counter.announce(best.clone());
        }
        if !goes_on || tree.counter.poll().is_err() {
            break;
        }
    }
    lines
}

/// Ends a line where it repeats a position for the third time, which the tree does not count.
fn playable_part(game: &Game, mut line: Vec<Move>) -> Vec<Move> {
    let can_repeat = line.iter().any(|mv| matches!(mv, Move::Pop(_)));
    if can_repeat && let Err(illegal) = game.for_trying_moves().play_all(line.iter().copied()) {
        line.truncate(illegal.index());
    }
    line
}
