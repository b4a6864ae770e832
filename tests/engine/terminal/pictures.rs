//! The board and the tables.

use fourfall::{Game, Ink};
use vt100::Color;

use super::{assert_has, open, pty::after};
use crate::harness::{field, replies};

#[test]
fn the_board_has_coloured_discs_only_where_they_can_be_shown() {
    let mut terminal = open(&[]);
    assert_has(&terminal.enter("move 445"), &[" 1 │ ·  ·  ·  ● (●) ·  · │", "Red drops in column 5."]);
    assert!(terminal.colours_of("●").iter().all(|&colour| colour == Color::Idx(9)));
    assert_eq!(terminal.colours_of("○"), [Color::Idx(12); 2]);
    assert_has(&terminal.enter("show"), &["---\n| | | |R|R| | |\n 1 2 3 4 5 6 7\n"]);

    for (variable, row, colour) in [
        (("NO_COLOR", "1"), "| | | |R|r| | |", Color::Default),
        (("LC_ALL", "C"), "| | | |R|R| | |", Color::Idx(9)),
        (("TERM", "dumb"), "| | | |R|r| | |", Color::Default),
    ] {
        let mut terminal = open(&[variable]);
        let screen = terminal.press("move 445\r").shows("Black to move");
        assert!(screen.contains(row) && screen.is_ascii(), "{screen}");
        assert_eq!(terminal.colours_of("R")[0], colour, "{variable:?}");
    }
}

#[test]
fn the_largest_boards_and_the_help_fit_the_screen() {
    for variables in [&[][..], &[("NO_COLOR", "1")]] {
        let mut terminal = open(variables);
        for line in [
            "newgame popout 9x13; move 1 2",
            "analyze depth 2",
            "newgame 12x9; move 1 2",
            "analyze depth 2",
            "newgame 8x8",
            "help",
        ] {
            let screen = terminal.enter(line);
            assert!(
                screen.starts_with(&format!("> {line}\n"))
                    && screen.lines().all(|row| row.chars().count() < 80),
                "{screen}"
            );
        }
    }
}

#[test]
fn analyze_ends_with_the_values_under_the_columns() {
    let screen = open(&[]).enter("position fen 4/rb2/rb2/rb2 r; analyze");
    assert_has(&screen, &["     1  2  3  4\n    W1  = L1 L1\n", "Best: 1 (win in 1)."]);
    assert_eq!(screen.matches('└').count(), 1, "{screen}");

    let screen = open(&[]).enter("newgame popout 12x9; move 1 2; analyze depth 2");
    let rows: Vec<_> = screen.lines().skip_while(|row| !row.contains('└')).skip(2).take(2).collect();
    assert_eq!([rows[0], after(rows[1], "pop ")].map(|row| row.matches('%').count()), [12, 1], "{screen}");
}

#[test]
fn threats_are_marked_in_their_cells() {
    let mut terminal = open(&[]);
    assert_has(&terminal.enter("threats"), &["Neither side"]);
    let screen = terminal.enter("move 334455; threats");
    assert_has(
        &screen,
        &[" 2 │ ·  x  ○  ○ (○) x  · │\n 1 │ ·  +  ●  ●  ●  +  · │", "red would complete four: b1 f1"],
    );
}

#[test]
fn a_review_marks_the_moves_that_mattered() {
    let screen = open(&[]).enter("position startpos moves 445; review");
    assert_eq!(
        after(&screen, "  3. ").split_whitespace().collect::<Vec<_>>().join(" "),
        "5 loss in 19 BLUNDER, 4 wins"
    );
    assert_eq!(screen.matches("BLUNDER").count(), 1);
    assert_has(&screen, &["goto 2"]);
}

#[test]
fn results_are_in_words_until_a_handshake() {
    let mut terminal = open(&[]);
    assert_has(&terminal.enter("move 4455; hint"), &["Hint: 3. c1 threatens four"]);
    assert_has(&terminal.enter("solve"), &["Red wins in 2 moves"]);
    terminal.enter("ugi");
    assert_has(&terminal.enter("solve"), &["\nok solve win plies 3 "]);
    assert_has(&terminal.enter("go depth 2"), &["\ninfo depth 1 ", "\ninfo depth 2 ", "\nbestmove "]);
}

#[test]
fn without_discs_the_board_is_that_of_show() {
    let mut terminal = open(&[("NO_COLOR", "1")]);
    for line in
        ["newgame; move 4455667", "newgame; move 445", "newgame popout 12x8 first black ; move 10 12 p10 12"]
    {
        let game: Game = line.replace("newgame; move ", "").parse().unwrap();
        assert_has(&terminal.enter(line), &[&game.diagram(Ink::Marked).to_string()]);
    }
}

#[test]
fn a_search_shows_its_score_and_eval_the_terms_that_count() {
    let mut terminal = open(&[]);
    let lines = replies("move 445; go depth 8; eval");
    let score =
        lines.iter().rfind(|line| line.starts_with("info depth 8 ")).map(|line| field(line, "cp")).unwrap();
    assert_has(&terminal.enter("move 445; go depth 8"), &["Depth 8, ", &format!(": score {score} (")]);

    let screen = terminal.enter("eval");
    let terms = Vec::from_iter(lines.iter().filter(|line| line.starts_with("info term ")));
    assert!(terms.iter().any(|term| field(term, "cp") == "0"));
    for term in terms {
        assert_eq!(
            screen.contains(&format!("\n{} ", field(term, "term"))),
            field(term, "cp") != "0",
            "{screen}"
        );
    }
    assert_has(&screen, &[&format!("for black: score {} (", field(lines.last().unwrap(), "cp"))]);
    assert_has(&terminal.enter("help heuristic"), &["  threat ", "  lines ", "  net "]);
    assert_has(&terminal.enter("help opponent"), &["  random ", "  depth n"]);
}

#[test]
fn the_best_few_lines_follow_an_analysis_or_a_search_that_asks_for_them() {
    let mut terminal = open(&[]);
    let screen = terminal.enter("newgame 9x7; move 5; analyze depth 4");
    let shown = Vec::from_iter(screen.lines().filter_map(|row| Some(row.split_once("% at depth 4: ")?.1)));
    let lines = replies("newgame 9x7; move 5; analyze depth 4");
    assert_eq!(shown.len(), 3, "{screen}");
    assert!(
        shown.iter().all(|moves| lines.iter().any(|line| line.ends_with(&format!(" pv {moves}")))),
        "{screen}"
    );
    assert!(after(&screen, "○ Black to move. Best so far: ").starts_with(&shown[0][..1]), "{screen}");

    let screen = terminal.enter("setoption name MultiPV value 2; go nodes 20000");
    assert_eq!(screen.matches("\nDepth ").count(), 2, "{screen}");
}
