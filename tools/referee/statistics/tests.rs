use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::*;
use crate::{hypotheses::Hypotheses, settings::Pairing};

/// Pairs and the bounds of a test, with what Stockfish's fishtest makes of them: Elo, its margin, the superiority in
/// percent, and the log-likelihood ratio in logistic and in normalized Elo.
#[rustfmt::skip]
const FISHTEST: [([u64; 5], [f64; 2], [f64; 5]); 11] = [
    ([0, 0, 2, 1, 47], [0.00, 5.00], [636.184, 350.606, 100.000, 0.714, 0.982]),
    ([47, 1, 2, 0, 0], [0.00, 5.00], [-636.184, 350.606, 0.000, -0.725, -1.002]),
    ([1, 0, 0, 0, 99], [0.00, 2.00], [797.996, 296.551, 100.000, 0.562, 0.794]),
    ([18, 1, 20, 0, 11], [-5.00, 5.00], [-52.507, 75.116, 7.867, -0.368, -0.399]),
    ([332, 433, 498, 333, 334], [-3.00, 1.00], [-8.643, 10.334, 5.047, -1.098, -1.044]),
    ([223, 9863, 21279, 10037, 246], [0.50, 2.50], [0.918, 1.206, 93.200, -3.074, 0.407]),
    ([0, 3, 990, 7, 0], [0.00, 2.00], [0.695, 1.076, 89.714, -1.316, 0.294]),
    ([0, 0, 1, 0, 1], [0.00, 10.00], [190.271, 634.301, 92.047, 0.057, 0.056]),
    ([5, 0, 40, 0, 15], [-1.75, 0.25], [58.449, 50.362, 99.024, 0.175, 0.142]),
    ([2, 9, 31, 44, 14], [50.00, 150.00], [105.632, 33.946, 100.000, 1.661, 6.951]),
    ([120, 0, 700, 0, 95], [-200.00, 200.00], [-9.495, 10.907, 4.385, -70.037, -73.811]),
];

fn test(settings: &str) -> Hypotheses {
    settings.parse().unwrap()
}

#[test]
fn the_figures_are_those_of_fishtest() {
    for (counts, [elo0, elo1], expected) in FISHTEST {
        let (pairs, estimate) = (Pairs(counts), Pairs(counts).estimate().unwrap());
        let ratio =
            |model| pairs.log_likelihood_ratio(test(&format!("elo0={elo0},elo1={elo1},model={model}")));
        let found = [
            estimate.elo,
            estimate.margin,
            100.0 * estimate.superiority,
            ratio("logistic"),
            ratio("normalized"),
        ];
        assert!(
            found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-3),
            "{counts:?}: {found:?}"
        );
    }
}

#[test]
fn results_that_never_vary_keep_a_finite_doubt() {
    for outcome in 0..5 {
        for count in [1, 50, 1_000_000_000] {
            let mut pairs = Pairs::default();
            pairs.0[outcome] = count;
            let estimate = pairs.estimate().unwrap();
            assert!(estimate.is_padded && estimate.elo.is_finite(), "{pairs:?}");
            assert!(estimate.margin > 0.0 && estimate.margin.is_finite(), "{pairs:?}");
            for widest in ["elo0=-1000,elo1=1000", "elo0=-200,elo1=200,model=normalized"] {
                assert!(pairs.log_likelihood_ratio(test(widest)).is_finite(), "{pairs:?} {widest}");
            }
        }
    }
    assert!(Pairs::default().estimate().is_none());
}

#[test]
fn a_test_ends_at_the_bounds_that_its_error_rates_give() {
    let usual = test("elo0=0,elo1=5");
    assert_eq!(Pairs([0, 0, 0, 0, 10]).decision(usual), None);
    assert_eq!(Pairs([0, 0, 0, 0, 300]).decision(usual), Some(Decision::Elo1));
    // The ratio here is -3.07.
    let pairs = Pairs([223, 9863, 21279, 10037, 246]);
    assert_eq!(pairs.decision(test("elo0=0.5,elo1=2.5")), Some(Decision::Elo0));
    assert_eq!(pairs.decision(test("elo0=0.5,elo1=2.5,beta=0.01")), None);
    assert_eq!(
        bounds(test("elo0=0,elo1=5,alpha=0.05,beta=0.1")).map(|bound| format!("{bound:.2}")),
        ["-2.25", "2.89"]
    );
}

#[test]
fn two_players_are_rated_as_in_a_match() {
    let pairs = Pairs([332, 433, 498, 333, 334]);
    let rated = ratings(2, &[(Pairing::MATCH, Trials { pairs, singles: [0; 3] })], Origin::FirstPlayer);
    assert_eq!(format!("{:.1} {:.1} {:.1}", rated[0].margin, rated[1].elo, rated[1].margin), "0.0 8.6 10.3");
}

/// Some openings decide their games, whoever plays them.
fn simulated_pairing(lead: f64, pairs: u32, random: &mut Xoshiro256PlusPlus) -> Trials {
    let expected = 1.0 / (1.0 + 10f64.powf(-lead / 400.0));
    let mut trials = Trials::default();
    for _ in 0..pairs {
        // A fifth of the pairs are level, so the others must make up for them.
        let chance = (expected - 0.1) / 0.8;
        let half_points = if random.random_bool(0.2) {
            2
        } else {
            (0..2).map(|_| 2 * usize::from(random.random_bool(chance))).sum()
        };
        trials.pairs.0[half_points] += 1;
    }
    trials
}

#[test]
fn the_intervals_hold_the_true_ratings_19_times_in_20() {
    const TRUE_ELO: [f64; 4] = [150.0, 30.0, -40.0, -140.0];
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut held = 0;
    for _ in 0..1000 {
        let pairings = (0..4).flat_map(|first| (first + 1..4).map(move |second| [first, second]));
        let play = |[first, second]: [usize; 2]| {
            (Pairing([first, second]), simulated_pairing(TRUE_ELO[first] - TRUE_ELO[second], 25, &mut random))
        };
        let rated = ratings(4, &Vec::from_iter(pairings.map(play)), Origin::Average);
        held += rated
            .iter()
            .zip(TRUE_ELO)
            .filter(|(rating, elo)| (rating.elo - elo).abs() < rating.margin)
            .count();
    }
    assert!((3720..3880).contains(&held), "{held} of 4000");
}

#[test]
fn sweeps_and_missing_games_leave_the_ratings_finite() {
    let sweep = Trials { pairs: Pairs([0, 0, 0, 0, 1_000_000]), singles: [0; 3] };
    let results = [([0, 1], sweep), ([0, 2], sweep), ([1, 2], sweep), ([0, 3], Trials::default())];
    let rated = ratings(4, &results.map(|(players, trials)| (Pairing(players), trials)), Origin::Average);
    assert!(
        rated
            .iter()
            .all(|rating| rating.elo.is_finite() && rating.margin.is_finite() && rating.margin > 100.0),
        "{rated:?}"
    );
    assert!(rated[0].elo > rated[1].elo + 1000.0 && rated[1].elo > rated[2].elo + 1000.0, "{rated:?}");
}
