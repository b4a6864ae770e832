//! Why a move is good or bad: its value beside the best, and play up to a position where the result is plain.

use std::ops::ControlFlow;

use super::{
    hint::searched,
    judgement::{Judgement, is_worse},
    sequel::{Ending, Sequel},
};
use crate::{
    engine::{
        Engine, EngineError, Event, Limits, Reason, limits::Effort, proof::play_out, root::Purpose, run::Run,
    },
    game::{Game, Move, Player, Threat},
    solver::Plan,
    value::{MoveValue, Value},
};

/// What valuing the moves gets, then choosing among equals, and then each try at the line, in percent of what is left.
const VALUES_SHARE: u32 = 70;
const CHOICE_SHARE: u32 = 30;
const LINE_SHARE: u32 = 60;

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
    /// The reason in English, on one line, in terms of what is on the board. Its wording may change.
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
        let run = &mut Run::begin(self, game, limits, Effort::Seconds(1), &mut listener)?;
        game.for_trying_moves().play_all(mv)?;
        let values = &searched(run, game, Purpose::Values, run.share(VALUES_SHARE)).values();
        let top = *values.iter().max_by_key(|each| each.value).ok_or(EngineError::GameOver)?;
        let value_of = |mv| values.iter().copied().find(|each| Some(each.mv) == mv);
        let is_top = |each: &MoveValue| each.value == top.value;
        let mut best = value_of(mv).filter(is_top).unwrap_or(top);
        if mv != Some(best.mv)
            && top.value.is_exact()
            && values.iter().filter(|each| is_top(each)).count() > 1
        {
            // Of several equal moves, people expect to hear of the one that a hint gives.
            let hinted = searched(run, game, Purpose::Hint, run.share(CHOICE_SHARE)).best_line().moves[0];
            best = value_of(Some(hinted)).filter(is_top).unwrap_or(top);
        }
        let asked = value_of(mv).unwrap_or(best);
        let is_only_move = values.iter().all(|each| each.mv == asked.mv || is_worse(each.value, asked.value));
        let mut judgement = Judgement { best, values, is_only_move, ..Judgement::of(game, asked)? };
        follow(run, &mut judgement);

        let (reason, sentence) = (judgement.reason(judgement.ending()), judgement.sentence());
        let (line, threats, plan) = judgement.sequel.map(evidence).unwrap_or_default();
        let (MoveValue { mv, value, .. }, best_value) = (asked, best.value);
        Ok(Explanation { mv, value, best: best.mv, best_value, reason, sentence, line, threats, plan })
    }
}

/// Finds best play after the move, or failing that the reply alone.
fn follow(run: &mut Run, judgement: &mut Judgement) {
    let (game, asked @ MoveValue { mv, value, .. }) = (judgement.game, judgement.asked);
    if asked.line().len() > 1 {
        return judgement.follow(asked.line(), false);
    }
    if let Some(line) = run.within(run.share(LINE_SHARE), |run| play_out(run, game, mv, value.verdict())) {
        return judgement.follow(&line, true);
    }
    let mut next = game.for_trying_moves();
    if next.play(mv).is_ok() && !next.status().is_over() {
        let reply = searched(run, &next, Purpose::Move, run.share(LINE_SHARE)).best_line();
        let rest = play_out(run, &next, reply.moves[0], reply.value.verdict());
        let line = [vec![mv], rest.unwrap_or(vec![reply.moves[0]])].concat();
        judgement.follow(&line, value.is_proved() && reply.value.is_proved());
    }
}

fn evidence(sequel: Sequel) -> (Vec<Move>, Vec<(Player, Threat)>, Option<Plan>) {
    let threats = sequel.threats().into_iter().map(|threat| (sequel.player, threat)).collect();
    match sequel.ending {
        Ending::Plan(plan) => (sequel.line, threats, Some(plan)),
        Ending::GameOver | Ending::DoubleThreat(_) => (sequel.line, threats, None),
    }
}
