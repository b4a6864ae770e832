//! Lines of other lengths than four, through the protocol.

use fourfall::{Engine, Limits, Precision, silent};

use crate::harness::{assert_start, finals, last};

#[test]
fn a_length_stays_until_a_new_game_names_a_variant_without_one() {
    assert_eq!(
        finals(
            "newgame popout 9x6 connect 5; newgame 8x6; setoption name Variant value classic; newgame; newgame classic"
        ),
        [
            "ok newgame popout 9x6 turn red connect 5",
            "ok newgame popout 8x6 turn red connect 5",
            "ok newgame classic 8x6 turn red connect 5",
            "ok newgame classic 8x6 turn red",
        ]
    );
    assert_eq!(last("setoption name Connect value 3; move 17273"), "ok move 3 winner red line a1,b1,c1");
    for script in
        ["newgame connect 7", "newgame connect", "setoption name Connect value 2", "newgame retail 7x6"]
    {
        assert_start(
            &finals(format!("4; {script}; history")),
            &["ok move", "error bad-argument", "ok history 4"],
        );
    }
}

#[test]
fn an_exported_game_keeps_its_length_whatever_the_option_is() {
    for start in ["newgame popout connect 6", "newgame retail first black", "newgame classic"] {
        let export = last(format!("{start}; move 4 4; export"));
        let commands = export.strip_prefix("ok export ").unwrap();
        assert_eq!(commands.contains("connect"), start != "newgame classic");
        assert_eq!(last(format!("setoption name Connect value 3; {commands}; export")), export);
    }
}

#[test]
fn the_retail_edition_starts_with_its_outer_columns_full() {
    assert_eq!(
        finals("newgame retail; fen; legal; move 2 2 3 3 4 4 5"),
        [
            "ok newgame classic 9x6 turn red connect 5",
            "ok fen b7r/r7b/b7r/r7b/b7r/r7b r",
            "ok legal 2 3 4 5 6 7 8",
            "ok move 5 winner red line a1,b1,c1,d1,e1",
        ]
    );
}

#[test]
fn one_process_that_alternates_lengths_gets_each_right() {
    // With books on, so that those for four have their chance to answer wrongly.
    let ask = |length| format!("newgame connect {length}; move 4 4 1 7; solve\n");
    let lines = finals([3, 4, 3, 4].map(ask).concat());
    let alone = [3, 4].map(|length| last(ask(length)));
    let verdict = |line: &String| line.split(" move ").next().unwrap().to_owned();
    let verdicts: Vec<_> = lines.iter().filter(|line| line.starts_with("ok solve")).map(verdict).collect();
    assert_eq!(verdicts, [0, 1, 0, 1].map(|index| verdict(&alone[index])));
    assert_ne!(verdicts[0], verdicts[1]);
}

#[test]
fn every_opponent_completes_and_blocks_lines_of_each_length() {
    for (length, end) in [(3, "c1"), (5, "e1"), (6, "f1")] {
        // Red has the first cells of the bottom row but one, and black's discs are on top of them.
        let moves: String = (1..length).map(|column| format!("{column}{column}")).collect();
        for variant in ["classic", "popout"] {
            let start = format!("newgame {variant} 9x6 connect {length}; move {moves}");
            for search in ["level 3", "level 6", "depth 2 heuristic lines", "depth 2", "nodes 20000"] {
                let lines = finals(format!("{start}; go {search}; undo; go {search}"));
                assert_eq!(lines[2], format!("bestmove {length}"), "{start}; go {search}");
                assert!(length == 3 || lines[4] == lines[2], "{start}; undo; go {search}: {lines:?}");
            }
            let hint = last(format!("{start}; hint nodes 20000"));
            assert!(hint.contains(&format!("completes the row a1-{end}.")), "{hint}");
        }
    }
}

#[test]
fn puzzles_come_in_each_length_that_fits() {
    for rules in ["classic 7x6 connect 3", "classic 9x6 connect 5", "popout 7x6 connect 3"] {
        // The command gives up after some seconds, which a busy machine may need.
        let (mut engine, limits) = (Engine::new(), Limits::new().nodes(100_000_000));
        engine.set_seed(1);
        let puzzle = engine.puzzle(rules.parse().unwrap(), 3, &limits, silent).unwrap();
        let solution = engine.solve(&puzzle, Precision::Exact, &Limits::new().depth(3), silent).unwrap();
        assert_eq!(solution.verdict.plies(), Some(3), "{rules}");
    }
    assert!(last("newgame 5x5 connect 6; puzzle").starts_with("error bad-argument no line of six fits"));
}
