//! What the tests of several modules work on.

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IteratorRandom};

use super::{Cell, Column, Connect, Game, Rules, Variant};

/// The rules for each of `sizes` with each length of line.
pub fn every_length(variant: Variant, sizes: &[&str]) -> Vec<Rules> {
    let fours = sizes.iter().map(|size| Rules::new(variant, size.parse().unwrap()));
    fours.flat_map(|rules| Connect::ALL.map(|connect| rules.with_connect(connect))).collect()
}

/// Every line on a board.
pub fn every_line(rules: Rules) -> Vec<Vec<Cell>> {
    let (size, last) = (rules.size(), rules.connect().get() as i32 - 1);
    let (columns, rows) = (size.columns() as i32, size.rows() as i32);
    let mut lines = Vec::new();
    for (x, y) in (0..columns).flat_map(|x| (0..rows).map(move |y| (x, y))) {
        for (dx, dy) in [(0, 1), (1, 0), (1, 1), (1, -1)] {
            if x + last * dx < columns && (0..rows).contains(&(y + last * dy)) {
                let cell =
                    |i| Cell { column: Column::from_index((x + i * dx) as u8), row: (y + i * dy) as u32 };
                lines.push((0..=last).map(cell).collect());
            }
        }
    }
    lines
}

/// Every position of some random games, the finished ones apart.
pub fn random_games(variant: Variant, size: &str, games: u64) -> Vec<Game> {
    random_games_of(Rules::new(variant, size.parse().unwrap()), games)
}

/// The same under any rules.
pub fn random_games_of(rules: Rules, games: u64) -> Vec<Game> {
    let mut positions = Vec::new();
    for seed in 0..games {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut game = Game::new(rules);
        while let Some(mv) = game.legal_moves().choose(&mut rng) {
            positions.push(game.clone());
            game.play(mv).unwrap();
        }
    }
    positions
}

/// The game after some moves, under rules such as `popout 7x6`.
pub fn game(rules: &str, moves: &str) -> Game {
    Game::parse(moves, rules.parse().unwrap()).unwrap()
}
