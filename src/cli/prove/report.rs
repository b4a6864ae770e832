//! What a person reads about a proof.

use std::time::{Duration, Instant};

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};

use crate::{Position, Verdict, cli::common::complain, proof::Progress, sys::time::Timer};

/// An estimate is shown as a range, from this many times less to this many times more.
const UNCERTAINTY: f64 = 4.0;
/// Where there is no terminal, the lines come ever more slowly, up to this far apart.
const LONGEST_SILENCE: Duration = Duration::from_secs(60);

pub fn subject(position: &Position) -> String {
    let place = if position.discs() == 0 { "the empty board".to_owned() } else { position.to_string() };
    format!("{} from {place}", position.rules())
}

pub fn conclusion(position: &Position, verdict: Verdict) -> String {
    format!("{}, for {} to move: {verdict}", subject(position), position.turn())
}

/// The estimate is in time if the nodes of a second are known.
pub fn summary(progress: &Progress, speed: Option<f64>) -> String {
    let amount = |nodes: f64| match speed {
        Some(speed) => {
            HumanDuration(Duration::from_secs((nodes / speed).clamp(1.0, 1e12) as u64)).to_string()
        }
        None => format!("{} M nodes", HumanCount((nodes / 1e6).ceil() as u64)),
    };
    let estimate = progress.nodes_left.map_or("no estimate yet".to_owned(), |left| {
        format!("this test may need {} to {} more", amount(left / UNCERTAINTY), amount(left * UNCERTAINTY))
    });
    format!("{progress}; {} M nodes so far; {estimate}", HumanCount(progress.nodes / 1_000_000))
}

/// One line on a terminal, and else a line of log now and then. Both go to standard error.
pub struct Reporter {
    bar: ProgressBar,
    started: Instant,
    timer: Timer,
}

impl Reporter {
    pub fn new() -> Self {
        let style =
            ProgressStyle::with_template("{wide_msg}").unwrap_or_else(|_| ProgressStyle::default_spinner());
        let bar = ProgressBar::no_length().with_style(style);
        Self { bar, started: Instant::now(), timer: Timer::every(Timer::HEARTBEAT) }
    }

    /// Shows a message, made from the time so far, if one is due.
    pub fn show(&mut self, message: impl FnOnce(Duration) -> String) {
        if !self.timer.is_due() {
            return;
        }
        let elapsed = self.started.elapsed();
        if self.bar.is_hidden() {
            complain(message(elapsed));
            self.timer = Timer::every(elapsed.min(LONGEST_SILENCE));
        } else {
            self.bar.set_message(message(elapsed));
        }
    }
}

impl Drop for Reporter {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
