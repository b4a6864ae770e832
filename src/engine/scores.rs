//! Between a solver's verdicts and a search's scores.

use crate::{eval::Heuristic, search::Score, solve::Verdict};

/// A win or a loss of unknown length is the most extreme of guesses.
pub fn score_of(verdict: Verdict) -> Score {
    let win = |plies: Option<u32>| plies.map_or(Score::from_cp(Heuristic::MAX_CP), Score::win_in);
    match verdict {
        Verdict::Win { plies } => win(plies),
        Verdict::Loss { plies } => -win(plies),
        Verdict::Draw | Verdict::Unknown { .. } => Score::DRAW,
    }
}

/// A forced end that a search sees is a proof too.
pub fn verdict_of(score: Score) -> Verdict {
    match score.plies() {
        None => Verdict::Unknown { refuted: 0 },
        plies if score.is_win() => Verdict::Win { plies },
        plies => Verdict::Loss { plies },
    }
}
