//! Lines of other lengths than four.

use crate::harness::{Room, puppet};

#[test]
fn a_match_of_another_length_is_recorded_with_it() {
    let room = Room::new();
    let call = "--games 4 --seed 1 --record r --resume depth=2 random";
    let run = room.run(&format!("--connect 3 {call}"));
    assert_eq!(run.exits(0).prints("Playing classic 7x6 connect 3,").stderr, "");
    for game in room.games("r") {
        let moves = game["moves"].as_str().unwrap();
        assert!(game["reason"] == "four" && !moves.parse::<fourfall::Game>().unwrap().status().is_over());
    }
    room.run("--report r").exits(0).prints("Games: 4,");
    room.run(call).exits(1).warns("connect is 3 in the record and 4 now");
}

#[test]
fn engines_and_openings_must_have_the_length_of_the_match() {
    let room = Room::new();
    room.run_with("--connect 5 random", &[&puppet("behave")]).exits(1).warns("option.Connect=5");
    room.write("openings", "moves,inarow\n44,3\n");
    room.run("--connect 5 --openings openings random random").exits(1).warns("connect 3");
}
