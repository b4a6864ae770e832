//! Random positions, written in every form and read back.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IteratorRandom};

use crate::{entries, outcome};
use fourfall::{Cell, ColumnsFrom, Game, Ink, Move, Player, Reader, Rules, Size, Variant};

pub fn random_game(random: &mut Xoshiro256PlusPlus) -> Game {
    let size = Size::new(random.random_range(4..=12), random.random_range(4..=13)).unwrap_or_default();
    let mut game =
        Game::new(Rules::new(if random.random() { Variant::Classic } else { Variant::PopOut }, size));
    for _ in 0..random.random_range(1..=size.cells()) {
        let Some(mv) = game.legal_moves().filter(|&mv| mv != Move::Draw).choose(random) else { break };
        game.play(mv).unwrap();
    }
    game
}

pub fn move_forms(game: &Game) -> Vec<String> {
    let digits: Vec<_> = game.moves().map(|mv| mv.to_string()).collect();
    let cell = |played: &fourfall::Played| {
        format!("{}{}", if matches!(played.mv, Move::Pop(_)) { "p" } else { "" }, played.cell.unwrap())
    };
    let cells: Vec<_> = game.played().iter().map(cell).collect();
    let numbered = |moves: &[String], each: usize, mark: &str| -> Vec<_> {
        (1..)
            .zip(moves.chunks(each))
            .map(|(number, moves)| format!("{number}{mark}{}", moves.join(" ")))
            .collect()
    };
    let (variant, size) = (game.variant(), game.size());
    let mut forms = vec![
        digits.join(" "),
        cells.concat(),
        cells.concat().replace(|character: char| character.is_ascii_digit(), ""),
        format!("{digits:?}"),
        numbered(&cells, 2, ". ").join(" "),
        numbered(&cells, 2, ") ").join("\n").to_uppercase(),
        numbered(&digits, 1, ".").join(" "),
        format!("startpos moves {}", digits.join(" ")),
        format!("https://example.org/?variant={variant}&size={size}&pos={}", digits.join("%2C")),
        format!("id,moves,note\n17,\"{}\",x", digits.join(",")),
        format!("score\tmoves\n3\t{}", digits.join(" ")),
        format!("{{\"moves\": {digits:?}}}"),
        game.to_string(),
    ];
    forms.extend((size.columns() <= 9).then(|| digits.concat()));
    forms
}

fn rows(game: &Game, signs: [&str; 3]) -> Vec<Vec<String>> {
    let sign = |cell| match game.position().disc_at(cell) {
        None => signs[0].to_owned(),
        Some(Player::Red) => signs[1].to_owned(),
        Some(Player::Black) => signs[2].to_owned(),
    };
    let row = |row| game.size().each_column().map(|column| sign(Cell { column, row })).collect();
    (0..game.size().rows()).rev().map(row).collect()
}

/// Forms that leave the turn to the numbers of discs.
pub fn board_forms(game: &Game) -> Vec<String> {
    let drawn = |signs, gap: &str, ending: &str| {
        rows(game, signs).iter().map(|row| row.join(gap)).collect::<Vec<_>>().join(ending)
    };
    let ruler: Vec<_> = game.size().each_column().map(|column| column.to_string()).collect();
    let digits = ["0", "1", "2"];
    let uci = rows(game, ["b", "x", "o"]);
    let uci: Vec<_> =
        (0..ruler.len()).flat_map(|column| uci.iter().rev().map(move |row| row[column].as_str())).collect();
    let mut forms = vec![
        game.fen().replace(" r", "").replace(" b", ""),
        drawn([".", "r", "b"], "", "/"),
        drawn([".", "x", "o"], "", "\n"),
        drawn(["⚪", "🔴", "🟡"], "", "\n"),
        drawn(["_", "X", "O"], " ", "\n") + "\n" + &ruler.join(" "),
        ruler.join(" ") + "\n" + &drawn(digits, " ", "\n"),
        game.diagram(Ink::Plain).to_string(),
        game.diagram(Ink::Plain).to_string().replace('\n', "/"),
        format!("[[{}]]", drawn(digits, " ", "]\n [")),
        format!("[[{}]]", drawn(["0", "1", "-1"], ", ", "], [")),
        format!("[{}]", drawn(digits, ",", ",")),
        format!("{{\"board\": [{}], \"step\": 3}}", drawn(digits, ", ", ", ")),
        format!("{},draw", uci.join(",")),
    ];
    let is_full_or_empty = |column: usize| {
        rows(game, digits).iter().all(|row| (row[column] == "0") == (rows(game, digits)[0][column] == "0"))
    };
    if !(0..ruler.len()).all(is_full_or_empty) {
        let upside_down: Vec<_> = rows(game, digits).iter().rev().map(|row| row.join(", ")).collect();
        forms.push(format!("[[{}]]", upside_down.join("], [")));
    }
    forms
}

#[test]
fn every_form_of_a_random_position_reads_back() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(12);
    for _ in 0..150 {
        let game = random_game(&mut random);
        let (reader, fen) = (Reader::new(Rules::new(game.variant(), game.size())), game.fen());
        let assert_reads = |reader: Reader, text: &str| {
            let found: Vec<_> = entries(reader, &format!("{text}\n\n{text}")).iter().map(outcome).collect();
            assert_eq!(found, [fen.as_str(); 2], "{} {}:\n{text}", game.variant(), game.size());
        };
        move_forms(&game).iter().chain([&fen]).for_each(|text| assert_reads(reader, text));
        let from_zero: Vec<_> = game
            .moves()
            .map(|mv| match mv {
                Move::Drop(column) => column.index().to_string(),
                Move::Pop(column) => format!("p{}", column.index()),
                Move::Draw => unreachable!(),
            })
            .collect();
        assert_reads(reader.columns_from(ColumnsFrom::Zero), &from_zero.join(" "));

        for text in board_forms(&game) {
            assert_reads(reader, &text);
            if !text.contains('\n') {
                assert_eq!(
                    entries(reader, &format!("{text}\n").repeat(6)).iter().map(outcome).collect::<Vec<_>>(),
                    [fen.as_str(); 6],
                    "{text}"
                );
            }
        }
    }
}
