//! How many nodes each way of pruning saves.

use crate::{
    game::Game,
    search::{
        SearchRequest,
        minimax::{Pruning, Searcher, Techniques},
    },
};

type Switch = fn(&mut Techniques) -> &mut bool;

/// In the order in which they are added to plain alpha-beta.
const SWITCHES: [(&str, Switch); 5] = [
    ("ordering", |techniques| &mut techniques.ordering),
    ("forced moves", |techniques| &mut techniques.forced_moves),
    ("table", |techniques| &mut techniques.table),
    ("null windows", |techniques| &mut techniques.null_windows),
    ("symmetry", |techniques| &mut techniques.symmetry),
];

/// The nodes of the same searches with and without one technique.
#[derive(Clone, Copy, Debug)]
pub struct Saving {
    pub technique: &'static str,
    /// With this technique and those before it.
    pub added: u64,
    /// With every technique but this one.
    pub removed: u64,
}

/// The nodes of plain alpha-beta over all of `games`, and what each further technique does to them.
pub fn savings(games: &[Game], request: &SearchRequest) -> (u64, Vec<Saving>) {
    let mut searcher = Searcher::default();
    let mut nodes = |techniques| {
        let request = SearchRequest { techniques, ..request.clone() };
        games.iter().map(|game| searcher.lines(game, &request).1).sum()
    };
    let mut so_far = Pruning::AlphaBeta.techniques();
    let plain = nodes(so_far);
    let savings = SWITCHES.map(|(technique, switch)| {
        let mut others = Pruning::Full.techniques();
        *switch(&mut others) = false;
        *switch(&mut so_far) = true;
        Saving { technique, added: nodes(so_far), removed: nodes(others) }
    });
    (plain, savings.into())
}
