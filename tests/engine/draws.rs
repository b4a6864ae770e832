//! PopOut's draws, which go round in circles, as each command meets them.

use crate::harness::{assert_start, fourfall, last, replies};

const DRAWN: &str = "newgame popout; move 444256645577336";

#[test]
fn a_draw_reaches_solve_analyze_go_and_review() {
    assert!(last(format!("{DRAWN}; solve")).starts_with("ok solve draw move "));
    assert!(last(format!("{DRAWN}; solve pv")).contains(" pv "));
    let moves = replies(format!("{DRAWN}; analyze nodes 3000000"));
    let best = last(format!("{DRAWN}; go nodes 3000000")).replace("bestmove ", "");
    assert!(moves.contains(&format!("info move {best} draw")), "{best} among {moves:?}");
    let fen = last(format!("{DRAWN}; fen")).replace("ok ", "");
    let review = replies(format!("newgame popout; position {fen} moves {best}; review nodes 3000000"));
    assert_start(&review[review.len() - 2..], &[&format!("info review 1 {best} best best "), "ok review"]);
}

#[test]
fn a_proof_that_fills_its_memory_says_so() {
    let lines =
        replies("setoption name Hash value 1; newgame popout; move 3 4 4 4 3 3 6 6 4 6 6 3 5 4 4; solve");
    assert_eq!(
        lines.iter().filter(|line| line.starts_with("info string a proof needs more memory")).count(),
        1
    );
    assert!(lines[lines.len() - 1].starts_with("ok solve unknown"), "{lines:?}");
}

#[test]
fn a_draw_is_proved_on_disk_and_its_certificate_is_checked() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &[&str]| {
        let output = fourfall(arguments).current_dir(&folder).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    let question = ["--variant", "popout", "--moves", "444256645577336"];
    assert!(run(&[&["prove", "proof", "--certificate", "file"], &question[..]].concat()).contains("draw"));
    assert!(run(&["check", "file"]).contains("draw"));
}
