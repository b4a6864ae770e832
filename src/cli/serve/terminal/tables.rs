//! The results of `analyze`, `threats` and `review`, laid out for a person.

use console::{Alignment, pad_str};

use super::{
    board::Board,
    look::{self, BAD, FAINT, GOOD, Look, style_of},
    news, words,
};
use crate::{Game, Grade, Move, MoveReview, MoveValue, Player, Threat, Value};

/// Of so many of the best moves, an analysis shows the expected line where there is no proof.
const BEST_LINES: usize = 3;
const SIDES: [Player; 2] = [Player::Red, Player::Black];
/// A review has the two sides' moves side by side, in 80 columns.
const REVIEW_WIDTH: usize = 40;

/// The board, with the value of each move under its column, and the best lines.
pub fn analysis(game: &Game, values: &[MoveValue], look: Look) -> String {
    let value_of = |mv| values.iter().find(|each| each.mv == mv).map(|each| each.value);
    let Some(top) = values.iter().map(|each| each.value).max() else {
        return "No move has a value yet.".into();
    };
    let note = |mv| {
        let style = |value| if value == top { GOOD } else { "" };
        value_of(mv).map(|value| look.paint(style(value), words::short_value(value))).unwrap_or_default()
    };
    let mut board = Board::new(game, look);
    board.note("", |column| note(Move::Drop(column)));
    board.note("pop", |column| note(Move::Pop(column)));

    let has = |is_kind: fn(Value) -> bool| values.iter().any(|each| is_kind(each.value));
    let key = [
        (has(|value| matches!(value, Value::Win { .. })), "W3: a win in 3 moves."),
        (has(|value| matches!(value, Value::Loss { .. })), "L3: a loss in 3 moves."),
        (has(|value| value == Value::Draw), "=: a draw."),
        (has(|value| !value.is_proved()), "%: the estimated chances; a draw counts half."),
    ];
    let key = words::list(key.iter().filter(|(is_used, _)| *is_used).map(|(_, text)| text));
    let best = words::list(values.iter().filter(|each| each.value == top).map(|each| each.mv));
    let doubt = if has(|value| !value.is_exact()) { " so far" } else { "" };
    let side = words::side(game.position().turn(), None, look);
    let summary = format!("{side} to move. Best{doubt}: {best} ({}).", words::value(top));
    let text = format!("{board}\n{}\n{}", words::wrap(&summary), look.paint(FAINT, words::wrap(&key)));

    // The command and the next prompt take a row each.
    let room = look::rows().saturating_sub(text.lines().count() + 2);
    let lines = news::best_first(values).into_iter().take(BEST_LINES.min(room)).filter(|each| each.depth > 0);
    lines.fold(text, |text, each| {
        let moves = words::list(each.line().iter().take(12));
        format!("{text}\n{:>4} at depth {}: {moves}", words::short_value(each.value), each.depth)
    })
}

/// The board, with each side's threats marked and listed.
pub fn threats(game: &Game, look: Look) -> String {
    let threats = SIDES.map(|player| game.threats(player));
    let signs = [look.paint(style_of(Player::Red), '+'), look.paint(style_of(Player::Black), 'x')];
    let sign = |threat| match threats.each_ref().map(|threats| threats.contains(&threat)) {
        [true, true] => look.paint(BAD, '*'),
        [true, false] => signs[0].clone(),
        [false, true] => signs[1].clone(),
        [false, false] => String::new(),
    };
    let mut board = Board::new(game, look);
    for &threat in threats.iter().flatten() {
        if let Threat::Cell(cell) = threat {
            board.mark(cell, sign(threat));
        }
    }
    board.note("pop", |column| sign(Threat::Pop(column)));

    let (mut lines, length) = (Vec::new(), game.rules().connect().word());
    for ((player, threats), sign) in
        SIDES.iter().zip(&threats).zip(&signs).filter(|((_, threats), _)| !threats.is_empty())
    {
        lines.push(format!("{sign} marks where {player} would complete {length}: {}", words::list(threats)));
    }
    if threats[0].iter().any(|threat| threats[1].contains(threat)) {
        lines.push(format!("{} marks where either would.", look.paint(BAD, '*')));
    }
    if lines.is_empty() {
        lines.push(format!("Neither side has a threat to complete {length}."));
    }
    format!("{board}\n{}", words::wrap(&lines.join("\n")))
}

/// A row for each two moves, in which mistakes and blunders stand out, and then the `causes` of those, by
/// ply. `side` names a side.
pub fn review(
    reviews: &[MoveReview],
    causes: &[(usize, String)],
    side: impl Fn(Player) -> String,
    look: Look,
) -> String {
    let Some(first) = reviews.first() else { return "No move has been reviewed.".into() };
    let row = |left: &str, right: &str| {
        format!("{}{right}", pad_str(left, REVIEW_WIDTH, Alignment::Left, None)).trim_end().to_owned()
    };
    let title = |player| format!("{}: move, what it leads to", side(player));
    let mut lines = vec![row(&title(first.player), &side(first.player.opponent()))];
    for pair in reviews.chunks(2) {
        lines.push(row(
            &entry(&pair[0], look),
            &pair.get(1).map(|second| entry(second, look)).unwrap_or_default(),
        ));
    }
    lines.extend(causes.iter().map(|(ply, cause)| words::wrap(&format!("Move {ply}: {cause}"))));
    let mut advice = match reviews.iter().rfind(|review| review.grade >= Grade::Mistake) {
        Some(last) => format!("Type goto {} to try move {} again.", last.ply - 1, last.ply),
        None => "No mistake was found.".to_owned(),
    };
    if reviews
        .iter()
        .any(|review| review.grade >= Grade::Mistake && !review.is_proved || !review.after.is_proved())
    {
        advice += " What ends in % or ? is an estimate.";
    }
    lines.push(advice);
    lines.join("\n")
}

fn entry(review: &MoveReview, look: Look) -> String {
    let MoveReview { ply, mv, grade, .. } = review;
    let played = format!("{ply:>3}. {:<4} {:<11}", mv.to_string(), words::value(review.after));
    if *grade < Grade::Mistake {
        return played;
    }
    let verdict = format!("{}{}", grade.to_string().to_uppercase(), if review.is_proved { "," } else { "?" });
    let better = review.best.first().map(Move::to_string).unwrap_or_default();
    let outcome = match review.before {
        Value::Win { .. } => format!("{better} wins"),
        Value::Draw => format!("{better} draws"),
        _ => format!("try {better}"),
    };
    played + &look.paint(BAD, verdict) + " " + &outcome
}
