//! The best move, with its reason.

use std::ops::ControlFlow;

use super::{
    Reason,
    effect::DoubleThreat,
    judgement::{Judgement, is_worse},
    phrases::place,
};
use crate::{
    engine::{
        Engine, EngineError, Event, Limits,
        limits::Effort,
        proof::play_out,
        root::{Purpose, RootMoves},
        run::Run,
    },
    game::{Game, Move},
    solver::Precision,
    sys::time::Budget,
    value::{MoveValue, Value},
};

/// What finding the move gets of a limit of time, in percent. It gets the whole of a limit of nodes, so that it does just the
/// work of an analysis, and its reason gets this many percent more.
const MOVE_SHARE: u32 = 70;
const REASON_SHARE: u64 = 40;
/// What the move's line gets of what is left. The other moves get the rest.
const LINE_SHARE: u32 = 60;
/// Under a budget without end, the other moves get this many nodes, since some may never be proved.
const NODES_FOR_OTHER_MOVES: u64 = 10_000_000;

/// A move to play, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The best move that was found.
    pub mv: Move,
    /// Its worth to the side that makes it.
    pub value: Value,
    /// The reason, for programs.
    pub reason: Reason,
    /// The reason in English, on one line. Its wording may change.
    pub sentence: String,
}

impl Engine {
    /// The best move, and what is to be learned from it. With no limit it takes up to a second.
    ///
    /// It is a move that [`analyze`](Self::analyze) rates highest at the same limit of nodes or depth.
    ///
    /// ```
    /// use fourfall::{Engine, Game, Limits, Reason, silent};
    ///
    /// let game: Game = "17273".parse()?;
    /// let hint = Engine::new().hint(&game, &Limits::new(), silent)?;
    /// assert_eq!((hint.mv, hint.reason), ("4".parse()?, Reason::Block));
    /// assert!(hint.sentence.contains("d1"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn hint(
        &self,
        game: &Game,
        limits: &Limits,
        mut listener: impl FnMut(Event) -> ControlFlow<()>,
    ) -> Result<Hint, EngineError> {
        limits.refuse_moves()?;
        let run = &mut Run::begin(self, game, limits, Effort::Seconds(1), &mut listener)?;
        let budget = Budget { nodes: run.budget.nodes, ..run.share(MOVE_SHARE) };
        let best = searched(run, game, Purpose::Hint, budget).best_line();
        run.budget.nodes = run.budget.nodes.map(|nodes| nodes.saturating_add(nodes / 100 * REASON_SHARE));
        let (mv, value) = (best.moves[0], best.value);
        let mv = game.blocks().next().filter(|_| value == Value::Loss { plies: Some(2) }).unwrap_or(mv);
        let mut judgement = Judgement::of(game, MoveValue::new(mv, value))?;
        let line = run.within(run.share(LINE_SHARE), |run| play_out(run, game, mv, value.verdict()));
        judgement.follow(line.as_ref().unwrap_or(&best.moves), line.is_some());
        let is_plain = judgement.at_a_glance().is_some() || matches!(value, Value::Loss { .. });
        judgement.is_only_move = !is_plain && is_only_move(run, game, mv, value);
        let ending = line.filter(|_| matches!(value, Value::Win { .. })).and_then(|line| ending(game, &line));
        Ok(Hint { mv, value, reason: judgement.reason(ending), sentence: judgement.sentence() })
    }
}

/// The moves of a game that goes on, once `budget` has been spent on them.
pub(super) fn searched(run: &mut Run, game: &Game, purpose: Purpose, budget: Budget) -> RootMoves {
    let moves: Vec<_> = game.legal_moves().collect();
    let mut root = RootMoves::new(game, &moves, run.engine.strongest_heuristic(game.rules()), purpose);
    run.within(budget, |run| root.improve(run));
    root
}

/// How the side to move wins at the end of `line`, if that has a name.
fn ending(game: &Game, line: &[Move]) -> Option<Reason> {
    let (earlier @ &[first, ..], &[reply, last]) = line.split_last_chunk()? else { return None };
    let (start, winner) = (*game.position(), game.position().turn());
    let position = earlier.iter().fold(start, |position, &mv| position.after(mv));
    if DoubleThreat::of(&position, winner).is_some() {
        return Some(Reason::DoubleThreatAhead);
    }
    let threat = place(&position.after(reply), last)?;
    let stands = start.after(first).threats(winner).contains(&threat);
    (matches!(last, Move::Drop(_)) && reply == last && position.immediate_threats(winner).is_empty())
        .then_some(if stands { Reason::Zugzwang } else { Reason::ZugzwangAhead })
}

/// Whether every other move is proved to have a worse outcome: for a move that is only estimated, a loss.
fn is_only_move(run: &mut Run, game: &Game, mv: Move, value: Value) -> bool {
    game.legal_moves().filter(|&other| other != mv).all(|other| {
        let mut request = run.request(Precision::Weak, run.share(100));
        if request.budget.time.is_none() {
            request.budget.nodes.get_or_insert(NODES_FOR_OTHER_MOVES);
        }
        is_worse(Value::new(run.prove_move(game, other, &request), 0), value)
    })
}
