//! `fourfall book` as a process: its file, its signals and its reports.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::Path,
    process::Command,
};

use crate::harness::{Process, fourfall, run};

/// A book whose first position is never done.
const ENDLESS: [&str; 8] = ["--size", "12x9", "--plies", "0", "--hash", "1", "--threads", "1"];
const SMALL: [&str; 6] = ["--size", "4x4", "--plies", "2", "--hash", "1"];

fn book<'a>(path: &'a Path, options: &[&'a str]) -> Vec<&'a str> {
    [&["book", path.to_str().unwrap()], options].concat()
}

/// Starts a run, and waits until it says that it is at work.
fn start(command: Command) -> Process {
    let mut process = Process::piped(command);
    let mut lines = BufReader::new(process.0.stderr.as_mut().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap() == "fourfall: ply 0: 0 of 1 positions"));
    process
}

fn names(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[test]
fn a_second_run_on_one_file_is_refused_until_the_first_has_ended() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("book");
    let first = start(fourfall(&book(&path, &ENDLESS)));
    let second = run(&book(&path, &ENDLESS), "");
    assert!(second.status == 1 && second.stderr.contains("another run"), "{}", second.stderr);
    drop(first);
    start(fourfall(&book(&path, &ENDLESS)));
}

#[test]
fn a_draft_that_a_kill_left_is_cleared_away() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("book.part"), "half").unwrap();
    assert_eq!(run(&book(&folder.path().join("book"), &SMALL), "").status, 0);
    assert_eq!(names(folder.path()), ["book"]);
}

#[test]
fn a_book_is_compacted_and_verified_and_a_wrong_verdict_fails_that() {
    let folder = tempfile::tempdir().unwrap();
    let [listing, compact] = ["listing", "compact"].map(|name| folder.path().join(name));
    assert_eq!(run(&book(&listing, &SMALL), "").lines, ["finished with 11 positions"]);
    assert_eq!(run(&book(&listing, &["--compact", compact.to_str().unwrap()]), "").status, 0);
    for path in [&listing, &compact] {
        let verified = run(&["book", "--verify", path.to_str().unwrap()], "");
        assert_eq!(
            verified.lines,
            ["sound: classic 4x4, 11 proved positions, of which 11 were solved again"]
        );
    }

    let mut bytes = fs::read(&listing).unwrap();
    bytes.truncate(bytes.len() - 4);
    // The verdict of the first entry becomes a win in three.
    bytes[21] = 3;
    bytes.extend(crc32fast::hash(&bytes).to_be_bytes());
    fs::write(&listing, bytes).unwrap();
    let refused = run(&book(&listing, &["--verify"]), "");
    assert!(refused.status == 1 && refused.stderr.contains("says win plies 3"), "{}", refused.stderr);
}

#[cfg(unix)]
mod unix {
    use std::time::Duration;

    use nix::{
        sys::signal::{Signal, kill},
        unistd::Pid,
    };

    use super::*;
    use crate::harness::{FOURFALL, run_command};

    fn in_shell(setup: &str, arguments: &[&str]) -> Command {
        let mut command = Command::new("sh");
        command.args(["-c", &format!("{setup}; exec \"$0\" \"$@\""), FOURFALL]).args(arguments);
        command
    }

    #[test]
    fn a_link_stays_a_link() {
        let folder = tempfile::tempdir().unwrap();
        let [link, target] = ["link", "target"].map(|name| folder.path().join(name));
        std::os::unix::fs::symlink("target", &link).unwrap();
        assert_eq!(run(&book(&link, &SMALL), "").status, 0);
        assert!(link.is_symlink() && fourfall::Book::open(target).is_ok());
    }

    #[test]
    fn under_nohup_a_hang_up_is_ignored_and_termination_stops_the_run() {
        let folder = tempfile::tempdir().unwrap();
        let mut process = start(in_shell("trap '' HUP", &book(&folder.path().join("book"), &ENDLESS)));
        let pid = Pid::from_raw(process.0.id().try_into().unwrap());
        kill(pid, Signal::SIGHUP).unwrap();
        std::thread::sleep(Duration::from_millis(200));
        assert_eq!(process.0.try_wait().unwrap(), None);
        kill(pid, Signal::SIGTERM).unwrap();
        assert_eq!(process.ending().code(), Some(130));
    }

    #[test]
    fn a_failed_save_keeps_the_old_book_and_leaves_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("book");
        run(&book(&path, &SMALL), "");
        let before = fs::read(&path).unwrap();
        let full = run_command(in_shell("trap '' XFSZ; ulimit -f 0", &book(&path, &SMALL)), "");
        assert!(full.status == 1 && full.stderr.contains("cannot be written"), "{}", full.stderr);
        assert_eq!((names(folder.path()), fs::read(&path).unwrap()), (vec!["book".to_owned()], before));
    }
}
