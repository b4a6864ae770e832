//! What is known of a position, however little.

use super::Verdict;

/// The worst and the best result that are still possible for the side to move. Neither is ever `Unknown`, and an end of unknown
/// length stands for the slowest one.
///
/// The public types are views of this: a [`Verdict`] is what the bounds prove, a [`Value`](crate::Value) adds an estimate, and
/// a [`ProofState`](crate::ProofState) shows both ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub at_least: Verdict,
    pub at_most: Verdict,
}

const fn win(plies: u32) -> Verdict {
    Verdict::Win { plies: Some(plies) }
}

const fn loss(plies: u32) -> Verdict {
    Verdict::Loss { plies: Some(plies) }
}

impl From<Verdict> for Bounds {
    fn from(verdict: Verdict) -> Self {
        let (at_least, at_most) = match verdict {
            Verdict::Win { plies: None } => (verdict, win(1)),
            Verdict::Loss { plies: None } => (loss(1), verdict),
            Verdict::Unknown { refuted } => (loss(refuted.saturating_add(1)), win(refuted.saturating_add(1))),
            exact => (exact, exact),
        };
        Self { at_least, at_most }
    }
}

impl Bounds {
    pub const UNKNOWN: Self = Self { at_least: loss(1), at_most: win(1) };

    /// Neither side wins within `plies`, and the winner makes the last move.
    pub fn refuted(plies: u32) -> Self {
        Self { at_least: loss(plies + 2 & !1), at_most: win(plies + 1 | 1) }
    }

    pub fn is_exact(self) -> bool {
        self.at_least == self.at_most && self.at_least.is_exact()
    }

    /// What two pieces of knowledge about one position say together.
    #[must_use]
    pub fn and(self, other: Self) -> Self {
        Self { at_least: self.at_least.max(other.at_least), at_most: self.at_most.min(other.at_most) }
    }

    /// What they say of a move, if they are known of its position: it is no better.
    #[must_use]
    pub fn of_any_move(self) -> Self {
        Self { at_most: self.at_most, ..Self::UNKNOWN }
    }

    /// The bounds of a position, from those of all its moves.
    pub fn of_best(moves: impl IntoIterator<Item = Self>) -> Option<Self> {
        moves.into_iter().reduce(|one, other| Self {
            at_least: one.at_least.max(other.at_least),
            at_most: one.at_most.max(other.at_most),
        })
    }

    /// What they prove.
    pub fn verdict(self) -> Verdict {
        match (self.at_least, self.at_most) {
            _ if self.is_exact() => self.at_least,
            (Verdict::Win { .. }, _) => Verdict::Win { plies: None },
            (_, Verdict::Loss { .. }) => Verdict::Loss { plies: None },
            (least, most) => {
                let soonest = least.plies().into_iter().chain(most.plies()).min();
                Verdict::Unknown { refuted: soonest.unwrap_or(1).saturating_sub(1) }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bounds(text: &str) -> Bounds {
        text.parse::<Verdict>().unwrap().into()
    }

    #[test]
    fn bounds_prove_their_own_verdict_and_what_follows_from_several() {
        for text in ["win", "loss", "draw", "win plies 3", "loss plies 8", "unknown", "unknown refuted 7"] {
            assert_eq!(bounds(text).verdict().to_string(), text);
        }
        let best = |moves: &[&str]| {
            Bounds::of_best(moves.iter().map(|text| bounds(text))).unwrap().verdict().to_string()
        };
        assert_eq!(best(&["win plies 5", "unknown refuted 4"]), "win plies 5");
        assert_eq!(best(&["win plies 5", "unknown refuted 2"]), "win");
        assert_eq!(best(&["loss plies 4", "loss"]), "loss");
        assert_eq!(best(&["draw", "unknown refuted 9", "unknown refuted 6"]), "unknown refuted 6");
        assert_eq!(bounds("unknown").and(bounds("loss plies 6").of_any_move()).verdict().to_string(), "loss");
    }
}
