//! Random games with ids, scores, labels and slips. The reader gives the position meant or an error, never another.

use fourfall::{Game, Reader};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use crate::{
    entries, outcome,
    round_trip::{board_forms, move_forms, random_game},
};

const SEPARATORS: [&str; 8] = [" ", ",", ", ", ";", "\t", "-", " - ", "|"];
const LABELS: [&str; 10] = [
    "position ",
    "Opening ",
    "moves: ",
    "Game 12 moves: ",
    "Best line: ",
    "Puzzle 7\n",
    "Game: 3\n",
    "moves,",
    "Ann against Bob\n\n",
    "4453 ",
];

/// The text with something added, unless no reader could tell that from a move or a cell.
fn dressed(text: &str, random: &mut Xoshiro256PlusPlus) -> Option<String> {
    let (separator, number) = (*SEPARATORS.choose(random)?, random.random_range(1..=30));
    let is_plain_list = text.bytes().all(|byte| b"0123456789p ".contains(&byte)) && text.contains(' ');
    let is_one_more_move = separator == " " && (is_plain_list || text.contains("move"))
        || text.starts_with("1.")
        || separator.starts_with(',') && (text.contains("pos=") || text.starts_with("newgame"));
    let slip = random.random_range(0..text.len());
    Some(match random.random_range(0..6) {
        0 | 1 if is_one_more_move || text.contains('\n') => return None,
        0 => format!("{number}{separator}{text}"),
        1 => format!("{text}{separator}{}", number - 15),
        2 if text.contains('\n') => return None,
        2 => format!("{number}{separator}{text}{separator}{}", 30 + number),
        3 => format!(
            "{}{text}",
            LABELS.choose(random).filter(|label| label.ends_with('\n') || !text.contains('\n'))?
        ),
        // A slip in a name can leave a rule unsaid, and one that breaks up a grid can leave rows that are moves.
        4 if text.contains(['=', '\n', '{']) => return None,
        4 => format!("{}z{}", text.get(..slip)?, text.get(slip..)?),
        _ if text.contains(['=', '\n']) || text.contains("move") || is_plain_list => return None,
        _ => format!("{text} {text}"),
    })
}

#[test]
fn nothing_that_is_added_to_a_position_makes_it_another() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(23);
    let (mut read, mut refused) = (0, 0);
    for _ in 0..100 {
        // Two moves may be a score, and one may be an id.
        let game: Game = random_game(&mut random);
        if game.moves().len() < 3 {
            continue;
        }
        for form in [move_forms(&game), board_forms(&game), vec![game.fen()]].concat() {
            let Some(text) = dressed(&form, &mut random) else { continue };
            for reader in [Reader::new(game.rules()), Reader::new(game.rules()).expecting_values()] {
                let found: Vec<_> = entries(reader, &text).iter().map(outcome).collect();
                let is_right = |found: &String| *found == game.fen() || found.starts_with("error");
                assert!(
                    !found.is_empty() && found.iter().all(is_right),
                    "{}:\n{text}\n{found:?}",
                    game.rules()
                );
                *if found.contains(&game.fen()) { &mut read } else { &mut refused } += 1;
            }
        }
    }
    assert!(read > 500 && refused > 500, "{read} were read and {refused} refused");
}
