//! Positions from games between careless players.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IteratorRandom};

use crate::{
    eval::Heuristic,
    game::{Game, Move, Rules, Size, Variant},
    search::minimax::{SearchRequest, Searcher},
    sys::time::Budget,
};

/// An endless series of 7x6 games in progress, in which neither side wins within two plies.
///
/// The players use `lines`, so the series does not change when `threat` gets new weights.
pub struct QuietPositions {
    variant: Variant,
    plies: std::ops::RangeInclusive<u32>,
    rng: Xoshiro256PlusPlus,
    searcher: Searcher,
}

impl QuietPositions {
    /// Games with a number of moves drawn from `plies`.
    pub fn new(variant: Variant, plies: std::ops::RangeInclusive<u32>, seed: u64) -> Self {
        Self { variant, plies, rng: Xoshiro256PlusPlus::seed_from_u64(seed), searcher: Searcher::default() }
    }

    /// A game of so many moves, unless one side wins first.
    fn play(&mut self, plies: u32) -> Option<Game> {
        let mut game = Game::new(Rules::new(self.variant, Size::STANDARD));
        // A search meets both sensible positions and senseless ones at its horizon.
        let carelessness = self.rng.random_range(0.2..1.0);
        for _ in 0..plies {
            let careless = self.rng.random_bool(carelessness);
            let whim = game.legal_moves().choose(&mut self.rng).filter(|_| careless);
            let mv = whim
                .and_then(|mv| self.open_move(&game, vec![mv]))
                .or_else(|| self.open_move(&game, vec![]))?;
            game.play(mv).ok()?;
        }
        self.open_move(&game, vec![]).map(|_| game)
    }

    /// The best of `moves`, or of all if there are none, unless it wins or loses within two plies.
    fn open_move(&mut self, game: &Game, moves: Vec<Move>) -> Option<Move> {
        let request = SearchRequest {
            depth: Some(2),
            heuristic: Heuristic::Lines,
            moves,
            ..SearchRequest::new(Budget::unlimited())
        };
        let report = self.searcher.search(game, &request, &mut |_| ())?;
        report.score.plies().is_none().then(|| report.best())
    }
}

impl Iterator for QuietPositions {
    type Item = Game;

    fn next(&mut self) -> Option<Game> {
        let plies = self.rng.random_range(self.plies.clone());
        std::iter::repeat_with(|| self.play(plies)).flatten().next()
    }
}
