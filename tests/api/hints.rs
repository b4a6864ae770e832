//! Each kind of hint, and the threats that they name, against the rules.

use std::collections::HashMap;

use fourfall::{
    Cell, Engine, Game, Hint, Limits, Move, Precision, Reason, Status, Threat, Value, Variant, Verdict,
    silent,
};

use crate::{
    claims::{self, Evidence},
    games::{after, completes, engine, landing, passed, played, stages, wandering, winning_moves},
};

/// The moves with which the side to move would complete four, under the rules of `variant`.
fn fours(game: &Game, variant: Variant) -> Vec<Move> {
    let allowed = |mv: &Move| variant == Variant::PopOut || matches!(mv, Move::Drop(_));
    winning_moves(game, 1).into_iter().filter(allowed).collect()
}

/// Whether the side that has just moved has two ways to complete four, or one with another right above it.
fn has_double_threat(game: &Game, variant: Variant) -> bool {
    match fours(&passed(game), variant)[..] {
        [block @ Move::Drop(_)] => fours(&after(game, block), variant).contains(&block),
        ref ways => ways.len() >= 2,
    }
}

fn can_make_double_threat(game: &Game, variant: Variant) -> bool {
    let moves = game.legal_moves().filter(|mv| variant == Variant::PopOut || matches!(mv, Move::Drop(_)));
    let mut games = moves.map(|mv| after(game, mv)).filter(|next| !next.status().is_over());
    games.any(|next| fours(&next, variant).is_empty() && has_double_threat(&next, variant))
}

/// Whether best play, which has `plies` to go, can come to a game two plies from the end that `fits`. Equal moves may lead to
/// different endings, and which of them the engine follows depends on its table.
fn can_end(engine: &Engine, game: &Game, plies: u32, fits: &dyn Fn(&Game) -> bool) -> bool {
    if plies == 2 {
        return fits(game);
    }
    let moves = engine.prove_each(game, Precision::Exact, &Limits::new().depth(plies), silent).unwrap().moves;
    let mut best = moves.into_iter().filter(|(_, verdict)| verdict.plies() == Some(plies));
    best.any(|(mv, verdict)| {
        matches!(verdict, Verdict::Win { .. }) == (plies % 2 == 1)
            && can_end(engine, &after(game, mv), plies - 1, fits)
    })
}

fn is_true(engine: &Engine, game: &Game, hint: &Hint, limits: &Limits) -> bool {
    let (variant, mover, next) = (game.variant(), game.position().turn(), after(game, hint.mv));
    let verdicts = || engine.prove_each(game, Precision::Exact, limits, silent).unwrap().moves;
    let is_best = || {
        verdicts().iter().all(|&(mv, other)| {
            if mv == hint.mv { other == hint.value.verdict() } else { other <= hint.value.verdict() }
        })
    };
    let wins = matches!(hint.value, Value::Win { .. });
    let ends = |fits: &dyn Fn(&Game) -> bool| {
        can_end(engine, &next, hint.value.verdict().plies().unwrap() - 1, fits)
    };
    match hint.reason {
        Reason::Win => next.status() == Status::Won(mover),
        Reason::Block => {
            let dangers = fours(&passed(game), variant);
            let left = fours(&next, variant);
            !dangers.is_empty()
                && hint.sentence.contains("in vain") != left.is_empty()
                && (left.is_empty() || dangers.contains(&hint.mv))
        }
        Reason::DoubleThreat => {
            has_double_threat(&next, variant) && winning_moves(game, 3).contains(&hint.mv)
        }
        Reason::DoubleThreatAhead => {
            wins && is_best() && ends(&|cornered| has_double_threat(cornered, variant))
        }
        Reason::Zugzwang | Reason::ZugzwangAhead => {
            let opens_the_threat = |cornered: &Game, mv: Move| {
                let opened = after(cornered, mv);
                fours(&opened, Variant::Classic).contains(&mv)
                    && completes(&next, mover, landing(&opened, mv)) == (hint.reason == Reason::Zugzwang)
            };
            wins && is_best()
                && ends(&|cornered| {
                    fours(&passed(cornered), variant).is_empty()
                        && cornered.legal_moves().any(|mv| opens_the_threat(cornered, mv))
                })
        }
        Reason::ForcedWin => wins && is_best(),
        Reason::Prevent => {
            can_make_double_threat(&passed(game), variant) && !can_make_double_threat(&next, variant)
        }
        Reason::OnlyMove => verdicts().iter().all(|&(mv, other)| {
            mv == hint.mv || matches!(other, Verdict::Loss { .. }) || wins && other == Verdict::Draw
        }),
        Reason::Draw => hint.value == Value::Draw && is_best(),
        Reason::LongestDefence => matches!(hint.value, Value::Loss { plies: Some(_) }) && is_best(),
        Reason::Estimate => !hint.value.is_proved() && hint.sentence.contains("estimate"),
        _ => false,
    }
}

#[test]
fn each_kind_of_reason_is_true_of_its_position() {
    let (mut counts, unlimited) = (HashMap::new(), Limits::new().infinite());
    let late = |game: &Game| game.moves().len() >= 20;
    let positions = (played(Variant::Classic, "7x6", 24)
        .flat_map(|game| stages(&game))
        .filter(late)
        .map(|game| (game, &unlimited)))
    .chain(
        played(Variant::Classic, "5x4", 20)
            .chain(wandering("4x4", 8))
            .flat_map(|game| stages(&game))
            .map(|game| (game, &unlimited)),
    );
    let shallow = Limits::new().depth(5);
    let wide = played(Variant::PopOut, "10x5", 6).flat_map(|game| stages(&game)).map(|game| (game, &shallow));
    let engine = engine();
    for (game, limits) in positions.chain(wide) {
        let hint = engine.hint(&game, limits, silent).unwrap();
        assert!(is_true(&engine, &game, &hint, limits), "{game}: {hint:?}");
        let evidence = Evidence { values: vec![(hint.mv, hint.value)], ..Evidence::default() };
        claims::check(&engine, &game, hint.mv, &hint.sentence, &evidence);
        *counts.entry(hint.reason.to_string()).or_insert(0) += 1;
    }
    assert_eq!(counts.len(), 12, "{counts:?}");
}

#[test]
fn a_loss_of_unknown_length_is_called_no_more_than_that() {
    let mut engine = engine();
    engine.set_own_book(false);
    let positions = played(Variant::Classic, "7x6", 100).filter_map(|game| stages(&game).nth(12));
    let mut hints =
        positions.map(|game| (engine.hint(&game, &Limits::new().nodes(30_000), silent).unwrap(), game));
    let (hint, game) = hints.find(|(hint, _)| hint.reason == Reason::Defence).unwrap();
    assert_eq!(hint.value, Value::Loss { plies: None });
    let truth = engine.solve(&game, Precision::Weak, &Limits::new(), silent).unwrap();
    assert_eq!(truth.verdict, hint.value.verdict());
}

#[test]
fn threats_are_the_cells_and_pops_that_complete_four() {
    let mut pops = 0;
    let games = played(Variant::Classic, "12x9", 3)
        .chain(played(Variant::PopOut, "7x6", 20))
        .chain(wandering("4x5", 20));
    for game in games.flat_map(|game| stages(&game)) {
        for (player, to_move) in
            [(game.position().turn(), game.clone()), (game.position().turn().opponent(), passed(&game))]
        {
            let cells = game
                .size()
                .each_column()
                .flat_map(|column| (0..game.size().rows()).map(move |row| Cell { column, row }));
            let mut expected: Vec<_> =
                cells.filter(|&cell| completes(&game, player, cell)).map(Threat::Cell).collect();
            for mv in fours(&to_move, game.variant()) {
                if let Move::Pop(column) = mv {
                    expected.push(Threat::Pop(column));
                    pops += 1;
                }
            }
            assert_eq!(game.threats(player), expected, "{game}");
        }
    }
    assert!(pops > 0);
}
