//! Input as people save it, and its limits.

use crate::harness::{assert_start, finals, replies};

/// The ways in which a text may be saved without changing its meaning.
pub fn savings(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    vec![
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into(),
        text.trim_end().into(),
        text.replace(' ', "\u{A0} ").into(),
        text.replace(' ', "\t").into(),
        text.replace('\n', " # a remark; status\n\n  ").into(),
        [b"# caf\xE9\n", text.as_bytes()].concat(),
    ]
}

#[test]
fn a_script_means_the_same_however_it_was_saved() {
    let script = "newgame popout 5x4 first black\nmove c,c pc\nsetoption name Hash value 1\nundo\neval heuristic lines\nshow\n";
    let clean = replies(script);
    assert_eq!(clean.last().unwrap(), "ok show turn black");
    for saved in
        savings(script).into_iter().chain([script.to_uppercase().into(), script.replace('\n', ";;").into()])
    {
        assert_eq!(replies(saved.clone()), clean, "{}", String::from_utf8_lossy(&saved));
    }
}

#[test]
fn an_error_quotes_a_short_escaped_piece() {
    let garbage = [b"\x1b[2J\0\xFF".as_slice(), &[b'z'; 5000]].concat();
    for command in ["", "move ", "play ", "undo ", "position fen ", "setoption name ", "help "] {
        let lines = replies([command.as_bytes(), &garbage].concat());
        assert_start(&lines, &["error "]);
        assert!(lines[0].len() < 250 && !lines[0].contains(char::is_control), "{lines:?}");
    }
}

#[test]
fn a_line_past_the_limit_is_one_error() {
    let script = format!("move {}\nhistory\n", "1 ".repeat(1 << 20));
    assert_start(&replies(script), &["error too-long ", "ok history"]);
}

#[test]
fn a_runner_learns_of_an_overlong_position_or_go() {
    let padding = " ".repeat(1 << 20);
    let script = format!("position startpos moves 4{padding}\nquery gameover\ngo depth 1{padding}\n");
    assert_start(&replies(script), &["error too-long ", "response true", "error too-long ", "bestmove none"]);
}

/// Red and black each count through the states of their own columns, so that no position occurs three times.
fn long_popout_game(length: usize) -> Vec<String> {
    let (mut heights, mut steps) = ([[0_i32; 6]; 2], [[1_i32; 6]; 2]);
    let mut moves = Vec::new();
    for side in [0, 1].into_iter().cycle().take(length) {
        // A reflected code for heights of 0 to 3, which turns back at its end. Red's is the shorter.
        let digits = 5 + side;
        let column = loop {
            let (heights, steps) = (&heights[side], &mut steps[side]);
            let free = (0..digits).find(|&digit| {
                let can_step = (0..=3).contains(&(heights[digit] + steps[digit]));
                if !can_step {
                    steps[digit] *= -1;
                }
                can_step
            });
            if let Some(column) = free {
                break column;
            }
        };
        heights[side][column] += steps[side][column];
        moves.push(format!("{}{}", if steps[side][column] < 0 { "p" } else { "" }, 2 * column + 2 - side));
    }
    moves
}

#[test]
fn a_game_has_at_most_100_000_moves() {
    let moves = long_popout_game(100_001);
    let (one_more, most) = moves.split_last().unwrap();
    let script =
        format!("newgame popout 12x9\nposition startpos moves {}\n{one_more}\nundo\n", most.join(" "));
    assert_start(&finals(script), &["ok newgame", "error too-long ", "ok undo 1"]);
}
