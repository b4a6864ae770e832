//! An engine's time: a fixed amount for each move, or a clock.

use std::{num::NonZeroU32, time::Duration};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TimeControl {
    PerMove(Duration),
    Clock(Clock),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clock {
    pub left: Duration,
    pub increment: Duration,
    period: Option<Period>,
}

/// So much more time after every so many of a player's own moves.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Period {
    moves: NonZeroU32,
    time: Duration,
    made: u32,
}

impl Clock {
    /// Reads `[MOVES/][MINUTES:]SECONDS[+INCREMENT]`, as fastchess and Cute Chess do.
    pub fn parse(text: &str) -> Option<Self> {
        let (moves, text) = match text.split_once('/') {
            Some((moves, rest)) => (Some(moves.trim().parse().ok()?), rest),
            None => (None, text),
        };
        let (time, increment) = text.split_once('+').unwrap_or((text, "0"));
        let (minutes, time) = time.split_once(':').unwrap_or(("0", time));
        let time = seconds(minutes)?.checked_mul(60)?.checked_add(seconds(time)?)?;
        let increment = seconds(increment)?;
        // With nothing but an increment, the first move gets one too.
        let left = if time.is_zero() { increment } else { time };
        let period = moves.map(|moves| Period { moves, time, made: 0 });
        (left.as_millis() > 0).then_some(Self { left, increment, period })
    }

    /// The moves, the next one included, until the period ends.
    pub fn moves_to_go(self) -> Option<u32> {
        self.period.map(|period| period.moves.get() - period.made)
    }

    /// Accounts for a move that took `time`.
    pub fn press(&mut self, time: Duration) {
        self.left = self.left.saturating_sub(time).saturating_add(self.increment);
        if let Some(period) = &mut self.period {
            period.made = (period.made + 1) % period.moves;
            if period.made == 0 {
                self.left = self.left.saturating_add(period.time);
            }
        }
    }
}

fn seconds(text: &str) -> Option<Duration> {
    let text = text.trim();
    Duration::try_from_secs_f64(text.strip_suffix('s').unwrap_or(text).parse().ok()?).ok()
}
