//! Random openings and files of them.

use std::collections::HashSet;

use crate::harness::{Room, puppet};

#[test]
fn two_engines_get_distinct_openings_each_with_both_colours() {
    let room = Room::new();
    room.run_with("--games 40 --max-moves 4 --record r", &[&puppet("behave"), &puppet("behave")]).exits(0);
    let mut openings = HashSet::new();
    for pair in room.games("r").chunks(2) {
        assert!(pair[0]["red"] == "first" && pair[1]["red"] == "second" && pair[0]["opening"] == 4);
        assert_eq!(pair[0]["moves"], pair[1]["moves"]);
        openings.insert(pair[0]["moves"].to_string());
    }
    assert_eq!(openings.len(), 20);
}

#[test]
fn a_file_gives_the_same_games_however_it_was_saved() {
    let room = Room::new();
    let games = |name: &str, contents: &[u8]| {
        room.write("openings", contents);
        room.run(&format!("--games 8 --seed 1 --openings openings --record {name} random random")).exits(0);
        room.games(name)
    };
    let clean = games("clean", b"4 4 3\n5/5/5/2r2 b\n-\n");
    assert!(clean[1]["moves"].as_str().unwrap().starts_with("4 4 3 ") && clean[7]["opening"] == 3);
    assert!(clean[2]["fen"] == "5/5/5/2r2 b" && clean[4]["opening"] == 0);

    let typed = "\u{feff}Opening\r\n\r\nD,d\u{a0}c1 # the centre\r\n\t5/5/5/2R2  B 0 1 \r\n-";
    let utf16: Vec<_> = typed.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(games("typed", typed.as_bytes()), clean);
    assert_eq!(games("utf16", &utf16), clean);
    assert_eq!(games("csv", b"\"moves\"\n\"4,4,3\"\n\"5/5/5/2r2 b\"\n\"-\"\n"), clean);
    assert_eq!(games("latin1", b"# d\xe9but\n443\n5/5/5/2r2 b\n-\n"), clean);
}

#[test]
fn an_engine_plays_from_a_fen_of_another_size_and_then_from_the_usual_board() {
    let room = Room::new();
    room.write("openings", "9/9/9/4r4 b\n77\n");
    let run = room.run("--games 4 --openings openings depth=2 depth=1");
    assert_eq!(run.exits(0).prints("Games: 4,").stderr, "");
}

#[test]
fn a_bad_line_is_named_before_any_game_starts() {
    for (contents, cause) in [
        ("44\n# fine so far\n48\n", "line 3: '48'"),
        ("44\n\n1212121\n", "line 3: the game is already over"),
        ("4444444\n", "line 1: move 7"),
        ("44\n7/7/7/7/3r3/7 b\n", "line 2: the disc at d2 floats"),
        ("# nothing\n", "no opening"),
    ] {
        let room = Room::new();
        room.write("openings", contents);
        let run = room.run("--openings openings --record r random random");
        assert!(run.exits(1).warns(cause).stdout.is_empty() && !room.path("r").exists());
    }
}

#[test]
fn a_value_beside_an_opening_is_not_played() {
    let room = Room::new();
    let large = format!("id,moves,score\n{}", "17,445,3\n".repeat(120_000));
    for (name, contents) in [
        ("table", "moves,score\n445,3\n"),
        ("generated", "445 3\n"),
        ("analyzed", "445 1 2 3 4 3 2 1\n"),
        ("large", &large),
    ] {
        room.write("openings", contents);
        room.run(&format!("--games 2 --openings openings --record {name} random random")).exits(0);
        assert_eq!(room.games(name)[1]["opening"], 3);
    }
}

/// The opening of each pair of games.
fn openings_of(room: &Room, name: &str, call: &str) -> Vec<String> {
    room.run(&format!("{call} --quiet --record {name} random random")).exits(0);
    let opening = |game: &serde_json::Value| {
        game["moves"]
            .as_str()
            .expect("moves")
            .split(' ')
            .take(game["opening"].as_u64().expect("a count") as usize)
            .collect()
    };
    room.games(name).iter().step_by(2).map(opening).collect()
}

#[test]
fn balanced_openings_are_draws_while_there_are_any() {
    let (room, solver) = (Room::new(), fourfall::Engine::new());
    let is_draw = |moves: &String| {
        solver
            .prove(
                &moves.parse().unwrap(),
                fourfall::Precision::Weak,
                &fourfall::Limits::new(),
                fourfall::silent,
            )
            .unwrap()
            .verdict
            == fourfall::Verdict::Draw
    };
    let openings = openings_of(&room, "four", "--games 40 --seed 1 --openings balanced:4");
    assert!(openings.iter().all(is_draw) && HashSet::<_>::from_iter(&openings).len() == 20, "{openings:?}");
    // Up to mirror images, only the third column draws. The others follow, and then longer openings.
    let openings = openings_of(&room, "one", "--games 10 --seed 1 --openings balanced:1");
    assert_eq!(Vec::from_iter(openings.iter().map(is_draw)), [true, false, false, false, true]);
}

#[test]
fn without_proofs_a_seed_still_repeats_the_balanced_openings() {
    let (room, call) = (Room::new(), "--size 12x4 --games 2 --seed 1 --openings balanced:3");
    let openings = openings_of(&room, "one", call);
    assert_eq!(openings_of(&room, "two", &format!("{call} --concurrency 2")), openings);
}

#[test]
fn the_seed_decides_the_order_of_a_shuffled_file() {
    let (room, lines) = (Room::new(), ["11", "22", "33", "44", "55", "66", "77"]);
    room.write("openings", lines.join("\n"));
    let order = |name, seed| {
        openings_of(&room, name, &format!("--games 14 --openings openings --shuffle --seed {seed}"))
    };
    let mut first = order("a", 1);
    assert!(first == order("b", 1) && first != order("c", 2) && first != lines);
    first.sort();
    assert_eq!(first, lines);
    room.run("--openings random:2 --shuffle random random").exits(2);
}
