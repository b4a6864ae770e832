//! `fourfall book` as a process: its file, its signals and its reports.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::Path,
    process::Command,
};

use fourfall::{Book, Engine, Game, Limits, Precision, Solution, silent};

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
    // A lock on the book itself would keep readers out on Windows.
    assert!(fs::File::open(&path).unwrap().try_lock().is_ok());
    drop(first);
    start(fourfall(&book(&path, &ENDLESS)));
}

#[test]
fn a_draft_that_a_kill_left_is_cleared_away() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(".book.part"), "half").unwrap();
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
        let verified = run(&["book", "--verify", "--seconds", "600", path.to_str().unwrap()], "");
        assert_eq!(
            verified.lines,
            ["sound: classic 4x4, 11 proved positions, of which 11 were solved again"]
        );
    }

    let mut bytes = fs::read(&listing).unwrap();
    bytes.truncate(bytes.len() - 4);
    // The verdict of the first entry becomes a win in three.
    bytes[22] = 3;
    bytes.extend(crc32fast::hash(&bytes).to_be_bytes());
    fs::write(&listing, bytes).unwrap();
    let refused = run(&book(&listing, &["--verify", "--seconds", "600"]), "");
    assert!(refused.status == 1 && refused.stderr.contains("says win plies 3"), "{}", refused.stderr);
}

/// Runs `fourfall book` in a folder, and gives its last line.
fn make(folder: &Path, words: &str) -> String {
    let mut command = fourfall(&["book", "--hash", "4"]);
    let output = command.args(words.split(' ')).current_dir(folder).output().unwrap();
    let said = if output.status.success() { output.stdout } else { output.stderr };
    String::from_utf8(said).unwrap().lines().last().unwrap().to_owned()
}

fn engine(book: Option<Book>) -> Engine {
    let mut engine = Engine::new();
    engine.set_hash(4).unwrap();
    engine.set_own_book(book.is_some());
    engine.set_book(book);
    engine
}

fn solve(engine: &Engine, game: &Game) -> Solution {
    engine.solve(game, Precision::Exact, &Limits::new(), silent).unwrap()
}

#[test]
fn a_book_answers_as_the_solver_does_without_searching_even_from_its_last_layer_alone() {
    let (folder, judge) = (tempfile::tempdir().unwrap(), engine(None));
    for (name, words, plies) in [
        ("listing", "listing --size 5x4 --plies 5", 0..5),
        ("last", "listing --compact last --from 5", 2..5),
        ("threes", "threes --size 5x4 --connect 3 --plies 4", 0..4),
    ] {
        make(folder.path(), words);
        let book = Book::open(folder.path().join(name)).unwrap();
        let (rules, engine) = (book.rules(), engine(Some(book)));
        for moves in ["3333", "1245", "5511", "2314", "4121", "3254"] {
            for mut game in plies.clone().map(|plies| Game::parse(&moves[..plies], rules).unwrap()) {
                let listed = solve(&engine, &game);
                assert_eq!((listed.verdict, listed.nodes), (solve(&judge, &game).verdict, 0));
                game.play(listed.best.unwrap()).unwrap();
                assert_eq!(
                    solve(&judge, &game).verdict.plies().map(|plies| plies + 1),
                    listed.verdict.plies()
                );
            }
        }
    }
}

#[test]
fn a_compact_book_extends_to_the_same_verdicts_and_replaces_no_listing() {
    let folder = tempfile::tempdir().unwrap();
    let make = |words| make(folder.path(), words);
    let whole = make("whole --size 5x4");
    make("whole --compact packed --plies 2");
    assert!(make("packed --compact whole").contains("could lose work"));
    assert_eq!(make("packed --size 5x4"), whole);
    assert_eq!(make("packed --compact one"), make("whole --compact other"));
    assert_eq!(fs::read(folder.path().join("one")).unwrap(), fs::read(folder.path().join("other")).unwrap());
}

#[test]
fn slow_positions_get_their_moves_added() {
    let folder = tempfile::tempdir().unwrap();
    let positions = |words| make(folder.path(), words).split(' ').nth(2).unwrap().parse::<u32>().unwrap();
    assert_eq!(positions("book --size 5x5 --plies 0"), 1);
    assert!(positions("book --size 5x5 --plies 0 --slow 1000") >= 4);
}

#[test]
fn a_damaged_file_is_refused_by_name_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my.book");
    run(&book(&path, &SMALL), "");
    let sound = fs::read(&path).unwrap();
    for damaged in (1..sound.len()).step_by(7).map(|at| &sound[..at]) {
        fs::write(&path, damaged).unwrap();
        let refused = run(&book(&path, &SMALL), "");
        assert!(refused.status == 1 && refused.stderr.contains("my.book"), "{}", refused.stderr);
        assert_eq!(fs::read(&path).unwrap(), damaged);
    }
}

#[test]
#[cfg(feature = "deep-book")]
fn a_sample_of_the_built_in_classic_book_solves_again() {
    use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IteratorRandom};

    let (random, judge, reader) = (&mut Xoshiro256PlusPlus::seed_from_u64(1), engine(None), Engine::new());
    let random_game = |_| {
        (0..12).try_fold(Game::new(Default::default()), |mut game, _| {
            game.play(game.legal_moves().choose(random)?).ok()?;
            Some(game).filter(|game| !game.status().is_over())
        })
    };
    for game in (0..30).filter_map(random_game) {
        let listed = reader.prove(&game, Precision::Exact, &Limits::new(), silent).unwrap();
        assert_eq!((listed.verdict, listed.nodes), (solve(&judge, &game).verdict, 0), "{game}");
    }
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::PermissionsExt;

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
    fn a_link_stays_a_link_and_permissions_stay() {
        let folder = tempfile::tempdir().unwrap();
        let [link, target] = ["link", "target"].map(|name| folder.path().join(name));
        std::os::unix::fs::symlink("target", &link).unwrap();
        assert_eq!(run(&book(&link, &SMALL), "").status, 0);
        let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
        fs::write(folder.path().join("plain"), "").unwrap();
        assert_eq!(mode(&target), mode(&folder.path().join("plain")));
        fs::set_permissions(&target, PermissionsExt::from_mode(0o640)).unwrap();
        assert_eq!(run(&book(&link, &SMALL), "").status, 0);
        assert!(link.is_symlink() && Book::open(&target).is_ok() && mode(&target) == 0o640);
    }

    #[test]
    fn under_nohup_a_hang_up_is_ignored_and_termination_stops_the_run() {
        let folder = tempfile::tempdir().unwrap();
        let mut process = start(in_shell("trap '' HUP", &book(&folder.path().join("book"), &ENDLESS)));
        let pid = Pid::from_raw(process.0.id().try_into().unwrap());
        kill(pid, Signal::SIGHUP).unwrap();
        let log = BufReader::new(process.0.stderr.as_mut().unwrap()).lines();
        assert_eq!(log.take(2).count(), 2, "the run has ended");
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
