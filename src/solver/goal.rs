//! Questions with a yes or a no for an answer, of which long proofs and certificates are made.

use std::cmp::Ordering;

use super::{
    Precision, ProofRequest, Solution, Solver,
    classic::{self, Notebook},
    popout::Atlas,
};
use crate::{
    game::{Game, Move, Position, Rules, Status, Variant},
    sys::time::Budget,
    value::Verdict,
};

/// What the side to move may be able to force. A greater goal includes the lesser ones.
///
/// Only PopOut, where play can go round in circles, has the goals that count plies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    /// Not to lose within this many plies.
    Survive(u32),
    NoLoss,
    Win,
    /// To win within this many plies.
    WinWithin(u32),
}

impl Goal {
    pub const LEAST: Self = Self::Survive(0);
    pub const GREATEST: Self = Self::WinWithin(0);

    pub fn is_win(self) -> bool {
        self >= Self::Win
    }

    pub fn plies(self) -> Option<u32> {
        match self {
            Self::Survive(plies) | Self::WinWithin(plies) => Some(plies),
            Self::NoLoss | Self::Win => None,
        }
    }

    /// The goal that looks exactly this far. The winner makes the last move, so that is a win if `plies` is odd.
    pub fn of_depth(plies: u32) -> Self {
        if plies % 2 == 1 { Self::WinWithin(plies) } else { Self::Survive(plies) }
    }

    /// A move reaches this goal just when the other side then misses that one.
    pub fn for_reply(self) -> Self {
        match self {
            Self::Survive(plies) => Self::WinWithin(plies.saturating_sub(1)),
            Self::NoLoss => Self::Win,
            Self::Win => Self::NoLoss,
            Self::WinWithin(plies) => Self::Survive(plies.saturating_sub(1)),
        }
    }
}

impl Ord for Goal {
    fn cmp(&self, other: &Self) -> Ordering {
        let rank = |goal| match goal {
            Self::Survive(plies) => (0, plies),
            Self::NoLoss => (1, 0),
            Self::Win => (2, 0),
            Self::WinWithin(plies) => (3, !plies),
        };
        rank(*self).cmp(&rank(*other))
    }
}

impl PartialOrd for Goal {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// That the side to move reaches a goal, in a position that is not over and has no repetitions behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    pub position: Position,
    pub goal: Goal,
    /// The move that led here. It changes only the order in which moves are tried.
    pub last: Option<Move>,
}

impl Claim {
    /// The other side's claim after a move that does not end the game.
    pub fn after(&self, mv: Move) -> Self {
        Self { position: self.position.after(mv), goal: self.goal.for_reply(), last: Some(mv) }
    }

    /// The claims that the moves lead to, the most promising move first and with one of each pair of mirror images.
    /// This claim is true just when one of them is false. `None` says that it is true at once.
    pub fn replies(&self) -> Option<Vec<Self>> {
        let Self { position, goal, .. } = *self;
        if goal.plies() == Some(0) {
            return goal.is_win().then(Vec::new);
        }
        let ending = |mv| { position }.play(mv).ok().filter(|status| status.is_over());
        let is_enough = |status| match status {
            Status::Won(winner) => winner == position.turn(),
            _ => !goal.is_win(),
        };
        if position.legal_moves().filter_map(ending).any(is_enough) {
            return None;
        }
        let mut moves = match position.variant {
            Variant::Classic => classic::ranked_drops(self),
            Variant::PopOut => ranked_popout_moves(&position),
        };
        moves.retain(|&mv| ending(mv).is_none());
        let mut replies = Vec::<Self>::new();
        for reply in moves.into_iter().map(|mv| self.after(mv)) {
            if replies.iter().all(|other| other.position.symmetric_key() != reply.position.symmetric_key()) {
                replies.push(reply);
            }
        }
        Some(replies)
    }
}

/// The moves that make a threat come first, then drops, and among equals the central ones.
fn ranked_popout_moves(position: &Position) -> Vec<Move> {
    let mut moves: Vec<Move> = position.legal_moves().collect();
    moves.sort_by_cached_key(|&mv| match mv {
        Move::Drop(column) | Move::Pop(column) => {
            let again = position.after(mv).passed();
            let threatens = again.winner().is_none() && again.wins_at_once();
            (!threatens, matches!(mv, Move::Pop(_)), column.off_centre(position.size()))
        }
        Move::Draw => (true, true, usize::MAX),
    });
    moves
}

/// What the search of a claim has shown, which may be less or more than was asked.
#[derive(Clone, Copy, Debug, Default)]
pub struct Attempt {
    /// The greatest goal that the side to move is known to reach.
    pub reached: Option<Goal>,
    /// The least goal that it is known to miss.
    pub missed: Option<Goal>,
    /// If the claim is true, a move that makes it so. PopOut has none for a goal of [`Goal::Survive`].
    pub best: Option<Move>,
    pub nodes: u64,
}

impl Attempt {
    /// Whether `goal` is reached, if that is known.
    pub fn answer(&self, goal: Goal) -> Option<bool> {
        if self.reached.is_some_and(|reached| reached >= goal) {
            Some(true)
        } else {
            self.missed.is_some_and(|missed| missed <= goal).then_some(false)
        }
    }
}

impl Solver {
    /// Whether these are PopOut rules under which one search decides every position, draws too, within seconds.
    pub(crate) fn has_atlas(rules: Rules) -> bool {
        rules.variant().has_pops() && (Atlas::covers(rules.size()) || !rules.has_room_for_a_line())
    }

    /// Searches a claim, without the books, until it is decided or the budget is spent.
    pub(crate) fn test(&self, claim: &Claim, budget: Budget, threads: usize, notebook: &Notebook) -> Attempt {
        let request = ProofRequest { threads, wants_move: true, ..ProofRequest::exact(budget) };
        if !claim.position.variant.has_pops() {
            return classic::test(
                self,
                claim,
                &ProofRequest { precision: Precision::Weak, ..request },
                notebook,
            );
        }
        let head_start = request.head_start.min(request.budget.nodes.unwrap_or(u64::MAX) / 2);
        let request =
            ProofRequest { depth: claim.goal.plies(), precision: Precision::Weak, head_start, ..request };
        self.search(&Game::starting_at(claim.position), &request, &mut |_| {}).into()
    }
}

impl From<Solution> for Attempt {
    fn from(Solution { verdict, best, nodes }: Solution) -> Self {
        let (reached, missed) = match verdict {
            Verdict::Win { plies } => (Some(plies.map_or(Goal::Win, Goal::WinWithin)), None),
            Verdict::Loss { plies } => (None, Some(plies.map_or(Goal::NoLoss, Goal::Survive))),
            Verdict::Draw => (Some(Goal::NoLoss), Some(Goal::Win)),
            Verdict::Unknown { refuted } => (Some(Goal::Survive(refuted)), Some(Goal::WinWithin(refuted))),
        };
        Self { reached, missed, best, nodes }
    }
}
