//! What the tests of several modules work on.

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IteratorRandom};

use super::{Cell, Column, Game, Size, Variant};

/// Every line of four on a board.
pub fn every_line(size: Size) -> Vec<[Cell; 4]> {
    let (columns, rows) = (size.columns() as i32, size.rows() as i32);
    let mut lines = Vec::new();
    for (x, y) in (0..columns).flat_map(|x| (0..rows).map(move |y| (x, y))) {
        for (dx, dy) in [(0, 1), (1, 0), (1, 1), (1, -1)] {
            if x + 3 * dx < columns && (0..rows).contains(&(y + 3 * dy)) {
                let cell =
                    |i| Cell { column: Column::from_index((x + i * dx) as u8), row: (y + i * dy) as u32 };
                lines.push([0, 1, 2, 3].map(cell));
            }
        }
    }
    lines
}

/// Every position of some random games, the finished ones apart.
pub fn random_games(variant: Variant, size: &str, games: u64) -> Vec<Game> {
    let mut positions = Vec::new();
    for seed in 0..games {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut game = Game::new(variant, size.parse().unwrap());
        while let Some(mv) = game.legal_moves().choose(&mut rng) {
            positions.push(game.clone());
            game.play(mv).unwrap();
        }
    }
    positions
}
