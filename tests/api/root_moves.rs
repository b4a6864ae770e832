//! Choices, analyses, hints and reviews are read from one list of moves, and so agree.

use std::collections::HashSet;

use fourfall::{Engine, Game, Grade, Level, Limits, Precision, Strategy, Value, Variant, Verdict, silent};

use crate::games::{engine, played, stages};

fn game(text: &str) -> Game {
    text.parse().unwrap()
}

fn hints_are_what_analysis_rates_highest(count: usize, nodes: u64) {
    let boards = [
        (Variant::Classic, "9x7"),
        (Variant::Classic, "10x10"),
        (Variant::Classic, "8x8"),
        (Variant::PopOut, "9x6"),
    ];
    let (mut engine, limits) = (engine(), Limits::new().nodes(nodes));
    for (variant, size) in boards {
        let positions = played(variant, size, 100).flat_map(|game| stages(&game).step_by(7));
        for game in positions.take(count / boards.len()) {
            engine.new_game();
            let hint = engine.hint(&game, &limits, silent).unwrap();
            engine.new_game();
            let values = engine
                .analyze(&game, engine.strongest_heuristic(game.rules()), &limits, silent)
                .unwrap()
                .moves;
            let rated = |value| {
                if let Value::Estimate { cp, .. } = value {
                    Value::Estimate { cp, refuted: 0 }
                } else {
                    value
                }
            };
            let own = values.iter().find(|each| each.mv == hint.mv).unwrap().value;
            assert!(
                values.iter().all(|each| rated(each.value) <= rated(own)),
                "{game}: {hint:?} among {values:?}"
            );
        }
    }
}

#[test]
fn a_hint_is_what_an_analysis_rates_highest() {
    hints_are_what_analysis_rates_highest(40, 5000);
}

#[test]
#[ignore = "slow without --release"]
fn two_hundred_hints_are_what_an_analysis_rates_highest() {
    hints_are_what_analysis_rates_highest(200, 50_000);
}

#[test]
fn a_short_loss_does_not_wait_behind_the_whole_game() {
    let game = game("newgame classic 12x9 ; move 3,2,4,5,4,7,5,9,3,2,4,4,3");
    let short = engine().solve(&game, Precision::Exact, &Limits::new().depth(8), silent).unwrap().verdict;
    assert!(matches!(short, Verdict::Loss { plies: Some(_) }));
    for limits in [Limits::new(), Limits::new().nodes(20_000), Limits::new().depth(80)] {
        assert_eq!(engine().best_line(&game, &limits, silent).unwrap().solution.verdict, short);
        let each = engine().prove_each(&game, Precision::Exact, &limits, silent).unwrap().moves;
        assert_eq!(each.iter().map(|&(_, verdict)| verdict).max(), Some(short));
    }
    assert_eq!(engine().hint(&game, &Limits::new().nodes(50_000), silent).unwrap().value.verdict(), short);
}

#[test]
fn a_review_proves_as_much_of_a_move_as_of_the_position_after_it() {
    let mut linked = 0;
    for game in played(Variant::Classic, "8x7", 6).chain([game("newgame classic 8x7 ; move 45544455645222")])
    {
        let reviews = engine().review(&game, &Limits::new().nodes(5000), silent).unwrap();
        assert!(reviews.iter().map(|review| review.ply).eq(1..=game.moves().len()));
        for (review, next) in reviews.iter().zip(&reviews[1..]) {
            let [own, later] = [review.after.verdict(), next.before.verdict().one_ply_earlier()];
            if own.is_proved() || later.is_proved() {
                assert_eq!(own.without_length(), later.without_length(), "{game}: {review:?} {next:?}");
                assert!(!matches!(own, Verdict::Win { .. }) || review.grade < Grade::Mistake);
                linked += 1;
            }
        }
    }
    assert!(linked > 20, "{linked}");
}

#[test]
fn the_highest_level_varies_by_seed_among_moves_that_are_best() {
    let (level, mut engine) = (Strategy::Level(Level::FULL_STRENGTH), Engine::new());
    let mut moves = |game: &Game, limits: &Limits, seed| {
        engine.set_seed(seed);
        engine.new_game();
        engine.choose(game, level, limits, silent).unwrap().mv.to_string()
    };
    let mut chosen = |text: &str, limits: Limits| {
        (1..=12).map(|seed| moves(&game(text), &limits, seed)).collect::<HashSet<_>>()
    };
    assert_eq!(chosen("4433", Limits::new()), ["2", "5"].map(String::from).into());
    assert_eq!(chosen("-", Limits::new()), ["4"].map(String::from).into());
    assert!(chosen("newgame classic 10x10", Limits::new().nodes(2000)).len() > 1);
}
