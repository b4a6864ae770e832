//! The server's socket and its engines, as Linux lists them.

use std::{fs, path::Path};

use nix::{
    sys::signal::{Signal, kill},
    unistd::Pid,
};

use crate::harness::{PROGRAM, Server, Tab, eventually};

/// The state and the parent of a process.
fn stat(pid: i32) -> Option<(String, u32)> {
    let stat = fs::read_to_string(format!("/proc/{pid}/stat")).ok()?;
    let mut fields = stat.rsplit_once(") ")?.1.split(' ');
    Some((fields.next()?.to_owned(), fields.next()?.parse().ok()?))
}

fn is_running(pid: i32) -> bool {
    stat(pid).is_some_and(|(state, _)| state != "Z")
}

/// The server's one tab, deep in a search without end, and its engine.
fn busy_tab(server: &Server) -> (Tab, i32) {
    let mut tab = server.tab();
    tab.ask("newgame 12x9").unwrap();
    tab.send("solve");
    assert!(tab.read().unwrap().starts_with("info"));
    let children: Vec<i32> = fs::read_dir("/proc")
        .unwrap()
        .filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok())
        .filter(|&pid| stat(pid).is_some_and(|(_, parent)| parent == server.process.id()))
        .collect();
    assert_eq!(children.len(), 1);
    (tab, children[0])
}

fn program_of(pid: i32) -> String {
    fs::read_link(format!("/proc/{pid}/exe")).unwrap().file_name().unwrap().to_str().unwrap().to_owned()
}

#[test]
fn it_listens_on_loopback_alone() {
    let server = Server::start();
    let port = format!(":{:04X}", server.port);
    let sockets = fs::read_to_string("/proc/net/tcp").unwrap();
    let mut listening: Vec<_> = sockets
        .lines()
        .map(|line| line.split_whitespace().collect::<Vec<_>>())
        .filter(|fields| fields[3] == "0A")
        .filter_map(|fields| fields[1].strip_suffix(&port))
        .collect();
    listening.dedup();
    assert_eq!(listening, [format!("{:08X}", u32::from_ne_bytes([127, 0, 0, 1]))]);
}

#[test]
fn an_engine_ends_with_its_tab() {
    let server = Server::start();
    let (tab, engine) = busy_tab(&server);
    assert_eq!(program_of(engine), "fourfall");
    drop(tab);
    eventually(|| stat(engine).is_none());
}

#[test]
fn an_engine_ends_with_the_server() {
    for signal in [Signal::SIGINT, Signal::SIGTERM, Signal::SIGKILL] {
        let mut server = Server::start();
        let (_tab, engine) = busy_tab(&server);
        kill(Pid::from_raw(server.process.id() as i32), signal).unwrap();
        assert_eq!(server.process.wait().unwrap().success(), signal != Signal::SIGKILL);
        eventually(|| !is_running(engine));
    }
}

#[test]
fn a_tab_is_told_when_its_engine_dies() {
    let server = Server::start();
    let (mut tab, engine) = busy_tab(&server);
    kill(Pid::from_raw(engine), Signal::SIGKILL).unwrap();
    let ending = std::iter::repeat_with(|| tab.read()).find_map(Result::err).unwrap();
    assert_eq!(ending, (1011, "The engine has stopped.".to_owned()));
    assert!(server.tab().ask("status").is_ok());
}

#[test]
fn with_no_fourfall_beside_it_the_server_is_its_own_engine() {
    let folder = tempfile::tempdir_in(Path::new(PROGRAM).parent().unwrap()).unwrap();
    let alone = folder.path().join("fourfall-web");
    fs::hard_link(PROGRAM, &alone).unwrap();
    let server = Server::start_from(&alone);
    assert_eq!(program_of(busy_tab(&server).1), "fourfall-web");
}
