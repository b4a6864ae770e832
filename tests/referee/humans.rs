//! People at the keyboard.

use crate::harness::Room;

#[test]
fn a_win_is_announced_under_the_last_board() {
    let run = Room::new().type_into("--size 4x4 human,name=Left human", "1\nB\na1\n2\r\n1\n2\nmove 1");
    let ending = "
red plays 1
|R| | | |
---------
|R|B| | |
---------
|R|B| | |
---------
|R|B| | |
 1 2 3 4
Game 1: red (Left) wins with four in a line
Games: 1, Wins: 1, Losses: 0, Draws: 0, Points: 1.0 (100.00 %)
";
    assert!(run.exits(0).stdout.ends_with(ending), "{run:#?}");
    assert_eq!(run.stdout.matches(" 1 2 3 4\n").count(), 8);
}

#[test]
fn a_mistake_is_explained_and_costs_nothing() {
    let typed = "1\n1\n1\n1\n1\n0\n5\n23\npop 1\nudno\nundo x\nundo 5\nhelp\n2\n";
    let room = Room::new();
    let run = room.type_into("--size 4x4 --max-moves 5 --record r human human", typed);
    for advice in [
        "column 1 is full",
        "columns count from 1",
        "use 1 to 4",
        "not one move",
        "only drops",
        "did you mean undo?",
        "undo needs a number",
        "cannot take back 5",
        "undo [n]",
    ] {
        run.exits(0).prints(advice);
    }
    assert_eq!(room.games("r")[0]["moves"], "1 1 1 1 2");
}

#[test]
fn undo_takes_back_one_move_between_humans() {
    let room = Room::new();
    room.type_into("--max-moves 4 --record r human human", "1\n2\n3\nundo\n4\nundo 2\n5\n6\n7\n").exits(0);
    assert_eq!(room.games("r")[0]["moves"], "1 5 6 7");
}

#[test]
fn undo_goes_back_to_the_humans_last_turn_against_a_computer() {
    let room = Room::new();
    let run = room.type_into("--max-moves 4 --record r depth=1 human", "undo\n1\nundo\n7\n7\n");
    run.exits(0).prints("cannot take back 2").prints("black takes back 2");
    let moves = room.games("r")[0]["moves"].as_str().unwrap().to_owned();
    assert_eq!(moves.split(' ').skip(1).step_by(2).collect::<Vec<_>>(), ["7", "7"]);
}

#[test]
fn popout_ends_by_repetition_or_by_draw_on_a_full_board() {
    let room = Room::new();
    room.type_into("--variant popout human human", &"1\n2\npop 1\nP2\n".repeat(2))
        .prints("draw by repetition");
    room.write("full", "rrbb/bbrr/rrbb/bbrr r");
    room.type_into("--variant popout --openings full human human", "draw\n").prints("draw on a full board");
}

#[test]
fn a_hint_comes_from_the_engine() {
    Room::new().type_into("human human", "7\n2\n7\n2\n7\n2\nhint\nquit\n").exits(0).prints("hint: 7");
}

#[test]
fn an_abandoned_game_is_not_counted() {
    let room = Room::new();
    room.type_into("human random", "4\nQUIT\n").exits(0).prints("Games: 0,");
    room.type_into("human random", "4\n").exits(1).warns("input ended").prints("Games: 0,");
}
