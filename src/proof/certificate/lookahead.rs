//! How many more lemmas a move is likely to need, judged by looking a few moves ahead for plans and for positions
//! that have a lemma already. It takes every move that does not lose at once for a good one; the solver has the last word.

use std::collections::{HashMap, HashSet, TryReserveError};

use super::lemma::{Lemma, Pairs};
use crate::{
    game::{Cells, Move, Position, PositionKey, Status},
    solver::Goal,
};

/// The number of estimates that are kept. Those of one neighbourhood are needed together, and then never again.
const MOST_ESTIMATES: usize = 400_000;
/// The lemmas that a position counts as if it is not looked into, besides one for each reply that it may leave.
const BEYOND_THE_HORIZON: f32 = 3.0;
/// The same for a position in which every move fails at once.
const HOPELESS: f32 = 1e6;

pub struct Lookahead {
    /// A win, or no loss.
    goal: Goal,
    listed: HashSet<PositionKey>,
    /// For each position, how far it was looked ahead from, and what that gave.
    estimates: HashMap<PositionKey, (u32, f32)>,
}

impl Lookahead {
    pub fn new(goal: Goal) -> Result<Self, TryReserveError> {
        let mut estimates = HashMap::new();
        estimates.try_reserve(MOST_ESTIMATES)?;
        Ok(Self { goal, listed: HashSet::new(), estimates })
    }

    pub fn is_listed(&self, position: &Position) -> bool {
        self.listed.contains(&position.symmetric_key())
    }

    /// Notes that a position has a lemma, and says whether that is new.
    pub fn list(&mut self, position: &Position) -> Result<bool, TryReserveError> {
        self.listed.try_reserve(1)?;
        Ok(self.listed.insert(position.symmetric_key()))
    }

    /// The positions after the moves from `position` that still need a lemma. `None` if a move ends the game in a way
    /// that thwarts the other side's goal.
    pub fn open_replies(&self, position: &Position) -> Option<Vec<Position>> {
        let mut open = Vec::new();
        if !position.variant.has_pops() {
            let Position { shape, board, turn, .. } = position;
            let playable = board.playable(shape);
            if board.threats(shape).meets(playable) {
                return None;
            }
            if !board.empty(shape).has_several() {
                return (!self.goal.is_win()).then_some(open);
            }
            let after = |cell| Position { board: board.dropped(cell), turn: turn.opponent(), ..*position };
            open.extend(board.safe_drops(shape).singles().map(after));
        } else {
            for mv in position.moves() {
                let mut next = *position;
                match next.play(mv).ok()? {
                    Status::Turn(_) if !next.wins_at_once() => open.push(next),
                    Status::Won(winner) if winner == position.turn() => return None,
                    Status::Drawn(_) if self.goal.is_win() => return None,
                    _ => {}
                }
            }
        }
        open.retain(|next| !self.is_listed(next));
        Some(open)
    }

    /// The moves that do not fail at once, each with the positions that it leaves to other lemmas.
    pub fn options(&self, position: &Position) -> impl Iterator<Item = (Move, Vec<Position>)> {
        position.moves().into_iter().filter_map(move |mv| {
            let mut next = *position;
            match next.play(mv).ok()? {
                Status::Turn(_) => Some((mv, self.open_replies(&next)?)),
                Status::Won(winner) => (winner == position.turn()).then(|| (mv, Vec::new())),
                Status::Drawn(_) => (!self.goal.is_win()).then(|| (mv, Vec::new())),
            }
        })
    }

    /// A lemma that needs no further ones, given the position's options.
    pub fn last_lemma(&self, position: &Position, options: &[(Move, Vec<Position>)]) -> Option<Lemma> {
        let lemma = |mv, plan| Lemma { position: *position, mv, plan };
        let plain = options.iter().find(|(_, open)| open.is_empty()).map(|&(mv, _)| lemma(mv, None));
        let planned =
            |&(mv, _): &(Move, _)| Some(lemma(mv, Some(Pairs::find(&position.after(mv), self.goal)?)));
        plain.or_else(|| options.iter().find_map(planned))
    }

    /// The lemmas that some positions need together, or any number from `limit` on if it is at least that.
    pub fn total(&mut self, positions: &[Position], depth: u32, limit: f32) -> f32 {
        // A forced reply only puts the question off, so it counts for less of the depth.
        let depth = depth.saturating_sub(if positions.len() == 1 { 1 } else { 2 });
        let mut total = positions.len() as f32;
        for position in positions {
            if total < limit {
                total += self.estimate(position, depth) - 1.0;
            }
        }
        total
    }

    fn estimate(&mut self, position: &Position, depth: u32) -> f32 {
        let key = position.symmetric_key();
        if let Some(&(_, estimate)) = self.estimates.get(&key).filter(|&&(known, _)| known >= depth) {
            return estimate;
        }
        let mut options: Vec<_> = self.options(position).collect();
        options.sort_by_key(|(_, open)| open.len());
        let known = if self.last_lemma(position, &options).is_some() {
            (u32::MAX, 1.0)
        } else if depth == 0 && !options.is_empty() {
            (0, BEYOND_THE_HORIZON + options[options.len() - 1].1.len() as f32)
        } else {
            let least =
                options.iter().fold(HOPELESS, |least, (_, open)| self.total(open, depth, least).min(least));
            (depth, 1.0 + least)
        };
        if self.estimates.len() == MOST_ESTIMATES {
            self.estimates.clear();
        }
        self.estimates.insert(key, known);
        known.1
    }
}
