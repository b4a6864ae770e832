//! What the searches answer.

use crate::harness::{assert_start, field, finals, last, replies};

const NO_BOOK: &str = "setoption name OwnBook value false; setoption name Hash value 8";

/// The output of a script without the figures that depend on the clock.
fn untimed(script: &str) -> Vec<String> {
    let untimed = |line: String| {
        let words: Vec<_> = line.split(' ').collect();
        let kept = words.windows(2).filter(|pair| !["nps", "time"].contains(&pair[0]));
        kept.map(|pair| pair[1]).collect::<Vec<_>>().join(" ")
    };
    // Progress lines also come by the clock, but the last one before a result is the whole count.
    let lines = replies(script);
    let is_progress = |line: &String| line.starts_with("info depth");
    let pairs = lines.iter().zip(lines.iter().skip(1).map(is_progress).chain([false]));
    pairs
        .filter(|&(line, more)| !(is_progress(line) && more))
        .map(|(line, _)| untimed(line.clone()))
        .collect()
}

#[test]
fn go_leaves_the_board_and_play_moves() {
    let lines = finals("move 121212; go; history; play");
    assert_eq!(lines[1..], ["bestmove 1", "ok history 1 2 1 2 1 2", "ok play 1 winner red line a1,a2,a3,a4"]);
}

#[test]
fn progress_has_its_fields_in_order_at_each_depth() {
    let lines = replies("go depth 3");
    for (depth, line) in (1..=3).zip(&lines) {
        let words: Vec<_> = line.split(' ').collect();
        assert_eq!(
            [1, 3, 4, 6, 8, 10, 12].map(|at| words[at]),
            ["depth", "score", "cp", "nodes", "nps", "time", "pv"]
        );
        assert_eq!(words[2], depth.to_string());
    }
    assert_eq!(lines[3], format!("bestmove {}", field(&lines[2], "pv")));
}

#[test]
fn a_restricted_search_owes_nothing_to_earlier_ones() {
    let alone = untimed("move 44; go depth 6");
    let later = untimed(&format!("{NO_BOOK}; move 44; go depth 8; go nodes 20000; go depth 6"));
    assert_eq!(later[later.len() - 2..], alone[alone.len() - 2..]);
}

#[test]
fn untimed_games_repeat_exactly_even_after_another_game() {
    let game = format!("newgame; {}", "play level 3; play nodes 30000;".repeat(3));
    let setup = format!("{NO_BOOK}; setoption name Seed value 7");
    let once = untimed(&format!("{setup}; {game}"));
    assert_eq!(untimed(&format!("{setup}; {game}; {game}")), [once.clone(), once].concat());
}

#[test]
fn solve_gives_the_published_results_of_small_boards() {
    let lines = finals(format!("{NO_BOOK}; newgame 6x4; solve; solve weak; newgame 4x4; solve; solve weak"));
    let [exact, weak] = ["ok solve loss plies 24 score -1 move ", "ok solve loss move "];
    assert_start(
        &lines,
        &["ok new", exact, weak, "ok new", "ok solve draw score 0 move ", "ok solve draw move "],
    );
}

#[test]
fn popout_has_plies_but_no_score() {
    assert!(last("newgame popout; move 4433; solve").starts_with("ok solve win plies 3 move "));
}

#[test]
fn a_limit_leaves_a_position_unknown() {
    for limit in ["depth 4", "nodes 100", "movetime 1"] {
        let line = last(format!("{NO_BOOK}; solve {limit}"));
        assert!(line.starts_with("ok solve unknown nodes "), "{limit}: {line}");
    }
}

#[test]
fn an_analysis_ends_with_one_line_for_each_legal_move() {
    let lines = replies(format!("{NO_BOOK}; newgame popout 12x9; move 1 2 1 2 1 2; analyze depth 2"));
    let lost = (3..=12).map(|column| format!("info move {column} loss plies 2"));
    let expected = ["info move 1 win plies 1".to_owned(), "info move 2 unknown cp ".to_owned()];
    let expected: Vec<_> = expected
        .into_iter()
        .chain(lost)
        .chain(["info move p1 loss plies 2".into(), "ok analyze".into()])
        .collect();
    assert_start(&lines[lines.len() - 14..], &expected.iter().map(String::as_str).collect::<Vec<_>>());
}

#[test]
fn proved_searches_do_not_wait_for_their_limit() {
    let lines = finals(format!("{NO_BOOK}; newgame 5x4; analyze movetime 9999999; go movetime 9999999"));
    assert_start(&lines[1..], &["ok analyze", "bestmove "]);
}

#[test]
fn best_play_by_both_sides_lasts_exactly_as_long_as_the_proof_says() {
    for (rules, plies, winner) in [("classic 6x4", 24, "black"), ("popout 4x5", 25, "red")] {
        let lines = finals(format!("{NO_BOOK}; newgame {rules}; {}", "play movetime 50000;".repeat(plies)));
        assert_eq!(field(&lines[plies], "winner"), winner, "{lines:#?}");
    }
}
