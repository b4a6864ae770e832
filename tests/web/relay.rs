//! What passes between a tab and its engine, and what does not.

use tungstenite::Message;

use crate::harness::{Server, eventually};

#[test]
fn each_tab_has_a_game_of_its_own() {
    let server = Server::start();
    let (mut first, mut second) = (server.tab(), server.tab());
    assert_eq!(first.ask("move 4433").unwrap(), "ok move 3 turn red");
    assert_eq!(second.ask("history").unwrap(), "ok history");
    assert!(first.ask("solve").unwrap().starts_with("ok solve win plies 3"));
}

#[test]
fn stop_reaches_a_search() {
    let server = Server::start();
    let mut tab = server.tab();
    tab.ask("newgame 12x9").unwrap();
    tab.send("solve");
    assert!(tab.ask("stop").unwrap().starts_with("ok solve unknown"));
}

#[test]
fn a_page_cannot_open_files_or_take_more() {
    let server = Server::start();
    let book = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/classic-5x4.v1.book");
    let open = format!("setoption name BookFile value {book}");
    let mut messages = vec![
        open.to_uppercase(),
        "setoption name Threads value 2".to_owned(),
        "setoption name Hash value 256".to_owned(),
    ];
    for before in ["", " ", "status;", "status\n", "status\r", "status # \n", "\u{feff}", "\u{a0}", "\t"] {
        messages.push(format!("{before}{open}"));
    }
    for message in messages {
        assert_eq!(server.tab().ask(&message).unwrap_err().0, 1008, "{message:?}");
    }
    assert!(server.tab().ask("setoption").unwrap_err().1.contains("cannot set options or open files"));

    let export = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/export.v1.txt");
    let load = format!("load {}", export.escape_default());
    assert!(server.tab().ask(&load).unwrap().starts_with("error bad-position"));
}

#[test]
fn messages_are_text_of_bounded_size() {
    let server = Server::start();
    let mut tab = server.tab();
    let longest = format!("status{}", " ".repeat((256 << 10) - 6));
    assert_eq!(tab.ask(&longest).unwrap(), "ok status turn red");
    let refusal = tab.ask(&format!("{longest} ")).unwrap_err();
    assert_eq!(refusal, (1009, "A message may have at most 256 KiB.".to_owned()));

    let mut tab = server.tab();
    tab.0.send(Message::binary(&b"status"[..])).unwrap();
    assert_eq!(tab.read().unwrap_err().0, 1008);
}

#[test]
fn a_tab_too_many_is_told_so_and_gets_in_when_another_leaves() {
    let server = Server::start();
    let mut tabs: Vec<_> = (0..12).map(|_| server.tab()).collect();
    for tab in &mut tabs {
        tab.ask("status").unwrap();
    }
    let (code, reason) = server.tab().ask("status").unwrap_err();
    assert!(code == 1013 && reason.starts_with("12 tabs have the board open"), "{code} {reason}");
    tabs.pop();
    eventually(|| server.tab().ask("status").is_ok());
}
