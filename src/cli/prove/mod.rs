//! `fourfall prove`: a proof of who wins that is kept on disk, worked on here or handed out as jobs.

mod certify;
mod question;
mod workers;

use std::{
    io::{self, Write},
    path::PathBuf,
    process::{self, ExitCode},
    sync::mpsc,
    thread,
};

use self::question::{Question, subject};
use super::{
    bar::Bar,
    common::{Input, Outcome, complain, up_to},
    signals::{self, INTERRUPTED},
};
use crate::{
    Engine, Stop,
    proof::{Folder, Kind, ProveError, Record, Standing, Worker, certificate::Maker, jobs},
    solver::Solver,
    sys::text::{Line, Lines},
};

const MOST_JOBS: usize = 1_000_000;

/// Prove who wins, keeping the work in a folder; or share that work among machines
///
/// After Ctrl-C or a kill, the same command goes on from there. The folder remembers the question, so later runs need
/// not repeat it. The last line ends in win, draw or loss, for the side to move.
///
/// For many machines, name a worker on each:
///
///   fourfall prove DIR --worker 'ssh one fourfall prove --work' --worker 'ssh two fourfall prove --work'
///
/// Or, with a batch system, repeat until --jobs prints nothing or --merge fails:
///
///   fourfall prove DIR --jobs 8 | parallel --pipe -N 1 fourfall prove --work | fourfall prove DIR --merge
#[derive(Debug, clap::Args)]
#[command(verbatim_doc_comment)]
pub struct Arguments {
    /// The folder of the proof, which is made if need be
    #[arg(required_unless_present = "work")]
    dir: Option<PathBuf>,
    #[command(flatten)]
    question: Question,
    /// How many threads search together
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = up_to(Engine::MAX_THREADS))]
    threads: usize,
    /// The size of the table; a large one saves much work
    #[arg(long, value_name = "MIB", default_value_t = Engine::DEFAULT_HASH_MIB, value_parser = up_to(Engine::MAX_HASH_MIB))]
    hash: usize,
    /// Leave the work to this command, which runs fourfall prove --work somewhere; give it once for each worker
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["jobs", "work", "merge", "threads"])]
    worker: Vec<String>,
    /// Do no work, but print up to this many jobs, one a line; give the number of workers
    #[arg(long, value_name = "N", value_parser = up_to(MOST_JOBS))]
    jobs: Option<usize>,
    /// Read jobs from standard input, and print a line of result for each
    #[arg(long, conflicts_with_all = ["dir", "jobs", "merge", "certificate", "variant", "size", "connect", "moves"])]
    work: bool,
    /// Read results from standard input, in any order and any number of times
    #[arg(long, conflicts_with = "jobs")]
    merge: bool,
    /// Once the proof is complete, write a strategy that fourfall check can verify
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
}

impl Arguments {
    pub fn run(self) -> Outcome {
        let Some(dir) = &self.dir else { return self.work() };
        let mut lines = Lines::new(Input::open(None)?).peekable();
        if self.merge {
            // In a pipeline that starts with --jobs, the folder is sure to be there only once results come.
            lines.peek();
        }
        let mut folder = self.question.open(dir, !self.merge)?;
        // A file that will be refused is better refused before the work.
        self.certificate.as_deref().map(certify::reserve).transpose()?;
        let (mut stop, mut status, mut solver) = (Stop::default(), ExitCode::SUCCESS, None);
        if let Some(count) = self.jobs {
            let mut output = io::stdout().lock();
            jobs(&mut folder.proof, count).iter().try_for_each(|job| writeln!(output, "{job}"))?;
        } else if self.merge {
            status = merge(&mut folder, lines)?;
        } else if !self.worker.is_empty() {
            stop = signals::stop_at_any_ending()?;
            workers::lead(&self.worker, &mut folder, &stop)?;
        } else {
            stop = signals::stop_at_any_ending()?;
            self.prove(&mut folder, solver.insert(self.solver()), &stop)?;
        }

        let position = *folder.proof.position();
        let line = match folder.standing()? {
            Standing::Proved(verdict) => {
                if let Some(path) = &self.certificate {
                    let maker = Maker { solver: &solver.unwrap_or_else(|| self.solver()), stop };
                    if !certify::certify(&maker, &position, verdict, path)? {
                        status = INTERRUPTED.into();
                    }
                }
                format!("{}, for {} to move: {verdict}", subject(&position), position.turn())
            }
            Standing::Open(progress) if self.jobs.is_some() || self.merge => progress.to_string(),
            Standing::Open(progress) if stop.is_requested() => {
                status = INTERRUPTED.into();
                format!("stopped; {progress}")
            }
            Standing::Open(_) => return Err(ProveError::NoMemory.into()),
        };
        // With --jobs, standard output is for jobs alone.
        if self.jobs.is_some() {
            complain(line);
        } else {
            writeln!(io::stdout(), "{line}")?;
        }
        Ok(status)
    }

    fn solver(&self) -> Solver {
        let mut solver = Solver::new(self.hash);
        solver.allocate().unwrap_or_else(complain);
        solver
    }

    fn prove(&self, folder: &mut Folder, solver: &Solver, stop: &Stop) -> Outcome<()> {
        let (mut worker, bar) = (Worker::new(solver, self.threads, stop.clone()), Bar::new(None, "pieces"));
        while let Some(result) = worker.advance(&mut folder.proof) {
            folder.add(&result)?;
            if let Standing::Open(progress) = folder.standing()? {
                bar.tell(|| progress.to_string());
            }
        }
        Ok(())
    }

    /// At a signal or the line `stop` it hands in what it has proved. It holds standard output during a job, so those end it only between jobs.
    fn work(&self) -> Outcome {
        let (solver, stop, mut status) = (self.solver(), Stop::default(), ExitCode::SUCCESS);
        let (mut worker, on_signal) = (Worker::new(&solver, self.threads, stop.clone()), stop.clone());
        let end = move || {
            on_signal.request();
            let _idle = io::stdout().lock();
            process::exit(INTERRUPTED.into())
        };
        signals::on_any_ending(end.clone())?;
        let ((sender, jobs), lines) = (mpsc::sync_channel(0), Lines::new(Input::open(None)?));
        thread::Builder::new().spawn(move || {
            let is_stop = |line: &Line| line.text.as_ref().is_ok_and(|text| text.trim() == workers::STOP);
            for line in lines {
                if line.as_ref().is_ok_and(is_stop) { end() } else { _ = sender.send(line) }
            }
        })?;
        for line in jobs {
            let (line, mut output) = (line?, io::stdout().lock());
            match Record::parse(&line.text.unwrap_or_default(), Kind::Job).and_then(|job| worker.work(&job)) {
                Ok(result) => writeln!(output, "{result}")?,
                Err(_) if stop.is_requested() => {}
                Err(error) => status = refuse(line.number, &error),
            }
            if stop.is_requested() {
                return Ok(INTERRUPTED.into());
            }
        }
        Ok(status)
    }
}

fn refuse(number: u64, error: &ProveError) -> ExitCode {
    complain(format_args!("line {number} is refused: {error}"));
    ExitCode::FAILURE
}

/// Keeps every sound result, whatever comes between them. With none at all, a loop of rounds has to end.
fn merge(folder: &mut Folder, lines: impl Iterator<Item = io::Result<Line>>) -> Outcome {
    let (mut status, mut lines) = (ExitCode::SUCCESS, lines.peekable());
    if lines.peek().is_none() && matches!(folder.standing()?, Standing::Open(_)) {
        return Err("no results came, so the proof is no further; see what the workers said".into());
    }
    for line in lines {
        let line = line?;
        match Record::parse(&line.text.unwrap_or_default(), Kind::Result)
            .and_then(|result| folder.add(&result))
        {
            Ok(_) => {}
            Err(error @ (ProveError::File(..) | ProveError::NoMemory)) => return Err(error.into()),
            Err(error) => status = refuse(line.number, &error),
        }
    }
    Ok(status)
}
