//! `fourfall prove`: a proof of who wins that is kept on disk, worked on here or handed out as jobs.

mod question;
mod report;

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
};

use self::{
    question::Question,
    report::{conclusion, summary},
};
use super::{
    bar::Bar,
    common::{Input, Outcome, complain, up_to},
    signals::{self, INTERRUPTED},
};
use crate::{
    Engine, Position, Stop, Verdict,
    proof::{
        Folder, Kind, ProveError, Record, Standing, Worker,
        certificate::{CertificateError, Maker},
        checker, jobs,
    },
    solver::Solver,
    sys::text::{Lines, Quoted},
};

const MOST_JOBS: usize = 1_000_000;

/// Prove who wins, keeping the work in a folder; or share that work among machines
///
/// After Ctrl-C or a kill, the same command goes on from there. The folder remembers the question, so later runs need
/// not repeat it. The last line ends in win, draw or loss, for the side to move.
///
/// For many machines, repeat until --jobs prints nothing:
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
        if let Some(file) = &self.certificate
            && (file.is_dir() || file.parent().is_some_and(|parent| !Path::new(".").join(parent).is_dir()))
        {
            return Err(
                format!("cannot write {}; name a file in a folder that exists", Quoted::path(file)).into()
            );
        }
        let (stop, mut status) = (Stop::default(), ExitCode::SUCCESS);
        let mut solver = None;
        if let Some(count) = self.jobs {
            let mut output = io::stdout().lock();
            jobs(&mut folder.proof, count).iter().try_for_each(|job| writeln!(output, "{job}"))?;
        } else if self.merge {
            status = merge(&mut folder, lines)?;
        } else {
            let on_signal = stop.clone();
            signals::on_any_ending(move || on_signal.request())?;
            self.prove(&mut folder, solver.insert(self.solver()), &stop)?;
        }

        let position = *folder.proof.position();
        let (line, is_stopped) = match folder.standing()? {
            Standing::Proved(verdict) => {
                let is_written = match &self.certificate {
                    Some(file) => {
                        certify(&solver.unwrap_or_else(|| self.solver()), &position, verdict, file, &stop)?
                    }
                    None => true,
                };
                (conclusion(&position, verdict), !is_written)
            }
            Standing::Open(progress) if self.jobs.is_some() || self.merge => (summary(&progress), false),
            Standing::Open(progress) if stop.is_requested() => {
                (format!("stopped; {}", summary(&progress)), true)
            }
            Standing::Open(_) => return Err(ProveError::NoMemory.into()),
        };
        // With --jobs, standard output is for jobs alone.
        if self.jobs.is_some() {
            complain(line);
        } else {
            writeln!(io::stdout(), "{line}")?;
        }
        Ok(if is_stopped { INTERRUPTED.into() } else { status })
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
                bar.tell(|| summary(&progress));
            }
        }
        Ok(())
    }

    fn work(&self) -> Outcome {
        let (solver, mut status) = (self.solver(), ExitCode::SUCCESS);
        let mut worker = Worker::new(&solver, self.threads, Stop::default());
        for line in Lines::new(Input::open(None)?) {
            let line = line?;
            match Record::parse(&line.text.unwrap_or_default(), Kind::Job).and_then(|job| worker.work(&job)) {
                Ok(result) => writeln!(io::stdout(), "{result}")?,
                Err(error) => status = refuse(line.number, &error),
            }
        }
        Ok(status)
    }
}

fn refuse(number: u64, error: &ProveError) -> ExitCode {
    complain(format_args!("line {number} is refused: {error}"));
    ExitCode::FAILURE
}

/// Keeps every sound result, whatever comes between them.
fn merge(folder: &mut Folder, lines: impl Iterator<Item = io::Result<crate::sys::text::Line>>) -> Outcome {
    let mut status = ExitCode::SUCCESS;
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

/// Writes a certificate that has passed the checker, and says whether that came before a stop.
fn certify(
    solver: &Solver,
    position: &Position,
    verdict: Verdict,
    file: &Path,
    stop: &Stop,
) -> Outcome<bool> {
    let bar = Bar::new(None, "positions");
    let mut report = |lemmas| bar.tell(|| format!("the certificate has {lemmas} positions so far"));
    let text = match (Maker { solver, stop: stop.clone() }).make(position, verdict, &mut report) {
        Err(stopped @ CertificateError::Stopped) => {
            complain(stopped);
            return Ok(false);
        }
        made => made?,
    };
    let theorem =
        checker::check(&text).map_err(|fault| format!("the certificate fails its check: {fault}"))?;
    bar.finish();
    let name = Quoted::path(file);
    fs::write(file, &text).map_err(|error| format!("cannot write {name}: {error}"))?;
    complain(format_args!("wrote {name}, with {} positions in {} bytes", theorem.lemmas, text.len()));
    Ok(true)
}
