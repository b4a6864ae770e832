//! The one line on standard error that shows how far long work has come.

use std::{
    fs::File,
    io::{self, IsTerminal},
    path::Path,
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::common::complain;
use crate::{
    Progress, ProofState, Verdict,
    sys::{lock::lock, text::Lines},
};

/// Quicker work shows nothing.
const PATIENCE: Duration = Duration::from_millis(400);
/// Where there is no terminal, the lines of a log come ever more slowly, up to this far apart.
const LONGEST_SILENCE: Duration = Duration::from_secs(60);
const WIDTH: usize = 16;

/// It shows a count with the time left, or else a message. Clones share it, and the last one clears it away.
#[derive(Clone)]
pub struct Bar(Arc<Mutex<State>>);

struct State {
    total: Option<u64>,
    /// What is counted, such as `lines`.
    unit: String,
    started: Instant,
    has_terminal: bool,
    /// Not while a person types the lines.
    wants_count: bool,
    count: Option<ProgressBar>,
    message: Option<ProgressBar>,
    next_log: Duration,
}

impl Bar {
    /// A bar that counts some `unit`, up to a `total` if that is known.
    pub fn new(total: Option<u64>, unit: &str) -> Self {
        let has_terminal = !ProgressDrawTarget::stderr().is_hidden();
        Self(Arc::new(Mutex::new(State {
            total,
            unit: unit.to_owned(),
            started: Instant::now(),
            has_terminal,
            wants_count: has_terminal,
            count: None,
            message: None,
            next_log: PATIENCE,
        })))
    }

    /// A bar for so many positions.
    pub fn for_count(count: u64) -> Self {
        Self::new(Some(count), "positions")
    }

    /// A bar for the lines of a file, or of standard input for none.
    pub fn for_lines(path: Option<&Path>) -> Self {
        let (bar, path) = (Self::new(None, "lines"), path.filter(|path| path.as_os_str() != "-"));
        let mut state = lock(&bar.0);
        state.wants_count &= path.is_some() || !io::stdin().is_terminal();
        // Where the system has no such file, or it is a pipe, there is no total.
        let path = path.or(cfg!(target_os = "linux").then_some(Path::new("/dev/stdin")));
        let file =
            path.filter(|path| state.wants_count && path.is_file()).and_then(|path| File::open(path).ok());
        state.total = file.map(|file| Lines::new(file).verbatim().count() as u64);
        drop(state);
        bar
    }

    /// Whether it has a terminal to be drawn on.
    pub fn has_terminal(&self) -> bool {
        lock(&self.0).has_terminal
    }

    /// Changes the words after the count.
    pub fn set_unit(&self, unit: String) {
        lock(&self.0).unit = unit;
    }

    /// Moves the count on to `done`.
    pub fn set(&self, done: u64) {
        let state = &mut *lock(&self.0);
        state.message = None;
        if state.wants_count && state.started.elapsed() >= PATIENCE {
            let count = state.count.get_or_insert_with(|| {
                let template = match state.total {
                    Some(_) => {
                        format!("[{{bar:{WIDTH}}}] {{human_pos}} of {{human_len}} {{msg}}, {{eta}} left")
                    }
                    None => "{human_pos} {msg} in {elapsed}".to_owned(),
                };
                let count = styled(state.total, &template).with_position(done);
                count.reset_eta();
                count.with_elapsed(state.started.elapsed())
            });
            count.set_position(done);
            count.set_message(state.unit.clone());
        }
    }

    /// Runs `write`, which prints a row to standard output, and moves the count on to `done`.
    pub fn advance<T>(&self, done: u64, write: impl FnOnce() -> T) -> T {
        let written =
            if self.has_terminal() && io::stdout().is_terminal() { self.suspend(write) } else { write() };
        self.set(done);
        written
    }

    /// Runs `write`, which prints to the same screen.
    pub fn suspend<T>(&self, write: impl FnOnce() -> T) -> T {
        let mut state = lock(&self.0);
        state.message = None;
        match &state.count {
            Some(count) => count.suspend(write),
            None => write(),
        }
    }

    /// Shows a message on a terminal, and elsewhere logs it now and then.
    pub fn tell(&self, message: impl FnOnce() -> String) {
        let mut state = lock(&self.0);
        let elapsed = state.started.elapsed();
        if elapsed >= state.next_log && state.has_terminal {
            state.show(message());
        } else if elapsed >= state.next_log {
            complain(message());
            state.next_log = elapsed + elapsed.min(LONGEST_SILENCE);
        }
    }

    /// Shows on a terminal how a proof stands, if it has taken a while.
    pub fn show_proof(&self, progress: &Progress) {
        if let Some(proof) = progress.proof.filter(|_| progress.elapsed >= PATIENCE) {
            lock(&self.0).show(proof_line(progress, proof));
        }
    }

    /// Clears it away for all clones.
    pub fn finish(&self) {
        let mut state = lock(&self.0);
        (state.count, state.message, state.wants_count) = (None, None, false);
    }
}

impl State {
    /// A count goes before a message.
    fn show(&mut self, message: String) {
        if self.count.is_none() {
            self.message.get_or_insert_with(|| styled(None, "{wide_msg}")).set_message(message);
        }
    }
}

/// It clears its line when it is dropped.
fn styled(total: Option<u64>, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::with_draw_target(total, ProgressDrawTarget::stderr()).with_style(style.progress_chars("=> "))
}

/// Such as `[======>         ] 40 % of depth 21, 3 s; proved: no loss`.
pub fn proof_line(progress: &Progress, proof: ProofState) -> String {
    let plies = |verdict: Verdict| verdict.plies().unwrap_or(0);
    let proved = match (proof.at_least, proof.at_most) {
        (least @ Verdict::Win { .. }, _) => format!("a win within {} plies", plies(least)),
        (_, most @ Verdict::Loss { .. }) => format!("a loss within {} plies", plies(most)),
        (Verdict::Draw, _) => "no loss".to_owned(),
        (_, Verdict::Draw) => "no win".to_owned(),
        (least, most) => format!("no end within {} plies", plies(least).min(plies(most)) - 1),
    };
    let (percent, depth, seconds) = (proof.percent(), progress.depth, progress.elapsed.as_secs());
    let bar = "=".repeat(WIDTH * percent as usize / 100) + ">";
    format!("[{bar:<WIDTH$}] {percent:>2} % of depth {depth}, {seconds} s; proved: {proved}")
}
