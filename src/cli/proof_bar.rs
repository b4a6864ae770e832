//! One line on a terminal that shows how a long proof stands.

use std::{
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use indicatif::{ProgressBar, ProgressStyle};

use crate::{Progress, ProofState, Verdict};

/// A quicker proof shows no bar.
const PATIENCE: Duration = Duration::from_millis(300);

/// It is drawn on standard error, if that is a terminal.
#[derive(Default)]
pub struct ProofBar {
    bar: Mutex<Option<ProgressBar>>,
}

impl ProofBar {
    /// Draws the bar, if the progress is that of a proof that has taken a while.
    pub fn show(&self, progress: &Progress) {
        let Some(proof) = progress.proof.filter(|_| progress.elapsed >= PATIENCE) else { return };
        let mut bar = self.lock();
        let bar = bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("[{bar:16}] {percent:>2} % {wide_msg}");
            let style = style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> ");
            ProgressBar::new(100).with_style(style)
        });
        bar.set_position(proof.percent().into());
        bar.set_message(standing(progress, proof));
    }

    /// Makes way for other output.
    pub fn clear(&self) {
        if let Some(bar) = self.lock().take() {
            bar.finish_and_clear();
        }
    }

    fn lock(&self) -> MutexGuard<'_, Option<ProgressBar>> {
        self.bar.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// What follows the bar and its percentage.
pub fn standing(progress: &Progress, proof: ProofState) -> String {
    format!("of depth {}, {} s; {}", progress.depth, progress.elapsed.as_secs(), proved(proof))
}

fn proved(proof: ProofState) -> String {
    let plies = |verdict: Verdict| verdict.plies().unwrap_or(0);
    match (proof.at_least, proof.at_most) {
        (least @ Verdict::Win { .. }, _) => format!("proved: a win within {} plies", plies(least)),
        (_, most @ Verdict::Loss { .. }) => format!("proved: a loss within {} plies", plies(most)),
        (Verdict::Draw, _) => "proved: no loss".to_owned(),
        (_, Verdict::Draw) => "proved: no win".to_owned(),
        (least, most) => format!("proved: no end within {} plies", plies(least).min(plies(most)) - 1),
    }
}
