//! The answer to `how`: the board at the end of a `why`'s line, and all that is needed to follow its plan.

use super::{
    board::Board,
    look::{BAD, Look, style_of},
    words,
};
use crate::{Explanation, Game, Plan, PlanRule, Threat, Value};

/// `None` if the explanation has no line, or one that ends the game at once.
pub fn picture(why: &Explanation, game: &Game, look: Look) -> Option<String> {
    let mut end = game.for_trying_moves();
    end.play_all(why.line.iter().copied()).ok()?;
    let mut text = format!("The board after {}.", words::list(&why.line));
    if end.status().is_over() {
        text += &format!(" {}", words::standing(&end, |player| words::side(player, None, look)));
    }
    let mut board = Board::new(&end, look);
    if let Some((player, _)) = why.threats.first() {
        text +=
            &format!(" Threats of {player}: {}.", words::list(why.threats.iter().map(|(_, threat)| threat)));
    }
    for &(_, threat) in &why.threats {
        if let Threat::Cell(cell) = threat {
            board.mark(cell, look.paint(BAD, '*'));
        }
    }
    let length = end.rules().connect().word();
    text.extend(why.plan.as_ref().map(|plan| draw(plan, why.value, &mut board, length, look)));
    (why.line.len() > usize::from(end.status().is_over())).then(|| format!("{board}\n{}", words::wrap(&text)))
}

/// Marks the plan's cells, and returns its steps. They are those of [`Plan`], less any that has no cell to apply to.
fn draw(plan: &Plan, value: Value, board: &mut Board, length: &str, look: Look) -> String {
    let (player, other) = (plan.player, plan.player.opponent());
    let (mut digits, mut lower_marks, mut bans) = ('1'..='9', Vec::new(), Vec::new());
    for part in &plan.parts {
        let (sign, cells) = match (part.rule, &part.cells[..]) {
            (PlanRule::Claimeven | PlanRule::Claimodd, &[lower, _]) => ('x', vec![lower]),
            (PlanRule::Vertical, &[lower, _]) => ('^', vec![lower]),
            (PlanRule::Lowinverse, &[one, _, other, _]) => {
                bans.push(format!("into {one} or {other} while both are empty"));
                ('=', vec![one, other])
            }
            (PlanRule::Baseinverse, pair) => (digits.next().unwrap_or('0'), pair.to_vec()),
            _ => continue,
        };
        cells.into_iter().for_each(|cell| board.mark(cell, look.paint(style_of(player), sign)));
        lower_marks.extend((!sign.is_ascii_digit() && !lower_marks.contains(&sign)).then_some(sign));
    }
    bans.splice(..0, lower_marks.contains(&'x').then(|| "into a cell marked x".into()));
    let marks = Vec::from_iter(lower_marks.iter().map(char::to_string)).join(" or ");
    let steps = [
        Some(format!("Complete {length}.")),
        (!marks.is_empty())
            .then(|| format!("If {other} has just filled a cell marked {marks}, drop on top of it.")),
        plan.with_rule(PlanRule::Baseinverse)
            .next()
            .map(|_| format!("If {other} has just filled a cell with a digit, take its twin.")),
        Some(if bans.is_empty() {
            "Drop anywhere.".into()
        } else {
            format!("Drop anywhere, but never {}.", bans.join(", nor "))
        }),
    ];
    let steps: String =
        steps.into_iter().flatten().zip(1..).map(|(step, number)| format!("\n{number}. {step}")).collect();
    let result = if value == Value::Draw { "holds the draw" } else { "wins" };
    format!("\nThis plan {result} for {player}: at each turn, do the first step that you can.{steps}")
}
