//! The processes of `--worker`, which get one job after another.

use std::{
    fmt::Display,
    io::Write,
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Sender},
    thread,
    time::{Duration, Instant},
};

use crate::{
    Stop,
    cli::{
        bar::Bar,
        common::{Outcome, complain},
        signals,
    },
    proof::{Crew, Folder, Kind, ProveError, Record, Standing},
    sys::text::{Lines, Quoted},
};

const BETWEEN_STOP_CHECKS: Duration = Duration::from_millis(50);
/// The line that asks a worker to hand in what it has, and how long that may take. A signal would not pass through `ssh`.
pub const STOP: &str = "stop";
const GRACE: Duration = Duration::from_secs(5);

struct Process {
    child: Child,
    /// A thread writes these, since a job can be longer than a pipe holds and the worker may hang.
    input: Sender<String>,
}

impl Process {
    /// Sends on each line that it prints, and then `None`.
    fn start(command: &str, number: usize, lines: Sender<(usize, Option<String>)>) -> Outcome<Self> {
        let refusal = |cause: &str| format!("cannot start the worker {}: {cause}", Quoted::new(command));
        let words = shlex::split(command).ok_or_else(|| refusal("a quote is not closed"))?;
        let (program, arguments) = words.split_first().ok_or_else(|| refusal("it names no program"))?;
        let mut child = Command::new(program);
        signals::shield_from_ctrl_c(&mut child);
        let child = child.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let (input, given) = mpsc::channel::<String>();
        let mut process = Self { child: child.map_err(|error| refusal(&error.to_string()))?, input };
        let pipes = process.child.stdin.take().zip(process.child.stdout.take());
        let (mut input, output) = pipes.ok_or_else(|| refusal("it has no pipes"))?;
        thread::Builder::new()
            .spawn(move || given.iter().try_for_each(|line| input.write_all(line.as_bytes())))?;
        thread::Builder::new().spawn(move || {
            let texts = Lines::new(output).map_while(Result::ok).map(|line| line.text.unwrap_or_default());
            texts.map(Some).chain([None]).try_for_each(|text| lines.send((number, text)))
        })?;
        Ok(process)
    }

    /// A worker that cannot be written to has ended, which its output will show.
    fn give(&self, line: impl Display) {
        _ = self.input.send(format!("{line}\n"));
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

/// Works until the proof is complete or a stop comes. A worker that ends, or prints anything but a sound result, is left out.
pub fn lead(commands: &[String], folder: &mut Folder, stop: &Stop) -> Outcome<()> {
    let ((sender, lines), mut crew, mut workers) = (mpsc::channel(), Crew::new(commands.len()), Vec::new());
    for (number, command) in commands.iter().enumerate() {
        let Some(job) = crew.job(number, &mut folder.proof) else { return Ok(()) };
        let worker = Process::start(command, number, sender.clone())?;
        worker.give(&job);
        workers.push(Some(worker));
    }
    let (bar, mut stopped) = (Bar::new(None, "jobs"), None);
    while let Standing::Open(progress) = folder.standing()? {
        bar.tell(|| progress.to_string());
        if stop.is_requested() && stopped.is_none() {
            workers.iter().flatten().for_each(|worker| worker.give(STOP));
            stopped = Some(Instant::now());
        }
        if workers.iter().all(Option::is_none) || stopped.is_some_and(|since| since.elapsed() > GRACE) {
            return stopped.map(drop).ok_or("no worker is left; what they proved is kept".into());
        }
        let Ok((number, line)) = lines.recv_timeout(BETWEEN_STOP_CHECKS) else { continue };
        let Some(worker) = &workers[number] else { continue };
        let keep = |result: Record| folder.add(&result).map(|_| result);
        let cause = match line.map(|line| Record::parse(&line, Kind::Result).and_then(keep)) {
            Some(Ok(_)) if stop.is_requested() => continue,
            Some(Ok(result)) => {
                crew.spread(number, &result);
                crew.job(number, &mut folder.proof).inspect(|job| worker.give(job));
                continue;
            }
            Some(Err(error @ (ProveError::File(..) | ProveError::NoMemory))) => return Err(error.into()),
            Some(Err(error)) => format!("its line is refused: {error}"),
            None => "it has ended".to_owned(),
        };
        if !stop.is_requested() {
            complain(format_args!("worker {} is left out, since {cause}", number + 1));
        }
        crew.dismiss(number);
        workers[number] = None;
    }
    Ok(())
}
