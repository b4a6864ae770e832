//! Where the games start.

mod file;

use std::{collections::HashSet, iter, path::PathBuf, str::FromStr};

use file::{FileError, OpeningFile};
use fourfall::{ColumnsFrom, Game, Move, Reader, Size, Variant, internal::Quoted};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};

/// After this many known openings in a row, those of one length are taken to be used up.
const MAX_REPEATS: u32 = 1000;
/// The most openings that are drawn on trial, which delays the first game.
const MAX_TRIAL: usize = 20_000;

/// The value of `--openings`.
#[derive(Clone, Debug)]
pub enum Source {
    None,
    Random(u32),
    File(PathBuf),
}

pub enum Openings {
    None(Box<Game>),
    File(OpeningFile),
    Random { empty: Box<Game>, plies: u32 },
}

#[derive(Debug, thiserror::Error)]
pub enum OpeningsError {
    #[error("random openings have at most {most} plies on a {0} board", most = longest(*.0))]
    TooLong(Size),
    #[error("{path}: {1}", path = Quoted::path(.0))]
    File(PathBuf, FileError),
}

impl FromStr for Source {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let lower_case = text.to_ascii_lowercase();
        match lower_case.strip_prefix("random:").map(str::parse) {
            Some(Ok(0)) => Ok(Self::None),
            Some(Ok(plies)) => Ok(Self::Random(plies)),
            Some(Err(_)) => Err("write a number of plies, as in random:4"),
            None if lower_case == "none" => Ok(Self::None),
            None => Ok(Self::File(text.into())),
        }
    }
}

impl Source {
    /// The openings, and the words by which a record recognises them.
    pub fn load(
        &self,
        columns_from: ColumnsFrom,
        variant: Variant,
        size: Size,
    ) -> Result<(Openings, String), OpeningsError> {
        let empty = Game::new(variant, size);
        match *self {
            Self::None => Ok((Openings::None(empty.into()), "none".into())),
            Self::Random(plies) if plies > longest(size) => Err(OpeningsError::TooLong(size)),
            Self::Random(plies) => {
                Ok((Openings::Random { empty: empty.into(), plies }, format!("random:{plies}")))
            }
            Self::File(ref path) => {
                let file = OpeningFile::open(path, Reader::new(variant, size).columns_from(columns_from));
                let labelled = file.and_then(|file| Ok((file.check(path, variant)?, file)));
                let (label, file) = labelled.map_err(|error| OpeningsError::File(path.clone(), error))?;
                Ok((Openings::File(file), label))
            }
        }
    }
}

impl Openings {
    /// An opening for each pair of games, without end. Random ones are made long enough for `expected` pairs at one
    /// length, since a longer opening may lead into the very game that a shorter one gave.
    pub fn stream(self, seed: u64, expected: usize) -> Box<dyn Iterator<Item = Game> + Send> {
        match self {
            Self::None(empty) => Box::new(iter::repeat(*empty)),
            Self::File(file) => Box::new(file.cycle()),
            Self::Random { empty, plies } => {
                let longest = longest(empty.size());
                let suffices = |&plies: &u32| {
                    let mut trial = distinct(Game::clone(&empty), plies, seed).take(expected.min(MAX_TRIAL));
                    trial.all(|game| game.played().len() <= plies as usize)
                };
                let plies = (plies..longest).find(suffices).unwrap_or(longest);
                Box::new(distinct(*empty, plies, seed))
            }
        }
    }
}

fn longest(size: Size) -> u32 {
    size.cells() / 2
}

/// Openings of which no two reach the same position or its mirror image, until a small board has no more.
fn distinct(empty: Game, shortest: u32, seed: u64) -> impl Iterator<Item = Game> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let (mut seen, mut plies) = (HashSet::new(), shortest);
    iter::repeat_with(move || {
        loop {
            let mut tries = (0..MAX_REPEATS).map(|_| random_drops(empty.clone(), plies, &mut random));
            if let Some(game) = tries.find(|game| seen.insert(game.position().symmetric_key())) {
                return game;
            }
            plies += 1;
            if plies > longest(empty.size()) {
                (seen, plies) = (HashSet::new(), shortest);
            }
        }
    })
}

/// Plays drops that do not end the game. Pops would only undo the variety.
fn random_drops(mut game: Game, plies: u32, random: &mut Xoshiro256PlusPlus) -> Game {
    for _ in 0..plies {
        let mut drops: Vec<_> = game.legal_moves().filter(|mv| matches!(mv, Move::Drop(_))).collect();
        drops.shuffle(random);
        for drop in drops {
            if game.play(drop).is_ok() && !game.status().is_over() {
                break;
            }
            _ = game.undo(1);
        }
    }
    game
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lengths(size: &str, plies: u32, count: usize) -> Vec<usize> {
        let games = distinct(Game::new(Variant::Classic, size.parse().unwrap()), plies, 1).take(count);
        games.inspect(|game| assert!(!game.status().is_over())).map(|game| game.moves().len()).collect()
    }

    #[test]
    fn openings_grow_longer_when_the_short_ones_are_used_up() {
        // Up to mirror images, 7x6 has 4 positions after one ply and 25 after two.
        assert_eq!(lengths("7x6", 1, 30), [vec![1; 4], vec![2; 25], vec![3]].concat());
    }

    #[test]
    fn a_match_of_known_length_has_openings_of_one_length() {
        let (openings, _) =
            Source::Random(1).load(ColumnsFrom::One, Variant::Classic, Size::STANDARD).unwrap();
        assert!(openings.stream(1, 30).take(30).all(|game| game.played().len() == 3));
    }

    #[test]
    fn a_small_board_never_runs_out() {
        assert_eq!(lengths("4x4", 8, 3000), [8; 3000]);
    }
}
