//! A judgement in a learner's words: what the move or its reply does on the board, where that leads, and what was better.

use super::{
    effect::{Effect, above},
    judgement::{Judgement, is_worse},
    outlook::outlook,
    phrases::{how, name, place, sentence},
    sequel::NEAR_PLIES,
};
use crate::{
    game::Threat,
    value::{MoveValue, Value, Wdl},
};

/// An estimate that is this many points in a hundred behind the best move is explained as a mistake is.
const DOUBTFUL_POINTS: u16 = 15;
/// A longer sentence leaves out what the reply does, and keeps where that leads.
const MOST_WORDS: usize = 42;
const TOO_DEEP: &str = "the reason is too deep to see";

impl Judgement<'_> {
    pub fn sentence(&self) -> String {
        let (value, subject) = (self.asked.value, name(self.effect.place));
        let is_bad = matches!(value, Value::Loss { .. }) || self.is_mistake();
        let parts = match self.effect.finish() {
            _ if self.best.value == (Value::Win { plies: Some(1) }) && value != self.best.value => {
                let (best, length) = (self.name(self.best), self.effect.terms.2);
                vec![Some(format!("{subject} {}, when {best} completes {length} at once", self.worth()))]
            }
            Some(finish) if self.effect.status.is_over() || !is_bad => {
                vec![Some(format!("{subject} {finish}")), self.alternative(None)]
            }
            _ if is_bad => self.criticism(subject),
            _ => self.praise(subject),
        };
        Vec::from_iter(parts.into_iter().flatten().map(sentence)).join(" ")
    }

    /// For a move that is as good as any, or nearly.
    fn praise(&self, subject: String) -> Vec<Option<String>> {
        let (effect, value) = (&self.effect, self.asked.value);
        let (tactic, outlook) = (effect.tactic(), self.outlook(effect, 0));
        let is_deep =
            tactic.is_none() && outlook.is_none() && matches!(value, Value::Win { .. }) && is_far(value);
        let reach = (effect.reach() > 1 && outlook.is_none())
            .then(|| format!("lies in {} open lines", effect.reach()));
        let deed = tactic
            .or(if outlook.is_some() { effect.forcing() } else { effect.strategy() })
            .or(reach)
            .map(|deed| format!(" {deed}. It"));
        let only = match value {
            _ if self.game.legal_moves().len() == 1 => ", and is the only legal move",
            Value::Win { .. } if self.is_only_move => ", and no other move wins",
            _ if self.is_only_move => ", and every other move loses",
            _ => "",
        };
        let head = format!("{subject}{} {}{only}", deed.unwrap_or_default(), self.worth());
        let reply = self.reply.as_ref().filter(|_| !value.is_proved()).map(|reply| self.answer(reply));
        vec![Some(head), outlook, reply, is_deep.then(|| TOO_DEEP.into()), self.alternative(None)]
    }

    /// For a move that loses, or gives up much.
    fn criticism(&self, subject: String) -> Vec<Option<String>> {
        let (effect, value, (_, other, length)) = (&self.effect, self.asked.value, self.effect.terms);
        let is_lost = matches!(self.best.value, Value::Loss { .. });
        let reply = self.reply.as_ref();
        let (harm, finish) = (effect.harm().filter(|_| !is_lost), reply.and_then(Effect::finish));
        let outlook = reply.filter(|_| finish.is_none()).and_then(|reply| self.outlook(reply, 1));
        let is_shown = finish.is_some() || outlook.is_some() || self.exposure().is_some();
        let is_brief = matches!(value, Value::Loss { .. }) && (is_shown || is_far(value) && !is_lost);
        let worth = if is_brief { "loses".into() } else { self.worth() };
        let verdict = match effect.blocked() {
            _ if !is_lost => worth,
            Some(_) if self.exposure().is_some() => "blocks, but in vain".into(),
            Some(_) => format!("blocks, but {worth}, as every move does"),
            None if self.is_slowest_loss() && self.exposure().is_none() => {
                format!("holds out longest, but {worth}")
            }
            None => format!("{worth}, as every move does"),
        };
        if let Some((threat, is_old)) = self.exposure() {
            let lets =
                if is_old { format!("leaves {other} free") } else { format!("opens the way for {other}") };
            let head = format!("{subject} {verdict}: it {lets} to complete {length} {}", how(threat));
            return vec![Some(head), self.alternative(None)];
        }
        let tactic = finish.or_else(|| reply?.tactic());
        let is_told = harm.is_some() || tactic.is_some() || outlook.is_some();
        // Where the reply shows nothing, the lesson may be in the move that was missed.
        let better = Effect::play(&mut self.game.for_trying_moves(), self.better().mv)
            .filter(|_| !is_told && !is_lost);
        let missed = better.as_ref().filter(|better| better.prevented().and(effect.prevented()).is_none());
        let missed = missed.and_then(|better| better.finish().or(better.tactic()));
        let missed = missed.filter(|missed| Some(missed) != effect.tactic().as_ref());
        let is_open = !is_told && missed.is_none();
        let deed = tactic.or_else(|| if is_open { reply?.strategy() } else { reply?.forcing() });
        // A key cell with a use is lesson enough.
        let is_deep =
            is_open && value.is_proved() && is_far(value) && self.key().and(deed.as_ref()).is_none();
        let wider = |better: &Effect| {
            let (more, less) = (better.reach(), effect.reach());
            (more > less + 1 && less > 0).then(|| format!("lies in {more} open lines, not {less}"))
        };
        let better = better.filter(|_| deed.is_none() && self.key().is_none());
        let missed = missed.or(better.and_then(|better| wider(&better).or(better.strategy())));
        let mut parts = vec![
            Some(format!("{subject} {verdict}{}", joined(": it", harm))),
            reply.map(|reply| self.answer(reply) + &joined(", which", deed)),
            outlook,
            self.alternative(missed),
            is_deep.then(|| TOO_DEEP.into()),
        ];
        if parts.iter().flatten().flat_map(|part| part.split(' ')).count() > MOST_WORDS {
            parts[1] = reply.map(|reply| self.answer(reply));
        }
        parts
    }

    fn outlook(&self, effect: &Effect, index: usize) -> Option<String> {
        outlook(self.sequel.as_ref().filter(|sequel| sequel.player == effect.terms.0)?, effect, index)
    }

    fn worth(&self) -> String {
        let (value, own) = (self.asked.value, self.effect.terms.0);
        match (value, value.verdict().moves_to_end()) {
            (Value::Win { .. }, Some(moves)) => format!("wins in {moves} moves"),
            (Value::Win { .. }, None) => "leads to a forced win".into(),
            (Value::Loss { .. }, Some(moves @ 2..)) => format!("loses in {moves} moves"),
            (Value::Loss { .. }, _) => "loses".into(),
            (Value::Draw, _) if self.best.value > value => "only draws".into(),
            (Value::Draw, _) => "holds the draw".into(),
            (Value::Estimate { .. }, _) => format!("gives {own} an estimated {}% chance", value.percent()),
        }
    }

    fn answer(&self, reply: &Effect) -> String {
        let (side, may) = (reply.terms.0, if self.is_reply_proved { "" } else { " probably" });
        match (reply.place, self.effect.place) {
            _ if self.key().is_some() => format!("{side}{may} takes the key cell, {}", name(reply.place)),
            (Some(upper), Some(Threat::Cell(lower))) if upper == above(lower) => {
                format!("{side}{may} answers on top, at {upper}")
            }
            _ => format!("{side}{may} answers {}", how(reply.place)),
        }
    }

    /// What was better, if anything was. `deed` is what that does.
    fn alternative(&self, deed: Option<String>) -> Option<String> {
        let (value, better) = (self.asked.value, self.better());
        let are_exact = value.is_exact() && better.value.is_exact();
        let gain = match (value, better.value) {
            _ if better.value <= value => None,
            (Value::Win { .. }, _) => are_exact.then(|| "wins sooner".into()),
            (_, Value::Loss { .. }) => are_exact.then(|| "holds out longer".into()),
            (_, Value::Win { .. }) => Some("keeps the win".into()),
            (_, Value::Draw) => Some("holds the draw".into()),
            (_, more) => {
                (more.percent() > value.percent()).then(|| format!("gives about {}%", more.percent()))
            }
        }?;
        let (name, deed) = (self.name(better), deed.map(|deed| deed + ", and ").unwrap_or_default());
        Some(
            self.key().map_or(format!("instead, {name} {deed}{gain}"), |_| {
                format!("taking {name} first {deed}{gain}")
            }),
        )
    }

    fn is_mistake(&self) -> bool {
        self.gives_something_up() || self.asked.value.percent() + DOUBTFUL_POINTS <= self.best.value.percent()
    }

    /// A move that avoids the mistake by taking the very cell that the reply takes.
    fn key(&self) -> Option<MoveValue> {
        let is_open = self.is_mistake() && self.exposure().is_none();
        let cell = self.reply.as_ref()?.place.filter(|place| is_open && matches!(place, Threat::Cell(_)))?;
        let key = *self.values.iter().find(|each| place(&self.effect.before, each.mv) == Some(cell))?;
        let are_proved = key.value.is_proved() && self.best.value.is_proved();
        (key == self.best || are_proved && !is_worse(key.value, self.best.value)).then_some(key)
    }

    fn better(&self) -> MoveValue {
        self.key().unwrap_or(self.best)
    }

    fn name(&self, each: MoveValue) -> String {
        name(place(&self.effect.before, each.mv))
    }
}

fn joined(joint: &str, words: Option<String>) -> String {
    words.map(|words| format!("{joint} {words}")).unwrap_or_default()
}

impl Value {
    /// The points to expect, in percent, where a draw counts half. Only a proof is ever 0 or 100.
    pub(crate) fn percent(self) -> u16 {
        match self {
            Self::Win { .. } => 100,
            Self::Loss { .. } => 0,
            Self::Draw => 50,
            Self::Estimate { cp, .. } => ((Wdl::new(cp, 0).points() + 5) / 10).clamp(1, 99),
        }
    }
}

/// Whether the game is not known to end within a few moves.
fn is_far(value: Value) -> bool {
    value.verdict().plies().is_none_or(|plies| plies as usize > NEAR_PLIES + 1)
}
