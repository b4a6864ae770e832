//! Each plan played against every defence, and each line and reason held against the solver and the rules.

use std::collections::{BTreeMap, HashSet};

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IteratorRandom};

use fourfall::{
    Cell, Engine, Explanation, Game, Limits, Move, Plan, PlanRule, Position, Precision, Reason, Status,
    Value, Variant, Verdict, silent,
};

use crate::games::{after, winning_moves};

/// Random games that have `empties` cells left, in which nobody has passed up a win or could win at once.
fn endings(rules: &str, empties: u32) -> impl Iterator<Item = Game> + use<> {
    let (rules, mut random) = (rules.parse().unwrap(), Xoshiro256PlusPlus::seed_from_u64(empties.into()));
    std::iter::repeat_with(move || {
        let mut game = Game::new(rules);
        while game.size().cells() - game.position().discs() > empties {
            let is_safe = |&mv: &Move| {
                let next = after(&game, mv);
                matches!(mv, Move::Drop(_)) && !next.status().is_over() && winning_moves(&next, 1).is_empty()
            };
            game.play(game.legal_moves().filter(is_safe).choose(&mut random)?).unwrap();
        }
        Some(game)
    })
    .flatten()
}

fn landing(position: &Position, mv: Move) -> Cell {
    let Move::Drop(column) = mv else { panic!("{mv} is no drop") };
    (0..).map(|row| Cell { column, row }).find(|&cell| position.disc_at(cell).is_none()).unwrap()
}

fn next(mut position: Position, mv: Move) -> Position {
    position.play(mv).unwrap();
    position
}

/// Every move that the three steps in the documentation of [`Plan`] allow, after a drop into `last`.
fn allowed(plan: &Plan, position: &Position, last: Cell) -> Vec<Move> {
    let is_empty = |cell: &Cell| position.disc_at(*cell).is_none();
    if let Some(win) = position.legal_moves().find(|&mv| next(*position, mv).winner().is_some()) {
        return vec![win];
    }
    let paired =
        plan.parts.iter().filter(|part| !matches!(part.rule, PlanRule::Aftereven | PlanRule::Before));
    let pair = paired.flat_map(|part| part.cells.chunks(2)).find(|pair| pair.contains(&last));
    if let Some(&answer) = pair.and_then(|pair| pair.iter().find(|cell| is_empty(cell))) {
        assert_eq!(landing(position, Move::Drop(answer.column)), answer);
        return vec![Move::Drop(answer.column)];
    }
    let is_forbidden = |cell: Cell| {
        plan.parts.iter().any(|part| match (part.rule, &part.cells[..]) {
            (PlanRule::Claimeven | PlanRule::Claimodd, &[lower, _]) => lower == cell,
            (PlanRule::Lowinverse, &[one, _, other, _]) => {
                [one, other].contains(&cell) && [one, other].iter().all(is_empty)
            }
            _ => false,
        })
    };
    position.legal_moves().filter(|&mv| !is_forbidden(landing(position, mv))).collect()
}

/// Whether the plan wins, or else draws if it may, against every defence, whichever of its allowed moves the player picks.
fn holds(plan: &Plan, may_draw: bool, position: Position, seen: &mut HashSet<Position>) -> bool {
    let result = |position: &Position| match position.status() {
        Status::Won(winner) => Some(winner == plan.player),
        Status::Drawn(_) => Some(may_draw),
        Status::Turn(_) => None,
    };
    result(&position).unwrap_or_else(|| {
        !seen.insert(position)
            || position.legal_moves().all(|defence| {
                let attacked = next(position, defence);
                result(&attacked).unwrap_or_else(|| {
                    let answers = allowed(plan, &attacked, landing(&position, defence));
                    !answers.is_empty()
                        && answers.into_iter().all(|mv| holds(plan, may_draw, next(attacked, mv), seen))
                })
            })
    })
}

const BOARDS: [&str; 9] = [
    "classic 7x6",
    "classic 6x7",
    "classic 7x5",
    "classic 8x4",
    "classic 5x5",
    "classic 9x6 connect 5",
    "classic 7x7 connect 5",
    "classic 8x6 connect 6",
    "classic 5x4 connect 3",
];

#[test]
fn every_plan_that_is_found_beats_every_defence_and_every_rule_occurs() {
    let (mut counts, mut engine) = (BTreeMap::new(), Engine::new());
    engine.set_hash(1).unwrap();
    let games = BOARDS.iter().flat_map(|rules| (9..=13).flat_map(|empties| endings(rules, empties).take(60)));
    for game in games {
        for mv in game.legal_moves() {
            let why = engine.why(&game, Some(mv), &Limits::new().infinite(), silent).unwrap();
            let Some(plan) = &why.plan else { continue };
            let end = why.line.iter().fold(*game.position(), |position, &mv| next(position, mv));
            assert!(holds(plan, why.value == Value::Draw, end, &mut HashSet::new()), "{game}: {why:?}");
            plan.parts.iter().for_each(|part| *counts.entry(part.rule).or_insert(0) += 1);
        }
    }
    assert!(counts.len() == 7 && counts.values().all(|&count| count >= 5), "{counts:?}");
}

fn check(engine: &Engine, game: &Game, why: &Explanation, limits: &Limits) {
    let (mover, context) = (game.position().turn(), format!("{game}: {why:?}"));
    let winner = match why.value {
        Value::Win { .. } => Some(mover),
        Value::Loss { .. } => Some(mover.opponent()),
        _ => None,
    };
    let outcome = |value: Value| std::mem::discriminant(&value);
    let is_fault =
        why.value.is_proved() && why.best_value.is_proved() && outcome(why.value) != outcome(why.best_value);
    let faults = ["missed-", "opens-", "wastes-", "allows-", "mistake"];
    assert!(!is_fault || faults.iter().any(|word| why.reason.to_string().starts_with(word)), "{context}");
    if !why.value.is_proved() {
        return assert!(why.line.is_empty() && why.plan.is_none(), "{context}");
    }
    assert_eq!(why.line.first(), Some(&why.mv), "{context}");

    let mut end = game.clone();
    for &mv in &why.line {
        end.play(mv).unwrap();
        let turn = end.position().turn();
        let now = match end.status() {
            Status::Won(winner) => Some(winner),
            Status::Drawn(_) => None,
            Status::Turn(_) => {
                match engine.solve(&end, Precision::Weak, &Limits::new(), silent).unwrap().verdict {
                    Verdict::Win { .. } => Some(turn),
                    Verdict::Loss { .. } => Some(turn.opponent()),
                    _ => None,
                }
            }
        };
        assert_eq!(now, winner, "the result changes at {mv} in {context}");
    }
    assert!(why.threats.iter().all(|(player, threat)| end.threats(*player).contains(threat)), "{context}");
    if let Some(plan) = &why.plan {
        assert!(winner.is_none_or(|winner| winner == plan.player), "{context}");
        assert!(holds(plan, winner.is_none(), *end.position(), &mut HashSet::new()), "{context}");
    } else if !end.status().is_over() {
        let verdict = engine.solve(&end, Precision::Exact, limits, silent).unwrap().verdict;
        assert_eq!((why.threats.len(), verdict), (2, Verdict::Loss { plies: Some(2) }), "{context}");
    }
}

#[test]
fn every_explanation_keeps_the_result_and_ends_in_what_it_names() {
    let (mut engine, mut reasons) = (Engine::new(), HashSet::new());
    engine.set_hash(1).unwrap();
    let classic =
        BOARDS.iter().flat_map(|rules| (11..=14).flat_map(|empties| endings(rules, empties).take(4)));
    let popout =
        ["popout 7x6", "popout 6x5 connect 3"].into_iter().flat_map(|rules| endings(rules, 24).take(8));
    for game in classic.chain(popout) {
        let limits = if game.variant() == Variant::Classic {
            Limits::new().infinite()
        } else {
            Limits::new().depth(5)
        };
        for mv in game.legal_moves().map(Some).chain([None]) {
            let why = engine.why(&game, mv, &limits, silent).unwrap();
            assert!(mv.is_none_or(|mv| mv == why.mv) && (mv.is_some() || why.mv == why.best));
            check(&engine, &game, &why, &limits);
            reasons.insert(why.reason);
        }
    }
    assert!(reasons.len() >= 16, "{reasons:?}");
    for reason in reasons {
        assert!(
            include_str!("../../protocol.md").contains(&format!("`{reason}`")),
            "{reason} is not in the manual"
        );
    }
}

#[test]
fn each_tactical_fault_names_the_reply_that_punishes_it() {
    for (game, mv, reason, words) in [
        ("172737", "5", Reason::MissedWin, "d1 completes four at once"),
        ("17273", "7", Reason::MissedBlock, "red free to complete four at d1"),
        ("445", "5", Reason::AllowsDoubleThreat, "which threatens four at"),
        (
            "newgame classic 7x6 connect 5 ; move 1 7 2 7 3 6 4",
            "7",
            Reason::MissedBlock,
            "complete five at e1",
        ),
        ("437634443713161133211666", "2", Reason::WastesThreat, "spoils red's own threat at b3"),
        ("65665534434544", "7", Reason::OpensThreat, "black to complete four at g2"),
    ] {
        let limits = Limits::new().nodes(300_000);
        let why = Engine::new().why(&game.parse().unwrap(), mv.parse().ok(), &limits, silent).unwrap();
        assert!(why.reason == reason && why.sentence.contains(words), "{game}: {why:?}");
    }
}
