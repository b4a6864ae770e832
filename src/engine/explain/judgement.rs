//! What is known of a move, and which kind of reason that makes.

use super::{
    effect::{DoubleThreat, Effect, above},
    reason::Reason,
    sequel::{Ending, Sequel},
};
use crate::{
    engine::EngineError,
    game::{Game, Move, Status, Threat},
    solver::Goal,
    value::{MoveValue, Value},
};

/// One move of a game that goes on, among the others.
pub struct Judgement<'a> {
    pub game: &'a Game,
    pub asked: MoveValue,
    pub best: MoveValue,
    /// Every legal move, where the move is not just the best.
    pub values: &'a [MoveValue],
    /// Whether every other move is proved to have a worse outcome.
    pub is_only_move: bool,
    pub effect: Effect,
    /// The other side's best answer, or its likeliest.
    pub reply: Option<Effect>,
    pub is_reply_proved: bool,
    pub sequel: Option<Sequel>,
}

/// Whether `value` is proved to have a worse outcome than `best`. Beside an estimate, only a loss is.
pub fn is_worse(value: Value, best: Value) -> bool {
    matches!(
        (value, best),
        (Value::Loss { .. }, Value::Win { .. } | Value::Draw | Value::Estimate { .. })
            | (Value::Draw, Value::Win { .. })
    )
}

impl<'a> Judgement<'a> {
    /// Of the best move, with nothing known of what follows.
    pub fn of(game: &'a Game, asked: MoveValue) -> Result<Self, EngineError> {
        let effect = Effect::play(&mut game.for_trying_moves(), asked.mv).ok_or(EngineError::GameOver)?;
        let (best, values, reply, sequel) = (asked, &[], None, None);
        Ok(Self {
            game,
            asked,
            best,
            values,
            is_only_move: false,
            effect,
            reply,
            is_reply_proved: false,
            sequel,
        })
    }

    /// Takes in the play from the move on, which is best play if it `is_proved`.
    pub fn follow(&mut self, line: &[Move], is_proved: bool) {
        let (own, other, _) = self.effect.terms;
        let (player, goal) = match self.asked.value {
            Value::Win { .. } => (own, Goal::Win),
            Value::Loss { .. } => (other, Goal::Win),
            _ => (if self.gives_something_up() { other } else { own }, Goal::NoLoss),
        };
        let proved = if is_proved { line } else { &[self.asked.mv] };
        self.sequel = Sequel::along(self.game, proved, player, goal).filter(|_| self.asked.value.is_proved());
        let reply = self.sequel.as_ref().and_then(|sequel| sequel.line.get(1)).or(line.get(1));
        let mut next = self.game.for_trying_moves();
        self.reply = next.play(self.asked.mv).ok().and(reply).and_then(|&mv| Effect::play(&mut next, mv));
        self.is_reply_proved = is_proved;
    }

    pub fn gives_something_up(&self) -> bool {
        is_worse(self.asked.value, self.best.value)
    }

    pub fn is_slowest_loss(&self) -> bool {
        let is_no_slower = |each: &MoveValue| each.value.is_exact() && each.value <= self.asked.value;
        matches!(self.asked.value, Value::Loss { plies: Some(_) }) && self.values.iter().all(is_no_slower)
    }

    /// `ending` names the way in which the move's line ends.
    pub fn reason(&self, ending: Option<Reason>) -> Reason {
        if self.gives_something_up() {
            return self.fault(ending);
        }
        let value = self.asked.value;
        self.at_a_glance().unwrap_or_else(|| match (value, ending) {
            _ if self.is_slowest_loss() => Reason::LongestDefence,
            (Value::Loss { .. }, _) => Reason::Defence,
            (Value::Draw | Value::Estimate { .. }, _) if self.effect.prevented().is_some() => Reason::Prevent,
            (_, Some(ending)) => ending,
            _ if self.is_only_move => Reason::OnlyMove,
            (Value::Win { .. }, _) => Reason::ForcedWin,
            (Value::Draw, _) => Reason::Draw,
            (Value::Estimate { .. }, _) => Reason::Estimate,
        })
    }

    /// The reason for a good move, if it lies within a move or two.
    pub fn at_a_glance(&self) -> Option<Reason> {
        let Effect { after, status, terms: (own, ..), .. } = self.effect;
        match status {
            Status::Won(winner) => (winner == own).then_some(Reason::Win),
            Status::Drawn(_) => Some(Reason::Draw),
            _ if self.effect.blocked().is_some() => Some(Reason::Block),
            _ if self.asked.value != (Value::Win { plies: Some(3) }) => None,
            _ => DoubleThreat::of(&after, own).and(Some(Reason::DoubleThreat)),
        }
    }

    /// The way in which the sequel ends, if that has a name.
    pub fn ending(&self) -> Option<Reason> {
        let sequel = self.sequel.as_ref()?;
        let (threats, standing) = (sequel.threats(), self.effect.after.threats(sequel.player));
        match &sequel.ending {
            Ending::DoubleThreat(_) => Some(Reason::DoubleThreatAhead),
            _ if threats.iter().any(|threat| standing.contains(threat)) => Some(Reason::Zugzwang),
            _ if !threats.is_empty() => Some(Reason::ZugzwangAhead),
            Ending::Plan(plan) if !plan.parts.is_empty() => Some(Reason::Plan),
            _ => None,
        }
    }

    /// The win that the other side has at once after the move, and whether it had that before.
    pub fn exposure(&self) -> Option<(Threat, bool)> {
        let Effect { before, after, status, terms: (_, other, _), .. } = self.effect;
        let threat = self
            .reply
            .as_ref()
            .filter(|reply| reply.status == Status::Won(other))
            .and_then(|reply| reply.place);
        let threat =
            threat.or(after.immediate_threats(other).first().copied()).filter(|_| !status.is_over())?;
        Some((threat, before.immediate_threats(other).contains(&threat)))
    }

    fn fault(&self, ending: Option<Reason>) -> Reason {
        let Effect { place, before, status, terms: (own, other, _), .. } = self.effect;
        let is_wasted = |cell| {
            before.threats(own).contains(&above(cell))
                && self.reply.as_ref().is_some_and(|reply| reply.place == Some(above(cell)))
        };
        match (self.exposure(), ending) {
            _ if self.best.value == (Value::Win { plies: Some(1) }) => Reason::MissedWin,
            _ if status == Status::Won(other) => Reason::OpensThreat,
            (Some((_, true)), _) => Reason::MissedBlock,
            (Some((_, false)), _) => Reason::OpensThreat,
            _ if matches!(place, Some(Threat::Cell(cell)) if is_wasted(cell)) => Reason::WastesThreat,
            (_, Some(Reason::DoubleThreatAhead)) => Reason::AllowsDoubleThreat,
            (_, Some(Reason::Zugzwang | Reason::ZugzwangAhead)) => Reason::AllowsZugzwang,
            (_, Some(_)) => Reason::AllowsPlan,
            (_, None) => Reason::Mistake,
        }
    }
}
