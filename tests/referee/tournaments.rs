//! Round robins and gauntlets.

use std::collections::BTreeMap;

use crate::harness::{Room, puppet};

/// How often each player, by place, had red against each other one.
fn reds(room: &Room) -> BTreeMap<[u64; 2], usize> {
    let mut reds = BTreeMap::new();
    for game in room.games("r") {
        let mut players = [0, 1].map(|seat| game["players"][seat].as_u64().expect("a place"));
        players.rotate_left(usize::from(game["red"] == "second"));
        *reds.entry(players).or_default() += 1;
    }
    reds
}

#[test]
fn in_a_round_robin_every_pairing_plays_the_same_openings_with_both_colours() {
    let room = Room::new();
    let run = room.run("--games 4 --seed 1 --record r depth=1 depth=2 depth=3 random");
    run.exits(0).prints("Game 24: ").prints(") beats ").prints("Games: 24,");
    assert!(reds(&room).len() == 12 && reds(&room).values().all(|&count| count == 2), "{:?}", reds(&room));
    let mut openings: Vec<_> =
        room.games("r").iter().map(|game| game["moves"].as_str().unwrap()[..7].to_owned()).collect();
    openings.dedup();
    assert_eq!(openings.len(), 2, "{openings:?}");
}

#[test]
fn single_games_share_out_the_colours() {
    let room = Room::new();
    room.run("--record r random random random random random")
        .exits(0)
        .prints("random #5")
        .prints("Games: 10,");
    for player in 0..5 {
        assert_eq!(reds(&room).keys().filter(|[red, _]| *red == player).count(), 2);
    }
}

#[test]
fn the_tables_rank_the_players_and_a_report_repeats_them() {
    let room = Room::new();
    let named = |act, name| puppet(act).replace("name=puppet", name);
    // Of two that fill the board from the left, red wins.
    let players = [named("no-move", "name=mute"), named("behave", "name=left"), named("behave", "name=twin")];
    let run = room
        .run_with("--games 4 --openings none --quiet --record r", &players.each_ref().map(String::as_str));
    let tables = "\
Round robin, in logistic Elo from the average, with 95 % intervals
#  Player   Elo  +/-  Games  Points     %
1  left     +93  173      8     6.0  75.0
2  twin     +93  173      8     6.0  75.0
3  mute    -186  249      8     0.0   0.0

#  Won-lost-drawn      1      2      3
1  left                .  2-2-0  4-0-0
2  twin            2-2-0      .  4-0-0
3  mute            0-4-0  0-4-0      .
";
    run.exits(0).prints(tables).prints("forfeits: illegal move 8");
    assert_eq!(room.run("--report r").exits(0).stdout, run.stdout);
    room.run("--report r r").exits(0).prints("8-0-0").prints("Games: 24,");
    room.run("--report r --sprt elo0=0,elo1=5").exits(2).warns("two players");
}

#[test]
fn in_a_gauntlet_only_the_first_meets_the_others() {
    let room = Room::new();
    let call = "--games 2 --seed 1 --quiet --record r --resume depth=5 random depth=1 random";
    let run = room.run(&format!("--gauntlet {call}"));
    run.exits(0).prints("Gauntlet, in logistic Elo from depth=5").prints("Games: 6, Wins: 6,");
    assert_eq!(Vec::from_iter(reds(&room).into_keys()), [[0, 1], [0, 2], [0, 3], [1, 0], [2, 0], [3, 0]]);
    room.run(call).exits(1).warns("gauntlet is true in the record and false now");
}

#[test]
fn a_player_that_cannot_start_is_found_before_the_first_game() {
    let room = Room::new();
    room.run("--record r random random cmd=./missing")
        .exits(1)
        .warns("missing cannot play")
        .prints("Games: 0,");
    assert!(!room.path("r").exists());
}

#[test]
fn a_large_field_is_played_out_with_few_processes() {
    let (room, player) = (Room::new(), puppet("behave"));
    room.run_with("--gauntlet --games 4 --openings none", &[player.as_str(); 9])
        .exits(0)
        .prints("Games: 32,");
    // The first stays, and each of the others comes anew for each round.
    assert_eq!(room.heard("ugi").iter().filter(|&line| line == "ugi").count(), 1 + 8 * 2);
    room.assert_no_puppet_lives();
}

#[test]
fn the_engine_reviews_a_tournaments_record() {
    let room = Room::new();
    room.run("--size 4x4 --record r random,name=one random,name=two random,name=three").exits(0);
    let mut review = assert_cmd::Command::new(env!("CARGO_BIN_EXE_fourfall"));
    let printed = String::from_utf8(review.arg("review").arg(room.path("r")).unwrap().stdout).unwrap();
    assert!(printed.contains("Game 2, classic 4x4, three (red) against one (black)"), "{printed}");
}

#[test]
fn a_game_of_the_wrong_players_is_damage() {
    let room = Room::new();
    room.run("--record r random random random").exits(0);
    let record = room.read("r");
    room.write("swapped", record.replace(r#""players":[0,2]"#, r#""players":[0,7]"#));
    room.run("--report swapped").exits(1).warns("line 3: the line is damaged: game 2");
    room.write("longer", format!("{record}{}\n", record.lines().last().unwrap()));
    room.run("--report longer").exits(1).warns("no more games");
}
