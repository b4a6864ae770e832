//! The text of what the referee asks an engine.

use fourfall::{Column, Game, Move, Player, Size, internal::terminal::words};

use crate::{
    clock::TimeControl,
    player::{EngineSpec, Notation},
    record::start_fen,
};

pub fn set_option(name: &str, value: &str) -> String {
    format!("setoption name {name} value {value}\n")
}

/// `size` is that of the engine's `startpos`.
pub fn position(game: &Game, size: Size, notation: Option<Notation>) -> String {
    let has_letters = notation == Some(Notation::Letters);
    let start = match start_fen(game, size) {
        Some(fen) => format!("fen {}", if has_letters { fen.replace('b', "y") } else { fen }),
        None => "startpos".to_owned(),
    };
    let letter = |column: Column| char::from(b'a' + column.index() as u8);
    let moves = words::list(game.moves().map(|mv| match mv {
        Move::Drop(column) if has_letters => letter(column).to_string(),
        Move::Pop(column) if has_letters => format!("p{}", letter(column)),
        _ => mv.to_string(),
    }));
    if moves.is_empty() { format!("position {start}\n") } else { format!("position {start} moves {moves}\n") }
}

/// `time` is what the engine has left, and `rival_time` what its opponent has.
pub fn go(
    spec: &EngineSpec,
    turn: Player,
    time: Option<TimeControl>,
    rival_time: Option<TimeControl>,
) -> String {
    let mut words: Vec<_> = spec.search.iter().map(|(key, value)| format!("{key} {value}")).collect();
    let has_limit = spec.search.iter().any(|(key, _)| !matches!(key.as_str(), "heuristic" | "pruning"));
    match time {
        Some(TimeControl::PerMove(time)) => words.push(format!("movetime {}", time.as_millis())),
        Some(TimeControl::Clock(own)) => {
            // UGI always names both clocks, so an opponent without one is shown with the same.
            let rival = if let Some(TimeControl::Clock(rival)) = rival_time { rival } else { own };
            let clocks = if turn == Player::Red { [own, rival] } else { [rival, own] };
            let [red, black] = clocks.map(|clock| clock.left.as_millis().max(1));
            words.push(format!("p1time {red} p2time {black}"));
            let [red, black] = clocks.map(|clock| clock.increment.as_millis());
            words.push(format!("p1inc {red} p2inc {black}"));
            words.extend(own.moves_to_go().map(|moves| format!("movestogo {moves}")));
        }
        None if has_limit => {}
        // UGI has no `go` without a limit.
        None => words.push("movetime 1000".into()),
    }
    format!("go {}\n", words.join(" "))
}
