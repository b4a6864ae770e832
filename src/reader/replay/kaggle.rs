//! Kaggle's replays: of ConnectX, with a board for each step, and of its Game Arena, with OpenSpiel's actions.

use serde_json::Value;

use super::{RecordError, Replay};
use crate::game::{Column, Game, Move, Rules, Variant};

/// `None` if the object is no replay.
pub fn replay(object: &Value) -> Option<Result<Replay, RecordError>> {
    let (settings, info) = (&object["configuration"], &object["info"]);
    let game = match info["actionHistory"].as_array() {
        Some(_) if object["name"].as_str().is_some_and(|name| !name.ends_with("connect_four")) => {
            Err(RecordError::OtherGame)
        }
        Some(actions) => {
            arena_game(&settings["openSpielGameParameters"], &info["openSpielGameStringResolved"], actions)
        }
        None => connectx_game(
            settings,
            object["steps"].as_array().filter(|steps| steps.first().is_some_and(Value::is_array))?,
        ),
    };
    let name = |seat: usize| info["TeamNames"][seat].as_str().map(String::from);
    let (opening, number) =
        (info["initialActions"].as_array().map_or(0, Vec::len), info["EpisodeId"].as_u64());
    Some(game.map(|game| Replay { game, opening, number, players: name(0).zip(name(1)).map(Into::into) }))
}

/// `connect` is the name of the setting that has the length of a line.
fn empty_game(settings: &Value, connect: &str) -> Result<Game, RecordError> {
    let number = |name: &str, usual| settings[name].as_u64().unwrap_or(usual);
    let rules = format!(
        "{} {}x{} connect {}",
        Variant::Classic,
        number("columns", 7),
        number("rows", 6),
        number(connect, 4)
    );
    Ok(Game::new(rules.parse::<Rules>()?))
}

fn drop_disc(game: &mut Game, column: Option<u8>) -> Result<(), RecordError> {
    let column = column.filter(|&column| u32::from(column) < game.size().columns());
    let column = column.ok_or_else(|| RecordError::damaged("an action names no column"))?;
    game.play(Move::Drop(Column::from_index(column))).map_err(RecordError::damaged)
}

/// `resolved` is such as `connect_four(columns=7,rows=6)`, and overrules the settings.
fn arena_game(settings: &Value, resolved: &Value, actions: &[Value]) -> Result<Game, RecordError> {
    let words =
        resolved.as_str().unwrap_or_default().split(['(', ',', ')']).filter_map(|word| word.split_once('='));
    let resolved: Value = words.map(|(name, value)| (name, value.parse::<u64>().ok())).collect();
    let mut game = empty_game(if resolved.get("rows").is_some() { &resolved } else { settings }, "x_in_row")?;
    for action in actions {
        drop_disc(&mut game, action.to_string().trim_matches('"').parse().ok())?;
    }
    Ok(game)
}

/// The moves come from the boards, since the last action may be an illegal one.
fn connectx_game(settings: &Value, steps: &[Value]) -> Result<Game, RecordError> {
    let mut game = empty_game(settings, "inarow")?;
    let (columns, cells) = (game.size().columns() as usize, game.size().cells() as usize);
    let mut before = &vec![Value::from(0); cells];
    for step in steps {
        let board = step[0]["observation"]["board"].as_array().filter(|board| board.len() == cells);
        let board = board.ok_or(RecordError::OtherGame)?;
        match *Vec::from_iter((0..cells).filter(|&cell| board[cell] != before[cell])) {
            [] => {}
            [cell] => drop_disc(&mut game, u8::try_from(cell % columns).ok())?,
            _ => return Err(RecordError::damaged("a step adds several discs")),
        }
        before = board;
    }
    Ok(game)
}
