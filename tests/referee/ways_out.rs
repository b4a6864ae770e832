//! However the referee ends, its engines end too.

use std::io::Read;

use crate::harness::{Room, finish, puppet};

#[test]
fn an_engine_that_ignores_quit_is_killed() {
    let room = Room::new();
    room.run_with("", &[&puppet("ignore-quit"), "random"]).exits(0);
    room.assert_no_puppet_lives();
}

#[test]
fn a_failed_start_ends_the_other_engine() {
    let room = Room::new();
    room.run_with("", &[&puppet("ignore-quit"), "cmd=./missing"]).exits(1).warns("missing");
    room.assert_no_puppet_lives();
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    for options in ["--concurrency 2", "--show"] {
        let room = Room::new();
        let mut referee =
            room.spawn(&format!("--games 1000000 {options}"), &[&puppet("ignore-quit"), "random"]);
        referee.stdout.take().unwrap().read_exact(&mut [0; 200]).unwrap();
        assert_eq!(finish(referee).exits(0).stderr, "");
        room.assert_no_puppet_lives();
    }
}

#[cfg(unix)]
mod signals {
    use std::process::{Child, Command, Stdio};

    use super::*;
    use crate::harness::wait_until;

    fn signal(referee: &Child, signal: i32) {
        // SAFETY: the call touches no memory, and the id is that of a child that has not been waited for.
        assert_eq!(unsafe { libc::kill(referee.id() as i32, signal) }, 0);
    }

    #[test]
    fn an_interrupt_ends_engines_and_their_helpers_and_is_no_forfeit() {
        for interrupt in [libc::SIGINT, libc::SIGTERM] {
            let room = Room::new();
            let referee = room.spawn("--games 4 --concurrency 2 random", &[&puppet("hang-with-helper")]);
            wait_until("both engines hang", || room.heard("helper").len() == 2);
            signal(&referee, interrupt);
            let run = finish(referee);
            assert_eq!(
                run.exits(130).last_line(),
                "Games: 0, Wins: 0, Losses: 0, Draws: 0, Points: 0.0 (0.00 %)"
            );
            room.assert_no_puppet_lives();
        }
    }

    #[test]
    fn an_interrupt_keeps_the_games_so_far() {
        let room = Room::new();
        let referee = room.spawn("--games 1000000 --quiet --record r random", &[&puppet("dawdle")]);
        wait_until("games are recorded", || room.read("r").lines().count() > 3);
        signal(&referee, libc::SIGINT);
        assert_eq!(finish(referee).exits(130).stdout, room.run("--report r").stdout);
    }

    #[test]
    fn under_nohup_a_hang_up_changes_nothing() {
        let room = Room::new();
        let mut nohup = Command::new("nohup");
        nohup.args([env!("CARGO_BIN_EXE_referee"), &puppet("slow"), "random"]).current_dir(room.path(""));
        let referee =
            nohup.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        wait_until("the engine thinks", || !room.heard("go").is_empty());
        signal(&referee, libc::SIGHUP);
        finish(referee).exits(0).prints("Games: 1,");
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_hung_engine_dies_with_a_referee_that_is_killed() {
        let room = Room::new();
        let referee = room.spawn("random", &[&puppet("hang")]);
        wait_until("the engine hangs", || !room.heard("go").is_empty());
        signal(&referee, libc::SIGKILL);
        assert_eq!(finish(referee).status, None);
        room.assert_no_puppet_lives();
    }
}
