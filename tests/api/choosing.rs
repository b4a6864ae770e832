//! Which of book, solver and search answers, and what the engine refuses.

use std::{ops::ControlFlow, panic::AssertUnwindSafe, time::Duration};

use fourfall::{
    Choice, Clock, Engine, EngineError, Event, Game, Heuristic, Level, Limits, Move, Precision, Pruning,
    Rules, Size, Stop, Strategy, Value, Variant, Verdict, silent,
};

/// More than the first glance takes, and too few to solve an opening.
const FEW_NODES: u64 = 60_000;

fn engine(own_book: bool) -> Engine {
    let mut engine = Engine::new();
    engine.set_hash(4).unwrap();
    engine.set_own_book(own_book);
    engine
}

fn game(text: &str) -> Game {
    text.parse().unwrap()
}

fn choose(own_book: bool, game: &Game, strategy: Strategy, limits: Limits) -> Choice {
    engine(own_book).choose(game, strategy, &limits, silent).unwrap()
}

fn moves(text: &str) -> Vec<Move> {
    Move::parse_list(text, Size::STANDARD).unwrap()
}

#[test]
fn the_book_answers_an_opening_and_the_search_stands_in_without_it() {
    let ask = |own_book| choose(own_book, &game("-"), Strategy::Best, Limits::new().nodes(FEW_NODES));
    let (listed, searched) = (ask(true), ask(false));
    assert_eq!((listed.line, listed.value), (moves("4"), Value::Win { plies: Some(41) }));
    assert!(!searched.value.is_proved() && searched.nodes > listed.nodes, "{searched:?}");
}

#[test]
fn the_solver_answers_where_the_search_sees_no_end() {
    let game = game("444444333");
    let exact = engine(false).solve(&game, Precision::Exact, &Limits::new(), silent).unwrap();
    assert!(exact.verdict.plies() > Some(20));
    let best = choose(false, &game, Strategy::Best, Limits::new().nodes(20 * exact.nodes));
    assert_eq!(best.value.verdict(), exact.verdict);
}

#[test]
fn a_short_win_is_taken_before_the_solver_is_asked() {
    let choice = choose(false, &game("4433"), Strategy::Best, Limits::new().infinite());
    assert!(choice.value == Value::Win { plies: Some(3) } && choice.nodes < 1000, "{choice:?}");
}

#[test]
fn a_depth_a_plain_search_and_a_low_level_leave_book_and_solver_alone() {
    let plain = Strategy::Search(Heuristic::Lines, Pruning::AlphaBeta);
    for (strategy, limits, is_proved) in [
        (Strategy::Best, Limits::new().depth(4), false),
        (plain, Limits::new().nodes(FEW_NODES), false),
        (Strategy::Level(Level::new(6).unwrap()), Limits::new(), false),
        (Strategy::Level(Level::FULL_STRENGTH), Limits::new(), true),
    ] {
        assert_eq!(choose(true, &game("-"), strategy, limits).value.is_proved(), is_proved, "{strategy:?}");
    }
}

#[test]
fn without_a_proof_the_search_keeps_to_moves_that_are_not_known_to_lose() {
    // Red is about to make an open three in the bottom row.
    let game = Game::parse("6 6 7", Rules::new(Variant::Classic, "12x9".parse().unwrap())).unwrap();
    let choice = choose(false, &game, Strategy::Best, Limits::new().nodes(FEW_NODES));
    assert!(!choice.value.is_proved() && ["5", "8"].contains(&&*choice.mv.to_string()), "{choice:?}");
}

#[test]
fn every_strategy_keeps_to_the_moves_that_it_is_given() {
    let plain = Strategy::Search(Heuristic::Threat, Pruning::Full);
    for strategy in [Strategy::Best, Strategy::Level(Level::new(1).unwrap()), plain] {
        let limits = Limits::new().nodes(FEW_NODES).moves(moves("1 3"));
        assert!(moves("1 3").contains(&choose(true, &game("-"), strategy, limits).mv), "{strategy:?}");
    }
    let best = choose(true, &game("-"), Strategy::Best, Limits::new().moves(moves("1 3 6")));
    assert_eq!((best.line, best.value), (moves("3"), Value::Draw));
}

#[test]
fn a_stop_that_came_first_still_gets_a_move_and_is_not_raised_by_a_listener() {
    let (game, stop) = (Game::new(Rules::new(Variant::PopOut, "12x9".parse().unwrap())), Stop::default());
    let limits = Limits::new().infinite().stop(stop.clone());
    assert!(engine(false).choose(&game, Strategy::Best, &limits, |_| ControlFlow::Break(())).is_ok());
    assert!(!stop.is_requested());
    stop.request();
    assert_eq!(choose(false, &game, Strategy::Best, limits).depth, 1);
}

#[test]
fn a_listener_that_panics_leaves_no_thread_running_and_the_engine_usable() {
    let mut engine = engine(false);
    engine.set_threads(3).unwrap();
    for variant in [Variant::Classic, Variant::PopOut] {
        let endless = Game::new(Rules::new(variant, "12x9".parse().unwrap()));
        let fail_late = |event: Event| match event {
            Event::Progress(progress) if progress.elapsed > Duration::from_millis(300) => {
                panic!("in a listener")
            }
            _ => ControlFlow::Continue(()),
        };
        // The helpers are joined on the way out, so this would hang if they went on.
        let solve = || engine.solve(&endless, Precision::Exact, &Limits::new(), fail_late);
        assert!(std::panic::catch_unwind(AssertUnwindSafe(solve)).is_err());
    }
    let solution = engine.solve(&game("4433"), Precision::Exact, &Limits::new(), silent).unwrap();
    assert_eq!(solution.verdict, Verdict::Win { plies: Some(3) });
}

#[test]
fn a_proof_reports_bounds_that_close_in_on_its_verdict() {
    for text in ["444444333", "newgame popout 6x6 ; move 3 3", "newgame popout 4x5"] {
        let mut states = Vec::new();
        let note = |event: Event| {
            if let Event::Progress(progress) = event {
                states.push(progress.proof.unwrap());
            }
            ControlFlow::Continue(())
        };
        let verdict =
            engine(false).solve(&game(text), Precision::Exact, &Limits::new(), note).unwrap().verdict;
        assert!(
            states.iter().all(|state| (state.at_least..=state.at_most).contains(&verdict)),
            "{text}: {states:?}"
        );
        assert!(
            states.is_sorted_by(|one, next| one.at_least <= next.at_least && one.at_most >= next.at_most),
            "{text}"
        );
        assert!(
            states[0].at_least < states[states.len() - 1].at_least
                || states[0].at_most > states[states.len() - 1].at_most
        );
    }
}

#[test]
fn bad_arguments_are_refused() {
    let (mut engine, open, none) = (engine(false), game("444444"), Limits::new);
    let clock = Clock::new(Duration::MAX, Duration::MAX);
    for limits in
        [none().depth(0), none().infinite().nodes(1), none().infinite().clock(clock), none().threads(0)]
    {
        let refused = engine.choose(&open, Strategy::Best, &limits, silent);
        assert!(matches!(refused, Err(EngineError::BadArgument(_))), "{limits:?}");
    }
    let level = Strategy::Level(Level::FULL_STRENGTH);
    assert!(matches!(
        engine.choose(&open, level, &none().depth(2), silent),
        Err(EngineError::BadArgument(_))
    ));
    assert!(matches!(
        engine.hint(&open, &none().moves(moves("1")), silent),
        Err(EngineError::BadArgument(_))
    ));
    for illegal in ["4", "p1", "draw", "12"] {
        let refused = engine.choose(&open, level, &none().moves([illegal.parse().unwrap()]), silent);
        assert!(matches!(refused, Err(EngineError::IllegalMove(_))), "{illegal}");
    }
    for plies in [0, 2, 43, u32::MAX] {
        let refused = engine.puzzle(Rules::default(), plies, &none(), silent);
        assert!(matches!(refused, Err(EngineError::BadArgument(_))), "{plies}");
    }
    assert_eq!(engine.hint(&game("1212121"), &none(), silent), Err(EngineError::GameOver));
    assert!(engine.set_threads(257).is_err() && engine.set_hash(0).is_err());
}
