//! Matches and their summaries.

use crate::harness::{Room, puppet};

#[test]
fn the_same_seed_gives_the_same_games_at_any_concurrency() {
    for players in ["depth=2 depth=3,heuristic=lines", "level=2 random"] {
        let room = Room::new();
        for (record, options) in [("a", "7"), ("b", "7 --concurrency 3"), ("c", "8")] {
            let call = format!("--variant popout --games 12 --record {record} --seed {options} {players}");
            room.run(&call).exits(0).prints("Games: 12,");
        }
        assert_eq!(room.games("a"), room.games("b"), "{players}");
        assert_ne!(room.games("a"), room.games("c"), "{players}");
    }
}

#[test]
fn the_summary_counts_for_the_first_player_and_notices_repeated_games() {
    // Red wins when both fill the board from the left.
    let run =
        Room::new().run_with("--games 5 --openings none --quiet", &[&puppet("behave"), &puppet("behave")]);
    let without_times: Vec<_> = run.exits(0).stdout.lines().filter(|line| !line.contains(" ms ")).collect();
    let expected = [
        "Results for puppet #1 against puppet #2",
        "As red: 3 won, 0 lost, 0 drawn",
        "As black: 0 won, 2 lost, 0 drawn",
        "Distinct games: 1 of 5",
        "Pairs by points, 0 to 2: [0, 0, 2, 0, 0]",
        "Elo: +0.00 +/- 296.40 (95 %), superiority 50.00 %",
        "Every pair ended alike, so the Elo line counts one more won and one more lost.",
        "Games: 5, Wins: 3, Losses: 2, Draws: 0, Points: 3.0 (60.00 %)",
    ];
    assert_eq!(without_times, expected);
    run.prints("puppet #2: 7 nodes and ");
}

#[test]
fn a_match_shows_boards_only_when_asked() {
    let room = Room::new();
    let boards = |options| {
        let run = room.run(&format!("--max-moves 3 {options} random random"));
        run.exits(0).stdout.matches(" 1 2 3 4 5 6 7\n").count()
    };
    assert_eq!(["", "--quiet", "--games 2", "--games 2 --show --concurrency 2"].map(boards), [4, 0, 0, 8]);
}

#[test]
fn a_sequential_test_stops_after_the_pair_that_decides_it() {
    let room = Room::new();
    let call = "--sprt elo0=0,elo1=100.1 --seed 1 --quiet --resume";
    let run = room.run(&format!("{call} --record a depth=3 random"));
    run.exits(0).prints("H1 accepted");
    let games = room.games("a");
    assert!(games.len().is_multiple_of(2) && games.len() < 100);
    room.run(&format!("{call} --record b --concurrency 3 depth=3 random")).exits(0);
    assert_eq!(room.games("b"), games);
    assert_eq!(room.run(&format!("{call} --record a depth=3 random")).stdout, run.stdout);
    room.run(&format!("{call} --record c random depth=3")).exits(0).prints("H0 accepted");
}

#[test]
fn a_piped_test_says_where_it_stands_after_each_pair() {
    let run = Room::new().run("--sprt elo0=0,elo1=5 --games 6 --seed 1 random random");
    let scores: Vec<_> =
        run.exits(0).stdout.lines().filter_map(|line| line.strip_prefix("Score: ")).collect();
    assert_eq!(scores.len(), 3);
    let (score, ratio) = scores[2].split_once("; ").unwrap();
    run.prints(&format!("SPRT elo0=0 elo1=5: {ratio}, ")).prints(&format!("Wins: {},", &score[..1]));
}

#[test]
fn the_settings_of_a_test_are_named_and_recorded() {
    let room = Room::new();
    let call = |sprt, record| {
        room.run(&format!("--sprt {sprt} --seed 1 --quiet --resume --record {record} depth=3 random"))
    };
    call("elo0=0,elo1=100,alpha=0.05", "plain")
        .exits(0)
        .prints("in logistic Elo, with alpha=0.05 and beta=0.05");
    assert!(
        room.read("plain")
            .contains(r#"{"elo0":0.0,"elo1":100.0,"alpha":0.05,"beta":0.05,"model":"logistic"}"#)
    );

    let run = call("elo0=0,elo1=100,alpha=0.05,beta=0.1,model=normalized", "r");
    run.exits(0).prints("in normalized Elo").prints("(-2.25, 2.89), H1 accepted");
    assert_eq!(room.run("--report r").stdout, run.stdout);
    call("elo0=0,elo1=100,beta=0.1", "r").exits(1).warns("other settings: sprt");
}

#[test]
fn openings_may_count_columns_from_0() {
    let room = Room::new();
    room.write("openings", "3 0 6");
    room.run("--openings openings random random").exits(1).warns("--columns-from 0");
    room.run("--openings openings --columns-from 0 --max-moves 3 --record r random random").exits(0);
    assert_eq!(room.games("r")[0]["moves"], "4 1 7");
}

#[test]
fn a_wrong_call_is_explained_and_exits_with_2() {
    for (call, advice) in [
        ("random", "SECOND"),
        ("humna random", "did you mean human?"),
        ("dept=3 random", "did you mean depth?"),
        ("--gmaes 2 random random", "--games"),
        ("--games 0 random random", "--games"),
        ("--variant pop random random", "popout"),
        ("--size 3x3 random random", "4 to 12 columns"),
        ("--openings random:99 random random", "at most 21 plies"),
        ("--sprt elo0=5,elo1=0 random random", "below elo1"),
        ("--sprt elo0=0,elo1=5,alpha=0 random random", "above 0"),
        ("--sprt elo0=0,elo1=5,model=bayes random random", "model=logistic|normalized"),
        ("--sprt elo0=0,elo1=500,model=normalized random random", "between -200 and 200"),
        ("--sprt elo0=0,elo1=5 random random random", "two players"),
        ("--games 4000000000 random random random", "games in all"),
        ("--moves 48 human", "--moves: "),
        ("--moves 4455667 human", "is over"),
        ("--timeout soon random random", "milliseconds"),
        ("--resume random random", "--record"),
        ("--report a --games 2", "cannot be used with"),
    ] {
        assert_eq!(Room::new().run(call).exits(2).warns(advice).stdout, "");
    }
}

#[test]
fn a_player_may_name_the_network() {
    assert_eq!(
        Room::new().run("--quiet depth=1,heuristic=net random").exits(0).prints("Games: 1,").stderr,
        ""
    );
}
