//! A game in plain words.

use std::fmt::Display;

use super::look::{self, Look, style_of};
use crate::{Connect, DrawReason, Game, Move, Player, Status, Value};

/// `1 move`, `2 moves`.
pub fn moves(count: usize) -> String {
    format!("{count} {}", if count == 1 { "move" } else { "moves" })
}

/// The items with spaces between them.
pub fn list(items: impl IntoIterator<Item: ToString>) -> String {
    crate::sys::text::joined(items, " ")
}

/// A side's disc and name, to start a sentence with: `● Red`, or `● Red (you)` if `who` plays it.
pub fn side(player: Player, who: Option<&str>, look: Look) -> String {
    let disc = if look.has_discs() {
        look.paint(style_of(player), look::disc_of(player)) + " "
    } else {
        String::new()
    };
    let name = if player == Player::Red { "Red" } else { "Black" };
    who.map_or(format!("{disc}{name}"), |who| format!("{disc}{name} ({who})"))
}

/// The last move as a sentence, or nothing if there is none. `side` names a side.
pub fn last_move(game: &Game, side: impl Fn(Player) -> String) -> Option<String> {
    let played = game.played().last()?;
    let side = side(played.player);
    Some(match played.mv {
        Move::Drop(column) => format!("{side} drops in column {column}."),
        Move::Pop(column) => format!("{side} pops column {column}."),
        Move::Draw => format!("{side} takes the draw."),
    })
}

/// Who is to move, or how the game ended.
pub fn standing(game: &Game, side: impl Fn(Player) -> String) -> String {
    match game.status() {
        Status::Turn(player) => format!("{} to move.", side(player)),
        Status::Won(player) => format!("{} wins with {}.", side(player), game.position().winning_lines()),
        Status::Drawn(DrawReason::Repetition) => "A draw: this position has come up three times.".into(),
        Status::Drawn(_) => "A draw: the board is full.".into(),
    }
}

/// What the side to move can type.
pub fn choices(game: &Game) -> String {
    let pops = list(game.legal_moves().filter(|mv| matches!(mv, Move::Pop(_))));
    let is_full = game.legal_moves().any(|mv| mv == Move::Draw);
    let usual =
        if is_full { "Type draw".into() } else { format!("Type a column, 1 to {}", game.size().columns()) };
    if pops.is_empty() { usual + "." } else { format!("{usual}, or pop with {pops}.") }
}

/// The rules of a game, to start a sentence with: `Classic on 7x6`, or `PopOut on 9x6, five in a row`.
pub(super) fn rules(game: &Game) -> String {
    let variant = if game.variant().has_pops() { "PopOut" } else { "Classic" };
    match game.rules().connect() {
        _ if game.is_retail() => "The five-in-a-row edition".to_owned(),
        Connect::FOUR => format!("{variant} on {}", game.size()),
        other => format!("{variant} on {}, {} in a row", game.size(), other.word()),
    }
}

/// A hint's move and its reason.
pub fn hint(mv: impl Display, sentence: &str) -> String {
    wrap(&format!("Hint: {mv}. {sentence}"))
}

/// Breaks the lines of `text` at spaces, so that they fit the terminal.
pub fn wrap(text: &str) -> String {
    let (mut wrapped, columns) = (String::new(), look::columns());
    for line in text.split_inclusive('\n') {
        let mut used = 0;
        for word in line.split_inclusive(' ') {
            if used > 0 && used + console::measure_text_width(word.trim_end()) >= columns {
                wrapped.truncate(wrapped.trim_end_matches(' ').len());
                wrapped.push('\n');
                used = 0;
            }
            wrapped += word;
            used += console::measure_text_width(word);
        }
    }
    wrapped
}

/// `win in 3`, `loss`, `draw`, or `59%` for an estimate.
pub(super) fn value(value: Value) -> String {
    let outcome =
        if value.is_proved() { value.verdict().without_length().to_string() } else { short_value(value) };
    value.verdict().moves_to_end().map_or(outcome.clone(), |moves| format!("{outcome} in {moves}"))
}

/// `W3`, `L`, `=` or `59%`, in five characters at most.
pub(super) fn short_value(value: Value) -> String {
    let length = value.verdict().moves_to_end().map(|moves| moves.to_string()).unwrap_or_default();
    match value {
        Value::Win { .. } => format!("W{length}"),
        Value::Loss { .. } => format!("L{length}"),
        Value::Draw => "=".into(),
        Value::Estimate { .. } => format!("{}%", value.percent()),
    }
}
