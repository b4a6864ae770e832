//! Why a move is good or bad: its value beside the best, and play up to a position where the result is plain.

use std::ops::ControlFlow;

use super::{
    judgement::Judgement,
    sequel::{Ending, Sequel},
};
use crate::{
    engine::{Engine, EngineError, Event, Limits, Reason, limits::Effort},
    game::{Game, Move, Player, Threat},
    solver::Plan,
    sys::time::Budget,
    value::{MoveValue, Value},
};

/// What valuing the moves gets, and then choosing among equals, in percent of what is left. The line gets the rest.
const VALUES_SHARE: u32 = 70;
const CHOICE_SHARE: u32 = 30;

/// A move, what it is worth, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// The move that is explained.
    pub mv: Move,
    /// Its worth to the side that makes it.
    pub value: Value,
    /// The best move, which is `mv` if none is better.
    pub best: Move,
    /// The worth of that.
    pub best_value: Value,
    /// The reason, for programs.
    pub reason: Reason,
    /// The reason in English, on one line. Its wording may change.
    pub sentence: String,
    /// Play from `mv` on in which both sides keep the result, up to a finished game, a double threat or a plan. It is
    /// empty if the limits came before such a line was proved.
    pub line: Vec<Move>,
    /// The threats that decide the position at the end of the line.
    pub threats: Vec<(Player, Threat)>,
    /// The plan for that position, if it has one: the winner's, or that of the side that has to hold the draw.
    pub plan: Option<Plan>,
}

impl Engine {
    /// Explains a legal move, or with `None` the best one. With no limit it takes up to a second.
    ///
    /// ```
    /// use fourfall::{Engine, Game, Limits, Reason, silent};
    ///
    /// let game: Game = "445".parse()?;
    /// let why = Engine::new().why(&game, Some("5".parse()?), &Limits::new(), silent)?;
    /// assert_eq!(why.reason, Reason::AllowsDoubleThreat);
    /// assert_eq!((why.line.len(), why.threats.len()), (2, 2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn why(
        &self,
        game: &Game,
        mv: Option<Move>,
        limits: &Limits,
        mut listener: impl FnMut(Event) -> ControlFlow<()>,
    ) -> Result<Explanation, EngineError> {
        limits.refuse_moves()?;
        if game.status().is_over() {
            return Err(EngineError::GameOver);
        }
        game.for_trying_moves().play_all(mv)?;
        let budget = limits.budget(game, self.move_overhead, Effort::Seconds(1));
        // A listener that cancels one of the calls below cancels the rest too.
        let mut listener = |event: Event| {
            if listener(event).is_break() {
                budget.stop.request();
            }
            ControlFlow::Continue(())
        };
        let share = |percent, spent| within(limits, budget.share(percent, spent));

        let analysis = self.analyze(
            game,
            self.strongest_heuristic(game.rules()),
            &share(VALUES_SHARE, 0),
            &mut listener,
        )?;
        let (values, spent) = (&analysis.moves[..], analysis.nodes);
        let top = *values.iter().max_by_key(|each| each.value).ok_or(EngineError::GameOver)?;
        let value_of = |mv| values.iter().copied().find(|each| Some(each.mv) == mv);
        let is_top = |each: &MoveValue| each.value == top.value;
        let mut best = value_of(mv).filter(is_top).unwrap_or(top);
        if mv != Some(best.mv)
            && top.value.is_exact()
            && values.iter().filter(|each| is_top(each)).count() > 1
        {
            // Of several equal moves, people expect to hear of the one that a hint gives.
            let hint = self.hint(game, &share(CHOICE_SHARE, spent), &mut listener)?;
            best = value_of(Some(hint.mv)).filter(is_top).unwrap_or(top);
        }
        let judgement = Judgement { game, asked: value_of(mv).unwrap_or(best), best, values };

        let (MoveValue { mv, value, .. }, mut next) = (judgement.asked, game.for_trying_moves());
        next.play_all([mv])?;
        let mut best_play = vec![mv];
        if value.is_proved() && !next.status().is_over() {
            let found = self.best_line(&next, &share(100, spent), &mut listener)?;
            best_play.extend(found.moves.unwrap_or_else(|| found.solution.best.into_iter().collect()));
        }
        let sequel =
            judgement.burden().and_then(|(player, goal)| Sequel::along(game, &best_play, player, goal));
        let (reason, sentence) = judgement.explain(sequel.as_ref(), best_play.get(1).copied());

        let (line, threats, plan) = sequel.map(evidence).unwrap_or_default();
        Ok(Explanation {
            mv,
            value,
            best: best.mv,
            best_value: best.value,
            reason,
            sentence,
            line,
            threats,
            plan,
        })
    }
}

/// The caller's limits, cut down to a part of them.
fn within(limits: &Limits, part: Budget) -> Limits {
    limits.clone().stop(part.stop).maybe_movetime(part.time).maybe_nodes(part.nodes)
}

fn evidence(sequel: Sequel) -> (Vec<Move>, Vec<(Player, Threat)>, Option<Plan>) {
    let threats = sequel.threats().into_iter().map(|threat| (sequel.player, threat)).collect();
    match sequel.ending {
        Ending::Plan(plan) => (sequel.line, threats, Some(plan)),
        Ending::GameOver | Ending::DoubleThreat(_) => (sequel.line, threats, None),
    }
}
