//! Files that earlier releases wrote, which every later one has to open whole.

use std::{fs, process::Command};

use crate::harness::{finals, run, run_command};

fn path(name: &str) -> String {
    format!("{}/tests/released/{name}", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn exported_games_come_back() {
    let lines = fs::read_to_string(path("export.v1.txt")).unwrap();
    assert_eq!(lines.lines().count(), 4);
    for line in lines.lines() {
        assert_eq!(finals(format!("{line}; export")).last().unwrap(), &format!("ok export {line}"));
        assert_eq!(line.parse::<fourfall::Game>().unwrap().to_string(), line);
    }
}

#[test]
fn books_of_each_version_answer_without_search() {
    for (name, start, answer) in [
        ("classic-5x4.v1.book", "newgame 5x4; move 1", "ok solve win plies 19 score 1 move 2 nodes 0 "),
        ("classic-5x4.v2.book", "newgame 5x4; move 1", "ok solve win plies 19 score 1 move 2 nodes 0 "),
        (
            "classic-5x4.v3.book",
            "newgame 5x4 connect 3; move 1",
            "ok solve win plies 11 score 5 move 3 nodes 0 ",
        ),
        (
            "classic-5x4.v4.book",
            "newgame 5x4 connect 3; move 1",
            "ok solve win plies 11 score 5 move 3 nodes 0 ",
        ),
        ("popout-4x4.v1.book", "newgame popout 4x4", "ok solve draw move 2 nodes 0 "),
    ] {
        let lines = finals(format!("setoption name BookFile value {}; {start}; solve", path(name)));
        assert!(lines.last().unwrap().starts_with(answer), "{lines:?}");
    }
}

#[test]
fn a_match_record_of_version_1_is_reported_and_reviewed() {
    let mut report = Command::new(env!("CARGO_BIN_EXE_referee"));
    report.args(["--report", &path("match.v1.jsonl")]);
    assert!(run_command(report, "").lines.iter().any(|line| line.starts_with("Games: 4")));

    let review = run(&["review", "--movetime", "20", &path("match.v1.jsonl")], "");
    let titles: Vec<_> = review.lines.iter().filter(|line| line.starts_with("Game ")).collect();
    assert_eq!((review.status, titles.len()), (0, 4), "{}", review.stderr);
    assert_eq!(titles[3], "Game 4, classic 7x6, random (red) against #1 (black): black wins");
}

#[test]
fn a_match_record_of_version_2_is_reviewed_without_its_openings() {
    let review = run(&["review", "--movetime", "2", "--hash", "8", &path("match.v2.jsonl")], "");
    let first_moves = review.lines.windows(2).filter(|pair| pair[0].starts_with(" Move"));
    assert_eq!(Vec::from_iter(first_moves.map(|pair| pair[1][..5].trim())), ["5"; 12], "{}", review.stderr);
    let names = review.lines.iter().filter_map(|line| Some(line.split_once(" kept the result in ")?.0));
    assert_eq!(Vec::from_iter(names), ["depth=2", "depth=1", "random"]);
}

#[test]
fn a_match_record_of_version_3_is_reviewed() {
    let review = run(&["review", "--hash", "8", &path("match.v3.jsonl")], "");
    let titles =
        review.lines.iter().filter(|line| line.starts_with("Game ") && line.contains("5x4 connect 3"));
    assert_eq!((review.status, titles.count()), (0, 4), "{}", review.stderr);
}

/// Lines of three have the smallest network. Its weights are made up.
#[test]
fn a_network_of_version_1_gives_the_scores_that_it_gave() {
    let start = format!("setoption name EvalFile value {}; newgame connect 3", path("connect-3.v1.net"));
    for (moves, score) in [("4", 12), ("44", -35), ("17", 2)] {
        let lines = finals(format!("{start}; move {moves}; eval heuristic net"));
        assert_eq!(lines.last().unwrap(), &format!("ok eval cp {score}"));
    }
}

#[test]
fn a_certificate_of_version_1_passes() {
    let checked = run(&["check", &path("certificate.v1.txt")], "");
    assert_eq!(
        checked.lines,
        ["proved with 37 positions: classic 4x4 connect 4, for the first player: draw"]
    );
}

#[test]
fn a_folder_of_version_1_is_completed_by_a_job_or_a_result_of_version_1() {
    let worked =
        run(&["prove", "--work", "--hash", "8"], fs::read(path("job.v1.txt")).unwrap()).lines.join("\n");
    for result in [worked, fs::read_to_string(path("result.v1.txt")).unwrap()] {
        let folder = tempfile::tempdir().unwrap();
        for name in ["question", "results"] {
            fs::copy(path(&format!("proof.v1/{name}")), folder.path().join(name)).unwrap();
        }
        let dir = folder.path().to_str().unwrap();
        assert!(
            run(&["prove", dir, "--jobs", "1"], "").stderr.contains("a draw, 2 moves ruled out and 1 open")
        );
        let merged = run(&["prove", dir, "--merge"], result);
        assert_eq!(
            merged.lines,
            ["classic 6x6 from the empty board, for red to move: loss"],
            "{}",
            merged.stderr
        );
        assert_eq!(merged.stderr, "");
    }
}
