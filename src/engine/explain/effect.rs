//! What one move does to the board. Nothing here searches, so a reader can check each phrase by looking.

use std::{cmp::Reverse, fmt};

use super::phrases::{how, list, parity, place};
use crate::game::{Cell, Cells, Cells128, DrawReason, Game, Move, Player, Position, Shape, Status, Threat};

/// Two threats that fall due together. It displays as `at c1 and at g1`.
#[derive(Clone, Copy, Debug)]
pub struct DoubleThreat {
    pub threats: [Threat; 2],
    /// Whether the second becomes playable only when the first is blocked.
    is_stacked: bool,
}

impl DoubleThreat {
    pub fn of(position: &Position, player: Player) -> Option<Self> {
        match position.immediate_threats(player)[..] {
            [first, second, ..] => Some(Self { threats: [first, second], is_stacked: false }),
            [first @ Threat::Cell(cell)] => {
                let stacked = Self { threats: [first, above(cell)], is_stacked: true };
                position.threats(player).contains(&above(cell)).then_some(stacked)
            }
            _ => None,
        }
    }

    /// A move with which the side to move makes one, and leaves no win to the other.
    fn coming(position: &Position) -> Option<Threat> {
        let makes_one = |next: Position| {
            let is_safe = next.winner().is_none() && !next.wins_at_once();
            is_safe && Self::of(&next, position.turn()).is_some()
        };
        position
            .moves()
            .into_iter()
            .filter(|&mv| makes_one(position.after(mv)))
            .find_map(|mv| place(position, mv))
    }
}

impl fmt::Display for DoubleThreat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, second] = self.threats.map(how);
        write!(f, "{first} and {}{second}", if self.is_stacked { "right above it " } else { "" })
    }
}

/// Whether every move loses at once, or to the next move. In PopOut a pop or a repetition can parry two threats.
pub fn has_no_defence(game: &mut Game) -> bool {
    let won = Status::Won(game.position().turn().opponent());
    let is_lost =
        |next: &mut Game| next.status() == won || !next.status().is_over() && next.position().wins_at_once();
    game.legal_moves().all(|mv| game.after(mv, is_lost) == Some(true))
}

/// A move, and the board before and after it. Its phrases follow the move's name, as in `d1 makes a threat at d3`.
pub struct Effect {
    pub place: Option<Threat>,
    pub before: Position,
    pub after: Position,
    pub status: Status,
    /// The side that moves, the other one, and how many in a line win.
    pub terms: (Player, Player, &'static str),
    leaves_no_defence: bool,
}

impl Effect {
    /// Plays the move in `game`.
    pub fn play(game: &mut Game, mv: Move) -> Option<Self> {
        let before = *game.position();
        game.play(mv).ok()?;
        let (after, status) = (*game.position(), game.status());
        let terms = (before.turn(), before.turn().opponent(), game.rules().connect().word());
        let leaves_no_defence = !status.is_over() && has_no_defence(game);
        Some(Self { place: place(&before, mv), before, after, status, terms, leaves_no_defence })
    }

    /// How it ends the game, or leaves the other side helpless.
    pub fn finish(&self) -> Option<String> {
        let (own, other, length) = self.terms;
        Some(match (self.status, DoubleThreat::of(&self.after, own), self.forcing()) {
            (Status::Won(side), ..) if side == own => format!("completes {}", self.after.winning_lines()),
            (Status::Won(_), ..) => format!("loses: the falling discs complete {length} for {other}"),
            (Status::Drawn(DrawReason::Repetition), ..) => "draws: the position comes up a third time".into(),
            (Status::Drawn(_), ..) => "ends the game in a draw".into(),
            _ if !self.leaves_no_defence => return None,
            (_, Some(both), _) => format!("threatens {length} {both}, and {other} cannot stop both"),
            (_, _, Some(threatens)) => format!("{threatens}, and {other} has no defence"),
            _ => format!("leaves {other} no safe move: each one lets {own} complete {length}"),
        })
    }

    /// The threats that it meets or makes, unless it only makes one that a block disposes of.
    pub fn tactic(&self) -> Option<String> {
        let (_, other, length) = self.terms;
        let at =
            |threat| if Some(threat) == self.place { String::new() } else { format!(" {}", how(threat)) };
        let mut lost = gained(&self.after, &self.before, other);
        // A threat of its own only puts the danger off.
        let prevented =
            self.prevented().filter(|&danger| Some(danger) == self.place || self.forcing().is_none());
        let defence = match (self.blocked(), prevented) {
            (Some(threat), _) => Some(format!("stops {other} from completing {length}{}", at(threat))),
            (_, Some(danger)) => Some(format!("prevents {other}'s double threat{}", at(danger))),
            _ => lost.pop().map(|cell| format!("breaks up {other}'s threat at {cell}")),
        };
        let prepared = DoubleThreat::coming(&self.after.passed()).filter(|_| self.forcing().is_none());
        let attack =
            self.new_threat().or(prepared.map(|threat| format!("prepares a double threat {}", how(threat))));
        let is_telling = defence.is_some() || attack.is_some();
        is_telling.then(|| list([defence, self.forcing(), attack].into_iter().flatten().take(2)))
    }

    /// Failing a tactic: its threat, or a line across the columns that it blocks or brings within two discs of complete.
    pub fn strategy(&self) -> Option<String> {
        let (own, other, _) = self.terms;
        let nearest = |player, position: &Position| {
            let lacking = |line: &Cells128| (*line & !position.discs_of(player)).count();
            let lines = self.open_lines(player).filter(|line| lacking(line) <= 2 && !line.meets(*line << 1));
            position.line_name(lines.min_by_key(lacking)?)
        };
        self.forcing()
            .or_else(|| Some(format!("blocks {other}'s {}", nearest(other, &self.before)?)))
            .or_else(|| Some(format!("builds on {own}'s {}", nearest(own, &self.after)?)))
    }

    /// How many of the lines that the mover could still complete a drop lies in.
    pub fn reach(&self) -> usize {
        self.open_lines(self.terms.0).count()
    }

    /// How it spoils the mover's own position.
    pub fn harm(&self) -> Option<String> {
        let (own, other, _) = self.terms;
        if let Some(Threat::Cell(cell)) = self.place {
            let is_spoiled = self.before.threats(own).contains(&above(cell));
            return is_spoiled.then(|| format!("spoils {own}'s own threat {}", how(above(cell))));
        }
        let given = gained(&self.before, &self.after, other).pop();
        let lost = gained(&self.after, &self.before, own).pop();
        given
            .map(|cell| format!("gives {other} a threat at {cell}"))
            .or(lost.map(|cell| format!("breaks up {own}'s own threat at {cell}")))
    }

    /// A line that the other side would have completed next, and that the move takes the cell of or leaves nothing of.
    pub fn blocked(&self) -> Option<Threat> {
        let [dangers, left] =
            [&self.before, &self.after].map(|position| position.immediate_threats(self.terms.1));
        let filled = self.place.filter(|place| matches!(place, Threat::Cell(_)) && dangers.contains(place));
        filled.or(dangers.first().copied().filter(|_| left.is_empty()))
    }

    /// The move with which the other side could have made a double threat, if it now has none.
    pub fn prevented(&self) -> Option<Threat> {
        let is_safe = self.after.immediate_threats(self.terms.1).is_empty();
        DoubleThreat::coming(&self.before.passed())
            .filter(|_| is_safe && DoubleThreat::coming(&self.after).is_none())
    }

    pub fn forcing(&self) -> Option<String> {
        let (own, _, length) = self.terms;
        Some(format!("threatens {length} {}", how(*self.after.immediate_threats(own).first()?)))
    }

    /// A threat that has to wait for its column to fill. One right above the other side's never comes into play.
    fn new_threat(&self) -> Option<String> {
        let (own, other, _) = self.terms;
        let (ours, theirs) = (threatened(&self.after, own), threatened(&self.after, other));
        let mut cells = gained(&self.before, &self.after, own);
        cells.retain(|&cell| !self.after.immediate_threats(own).contains(&Threat::Cell(cell)));
        cells.retain(|&cell| theirs.iter().all(|&under| above(under) != Threat::Cell(cell)));
        let beside = |cell: Cell| {
            ours.iter().find(|each| each.column == cell.column && each.row.abs_diff(cell.row) == 1)
        };
        let cell = cells.into_iter().max_by_key(|&cell| {
            (beside(cell).is_some(), favours(&self.after, cell, own), Reverse(cell.row))
        })?;
        let higher = theirs.iter().find(|each| each.column == cell.column && each.row > cell.row);
        Some(match (beside(cell), higher) {
            (Some(&twin), _) => format!("stacks two threats, at {} and {}", cell.min(twin), cell.max(twin)),
            (_, Some(higher)) => format!("makes a threat at {cell}, below {other}'s at {higher}"),
            _ if favours(&self.after, cell, own) => {
                format!("makes a threat at {cell}, in an {} row, as suits {own}", parity(cell))
            }
            _ => format!("makes a threat at {cell}"),
        })
    }

    /// The lines through a drop's cell that had no disc of `player`'s opponent.
    fn open_lines(&self, player: Player) -> impl Iterator<Item = Cells128> {
        let Position { shape, board, .. } = &self.before;
        let cell = if let Some(Threat::Cell(cell)) = self.place { shape.cell(cell) } else { Cells128::NONE };
        self.before
            .lines_within(board.empty(shape) | self.before.discs_of(player))
            .filter(move |line| line.meets(cell))
    }
}

pub fn above(cell: Cell) -> Threat {
    Threat::Cell(Cell { row: cell.row + 1, ..cell })
}

/// Whether the cell falls to `player` if the rest of a classic board fills first. On 7x6 the starter gets the odd rows.
pub fn favours(position: &Position, cell: Cell, player: Player) -> bool {
    let earlier = position.size().cells() - position.discs() - (position.size().rows() - cell.row);
    !position.variant.has_pops() && earlier.is_multiple_of(2) == (position.turn() == player)
}

pub fn threatened(position: &Position, player: Player) -> Vec<Cell> {
    let cell = |threat| if let Threat::Cell(cell) = threat { Some(cell) } else { None };
    position.threats(player).into_iter().filter_map(cell).collect()
}

/// The cells that `player` threatens in `to` and not in `from`.
fn gained(from: &Position, to: &Position, player: Player) -> Vec<Cell> {
    let old = threatened(from, player);
    threatened(to, player).into_iter().filter(|cell| !old.contains(cell)).collect()
}
