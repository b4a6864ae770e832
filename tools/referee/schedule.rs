//! The games to play. Each depends only on the settings and its number, so that a run can be resumed.

use fourfall::Game;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{
    openings::Openings,
    settings::{Settings, Slot},
};

/// One game to play.
pub struct Fixture {
    pub number: u32,
    pub slot: Slot,
    pub game: Game,
    /// How many of its moves are an opening's, which nobody can take back.
    pub opening: usize,
    pub seed: u64,
}

/// The games in order. Those of a match go on past its last, for rematches.
pub fn fixtures(openings: Openings, settings: Settings) -> impl Iterator<Item = Fixture> + Send {
    let mut seeds = Xoshiro256PlusPlus::seed_from_u64(settings.seed);
    // A sequential test usually ends long before its last game.
    let rounds = if settings.sprt.is_some() { 1 } else { settings.games.div_ceil(2) as usize };
    let mut openings = (0..).zip(openings.stream(seeds.random(), rounds)).peekable();
    (1..=u32::MAX).map_while(move |number| {
        let slot = settings.slot(number)?;
        openings.next_if(|(round, _)| *round < slot.round);
        let game = openings.peek()?.1.clone();
        Some(Fixture { number, slot, opening: game.played().len(), game, seed: seeds.random() })
    })
}
