//! Why a move is good, in words. Nothing here searches: it reads the rules, and a line that was proved elsewhere.

use std::fmt;

use super::{
    phrases::{DoubleThreat, capitalised, doing, how, list, moves, parity, place},
    sequel::Sequel,
};
use crate::{
    game::{Cell, Game, Move, Player, Position, Status, Threat},
    solver::Goal,
    value::Value,
};

/// A win this near is best explained by how it ends; a further one, by there being no other.
const NEAR_PLIES: usize = 9;

/// Why a move is good or bad. It displays as one word, such as `double-threat`.
///
/// The reasons from [`Plan`](Self::Plan) on come only from [`Engine::why`](crate::Engine::why), and those after it are
/// for a move that gives up a win or a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// It completes a line.
    Win,
    /// The other side threatens to complete a line with its next move, and this stops that threat.
    Block,
    /// It makes two threats of which only one can be stopped: both playable, or one right above the other.
    DoubleThreat,
    /// It wins, and best play ends with such a double threat.
    DoubleThreatAhead,
    /// It wins, and best play ends with the other side out of safe moves, dropping right below a threat that stands after it.
    Zugzwang,
    /// The same, but the threat has yet to be made.
    ZugzwangAhead,
    /// It wins, in some other way or by a line that there was no time to find.
    ForcedWin,
    /// The other side could make a double threat with its next move, and after this one cannot.
    Prevent,
    /// Every other move is proved to have a worse outcome, or there is no other.
    OnlyMove,
    /// It holds a proved draw.
    Draw,
    /// It loses, as slowly as can be.
    LongestDefence,
    /// It loses, and is not known to be the slowest loss.
    Defence,
    /// Nothing is proved, and the search likes it best.
    Estimate,
    /// It leads to a [`Plan`](crate::Plan) that wins or holds the draw.
    Plan,
    /// Another move would have completed a line.
    MissedWin,
    /// It leaves the other side a win that it was already threatening.
    MissedBlock,
    /// It lets the other side win at once, as a drop right below a threat does.
    OpensThreat,
    /// It lands right below a threat of the mover's own, which the other side then blocks.
    WastesThreat,
    /// It lets the other side come to a double threat.
    AllowsDoubleThreat,
    /// It lets the other side come to a threat, and a plan that leaves the mover without safe moves.
    AllowsZugzwang,
    /// It lets the other side come to a plan that wins or holds the draw.
    AllowsPlan,
    /// It gives something up in some other way, or by a line that there was no time to find.
    Mistake,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Win => "win",
            Self::Block => "block",
            Self::DoubleThreat => "double-threat",
            Self::DoubleThreatAhead => "double-threat-ahead",
            Self::Zugzwang => "zugzwang",
            Self::ZugzwangAhead => "zugzwang-ahead",
            Self::ForcedWin => "forced-win",
            Self::Prevent => "prevent",
            Self::OnlyMove => "only-move",
            Self::Draw => "draw",
            Self::LongestDefence => "longest-defence",
            Self::Defence => "defence",
            Self::Estimate => "estimate",
            Self::Plan => "plan",
            Self::MissedWin => "missed-win",
            Self::MissedBlock => "missed-block",
            Self::OpensThreat => "opens-threat",
            Self::WastesThreat => "wastes-threat",
            Self::AllowsDoubleThreat => "allows-double-threat",
            Self::AllowsZugzwang => "allows-zugzwang",
            Self::AllowsPlan => "allows-plan",
            Self::Mistake => "mistake",
        })
    }
}

/// The best move of a game that goes on, and its value.
pub struct Explainer<'a> {
    pub game: &'a Game,
    pub mv: Move,
    pub value: Value,
}

type Reasoned = (Reason, String);

/// How the winner of a line gets its line.
enum Finish {
    DoubleThreat(DoubleThreat),
    /// The loser had no threat to stop, and dropped right below this cell.
    Zugzwang(Cell),
    Other(Threat),
}

impl Explainer<'_> {
    /// The reason, if it lies within a move or two.
    pub fn at_a_glance(&self) -> Option<Reasoned> {
        let length = self.game.rules().connect().word();
        let (position, (own, other), doing) = (self.game.position(), self.sides(), self.doing());
        let next = position.after(self.mv);
        match self.game.for_trying_moves().after(self.mv, |next| next.status())? {
            Status::Won(winner) if winner == own => {
                return Some((
                    Reason::Win,
                    format!("{doing} completes {length}: {}.", list(next.winning_cells())),
                ));
            }
            Status::Drawn(_) => return Some((Reason::Draw, format!("{doing} ends the game in a draw."))),
            Status::Won(_) | Status::Turn(_) => {}
        }
        let [dangers, left] = [position, &next].map(|position| position.immediate_threats(other));
        if !dangers.is_empty()
            && (left.is_empty()
                || dangers.contains(&place(position, self.mv)?) && matches!(self.mv, Move::Drop(_)))
        {
            let threat =
                format!("{other} threatens to complete {length} {}", list(dangers.into_iter().map(how)));
            let sentence = match left.first() {
                None => format!("{doing} blocks: {threat}."),
                Some(&still) => {
                    format!("{doing} blocks, but in vain: {threat}, and after it still wins {}.", how(still))
                }
            };
            return Some((Reason::Block, sentence));
        }
        let threats = DoubleThreat::of(&next, own).filter(|_| self.value == Value::Win { plies: Some(3) })?;
        Some((
            Reason::DoubleThreat,
            format!("{doing} threatens {length} {threats}, and {other} cannot stop both."),
        ))
    }

    /// The reason for any other move. `line` is best play from the move to the end of the game.
    pub fn in_depth(&self, line: Option<&[Move]>, is_only_move: impl FnOnce() -> bool) -> Reasoned {
        let length = self.game.rules().connect().word();
        let ((_, other), doing) = (self.sides(), self.doing());
        match self.value {
            Value::Win { .. } => self.win(line, is_only_move),
            Value::Loss { plies: None } => {
                (Reason::Defence, format!("{doing} is as good a try as any: with best play {other} wins."))
            }
            Value::Loss { plies: Some(plies) } => {
                let means = match line.and_then(|line| self.finish(line)) {
                    Some(Finish::DoubleThreat(threats)) => format!(", by threatening {length} {threats}"),
                    Some(Finish::Zugzwang(cell)) => format!(", at {cell}, once no safe move is left"),
                    Some(Finish::Other(threat)) => format!(", {}", how(threat)),
                    None => String::new(),
                };
                let sentence = format!(
                    "{doing} holds out as long as any move: with best play {other} wins in {}{means}.",
                    moves(plies)
                );
                (Reason::LongestDefence, sentence)
            }
            Value::Draw | Value::Estimate { .. } => {
                let (reason, sentence) = self.prevention().unwrap_or_else(|| self.quiet_move(is_only_move()));
                (reason, sentence + &self.cause(line, Goal::NoLoss))
            }
        }
    }

    fn win(&self, line: Option<&[Move]>, is_only_move: impl FnOnce() -> bool) -> Reasoned {
        let length = self.game.rules().connect().word();
        let ((own, other), doing) = (self.sides(), self.doing());
        let wins = self
            .value
            .verdict()
            .plies()
            .map_or("wins".to_owned(), |plies| format!("wins in {}", moves(plies)));
        let (reason, means) = match line.and_then(|line| self.finish(line)) {
            Some(Finish::DoubleThreat(threats)) => (
                Reason::DoubleThreatAhead,
                format!(": with best play, {own} comes to threaten {length} {threats}"),
            ),
            Some(Finish::Zugzwang(cell)) => {
                let threats = self.game.position().after(self.mv).threats(own);
                let (reason, has) = if threats.contains(&Threat::Cell(cell)) {
                    (Reason::Zugzwang, "has")
                } else {
                    (Reason::ZugzwangAhead, "gets")
                };
                let (below, parity) = (Cell { row: cell.row - 1, ..cell }, parity(cell));
                let threat = format!("{own} {has} a threat at {cell}, in an {parity} row");
                (
                    reason,
                    format!(
                        ": with best play, {threat}, and {other} runs out of safe moves, since a drop at {below} opens it"
                    ),
                )
            }
            Some(Finish::Other(threat)) => {
                (Reason::ForcedWin, format!(": with best play, {own} completes {length} {}", how(threat)))
            }
            None => (Reason::ForcedWin, " by force".to_owned()),
        };
        let is_telling = reason == Reason::Zugzwang || line.is_some_and(|line| line.len() <= NEAR_PLIES);
        if !is_telling && is_only_move() {
            (
                Reason::OnlyMove,
                format!("{doing} {wins}, and no other move wins at all.{}", self.cause(line, Goal::Win)),
            )
        } else if !is_telling && matches!(reason, Reason::DoubleThreatAhead | Reason::ForcedWin) {
            // The end of a long win teaches less than the first position where the rest is plain.
            (reason, format!("{doing} {wins} by force.{}", self.cause(line, Goal::Win)))
        } else {
            (reason, format!("{doing} {wins}{means}."))
        }
    }

    /// The sentences in which `why` tells how the mover reaches `goal`, each after a space.
    fn cause(&self, line: Option<&[Move]>, goal: Goal) -> String {
        let sequel = Sequel::along(self.game, line.unwrap_or(&[self.mv]), self.sides().0, goal);
        sequel.filter(|_| self.value.is_proved()).map(|sequel| sequel.outline()).unwrap_or_default()
    }

    fn quiet_move(&self, is_only_move: bool) -> Reasoned {
        let doing = self.doing();
        match (is_only_move, self.value.is_proved()) {
            _ if self.game.legal_moves().len() == 1 => {
                (Reason::OnlyMove, format!("{doing} is the only legal move."))
            }
            (true, true) => {
                (Reason::OnlyMove, format!("{doing} holds the draw, and every other move loses."))
            }
            (true, false) => (Reason::OnlyMove, format!("{doing} is the only hope: every other move loses.")),
            (false, true) => {
                (Reason::Draw, format!("{doing} holds the draw: with best play neither side wins."))
            }
            (false, false) => {
                (Reason::Estimate, format!("{doing} looks best, but that is an estimate and not a proof."))
            }
        }
    }

    pub fn prevention(&self) -> Option<Reasoned> {
        let length = self.game.rules().connect().word();
        let (position, (_, other)) = (self.game.position(), self.sides());
        let (danger, threats) = self.coming_double_threat(&position.passed())?;
        self.coming_double_threat(&position.after(self.mv)).is_none().then(|| {
            let sentence = format!(
                "{} prevents a double threat: {}, {other} would threaten {length} {threats}.",
                self.doing(),
                with(danger)
            );
            (Reason::Prevent, sentence)
        })
    }

    /// A move with which the side to move makes a double threat and leaves no win to the other, and those threats.
    fn coming_double_threat(&self, position: &Position) -> Option<(Threat, DoubleThreat)> {
        position.moves().into_iter().find_map(|mv| {
            let next = position.after(mv);
            let is_safe = next.winner().is_none() && next.immediate_threats(next.turn()).is_empty();
            Some((place(position, mv)?, DoubleThreat::of(&next, position.turn()).filter(|_| is_safe)?))
        })
    }

    fn finish(&self, line: &[Move]) -> Option<Finish> {
        let (earlier, &[reply, last]) = line.split_last_chunk()?;
        let position = earlier.iter().fold(*self.game.position(), |position, &mv| position.after(mv));
        let winner = position.turn().opponent();
        if let Some(threats) = DoubleThreat::of(&position, winner).filter(|_| !earlier.is_empty()) {
            return Some(Finish::DoubleThreat(threats));
        }
        Some(match place(&position.after(reply), last)? {
            Threat::Cell(cell) if reply == last && position.immediate_threats(winner).is_empty() => {
                Finish::Zugzwang(cell)
            }
            threat => Finish::Other(threat),
        })
    }

    fn sides(&self) -> (Player, Player) {
        let own = self.game.position().turn();
        (own, own.opponent())
    }

    /// The move, as the subject of a sentence.
    fn doing(&self) -> String {
        capitalised(doing(self.game.position(), self.mv))
    }
}

fn with(threat: Threat) -> String {
    if let Threat::Cell(cell) = threat { format!("with a drop at {cell}") } else { how(threat) }
}
