//! Engines that break the rules or the protocol.

use crate::harness::{Finished, Room, puppet};

/// Two games of `player` against `random`, both of which it must forfeit, each in a process of its own.
#[track_caller]
fn forfeits(player: &str, options: &str, cause: &str) -> Finished {
    let room = Room::new();
    let run = room.run_with(&format!("--games 2 --seed 1 --record r {options}"), &[player, "random"]);
    assert_forfeits(&room, run, cause)
}

/// Two games that end at the timeout, and say `complaint` so many times. A busy machine can make an engine late before it has
/// come to its act, so the timeout grows until it is long enough.
#[track_caller]
fn times_out(act: &str, complaint: &str, times: usize) -> (Room, Finished) {
    let attempt = |timeout| {
        let room = Room::new();
        let run = room.run_with(
            &format!("--games 2 --seed 1 --record r --timeout {timeout}"),
            &[&puppet(act), "random"],
        );
        (run.stderr.matches(complaint).count() == times).then_some((room, run))
    };
    ["0.4s", "1500", "6s", "25s"].into_iter().find_map(attempt).expect(complaint)
}

#[track_caller]
fn forfeits_late(act: &str, cause: &str, complaint: &str) -> Finished {
    let (room, run) = times_out(act, complaint, 2);
    assert_forfeits(&room, run, cause)
}

#[track_caller]
fn assert_forfeits(room: &Room, run: Finished, cause: &str) -> Finished {
    run.exits(0).prints(&format!("forfeits: {cause} 2")).warns(&format!("(puppet) forfeits: {cause}: "));
    assert_eq!(run.last_line(), "Games: 2, Wins: 0, Losses: 2, Draws: 0, Points: 0.0 (0.00 %)");
    assert_eq!(room.heard("ugi").iter().filter(|&line| line == "ugi").count(), 2);
    room.assert_no_puppet_lives();
    room.run("--report r").exits(0).prints(&format!("forfeits: {cause} 2"));
    run
}

#[test]
fn a_crash_is_told_with_its_status_and_the_escaped_tail_of_standard_error() {
    forfeits(&puppet("crash"), "", "crash").warns(": 3)").warns(r"stderr: puppet says \u{1b}[31mcrash");
}

#[test]
fn a_fresh_process_plays_on_after_a_crash() {
    let room = Room::new();
    room.run_with("--games 3 --record r", &[&puppet("crash-once"), "random"]).exits(0).prints("crash 1");
    let forfeited: Vec<_> = room.games("r").iter().map(|game| game["reason"] == "forfeit").collect();
    assert_eq!(forfeited, [true, false, false]);
}

#[test]
fn a_hang_ends_at_the_timeout() {
    forfeits_late("hang", "hang", "no bestmove within");
}

#[test]
fn a_hang_between_games_ends_at_the_timeout() {
    forfeits_late("never-ready", "hang", "forfeits: hang: no readyok");
}

#[test]
fn a_flag_falls_when_the_moves_together_outlast_the_clock() {
    forfeits(&(puppet("slow") + ",tc=0.5"), "--time-margin 0", "out of time");
}

#[test]
fn a_fixed_time_may_be_overstepped_by_the_margin_alone() {
    forfeits(&(puppet("hang") + ",movetime=10"), "--time-margin 0.02s", "out of time").warns("within 30 ms");
    let player = puppet("slow") + ",movetime=10";
    let patient = Room::new().run_with("--time-margin 30s --max-moves 2", &[&player, "random"]);
    patient.exits(0).prints("draw at the move limit");
}

#[test]
fn endless_lines_are_babble() {
    forfeits_late("babble", "babble", "only lines like 'info string and another thing");
}

#[test]
fn an_endless_line_is_babble() {
    forfeits(&puppet("endless-line"), "", "babble").warns("a line of more than");
}

#[test]
fn a_flood_of_standard_error_blocks_nothing() {
    Room::new().run_with("--games 2", &[&puppet("flood"), "random"]).exits(0).prints("puppet: 7 nodes");
}

#[test]
fn only_the_tail_of_an_endless_flood_is_kept() {
    let run = forfeits_late("flood-for-ever", "hang", "stderr: eeee");
    assert!(run.stderr.len() < 5000);
}

#[cfg(unix)]
#[test]
fn a_closed_output_is_told_from_a_crash() {
    forfeits(&puppet("close-output"), "", "closed output");
}

#[test]
fn what_is_not_one_legal_move_is_illegal() {
    forfeits(&puppet("no-move"), "", "illegal move").warns("'none'");
    forfeits(&puppet("two-moves"), "", "illegal move").warns("'44'");
    let room = Room::new();
    room.write("full", "111111");
    let run = room.run_with("--openings full", &[&puppet("full-column"), "random"]);
    run.exits(0).warns("illegal move: '1': column 1 is full").prints("Losses: 1");
}

#[test]
fn a_move_in_invalid_utf8_is_named_as_such() {
    forfeits(&puppet("invalid-utf8"), "", "invalid UTF-8");
}

#[test]
fn an_engine_that_stops_reading_cannot_block_the_referee() {
    // Each game is one move, and together their requests would fill any pipe.
    let run = Room::new().run_with("--games 4000 --max-moves 1 --quiet", &[&puppet("deaf"), "random"]);
    run.exits(0).prints("Games: 4000, Wins: 0, Losses: 0, Draws: 4000");
}

#[test]
fn a_handshake_that_never_finishes_ends_the_run() {
    let (room, run) = times_out("no-handshake", "stderr: puppet says", 1);
    run.exits(1).warns("puppet cannot play: hang: no ugiok").prints("Games: 0,");
    room.assert_no_puppet_lives();
}

#[test]
fn a_command_never_passes_through_a_shell() {
    let room = Room::new();
    room.run_with("--record r", &["cmd=echo hello > file", "random"]).exits(1).warns("cannot run");
    assert!(!room.path("file").exists());
    assert!(!room.path("r").exists(), "a record of no games would block the corrected call");
}

#[test]
fn a_name_is_only_text() {
    let room = Room::new();
    let name = "\x1b[2J\"{msg}\nGames: 9\u{202e}";
    let run = room.run_with("--games 2 --record r", &[&format!("random,name={name}"), "random"]);
    for run in [run, room.run("--report r")] {
        run.exits(0).prints(r#"\u{1b}[2J"{msg}\nGames: 9\u{202e}"#);
        assert!(!run.stdout.contains('\x1b'));
    }
    let header: serde_json::Value = serde_json::from_str(room.read("r").lines().next().unwrap()).unwrap();
    assert_eq!(header["settings"]["players"][0]["name"], name);
}

#[test]
fn a_second_bestmove_answers_nothing_and_is_pointed_out_once() {
    let room = Room::new();
    let run =
        room.run_with("--games 2 --openings none --record twice", &[&puppet("twice"), &puppet("behave")]);
    assert_eq!(run.exits(0).stderr.matches("puppet #1 says bestmove when no move is asked for").count(), 1);
    room.run_with("--games 2 --openings none --record once", &[&puppet("behave"), &puppet("behave")]);
    let moves = |record| room.games(record).iter().map(|game| game["moves"].clone()).collect::<Vec<_>>();
    assert_eq!(moves("twice"), moves("once"));
}

#[test]
fn a_bot_that_does_not_flush_is_told_to() {
    let run = Room::new().run_with("--timeout 700 random", &[&puppet("unflushed")]);
    run.exits(1).warns("no ugiok").warns("must flush each line");
    let run = Room::new().run_with("random", &[&(puppet("unflushed-move") + ",movetime=300")]);
    run.exits(0).warns("out of time").warns("must flush each line");
}

#[test]
fn a_command_with_its_arguments_is_told_how_to_split_them() {
    Room::new()
        .run_with("random", &["cmd=python3 mybot.py"])
        .exits(1)
        .warns("write cmd=python3,args=mybot.py");
    Room::new().run("random cmd=python3 mybot.py").exits(2).warns("cmd=python3,args=mybot.py");
}

#[cfg(unix)]
#[test]
fn a_file_that_cannot_be_run_gets_advice_and_no_shell() {
    let room = Room::new();
    for (mode, text, player, advice) in [
        (
            "755",
            "echo > ran\n",
            "cmd=./bot.py",
            "#! line, or name what runs it, as in cmd=python3,args=./bot.py",
        ),
        ("644", "#!/bin/sh\necho > ran\n", "cmd=./bot.py", "chmod +x"),
        ("755", "#!/bin/sh\r\necho > ran\r\n", "cmd=./bot.py", "line endings"),
        ("755", "#!/bin/sh\necho > ran\n", "cmd=bot.py", "write cmd=./bot.py"),
    ] {
        // A file that this process had open for writing could still be open in another test's child, and so be busy.
        room.write("text", text);
        let mut install = std::process::Command::new("install");
        assert!(
            install
                .args(["-m", mode, "text", "bot.py"])
                .current_dir(room.path(""))
                .status()
                .unwrap()
                .success()
        );
        room.run_with("random", &[player]).exits(1).warns("cannot run").warns(advice);
        assert!(!room.path("ran").exists(), "{text}");
    }
    // A script with its first line does run, and is found on the path.
    room.command("random cmd=bot.py", &[])
        .env("PATH", format!("/nowhere:{}", room.path("").display()))
        .output()
        .unwrap();
    assert!(room.path("ran").exists());
}
