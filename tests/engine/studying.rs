//! Comparing the moves of a position that is too large to solve.

use fourfall::{Game, Move};

use crate::harness::Conversation;

/// The lines up to the one that starts with `last`.
fn lines(commands: &str, last: &str) -> Vec<String> {
    let mut engine = Conversation::start(&[]);
    engine.send(commands);
    std::iter::repeat_with(|| engine.line()).take_while(|line| !line.starts_with(last)).collect()
}

fn field<'a>(line: &'a str, name: &str) -> &'a str {
    line.split(' ').skip_while(|&word| word != name).nth(1).unwrap_or_else(|| panic!("no {name} in {line}"))
}

fn pv(line: &str) -> Vec<u32> {
    line.split_once(" pv ").unwrap().1.split(' ').map(|mv| mv.parse().unwrap()).collect()
}

/// The last `count` lines of an analysis on 9x7.
fn analysis(moves: &str, words: &str, count: usize) -> Vec<String> {
    let mut lines = lines(&format!("newgame 9x7; move {moves}; analyze nodes 8000 {words}"), "ok analyze");
    lines.split_off(lines.len() - count)
}

#[test]
fn mirror_images_get_the_same_values_and_mirrored_lines() {
    for (moves, image) in [("55", "55"), ("5437", "5673")] {
        let (own, mirrored) = (analysis(moves, "", 9), analysis(image, "", 9));
        for (column, (own, mirrored)) in (1..).zip(own.iter().zip(mirrored.iter().rev())) {
            assert_eq!(
                ["cp", "depth"].map(|name| field(own, name)),
                ["cp", "depth"].map(|name| field(mirrored, name))
            );
            assert_eq!((field(own, "move"), pv(own)[0]), (&*column.to_string(), column));
            if moves != image || column != 5 {
                assert_eq!(pv(own), Vec::from_iter(pv(mirrored).iter().map(|column| 10 - column)));
            }
            let mut game: Game = format!("newgame classic 9x7 ; move {moves}").parse().unwrap();
            game.play_all(Move::parse_list(own.split_once(" pv ").unwrap().1, game.size()).unwrap()).unwrap();
        }
    }
}

#[test]
fn an_analysis_of_some_moves_prints_only_them_and_looks_deeper() {
    let some = lines("newgame 9x7; move 54; analyze searchmoves 5 4 nodes 8000", "ok analyze");
    let valued: Vec<_> = some.iter().filter(|line| line.starts_with("info move")).collect();
    assert!(valued.iter().all(|line| ["4", "5"].contains(&field(line, "move"))), "{valued:?}");
    let depth = |line: &str| field(line, "depth").parse::<u32>().unwrap();
    assert!(depth(valued[valued.len() - 1]) > depth(&analysis("54", "", 9)[4]));
}

#[test]
fn an_only_move_is_searched_to_a_limit_but_played_at_once_without_one() {
    let nodes = |limit| {
        let lines = lines(&format!("newgame 9x7; move 55; go searchmoves 5 {limit}"), "bestmove 5");
        field(lines.last().unwrap(), "nodes").parse::<u64>().unwrap()
    };
    assert!(nodes("nodes 20000") >= 20_000);
    assert!(nodes("") < 2000 && nodes("p1time 100000") < 2000);
}

#[test]
fn multi_pv_reports_the_best_moves_in_order() {
    let reports = |count| {
        let commands = format!("setoption name MultiPV value {count}; newgame 9x7; move 54; go nodes 8000");
        lines(&commands, "bestmove").into_iter().filter(|line| line.contains(" pv ")).collect::<Vec<_>>()
    };
    assert!(reports(1).iter().all(|line| !line.contains("multipv")));
    let reports = reports(3);
    assert!(reports.len() >= 6);
    for best in reports.chunks(3) {
        let [first, second, third] = [0, 1, 2].map(|rank| {
            assert_eq!(
                best[rank].split(' ').skip(3).take(2).collect::<Vec<_>>(),
                ["multipv", &(rank + 1).to_string()]
            );
            (field(&best[rank], "cp").parse::<i32>().unwrap(), pv(&best[rank])[0])
        });
        assert!(first.0 >= second.0 && second.0 >= third.0, "{best:?}");
        assert!(first.1 != second.1 && second.1 != third.1 && first.1 != third.1, "{best:?}");
    }
}
