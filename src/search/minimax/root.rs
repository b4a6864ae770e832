//! Iterative deepening.

use super::{
    Report, SearchRequest, Techniques,
    table::SearchTable,
    tree::{Node, Tree},
};
use crate::{
    game::{Game, Move, MoveList, Shape, Variant, with_shape},
    sys::counter::{Interrupted, Pace, Pulse, alone},
};

/// Runs searches. It keeps a table's memory between them, but none of its entries.
#[derive(Debug, Default)]
pub struct Searcher {
    table: SearchTable,
}

impl Searcher {
    /// The best move, or `None` if the game is over. `report` hears of each depth, and at least twice a second.
    ///
    /// The search ends before its limits once more depth can change nothing.
    pub fn search(
        &mut self,
        game: &Game,
        request: &SearchRequest,
        report: &mut dyn FnMut(&Report),
    ) -> Option<Report> {
        self.search_using(request.pruning.techniques(), game, request, report)
    }

    /// As [`Self::search`], with `techniques` in place of the request's pruning.
    pub fn search_using(
        &mut self,
        techniques: Techniques,
        game: &Game,
        request: &SearchRequest,
        report: &mut dyn FnMut(&Report),
    ) -> Option<Report> {
        let all = MoveList::from_iter(candidates(game, request));
        let groups = if all.is_empty() { &[][..] } else { &[all] };
        self.deepen(techniques, game, request, groups, report).pop()
    }

    /// A line for every move, all from one depth. `report` hears of the best of them, as in [`Self::search`].
    pub fn search_each(
        &mut self,
        game: &Game,
        request: &SearchRequest,
        report: &mut dyn FnMut(&Report),
    ) -> Vec<Report> {
        let groups: Vec<_> =
            candidates(game, request).into_iter().map(|mv| MoveList::from_iter([mv])).collect();
        self.deepen(request.pruning.techniques(), game, request, &groups, report)
    }

    /// The best line of each group of root moves.
    fn deepen(
        &mut self,
        techniques: Techniques,
        game: &Game,
        request: &SearchRequest,
        groups: &[MoveList],
        report: &mut dyn FnMut(&Report),
    ) -> Vec<Report> {
        let report = &mut |pulse: Pulse<Report>| report(&Report { nodes: pulse.nodes, ..pulse.stage });
        let (lines, nodes) = alone(Pace::SEARCH, &request.budget, report, |counter| {
            with_shape!(game.rules(), |shape| {
                let tree = Tree::new(shape, game, request, techniques, &mut self.table, counter);
                let root =
                    Node { board: game.position().board(&shape), ply: 0, depth: last_depth(game, request) };
                iterate(tree, game, root, groups)
            })
        });
        lines.into_iter().map(|line| Report { nodes, ..line }).collect()
    }
}

/// The lines of the last depth that is finished. The first always is.
fn iterate<S: Shape>(
    mut tree: Tree<S>,
    game: &Game,
    root: Node<S::Cells>,
    groups: &[MoveList],
) -> Vec<Report> {
    let mut lines = Vec::<Report>::new();
    tree.counter.ignore_budget();
    for depth in 1..=root.depth {
        let deeper = groups.iter().enumerate().map(|(index, &moves)| {
            let score =
                tree.search_root(Node { depth, ..root }, moves, lines.get(index).map(Report::best))?;
            Ok(Report { depth, score, nodes: 0, pv: playable_part(game, tree.principal_variation()) })
        });
        let deeper: Result<Vec<Report>, Interrupted> = deeper.collect();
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

fn last_depth(game: &Game, request: &SearchRequest) -> u32 {
    let longest_game = match game.variant() {
        Variant::Classic => game.size().cells() - game.position().discs(),
        Variant::PopOut => SearchRequest::MAX_DEPTH,
    };
    request.depth.unwrap_or(u32::MAX).min(longest_game).max(1)
}

fn candidates(game: &Game, request: &SearchRequest) -> Vec<Move> {
    let chosen: Vec<_> = game.legal_moves().filter(|mv| request.moves.contains(mv)).collect();
    if chosen.is_empty() { game.legal_moves().collect() } else { chosen }
}
