use super::{network::BUILT_IN, *};
use crate::{
    game::{Connect, Game, Rules, Size, samples::random_games_of},
    sys::simd::InstructionSet,
    value::{Wdl, chance},
};

/// Some positions for each built-in network, on the smallest, the widest and the tallest board.
fn samples() -> impl Iterator<Item = (Evaluator, Game)> {
    BUILT_IN.iter().flat_map(|&(variant, connect, file)| {
        let (network, connect) = (Network::from_bytes(file).unwrap(), Connect::new(connect).unwrap());
        assert_eq!((network.variant(), network.connect()), (variant, connect));
        assert!(file.len() <= 500_000);
        ["4x4", "12x9", "9x13"].into_iter().flat_map(move |size| {
            let size: Size = size.parse().unwrap();
            let evaluator = Evaluator::new(&network, size);
            let games = random_games_of(Rules::new(variant, size).with_connect(connect), 2);
            games.into_iter().map(move |game| (evaluator.clone(), game))
        })
    })
}

/// The score, the drawishness, and the preference for each legal move.
fn numbers(evaluator: &Evaluator, game: &Game, order: impl Iterator<Item = crate::Move>) -> Vec<i32> {
    let opinion = evaluator.opinion(&game.position().shape, game.position().board);
    [opinion.cp, opinion.drawishness].into_iter().chain(order.map(|mv| opinion.preference(mv))).collect()
}

#[test]
fn every_instruction_set_has_the_same_opinion() {
    for (mut evaluator, game) in samples() {
        let expected = numbers(&evaluator, &game, game.legal_moves());
        for set in InstructionSet::available() {
            evaluator.instructions = set;
            assert_eq!(numbers(&evaluator, &game, game.legal_moves()), expected, "{set}: {game}");
        }
    }
}

#[test]
fn a_follower_has_the_same_opinion_wherever_it_has_been() {
    for (evaluator, game) in samples().step_by(11) {
        let position = game.position();
        let mut follower = Follower::new(&evaluator, &position.shape);
        let children = position.legal_moves().map(|mv| position.after(mv));
        for later in children.flat_map(|child| child.legal_moves().map(move |mv| child.after(mv))) {
            let [found, expected] =
                [follower.opinion(later.board), evaluator.opinion(&later.shape, later.board)];
            assert!(found == expected, "{later} after {game}");
        }
    }
}

#[test]
fn a_mirror_image_gets_the_mirrored_opinion() {
    for (evaluator, game) in samples() {
        let mirrored = |mv: crate::Move| mv.mirrored(game.size());
        let mut image = Game::new(game.rules());
        image.play_all(game.moves().map(mirrored)).unwrap();
        let expected = numbers(&evaluator, &game, game.legal_moves());
        assert_eq!(numbers(&evaluator, &image, game.legal_moves().map(mirrored)), expected, "{game}");
    }
}

#[test]
fn a_bad_file_is_refused_for_what_is_wrong_with_it() {
    let good = BUILT_IN[0].2;
    let changed = |at: usize, byte: u8| [&good[..at], &[byte], &good[at + 1..]].concat();
    let sealed = |body: &[u8]| [&good[..13], &crc32fast::hash(body).to_le_bytes(), body].concat();
    for (file, cause) in [
        (Vec::new(), "is not a network file"),
        (b"fourfall book".to_vec(), "is not a network file"),
        (changed(12, 3), "has format version 3"),
        (changed(5000, !good[5000]), "checksum"),
        (good[..good.len() - 1].to_vec(), "checksum"),
        (sealed(&good[17..good.len() - 64]), "do not fit"),
        (sealed(&[&good[17..], &[0]].concat()), "do not fit"),
        (sealed(&changed(18, 7)[17..]), "do not fit"),
    ] {
        let message = Network::from_bytes(&file).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn the_most_extreme_weights_give_scores_in_range() {
    let good = BUILT_IN[0].2;
    for extreme in [[0x7f, 0x7f], [0x80, 0x80], [0x00, 0x80], [0xff, 0x7f]] {
        let body: Vec<u8> =
            good[17..19].iter().chain(extreme.iter().cycle().take(good.len() - 19)).copied().collect();
        let network =
            Network::from_bytes(&[&good[..13], &crc32fast::hash(&body).to_le_bytes(), &body].concat())
                .unwrap();
        let game: Game = "newgame classic 12x9 ; move 6 6 7".parse().unwrap();
        let numbers = numbers(&Evaluator::new(&network, game.size()), &game, game.legal_moves());
        assert!(numbers[0].abs() <= Evaluator::MAX_CP, "{numbers:?}");
    }
}

#[test]
fn chances_add_up_and_keep_the_expected_points() {
    assert_eq!(Wdl::new(0, 0).to_string(), "250 500 250");
    assert_eq!(Wdl::new(20_000, 0).to_string(), "1000 0 0");
    for cp in (-900..=900).step_by(7) {
        for drawishness in [-2000, -50, 300, 2000] {
            let wdl = Wdl::new(cp, drawishness);
            assert_eq!(wdl.win + wdl.draw + wdl.loss, 1000);
            assert!((f64::from(wdl.points()) - 1000.0 * chance(cp)).abs() < 1.5, "{cp} {drawishness}: {wdl}");
        }
    }
}
