//! `review`, `hint`, `puzzle`, `goto` and their kin, as lines. `tests/api` holds their answers against the rules.

use fourfall::{Game, Move, Rules, Size, Variant};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IteratorRandom};

use crate::harness::{Conversation, ENDLESS, assert_start, field, finals, last, replies, run};

#[test]
fn review_has_a_line_a_move_and_leaves_the_game_as_it_is() {
    let lines = replies(
        "position startpos moves 44556677; position startpos moves 4455667; undo 2; review; history all",
    );
    let reviews: Vec<_> = lines.iter().filter(|line| line.starts_with("info review ")).collect();
    assert_eq!(reviews.len(), 5);
    assert_eq!(
        reviews[0],
        "info review 1 4 best best 4 before win plies 41 score 1 after win plies 41 score 1"
    );
    assert_eq!(
        reviews[4],
        "info review 5 6 best best 3,6 before win plies 3 score 18 after win plies 3 score 18"
    );
    assert_eq!(lines[lines.len() - 2..], ["ok review", "ok history 4 4 5 5 6 6 7"]);
    assert_eq!(replies("review"), ["ok review"]);
}

#[test]
fn a_review_beyond_the_solver_marks_its_grades() {
    let lines = replies(format!("{ENDLESS}; position startpos moves 6 1; review depth 3"));
    for line in &lines[1..3] {
        assert!(
            line.split(' ').nth(4).unwrap().ends_with('?') && field(line, "after") == "unknown",
            "{line}"
        );
    }
}

#[test]
fn stop_ends_a_review_a_hint_and_a_puzzle() {
    for (work, ending) in [
        ("review depth 99", "ok review"),
        ("hint depth 99", "ok hint "),
        ("puzzle plies 99", "error no-puzzle "),
    ] {
        let mut engine = Conversation::start(&[]);
        engine.ask(&format!("{ENDLESS}; position startpos moves 6 6"));
        engine.send(work);
        engine.assert_keeps_searching();
        assert_start(&[engine.ask("stop"), engine.ask("history")], &[ending, "ok history 6 6"]);
    }
}

#[test]
fn a_hint_blocks_even_when_that_is_in_vain() {
    for script in ["move 44553; hint depth 4", "newgame 4x5; move 4144111144233; hint"] {
        let hint = last(script);
        assert!(hint.contains(" block ") && hint.contains("in vain"), "{hint}");
    }
}

#[test]
fn solve_pv_gives_the_whole_line_or_none() {
    let line = last("move 4433; solve weak pv");
    assert!(
        line.starts_with("ok solve win move ") && line.split(" pv ").nth(1).unwrap().split(' ').count() == 3,
        "{line}"
    );
    assert!(!last(format!("{ENDLESS}; solve pv nodes 100")).contains(" pv"));
}

#[test]
fn a_puzzle_replaces_the_game_and_its_seed_repeats_it() {
    let script =
        "newgame popout 8x5; setoption name Seed value 9; puzzle plies 3; fen; solve; puzzle plies 4; fen";
    let lines = finals(script);
    assert_start(
        &lines,
        &[
            "ok newgame",
            "ok puzzle plies 3 turn ",
            "ok fen ",
            "ok solve win plies 3 ",
            "error bad-argument ",
            &lines[2],
        ],
    );
    assert_eq!(finals(script)[2], lines[2]);
}

#[test]
fn goto_stands_for_undo_and_redo() {
    let after = |commands: &str| replies(format!("newgame popout; move 44p45; {commands}"))[6..].to_vec();
    let stepped = after("undo 3; redo 2")
        .join("\n")
        .replace("ok undo 3", "ok goto 1")
        .replace("ok redo 2", "ok goto 3");
    assert_eq!(after("goto 1; goto 3").join("\n"), stepped);
    assert_start(
        &after("goto 4; goto 5; goto; history"),
        &["ok goto 4 turn red", "error no-history ", "error bad-argument ", "ok history 4 4 p4 5"],
    );
}

#[test]
fn export_all_brings_back_the_ply_and_what_redo_would_make() {
    for start in ["newgame popout 5x4 first black", "position fen 4/4/4/1r2 b"] {
        let questions = "fen; history; history all";
        let lines = finals(format!("{start}; move 1 2 3; undo 2; export all; {questions}"));
        let [.., exported, _, _, _] = &lines[..] else { panic!("{lines:?}") };
        let restored = finals(format!("{}; {questions}", &exported["ok export ".len()..]));
        assert_eq!(restored[restored.len() - 3..], lines[lines.len() - 3..]);
        assert_eq!(lines.last().unwrap(), "ok history 1 2 3");
    }
}

#[test]
fn every_word_of_uci_s_go_gets_a_move() {
    for (words, moves) in [
        ("wtime 1000 btime 1000 movestogo 20", "4"),
        ("wtime 1000 btime 1000 movestogo 0", "4"),
        ("searchmoves 1 c movetime 500", "3"),
        ("depth 2 searchmoves 7", "7"),
        ("searchmoves 1,2 infinite", "2"),
        ("ponder wtime 1000 btime 1000\nponderhit", "1234567"),
        ("mate 2", "1234567"),
    ] {
        let mut engine = Conversation::start(&[]);
        engine.send(&format!("go {words}"));
        if words.contains("infinite") {
            while !engine.line().ends_with(" pv 2") {}
            engine.send("stop");
        }
        assert!(moves.contains(field(&engine.reply(), "bestmove")), "{words}");
    }
    assert_start(&finals("go searchmoves p1"), &["error illegal-move ", "bestmove none"]);
}

/// A PopOut game of the greatest length that is not over.
fn longest_game() -> Game {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut game = Game::new(Rules::new(Variant::PopOut, Size::STANDARD));
    while game.moves().len() < 100_000 {
        // Few discs leave no position without a way on.
        let wanted = |mv: &Move| matches!(mv, Move::Pop(_)) || game.position().discs() < 16;
        let mv = game.legal_moves().filter(wanted).choose(&mut random);
        game.play(mv.or_else(|| game.legal_moves().choose(&mut random)).unwrap()).unwrap();
        if game.status().is_over() {
            game.undo((1..4).choose(&mut random).unwrap()).unwrap();
        }
    }
    game
}

#[test]
fn the_longest_game_can_be_thought_about_but_not_played_on() {
    let work = "go level 3; go depth 6; go nodes 5000; analyze depth 5; solve pv depth 5; hint depth 3; play level 1";
    let lines = finals(format!("{}; {work}", longest_game()));
    let expected =
        ["bestmove ", "bestmove ", "bestmove ", "ok analyze", "ok solve ", "ok hint ", "error too-long "];
    assert_start(&lines[2..], &expected);
}

#[test]
fn a_file_of_games_is_reviewed_as_a_table_or_as_rows() {
    let input = "moves\n4455667\n4x\nok export newgame popout 4x4 first black ; move 1 1 p1\n";
    let table = run(&["review", "--threads", "2"], input);
    assert_eq!((table.status, table.stderr.lines().count()), (1, 1));
    assert!(table.stderr.contains("line 3: '4x'"), "{}", table.stderr);
    assert_eq!(table.lines[0], "Game 1, classic 7x6: red wins");
    assert!(table.lines[5].contains("BLUNDER   loss in 2 moves"), "{:#?}", table.lines);
    assert!(table.lines.contains(&"Game 3, popout 4x4: unfinished".to_owned()));

    let hurried = run(&["review", "--size", "12x9", "--movetime", "1"], "6 6").lines;
    assert!(hurried[4].starts_with("red: ") && hurried[4].contains(" 0 and 1?"), "{hurried:#?}");

    let rows = |format| run(&["review", "--format", format], "44556").lines;
    assert_eq!(rows("csv")[0], "game,ply,player,move,grade,best,before,after,fen");
    assert_eq!(rows("csv")[5], "1,5,red,6,best,\"3,6\",win plies 3,win plies 3,7/7/7/7/3bb2/3rr2 r");
    assert_eq!(rows("tsv")[5], "1\t5\tred\t6\tbest\t3,6\twin plies 3\twin plies 3\t7/7/7/7/3bb2/3rr2 r");
    let row: serde_json::Value = serde_json::from_str(&rows("jsonl")[4]).unwrap();
    assert_eq!((&row["ply"], &row["best"]), (&5.into(), &"3,6".into()));
}

#[test]
fn an_error_quotes_only_the_end_of_a_long_path() {
    let path = format!("{}/my.book", "folder/".repeat(500));
    let errors = [
        last(format!("setoption name BookFile value {path}")),
        run(&["solve", "--book", &path], "").stderr,
        run(&["solve", &path], "").stderr,
        run(&["review", &path], "").stderr,
        run(&["book", &path], "").stderr,
    ];
    for error in errors {
        assert!(error.contains("my.book") && error.len() < 200, "{error}");
    }
}

#[test]
fn why_gives_its_values_its_line_its_threats_and_its_plan_in_that_order() {
    let lines = replies("position fen 7/7/7/rrr4/bbr4/brb3b r; why 4; why 9; why 4 4; why dept 3; why 44");
    let kinds = lines.iter().map(|line| line.split(' ').take(2).collect::<Vec<_>>().join(" "));
    let mut kinds: Vec<_> = kinds.filter(|kind| kind != "info time").collect();
    let errors = kinds.split_off(kinds.len() - 4);
    assert_eq!(
        errors,
        ["error illegal-move", "error bad-argument", "error bad-argument", "error bad-argument"]
    );
    kinds.dedup();
    assert_eq!(kinds, ["info move", "info line", "info threat", "info plan", "ok why"], "{lines:?}");
}
