//! Games against the computer.

use std::collections::HashSet;

use fourfall::{Game, Rules, Size, Variant};

use super::{
    assert_has, open,
    pty::{Terminal, after},
};
use crate::harness::last;

fn history(terminal: &mut Terminal) -> Vec<String> {
    after(&terminal.enter("history"), "ok history").split_whitespace().map(str::to_owned).collect()
}

#[test]
fn a_whole_game_is_played_with_columns_alone() {
    for (variant, start) in [(Variant::Classic, "start"), (Variant::PopOut, "start popout")] {
        let mut terminal = open(&[]);
        assert_has(&terminal.screen(), &["classic", "PopOut", &format!("  {start}  ")]);
        terminal.enter("setoption name Seed value 5");
        assert_has(&terminal.enter(start), &["level 3", "Red (you) to move"]);
        let screen = terminal.enter("1");
        assert_has(&screen, &["Black (computer) drops in column"]);
        assert!(!screen.contains("info"), "{screen}");
        terminal.enter("7");
        assert_has(&terminal.enter("undo"), &["Took back 2 moves."]);
        assert_eq!(history(&mut terminal).len(), 2);

        let screen = loop {
            let hint = terminal.enter("hint nodes 20000");
            let (mv, sentence) = after(&hint, "Hint: ").split_once(". ").unwrap();
            assert!(sentence.split(' ').count() > 3, "{hint}");
            let screen = terminal.enter(mv);
            if !screen.contains("to move") {
                break screen;
            }
        };
        assert_has(&screen, &["Red (you) wins with the ", "Type review", "start to play again"]);
        let game = Game::parse(after(&screen, "Moves: "), Rules::new(variant, Size::STANDARD)).unwrap();
        assert!(game.status().is_over());

        let review = terminal.enter("review nodes 5000");
        assert_has(
            &review,
            &["Red (you)", "Black (computer)", "  1. 1 ", &format!("{}. ", game.moves().len()), "win in 1"],
        );
        terminal.enter("start");
        assert_has(&terminal.enter("export"), &[&format!("newgame {variant} 7x6 first red\n")]);
        assert!(terminal.press("quit\r").ending().success());
    }
}

#[test]
fn the_computer_can_begin_change_sides_and_leave() {
    let mut terminal = open(&[]);
    assert_has(&terminal.enter("start 5x4 level 1 second"), &["5x4", "level 1", "Red (computer) drops"]);
    assert_has(&terminal.enter("undo"), &["no move to take back"]);
    for (line, moves) in [
        ("2", 3),
        ("undo", 1),
        ("redo", 3),
        ("undo 1", 2),
        ("computer", 3),
        ("computer black", 4),
        ("computer off; 5", 5),
        ("undo", 4),
    ] {
        terminal.enter(line);
        assert_eq!(history(&mut terminal).len(), moves, "after {line}");
    }
    for (line, advice) in [
        ("strat", "did you mean start?"),
        ("start popuot", "did you mean popout?"),
        ("start level 11", "use 1 to 10"),
        ("start 3x3", "4 to 12"),
        ("computer red black", "'black'"),
    ] {
        assert_has(&terminal.enter(line), &["error: ", advice]);
    }
    assert_eq!(history(&mut terminal).len(), 4);
}

#[test]
fn an_unfinished_game_leaves_the_line_that_continues_it() {
    let mut terminal = open(&[]);
    terminal.enter("start popout 6x5 level 2; 3");
    let moves = history(&mut terminal);
    assert!(terminal.press("\x04").ending().success());

    let mut later = open(&[]);
    let line = terminal.screen().lines().last().unwrap().to_owned();
    assert_has(&later.enter(&line), &["PopOut on 6x5, against level 2", "Red (you) to move"]);
    assert_eq!(history(&mut later), moves);
    assert_has(&later.enter("p3"), &["Black (computer)"]);
    assert_eq!(history(&mut later).len(), 4);
}

#[test]
fn an_attempt_at_a_puzzle_is_judged() {
    let mut terminal = open(&[]);
    terminal.enter("setoption name Seed value 5; puzzle plies 3");
    let hint = terminal.enter("hint");
    let (solution, _) = after(&hint, "Hint: ").split_once(". ").unwrap();
    let legal = terminal.enter("legal");
    let other = after(&legal, "ok legal").split_whitespace().find(|mv| mv != &solution).unwrap();
    assert_has(&terminal.enter(other), &["That is not the move"]);
    terminal.enter("undo");
    assert_has(&terminal.enter(solution), &["That is the move."]);
}

#[test]
fn other_lengths_and_the_retail_edition_are_named_and_counted_correctly() {
    let mut terminal = open(&[]);
    assert_has(
        &terminal.enter("start 6x5 connect 3 level 1"),
        &["Classic on 6x5, three in a row, against level 1"],
    );
    assert_has(&terminal.enter("start retail"), &["The five-in-a-row edition, against level 1"]);
    assert_has(&terminal.enter("1"), &["column 1 is full"]);
    assert_has(&terminal.enter("computer off; move 223344; threats"), &["red would complete five: e1"]);
    assert_has(&terminal.enter("5"), &["wins with the row a1-e1.", "start friend retail to play again"]);
}

#[test]
fn a_review_gives_the_cause_of_a_marked_move() {
    let screen = open(&[]).enter("move 4455; review");
    assert_has(&screen, &["Move 3: e1 loses. Black ", "keeps the win"]);
}

#[test]
fn two_people_play_at_one_keyboard() {
    let mut terminal = open(&[]);
    assert_has(&terminal.screen(), &["  start friend  "]);
    terminal.enter("start second");
    assert_has(
        &terminal.enter("start friend popout 5x4"),
        &["PopOut on 5x4, for two people.", "Red to move"],
    );
    assert_has(&terminal.enter("1"), &["Black to move"]);
    assert_has(
        &terminal.enter("2; 1; 2; 1; 2; 1"),
        &["Red wins with the column a1-a4.", "start friend to play"],
    );
    assert_has(&terminal.enter("start friend level 2"), &["error: ", "the computer does not play"]);
}

#[test]
fn the_opponent_can_be_random_or_a_search() {
    let mut terminal = open(&[]);
    terminal.enter("setoption name Seed value 5");
    assert_has(&terminal.enter("start random"), &["against random moves"]);
    terminal.enter("4; 4; 4");
    let answers: HashSet<_> = history(&mut terminal).into_iter().skip(1).step_by(2).collect();
    assert!(answers.len() > 1, "{answers:?}");

    let screen = terminal.enter("start depth 3 heuristic lines; 1");
    assert_has(&screen, &["Black (computer) drops"]);
    let expected = last("move 1; go depth 3 heuristic lines");
    assert_eq!(format!("bestmove {}", history(&mut terminal)[1]), expected);
    for (line, advice) in [
        ("computer random level 2", "give it alone"),
        ("computer level 2 depth 3", "'level' sets its own depth"),
        ("computer heuristic line", "did you mean lines?"),
        ("start depth", "'depth' needs"),
        ("start randon", "did you mean random?"),
    ] {
        assert_has(&terminal.enter(line), &["error: ", advice]);
    }
    assert!(terminal.press("\x04").ending().success());
    assert_has(&terminal.screen().replace('\n', ""), &["; computer black depth 3 heuristic lines"]);
}

#[test]
fn an_ending_names_its_lines_and_says_when_the_person_has_lost() {
    let mut terminal = open(&[]);
    assert_has(&terminal.enter("move 112244553"), &["Red wins with the row a1-e1."]);
    let screen = terminal.enter("newgame; move 2533656354542635735224; computer red");
    assert_has(&screen, &["(computer) wins with the diagonal d4-g1 and the row b4-e4.", "You lose"]);
    assert_has(
        &terminal.enter("start 4x4 connect 6").replace('\n', " "),
        &["No line of six fits this board"],
    );
}

#[test]
fn a_game_of_two_people_that_is_replaced_or_left_can_be_taken_up_again() {
    const LINE: &str = "newgame classic 7x6 first red ; move 4 5 ; computer off";
    let mut terminal = open(&[]);
    terminal.enter("start friend; 4; 5");
    assert_has(&terminal.enter("start popout"), &["To go back to the last game", LINE]);
    terminal.enter(LINE);
    assert_has(&terminal.enter("4"), &["Red drops", "Black to move"]);
    terminal.enter("undo");
    assert!(terminal.press("quit\r").ending().success());
    assert_has(&terminal.screen(), &["start fourfall and type", LINE]);
}
