//! Plans, followed by someone who has nothing but the screen.

use std::collections::{HashMap, HashSet};

use fourfall::{Cell, Column, Game, Move, Player, Position, Status};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IteratorRandom};

use super::{assert_has, open};

/// What `how` has drawn and said.
struct Shown {
    player: Player,
    /// What it promises, in half points.
    result: u8,
    position: Position,
    marks: HashMap<Cell, char>,
    steps: Vec<String>,
}

impl Shown {
    fn read(screen: &str) -> Option<Self> {
        let (picture, plan) = screen.split_once("This plan ")?;
        let plan = plan.trim_end_matches('>').replace('\n', " ");
        let (result, plan) = plan.split_once(" for ").unwrap();
        let rows: Vec<Vec<char>> = picture
            .lines()
            .filter_map(|line| {
                Some(line.split('│').nth(1)?.chars().filter(|sign| !" ()".contains(*sign)).collect())
            })
            .collect();
        let (player, steps) = plan.split_once(": at each turn, do the first step that you can.").unwrap();
        let player: Player = player.parse().unwrap();
        let letter = |sign: &char| match sign {
            '●' => 'r',
            '○' => 'b',
            _ => '1',
        };
        let fen = Vec::from_iter(rows.iter().map(|row| {
            let runs = row.chunk_by(|one, next| [letter(one), letter(next)] == ['1'; 2]);
            String::from_iter(
                runs.map(|run| letter(&run[0]).to_string().replace('1', &run.len().to_string())),
            )
        }));
        let turn = if player == Player::Red { 'b' } else { 'r' };
        let cells = rows.iter().rev().zip(0..).flat_map(|(signs, row)| {
            signs
                .iter()
                .zip(0..)
                .map(move |(&sign, index)| (Cell { column: Column::from_index(index), row }, sign))
        });
        Some(Self {
            player,
            result: if result == "wins" { 2 } else { 1 },
            position: format!("{} {turn}", fen.join("/")).parse().unwrap(),
            marks: cells.collect(),
            steps: steps
                .split('.')
                .map(|step| step.trim().to_owned())
                .filter(|step| step.len() > 1)
                .collect(),
        })
    }

    /// The cells that a step allows, after the other side has filled `last`.
    fn allowed(&self, step: &str, position: &Position, last: Cell) -> Vec<Cell> {
        let filled = format!("If {} has just filled a cell ", self.player.opponent());
        let is_allowed = |cell: Cell| match step.strip_prefix(&filled).unwrap_or(step) {
            "Complete four" => after(position, cell).winner().is_some(),
            "with a digit, take its twin" => {
                self.marks[&last].is_ascii_digit() && self.marks[&cell] == self.marks[&last]
            }
            "Drop anywhere" => true,
            step => {
                match step.strip_prefix("marked ").and_then(|step| step.strip_suffix(", drop on top of it")) {
                    Some(marks) => {
                        cell.column == last.column
                            && marks.split(" or ").any(|mark| mark == self.marks[&last].to_string())
                    }
                    None => {
                        let bans = step.strip_prefix("Drop anywhere, but never ").expect(step);
                        !bans.split(", nor ").any(|ban| self.is_banned(ban, position, cell))
                    }
                }
            }
        };
        playable(position).into_iter().filter(|&cell| is_allowed(cell)).collect()
    }

    fn is_banned(&self, ban: &str, position: &Position, cell: Cell) -> bool {
        match ban.split(' ').collect::<Vec<_>>()[..] {
            ["into", "a", "cell", "marked", mark] => mark == self.marks[&cell].to_string(),
            ["into", one, "or", other, "while", "both", "are", "empty"] => {
                let both: [Cell; 2] = [one, other].map(|name| name.parse().unwrap());
                both.contains(&cell) && both.iter().all(|&each| position.disc_at(each).is_none())
            }
            _ => panic!("{ban:?} is not known"),
        }
    }

    /// The worst that the player can get, in half points, against every defence and by every move that the steps allow.
    fn worst(&self, position: &Position, known: &mut HashMap<Position, u8>) -> u8 {
        let result = |position: &Position| match position.status() {
            Status::Won(winner) => Some(if winner == self.player { 2 } else { 0 }),
            Status::Drawn(_) => Some(1),
            Status::Turn(_) => None,
        };
        if let Some(worst) = result(position).or(known.get(position).copied()) {
            return worst;
        }
        let results = playable(position).into_iter().map(|last| {
            let next = after(position, last);
            result(&next).unwrap_or_else(|| {
                let mut choices = self.steps.iter().map(|step| self.allowed(step, &next, last));
                let cells = choices.find(|cells| !cells.is_empty()).expect("some step applies");
                cells.into_iter().map(|cell| self.worst(&after(&next, cell), known)).min().unwrap()
            })
        });
        let worst = results.min().unwrap();
        known.insert(*position, worst);
        worst
    }
}

fn playable(position: &Position) -> Vec<Cell> {
    let lowest = |column| {
        (0..position.size().rows())
            .map(|row| Cell { column, row })
            .find(|&cell| position.disc_at(cell).is_none())
    };
    position.size().each_column().filter_map(lowest).collect()
}

fn after(position: &Position, cell: Cell) -> Position {
    let mut next = *position;
    next.play(Move::Drop(cell.column)).unwrap();
    next
}

/// Questions about random games of 28 moves, in which nobody has had a win at hand.
fn questions() -> impl Iterator<Item = (String, Move)> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let question = move || {
        let mut game: Game = "4".parse().unwrap();
        loop {
            let is_quiet = |next: Position| {
                playable(&next).into_iter().all(|cell| after(&next, cell).winner().is_none())
            };
            let cells =
                playable(game.position()).into_iter().filter(|&cell| is_quiet(after(game.position(), cell)));
            let mv = Move::Drop(cells.choose(&mut random)?.column);
            if game.played().len() == 28 {
                return Some((game.moves().map(|mv| mv.to_string()).collect(), mv));
            }
            game.play(mv).unwrap();
        }
    };
    std::iter::repeat_with(question).flatten()
}

#[test]
fn a_plan_gets_its_result_when_followed_to_the_letter() {
    let (mut terminal, mut marks) = (open(&[]), HashSet::new());
    let known = [("244564", "5"), ("46442", "5")];
    let known = known.map(|(moves, mv)| (moves.to_owned(), mv.parse().unwrap()));
    for (moves, mv) in known.into_iter().chain(questions().take(150)) {
        let sentence = terminal.enter(&format!("position startpos moves {moves}; why {mv} nodes 10000000"));
        let screen = terminal.enter("how");
        let Some(shown) = Shown::read(&screen) else {
            assert!(moves.len() > 6 && !sentence.contains("the plan"), "{sentence}\n{screen}");
            continue;
        };
        assert_eq!(shown.worst(&shown.position, &mut HashMap::new()), shown.result, "{sentence}\n{screen}");
        marks.extend(shown.marks.into_values());
    }
    assert!("x^=1*".chars().all(|mark| marks.contains(&mark)), "{marks:?}");
}

#[test]
fn why_keeps_its_line_and_its_plan_until_they_are_asked_for() {
    let mut terminal = open(&[]);
    let screen = terminal.enter("newgame 6x4; why 3");
    assert_has(&screen, &["but loses in 12 moves", "Type how to see the plan."]);
    assert!(!screen.contains("The board after"), "{screen}");
    assert_has(&terminal.enter("how"), &["The board after 3", "This plan wins for black"]);
    // With no question about this position, it is about the best move.
    assert_has(
        &terminal.enter("newgame 7x6; move 4455; how"),
        &["The board after 3. Threats of red: b1 f1."],
    );
}
