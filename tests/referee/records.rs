//! Recording, resuming and reporting.

use std::{thread, time::Duration};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::harness::{Room, finish, puppet, wait_until};

const MATCH: &str = "--games 6 --seed 3 --quiet random random --record";

/// Kills a run of `games` games twenty times, and compares its record with that of an unbroken one.
fn survives_kills(call: &str, games: usize) {
    let (room, player) = (Room::new(), puppet("dawdle"));
    let call = format!("{call} --seed 5 --openings random:2 --quiet --resume --record");
    room.run_with(&format!("{call} whole --concurrency 4"), &[&player]).exits(0);
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut broken_runs = 0;
    // On a loaded machine a kill may come so late that the games run out first.
    while broken_runs < 20 && room.read("broken").lines().count() <= games {
        let before = room.length("broken");
        let mut referee = room.spawn(&format!("{call} broken --concurrency 2"), &[&player]);
        // Some kills come during the start, and the others between games.
        if broken_runs % 4 != 0 {
            wait_until("the record grows", || room.length("broken") > before);
        }
        thread::sleep(Duration::from_micros(random.random_range(0..10_000)));
        referee.kill().expect("a child");
        broken_runs += usize::from(finish(referee).status != Some(0));
    }
    assert!(broken_runs >= 5, "the kills came too late to test anything");
    room.run_with(&format!("{call} broken --concurrency 3"), &[&player]).exits(0);
    assert_eq!(room.read("broken").lines().next(), room.read("whole").lines().next());
    assert_eq!(room.games("whole").len(), games);
    assert_eq!(room.games("broken"), room.games("whole"));
}

#[test]
fn a_match_killed_twenty_times_ends_with_the_record_of_an_unbroken_one() {
    survives_kills("--games 400 random", 400);
}

#[test]
fn a_round_robin_killed_twenty_times_ends_with_the_record_of_an_unbroken_one() {
    survives_kills("--games 101 random level=2 depth=2", 606);
}

#[test]
fn a_record_of_the_first_release_is_resumed_and_reported() {
    let room = Room::new();
    let released = include_str!("../released/match.v1.jsonl");
    room.write("released", released);
    room.run("--report released").exits(0).prints("Games: 4, Wins: 4,");
    room.write("openings", "4453\n7/7/7/7/3b3/3r3 r\n");
    let begun: String = released.split_inclusive('\n').take(2).collect();
    room.write("r", &begun);
    room.run("--games 4 --openings openings --record r --resume depth=4,name=#1 random").exits(0);
    assert!(room.read("r").starts_with(&begun));
    let moves = |record| room.games(record).iter().map(|game| game["moves"].clone()).collect::<Vec<_>>();
    assert_eq!(moves("r"), moves("released"));
}

#[test]
fn a_report_shows_the_games_as_they_were_shown() {
    for call in
        ["--variant popout --games 3 random random", "--games 2 --openings random:3 random random random"]
    {
        let room = Room::new();
        let run = room.run(&format!("--show --record r {call}"));
        let (_heading, shown) = run.exits(0).stdout.split_once('\n').unwrap();
        assert_eq!(room.run("--report r --show").exits(0).prints("red plays ").stdout, shown);
    }
}

#[test]
fn a_record_torn_anywhere_is_resumed() {
    let room = Room::new();
    let whole = room.run(&format!("{MATCH} whole"));
    let record = room.read("whole");
    let line_ends = record.match_indices('\n').flat_map(|(at, _)| [at - 1, at, at + 1]);
    for length in line_ends.chain([0, 5, 40]) {
        room.write("torn", &record[..length]);
        assert_eq!(room.run(&format!("{MATCH} torn --resume")).exits(0).last_line(), whole.last_line());
        assert_eq!(room.games("torn"), room.games("whole"), "torn at {length}");
    }
}

#[test]
fn resuming_takes_the_seed_from_the_record_and_refuses_other_settings() {
    let room = Room::new();
    room.run(&format!("{MATCH} r")).exits(0);
    room.write("openings", "44");
    let torn = room.read("r")[..700].to_owned();
    room.write("r", &torn);
    for (call, setting) in [
        ("--games 6 --seed 4 random random", "seed is 3 in the record and 4 now"),
        ("--games 4 random random", "games is 6 in the record and 4 now"),
        ("--games 6 --variant popout random random", "variant"),
        ("--games 6 --openings openings random random", "openings"),
        ("--games 6 random depth=1", "players"),
    ] {
        room.run(&format!("--record r --resume {call}")).exits(1).warns(setting);
        assert_eq!(room.read("r"), torn);
    }
    room.run("--record r --resume --games 6 RANDOM random").exits(0).prints("seed 3").prints("Games: 6,");
}

#[test]
fn more_games_extend_a_record_to_that_of_a_longer_run() {
    for (players, first, all) in [("depth=2 random", 5, 8), ("depth=1 random random", 2, 4)] {
        let room = Room::new();
        let call = |games, record| {
            room.run(&format!("--games {games} --seed 1 --record {record} --resume {players}"))
        };
        call(first, "r").exits(0);
        assert_eq!(call(all, "r").exits(0).last_line(), call(all, "whole").last_line());
        assert_eq!(room.games("r"), room.games("whole"));
        assert_eq!(room.read("r").lines().next(), room.read("whole").lines().next());
        assert_eq!(std::fs::read_dir(room.path("")).unwrap().count(), 2, "a lock or a draft is left");
    }
    let room = Room::new();
    room.run("--games 3 --record r random random random").exits(0);
    room.run("--games 6 --record r --resume random random random").exits(1).warns("odd number");
}

#[test]
fn a_pair_keeps_its_opening_when_an_extension_needs_longer_ones() {
    let room = Room::new();
    for games in [3, 20] {
        room.run(&format!("--games {games} --openings random:1 --record r --resume random random")).exits(0);
    }
    let games = room.games("r");
    assert_eq!(Vec::from_iter(games[2..6].iter().map(|game| &game["opening"])), [1, 1, 2, 2]);
    assert_eq!(games[2]["moves"].as_str().unwrap()[..1], games[3]["moves"].as_str().unwrap()[..1]);
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_a_record_whole() {
    let room = Room::new();
    let limited = |games: u32| {
        let call = format!(
            "trap '' XFSZ; ulimit -f 4; exec \"$0\" --games {games} --record r --resume random random"
        );
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &call, env!("CARGO_BIN_EXE_referee")]).current_dir(room.path(""));
        crate::harness::Finished::from(shell.output().unwrap())
    };
    limited(20).exits(1).warns("too large");
    assert!(room.read("r").ends_with("}\n"));
    room.run("--games 20 --record r --resume random random").exits(0);
    let whole = room.read("r");
    limited(40).exits(1).warns("too large");
    assert_eq!(room.read("r"), whole);
}

#[test]
fn no_file_is_overwritten() {
    let room = Room::new();
    for notes in ["notes", "my\nnotes\n", r#"{"format":"other"}"#] {
        room.write("r", notes);
        room.run(&format!("{MATCH} r")).exits(1).warns("exists");
        room.run(&format!("{MATCH} r --resume")).exits(1).warns("not a record");
        assert_eq!(room.read("r"), notes);
    }
}

#[test]
fn two_referees_cannot_share_a_record() {
    let room = Room::new();
    let waiting = room.spawn("--record r human human", &[]);
    wait_until("the record is begun", || room.length("r") > 0);
    room.run("--record r --resume human human").exits(1).warns("another run");
    finish(waiting);
}

#[test]
fn damage_is_named_by_its_line() {
    let room = Room::new();
    room.run(&format!("{MATCH} r")).exits(0);
    let record = room.read("r");
    for (sound, damaged, cause) in [
        (r#""connect":4,"#, "", "line 1: the record has version 3"),
        (r#""version":3"#, r#""version":4"#, "line 1: the record has version 4"),
        (r#""game":3"#, r#""game":5"#, "line 4: the line is damaged: game 3"),
        (r#""game":3"#, r#""ga"#, "line 4"),
        (r#""reason":"four""#, r#""reason":"full""#, "do not lead to the result"),
        (r#""moves":""#, r#""moves":"1111111 "#, "line 2: the line is damaged: column 1 is full"),
    ] {
        room.write("damaged", record.replacen(sound, damaged, 1));
        room.run("--report damaged").exits(1).warns(cause);
        room.run(&format!("{MATCH} damaged --resume")).exits(1).warns(cause);
    }
}

#[test]
fn a_report_gives_the_figures_of_the_run_and_sums_records() {
    let room = Room::new();
    let player = puppet("behave");
    let play =
        |options| room.run_with(&format!("--games 3 --openings none --quiet {options}"), &[&player, &player]);
    let run = play("--seed 1 --record a");
    assert_eq!(room.run("--report a").exits(0).stdout, run.stdout);

    play("--seed 2 --max-moves 2 --record b").exits(0);
    let sum = room.run("--report a b");
    assert_eq!(sum.exits(0).prints("Games: 6, Wins: 2, Losses: 1, Draws: 3").stderr, "");
    // The odd game of one record does not pair with a game of the next.
    sum.prints("[0, 0, 2, 0, 0]");
    room.run("--report a a").exits(0).warns("same seed").prints("Distinct games: 1 of 6");
    room.run("--record c random random").exits(0);
    room.run("--report a c").exits(1).warns("differ in players");
}

#[test]
fn recorded_moves_replay_in_the_engine() {
    let room = Room::new();
    room.run("--variant popout --size 4x4 --games 30 --seed 1 --record r random random").exits(0);
    let (mut script, mut expected) = ("newgame popout 4x4\n".to_owned(), Vec::new());
    for game in room.games("r") {
        script += &format!("position startpos moves {}\nquery result\n", game["moves"].as_str().unwrap());
        expected.push(match game["result"].as_str().unwrap() {
            "red" => "response p1win",
            "black" => "response p2win",
            _ => "response draw",
        });
    }
    let replies =
        assert_cmd::Command::new(env!("CARGO_BIN_EXE_fourfall")).write_stdin(script).unwrap().stdout;
    assert_eq!(String::from_utf8(replies).unwrap().lines().skip(1).collect::<Vec<_>>(), expected);
}

#[test]
fn each_search_is_recorded_and_shown() {
    let room = Room::new();
    let run = room.run("--show --openings random:2 --seed 1 --record r depth=2 random");
    let game: serde_json::Value = serde_json::from_str(room.read("r").lines().nth(1).unwrap()).unwrap();
    let searches = game["searches"].as_array().unwrap();
    assert_eq!(searches.len() + 2, game["moves"].as_str().unwrap().split(' ').count());
    assert!(searches[0]["depth"] == 2 && searches[1]["score"].is_null() && searches[1]["time_us"].is_u64());
    assert_eq!(searches.last().unwrap()["score"], "mate 1");
    let line = format!("score {}, depth 2, ", searches[0]["score"].as_str().unwrap());
    let (_heading, shown) = run.exits(0).prints(&line).stdout.split_once('\n').unwrap();
    assert!(room.run("--report r --show").stdout.starts_with(shown.rsplit_once("Games:").unwrap().0));
}

#[test]
fn a_tournament_of_the_second_release_is_resumed() {
    let (room, released) = (Room::new(), include_str!("../released/match.v2.jsonl"));
    room.write("released", released);
    room.write("r", released.split_inclusive('\n').take(3).collect::<String>());
    room.run("--variant popout --size 5x4 --games 4 --record r --resume depth=2 depth=1 random").exits(0);
    let moves = |record| room.games(record).iter().map(|game| game["moves"].clone()).collect::<Vec<_>>();
    assert_eq!((moves("r").len(), moves("r")), (12, moves("released")));
}

#[test]
fn a_record_of_version_3_is_extended() {
    let (room, released) = (Room::new(), include_str!("../released/match.v3.jsonl"));
    room.write("r", released);
    room.run("--connect 3 --size 5x4 --games 6 --record r --resume depth=2 random")
        .exits(0)
        .prints("Games: 6,");
    assert!(room.read("r").contains(released.split_once('\n').unwrap().1));
}
