//! What to say of a move, once its value, the best move and its sequel are known.

use super::{
    phrases::{capitalised, doing, how, moves, place},
    reason::{Explainer, Reason},
    sequel::{Ending, Sequel},
};
use crate::{
    game::{Cell, Game, Move, Player, Threat},
    solver::Goal,
    value::{MoveValue, Value},
};

/// One move of a game that goes on, among the others.
pub struct Judgement<'a> {
    pub game: &'a Game,
    pub asked: MoveValue,
    pub best: MoveValue,
    /// Every legal move.
    pub values: &'a [MoveValue],
}

/// Whether `value` is proved to have a worse outcome than `best`. Beside an estimate, only a loss is.
fn is_worse(value: Value, best: Value) -> bool {
    matches!(
        (value, best),
        (Value::Loss { .. }, Value::Win { .. } | Value::Draw | Value::Estimate { .. })
            | (Value::Draw, Value::Win { .. })
    )
}

impl Judgement<'_> {
    /// The side whose result the sequel has to show, and what that result is.
    pub fn burden(&self) -> Option<(Player, Goal)> {
        let own = self.game.position().turn();
        match self.asked.value {
            Value::Win { .. } => Some((own, Goal::Win)),
            Value::Loss { .. } => Some((own.opponent(), Goal::Win)),
            Value::Draw if self.gives_something_up() => Some((own.opponent(), Goal::NoLoss)),
            Value::Draw => Some((own, Goal::NoLoss)),
            Value::Estimate { .. } => None,
        }
    }

    /// The reason and the sentence. `reply` is the other side's best answer, if that is known.
    pub fn explain(&self, sequel: Option<&Sequel>, reply: Option<Move>) -> (Reason, String) {
        let (reason, sentence) = if self.gives_something_up() {
            self.fault(sequel, sequel.and_then(|sequel| sequel.line.get(1).copied()).or(reply))
        } else {
            self.merit(sequel)
        };
        (reason, capitalised(sentence))
    }

    fn gives_something_up(&self) -> bool {
        is_worse(self.asked.value, self.best.value)
    }

    /// For a move that keeps the result, or that is not known to give it up.
    fn merit(&self, sequel: Option<&Sequel>) -> (Reason, String) {
        let MoveValue { mv, value, .. } = self.asked;
        let explainer = Explainer { game: self.game, mv, value };
        let rest = sequel.map(|sequel| sequel.describe(1)).unwrap_or_default();
        let prevention =
            || explainer.prevention().filter(|_| matches!(value, Value::Draw | Value::Estimate { .. }));
        match explainer.at_a_glance().or_else(prevention) {
            Some((reason @ (Reason::Block | Reason::Prevent), sentence)) => {
                (reason, format!("{sentence} It {}.{rest}", self.achievement()))
            }
            Some(plain) => plain,
            None => (self.cause(sequel), format!("{} {}.{rest}", self.doing(mv), self.achievement())),
        }
    }

    /// What the move achieves, as in `wins in 5 moves, and no other move wins`.
    fn achievement(&self) -> String {
        let (value, best) = (self.asked.value, self.doing(self.best.mv));
        let other = self.game.position().turn().opponent();
        let within = |value: Value| value.verdict().plies().map(|plies| format!(" in {}", moves(plies)));
        let length = within(value).unwrap_or_default();
        let is_second_best = value.is_exact() && self.best.value.is_exact() && value != self.best.value;
        match value {
            Value::Win { .. } if is_second_best => {
                format!("wins{length}, though {best} wins{}", within(self.best.value).unwrap_or_default())
            }
            Value::Win { .. } if self.is_only_move() => format!("wins{length}, and no other move wins"),
            Value::Win { .. } => format!("wins{length}"),
            Value::Loss { .. } if is_second_best => {
                format!("lets {other} win{length}; every move loses, but {best} holds out longer")
            }
            Value::Loss { .. } => format!("loses, as every move does: {other} wins{length}"),
            Value::Draw if self.is_only_move() => "holds the draw, and no other move does".to_owned(),
            Value::Draw => "holds the draw".to_owned(),
            Value::Estimate { .. } => match self.best.value {
                Value::Win { .. } => format!("is not proved to win, and {best} is"),
                _ if self.is_only_move() => "is the only move that is not proved to lose".to_owned(),
                top if top > value => {
                    format!("looks worse than {best}, but that is an estimate and not a proof")
                }
                _ => "looks best, but that is an estimate and not a proof".to_owned(),
            },
        }
    }

    fn cause(&self, sequel: Option<&Sequel>) -> Reason {
        let MoveValue { mv, value, .. } = self.asked;
        let threats = sequel.map(Sequel::threats).unwrap_or_default();
        let standing = self.game.position().after(mv).threats(self.game.position().turn());
        match (value, sequel.map(|sequel| &sequel.ending)) {
            (Value::Loss { plies: Some(_) }, _)
                if self.values.iter().all(|each| each.value.is_exact() && each.value <= value) =>
            {
                Reason::LongestDefence
            }
            (Value::Loss { .. }, _) => Reason::Defence,
            (_, Some(Ending::DoubleThreat(_))) => Reason::DoubleThreatAhead,
            _ if threats.iter().any(|threat| standing.contains(threat)) => Reason::Zugzwang,
            _ if !threats.is_empty() => Reason::ZugzwangAhead,
            (_, Some(Ending::Plan(plan))) if !plan.parts.is_empty() => Reason::Plan,
            _ if self.is_only_move() => Reason::OnlyMove,
            (Value::Win { .. }, _) => Reason::ForcedWin,
            (Value::Draw, _) => Reason::Draw,
            (Value::Estimate { .. }, _) => Reason::Estimate,
        }
    }

    fn is_only_move(&self) -> bool {
        self.values.iter().all(|each| each.mv == self.asked.mv || is_worse(each.value, self.asked.value))
    }

    /// For a move that gives something up.
    fn fault(&self, sequel: Option<&Sequel>, reply: Option<Move>) -> (Reason, String) {
        let (position, mv) = (self.game.position(), self.asked.mv);
        let (played, best, other) = (self.doing(mv), self.doing(self.best.mv), position.turn().opponent());
        let head = match (self.best.value, self.asked.value) {
            (Value::Win { plies: Some(1) }, _) => {
                format!(
                    "{played} misses the win, since {best} completes {}",
                    position.rules().connect().word()
                )
            }
            (Value::Win { .. }, Value::Draw) => format!("{played} only draws, where {best} wins"),
            (Value::Win { .. }, _) => format!("{played} loses, where {best} wins"),
            (Value::Draw, _) => format!("{played} loses, where {best} draws"),
            _ => format!("{played} loses, so {best} is the better try"),
        };
        let (reason, detail) = match (self.tactic(reply), reply) {
            (Some((reason @ Reason::WastesThreat, tactic)), _) => (reason, format!(": {tactic}.")),
            (Some((reason, tactic)), _) => return (self.unless_missed(reason), format!("{head}: {tactic}.")),
            (None, Some(reply)) => {
                (allowed(sequel), format!(": {other} replies with {}.", doing(&position.after(mv), reply)))
            }
            (None, None) => (allowed(sequel), ".".to_owned()),
        };
        let rest = sequel.map(|sequel| sequel.describe(2)).unwrap_or_default();
        (self.unless_missed(reason), format!("{head}{detail}{rest}"))
    }

    fn unless_missed(&self, reason: Reason) -> Reason {
        if self.best.value == (Value::Win { plies: Some(1) }) { Reason::MissedWin } else { reason }
    }

    /// A fault that shows by the next move.
    fn tactic(&self, reply: Option<Move>) -> Option<(Reason, String)> {
        let (position, mv) = (self.game.position(), self.asked.mv);
        let (own, other, next) = (position.turn(), position.turn().opponent(), position.after(mv));
        let length = position.rules().connect().word();
        if next.winner() == Some(other) {
            return Some((Reason::OpensThreat, format!("the falling discs complete {length} for {other}")));
        }
        let answer = place(&next, reply?)?;
        if next.after(reply?).winner() == Some(other) {
            return Some(if position.immediate_threats(other).contains(&answer) {
                (Reason::MissedBlock, format!("it leaves {other} free to complete {length} {}", how(answer)))
            } else {
                (
                    Reason::OpensThreat,
                    format!("it opens the way for {other} to complete {length} {}", how(answer)),
                )
            });
        }
        let Some(Threat::Cell(cell)) = place(position, mv) else { return None };
        let above = Threat::Cell(Cell { row: cell.row + 1, ..cell });
        (answer == above && position.threats(own).contains(&above)).then(|| {
            let tactic =
                format!("it lands right below {own}'s own threat, which {other} then blocks {}", how(above));
            (Reason::WastesThreat, tactic)
        })
    }

    fn doing(&self, mv: Move) -> String {
        doing(self.game.position(), mv)
    }
}

/// What a move lets the other side do in the end.
fn allowed(sequel: Option<&Sequel>) -> Reason {
    match sequel.map(|sequel| (&sequel.ending, sequel.threats())) {
        Some((Ending::DoubleThreat(_), _)) => Reason::AllowsDoubleThreat,
        Some((Ending::Plan(_), threats)) if !threats.is_empty() => Reason::AllowsZugzwang,
        Some((Ending::Plan(plan), _)) if !plan.parts.is_empty() => Reason::AllowsPlan,
        _ => Reason::Mistake,
    }
}
