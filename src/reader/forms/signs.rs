//! What the signs in the cells of a board stand for.

use crate::{game::Player, reader::Fault, sys::text::Quoted};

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
    let sign = match sign.split_once('.') {
        Some((whole, zeros)) if !whole.is_empty() && zeros.bytes().all(|byte| byte == b'0') => whole,
        _ => sign,
    };
    let mut characters = sign.chars();
    let character = match (characters.next(), characters.next()) {
        (Some(only), None) => only.to_ascii_lowercase(),
        _ => match sign {
            "" | "null" | "None" | "-0" => '0',
            "+1" => '1',
            "-1" => 'm',
            _ => return None,
        },
    };
    let role = match character {
        '0' | '.' | '_' | '-' | ' ' | '*' | '·' | '□' | '⚪' | '⬜' | '🟦' | '🔘' => Role::Empty,
        '1' | 'x' | 'r' | '🔴' | '🟥' | '❌' | '●' => Role::Red,
        'm' if sign == "-1" => Role::Black,
        '2' | 'o' | 'y' | '🟡' | '🟨' | '🔵' | '⭕' => Role::Black,
        'b' | '⚫' | '⬛' | '○' => Role::BlackOrEmpty,
        _ => return None,
    };
    Some((role, character))
}

pub fn is_sign(word: &str) -> bool {
    role(word).is_some()
}

pub fn is_blank(word: &str) -> bool {
    matches!(role(word), Some((Role::Empty, _)))
}

/// The disc in each cell.
pub fn discs(signs: &[&str]) -> Result<Vec<Option<Player>>, Fault> {
    let mut first_of: [Option<(char, &str)>; 4] = [None; 4];
    let mut roles = Vec::with_capacity(signs.len());
    let has_yellow = signs.contains(&"🟡");
    for &sign in signs {
        // Beside yellow discs, blue is the colour of the frame.
        let sign = if has_yellow && sign == "🔵" { "🟦" } else { sign };
        let (role, spelling) = role(sign).ok_or_else(|| Fault::Symbol(Quoted::new(sign)))?;
        let (known, other) = *first_of[role as usize].get_or_insert((spelling, sign));
        if known != spelling {
            let meaning = match role {
                Role::Empty => "an empty cell",
                Role::Red => "the first side",
                Role::Black | Role::BlackOrEmpty => "the second side",
            };
            return Err(Fault::MixedSigns(Quoted::new(other), Quoted::new(sign), meaning));
        }
        roles.push(role);
    }
    let [empty, red, black, either] = first_of;
    let is_black = match (empty, black, either) {
        (Some(_), Some((_, black)), Some((_, either))) => {
            return Err(Fault::MixedSigns(Quoted::new(black), Quoted::new(either), "the second side"));
        }
        (_, Some(_), _) => false,
        (Some(_), ..) => true,
        // Two signs make a full board, or a board with the discs of one side only.
        _ => {
            red.is_some_and(|(sign, _)| sign == 'r')
                || 3 * roles.iter().filter(|&&role| role == Role::Red).count() > roles.len()
        }
    };
    let disc = |role| match role {
        Role::Red => Some(Player::Red),
        Role::Black => Some(Player::Black),
        Role::BlackOrEmpty if is_black => Some(Player::Black),
        _ => None,
    };
    Ok(roles.into_iter().map(disc).collect())
}
