//! Many positions, and what stands around them.

use crate::{FEN, entries, outcome};
use fourfall::{Expected, Reader};

const EMPTY: &str = "7/7/7/7/7/7 r";
const GRID: &str = ".......\n.......\n.......\n.......\n.x.....\nxo...ox\n";

fn outcomes(file: &str) -> Vec<String> {
    entries(Reader::default().expecting_values(), file).iter().map(outcome).collect()
}

#[test]
fn the_header_says_which_cell_is_which() {
    for file in [
        "id,Move sequence,Score,note\n7,12267,-3,\"a # b, c\"",
        "Spring term\n\nsep=;\nscore;id;moves;note;\n-3,0;7;1,2,2,6,7;a # b, c;\n;;;;",
        "id\tposition\tvalue\tnote\n7\t1 2 2 6 7\t\u{2212}3\ta # b, c",
        "| id | fen | score | note |\n|---|---|---|---|\n| 7 | 7/7/7/7/1r5/rb3br b | -3 | a # b, c |",
        "id, moves, score, note\n7, \"1,2,2,6,7\", -3, \"a # b, c\"",
        "id,state,score,note\n# a comment, with a comma\n7,12267,-3,\"a # b, c\"",
        "id,board,score,note\n7,\".......\n.......\n.......\n.......\n.x.....\nxo...ox\",-3,\"a # b, c\"",
        "{\"id\": 7, \"moves\": \"12267\", \"score\": -3, \"note\": \"a # b, c\"}",
    ] {
        let [entry] = &entries(Reader::default(), file)[..] else { panic!("{file}: {:?}", outcomes(file)) };
        let carried: Vec<_> = entry.carried.iter().map(|cell| (&*cell.name, cell.text.as_str())).collect();
        assert_eq!(outcome(entry), FEN, "{file}");
        assert_eq!(entry.expected, [(None, Expected::Number(-3))], "{file}");
        assert_eq!(carried, [("id", "7"), ("note", "a # b, c")], "{file}");
    }
}

#[test]
fn a_table_may_have_a_column_for_each_cell() {
    let cells: Vec<_> =
        ('a'..='d').flat_map(|column| (1..=4).map(move |row| format!("{column}{row}"))).collect();
    let named = format!("{},class\nx,b,b,b{},win", cells.join(","), ",b".repeat(12));
    let [entry] = &entries(Reader::default(), &named)[..] else { panic!() };
    assert_eq!((outcome(entry).as_str(), &entry.expected[..]), ("4/4/4/r3 b", &[(None, Expected::Loss)][..]));

    let numbers: String = (0..42).map(|cell| format!(",{cell}")).collect();
    let cells = format!("{}0,1,0,0,0,0,0,1,2,0,0,0,2,1", "0,".repeat(28));
    for name in ["rYcX", "cell_Y_X", "colX_rowY", "xXyY"] {
        let name =
            |cell: u32| name.replace('Y', &(cell / 7).to_string()).replace('X', &(cell % 7).to_string());
        assert_eq!(outcomes(&format!("{}\n{cells}", Vec::from_iter((0..42).map(name)).join(","))), [FEN]);
    }
    assert_eq!(outcomes(&format!("{numbers}\n0,{}0,1,0,0,0,0,0,1,2,0,0,0,2,1", "0,".repeat(28))), [FEN]);
}

#[test]
fn nothing_but_headers_titles_and_empty_rows_goes_without_an_entry() {
    for (file, expected) in [
        ("startpos moves 1 2 2 6 7\nstartpos", &[FEN, EMPTY][..]),
        ("Openings for 7x6\n12267\n,\n\t\n-", &["error", FEN, EMPTY]),
        ("position 12267", &["error"]),
        ("Opening 445325\n12267", &["error", FEN]),
        ("Game 1 moves: 12267\nMoves played: 12267", &[FEN, FEN]),
        ("Game: 1\nMoves: 12267", &["error", FEN]),
        ("moves,4453\nmoves,44", &["error", "error"]),
        ("Opening 4,4,5,3\n12267", &["error", FEN]),
        ("moves,4,4,5,3\n12267", &["error", FEN]),
        ("Moves played\n\"1,2,2,6,7\",3", &[FEN]),
        ("Moves (1-7),time (m:s)\n12267,3", &[FEN]),
        ("moves,score", &["error: there is no position"]),
        ("Spring term\nmoves", &["error: there is no position"]),
        ("# a remark\n\n", &[]),
        ("2031-05-01\nClub\n=====\nid,moves\n1,12267", &[FEN]),
        (&format!("Game 1\n{GRID}\nAnn against Bob\n\n{GRID}"), &[FEN, FEN]),
        (&format!("moves: ddez\n{GRID}"), &["error", FEN]),
        (&format!("Opening 44\nOpening 45\n{GRID}"), &["error", FEN]),
        ("game,ply,move\n1,1,4", &["error"]),
        ("1. 12267\n2. 12267", &[FEN, FEN]),
        ("1. a1 b1 2. b2\nf1 3.\ng1\n1-0\n12267", &[FEN, FEN]),
        ("1. a1 b1 2. b2 f1\n4. g1", &["error"]),
        ("|moves|score|\n|-|-|\n|12267|1|", &[FEN]),
        ("Club\nby us\nmoves\n12267", &[FEN]),
        ("moves,score\n12267,1\nmoves,score\n-,1\nid,moves\n3,12267", &[FEN, EMPTY, FEN]),
        ("#,moves\n1,12267\n#2,-", &[FEN, EMPTY]),
        ("id moves\n17 12267", &[FEN]),
        ("moves\t1\t2\t3\t4\t5\t6\t7\n12267\t1\t2\t3\t4\t5\t6\t7", &[FEN]),
        ("12267,3\n-,-1", &[FEN, EMPTY]),
        ("12267,18\n12267,3\n-,-1", &[FEN, FEN, EMPTY]),
        ("12267 -3\nmoves: 12267", &[FEN, FEN]),
        (&format!("Title\n{GRID}id,moves\n1,-"), &[FEN, EMPTY]),
        ("who,moves,kind\nann,,opening\n3,48,opening\n4,12267,", &["error", "error", FEN]),
        ("moves,score\n12267 # one, two\n-,1#three\n12267", &[FEN, EMPTY, FEN]),
        ("opening,moves\nEdge,12267", &[FEN]),
        ("hello\n12267", &["error", FEN]),
        ("moves: 4 9\n12267", &["error", FEN]),
        ("[4, 4,\n12267", &["error", FEN]),
        ("moves,note\n-,\"open\n12267,\"shut\"", &["error", FEN]),
        ("moves,score\n#REF!,1\n12267,1", &["error", FEN]),
    ] {
        let found = outcomes(file);
        let is_same = found.len() == expected.len()
            && found.iter().zip(expected).all(|(found, start)| found.starts_with(start));
        assert!(is_same, "{file}: {found:?}");
    }
}

#[test]
fn a_damaged_first_row_still_has_the_columns_of_the_others() {
    let first = &entries(Reader::default(), "id,moves\n1,4,4\n2,44")[0];
    assert!(first.reading.is_err() && &*first.carried[0].name == "id", "{first:?}");
}

#[test]
fn grids_and_moves_may_follow_each_other() {
    let ruled = format!("1 2 3 4 5 6 7\n{GRID}");
    for grid in [
        GRID,
        &format!("{GRID}\n"),
        &format!("{GRID}1234567\n"),
        &ruled,
        &GRID.replace('.', "0").replace('x', "1").replace('o', "2"),
    ] {
        assert_eq!(outcomes(&format!("{}12267\n{grid}", grid.repeat(3))), [FEN; 5], "{grid}");
    }
    assert_eq!(outcomes(&format!("{GRID}1212\n"))[1], "7/7/7/7/rb5/rb5 r");
    assert_eq!(
        outcomes("1234567\n1212\n2121\n1122\n2211\nb b b b\n")
            .iter()
            .filter(|found| found.contains('/'))
            .count(),
        6
    );
}

#[test]
fn a_field_after_joined_moves_is_a_value_whatever_the_separator() {
    let lengths = |file| {
        entries(Reader::default(), file)
            .into_iter()
            .map(|entry| entry.reading.unwrap().game.played().len())
            .collect::<Vec<_>>()
    };
    assert_eq!(lengths("4 4\n4\t4\t3\n"), [2, 3]);
    assert_eq!(lengths("4453 11\n445 -2\n"), [4, 3]);
    assert_eq!(lengths("moves score\n4453 2\n"), [4]);
    assert_eq!(lengths("4453\t2\n4453,2\n4453;2\n4453 2\n4 4 5 3,2\n4,4,5,3 2\n"), [4; 6]);
    // One move and a number are two moves, until the file has shown that it has values.
    assert_eq!(lengths("1,2\n44,1\n1,2\n"), [2, 2, 1]);
}

#[test]
fn values_for_each_move_after_a_fen_are_no_grid() {
    let line = format!("{FEN}\t-1\t-1\t2\t1\t-\t0\t-1\n");
    let found = entries(Reader::default().expecting_values(), &line.repeat(5));
    assert_eq!(
        found.iter().map(|entry| (outcome(entry), entry.expected.len())).collect::<Vec<_>>(),
        vec![(FEN.into(), 7); 5]
    );
}

#[test]
fn the_text_that_solve_and_generate_print_reads_back() {
    for reader in [Reader::default().expecting_values(), Reader::default()] {
        for line in
            ["12267 3", "12267 -3", "12267 1 2 3 3 2 1 1", "12267 -1 0 - 3 ? 1 1", &format!("{FEN} -3")]
        {
            assert_eq!(
                reader.read(line).map(|reading| (reading.game.fen(), reading.warning)),
                Ok((FEN.into(), None))
            );
        }
    }
    assert_eq!(Reader::default().read("4 4").unwrap().game.played().len(), 2);
}

#[test]
fn a_row_or_a_link_may_name_the_length_of_a_line() {
    let length = |text| Reader::default().read(text).map(|reading| reading.game.rules().connect().get());
    for text in [
        "moves,inarow\n44,5",
        "x_in_row;moves\n5.0;44",
        "{\"connect\": 5, \"moves\": \"44\"}",
        "?pos=44&connect=5",
    ] {
        assert_eq!(length(text), Ok(5), "{text}");
    }
    let five = Reader::new("classic 7x6 connect 5".parse().unwrap());
    assert!(!five.read("1212121").unwrap().game.status().is_over());
    assert!(five.read("?pos=1212121").unwrap().game.status().is_over());
}

#[test]
fn a_long_cell_and_a_long_header_are_never_read_as_positions() {
    assert_eq!(outcomes(&format!("moves,note\n12267,\"{}\"", "44\n".repeat(5000))), [FEN]);
    let [refusal] = &outcomes(&format!("id,moves{}\n1,12267\n2,44", ",note".repeat(999)))[..] else {
        panic!()
    };
    assert!(refusal.contains("1,000"), "{refusal}");
}

#[test]
fn the_mark_of_a_replays_step_is_not_the_turn() {
    let board = format!("[{}0,1,0,0,0,0,0,1,2,0,0,0,2,1]", "0,".repeat(28));
    let step = format!(r#"{{"action": 6, "observation": {{"step": 5, "board": {board}, "mark": 1}}}}"#);
    let reading = Reader::default().read(&step).unwrap();
    assert_eq!((reading.game.fen(), reading.warning), (FEN.into(), None));
}
