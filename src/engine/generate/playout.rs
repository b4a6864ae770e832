//! Playing a game at random, without ending it.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};

use crate::{Game, Move, PositionKey, Status, Variant};

/// One move in so many is a pop, if there is one.
const MOVES_A_POP: u32 = 8;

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
    play: Play,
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
        let has_pops = game.variant() == Variant::PopOut && self.play != Play::Drops;
        let mut moves: Vec<_> =
            game.legal_moves().filter(|mv| has_pops || matches!(mv, Move::Drop(_))).collect();
        moves.shuffle(&mut self.random);
        let wants_pop = has_pops && self.random.random_ratio(1, MOVES_A_POP);
        moves.sort_by_key(|mv| matches!(mv, Move::Pop(_)) != wants_pop);
        moves.into_iter().any(|mv| {
            let is_played = game.play(mv).is_ok();
            let will_do =
                is_played && !(has_pops && path.contains(&game.position().key())) && self.allows(game);
            if is_played && !will_do {
                _ = game.undo(1);
            }
            will_do
        })
    }

    /// Whether a move may lead to the game's position.
    pub(super) fn allows(&self, game: &mut Game) -> bool {
        !(game.status().is_over() || self.play == Play::Careful && can_win(game))
    }
}

fn can_win(game: &mut Game) -> bool {
    let won = Status::Won(game.position().turn());
    game.legal_moves().any(|mv| game.play(mv).is_ok() && (game.status() == won) & game.undo(1).is_ok())
}
