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

/// A table of the nodes over all of `games`: with each technique and those before it, and with every technique but that one.
pub fn savings(games: &[Game], request: &SearchRequest) -> String {
    let (mut searcher, mut so_far) = (Searcher::default(), Pruning::AlphaBeta.techniques());
    let mut nodes = |techniques| -> u64 {
        let request = SearchRequest { techniques, ..request.clone() };
        games.iter().map(|game| searcher.lines(game, &request).1).sum()
    };
    let mut table = format!(
        "{:<14} {:>12} {:>12}\n{:<14} {:>12}\n",
        "technique",
        "added",
        "left out",
        "alpha-beta",
        nodes(so_far)
    );
    for (technique, switch) in SWITCHES {
        let mut others = Pruning::Full.techniques();
        (*switch(&mut others), *switch(&mut so_far)) = (false, true);
        table += &format!("{technique:<14} {:>12} {:>12}\n", nodes(so_far), nodes(others));
    }
    table
}
