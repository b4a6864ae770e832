//! What is proved about a position.

use std::{cmp::Ordering, fmt, str::FromStr};

use crate::{
    game::{Game, Player, Position, Size, Variant},
    sys::text::Quoted,
};

/// What is proved about a position, for the side to move.
///
/// `plies` counts from the position to the end of the game, the winner hurrying and the loser stalling. It is
/// `None` when only the outcome was proved.
///
/// The greater verdict is the one that the side to move would rather have: the quickest win, an open game, a draw,
/// the slowest loss. An end of unknown length counts as slower than any other.
///
/// ```
/// use fourfall::Verdict;
///
/// let quick: Verdict = "win plies 3".parse()?;
/// assert!(quick > Verdict::Win { plies: Some(9) } && Verdict::Draw > Verdict::Loss { plies: None });
/// assert_eq!(quick.to_string(), "win plies 3");
/// # Ok::<(), fourfall::ParseVerdictError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// The side to move can force a win.
    Win {
        /// The length of the game from here.
        plies: Option<u32>,
    },
    /// The other side can force a win.
    Loss {
        /// The length of the game from here.
        plies: Option<u32>,
    },
    /// Neither side can force a win.
    Draw,
    /// A limit came before the proof.
    Unknown {
        /// Neither side can force a win within this many plies.
        refuted: u32,
    },
}

impl Verdict {
    /// The verdict on the move that ended `game`, for the side that made it.
    pub(crate) fn on_last_move(game: &Game) -> Option<Self> {
        let position = game.position();
        game.status().is_over().then(|| Self::of_last_move(position.turn().opponent(), position.winner()))
    }

    /// The same from who made it, and who has won.
    pub(crate) fn of_last_move(mover: Player, winner: Option<Player>) -> Self {
        let plies = Some(1);
        winner.map_or(
            Self::Draw,
            |winner| if winner == mover { Self::Win { plies } } else { Self::Loss { plies } },
        )
    }

    /// The verdict on a game that is won in so many plies. The winner makes the last move.
    pub(crate) fn after_plies(plies: u32) -> Self {
        if plies % 2 == 1 { Self::Win { plies: Some(plies) } } else { Self::Loss { plies: Some(plies) } }
    }

    /// The verdict that a classic score stands for, in a position of `discs` discs.
    pub(crate) fn of_score(score: i32, size: Size, discs: u32) -> Self {
        let plies = Some(plies_of_score(score, size, discs));
        match score {
            0 => Self::Draw,
            1.. => Self::Win { plies },
            _ => Self::Loss { plies },
        }
    }

    /// Whether the outcome is known.
    pub fn is_proved(self) -> bool {
        !matches!(self, Self::Unknown { .. })
    }

    /// Whether more search has nothing to add.
    pub fn is_exact(self) -> bool {
        matches!(self, Self::Win { plies: Some(_) } | Self::Loss { plies: Some(_) } | Self::Draw)
    }

    /// The length of a won or lost game, if that is known.
    pub fn plies(self) -> Option<u32> {
        match self {
            Self::Win { plies } | Self::Loss { plies } => plies,
            Self::Draw | Self::Unknown { .. } => None,
        }
    }

    /// Whether this says more than `known`, an earlier verdict on the same position.
    pub(crate) fn improves_on(self, known: Self) -> bool {
        match (self, known) {
            (Self::Unknown { refuted: new }, Self::Unknown { refuted: known }) => new > known,
            _ => self.is_proved() && !known.is_proved() || self.is_exact() && !known.is_exact(),
        }
    }

    /// Whether a search of `depth` plies may report this.
    pub(crate) fn is_within(self, depth: u32) -> bool {
        self.plies().is_none_or(|plies| plies <= depth)
    }

    /// The outcome alone.
    pub fn without_length(self) -> Self {
        match self {
            Self::Win { .. } => Self::Win { plies: None },
            Self::Loss { .. } => Self::Loss { plies: None },
            _ => self,
        }
    }

    /// The verdict on the move that led to this position, for the side that made it.
    pub fn one_ply_earlier(self) -> Self {
        match self {
            Self::Win { plies } => Self::Loss { plies: plies.map(|plies| plies.saturating_add(1)) },
            Self::Loss { plies } => Self::Win { plies: plies.map(|plies| plies.saturating_add(1)) },
            Self::Draw => Self::Draw,
            Self::Unknown { refuted } => Self::Unknown { refuted: refuted.saturating_add(1) },
        }
    }

    /// The verdict after `played` plies of best play.
    pub(crate) fn later(self, played: u32) -> Self {
        let plies = self.plies().map(|plies| plies.saturating_sub(played));
        match (self, played % 2) {
            (Self::Win { .. }, 0) | (Self::Loss { .. }, 1) => Self::Win { plies },
            (Self::Win { .. } | Self::Loss { .. }, _) => Self::Loss { plies },
            _ => self,
        }
    }

    /// How many more moves the winner makes, if that is known. A win in 5 plies is a win in 3 moves, and a loss in 4 plies a loss in 2.
    pub fn moves_to_end(self) -> Option<u32> {
        self.plies().map(moves_of_winner)
    }

    /// The verdict as one number, above 0 for a win and 0 for a draw. It is `None` unless the verdict is exact. `position` is the
    /// one that the verdict is about.
    ///
    /// In classic it is the score of published test sets: one more than the discs that the winner has left. In PopOut, where discs
    /// never run out, it is the plies to the end.
    pub fn score(self, position: &Position) -> Option<i32> {
        let for_winner = |plies: u32| match position.rules().variant() {
            Variant::Classic => winners_score(position.size(), position.discs().saturating_add(plies)),
            Variant::PopOut => plies.try_into().unwrap_or(i32::MAX),
        };
        match self {
            Self::Win { plies } => plies.map(for_winner),
            Self::Loss { plies } => plies.map(|plies| -for_winner(plies)),
            Self::Draw => Some(0),
            Self::Unknown { .. } => None,
        }
    }
}

/// The winner's own moves in a game that lasts `plies` more.
pub fn moves_of_winner(plies: u32) -> u32 {
    plies.div_ceil(2)
}

/// The winner's score when a classic game ends with `discs` on the board. No room for that many is a draw.
#[inline(always)]
pub fn winners_score(size: Size, discs: u32) -> i32 {
    ((size.cells() + 2).saturating_sub(discs) / 2) as i32
}

/// How long a classic game with a score other than 0 lasts. The winner makes the last move.
#[inline(always)]
pub fn plies_of_score(score: i32, size: Size, discs: u32) -> u32 {
    let latest = (size.cells() + 2).saturating_sub(2 * score.unsigned_abs() + discs);
    latest.saturating_sub(u32::from((latest % 2 == 1) != (score > 0)))
}

impl Ord for Verdict {
    fn cmp(&self, other: &Self) -> Ordering {
        let length = |plies: Option<u32>| plies.map_or(i64::MAX, i64::from);
        let rank = |verdict| match verdict {
            Self::Loss { plies } => (0, length(plies)),
            Self::Draw => (1, 0),
            Self::Unknown { refuted } => (2, refuted.into()),
            Self::Win { plies } => (3, -length(plies)),
        };
        rank(*self).cmp(&rank(*other))
    }
}

impl PartialOrd for Verdict {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Such as `win plies 5`, `loss`, `draw` or `unknown refuted 8`.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Win { .. } => f.write_str("win"),
            Self::Loss { .. } => f.write_str("loss"),
            Self::Draw => f.write_str("draw"),
            Self::Unknown { refuted: 0 } => f.write_str("unknown"),
            Self::Unknown { refuted } => write!(f, "unknown refuted {refuted}"),
        }?;
        self.plies().map_or(Ok(()), |plies| write!(f, " plies {plies}"))
    }
}

/// Text that is no verdict.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is not a verdict; write for example win plies 5, loss, draw or unknown")]
pub struct ParseVerdictError(Quoted);

/// Reads a verdict as it displays or as the protocol writes it, where a `score` or `cp` is passed over.
impl FromStr for Verdict {
    type Err = ParseVerdictError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let read = || {
            let mut words = text.split_whitespace();
            let mut verdict = match words.next()? {
                "win" => Self::Win { plies: None },
                "loss" => Self::Loss { plies: None },
                "draw" => Self::Draw,
                "unknown" => Self::Unknown { refuted: 0 },
                _ => return None,
            };
            while let Some(name) = words.next() {
                let number = words.next()?;
                match (name, &mut verdict) {
                    ("plies", Self::Win { plies } | Self::Loss { plies }) => {
                        *plies = Some(number.parse().ok()?)
                    }
                    ("refuted", Self::Unknown { refuted }) => *refuted = number.parse().ok()?,
                    ("score" | "cp", _) => _ = number.parse::<i32>().ok()?,
                    _ => return None,
                }
            }
            Some(verdict)
        };
        read().ok_or_else(|| ParseVerdictError(Quoted::new(text)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn verdicts_sort_from_the_quickest_loss_to_the_quickest_win_and_read_back() {
        let texts = [
            "loss plies 2",
            "loss plies 40",
            "loss",
            "draw",
            "unknown",
            "unknown refuted 6",
            "win",
            "win plies 41",
            "win plies 1",
        ];
        let verdicts = texts.map(|text| text.parse::<Verdict>().unwrap());
        assert!(verdicts.is_sorted_by(|one, next| one < next));
        assert_eq!(verdicts.map(|verdict| verdict.to_string()), texts);
        assert_eq!("loss plies 2 score -5".parse(), Ok(verdicts[0]));
        assert!(["", "draw plies 2", "win plies", "won"].iter().all(|text| text.parse::<Verdict>().is_err()));
    }
}
