//! Proved lines against the rules.

use fourfall::{Game, Limits, Status, Variant, Verdict, silent};

use crate::games::{engine, has_repeated, played, stages, wandering};

/// Checks the line from each position whose verdict is exact, and that this many of win, loss and draw occur.
fn end_as_they_say(positions: impl Iterator<Item = Game>, limits: &Limits, kinds: usize) {
    let (engine, mut outcomes) = (engine(), std::collections::HashSet::new());
    for mut game in positions {
        let found = engine.best_line(&game, limits, silent).unwrap();
        let (verdict, mover, context) = (found.solution.verdict, game.position().turn(), game.to_string());
        assert_eq!(found.moves.is_some(), verdict.is_exact(), "{context}");
        let Some(line) = found.moves else { continue };
        assert_eq!(line.first().copied(), found.solution.best);
        game.play_all(line.iter().copied()).unwrap();
        let plies = Some(line.len() as u32);
        let ending = match game.status() {
            Status::Won(winner) if winner == mover => Verdict::Win { plies },
            Status::Won(_) => Verdict::Loss { plies },
            Status::Drawn(_) => Verdict::Draw,
            Status::Turn(_) => panic!("{context}: the line stops short"),
        };
        assert_eq!(ending, verdict, "{context}");
        outcomes.insert(verdict.without_length());
    }
    assert_eq!(outcomes.len(), kinds);
}

fn every_stage(games: impl Iterator<Item = Game>) -> impl Iterator<Item = Game> {
    games.flat_map(|game| stages(&game))
}

#[test]
fn classic_lines_end_as_and_when_they_say() {
    let standard = every_stage(played(Variant::Classic, "7x6", 3)).step_by(5);
    end_as_they_say(standard.chain(every_stage(played(Variant::Classic, "5x4", 10))), &Limits::new(), 3);
}

#[test]
fn popout_lines_end_as_and_when_they_say_through_repetitions() {
    end_as_they_say(every_stage(wandering("4x4", 12)).filter(has_repeated).step_by(3), &Limits::new(), 3);
}

#[test]
#[ignore = "slow without --release"]
fn the_lines_of_a_thousand_games_end_as_and_when_they_say() {
    end_as_they_say(every_stage(played(Variant::Classic, "7x6", 1000)), &Limits::new(), 3);
    end_as_they_say(every_stage(wandering("4x4", 100)), &Limits::new(), 3);
    end_as_they_say(every_stage(wandering("6x4", 100)), &Limits::new().depth(11), 2);
}
