//! What match runners rely on.

use crate::harness::{assert_start, field, finals, last, replies};

#[test]
fn the_handshake_offers_options_that_accept_their_defaults_and_are_in_the_manual() {
    let lines = replies("ugi");
    assert_start(&lines[..2], &["id name fourfall ", "id author "]);
    assert_eq!((lines.last().unwrap().as_str(), last("UCI").as_str()), ("ugiok", "uciok"));
    assert!(lines.len() > 2 + 8);
    for option in &lines[2..lines.len() - 1] {
        let (name, default) = (field(option, "name"), field(option, "default"));
        assert_eq!(replies(format!("setoption name {name} value {default}; isready")), ["readyok"]);
        assert!(
            include_str!("../../protocol.md").contains(&format!("| `{name}`")),
            "{name} is not in protocol.md"
        );
    }
}

#[test]
fn options_outlive_a_new_game() {
    let options =
        "setoption name variant value POPOUT; setoption name Width value 5; setoption name Height value 4";
    let script = format!("{options}; ucinewgame; position startpos moves 1 2; legal; fen");
    assert_eq!(replies(script), ["ok legal 1 2 3 4 5 p1", "ok fen 5/5/5/rb3 r"]);
}

#[test]
fn only_a_change_of_rules_starts_a_new_game() {
    assert_eq!(last("4; setoption name Width value 7; setoption name Hash value 2; history"), "ok history 4");
    assert_eq!(last("4; setoption name Width value 8; history"), "ok history");
    let too_large = finals("newgame 7x13; 4; setoption name Width value 12; history");
    assert_start(&too_large[2..], &["error bad-argument", "ok history 4"]);
}

#[test]
fn queries_describe_open_and_finished_games() {
    for (moves, answers) in [
        ("", ["true", "false", "none"]),
        ("4", ["false", "false", "none"]),
        ("1212121", ["false", "true", "p1win"]),
        ("31212121", ["true", "true", "p2win"]),
    ] {
        let lines =
            replies(format!("position startpos moves {moves}; query p1turn; query gameover; query result"));
        assert_eq!(lines, answers.map(|answer| format!("response {answer}")), "{moves}");
    }
}

#[test]
fn a_refused_position_ends_a_runners_game_until_the_game_is_set_or_changed() {
    for refused in ["position startpos moves 9", "position fen x", "position", "position startpos 4"] {
        for remedy in ["uginewgame", "position startpos", "4", "setoption name Variant value popout"] {
            let lines =
                finals(format!("{refused}; query gameover; query result; go; {remedy}; query gameover"));
            assert_start(
                &lines[..5],
                &["error ", "response true", "response none", "error ", "bestmove none"],
            );
            assert_eq!(lines.last().unwrap(), "response false", "{refused}; {remedy}");
        }
    }
}

#[test]
fn the_clock_of_the_side_to_move_counts_even_when_overdrawn() {
    let hours = "999999999999";
    let script =
        format!("newgame 12x9; go p1time -5 p2time {hours}; 6; go wtime {hours} btime 20 winc 0 binc 0");
    assert_start(&finals(script), &["ok newgame", "bestmove ", "ok move", "bestmove "]);
}

#[test]
fn depth_0_still_gives_a_move_and_debug_is_accepted_in_silence() {
    assert_eq!(finals("debug on; position startpos moves 121212; go depth 0; debug off"), ["bestmove 1"]);
}

#[test]
fn show_wdl_follows_each_estimate_with_chances_that_agree_with_it() {
    let script = "newgame 9x7; move 5 1 5; go nodes 3000; analyze nodes 3000; why 1 nodes 3000; review nodes 3000; eval";
    assert!(!replies(script).concat().contains("wdl"));
    let lines = replies(format!("setoption name ShowWDL value true; {script}"));
    let mut kinds = Vec::new();
    for line in lines.iter().filter(|line| !line.starts_with("info term")) {
        let words: Vec<_> = line.split(' ').collect();
        for at in (0..words.len()).filter(|&at| words[at] == "cp") {
            assert_eq!(words[at + 2], "wdl", "{line}");
            let [cp, win, draw, loss] = [1, 3, 4, 5].map(|offset| words[at + offset].parse::<i32>().unwrap());
            assert!(win + draw + loss == 1000 && cp * (win - loss) >= 0, "{line}");
            kinds.push(words[1]);
        }
        if let ["info", "move", _, ref value @ ..] = words[..] {
            value.join(" ").parse::<fourfall::Value>().unwrap();
        }
    }
    assert!(["depth", "move", "review", "eval"].iter().all(|kind| kinds.contains(kind)), "{lines:?}");
}

#[test]
fn a_network_is_checked_at_once_and_refused_for_rules_that_it_does_not_know() {
    let manifest = concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml");
    let eval = "move 4; eval heuristic net";
    let lines = finals(format!("setoption name EvalFile value {manifest}; {eval}"));
    assert_start(&lines, &["error bad-argument the network ", "ok move", &last(eval)]);
    for command in ["eval", "go depth 2", "analyze"] {
        let lines = finals(format!("newgame popout connect 3; {command} heuristic net"));
        assert!(lines[1].starts_with("error bad-argument there is no network"), "{lines:?}");
    }
}
