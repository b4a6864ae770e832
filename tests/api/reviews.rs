//! `review` against `analyze`.

use fourfall::{Game, Grade, Heuristic, Limits, Value, Variant, silent};

use crate::games::{engine, has_repeated, played, stages, wandering};

/// Checks each move that `analyze` proves everything about, and that all four grades occur.
fn agrees_with_analyze(games: impl Iterator<Item = Game>, limits: &Limits) {
    let (reviewer, analyst) = (engine(), engine());
    let mut grades = std::collections::HashSet::new();
    for game in games {
        let reviews = reviewer.review(&game, limits, silent).unwrap();
        assert_eq!(reviews.len(), game.moves().len());
        for ((stage, mv), review) in stages(&game).zip(game.moves()).zip(reviews) {
            assert_eq!((review.ply, review.mv), (stage.moves().len() + 1, mv));
            if review.ply % 10 == 0 {
                assert_eq!(analyst.review_move(&stage, mv, limits, silent).unwrap().grade, review.grade);
            }
            let values = analyst.analyze(&stage, Heuristic::default(), limits, silent).unwrap().moves;
            if !values.iter().all(|each| each.value.is_exact()) {
                assert_eq!(game.variant(), Variant::PopOut);
                continue;
            }
            let rank = |value| match value {
                Value::Win { plies } => (1, -i64::from(plies.unwrap())),
                Value::Loss { plies } => (-1, plies.unwrap().into()),
                _ => (0, 0),
            };
            let top = values.iter().map(|each| each.value).max_by_key(|&value| rank(value)).unwrap();
            let own = values.iter().find(|each| each.mv == mv).unwrap().value;
            let best: Vec<_> = values.iter().filter(|each| each.value == top).map(|each| each.mv).collect();
            let fall = (rank(top).0 - rank(own).0) as usize;
            let grade =
                if own == top { Grade::Best } else { [Grade::Good, Grade::Mistake, Grade::Blunder][fall] };
            let found = (review.grade, review.is_proved, review.best, review.before, review.after);
            assert_eq!(found, (grade, true, best, top, own), "{stage}");
            grades.insert(grade);
        }
    }
    assert_eq!(grades.len(), 4);
}

#[test]
fn classic_reviews_agree_with_analyze() {
    let games = played(Variant::Classic, "7x6", 4).chain(played(Variant::Classic, "5x4", 20));
    agrees_with_analyze(games, &Limits::new().infinite());
}

#[test]
fn popout_reviews_agree_with_analyze_through_repetitions() {
    assert!(wandering("4x4", 12).filter(has_repeated).count() >= 3);
    agrees_with_analyze(wandering("4x4", 12), &Limits::new().infinite());
}

#[test]
#[ignore = "slow without --release"]
fn a_thousand_reviews_agree_with_analyze() {
    agrees_with_analyze(played(Variant::Classic, "7x6", 1000), &Limits::new().infinite());
    agrees_with_analyze(wandering("4x4", 100), &Limits::new().infinite());
    agrees_with_analyze(
        wandering("4x4", 20).chain(played(Variant::PopOut, "7x6", 30)),
        &Limits::new().depth(9),
    );
}

#[test]
fn what_is_out_of_reach_is_marked_and_what_is_marked_as_proved_is_true() {
    let (hurried, judge) = (engine(), engine());
    let (mut estimated, mut proved) = (0, 0);
    for game in played(Variant::Classic, "6x4", 20) {
        let truths = judge.review(&game, &Limits::new().infinite(), silent).unwrap();
        for (quick, truth) in
            hurried.review(&game, &Limits::new().depth(5), silent).unwrap().iter().zip(truths)
        {
            assert!(!quick.is_proved || quick.grade == truth.grade, "{game}: {quick:?}");
            for (claim, truth) in [(quick.before, truth.before), (quick.after, truth.after)] {
                let outcome = |value: Value| value.verdict().without_length();
                assert!(!claim.is_proved() || outcome(claim) == outcome(truth), "{game}: {quick:?}");
                assert!(!claim.is_exact() || claim == truth, "{game}: {quick:?}");
            }
            *if quick.is_proved { &mut proved } else { &mut estimated } += 1;
        }
    }
    assert!(estimated > 20 && proved > 20, "{estimated} estimated, {proved} proved");
}
