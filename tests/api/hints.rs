//! Each kind of hint, and the threats that they name, against the rules.

use std::collections::HashMap;

use fourfall::{
    Cell, Engine, Game, Hint, Limits, Move, Player, Precision, Reason, Rules, Status, Threat, Value, Variant,
    Verdict, silent,
};

use crate::games::{after, engine, played, stages, wandering, winning_moves};

/// The same discs with the other side to move. PopOut allows any counts, so it is a game of that variant.
fn passed(game: &Game) -> Game {
    let side = if game.position().turn() == Player::Red { "b" } else { "r" };
    Game::parse(
        &format!("{} {side}", game.fen().split(' ').next().unwrap()),
        Rules::default().with_variant(Variant::PopOut),
    )
    .unwrap()
}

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

/// Whether a disc of `player` in `cell` would lie in a four, by counting along each direction.
fn completes_four(game: &Game, player: Player, cell: Cell) -> bool {
    let owns = |column: i32, row: i32| {
        let column = game.size().each_column().find(|each| each.index() as i32 == column);
        column.is_some_and(|column| {
            row >= 0 && game.position().disc_at(Cell { column, row: row as u32 }) == Some(player)
        })
    };
    let run = |dx, dy| {
        (1..4)
            .take_while(|step| owns(cell.column.index() as i32 + step * dx, cell.row as i32 + step * dy))
            .count()
    };
    let is_empty = game.position().disc_at(cell).is_none();
    is_empty && [(1, 0), (0, 1), (1, 1), (1, -1)].iter().any(|&(dx, dy)| run(dx, dy) + run(-dx, -dy) >= 3)
}

fn named_cells(hint: &Hint) -> Vec<Cell> {
    hint.sentence.split(|c: char| !c.is_alphanumeric()).filter_map(|word| word.parse().ok()).collect()
}

fn landing(game: &Game, mv: Move) -> Cell {
    after(game, mv).played().last().unwrap().cell.unwrap()
}

/// The game after the hint and then best play, short of its last two moves.
fn near_the_end(engine: &Engine, next: &Game) -> (Game, Vec<Move>) {
    let mut line = engine.best_line(next, &Limits::new(), silent).unwrap().moves.unwrap();
    let last_two = line.split_off(line.len() - 2);
    let mut game = next.clone();
    game.play_all(line).unwrap();
    (game, last_two)
}

fn is_true(engine: &Engine, game: &Game, hint: &Hint, limits: &Limits) -> bool {
    let (variant, mover, next, cells) =
        (game.variant(), game.position().turn(), after(game, hint.mv), named_cells(hint));
    let verdicts = || engine.prove_each(game, Precision::Exact, limits, silent).unwrap().moves;
    let is_best = || {
        verdicts().iter().all(|&(mv, other)| {
            if mv == hint.mv { other == hint.value.verdict() } else { other <= hint.value.verdict() }
        })
    };
    let wins = matches!(hint.value, Value::Win { .. });
    match hint.reason {
        Reason::Win => next.status() == Status::Won(mover) && cells[1..] == next.position().winning_cells(),
        Reason::Block => {
            let dangers = fours(&passed(game), variant);
            let left = fours(&next, variant);
            !dangers.is_empty()
                && dangers.iter().all(|&danger| cells.contains(&landing(&passed(game), danger)))
                && hint.sentence.contains("in vain") != left.is_empty()
                && (left.is_empty() || dangers.contains(&hint.mv))
        }
        Reason::DoubleThreat => {
            has_double_threat(&next, variant) && winning_moves(game, 3).contains(&hint.mv)
        }
        Reason::DoubleThreatAhead => {
            wins && is_best() && has_double_threat(&near_the_end(engine, &next).0, variant)
        }
        Reason::Zugzwang | Reason::ZugzwangAhead => {
            let ((cornered, last_two), [_, threat, below]) =
                (near_the_end(engine, &next), cells[..].try_into().unwrap());
            let parity = if (threat.row + 1) % 2 == 1 { "odd" } else { "even" };
            wins && is_best()
                && fours(&passed(&cornered), variant).is_empty()
                && landing(&cornered, last_two[0]) == below
                && landing(&after(&cornered, last_two[0]), last_two[1]) == threat
                && hint.sentence.contains(parity)
                && completes_four(&next, mover, threat) == (hint.reason == Reason::Zugzwang)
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
        assert!(
            hint.mv == Move::Draw || named_cells(&hint)[0] == landing(&game, hint.mv),
            "{game}: {hint:?}"
        );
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
                cells.filter(|&cell| completes_four(&game, player, cell)).map(Threat::Cell).collect();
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
