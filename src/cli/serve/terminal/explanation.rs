//! The answer to `why`, with the board on which the rest is plain.

use super::{
    board::Board,
    look::{BAD, Look, style_of},
    words,
};
use crate::{Cell, Explanation, Game, Plan, PlanRule, Threat};

/// The sentence, and unless its line ends the game, the board after that line with its threats and its plan marked.
pub fn picture(why: &Explanation, game: &Game, look: Look) -> String {
    let sentence = words::wrap(&why.sentence);
    let mut end = game.for_trying_moves();
    if why.line.is_empty() || end.play_all(why.line.iter().copied()).is_err() || end.status().is_over() {
        return sentence;
    }
    let (mut board, mut key) = (Board::new(&end, look), Vec::new());
    for &(_, threat) in &why.threats {
        if let Threat::Cell(cell) = threat {
            board.mark(cell, look.paint(BAD, '*'));
        }
    }
    if let Some(&(player, _)) = why.threats.iter().find(|(_, threat)| matches!(threat, Threat::Cell(_))) {
        key.push(format!("*: {player}'s threat."));
    }
    if let Some(plan) = &why.plan {
        let (player, claimed, paired) = (plan.player, Vec::from_iter(plan.claimed()), numbered_pairs(plan));
        claimed.iter().for_each(|&cell| board.mark(cell, look.paint(style_of(player), '+')));
        paired.iter().for_each(|&(cell, sign)| board.mark(cell, look.paint(style_of(player), sign)));
        if claimed.iter().any(|&cell| !why.threats.contains(&(player, Threat::Cell(cell)))) {
            key.push(format!("+: {player} waits for the cell below to fill, and then takes this one."));
        }
        if !paired.is_empty() {
            key.push(format!("Two cells with one digit: {player} answers either with the other."));
        }
    }
    let caption = format!("The board after {}. {}", words::list(&why.line), words::list(key));
    format!("{sentence}\n{board}\n{}", words::wrap(caption.trim_end()))
}

/// The cells of the pairs that claim nothing, with one digit for each pair.
fn numbered_pairs(plan: &Plan) -> Vec<(Cell, char)> {
    let rules = [PlanRule::Vertical, PlanRule::Baseinverse, PlanRule::Lowinverse];
    let pairs = rules.into_iter().flat_map(|rule| plan.with_rule(rule)).flat_map(|cells| cells.chunks(2));
    pairs
        .zip(('1'..='9').chain('a'..='z'))
        .flat_map(|(pair, sign)| pair.iter().map(move |&cell| (cell, sign)))
        .collect()
}
