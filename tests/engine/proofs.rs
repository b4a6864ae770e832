//! `fourfall prove` and `fourfall check`.

use std::{fs, process::Command, thread, time::Duration};

use tempfile::TempDir;

use crate::harness::{FOURFALL, Process, Run, fourfall, run, run_command};

/// Runs the program in a folder.
fn run_in(folder: &TempDir, words: &str, input: impl Into<Vec<u8>>) -> Run {
    let mut command = fourfall(&words.split(' ').collect::<Vec<_>>());
    command.current_dir(folder);
    run_command(command, input)
}

#[track_caller]
fn assert_ends(run: &Run, result: &str) {
    assert!(run.status == 0 && run.lines.last().unwrap().ends_with(result), "{:?} {}", run.lines, run.stderr);
}

#[track_caller]
fn assert_refused(run: &Run, cause: &str) {
    assert!(run.status == 1 && run.stderr.contains(cause), "{}: {}", run.status, run.stderr);
}

#[test]
fn a_folder_remembers_its_question_and_refuses_another() {
    let folder = TempDir::new().unwrap();
    assert_ends(&run_in(&folder, "prove a --size 6x4 --moves 3", ""), "for black to move: win");
    for same in ["prove a", "prove a --size 6x4", "prove a --moves c --variant classic", "prove a --merge"] {
        assert_ends(&run_in(&folder, same, ""), "classic 6x4 from 6/6/6/2r3 b, for black to move: win");
    }
    for other in ["--size 7x6", "--moves 2", "--moves -", "--connect 3", "--variant popout --jobs 1"] {
        assert_refused(&run_in(&folder, &format!("prove a {other}"), ""), "holds a proof of classic 6x4");
    }
    assert_refused(&run_in(&folder, "prove .", ""), "holds other files");
    assert_refused(&run_in(&folder, "prove b --merge", ""), "holds no proof");
    assert_refused(&run_in(&folder, "prove b --moves 1212121", ""), "the game is over");
    assert_refused(&run_in(&folder, "prove b --variant popout --moves 12p1p23", ""), "twice");
    assert!(!folder.path().join("b").exists());
}

#[test]
fn a_proof_that_is_killed_again_and_again_reaches_its_verdict() {
    let folder = TempDir::new().unwrap();
    let length = || fs::metadata(folder.path().join("a/results")).map_or(0, |file| file.len());
    for _ in 0..4 {
        let (mut command, before) = (fourfall(&["prove", "a", "--size", "6x6"]), length());
        command.current_dir(&folder);
        let mut process = Process::piped(command);
        while length() == before && process.0.try_wait().unwrap().is_none() {
            thread::sleep(Duration::from_millis(3));
        }
    }
    assert_ends(&run_in(&folder, "prove a --threads 2", ""), "loss");
}

#[test]
fn sound_results_are_kept_among_damaged_and_foreign_ones() {
    let folder = TempDir::new().unwrap();
    let jobs = |words| run_in(&folder, words, "").lines.join("\n");
    let results = |jobs: &str| run(&["prove", "--work"], jobs).lines;
    let round = jobs("prove a --size 6x4 --jobs 8");
    let (own, foreign) = (results(&round), results(&jobs("prove b --size 5x4 --jobs 1")));
    assert_eq!((round.lines().count(), own.len()), (3, 3));

    let damaged = own[0].replace("yes", "no");
    let first = run_in(
        &folder,
        "prove a --merge",
        [&damaged, &foreign[0], &own[1], &round].map(String::as_str).join("\n"),
    );
    for cause in [
        "line 1 is refused: it is damaged",
        "line 2 is refused: it is for another",
        "line 4 is refused: it is a job",
    ] {
        assert_refused(&first, cause);
    }
    assert!(first.lines[0].contains("1 move ruled out"));
    assert_refused(&run(&["prove", "--work"], own[0].as_str()), "it is no job");

    let saved_on_windows = format!("\u{feff}{}\r\n\r\n{}\r\n", own.join("\r\n"), own[0]);
    assert_eq!(run_in(&folder, "prove a --merge", saved_on_windows).status, 0);
    while let round @ [_, ..] = jobs("prove a --jobs 8").as_bytes() {
        run_in(&folder, "prove a --merge", results(str::from_utf8(round).unwrap()).join("\n"));
    }
    assert_ends(&run_in(&folder, "prove a --merge", ""), "loss");
}

#[test]
fn of_two_questions_for_one_new_folder_one_is_proved_and_the_other_refused() {
    for _ in 0..10 {
        let folder = TempDir::new().unwrap();
        let mut runs = thread::scope(|scope| {
            let start = |words| {
                scope.spawn({
                    let folder = &folder;
                    move || run_in(folder, words, "")
                })
            };
            ["prove a --size 4x4 --hash 1", "prove a --size 5x4 --hash 1"]
                .map(start)
                .map(|run| run.join().unwrap())
        });
        runs.sort_by_key(|run| run.status);
        assert_refused(&runs[1], "holds a proof of");
        assert_ends(&run_in(&folder, "prove a --hash 1", ""), &runs[0].lines[0]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_worker_that_is_terminated_hands_in_what_it_has_and_the_next_job_differs() {
    use std::io::{self, BufRead, BufReader, Write};

    use nix::{
        sys::signal::{Signal, kill},
        unistd::Pid,
    };

    let folder = TempDir::new().unwrap();
    let next_job = || run_in(&folder, "prove a --size 10x10 --jobs 1", "").lines.concat();
    let start = |job: &str| {
        let worker = Process::piped(fourfall(&["prove", "--work", "--hash", "8"]));
        writeln!(worker.0.stdin.as_ref().unwrap(), "{job}").unwrap();
        worker
    };
    let terminate = |worker: &mut Process| {
        kill(Pid::from_raw(worker.0.id() as i32), Signal::SIGTERM).unwrap();
        assert_eq!(worker.ending().code(), Some(130));
    };
    let job = next_job();
    let endless = job.rsplit_once(' ').unwrap().0.replace(" 500000 ", " 4000000000 ");
    let mut worker = start(&format!("{endless} {:08x}", crc32fast::hash(endless.as_bytes())));
    let stat = format!("/proc/{}/stat", worker.0.id());
    while fs::read_to_string(&stat).unwrap().split(' ').nth(13).unwrap().parse::<u32>().unwrap() < 30 {
        assert_eq!(worker.0.try_wait().unwrap(), None);
        thread::sleep(Duration::from_millis(20));
    }
    terminate(&mut worker);
    let result = io::read_to_string(worker.0.stdout.take().unwrap()).unwrap();
    assert_eq!(run_in(&folder, "prove a --merge", result).status, 0);
    assert!(next_job().split(' ').count() > job.split(' ').count());

    let mut idle = start("no job");
    BufReader::new(idle.0.stderr.take().unwrap()).lines().next();
    terminate(&mut idle);
}

/// Runs the manual's loop on a small board, with `parallel` as the text up to the worker's command.
#[cfg(unix)]
fn run_the_manuals_loop(parallel: &str) -> Run {
    let manual = include_str!("../../docs/proofs.md");
    let script = manual.split("```").find(|block| block.starts_with("sh\nwhile")).unwrap();
    let script =
        script[3..].replace("8x6", "7x5").replace("parallel --pipe -N 1 --sshlogin one,two,three", parallel);
    let folder = TempDir::new().unwrap();
    let programs = std::path::Path::new(FOURFALL).parent().unwrap().display();
    let mut command = Command::new("sh");
    command.args(["-c", &script]);
    command.current_dir(&folder).env("PATH", format!("{programs}:{}", std::env::var("PATH").unwrap()));
    run_command(command, "")
}

#[test]
#[cfg(unix)]
#[ignore = "needs GNU parallel"]
fn the_manuals_loop_runs_through_gnu_parallel() {
    let run = run_the_manuals_loop("parallel --pipe -N 1");
    assert_ends(&run, "classic 7x5 from the empty board, for red to move: draw");
    assert!(run.lines.len() > 2);
}

#[test]
#[cfg(unix)]
fn the_manuals_loop_ends_when_its_workers_fail() {
    assert_eq!(run_the_manuals_loop("false").stderr.matches("no results came").count(), 1);
}

#[test]
#[cfg(unix)]
fn workers_finish_a_proof_among_some_that_end_babble_or_hang() {
    let (folder, sound) = (TempDir::new().unwrap(), format!("'{FOURFALL}' prove --work --hash 8"));
    let lead = |workers: &[&str]| {
        let mut command = fourfall(&["prove", "a", "--size", "7x5"]);
        command.current_dir(&folder).args(workers.iter().flat_map(|worker| ["--worker", worker]));
        run_command(command, "")
    };
    assert_refused(&lead(&[&sound, "no-such-program"]), "cannot start the worker");
    assert_refused(&lead(&["'open"]), "a quote is not closed");
    let failed = lead(&["false", "cat"]);
    for cause in [
        "worker 1 is left out, since it has ended",
        "worker 2 is left out, since its line",
        "no worker is left",
    ] {
        assert_refused(&failed, cause);
    }
    assert_ends(&lead(&["sleep 1000", "false", &sound, "cat", &sound]), "for red to move: draw");
}

/// The worker stands in for `ssh`: it would die of Ctrl-C. It makes its job endless, so only `stop` can bring a result.
#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_keeps_what_the_workers_have_in_hand() {
    use std::os::unix::process::CommandExt;

    use nix::{
        sys::signal::{Signal, killpg},
        unistd::Pid,
    };

    let folder = TempDir::new().unwrap();
    let job = run_in(&folder, "prove a --size 10x10 --jobs 1", "").lines.concat();
    let endless = job.rsplit_once(' ').unwrap().0.replace(" 500000 ", " 4000000000 ");
    let script = format!(
        "read job; {{ echo '{endless} {:08x}'; head -n 1; }} | setsid sh -c 'echo $$ > pid; exec \"$0\" prove --work --hash 8' '{FOURFALL}'",
        crc32fast::hash(endless.as_bytes())
    );
    fs::write(folder.path().join("worker"), script).unwrap();
    let mut command = fourfall(&["prove", "a", "--worker", "sh worker"]);
    command.current_dir(&folder).process_group(0);
    let mut leader = Process::piped(command);
    let ticks = || {
        let pid = fs::read_to_string(folder.path().join("pid")).ok()?;
        fs::read_to_string(format!("/proc/{}/stat", pid.trim().parse::<u32>().ok()?))
            .ok()?
            .split(' ')
            .nth(13)?
            .parse()
            .ok()
    };
    while ticks() < Some(30) {
        assert_eq!(leader.0.try_wait().unwrap(), None);
        thread::sleep(Duration::from_millis(20));
    }
    killpg(Pid::from_raw(leader.0.id() as i32), Signal::SIGINT).unwrap();
    assert_eq!(leader.ending().code(), Some(130));
    let next = run_in(&folder, "prove a --jobs 1", "").lines.concat();
    assert!(next.split(' ').count() > job.split(' ').count(), "{job} became {next}");
}

#[test]
fn a_certificate_replaces_only_a_certificate() {
    let folder = TempDir::new().unwrap();
    run_in(&folder, "prove a --size 4x4 --certificate c", "");
    run_in(&folder, "book b --size 4x4 --plies 0", "");
    for name in ["a/question", "a/results", "b"] {
        let before = fs::read(folder.path().join(name)).unwrap();
        assert_refused(&run_in(&folder, &format!("prove a --certificate {name}"), ""), "is no certificate");
        assert_eq!(fs::read(folder.path().join(name)).unwrap(), before);
    }
    assert_refused(
        &run_in(&folder, "prove new --size 4x4 --certificate new/results", ""),
        "is no certificate",
    );
    assert_ends(&run_in(&folder, "prove other --size 6x4 --certificate c", ""), "loss");
    assert_ends(&run_in(&folder, "check c", ""), "loss");
}

#[test]
#[cfg(unix)]
fn a_full_disk_keeps_the_earlier_certificate_and_a_stream_takes_one_as_it_is() {
    let folder = TempDir::new().unwrap();
    let shell = |script: &str| {
        let mut command = Command::new("sh");
        command.args(["-c", script, FOURFALL]).current_dir(&folder);
        run_command(command, "")
    };
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    let conclusion = run_in(&folder, "prove a --size 4x4 --certificate c", "").lines.concat();
    let before = read("c");
    assert_refused(&shell("trap '' XFSZ; ulimit -f 0; \"$0\" prove a --certificate c"), "cannot write 'c'");
    assert_eq!((read("c"), fs::read_dir(&folder).unwrap().count()), (before, 2));

    shell("\"$0\" prove a --certificate /dev/stdout > out");
    assert!(
        read("out").starts_with("fourfall-certificate 1\n") && read("out").trim_end().ends_with(&conclusion)
    );
    assert_ends(&shell("\"$0\" prove a --certificate /dev/fd/3 3>&1 >/dev/null | \"$0\" check -"), "draw");
}

#[test]
fn a_certificate_passes_until_it_is_changed() {
    let folder = TempDir::new().unwrap();
    assert_ends(&run_in(&folder, "prove a --size 6x4 --certificate c", ""), "loss");
    assert_ends(&run_in(&folder, "check c", ""), "classic 6x4 connect 4, for the first player: loss");
    let text = fs::read_to_string(folder.path().join("c")).unwrap();
    assert_ends(&run(&["check", "-"], format!("\u{feff}{}\r\n", text.replace('\n', " \r\n"))), "loss");
    assert_refused(&run(&["check", "-"], text.replace("loss", "win")), "the claim does not follow");
    assert_refused(&run(&["check", "-"], text.replace("certificate 1", "certificate 2")), "format version");
    assert_refused(&run(&["check", "-"], &text[..text.len() / 2]), "is refused");
    assert_refused(&run_in(&folder, "check a/question", ""), "does not start with");
    assert_refused(&run_in(&folder, "check nothing", ""), "cannot read");
    assert_refused(&run_in(&folder, "prove a --certificate no/c", ""), "cannot write");
}

#[test]
fn the_manuals_certificate_passes() {
    let manual = include_str!("../../docs/proofs.md");
    let example =
        manual.split("```").find_map(|block| block.strip_prefix("text\nfourfall-certificate")).unwrap();
    assert_ends(&run(&["check", "-"], format!("fourfall-certificate{example}")), "win");
    // As the manual says, a plan has to be right even where the lemma would hold without it.
    let planned = format!("fourfall-certificate{} plan a1-a2", example.trim_end());
    assert_refused(&run(&["check", "-"], planned), "line 4: the plan");
}

#[test]
#[ignore = "takes a minute"]
fn certificates_of_the_standard_board_take_under_four_mib() {
    let folder = TempDir::new().unwrap();
    for variant in ["classic", "popout"] {
        let mut command = fourfall(&["prove", variant, "--variant", variant, "--certificate", "c"]);
        assert!(command.current_dir(&folder).output().unwrap().status.success());
        assert!(fs::metadata(folder.path().join("c")).unwrap().len() < 4 << 20);
        assert_ends(&run_in(&folder, "check c", ""), "7x6 connect 4, for the first player: win");
    }
}

#[cfg(target_os = "linux")]
fn run_capped(folder: &TempDir, kib: u32, words: &str) -> Run {
    let mut command = Command::new("sh");
    command.args(["-c", &format!("ulimit -v {kib}; exec \"$0\" {words}"), FOURFALL]).current_dir(folder);
    run_command(command, "")
}

#[test]
#[cfg(target_os = "linux")]
fn too_little_memory_is_a_message() {
    let folder = TempDir::new().unwrap();
    let smaller = run_capped(&folder, 150_000, "prove a --size 5x5 --hash 4096");
    assert_ends(&smaller, "draw");
    assert!(smaller.stderr.contains("more than this system gives"));
    assert_refused(&run_capped(&folder, 70_000, "prove b --variant popout --size 5x4 --hash 1"), "no memory");
    assert_refused(&run_capped(&folder, 70_000, "check /dev/zero"), "out of memory");
    let deep = concat!(env!("CARGO_MANIFEST_DIR"), "/src/book/classic-7x6-deep.book");
    assert_refused(&run_capped(&folder, 70_000, &format!("book '{deep}' --compact c")), "more memory");
}
