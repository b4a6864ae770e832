//! What a sequel shows about the board as it is now. A position that is far off is not described.
//!
//! A plan is never told in part, since half of one can lose. These words say what it achieves, and not how to play it.

use super::{
    effect::{Effect, favours, threatened},
    phrases::{how, list, name, parity, place},
    sequel::{Ending, Sequel},
};
use crate::{
    game::{Cell, Cells, Move, Position, Shape, Threat},
    solver::{Plan, PlanRule},
};

/// No more moves of a chain of threats are named, nor columns of a repetition.
const MOST_TO_NAME: usize = 3;
/// A threat that is made later than this is no lesson about the present board.
const SOON_PLIES: usize = 16;

/// What lies ahead after `effect`, which is move `index` of the sequel and one of its player's.
pub fn outlook(sequel: &Sequel, effect: &Effect, index: usize) -> Option<String> {
    let rest = sequel.line.get(index + 1..)?;
    let steps = rest.iter().scan(effect.after, |position, &mv| {
        let place = place(position, mv);
        *position = position.after(mv);
        Some((place, *position))
    });
    let steps: Vec<_> = steps.collect();
    let decides =
        |threats: &[Threat]| lasting_threat(threats, effect).or_else(|| growing_line(sequel, effect));
    match &sequel.ending {
        Ending::DoubleThreat(_) => chain(effect, &steps).or_else(|| decides(&sequel.threats())),
        Ending::Plan(plan) if rest.is_empty() => Some(plan_now(plan, sequel, effect)),
        Ending::Plan(_) => decides(&sequel.threats()),
        Ending::GameOver if sequel.end.winner().is_some() => decides(&[steps.last()?.0?]),
        Ending::GameOver => circle(&effect.after, rest, &steps),
    }
}

/// Where a move acts, and the position after it.
type Step = (Option<Threat>, Position);

/// The way to a double threat that is one move off, or that nothing but threats lead to.
fn chain(effect: &Effect, steps: &[Step]) -> Option<String> {
    let (own, other, _) = effect.terms;
    let attacks: Vec<_> = steps.iter().skip(1).step_by(2).collect();
    let is_forcing = |position: &Position| !position.immediate_threats(own).is_empty();
    if let &[(defence, _), (attack, _)] = steps {
        let is_block = matches!(defence, Some(cell @ Threat::Cell(_)) if effect.after.immediate_threats(own).contains(&cell));
        let defends = if is_block { "blocks".to_owned() } else { format!("defends {}", how(defence)) };
        return Some(format!("if {other} {defends}, {} makes two threats at once", name(attack)));
    }
    let names: Vec<_> = attacks.iter().map(|(place, _)| name(*place)).collect();
    let named = if names.len() <= MOST_TO_NAME {
        format!(", as with {},", names.join(", then "))
    } else {
        String::new()
    };
    (!attacks.is_empty()
        && is_forcing(&effect.after)
        && attacks.iter().all(|(_, position)| is_forcing(position)))
    .then(|| format!("more threats follow{named} until two come at once"))
}

/// The lowest of the `decisive` threats that already stands, and waits for its column to fill.
fn standing(decisive: &[Threat], Effect { after, terms: (own, ..), .. }: &Effect) -> Option<Cell> {
    let waits = |threat| decisive.contains(&threat) && !after.immediate_threats(*own).contains(&threat);
    threatened(after, *own).into_iter().filter(|&cell| waits(Threat::Cell(cell))).min_by_key(|cell| cell.row)
}

fn lasting_threat(decisive: &[Threat], effect: &Effect) -> Option<String> {
    let (cell, own) = (standing(decisive, effect)?, effect.terms.0);
    let row = if favours(&effect.after, cell, own) {
        format!(", in an {} row,", parity(cell))
    } else {
        String::new()
    };
    Some(match effect.before.threats(own).contains(&Threat::Cell(cell)) {
        true => format!("{own}'s threat at {cell}{row} can decide the game"),
        false => format!("the threat at {cell} can decide the game"),
    })
}

/// A line that lacks two discs now, and is soon a threat that decides.
fn growing_line(sequel: &Sequel, Effect { after, terms: (own, ..), .. }: &Effect) -> Option<String> {
    let (end, shape) = (&sequel.end, &after.shape);
    let is_near = sequel.line.len() <= SOON_PLIES && !after.variant.has_pops();
    let mut cells = threatened(end, *own).into_iter();
    let cell = cells.find(|&cell| is_near && sequel.threats().contains(&Threat::Cell(cell)))?;
    let mut lines = end.lines_within(end.discs_of(*own) | shape.cell(cell));
    let name = after.line_name(lines.find(|&line| (line & !after.discs_of(*own)).count() == 2)?)?;
    let row =
        if favours(after, cell, *own) { format!(", in an {} row", parity(cell)) } else { String::new() };
    Some(format!("{own}'s {name} can decide the game, at {cell}{row}"))
}

fn plan_now(plan: &Plan, sequel: &Sequel, effect: &Effect) -> String {
    let (own, other, length) = effect.terms;
    let gaps = |line: &[Cell]| {
        Vec::from_iter(line.iter().copied().filter(|&cell| sequel.end.disc_at(cell).is_none()))
    };
    match (
        standing(&sequel.threats(), effect),
        plan.with_rule(PlanRule::Aftereven).map(gaps).min_by_key(Vec::len),
    ) {
        (Some(cell), _) => {
            format!("{other} will run out of safe moves, and have to drop below {own}'s threat at {cell}")
        }
        (_, Some(cells)) => format!(
            "{own} needs only {} for {length}, and {other} has to fill the cells below first",
            list(cells)
        ),
        _ if plan.parts.is_empty() => format!("{other} has no room left for {length}"),
        _ => format!("{own} can then stop every {length} that {other} could make"),
    }
}

/// What keeps repeating, if the moves come back to a position.
fn circle(start: &Position, moves: &[Move], steps: &[Step]) -> Option<String> {
    let positions: Vec<_> = [*start].into_iter().chain(steps.iter().map(|step| step.1)).collect();
    let moves = moves.strip_suffix(&[Move::Draw]).unwrap_or(moves);
    let earlier = |end: usize| positions[..end].iter().position(|each| *each == positions[end]);
    let round = (1..=moves.len()).find_map(|end| Some(&moves[earlier(end)?..end]))?;
    let is_used = |&column: &_| round.contains(&Move::Pop(column));
    let columns: Vec<_> = start.size().each_column().filter(is_used).map(|column| column.letter()).collect();
    let columns = match columns.len() {
        1 => format!("column {}", columns[0]),
        2..=MOST_TO_NAME => format!("columns {}", list(columns)),
        count => format!("{count} columns"),
    };
    Some(format!("play can go round in circles, with drops and pops in {columns}"))
}
