//! Closed pipes, floods and scarce memory.

use std::io::{self, Read, Write};

use crate::harness::{ENDLESS, Process, fourfall};

#[test]
fn a_closed_output_ends_the_program_quietly_with_its_input_still_open() {
    let searches =
        ["go infinite", "solve", "perft 30", "status"].map(|work| (&[][..], format!("{ENDLESS}; {work}\n")));
    let batches =
        [&["solve"][..], &["solve", "--threads", "2"]].map(|arguments| (arguments, "4433\n".to_owned()));
    for (arguments, input) in searches.into_iter().chain(batches) {
        let mut process = Process::piped(fourfall(arguments));
        drop(process.0.stdout.take());
        // A child that another test is starting may hold the pipe open for a moment, so keep on asking.
        let mut stdin = process.0.stdin.take().unwrap();
        let asking = std::thread::spawn(move || while stdin.write_all(input.as_bytes()).is_ok() {});
        assert!(process.ending().success(), "{arguments:?}");
        assert_eq!(io::read_to_string(process.0.stderr.take().unwrap()).unwrap(), "");
        asking.join().unwrap();
    }
}

#[test]
fn an_output_closed_during_a_search_ends_it() {
    for work in ["go infinite", "solve", "perft 30"] {
        let mut process = Process::piped(fourfall(&[]));
        writeln!(process.0.stdin.as_ref().unwrap(), "{ENDLESS}; {work}").unwrap();
        process.0.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        assert!(process.ending().success(), "{work}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn threads_touch_only_as_much_of_a_large_table_as_their_work_needs() {
    for (variant, moves) in [("classic", "444444333"), ("popout", "4")] {
        let mut engine = crate::harness::Conversation::start(&[]);
        engine.send("setoption name Threads value 2; setoption name Hash value 2048; setoption name OwnBook value false");
        engine
            .send(&format!("setoption name Variant value {variant}; position startpos moves {moves}; solve"));
        while !engine.reply().starts_with("ok solve") {}
        let status = std::fs::read_to_string(format!("/proc/{}/status", engine.process.0.id())).unwrap();
        let peak_kib: u64 =
            status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap().parse().unwrap();
        assert!(peak_kib < 100 << 10, "{variant}: {peak_kib} KiB");
    }
}

#[test]
#[cfg(unix)]
fn a_pipe_in_the_place_of_a_stored_file_is_refused_and_not_waited_for() {
    use crate::harness::{finals, run, run_command};

    let folder = tempfile::tempdir().unwrap();
    let (dir, path) = (folder.path().to_str().unwrap(), folder.path().join("question"));
    let pipe = path.to_str().unwrap();
    assert!(std::process::Command::new("mkfifo").arg(pipe).status().unwrap().success());
    let mut referee = std::process::Command::new(env!("CARGO_BIN_EXE_referee"));
    referee.args(["--record", pipe, "--resume", "random", "random"]);
    let calls =
        [&["book", pipe][..], &["book", pipe, "--verify"], &["solve", "--book", pipe], &["prove", dir]];
    let mut messages = Vec::from(calls.map(|call| run(call, "").stderr));
    messages.push(run_command(referee, "").stderr);
    messages.extend(
        ["BookFile", "EvalFile"].map(|name| finals(format!("setoption name {name} value {pipe}")).concat()),
    );
    assert!(messages.iter().all(|message| message.contains("not a regular file")), "{messages:#?}");
}

#[test]
fn every_number_of_the_handshake_fits_32_bits_and_a_larger_seed_is_still_taken() {
    let lines = crate::harness::replies(format!("setoption name Seed value {}; ugi", u64::MAX));
    let maxima: Vec<_> =
        lines.iter().filter_map(|line| Some(line.split_once(" max ")?.1.parse::<i32>())).collect();
    assert!(maxima.contains(&Ok(i32::MAX)) && maxima.iter().all(Result::is_ok), "{lines:?}");
    assert!(!lines.iter().any(|line| line.starts_with("error")), "{lines:?}");
}

#[cfg(target_os = "linux")]
mod under_a_memory_cap {
    use std::{
        io::Write,
        process::Command,
        sync::{
            Arc,
            atomic::{AtomicUsize, Ordering},
        },
        thread,
        time::Duration,
    };

    use crate::harness::{ENDLESS, FOURFALL, Process, assert_start, run_command};

    const CAP_MIB: usize = 150;

    fn capped() -> Command {
        let mut command = Command::new("sh");
        command.args(["-c", &format!("ulimit -v {}; exec \"$0\"", CAP_MIB * 1024), FOURFALL]);
        command
    }

    #[test]
    fn a_table_that_does_not_fit_is_one_error_and_a_smaller_one_serves() {
        for (first, ending) in [("isready", "readyok"), ("go depth 1", "bestmove")] {
            let script = format!("setoption name Hash value 4096; {first}; move 4433; solve");
            let mut lines = run_command(capped(), script).lines;
            lines.retain(|line| !line.starts_with("info"));
            assert_start(&lines, &["error no-memory ", ending, "ok move", "ok solve win plies 3"]);
        }
    }

    #[test]
    fn a_table_that_only_just_fits_leaves_room_for_the_searches() {
        for mib in (40..CAP_MIB).step_by(3) {
            let script = format!("setoption name Hash value {mib}; newgame 8x7; go nodes 20000");
            assert!(
                run_command(capped(), script).lines.last().unwrap().starts_with("bestmove "),
                "{mib} MiB"
            );
        }
    }

    #[test]
    fn threads_that_do_not_fit_are_done_without() {
        let folder = tempfile::tempdir().unwrap();
        let book = format!("book {} --size 5x4 --plies 3 --threads 8", folder.path().join("book").display());
        let search = "setoption name Threads value 8; newgame 8x8; solve movetime 100";
        for kib in (100_000..900_000).step_by(100_000) {
            for (arguments, input, ending) in [
                ("", search, "ok solve unknown"),
                ("solve --threads 8 --size 6x5", "-\n1\n2\n3\n", "3 0"),
                (&book, "", "finished with 66 positions"),
            ] {
                let mut command = Command::new("sh");
                command.args(["-c", &format!("ulimit -v {kib}; exec \"$0\" {arguments}"), FOURFALL]);
                let run = run_command(command, input);
                assert!(
                    run.lines.last().is_some_and(|line| line.starts_with(ending)),
                    "{kib} KiB: {}",
                    run.stderr
                );
            }
        }
    }

    #[test]
    fn a_line_larger_than_the_memory_is_one_error() {
        let input = [&vec![b'x'; (CAP_MIB + 1) << 20][..], b"\nstatus"].concat();
        assert_start(&run_command(capped(), input).lines, &["error too-long ", "ok status"]);
    }

    #[test]
    fn a_flood_during_a_search_is_held_back() {
        assert_held_back("status\n".repeat(1000));
        assert_held_back(format!("setoption name EvalFile value {}\n", "x".repeat(50_000)));
    }

    fn assert_held_back(lines: String) {
        let mut process = Process::piped(capped());
        let mut stdin = process.0.stdin.take().unwrap();
        writeln!(stdin, "{ENDLESS}; solve").unwrap();
        let accepted = Arc::new(AtomicUsize::new(0));
        let counter = Arc::clone(&accepted);
        thread::spawn(move || {
            while stdin.write_all(lines.as_bytes()).is_ok() {
                counter.fetch_add(1, Ordering::Relaxed);
            }
        });
        let mut seen = 0;
        while seen == 0 || seen != accepted.load(Ordering::Relaxed) {
            seen = accepted.load(Ordering::Relaxed);
            thread::sleep(Duration::from_millis(400));
        }
        assert_eq!(process.0.try_wait().unwrap(), None, "the flood stopped because the engine died");
    }
}
