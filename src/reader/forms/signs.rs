//! What the signs in the cells of a board stand for.

use crate::{game::Player, reader::ReadFault, sys::text::Quoted};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    Empty,
    Red,
    Black,
    /// `b` is black in a FEN and blank in Tromp's data set, and dark emoji serve as both too.
    BlackOrEmpty,
}

/// The role of a sign, and one spelling for all of its cases and number formats.
fn role(sign: &str) -> Option<(Role, char)> {
    let is_whole = |(whole, rest): &(&str, &str)| !whole.is_empty() && rest.trim_matches('0').is_empty();
    let character = match sign.split_once('.').filter(is_whole).map_or(sign, |(whole, _)| whole) {
        "" | "null" | "None" | "-0" => '0',
        "+1" => '1',
        "-1" => return Some((Role::Black, '-')),
        sign => sign.parse::<char>().ok()?.to_ascii_lowercase(),
    };
    let role = match character {
        '0' | '.' | '_' | '-' | ' ' | '*' | '·' | '□' | '⚪' | '⬜' | '🟦' | '🔘' => Role::Empty,
        '1' | 'x' | 'r' | '🔴' | '🟥' | '❌' | '●' => Role::Red,
        '2' | 'o' | 'y' | '🟡' | '🟨' | '🔵' | '⭕' => Role::Black,
        'b' | '⚫' | '⬛' | '○' => Role::BlackOrEmpty,
        _ => return None,
    };
    Some((role, character))
}

pub fn is_sign(word: &str) -> bool {
    role(word).is_some()
}

/// A side as it is written beside a board.
pub fn read_side(word: &str) -> Option<Player> {
    match word.to_ascii_lowercase().as_str() {
        "r" | "red" | "x" | "🔴" => Some(Player::Red),
        "b" | "black" | "o" | "y" | "yellow" | "🟡" => Some(Player::Black),
        _ => None,
    }
}

pub fn is_blank(word: &str) -> bool {
    matches!(role(word), Some((Role::Empty, _)))
}

/// The disc in each cell.
pub fn discs(signs: &[&str]) -> Result<Vec<Option<Player>>, ReadFault> {
    let mut first_of: [Option<(char, &str)>; 4] = [None; 4];
    let mut roles = Vec::with_capacity(signs.len());
    let has_yellow = signs.contains(&"🟡");
    for &sign in signs {
        // Beside yellow discs, blue is the colour of the frame.
        let sign = if has_yellow && sign == "🔵" { "🟦" } else { sign };
        let (role, spelling) = role(sign).ok_or_else(|| ReadFault::Symbol(Quoted::new(sign)))?;
        let (known, other) = *first_of[role as usize].get_or_insert((spelling, sign));
        if known != spelling {
            return Err(ReadFault::MixedSigns(Quoted::new(other), Quoted::new(sign)));
        }
        roles.push(role);
    }
    let [empty, red, black, either] = first_of;
    if let (Some(_), Some((_, black)), Some((_, either))) = (empty, black, either) {
        return Err(ReadFault::MixedSigns(Quoted::new(black), Quoted::new(either)));
    }
    // Two signs make a full board, or a board with the discs of one side only.
    let is_full = 3 * roles.iter().filter(|&&role| role == Role::Red).count() > roles.len();
    let is_black = black.is_none() && (empty.is_some() || is_full || matches!(red, Some(('r', _))));
    let disc = |role| match role {
        Role::Red => Some(Player::Red),
        Role::Black => Some(Player::Black),
        Role::BlackOrEmpty if is_black => Some(Player::Black),
        _ => None,
    };
    Ok(roles.into_iter().map(disc).collect())
}
