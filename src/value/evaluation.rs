//! What a search thinks of a position.

use crate::sys::operators;

/// A heuristic's guess, or a forced end of the game, for one side. Greater is better: a quicker win, a slower loss.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Evaluation(pub i16);

impl Evaluation {
    /// No guess is further from zero, which leaves the scores beyond to wins and losses.
    pub const MAX_CP: i32 = 20_000;
    pub const DRAW: Self = Self(0);
    /// Better than any position.
    pub const INFINITE: Self = Self(Self::WIN + 1);
    const WIN: i16 = 30_000;

    #[inline(always)]
    pub fn from_cp(cp: i32) -> Self {
        Self(cp.clamp(-Self::MAX_CP, Self::MAX_CP) as i16)
    }

    /// A win that ends the game `plies` after the position searched. Negate it for a loss.
    #[inline(always)]
    pub fn win_in(plies: u32) -> Self {
        Self(Self::WIN - plies as i16)
    }

    /// The score as a heuristic's number, of which a win or a loss is the most extreme.
    pub fn cp(self) -> i32 {
        Self::from_cp(self.0.into()).0.into()
    }

    #[inline(always)]
    pub fn is_win(self) -> bool {
        i32::from(self.0) > Self::MAX_CP
    }

    #[inline(always)]
    pub fn is_loss(self) -> bool {
        (-self).is_win()
    }

    /// The plies until a forced win or loss.
    pub fn plies(self) -> Option<u32> {
        (self.is_win() || self.is_loss()).then(|| (Self::WIN - self.0.abs()) as u32)
    }

    /// A guess that is `cp` better. A forced end stays as it is.
    pub fn plus(self, cp: i32) -> Self {
        if self.winner() == 0 { Self::from_cp(self.cp() + cp) } else { self }
    }

    /// The same score with a forced end counted from a position `ply` plies below the root.
    #[inline(always)]
    pub fn counted_from(self, ply: u32) -> Self {
        Self(self.0 + self.winner() * ply as i16)
    }

    /// The reverse of [`Self::counted_from`].
    #[inline(always)]
    pub fn counted_from_root(self, ply: u32) -> Self {
        Self(self.0 - self.winner() * ply as i16)
    }

    #[inline(always)]
    fn winner(self) -> i16 {
        i16::from(self.is_win()) - i16::from(self.is_loss())
    }

    /// The least score that is better.
    #[inline(always)]
    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

operators!([] Evaluation: Neg neg |score| Self(-score.0););

/// The scores that matter at a node: the side to move has `alpha` elsewhere, and the other side can hold it to `beta`.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub alpha: Evaluation,
    pub beta: Evaluation,
}

impl Window {
    pub const WHOLE: Self = Self { alpha: Evaluation(-Evaluation::INFINITE.0), beta: Evaluation::INFINITE };

    /// The window that only asks whether a score beats `alpha`.
    #[inline(always)]
    pub fn null(alpha: Evaluation) -> Self {
        Self { alpha, beta: alpha.next() }
    }

    /// The scores less than `width` from `centre`, which is no forced end.
    pub fn around(centre: Evaluation, width: i32) -> Self {
        Self {
            alpha: Evaluation::from_cp(centre.cp() - width),
            beta: Evaluation::from_cp(centre.cp() + width),
        }
    }

    #[inline(always)]
    pub fn is_null(self) -> bool {
        self.beta == self.alpha.next()
    }

    #[inline(always)]
    pub fn holds(self, score: Evaluation) -> bool {
        self.alpha < score && score < self.beta
    }
}

// The same window as the other side sees it.
operators!([] Window: Neg neg |window| Self { alpha: -window.beta, beta: -window.alpha };);

/// How a score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    AtMost,
    AtLeast,
    Exact,
}

impl Bound {
    /// What a search in `window` has shown by returning `score`.
    #[inline(always)]
    pub fn of(score: Evaluation, window: Window) -> Self {
        if score <= window.alpha {
            Self::AtMost
        } else if score >= window.beta {
            Self::AtLeast
        } else {
            Self::Exact
        }
    }
}
