//! Seeded games, and the rules asked plainly.

use fourfall::{Cell, Engine, Game, Level, Limits, Move, Player, Rules, Status, Strategy, Variant, silent};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IteratorRandom};

pub fn engine() -> Engine {
    let mut engine = Engine::new();
    engine.set_hash(64).unwrap();
    engine
}

/// Finished games between the lower levels.
pub fn played(variant: Variant, size: &str, count: u64) -> impl Iterator<Item = Game> {
    let (mut engine, size) = (Engine::new(), size.parse().unwrap());
    (1..=count).map(move |seed| {
        engine.set_seed(seed);
        let level = Strategy::Level(Level::new(1 + (seed % 6) as u8).unwrap());
        let mut game = Game::new(Rules::new(variant, size));
        while let Ok(choice) = engine.choose(&game, level, &Limits::new(), silent) {
            game.play(choice.mv).unwrap();
        }
        game
    })
}

/// Finished PopOut games that often go back to an earlier position, and avoid ending at once.
pub fn wandering(size: &str, count: u64) -> impl Iterator<Item = Game> {
    let size = size.parse().unwrap();
    (0..count).map(move |seed| {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let (mut game, mut seen) = (Game::new(Rules::new(Variant::PopOut, size)), Vec::new());
        while let Some(any) = game.legal_moves().choose(&mut random) {
            seen.push(*game.position());
            let goes_back = |&mv: &Move| seen.contains(after(&game, mv).position());
            let back = game.legal_moves().find(goes_back).filter(|_| random.random_ratio(3, 4));
            game.play(back.unwrap_or(any)).unwrap();
        }
        game
    })
}

/// The game as it stood before each of its moves.
pub fn stages(game: &Game) -> impl Iterator<Item = Game> + use<> {
    let mut game = game.clone();
    (0..game.played().len()).map(move |ply| {
        game.goto(ply).unwrap();
        game.clone()
    })
}

/// Whether some position has occurred twice.
pub fn has_repeated(game: &Game) -> bool {
    let positions: Vec<_> = stages(game).map(|stage| *stage.position()).chain([*game.position()]).collect();
    (1..positions.len()).any(|index| positions[..index].contains(&positions[index]))
}

pub fn after(game: &Game, mv: Move) -> Game {
    let mut next = game.clone();
    next.play(mv).unwrap();
    next
}

/// The cell of a drop, or the bottom cell of a pop.
pub fn landing(game: &Game, mv: Move) -> Cell {
    after(game, mv).played().last().unwrap().cell.unwrap()
}

/// The same discs with the other side to move. PopOut allows any counts, so it is a game of that variant.
pub fn passed(game: &Game) -> Game {
    let side = if game.position().turn() == Player::Red { "b" } else { "r" };
    let fen = format!("{} {side}", game.fen().split(' ').next().unwrap());
    Game::parse(&fen, game.rules().with_variant(Variant::PopOut)).unwrap()
}

/// Every line of the board, by counting along each direction.
pub fn lines(game: &Game) -> Vec<Vec<Cell>> {
    let (columns, rows) = (Vec::from_iter(game.size().each_column()), game.size().rows() as i32);
    let cell = |x: i32, y: i32| {
        Some(Cell { column: *columns.get(x as usize).filter(|_| (0..rows).contains(&y))?, row: y as u32 })
    };
    let length = game.rules().connect().get() as i32;
    let starts = (0..columns.len() as i32).flat_map(|x| (0..rows).map(move |y| (x, y)));
    let rays = starts.flat_map(|start| [(1, 0), (0, 1), (1, 1), (1, -1)].map(|step| (start, step)));
    rays.filter_map(|((x, y), (dx, dy))| {
        (0..length).map(|along| cell(x + along * dx, y + along * dy)).collect()
    })
    .collect()
}

/// Whether `cell` is empty, and a disc of `player` in it would complete a line.
pub fn completes(game: &Game, player: Player, cell: Cell) -> bool {
    let fits = |&each: &Cell| game.position().disc_at(each) == (each != cell).then_some(player);
    lines(game).iter().any(|line| line.contains(&cell) && line.iter().all(fits))
}

/// The moves with which the side to move wins within `plies`, by plain minimax.
pub fn winning_moves(game: &Game, plies: u32) -> Vec<Move> {
    let mover = game.position().turn();
    game.legal_moves().filter(|&mv| is_won(&mut after(game, mv), mover, plies - 1)).collect()
}

fn is_won(game: &mut Game, player: Player, plies: u32) -> bool {
    let Status::Turn(turn) = game.status() else { return game.status() == Status::Won(player) };
    let mut results = game.legal_moves().map(|mv| {
        game.play(mv).unwrap();
        let is_won = is_won(game, player, plies - 1);
        game.undo(1).unwrap();
        is_won
    });
    plies > 0 && if turn == player { results.any(|is_won| is_won) } else { results.all(|is_won| is_won) }
}
