//! The sentences of `why`: short, and true in every claim.

use std::collections::HashSet;

use fourfall::{Engine, Explanation, Game, Level, Limits, Move, PlanRule, Strategy, Value, silent};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IteratorRandom};

use crate::{
    claims::{self, Evidence},
    games::{engine, stages, wandering},
};

const NODES_TO_FIND_A_MISTAKE: u64 = 40_000;

/// The explanation, once every claim in its sentence is checked, and the phrases that the sentence has.
fn checked(engine: &Engine, game: &Game, mv: Move, nodes: u64) -> (Explanation, Vec<&'static str>) {
    let why = engine.why(game, Some(mv), &Limits::new().nodes(nodes), silent).unwrap();
    let parts = why.plan.iter().flat_map(|plan| &plan.parts);
    let claims = parts.filter(|part| matches!(part.rule, PlanRule::Claimeven | PlanRule::Claimodd));
    let evidence = Evidence {
        values: vec![(why.mv, why.value), (why.best, why.best_value)],
        line: &why.line,
        threats: why.threats.iter().map(|&(_, threat)| threat).collect(),
        claimed: claims.map(|part| part.cells[1]).collect(),
    };
    let phrases = claims::check(engine, game, mv, &why.sentence, &evidence);
    assert!(words(&why) <= 45, "{game}: {}", why.sentence);
    (why, phrases)
}

fn words(why: &Explanation) -> usize {
    why.sentence.split(' ').count()
}

/// Endless games, each between two levels from 1 to 8.
fn games(rules: &str) -> impl Iterator<Item = Game> + use<> {
    let (mut engine, rules) = (Engine::new(), rules.parse().unwrap());
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    (1..).map(move |seed| {
        engine.set_seed(seed);
        let levels = [(); 2].map(|()| Strategy::Level(Level::new(random.random_range(1..=8)).unwrap()));
        let mut game = Game::new(rules);
        while let Ok(choice) = engine.choose(&game, levels[game.played().len() % 2], &Limits::new(), silent) {
            game.play(choice.mv).unwrap();
        }
        game
    })
}

/// Checks the first `count` different mistakes of such games, and prints them. A mistake gives up a quarter of a point or more.
fn check_mistakes(rules: &str, count: usize, nodes: u64) {
    let engine = engine();
    let points = |value| match value {
        Value::Win { .. } => 1.0,
        Value::Loss { .. } => 0.0,
        Value::Draw => 0.5,
        Value::Estimate { cp, .. } => 1.0 / (1.0 + (f64::from(cp) / -100.0).exp()),
    };
    let may_be_mistake = |(game, mv): &(Game, Move)| {
        let limits = Limits::new().nodes(NODES_TO_FIND_A_MISTAKE);
        let values =
            engine.analyze(game, engine.strongest_heuristic(game.rules()), &limits, silent).unwrap().moves;
        let played = values.iter().find(|each| each.mv == *mv).unwrap();
        values.iter().any(|each| points(each.value) - points(played.value) >= 0.25)
    };
    let moves = games(rules).flat_map(|game| Vec::from_iter(stages(&game).zip(game.moves())));
    let (mut lengths, mut seen) = (Vec::new(), HashSet::new());
    let explained = moves
        .filter(|(game, mv)| seen.insert((*game.position(), *mv)))
        .filter(may_be_mistake)
        .map(|(game, mv)| (checked(&engine, &game, mv, nodes).0, game, mv));
    let mistakes = explained.filter(|(why, ..)| points(why.best_value) - points(why.value) >= 0.25);
    for (why, game, mv) in mistakes.take(count) {
        println!("{game} ; why {mv}\t{}\t{}", why.reason, why.sentence);
        lengths.push(words(&why));
    }
    lengths.sort_unstable();
    println!("{rules}: a median of {} words, and at most {}", lengths[count / 2], lengths[count - 1]);
    assert!(lengths[count / 2] <= 25);
}

#[test]
fn mistakes_between_levels_get_short_sentences_whose_claims_are_true() {
    check_mistakes("classic 7x6", 20, 100_000);
    check_mistakes("popout 7x6", 20, 100_000);
}

#[test]
#[ignore = "takes minutes"]
fn so_do_two_hundred_in_each_variant() {
    check_mistakes("classic 7x6", 200, 1_000_000);
    check_mistakes("popout 7x6", 200, 400_000);
}

#[test]
fn any_move_gets_a_true_sentence_under_any_rules() {
    let (engine, mut random, mut seen) = (engine(), Xoshiro256PlusPlus::seed_from_u64(2), HashSet::new());
    let rules = [
        "classic 6x5",
        "classic 5x4 connect 3",
        "classic 7x4 connect 5",
        "classic 6x4 connect 6",
        "popout 6x5",
        "popout 5x4 connect 3",
    ];
    for game in rules.iter().flat_map(|rules| games(rules).take(3)).chain(wandering("4x4", 3)) {
        for (stage, played) in stages(&game).zip(game.moves()).take(40) {
            for mv in [played, stage.legal_moves().choose(&mut random).unwrap()] {
                let (why, phrases) = checked(&engine, &stage, mv, 20_000);
                println!("{stage} ; why {mv}\t{}\t{}", why.reason, why.sentence);
                seen.extend(phrases);
            }
        }
    }
    assert!(seen.len() >= 50, "{} phrases: {seen:#?}", seen.len());
}

#[test]
fn a_long_line_or_two_are_named_by_their_ends() {
    for (game, mv, sentence) in [
        ("11224455", "3", "c1 completes the row a1-e1."),
        ("2533656354542635735224", "4", "d4 completes the diagonal d4-g1 and the row b4-e4."),
    ] {
        assert_eq!(
            checked(&engine(), &game.parse().unwrap(), mv.parse().unwrap(), 1000).0.sentence,
            sentence
        );
    }
}

#[test]
fn the_reply_is_named_and_so_is_a_cell_that_both_sides_want() {
    for (game, mv, words) in
        [("newgame popout ; move 3 6", "1", "takes the key cell, d1"), ("44", "3", "Black answers at")]
    {
        let (why, _) = checked(&engine(), &game.parse().unwrap(), mv.parse().unwrap(), 1_000_000);
        assert!(why.sentence.contains(words), "{}", why.sentence);
    }
}

#[test]
fn a_draw_that_goes_round_in_circles_says_what_repeats() {
    let game = "newgame popout ; move 444256645577336".parse().unwrap();
    let (why, _) = checked(&engine(), &game, "5".parse().unwrap(), 1_000_000);
    assert!(why.sentence.ends_with("round in circles, with drops and pops in column g."), "{}", why.sentence);
}

#[test]
fn a_false_or_unknown_claim_is_caught() {
    let game: Game = "4455".parse().unwrap();
    let is_accepted = |sentence: &str| {
        let check = || claims::check(&engine(), &game, "3".parse().unwrap(), sentence, &Evidence::default());
        std::panic::catch_unwind(check).is_ok()
    };
    assert!(is_accepted(
        "c1 threatens four at b1 and at f1, and black cannot stop both. It wins in 2 moves."
    ));
    for sentence in [
        "c1 threatens four at a1.",
        "c1 wins in 3 moves.",
        "c1 loses.",
        "c1 is lovely.",
        "c2 wins in 2 moves.",
    ] {
        assert!(!is_accepted(sentence), "{sentence}");
    }
}
