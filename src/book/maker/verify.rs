//! Solving a book's positions again.

use std::time::{Duration, Instant};

use rand::{
    SeedableRng,
    rngs::Xoshiro256PlusPlus,
    seq::{IteratorRandom, SliceRandom},
};

use super::Prover;
use crate::{
    book::Book,
    game::Position,
    sys::time::{Budget, fresh_seed},
    value::Verdict,
};

/// More than any reasonable time gets through.
const MOST_SAMPLED: usize = 1_000_000;
/// One position gets this part of the time at most.
const POSITIONS_AT_LEAST: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verified {
    pub positions: usize,
    pub confirmed: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the book is wrong about {fen}: it says {listed}, and the solver finds {found}")]
pub struct Contradiction {
    fen: String,
    listed: Verdict,
    found: Verdict,
}

/// Solves positions of `book` in a random order, until all are done or `time` is up.
pub fn verify(book: &Book, prove: &Prover, time: Duration) -> Result<Verified, Contradiction> {
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(fresh_seed());
    let mut verified = Verified { positions: 0, confirmed: 0 };
    let proved = book.entries().filter_map(|(key, entry)| Some((key, entry.verdict()?)));
    let mut sample = proved.inspect(|_| verified.positions += 1).sample(random, MOST_SAMPLED);
    sample.shuffle(random);

    let started = Instant::now();
    let games =
        sample.into_iter().filter_map(|(key, listed)| Some((Position::from_key(book.rules(), key)?, listed)));
    for (position, listed) in games.take_while(|_| started.elapsed() < time) {
        let (found, _) =
            prove(position, Budget { time: Some(time / POSITIONS_AT_LEAST), ..Budget::unlimited() });
        let is_possible = match found {
            _ if found.is_exact() => found == listed,
            Verdict::Unknown { refuted } => listed.plies().is_none_or(|plies| plies > refuted),
            outcome => outcome == listed.without_length(),
        };
        if !is_possible {
            return Err(Contradiction { fen: position.to_string(), listed, found });
        }
        verified.confirmed += usize::from(found.is_exact());
    }
    Ok(verified)
}
