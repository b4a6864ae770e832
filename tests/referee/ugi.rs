//! What the referee says to an engine, and what it does when one refuses.

use crate::harness::{Room, puppet};

#[test]
fn a_game_is_plain_ugi_and_the_search_words_asked_for() {
    let room = Room::new();
    let player = puppet("behave") + ",depth=3,heuristic=lines,option.Move Overhead=5,option.Seed=9";
    room.write("opening", "d");
    room.run_with("--variant popout --size 8x7 --openings opening --max-moves 2 random", &[&player]).exits(0);
    let expected = [
        "ugi",
        "setoption name Variant value popout",
        "setoption name Width value 8",
        "setoption name Height value 7",
        "setoption name Move Overhead value 5",
        "setoption name Seed value 9",
        "isready",
        "setoption name Seed value 9",
        "uginewgame",
        "isready",
        "position startpos moves 4",
        "isready",
        "go depth 3 heuristic lines",
        "quit",
    ];
    assert_eq!(room.heard(""), expected);
}

#[test]
fn p1_is_the_clock_of_red_whoever_that_is() {
    let room = Room::new();
    let players = [puppet("behave") + ",tc=100+1", puppet("behave") + ",tc=50"];
    room.run_with("--games 2 --openings none --max-moves 3", &[&players[0], &players[1]]).exits(0);
    let searches = room.heard("go");
    assert_eq!(searches[0], "go p1time 100000 p2time 50000 p1inc 1000 p2inc 0");
    assert_eq!(searches[3], "go p1time 50000 p2time 100000 p1inc 0 p2inc 1000");
    let red_time = |search: &String| search.split(' ').nth(2).unwrap().parse::<u64>().unwrap();
    assert!(red_time(&searches[2]) > 100_000 && red_time(&searches[5]) < 50_000, "{searches:?}");
}

#[test]
fn an_engine_without_options_plays_the_usual_game_alone() {
    let (room, plain) = (Room::new(), puppet("no-options"));
    room.run_with("", &[&plain, "random"]).exits(0);
    assert_eq!(room.heard("setoption"), [""; 0]);
    assert_eq!(room.heard("go")[0], "go movetime 1000");
    room.run_with("--variant popout", &[&plain, "random"]).exits(1).warns("refuses Variant popout");
    room.run_with("--size 8x6", &[&plain, "random"]).exits(1).warns("refuses Width 8");
    room.run_with("--variant popout", &[&(plain + ",option.Variant=popout"), "random"]).exits(0);
}

#[test]
fn a_refused_option_ends_the_run() {
    for (act, complaint) in [("refuse-options", "not with me"), ("classic-only", "refuses Variant popout")] {
        let run = Room::new().run_with("--variant popout --games 4", &[&puppet(act), "random"]);
        run.exits(1).warns(complaint).prints("Games: 0,");
    }
}

#[test]
fn an_option_that_the_engine_does_not_offer_ends_the_run() {
    let run = Room::new().run_with("random", &[&(puppet("behave") + ",option.Move Overhaed=1")]);
    run.exits(1)
        .warns("'Move Overhaed', which it does not offer; did you mean Move Overhead?")
        .prints("Games: 0,");
}

#[test]
fn a_refused_search_word_ends_the_run_with_the_engines_advice() {
    let run = Room::new().run("--games 4 --concurrency 2 random depth=2,heuristic=thraet");
    run.exits(1).warns("'thraet'").warns("threat").prints("Games: 0,");
}

#[test]
fn the_clocks_of_other_runners_are_understood() {
    for (clock, first_search) in [
        ("0+30.5", "go p1time 30500 p2time 30500 p1inc 30500 p2inc 30500"),
        ("1:30", "go p1time 90000 p2time 90000 p1inc 0 p2inc 0"),
        ("40/60+0.5", "go p1time 60000 p2time 60000 p1inc 500 p2inc 500 movestogo 40"),
        ("40/1:00.5+0.02s", "go p1time 60500 p2time 60500 p1inc 20 p2inc 20 movestogo 40"),
        ("inf,depth=4", "go depth 4"),
    ] {
        let room = Room::new();
        room.run_with("--max-moves 1", &[&format!("{},tc={clock}", puppet("behave")), "random"]).exits(0);
        assert_eq!(room.heard("go"), [first_search]);
    }
    Room::new()
        .run("--time-margin 30s --max-moves 4 tc=0+0.1 tc=40/0.5+0.01")
        .exits(0)
        .prints("at the move limit");
}

#[test]
fn a_clock_is_refilled_after_each_period() {
    let room = Room::new();
    room.run_with("--max-moves 6", &[&(puppet("behave") + ",tc=2/1000"), &puppet("behave")]).exits(0);
    let figures = |search: &String| {
        let words: Vec<_> = search.split(' ').collect();
        (words[2].parse::<u64>().unwrap().div_ceil(1_000_000), words[10].to_owned())
    };
    let figures: Vec<_> = room.heard("go p1time").iter().map(figures).collect();
    assert_eq!(figures, [(1, "2".into()), (1, "1".into()), (2, "2".into())]);
}

#[test]
fn an_engine_of_letters_gets_letters() {
    let room = Room::new();
    let player = puppet("letters") + ",notation=letters";
    let run = room.run_with("--record r", &[&player, &puppet("behave")]);
    assert_eq!(run.exits(0).prints("red (puppet #1) wins with four").stderr, "");
    assert_eq!(room.heard("position")[2], "position startpos moves a a");
    assert!(room.games("r")[0]["moves"].as_str().unwrap().starts_with("1 1 1 1 1 1 2 "));

    let room = Room::new();
    room.write("opening", "newgame popout ; position fen 7/7/7/7/3b3/2br3 b moves p3 7");
    room.run_with("--variant popout --openings opening --max-moves 3 random", &[&player]).exits(0);
    assert_eq!(room.heard("position"), ["position fen 7/7/7/7/3y3/2yr3 y moves pc g"]);
}

#[test]
fn an_answer_in_letters_brings_advice_once() {
    let run = Room::new().run_with("--games 2", &[&puppet("letters"), &puppet("behave")]);
    assert_eq!(run.exits(0).stderr.matches("puppet #1 answers in letters").count(), 1, "{run:#?}");
    run.warns("add notation=letters");
    let told = Room::new().run_with("--max-moves 4 random", &[&(puppet("letters") + ",notation=digits")]);
    assert_eq!(told.exits(0).stderr, "");
}
