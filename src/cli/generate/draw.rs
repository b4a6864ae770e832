//! Drawing distinct positions at random.

use std::{collections::HashSet, fmt, str::FromStr};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};

use crate::{Game, Move, PositionKey, Size, Status, Variant};

/// After this many tries in a row that give nothing new, a number of discs is taken to be used up.
const MOST_TRIES: u32 = 20_000;
/// One move in so many is a pop, if there is one.
const MOVES_A_POP: u32 = 8;

/// A range of numbers of discs, with both ends.
#[derive(Clone, Copy, Debug)]
pub struct Discs {
    fewest: u32,
    most: u32,
}

impl Discs {
    /// From where proofs are quick, to a little before the board is full.
    pub fn usual(size: Size) -> Self {
        Self { fewest: size.cells().saturating_sub(36).max(4), most: size.cells() - 4 }
    }
}

impl FromStr for Discs {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (fewest, most) =
            ["..=", "..", "-"].iter().find_map(|mark| text.split_once(mark)).unwrap_or((text, text));
        match (fewest.trim().parse(), most.trim().parse()) {
            (Ok(fewest), Ok(most)) if fewest <= most => Ok(Self { fewest, most }),
            _ => Err("write the fewest and the most, as in 8..20, or one number"),
        }
    }
}

impl fmt::Display for Discs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}..{}", self.fewest, self.most)
    }
}

/// Unfinished games that end in different positions, until there are no more.
pub struct Draw {
    empty: Game,
    /// The numbers of discs that are not used up.
    counts: Vec<u32>,
    /// No move lets the other side win at once.
    is_careful: bool,
    random: Xoshiro256PlusPlus,
    seen: HashSet<PositionKey>,
}

impl Draw {
    pub fn new(empty: Game, discs: Discs, is_careful: bool, seed: u64) -> Result<Self, String> {
        let size = empty.size();
        let most = size.cells() - u32::from(empty.variant() == Variant::Classic);
        if discs.fewest > most {
            return Err(format!("an unfinished game on {size} has at most {most} discs; lower --discs"));
        }
        let counts = (discs.fewest..=discs.most.min(most)).collect();
        Ok(Self {
            empty,
            counts,
            is_careful,
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
            seen: HashSet::new(),
        })
    }

    /// `None` if the game comes to a point where no move will do. It then takes back a few, a few times.
    fn play_to(&mut self, discs: u32) -> Option<Game> {
        let mut game = self.empty.clone();
        let mut path = vec![game.position().key()];
        for _ in 0..16 * discs {
            if game.position().discs() == discs {
                break;
            }
            if self.step(&mut game, &path) {
                path.push(game.position().key());
            } else {
                let back = self.random.random_range(1..=8).min(game.moves().len());
                game.undo(back).ok()?;
                path.truncate(path.len() - back);
            }
        }
        (game.position().discs() == discs).then_some(game)
    }

    /// Makes a move that neither ends the game nor leads back to one of its positions, if there is one.
    fn step(&mut self, game: &mut Game, path: &[PositionKey]) -> bool {
        let mut moves: Vec<_> = game.legal_moves().collect();
        moves.shuffle(&mut self.random);
        let wants_pop = game.variant() == Variant::PopOut && self.random.random_ratio(1, MOVES_A_POP);
        moves.sort_by_key(|mv| matches!(mv, Move::Pop(_)) != wants_pop);
        moves.into_iter().any(|mv| {
            let is_played = game.play(mv).is_ok();
            let is_new = game.variant() == Variant::Classic || !path.contains(&game.position().key());
            let will_do =
                is_played && is_new && !game.status().is_over() && !(self.is_careful && can_win(game));
            if is_played && !will_do {
                _ = game.undo(1);
            }
            will_do
        })
    }
}

fn can_win(game: &mut Game) -> bool {
    let won = Status::Won(game.position().turn());
    game.legal_moves().any(|mv| game.play(mv).is_ok() && (game.status() == won) & game.undo(1).is_ok())
}

impl Iterator for Draw {
    type Item = Game;

    fn next(&mut self) -> Option<Game> {
        while !self.counts.is_empty() {
            let index = self.random.random_range(0..self.counts.len() as u32) as usize;
            for _ in 0..MOST_TRIES {
                let game = self.play_to(self.counts[index]);
                if let Some(game) = game.filter(|game| self.seen.insert(game.position().key())) {
                    return Some(game);
                }
            }
            self.counts.remove(index);
        }
        None
    }
}
