//! Iterative deepening of the selective search, on any number of threads.

use std::cmp::Reverse;

use super::{
    depth::Depth,
    parameters::*,
    table::Selective,
    tree::{Context, Tree},
};
use crate::{
    game::Game,
    search::{Estimate, Focus, Report, SearchRequest},
    sys::{
        active::MoveOrder,
        counter::{Counter, Interrupted, Pace, together},
    },
    value::{Evaluation, Window},
};

impl Estimate {
    fn search(&self, tree: &mut Tree, window: Window, depth: Depth) -> Result<Evaluation, Interrupted> {
        let [alpha, beta] = [window.alpha, window.beta].map(|bound| bound.plus(-self.bonus));
        Ok(tree.try_root_move(self.mv, Window { alpha, beta }, depth)?.plus(self.bonus))
    }
}

impl Selective {
    /// Searches legal moves deeper than their estimates have been, and leaves the best first. It returns its nodes,
    /// early if it sees the end of the game.
    pub fn deepen(
        &self,
        game: &Game,
        estimates: &mut [Estimate],
        request: &SearchRequest,
        report: Report,
    ) -> u64 {
        let context = Context::new(game, &request.judge, self, request.threads);
        let (deeper, nodes) = together(Pace::SEARCH, request.threads, &request.budget, report, &|counter| {
            let mut own = estimates.to_vec();
            iterate(&context, &mut own, request, counter);
            own
        });
        estimates.clone_from_slice(&deeper);
        // A depth that was cut short may have lowered the best score below the others' older bounds.
        if let [best, others @ ..] = estimates {
            others.iter_mut().for_each(|other| other.score = other.score.min(best.score));
        }
        nodes
    }
}

fn iterate<'a>(
    context: &'a Context,
    estimates: &mut [Estimate],
    request: &SearchRequest,
    counter: Counter<'a, Estimate>,
) {
    let Some(finished) = estimates.iter().map(|estimate| estimate.depth).min() else { return };
    let mut tree = Tree::new(context, counter);
    tree.counter.resume(estimates[0].clone());
    tree.counter.ignore_budget();
    for depth in finished + 1..=request.depth {
        let has_budget = if depth > 1 { tree.counter.poll() } else { Ok(()) };
        let outcome = has_budget.and_then(|()| match request.focus {
            Focus::Best if depth > 1 => find_best(&mut tree, estimates, depth),
            Focus::Best | Focus::All => score_all(&mut tree, estimates, depth),
        });
        let exact = if request.focus == Focus::Best { 1 } else { estimates.len() };
        estimates[..exact].iter_mut().for_each(|estimate| estimate.pv = context.line(estimate.mv));
        if outcome.is_err() {
            return;
        }
        tree.counter.announce(estimates[0].clone());
        if estimates[..exact].iter().all(|estimate| estimate.score.plies().is_some()) {
            return;
        }
    }
}

/// Scores every move. If the budget ends first, all keep the scores of the last depth, which can be compared.
fn score_all(tree: &mut Tree, estimates: &mut [Estimate], depth: u32) -> Result<(), Interrupted> {
    let (mut scores, mut turns) =
        (vec![Evaluation::DRAW; estimates.len()], MoveOrder::new(0..estimates.len()));
    while let Some(index) = turns.next(|index| tree.is_busy(estimates[index].mv)) {
        scores[index] = aspiration_search(tree, &estimates[index], depth)?;
    }
    for (estimate, score) in estimates.iter_mut().zip(scores) {
        (estimate.score, estimate.depth) = (score, depth);
    }
    estimates.sort_by_key(|estimate| Reverse(estimate.score));
    Ok(())
}

/// Scores the first move, and asks of each other only whether it is better. One that is goes to the front at once.
fn find_best(tree: &mut Tree, estimates: &mut [Estimate], depth: u32) -> Result<(), Interrupted> {
    if estimates[0].depth < depth {
        (estimates[0].score, estimates[0].depth) = (aspiration_search(tree, &estimates[0], depth)?, depth);
    }
    let moves: Vec<_> = estimates.iter().map(|estimate| estimate.mv).collect();
    let mut turns = MoveOrder::new(0..moves.len());
    while let Some(turn) = turns.next(|turn| tree.is_busy(moves[turn])) {
        let is_due = |estimate: &Estimate| estimate.mv == moves[turn] && estimate.depth < depth;
        let Some(index) = estimates.iter().position(is_due) else { continue };
        let (alpha, rival) = (estimates[0].score, &estimates[index]);
        let (full, scout) = (Depth::plies(depth), Window::null(alpha));
        let deficit = alpha.cp() - rival.score.cp();
        let reduction = Depth((deficit * ROOT_REDUCTION_FOR_DEFICIT / 16).clamp(0, full.0 / 2));
        let mut score = rival.search(tree, scout, full - reduction)?;
        if score > alpha {
            score = rival.search(tree, scout, full)?;
        }
        if score > alpha {
            score = rival.search(tree, Window { alpha, ..Window::WHOLE }, full)?;
        }
        (estimates[index].score, estimates[index].depth) = (score, depth);
        if score > alpha {
            estimates[..=index].rotate_right(1);
        }
    }
    estimates[1..].sort_by_key(|estimate| Reverse(estimate.score));
    Ok(())
}

/// The exact score of a move, looked for near its last one first.
fn aspiration_search(tree: &mut Tree, estimate: &Estimate, depth: u32) -> Result<Evaluation, Interrupted> {
    let (mut centre, mut width) = (estimate.score, ASPIRATION);
    loop {
        let is_open = depth < 3 || centre.plies().is_some() || width > 500;
        let window = if is_open { Window::WHOLE } else { Window::around(centre, width) };
        centre = estimate.search(tree, window, Depth::plies(depth))?;
        if window.holds(centre) {
            return Ok(centre);
        }
        width *= 2;
    }
}
