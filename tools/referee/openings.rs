//! Where the games start.

mod balanced;
mod file;

use std::{collections::HashSet, iter, path::PathBuf, str::FromStr};

use balanced::Balanced;
use file::{FileError, OpeningFile};
use fourfall::{
    ColumnsFrom, Game, PositionKey, Reader, Rules, Size,
    internal::{Play, Playout, Quoted},
};

/// After this many known openings in a row, those of one length are taken to be used up.
const MAX_REPEATS: u32 = 1000;
/// The most openings that are drawn on trial, which delays the first game.
const MAX_TRIAL: usize = 20_000;

/// The value of `--openings`.
#[derive(Clone, Debug)]
pub enum Source {
    None,
    Random(u32),
    Balanced(u32),
    File(PathBuf),
}

pub enum Openings {
    None(Rules),
    File(OpeningFile),
    Shuffled(OpeningFile),
    Random(Rules, u32),
    Balanced(Rules, u32),
}

#[derive(Debug, thiserror::Error)]
pub enum OpeningsError {
    #[error("drawn openings have at most {most} plies on a {0} board", most = longest(*.0))]
    TooLong(Size),
    #[error("--shuffle needs a file of openings; the others come in a random order anyway")]
    NoFile,
    #[error("{path}: {1}", path = Quoted::path(.0))]
    File(PathBuf, FileError),
}

impl FromStr for Source {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let lower_case = text.to_ascii_lowercase();
        match lower_case.split_once(':').map(|(kind, plies)| (kind, plies.parse())) {
            Some(("random" | "balanced", Ok(0))) => Ok(Self::None),
            Some(("random" | "balanced", Err(_))) => {
                Err("write a number of plies, as in random:4 or balanced:4")
            }
            Some(("random", Ok(plies))) => Ok(Self::Random(plies)),
            Some(("balanced", Ok(plies))) => Ok(Self::Balanced(plies)),
            _ if lower_case == "none" => Ok(Self::None),
            _ => Ok(Self::File(text.into())),
        }
    }
}

impl Source {
    /// The openings, and the words by which a record recognises them.
    pub fn load(
        &self,
        rules: Rules,
        columns_from: ColumnsFrom,
        is_shuffled: bool,
    ) -> Result<(Openings, String), OpeningsError> {
        match *self {
            Self::File(ref path) => {
                let file = OpeningFile::open(path, Reader::new(rules).columns_from(columns_from));
                let labelled = file.and_then(|file| Ok((file.check(path, rules)?, file)));
                let (label, file) = labelled.map_err(|error| OpeningsError::File(path.clone(), error))?;
                Ok(if is_shuffled {
                    (Openings::Shuffled(file), label + ":shuffled")
                } else {
                    (Openings::File(file), label)
                })
            }
            _ if is_shuffled => Err(OpeningsError::NoFile),
            Self::Random(plies) | Self::Balanced(plies) if plies > longest(rules.size()) => {
                Err(OpeningsError::TooLong(rules.size()))
            }
            Self::None => Ok((Openings::None(rules), "none".into())),
            Self::Random(plies) => Ok((Openings::Random(rules, plies), format!("random:{plies}"))),
            Self::Balanced(plies) => Ok((Openings::Balanced(rules, plies), format!("balanced:{plies}"))),
        }
    }
}

impl Openings {
    /// An opening for each pair of games, without end. Random ones are made long enough for `expected` pairs at one
    /// length, since a longer opening may lead into the very game that a shorter one gave.
    pub fn stream(self, seed: u64, expected: usize) -> Box<dyn Iterator<Item = Game> + Send> {
        match self {
            Self::None(rules) => Box::new(iter::repeat(Game::new(rules))),
            Self::File(file) => Box::new(file.cycle()),
            Self::Shuffled(file) => Box::new(file.shuffled(seed)),
            Self::Balanced(rules, plies) => Box::new(
                (plies..=longest(rules.size()))
                    .cycle()
                    .flat_map(move |plies| Balanced::new(of_length(rules, plies, seed))),
            ),
            Self::Random(rules, plies) => {
                let longest = longest(rules.size());
                let suffices = |&plies: &u32| {
                    let mut trial = distinct(rules, plies, seed).take(expected.min(MAX_TRIAL));
                    trial.all(|game| game.played().len() <= plies as usize)
                };
                let plies = (plies..longest).find(suffices).unwrap_or(longest);
                Box::new(distinct(rules, plies, seed))
            }
        }
    }
}

fn longest(size: Size) -> u32 {
    size.cells() / 2
}

/// Openings of which no two reach the same position or its mirror image, until a small board has no more.
fn distinct(rules: Rules, shortest: u32, seed: u64) -> impl Iterator<Item = Game> {
    let mut openings = NewOpenings::new(rules, seed);
    let mut plies = shortest;
    iter::repeat_with(move || {
        loop {
            if let Some(game) = openings.next(plies) {
                return game;
            }
            plies += 1;
            if plies > longest(rules.size()) {
                (openings.seen, plies) = (HashSet::new(), shortest);
            }
        }
    })
}

/// The distinct openings of one length.
fn of_length(rules: Rules, plies: u32, seed: u64) -> impl Iterator<Item = Game> {
    let mut openings = NewOpenings::new(rules, seed);
    iter::from_fn(move || openings.next(plies)).fuse()
}

struct NewOpenings {
    rules: Rules,
    playout: Playout,
    seen: HashSet<PositionKey>,
}

impl NewOpenings {
    fn new(rules: Rules, seed: u64) -> Self {
        // Pops would only undo the variety.
        Self { rules, playout: Playout::new(Play::Drops, seed), seen: HashSet::new() }
    }

    fn next(&mut self, plies: u32) -> Option<Game> {
        let mut tries = (0..MAX_REPEATS).map(|_| self.playout.extend(Game::new(self.rules), plies));
        tries.find(|game| self.seen.insert(game.position().symmetric_key()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lengths(size: &str, plies: u32, count: usize) -> Vec<usize> {
        let games = distinct(Rules::default().with_size(size.parse().unwrap()), plies, 1).take(count);
        games.inspect(|game| assert!(!game.status().is_over())).map(|game| game.moves().len()).collect()
    }

    #[test]
    fn openings_grow_longer_when_the_short_ones_are_used_up() {
        // Up to mirror images, 7x6 has 4 positions after one ply and 25 after two.
        assert_eq!(lengths("7x6", 1, 30), [vec![1; 4], vec![2; 25], vec![3]].concat());
    }

    #[test]
    fn a_match_of_known_length_has_openings_of_one_length() {
        let (openings, _) = Source::Random(1).load(Rules::default(), ColumnsFrom::One, false).unwrap();
        assert!(openings.stream(1, 30).take(30).all(|game| game.played().len() == 3));
    }

    #[test]
    fn a_small_board_never_runs_out() {
        assert_eq!(lengths("4x4", 8, 3000), [8; 3000]);
    }
}
