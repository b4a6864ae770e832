use super::*;
use crate::{
    eval::Heuristic,
    game::{
        Game, Variant,
        samples::{every_length, random_games_of},
    },
    search::{Estimate, Focus, SearchRequest, minimax::Searcher},
    sys::time::Budget,
};

fn search(
    game: &Game,
    heuristic: Heuristic,
    focus: Focus,
    threads: usize,
    nodes: u64,
) -> (Vec<Estimate>, u64) {
    let mut estimates: Vec<_> = game.legal_moves().map(Estimate::new).collect();
    let budget = Budget::unlimited().at_most(Some(nodes));
    let request = SearchRequest { budget, focus, threads, ..SearchRequest::new(heuristic, game.rules(), 60) };
    let nodes = Selective::new(1).deepen(game, &mut estimates, &request, &mut |_| ());
    (estimates, nodes)
}

#[test]
fn an_end_that_it_claims_is_there_and_its_lines_are_legal() {
    let (mut plain, mut claims) = (Searcher::default(), 0);
    for variant in [Variant::Classic, Variant::PopOut] {
        for game in
            every_length(variant, &["5x4", "9x7"]).into_iter().flat_map(|rules| random_games_of(rules, 2))
        {
            for estimate in search(&game, Heuristic::Net, Focus::All, 1, 300).0 {
                assert!(game.clone().play_all(estimate.pv.clone()).is_ok(), "{game}: {estimate:?}");
                let Some(plies) = estimate.score.plies().filter(|&plies| plies <= 7) else { continue };
                let request = SearchRequest::new(Heuristic::Threat, game.rules(), plies);
                let truth = plain.search(&game, &[estimate.mv], &request, &mut |_| ()).0[0].score;
                assert!(
                    truth.plies().is_some() && truth.is_win() == estimate.score.is_win(),
                    "{game}: {estimate:?}"
                );
                claims += usize::from(plies > 2);
            }
        }
    }
    assert!(claims > 50, "{claims}");
}

#[test]
fn it_keeps_to_its_nodes_and_repeats_on_one_thread() {
    let game: Game = "newgame classic 9x7 ; move 5 5 4".parse().unwrap();
    let first = search(&game, Heuristic::Net, Focus::Best, 1, 5000);
    assert_eq!(first.1, 5000);
    assert_eq!(search(&game, Heuristic::Net, Focus::Best, 1, 5000), first);
}

#[test]
fn several_threads_find_a_double_threat_with_any_heuristic() {
    let game: Game = "newgame classic 12x9 ; move 5 5 6 6 12 12".parse().unwrap();
    for &heuristic in Heuristic::ALL {
        let best = &search(&game, heuristic, Focus::Best, 3, 100_000).0[0];
        assert!(best.score.is_win() && ["4", "7"].contains(&&*best.mv.to_string()), "{heuristic}: {best:?}");
    }
}
