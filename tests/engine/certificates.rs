//! Certificates that are made pass, and no alteration of one proves anything false.

use std::collections::HashMap;

use fourfall::{
    Cell, Engine, Game, Limits, Move, Position, Precision, Rules, Status, Variant,
    internal::check_certificate as check, silent,
};
use rand::{
    RngExt, SeedableRng,
    rngs::Xoshiro256PlusPlus,
    seq::{IndexedRandom, IteratorRandom},
};

use crate::harness::fourfall;

type Random = Xoshiro256PlusPlus;

/// `win`, `draw` or `loss`.
fn solved(engine: &Engine, position: &Position) -> String {
    let solution = engine.prove(&Game::starting_at(*position), Precision::Weak, &Limits::new(), silent);
    solution.unwrap().verdict.to_string()
}

fn certificate(position: &Position) -> String {
    let (folder, rules) = (tempfile::tempdir().unwrap(), position.rules());
    let mut command = fourfall(&["prove", "proof", "--certificate", "file", "--hash", "64"]);
    command.args([format!("--variant={}", rules.variant()), format!("--size={}", rules.size())]);
    command.args([format!("--connect={}", rules.connect()), format!("--moves={position}")]);
    let output = command.current_dir(&folder).output().unwrap();
    assert!(output.status.success(), "{position}: {output:?}");
    std::fs::read_to_string(folder.path().join("file")).unwrap()
}

fn passes(engine: &Engine, position: &Position) {
    let theorem = check(&certificate(position)).unwrap_or_else(|fault| panic!("{position}: {fault}"));
    assert_eq!(theorem.result, solved(engine, position));
}

/// A move that is not legal changes nothing.
fn after(mut position: Position, mv: Move) -> Position {
    _ = position.play(mv);
    position
}

/// A position as the manual numbers it.
fn number(position: &Position) -> String {
    let rests =
        std::iter::successors(Some(u128::from(position.key())), |&rest| (rest >= 36).then_some(rest / 36));
    let digits: Vec<char> = rests.map(|rest| char::from_digit((rest % 36) as u32, 36).unwrap()).collect();
    digits.into_iter().rev().collect()
}

/// The position of a number, if the engine takes it. Red is to move after an even number of discs.
fn numbered(number: &str, rules: Rules) -> Option<Position> {
    let (key, rows) = (u128::from_str_radix(number, 36).ok()?, rules.size().rows());
    let stack = |column| key >> (column * (rows + 1)) & ((2 << rows) - 1);
    let stacks: Vec<_> = (0..rules.size().columns()).map(stack).collect();
    let is_even = stacks.iter().map(|stack| stack.ilog2()).sum::<u32>().is_multiple_of(2);
    let colours = if is_even { ['b', 'r'] } else { ['r', 'b'] };
    let row = |row| {
        let sign =
            |stack: &u128| if row < stack.ilog2() { colours[(stack >> row & 1) as usize] } else { '.' };
        let signs = String::from_iter(stacks.iter().map(sign));
        (1..=stacks.len()).rev().fold(signs, |signs, run| signs.replace(&".".repeat(run), &run.to_string()))
    };
    let board = Vec::from_iter((0..rows).rev().map(row)).join("/");
    Position::from_fen(rules, &format!("{board} {}", colours[1])).ok()
}

/// A position after some random moves, none of which could have been a win instead.
fn after_random_moves(rules: &str, moves: u32, random: &mut Random) -> Position {
    let step = |position: Position, random: &mut Random| {
        let next = position.legal_moves().filter(|&mv| mv != Move::Draw).map(|mv| after(position, mv));
        let wins_at_once = |next: &Position| {
            next.legal_moves().any(|mv| after(*next, mv).status() == Status::Won(next.turn()))
        };
        next.filter(|next| !next.status().is_over() && !wins_at_once(next)).choose(random)
    };
    let start = Position::new(rules.parse().unwrap());
    (0..).find_map(|_| (0..moves).try_fold(start, |position, _| step(position, random))).unwrap()
}

#[test]
fn certificates_of_both_variants_and_every_length_pass() {
    let (engine, random) = (Engine::new(), &mut Random::seed_from_u64(1));
    for (rules, moves) in [
        ("classic 4x4", 0),
        ("classic 6x4", 0),
        ("classic 7x6", 22),
        ("classic 7x5", 16),
        ("classic 5x4 connect 3", 1),
        ("classic 12x9 connect 3", 3),
        ("classic 6x5 connect 5", 12),
        ("classic 7x4 connect 6", 9),
        ("classic 5x5 connect 6", 0),
        ("popout 4x4", 5),
        ("popout 6x5 connect 3", 1),
        ("popout 4x4 connect 5", 0),
    ] {
        for _ in 0..if moves == 0 { 1 } else { 4 } {
            passes(&engine, &after_random_moves(rules, moves, random));
        }
    }
}

#[test]
#[ignore = "takes half a minute"]
fn certificates_of_every_board_up_to_six_by_six_pass() {
    let engine = Engine::new();
    for variant in ["classic", "popout"] {
        for (columns, rows) in (4..=6).flat_map(|columns| (4..=6).map(move |rows| (columns, rows))) {
            passes(&engine, &Position::new(format!("{variant} {columns}x{rows}").parse().unwrap()));
        }
    }
}

#[test]
fn the_checker_uses_nothing_else_of_the_crate() {
    for source in [
        include_str!("../../src/proof/checker/mod.rs"),
        include_str!("../../src/proof/checker/board.rs"),
        include_str!("../../src/proof/checker/plan.rs"),
    ] {
        let foreign = source.replace("super::board", "");
        assert!(!foreign.contains("crate::") && !foreign.contains("super::"));
    }
}

#[test]
fn a_win_may_not_rest_on_itself() {
    let text = certificate(&Position::new("popout 5x5 connect 3".parse().unwrap()));
    let mut lines: Vec<&str> = text.lines().collect();
    lines[3..].reverse();
    assert!(check(&text).is_ok() && check(&lines.join("\n")).unwrap_err().contains("has no answer"));
}

/// The position and rules that a certificate's second and third lines name.
fn subject(text: &str) -> Position {
    let mut lines = text.lines().filter(|line| !line.trim().is_empty()).skip(1);
    let rules: Rules = lines.next().unwrap().parse().unwrap();
    numbered(lines.next().unwrap().split_whitespace().next().unwrap(), rules).unwrap()
}

fn cell(position: &Position, random: &mut Random) -> Cell {
    let column = position.size().each_column().choose(random).unwrap();
    let height = (0..).take_while(|&row| position.disc_at(Cell { column, row }).is_some()).count() as u32;
    Cell { column, row: height + [0, 0, 0, 1, 1, 2, 3].choose(random).unwrap() }
}

fn plan_word(position: &Position, random: &mut Random) -> String {
    let first = cell(position, random);
    match random.random_range(0..5) {
        0 => first.to_string(),
        1 | 2 => format!("{first}-{}", cell(position, random)),
        _ => format!("{first}-{}", Cell { row: first.row + 1, ..first }),
    }
}

/// Changes one thing, mostly so that the text stays well formed. Half of the changes are to the claim.
fn alter(lines: &mut Vec<String>, start: &Position, random: &mut Random) {
    let (index, other) = (random.random_range(3..lines.len()), random.random_range(3..lines.len()));
    let words = |line: &str| line.split(' ').map(str::to_owned).collect::<Vec<_>>();
    let (mut lemma, claim) = (words(&lines[index]), words(&lines[2]));
    let result = ["win", "draw", "loss"].choose(random).unwrap();
    let position = numbered(&lemma[0], start.rules()).unwrap_or(*start);
    let mv = position.legal_moves().choose(random).unwrap_or(Move::Draw);
    match random.random_range(0..12) {
        0 | 1 => lines[2] = format!("{} {result}", claim[0]),
        2 => lines[2] = format!("{} {result}", lemma[0]),
        3 => lines[2] = format!("{} {result}", number(&after(position, mv))),
        4 => lines[1] = lines[1].replace("classic", "popout"),
        5 => {
            lines[1] =
                format!("{} {} connect {}", start.rules().variant(), start.size(), random.random_range(3..=6))
        }
        6 if lines.len() > 4 => _ = lines.remove(index),
        7 => lines.swap(index, other),
        8 => lines[index] = format!("{} {mv}", lemma[0]),
        9 => {
            lemma[0] = number(&after(position, mv));
            lines[index] = lemma.join(" ");
        }
        10 => lines[index] = format!("{} {} plan {}", lemma[0], lemma[1], plan_word(&position, random)),
        _ => lines[index] = lemma[..(lemma.len() - 1).max(2)].join(" "),
    }
}

#[test]
fn of_ten_thousand_altered_certificates_none_proves_anything_false() {
    let random = &mut Random::seed_from_u64(2);
    let (mut truths, mut passed, mut refused) = (Truths::default(), 0, 0);
    for (rules, moves) in
        [("classic 5x4", 9), ("classic 5x5", 14), ("classic 4x4 connect 3", 3), ("popout 4x4 connect 3", 3)]
    {
        for _ in 0..25 {
            let (start, text) = std::iter::repeat_with(|| after_random_moves(rules, moves, random))
                .map(|start| (start, certificate(&start)))
                .find(|(_, text)| (5..60).contains(&text.lines().count()))
                .unwrap();
            for _ in 0..100 {
                let mut lines = text.lines().map(str::to_owned).collect();
                while random.random_ratio(1, 3) || Vec::from_iter(text.lines()) == lines {
                    alter(&mut lines, &start, random);
                }
                let altered = lines.join("\n");
                match check(&altered) {
                    Ok(theorem) => {
                        assert_eq!(theorem.result, truths.result(&subject(&altered)), "{altered}");
                        passed += 1;
                    }
                    Err(_) => refused += 1,
                }
            }
        }
    }
    assert!(passed + refused == 10_000 && passed > 500 && refused > 5000, "{passed} passed");
}

#[test]
fn a_random_plan_passes_only_where_plain_search_agrees() {
    let random = &mut Random::seed_from_u64(3);
    let (mut truths, mut passed) = (Truths::default(), HashMap::new());
    for (rules, moves) in [
        ("classic 5x4", 9),
        ("classic 5x5", 14),
        ("classic 6x5", 20),
        ("classic 5x6", 19),
        ("classic 4x5 connect 3", 7),
    ] {
        for _ in 0..150 {
            let position = after_random_moves(rules, moves + random.random_range(0..2), random);
            let truth = truths.result(&position);
            for _ in 0..60 {
                let mv = position.legal_moves().choose(random).unwrap();
                let next = after(position, mv);
                let words: Vec<String> =
                    (0..random.random_range(0..4)).map(|_| plan_word(&next, random)).collect();
                // The lemma is checked before the claim, so a fault of the claim says that the lemma has passed.
                for result in ["win", "draw"] {
                    let (rules, number) = (position.rules(), number(&position));
                    let header = format!(
                        "fourfall-certificate 1\nclassic {} connect {}",
                        rules.size(),
                        rules.connect()
                    );
                    let text = format!("{header}\n{number} {result}\n{number} {mv} plan {}", words.join(" "));
                    if check(&text).map_or_else(|fault| fault.starts_with("the claim"), |_| true) {
                        let reply = truths.result(&next);
                        assert!(
                            reply == "loss" || reply == "draw" && result == "draw",
                            "{text} in a {truth}"
                        );
                        *passed.entry((result, words.iter().any(|word| !word.contains('-')))).or_insert(0) +=
                            1;
                    }
                }
            }
        }
    }
    assert!(passed.len() == 4 && passed.values().all(|&count| count >= 5), "{passed:?}");
}

/// Results by plain minimax in classic, and by the solver in PopOut, where minimax would not end.
#[derive(Default)]
struct Truths {
    classic: HashMap<Position, i8>,
    popout: HashMap<Rules, Engine>,
}

impl Truths {
    fn result(&mut self, position: &Position) -> String {
        if position.rules().variant() == Variant::PopOut {
            return solved(self.popout.entry(position.rules()).or_default(), position);
        }
        ["loss", "draw", "win"][(self.minimax(position) + 1) as usize].to_owned()
    }

    fn minimax(&mut self, position: &Position) -> i8 {
        if let Some(&known) = self.classic.get(position) {
            return known;
        }
        let mut best = -1;
        for mv in position.legal_moves() {
            let mut next = *position;
            best = best.max(match next.play(mv).unwrap() {
                _ if best == 1 => 1,
                Status::Won(_) => 1,
                Status::Drawn(_) => 0,
                Status::Turn(_) => -self.minimax(&next),
            });
        }
        self.classic.insert(*position, best);
        best
    }
}
