//! Following a move to the first position where the rest is plain, and saying what makes it so.

use super::phrases::{DoubleThreat, capitalised, how, list, moves, parity, place};
use crate::{
    game::{Cell, Game, Move, Player, Position, Status, Threat},
    solver::{Goal, Plan, PlanRule, find_plan},
};

/// A win that is this near is shown as it is, and not traded for a slower plan.
const NEAR_PLIES: usize = 7;
/// A sentence names no more moves than this.
const MOST_MOVES_TO_NAME: usize = 5;

/// Play from a move on, in which both sides keep the result.
pub struct Sequel {
    /// It starts with the move itself.
    pub line: Vec<Move>,
    pub ending: Ending,
    /// The side whose result has to be shown: the winner, or the side that has to hold the draw.
    pub player: Player,
    goal: Goal,
    start: Position,
    end: Position,
}

/// What makes a position plain.
pub enum Ending {
    GameOver,
    DoubleThreat(DoubleThreat),
    Plan(Plan),
}

impl Sequel {
    /// Follows `best_play` until `player` can make the rest plain, if need be with another move that reaches its `goal`.
    pub fn along(game: &Game, best_play: &[Move], player: Player, goal: Goal) -> Option<Self> {
        let (start, mut game) = (*game.position(), game.for_trying_moves());
        for (index, &best) in best_play.iter().enumerate() {
            let may_deviate = index > 0
                && game.position().turn() == player
                && (goal == Goal::NoLoss || best_play.len() - index > NEAR_PLIES);
            let others = game.legal_moves().filter(|_| may_deviate);
            let plain = [best]
                .into_iter()
                .chain(others)
                .find_map(|mv| Some((mv, game.after(mv, |next| Ending::of(next, player, goal))??)));
            let Some((mv, ending)) = plain else {
                game.play(best).ok()?;
                continue;
            };
            game.play(mv).ok()?;
            return Some(Self {
                line: game.moves().collect(),
                ending,
                player,
                goal,
                start,
                end: *game.position(),
            });
        }
        None
    }

    /// The threats that decide the last position.
    pub fn threats(&self) -> Vec<Threat> {
        match &self.ending {
            Ending::GameOver => Vec::new(),
            Ending::DoubleThreat(double) => double.threats.to_vec(),
            Ending::Plan(plan) => {
                self.claimed_threats(plan, self.player).into_iter().map(Threat::Cell).collect()
            }
        }
    }

    /// A sentence or two on the last position, each after a space. The first `told` moves need not be named again.
    pub fn describe(&self, told: usize) -> String {
        self.describe_with(told, true)
    }

    /// As [`Self::describe`], for a reader who is not shown the line, and so has no use for the details of a far plan.
    pub fn outline(&self) -> String {
        self.describe_with(1, self.line.len() == 1)
    }

    fn describe_with(&self, told: usize, is_detailed: bool) -> String {
        let (player, other) = (self.player, self.player.opponent());
        let length = self.start.rules().connect().word();
        let (clause, untold) = match &self.ending {
            Ending::GameOver => {
                let Some(threat) =
                    self.places().last().flatten().filter(|_| self.end.winner() == Some(player))
                else {
                    return String::new();
                };
                (format!("{player} completes {length} {}.", how(threat)), told..self.line.len() - 1)
            }
            Ending::DoubleThreat(threats) => (
                format!("{player} threatens {length} {threats}, and {other} cannot stop both."),
                told..self.line.len(),
            ),
            Ending::Plan(plan) => (self.describe_plan(plan, is_detailed), told..self.line.len()),
        };
        let names = self.places().take(untold.end).skip(told).flatten().map(|place| match place {
            Threat::Cell(cell) => cell.to_string(),
            Threat::Pop(column) => format!("the pop of {}", Cell { column, row: 0 }),
        });
        match untold.len() {
            0 => format!(" Then {clause}"),
            1..=MOST_MOVES_TO_NAME => format!(" After {}, for example, {clause}", list(names)),
            count => format!(" In one line of sound play, {} later, {clause}", moves(count as u32)),
        }
    }

    fn describe_plan(&self, plan: &Plan, is_detailed: bool) -> String {
        let (player, other) = (self.player, self.player.opponent());
        let length = self.start.rules().connect().word();
        let (means, threats) =
            (means(plan, self.end.size().columns() as usize), self.claimed_threats(plan, player));
        let needed = |line: &[Cell]| {
            Vec::from_iter(line.iter().copied().filter(|&cell| self.end.disc_at(cell).is_none()))
        };
        let awaited = plan.with_rule(PlanRule::Aftereven).map(needed).min_by_key(Vec::len);
        let (gist, detail) = match (threats.iter().min_by_key(|cell| cell.row), awaited) {
            (Some(&threat), _) => (
                format!(
                    "{player} has a threat at {threat}, in an {} row, and {other} will run out of safe moves first",
                    parity(threat)
                ),
                format!(
                    ": {means}, {player} never has to drop at {}",
                    Cell { row: threat.row - 1, ..threat }
                ),
            ),
            (None, Some(cells)) if self.goal == Goal::Win => (
                format!("{player} needs only {} for {length}, and can wait for them", list(cells)),
                format!(": {means}, {player} leaves the cells below them to {other}, who cannot win in time"),
            ),
            _ if plan.parts.is_empty() => {
                (format!("{other} has no room left for {length} in a line"), String::new())
            }
            _ => (format!("{player} can stop every {length} that {other} could make"), format!(", {means}")),
        };
        if !is_detailed {
            return gist + ".";
        }
        let mut text = format!("{gist}{detail}.");
        if let Some(useless) =
            self.claimed_threats(plan, other).into_iter().find(|cell| !threats.contains(cell))
        {
            let row = parity(useless);
            text += " ";
            text += &capitalised(format!(
                "{other}'s threat at {useless} comes to nothing, since the {row} rows of that column fall to {player}."
            ));
        }
        text
    }

    /// The threats of `owner` in the cells that the plan claims.
    fn claimed_threats(&self, plan: &Plan, owner: Player) -> Vec<Cell> {
        let threats = self.end.threats(owner);
        let mut cells: Vec<_> =
            plan.claimed().filter(|&cell| threats.contains(&Threat::Cell(cell))).collect();
        cells.sort();
        cells
    }

    /// Where each move of the line acts.
    fn places(&self) -> impl Iterator<Item = Option<Threat>> {
        self.line.iter().scan(self.start, |position, &mv| {
            Some(place(&std::mem::replace(position, position.after(mv)), mv))
        })
    }
}

/// How a plan is played, as in `by answering on top in columns a and d and by pairing c1 with e1`.
fn means(plan: &Plan, width: usize) -> String {
    let is_upright = |rule| !matches!(rule, PlanRule::Baseinverse | PlanRule::Aftereven | PlanRule::Before);
    let cells = plan.parts.iter().filter(|part| is_upright(part.rule)).flat_map(|part| &part.cells);
    let mut columns: Vec<_> = cells.map(|cell| char::from(b'a' + cell.column.index() as u8)).collect();
    columns.sort_unstable();
    columns.dedup();
    let pairs: Vec<_> = plan
        .with_rule(PlanRule::Baseinverse)
        .map(|cells| format!("{} with {}", cells[0], cells[1]))
        .collect();
    let on_top = match columns.len() {
        1 => format!("by answering on top in column {}", columns[0]),
        count if count == width => "by answering on top in every column".to_owned(),
        _ => format!("by answering on top in columns {}", list(&columns)),
    };
    match (columns.is_empty(), pairs.is_empty()) {
        (_, true) => on_top,
        (true, false) => format!("by pairing {}", list(pairs)),
        (false, false) => format!("{on_top} and by pairing {}", list(pairs)),
    }
}

impl Ending {
    /// What shows at a glance that `player` reaches `goal` in this game, if anything does.
    fn of(game: &mut Game, player: Player, goal: Goal) -> Option<Self> {
        match game.status() {
            Status::Won(winner) => (winner == player).then_some(Self::GameOver),
            Status::Drawn(_) => (goal == Goal::NoLoss).then_some(Self::GameOver),
            Status::Turn(turn) if turn == player => None,
            Status::Turn(_) => match DoubleThreat::of(game.position(), player) {
                Some(double) if has_no_defence(game) => Some(Self::DoubleThreat(double)),
                _ => find_plan(game.position(), goal).map(Self::Plan),
            },
        }
    }
}

/// Whether every move loses at once, or to the next move. In PopOut a pop or a repetition can parry two threats.
fn has_no_defence(game: &mut Game) -> bool {
    let won = Status::Won(game.position().turn().opponent());
    let is_lost = |next: &mut Game| {
        next.status() == won || next.legal_moves().any(|mv| next.after(mv, |last| last.status()) == Some(won))
    };
    game.legal_moves().all(|mv| game.after(mv, is_lost) == Some(true))
}
