//! Playing a game at random, or between levels.

use std::collections::HashSet;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};

use crate::{Engine, Game, Level, Limits, Move, PositionKey, Strategy, silent};

/// One move in so many is a pop, if there is one.
const MOVES_A_POP: u32 = 8;
/// A game between levels starts with so many random moves, and one later move in `MOVES_A_SLIP` is random too.
const RANDOM_PLIES: usize = 2;
const MOVES_A_SLIP: u32 = 20;

/// Which moves a [`Playout`] chooses among. None ends the game or leads back to one of its positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Play {
    /// All of those.
    Any,
    /// Those after which the other side cannot win at once.
    Careful,
    /// Drops alone.
    Drops,
}

/// A seeded source of random moves.
pub struct Playout {
    pub(crate) random: Xoshiro256PlusPlus,
    pub(super) play: Play,
}

impl Playout {
    /// The same seed gives the same moves.
    pub fn new(play: Play, seed: u64) -> Self {
        Self { random: Xoshiro256PlusPlus::seed_from_u64(seed), play }
    }

    /// The game after so many more moves, or after fewer if no move will do.
    pub fn extend(&mut self, mut game: Game, plies: u32) -> Game {
        (0..plies).for_each(|_| _ = self.step(&mut game, &[]));
        game
    }

    /// A game with so many discs. Where no move will do, it takes back a few, and gives up after a few times.
    pub(super) fn fill(&mut self, mut game: Game, discs: u32) -> Option<Game> {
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

    /// Makes a move that leads to no position of `path`, if one will do.
    fn step(&mut self, game: &mut Game, path: &[PositionKey]) -> bool {
        let has_pops = game.variant().has_pops() && self.play != Play::Drops;
        let mut moves: Vec<_> =
            game.legal_moves().filter(|mv| has_pops || matches!(mv, Move::Drop(_))).collect();
        moves.shuffle(&mut self.random);
        let wants_pop = has_pops && self.random.random_ratio(1, MOVES_A_POP);
        moves.sort_by_key(|mv| matches!(mv, Move::Pop(_)) != wants_pop);
        moves.into_iter().any(|mv| {
            let is_played = game.play(mv).is_ok();
            let will_do =
                is_played && !(has_pops && path.contains(&game.position().key())) && self.play.allows(game);
            if is_played && !will_do {
                _ = game.undo(1);
            }
            will_do
        })
    }

    /// Plays a game between two of `levels`, and shows `visit` each position until that returns `false`. It ends before a
    /// repetition, which would be a part of the position that the board does not show.
    pub(crate) fn between_levels(
        &mut self,
        mut game: Game,
        levels: &[Level],
        engine: &mut Engine,
        mut visit: impl FnMut(&mut Game) -> bool,
    ) {
        let sides = [(); 2].map(|()| levels[self.random.random_range(0..levels.len() as u32) as usize]);
        engine.set_seed(self.random.random::<u64>() | 1);
        let mut path = HashSet::new();
        while !game.status().is_over() && path.insert(game.position().key()) && visit(&mut game) {
            let ply = game.moves().len();
            if ply < RANDOM_PLIES || self.random.random_ratio(1, MOVES_A_SLIP) {
                game = self.extend(game, 1);
            } else if let Ok(choice) =
                engine.choose(&game, Strategy::Level(sides[ply % 2]), &Limits::new(), silent)
            {
                _ = game.play(choice.mv);
            }
        }
    }
}

impl Play {
    /// Whether a move may lead to the game's position.
    pub(super) fn allows(self, game: &Game) -> bool {
        !(game.status().is_over() || self == Self::Careful && game.position().wins_at_once())
    }
}
