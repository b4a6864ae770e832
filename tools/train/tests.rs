use fourfall::{Engine, Game, Heuristic};
use rand::RngExt;

use super::*;
use crate::{
    floats::{Floats, WIDTH},
    lessons::{Lesson, Lessons},
    loss::{DRAW_WEIGHT, MOVE_WEIGHT},
    pass::Pass,
};

const CLASSIC: &[u8] = include_bytes!("../../src/eval/net/classic-4.net");
/// It is of version 1, which has no mixers.
const THREE: &[u8] = include_bytes!("../../tests/released/connect-3.v1.net");

fn rng() -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(1)
}

fn train(dir: &Path, options: &str) -> Outcome<String> {
    let words = ["train", dir.to_str().unwrap()].into_iter().chain(options.split_whitespace());
    let mut log = Vec::new();
    Arguments::try_parse_from(words)?.run(&mut log)?;
    Ok(String::from_utf8(log)?)
}

#[test]
fn a_file_is_written_as_it_was_read() {
    assert!(Model::from_bytes(CLASSIC, MIXERS, &mut rng()).unwrap().to_bytes() == CLASSIC);
}

/// The engine rounds every product, which moves a score by a few `cp`, and now and then by twenty.
#[test]
fn the_engine_computes_what_the_trainer_does() {
    const POSITIONS: usize = 200;
    for (file, rules, opening) in [
        (CLASSIC, "classic 7x6 4", "4 4"),
        (CLASSIC, "classic 10x10 4", "5 6 7 7"),
        (CLASSIC, "classic 12x4 4", "12 12 12 12"),
        (THREE, "classic 6x5 3", ""),
    ] {
        let (mixers, rng) = (if file == CLASSIC { MIXERS } else { 0 }, &mut rng());
        let model = Model::from_bytes(file, mixers, rng).unwrap();
        let mut engine = Engine::new();
        engine.set_network(Some(Network::from_bytes(file).unwrap()));
        let mut difference = |_| {
            let moves =
                (0..3).fold(opening.to_owned(), |moves, _| format!("{moves} {}", rng.random_range(1..=6)));
            let turns: String =
                moves.split_whitespace().chain(["1"]).map(|mv| format!(" {mv},{mv},0,0")).collect();
            let lessons: Lessons = format!("1 {rules}{turns}").parse().unwrap();
            // A game's lessons start from its end.
            let trained = Pass::default().forward(&model, &lessons.view(&lessons.lessons[0])).advantage;
            let game = Game::parse(moves.trim(), lessons.rules().next().unwrap()).unwrap();
            let terms = engine.terms(game.position(), Heuristic::Net).unwrap();
            let played: i32 = terms.iter().map(|term| term.cp()).sum();
            // The network has no say where the next move decides.
            (played.abs() < 2000).then(|| (100.0 * trained - played as f32).abs())
        };
        let total: f32 = (0..).filter_map(&mut difference).take(POSITIONS).sum();
        assert!(total / (POSITIONS as f32) < 5.0, "{rules}: {total}");
    }
}

#[test]
fn the_gradient_is_the_slope_of_the_loss() {
    let lessons: Lessons = "1 popout 6x5 4 3,3,9,0 4,4,9,0 4,4,9,0 2,2,9,0 5,p3,80,30".parse().unwrap();
    let (lesson, rng) = (&lessons.lessons[0], &mut rng());
    let mut model = Model::new(lessons.rules().next().unwrap(), 2, rng);
    model.weights.iter_mut().for_each(|block| *block += Floats::new(|| rng.random_range(-0.1..0.1)));
    let view = lessons.view(lesson);
    let mut gradient = vec![Floats::ZERO; model.weights.len()];
    Pass::default().learn(&model, &view, lesson, &mut gradient);

    // The loss of draws takes the points as given.
    let advantage = Pass::default().forward(&model, &view).advantage;
    let loss = |model: &Model, lesson: &Lesson| {
        let mut opinion = Pass::default().forward(model, &view);
        let losses = opinion.judged_by(lesson).0;
        opinion.advantage = advantage;
        losses.points
            + f64::from(MOVE_WEIGHT) * losses.moves
            + f64::from(DRAW_WEIGHT) * opinion.judged_by(lesson).0.draws
    };
    let (mut tried, mut wrong) = (0, 0);
    for (block, slopes) in gradient.iter().enumerate().filter(|(_, slopes)| (**slopes * **slopes).sum() > 0.0)
    {
        let (channel, step) = (rng.random_range(0..WIDTH), 1e-3);
        let [up, down, _] = [step, -2.0 * step, step].map(|change| {
            model.weights[block].channels_mut()[channel] += change;
            loss(&model, lesson)
        });
        let (found, expected) = (f64::from(slopes.channels()[channel]), (up - down) / f64::from(2.0 * step));
        tried += usize::from(expected.abs() > 1e-3);
        wrong += usize::from((found - expected).abs() > 2e-4 + 0.02 * expected.abs());
    }
    // A step may cross a kink.
    assert!(tried > 100 && wrong * 50 < tried, "{wrong} of {tried}");
}

#[test]
fn training_lowers_the_loss_and_a_later_run_goes_on_from_it() {
    let dir = tempfile::tempdir().unwrap();
    let first = train(
        dir.path(),
        "--variant popout --connect 3 --sizes 5x4 --games 50 --steps 48 --rounds 1 --rate 0.02 --mixers 3",
    )
    .unwrap();
    let second = train(dir.path(), "--games 0 --steps 0 --rounds 1").unwrap();
    let points = |log: &str| log.split(' ').nth(5).unwrap().parse::<f32>().unwrap();
    assert!(points(&second) < points(&first) - 0.05, "{first}{second}");
    let network = Network::open(dir.path().join("latest.net")).unwrap();
    assert_eq!((network.variant(), network.connect().get(), network.dimensions().1), (Variant::PopOut, 3, 3));

    fs::write(dir.path().join("games/other.txt"), "1 classic 7x6 4 4,4,0,0\n").unwrap();
    let refusal = |options| train(dir.path(), options).unwrap_err().to_string();
    assert!(refusal("--games 0").contains("other.txt"));
    assert!(refusal("--connect 4").contains("is for lines of 3"));
}

#[test]
fn a_settled_network_loses_nothing_in_its_file() {
    let mut player = SelfPlay::new(Network::from_bytes(THREE).unwrap(), 20, 1);
    let games: String = (0..20).map(|_| player.play(Size::STANDARD).to_string() + "\n").collect();
    let (games, rng) = (games.parse::<Lessons>().unwrap(), &mut rng());
    let cost_of_the_file = |learner: &Learner| {
        let read = Model::from_bytes(&learner.average.to_bytes(), 0, &mut self::rng()).unwrap();
        (Learner::new(read).measure(&games).moves / learner.measure(&games).moves - 1.0).abs()
    };
    let mut learner = Learner::new(Model::from_bytes(THREE, 0, rng).unwrap());
    (0..32).for_each(|_| learner.step(&[&games], 0.02, rng));
    let (rounded, loss) = (cost_of_the_file(&learner), learner.measure(&games).moves);
    learner.settle(&[&games], 16, 0.005, rng);
    assert!(cost_of_the_file(&learner) < rounded / 10.0, "{} {rounded}", cost_of_the_file(&learner));
    assert!(learner.measure(&games).moves < loss);
}

#[test]
fn the_mean_of_two_networks_lies_between_them() {
    let dir = tempfile::tempdir().unwrap();
    let (latest, first) = (dir.path().join("latest.net"), "src/eval/net/classic-4.net");
    let mut moved = Model::from_bytes(CLASSIC, MIXERS, &mut rng()).unwrap();
    let before = moved.weights[moved.column_bias].channels()[0];
    moved.weights[moved.column_bias] += Floats::splat(0.5);
    fs::write(&latest, moved.to_bytes()).unwrap();
    train(dir.path(), &format!("--rounds 0 --mean-with {first}")).unwrap();
    let mean = Model::from_bytes(&fs::read(&latest).unwrap(), MIXERS, &mut rng()).unwrap();
    assert_eq!(mean.weights[mean.column_bias].channels()[0], before + 0.25);
    assert!(train(dir.path(), "--rounds 0 --mean-with src/eval/net/classic-5.net").is_err());
}

#[test]
fn a_dead_unit_is_revived_without_changing_an_opinion() {
    let dir = tempfile::tempdir().unwrap();
    let (latest, game) =
        (dir.path().join("latest.net"), "1 classic 8x7 4 4,4,0,0 5,5,0,0 4,4,0,0 2,2,0,0 7,7,0,0");
    let mut before = Model::from_bytes(CLASSIC, MIXERS, &mut rng()).unwrap();
    (0..32).for_each(|block| before.weights[before.board_bias + block].channels_mut()[7] = -30.0);
    fs::write(&latest, before.to_bytes()).unwrap();
    assert!(train(dir.path(), "--revive --rounds 0").unwrap_err().to_string().contains("needs games"));
    fs::write(dir.path().join("games/one.txt"), game).unwrap();
    train(dir.path(), "--revive --rounds 0").unwrap();

    let after = Model::from_bytes(&fs::read(&latest).unwrap(), MIXERS, &mut rng()).unwrap();
    let file: Lessons = game.parse().unwrap();
    assert!(revival::dead_units(&before, &[&file]).contains(&7));
    assert!(!revival::dead_units(&after, &[&file]).contains(&7));
    for lesson in &file.lessons {
        let [old, new] = [&before, &after].map(|model| Pass::default().forward(model, &file.view(lesson)));
        assert_eq!(
            (old.advantage, old.drawishness, old.preferences),
            (new.advantage, new.drawishness, new.preferences)
        );
    }
}
