//! The heuristics held against counts made cell by cell, and against positions whose story is known.

use super::*;
use crate::game::{
    Cell, Game, Rules, Variant,
    samples::{every_length, every_line, random_games_of},
};

fn count(variant: Variant, fen: &str, name: &str) -> i32 {
    let game = Game::parse(fen, Rules::default().with_variant(variant)).unwrap();
    Heuristic::Threat.terms(game.position()).iter().find(|term| term.name == name).unwrap().count
}

#[test]
fn lines_is_the_textbook_sum() {
    assert_eq!(lines::weights(4), [1, 10, 50]);
    let rules = every_length(Variant::PopOut, &["7x6", "5x9", "12x9"]);
    for game in rules.into_iter().flat_map(|rules| random_games_of(rules, 1)) {
        let (position, weights) = (game.position(), lines::weights(game.rules().connect().get()));
        let worth = |line: &Vec<Cell>| {
            let discs = |player| line.iter().filter(|&&cell| position.disc_at(cell) == Some(player)).count();
            match (discs(position.turn()), discs(position.turn().opponent())) {
                (own @ 1.., 0) => weights[own - 1],
                (0, other @ 1..) => -weights[other - 1],
                _ => 0,
            }
        };
        let terms = Heuristic::Lines.terms(position);
        let expected: i32 = every_line(game.rules()).iter().map(worth).sum();
        assert_eq!(terms.iter().map(|term| term.cp()).sum::<i32>(), expected, "{position}");
    }
}

#[test]
fn a_mirror_image_has_the_same_terms() {
    for variant in [Variant::Classic, Variant::PopOut] {
        let rules = every_length(variant, &["7x6", "8x7", "4x4", "9x13"]);
        for game in rules.into_iter().flat_map(|rules| random_games_of(rules, 2)) {
            let mut mirrored = Game::new(game.rules());
            mirrored.play_all(game.moves().map(|mv| mv.mirrored(game.size()))).unwrap();
            for heuristic in [Heuristic::Threat, Heuristic::Lines] {
                let [terms, image] = [&game, &mirrored].map(|game| heuristic.terms(game.position()));
                assert_eq!(terms, image, "{}", game.fen());
            }
        }
    }
}

#[test]
fn an_odd_threat_serves_the_first_player_and_an_even_one_the_second() {
    let zugzwang =
        |fen| ["zugzwang-for-first", "zugzwang-for-second"].map(|name| count(Variant::Classic, fen, name));
    assert_eq!(zugzwang("7/7/7/rrr4/bbr4/brb3b r"), [1, 0], "red's d3");
    assert_eq!(zugzwang("7/7/7/7/rrr4/bbr2bb r"), [0, 0], "red's d2");
    assert_eq!(zugzwang("7/7/7/7/bbb4/rrb2rr r"), [0, -1], "black's d2");
    assert_eq!(zugzwang("7/7/7/7/bbb3r/rrb2rr b"), [0, 1], "black's d2, with black to move");
}

#[test]
fn a_four_that_cannot_be_stopped_is_decisive_only_in_classic() {
    let open_three = "7/7/7/7/2bb3/2rrr2 b";
    assert_eq!(count(Variant::Classic, open_three, "four-next"), -2);
    assert_eq!(count(Variant::PopOut, open_three, "four-next"), 0);
    assert_eq!(count(Variant::PopOut, open_three, "no-safe-drop"), -1);
}

#[test]
fn a_pop_that_makes_four_is_seen_only_for_the_owner_of_the_column() {
    assert_eq!(count(Variant::PopOut, "7/7/7/3r3/rrrb3/bbbr3 r", "pop-makes-four"), 1);
    assert_eq!(count(Variant::PopOut, "7/7/7/3r3/rrrb3/bbrb3 r", "pop-makes-four"), 0);
}

#[test]
fn the_terms_of_every_heuristic_add_up_to_its_score() {
    for game in random_games_of("classic 8x7".parse().unwrap(), 1) {
        for &heuristic in Heuristic::ALL {
            let (judge, position) = (Judge::new(heuristic, game.rules(), None), game.position());
            let terms = heuristic.terms(position);
            assert_eq!(
                terms.iter().map(|term| term.cp()).sum::<i32>(),
                judge.cp(&position.shape, position.board)
            );
        }
    }
}
