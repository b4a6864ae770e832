//! The cells, lines and threats that sentences name, worked out from the rules alone.

use fourfall::{Cell, Game, Move, Player, Variant};

use crate::games::{after, completes, landing, passed, winning_moves};

pub fn cell(word: &str) -> Cell {
    word.parse().unwrap()
}

pub fn above(cell: Cell) -> Cell {
    Cell { row: cell.row + 1, ..cell }
}

pub fn discs(game: &Game, player: Player, cells: &[Cell]) -> usize {
    cells.iter().filter(|&&cell| game.position().disc_at(cell) == Some(player)).count()
}

/// The cells of `row a1-d1`, `column a1-a4` or `diagonal a1-d4`.
pub fn named_line(words: &[&str]) -> Vec<Cell> {
    let (first, last) = words[1].split_once('-').map(|(first, last)| (cell(first), cell(last))).unwrap();
    let (across, up) =
        ((last.column.index() - first.column.index()) as i32, last.row as i32 - first.row as i32);
    assert!(match words[0] {
        "row" => up == 0,
        "column" => across == 0,
        slant => slant == "diagonal" && across == up.abs(),
    });
    let column = |along: i32| {
        fourfall::Column::from_index((first.column.index() as i32 + along * across.signum()) as u8)
    };
    (0..=across.max(up))
        .map(|along| Cell { column: column(along), row: (first.row as i32 + along * up.signum()) as u32 })
        .collect()
}

/// The legal move that is written `d1`, `pd1` or `draw`.
pub fn read(game: &Game, word: &str) -> Option<Move> {
    game.legal_moves().find(|&mv| match mv {
        Move::Draw => word == "draw",
        Move::Drop(_) => word == landing(game, mv).to_string(),
        Move::Pop(_) => word == format!("p{}", landing(game, mv)),
    })
}

/// The game with `player` to move, whoever's turn it is.
fn with_turn(game: &Game, player: Player) -> Game {
    if game.position().turn() == player { game.clone() } else { passed(game) }
}

/// The moves with which `player` would win at once. `classic` keeps pops out of a game that was only made PopOut to pass.
fn wins_under(variant: Variant, game: &Game, player: Player) -> Vec<Move> {
    let is_allowed = |mv: &Move| variant == Variant::PopOut || matches!(mv, Move::Drop(_));
    winning_moves(&with_turn(game, player), 1).into_iter().filter(is_allowed).collect()
}

pub fn wins(game: &Game, player: Player) -> Vec<Move> {
    wins_under(game.variant(), game, player)
}

pub fn can_win(game: &Game, player: Player, word: &str) -> bool {
    read(&with_turn(game, player), word).is_some_and(|mv| wins(game, player).contains(&mv))
}

/// Whether the side that has just moved has two ways to win, or one with another right above it.
fn has_double_threat_under(variant: Variant, game: &Game) -> bool {
    let player = game.position().turn().opponent();
    match wins_under(variant, game, player)[..] {
        [only @ Move::Drop(_)] => completes(game, player, above(landing(game, only))),
        ref ways => ways.len() > 1,
    }
}

pub fn has_double_threat(game: &Game) -> bool {
    !game.status().is_over() && has_double_threat_under(game.variant(), game)
}

pub fn makes_double_threat(game: &Game, player: Player, word: &str) -> bool {
    let (variant, game) = (game.variant(), with_turn(game, player));
    read(&game, word).map(|mv| after(&game, mv)).is_some_and(|next| {
        has_double_threat_under(variant, &next) && wins_under(variant, &next, player.opponent()).is_empty()
    })
}

/// Whether the move makes a double threat that wins.
pub fn finishes(game: &Game, word: &str) -> bool {
    read(game, word)
        .is_some_and(|mv| has_double_threat(&after(game, mv)) && winning_moves(game, 3).contains(&mv))
}

/// Whether there is play in which the side that has just moved threatens to win now and with each of these moves, the other
/// side meets each threat, and the last is a double threat. An empty word stands for any move.
pub fn has_chain(game: &Game, words: &[&str]) -> bool {
    if game.status().is_over()
        || wins(game, game.position().turn().opponent()).is_empty()
        || !winning_moves(game, 1).is_empty()
    {
        return false;
    }
    let Some((word, rest)) = words.split_first() else { return has_double_threat(game) };
    let mut defended =
        game.legal_moves().map(|mv| after(game, mv)).filter(|next| winning_moves(next, 1).is_empty());
    defended.any(|next| {
        let mut attacks = next.legal_moves().filter(|&mv| word.is_empty() || read(&next, word) == Some(mv));
        attacks.any(|mv| has_chain(&after(&next, mv), rest))
    })
}
