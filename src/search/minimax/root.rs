//! Iterative deepening.

use std::cell::RefCell;

use super::{
    MoveScores, Report, SearchRequest, Techniques,
    table::SearchTable,
    tree::{Node, Tree},
};
use crate::{
    game::{Game, Move, MoveList, Shape, Variant, with_shape},
    sys::time::Spent,
    value::Evaluation,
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
        let mut all = MoveList::default();
        all.extend(candidates(game, request));
        let groups = if all.is_empty() { &[][..] } else { &[all] };
        self.deepen(techniques, game, request, groups, report).pop()
    }

    /// A score for every move, all from one depth. `report` hears of the best of them, as in [`Self::search`].
    pub fn score_moves(
        &mut self,
        game: &Game,
        request: &SearchRequest,
        report: &mut dyn FnMut(&Report),
    ) -> MoveScores {
        let reports = self.search_each(game, request, report);
        MoveScores {
            depth: reports.first().map_or(0, |first| first.depth),
            nodes: reports.first().map_or(0, |first| first.nodes),
            moves: reports.iter().map(|line| (line.best(), line.score)).collect(),
        }
    }

    /// A line for every move.
    pub(in crate::search) fn search_each(
        &mut self,
        game: &Game,
        request: &SearchRequest,
        report: &mut dyn FnMut(&Report),
    ) -> Vec<Report> {
        let alone = |mv| {
            let mut group = MoveList::default();
            group.push(mv);
            group
        };
        let groups: Vec<_> = candidates(game, request).into_iter().map(alone).collect();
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
        let finished = RefCell::new(Finished { lines: Vec::new(), report });
        let heartbeat = &mut |nodes| finished.borrow_mut().tell(nodes);
        with_shape!(game.rules(), |shape| {
            let tree = Tree::new(shape, game, request, techniques, &mut self.table, heartbeat);
            let root =
                Node { board: game.position().board(&shape), ply: 0, depth: last_depth(game, request) };
            iterate(tree, game, root, groups, &finished);
        });
        finished.into_inner().lines
    }
}

/// The lines of the last finished depth, and who wants to hear of them.
struct Finished<'a> {
    lines: Vec<Report>,
    report: &'a mut dyn FnMut(&Report),
}

impl Finished<'_> {
    fn tell(&mut self, nodes: u64) {
        self.lines.iter_mut().for_each(|line| line.nodes = nodes);
        if let Some(best) = self.lines.iter().max_by_key(|line| line.score) {
            (self.report)(best);
        }
    }
}

fn iterate<S: Shape>(
    mut tree: Tree<S>,
    game: &Game,
    root: Node<S::Cells>,
    groups: &[MoveList],
    finished: &RefCell<Finished>,
) {
    for depth in 1..=root.depth {
        let deeper = groups.iter().enumerate().map(|(index, &moves)| {
            let hint = finished.borrow().lines.get(index).map(Report::best);
            let score = tree.search_root(Node { depth, ..root }, moves, hint)?;
            Ok(Report {
                depth,
                score,
                nodes: tree.nodes,
                pv: playable_part(game, tree.principal_variation()),
            })
        });
        let deeper: Result<Vec<Report>, Spent> = deeper.collect();
        let mut finished = finished.borrow_mut();
        let goes_on = deeper.as_ref().is_ok_and(|lines| !lines.iter().all(|line| is_final(line.score)));
        if let Ok(lines) = deeper {
            finished.lines = lines;
        }
        finished.tell(tree.nodes);
        if !goes_on {
            return;
        }
        tree.obey_budget();
    }
}

/// Ends a line where it repeats a position for the third time, which the tree does not count.
fn playable_part(game: &Game, mut line: Vec<Move>) -> Vec<Move> {
    let can_repeat = line.iter().any(|mv| matches!(mv, Move::Pop(_)));
    if can_repeat && let Err(illegal) = game.for_trying_moves().play_all(line.iter().copied()) {
        line.truncate(illegal.index());
    }
    line
}

/// The first depth that finds a forced end finds the shortest.
fn is_final(score: Evaluation) -> bool {
    score.plies().is_some()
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
