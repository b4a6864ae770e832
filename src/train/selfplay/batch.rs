//! Positions of self-play with what the network should say of them, in the arrays that `tools/train/batches.py` reads.

use std::{
    cmp::Reverse,
    collections::HashMap,
    io::{self, Write},
};

use rand::{Rng, RngExt};

use super::record::{Label, Record};
use crate::{
    eval::net::Features,
    game::{Cells, Game, IllegalMove, Move, Position, Rules, Shape, Size},
    value::{Wdl, chance},
};

/// How much of a position's target comes from what happened next, rather than from its own search: the λ of TD(λ).
const HINDSIGHT: f32 = 0.8;
/// A drop and a pop in each column.
const MOVE_SLOTS: usize = 2 * Size::MAX_COLUMNS;

/// What the side to move should expect: its points, a draw being half a win, and the chance of a draw.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Target {
    points: f32,
    draws: f32,
}

impl From<Label> for Target {
    fn from(label: Label) -> Self {
        let (points, draws) = match label {
            Label::Win => (1.0, 0.0),
            Label::Draw => (0.5, 1.0),
            Label::Loss => (0.0, 0.0),
            Label::Guess { cp, drawishness } => {
                (chance(cp) as f32, f32::from(Wdl::new(cp, drawishness).draw) / 1000.0)
            }
        };
        Self { points, draws }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum BadGame {
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    #[error("one network cannot learn both {0} and {1}")]
    OtherRules(Rules, Rules),
}

struct Lesson {
    position: Position,
    best: Move,
    target: Target,
}

/// The positions of many games.
#[derive(Default)]
pub struct Lessons {
    lessons: Vec<Lesson>,
    features: HashMap<Rules, Features>,
}

impl Lessons {
    pub fn is_empty(&self) -> bool {
        self.lessons.is_empty()
    }

    pub fn add(&mut self, Record { rules, turns }: &Record) -> Result<(), BadGame> {
        if let Some(other) = self.features.keys().find(|other| other.with_size(rules.size()) != *rules) {
            return Err(BadGame::OtherRules(*rules, *other));
        }
        self.features.entry(*rules).or_insert_with(|| Features::new(*rules));
        let mut game = Game::new(*rules);
        game.play_all(turns.iter().map(|turn| turn.played))?;
        let mut later: Option<Target> = None;
        for turn in turns.iter().rev() {
            let own = Target::from(turn.label);
            // What followed says nothing of a position that is proved, or that was left by a chance move.
            let follows =
                later.filter(|_| turn.played == turn.best && matches!(turn.label, Label::Guess { .. }));
            let target = follows.map_or(own, |later| Target {
                points: own.points + HINDSIGHT * (1.0 - later.points - own.points),
                draws: own.draws + HINDSIGHT * (later.draws - own.draws),
            });
            later = Some(target);
            if game.undo(1).is_ok() && !is_tactical(game.position()) {
                self.lessons.push(Lesson { position: *game.position(), best: turn.best, target });
            }
        }
        Ok(())
    }

    /// Writes a batch of positions drawn at random: arrays of 32-bit numbers, each after its length.
    ///
    /// The columns of all positions are sorted from the one with the most cells. The cells come in steps: the lowest of each
    /// column, then the next of each column that has one, and so on.
    pub fn write_batch(&self, size: usize, rng: &mut impl Rng, out: &mut impl Write) -> io::Result<()> {
        let (mut cells, mut columns) = (Vec::new(), Vec::new());
        let (mut phases, mut targets, mut bests, mut allowed) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let mut table_rows = 0;
        for number in 0..size {
            let Lesson { position, best, target } = &self.lessons[rng.random_range(0..self.lessons.len())];
            let features = &self.features[&position.rules()];
            table_rows = features.rows();
            let view = features.view(&position.shape, position.board);
            for column in 0..view.columns() {
                let first = cells.len();
                view.each_cell(column, |rows| cells.push(rows));
                columns.push((first..cells.len(), (number * Size::MAX_COLUMNS) as u32 + column));
            }
            let moves = sensible_moves(position);
            let is_decided = target.points == 0.0
                || moves & slot(*best).and_then(|slot| 1u32.checked_shl(slot as u32)).unwrap_or(0) == 0;
            phases.push(view.phase() as u32);
            targets.extend([target.points.to_bits(), target.draws.to_bits()]);
            bests.push(slot(*best).filter(|_| !is_decided).unwrap_or(MOVE_SLOTS) as u32);
            allowed.push(moves);
        }
        columns.retain(|(cells, _)| !cells.is_empty());
        columns.sort_by_key(|(cells, _)| Reverse(cells.len()));

        let (mut steps, mut rows, mut owners) = (Vec::new(), Vec::new(), Vec::new());
        for step in 0..columns.first().map_or(0, |(cells, _)| cells.len()) {
            let tall = &columns[..columns.partition_point(|(cells, _)| cells.len() > step)];
            steps.push(tall.len() as u32);
            rows.extend(tall.iter().flat_map(|(range, _)| cells[range.end - 1 - step].map(u32::from)));
            owners.extend(0..tall.len() as u32);
        }
        let (starts, users) = transposed(&rows, table_rows);
        let slots = columns.iter().map(|&(_, slot)| slot).collect();
        for array in [steps, rows, owners, starts, users, slots, phases, targets, bests, allowed] {
            let words: Vec<[u8; 4]> =
                [array.len() as u32].into_iter().chain(array).map(u32::to_le_bytes).collect();
            out.write_all(words.as_flattened())?;
        }
        Ok(())
    }
}

/// For each row of the table, where its list starts among the lists of the cells that use each row. It speeds up the gradient.
fn transposed(rows: &[u32], table_rows: usize) -> (Vec<u32>, Vec<u32>) {
    let mut starts = vec![0; table_rows];
    rows.iter().for_each(|&row| starts[row as usize] += 1);
    starts.iter_mut().fold(0, |before, count| {
        *count += before;
        *count
    });
    let mut users = vec![0; rows.len()];
    for (index, &row) in rows.iter().enumerate().rev() {
        starts[row as usize] -= 1;
        users[starts[row as usize] as usize] = index as u32 / 4;
    }
    (starts, users)
}

/// Whether the side to move wins with a drop, which no search asks the network about.
fn is_tactical(Position { shape, board, .. }: &Position) -> bool {
    board.threats(shape).meets(board.playable(shape))
}

/// A bit for the slot of each pop, and of each drop that does not lose at once.
fn sensible_moves(position @ Position { shape, board, .. }: &Position) -> u32 {
    let safe = board.safe_drops(shape);
    let moves = position.moves().into_iter();
    moves
        .filter(|mv| !matches!(*mv, Move::Drop(column) if !safe.meets(shape.column(column))))
        .filter_map(slot)
        .map(|slot| 1 << slot)
        .sum()
}

fn slot(mv: Move) -> Option<usize> {
    match mv {
        Move::Drop(column) => Some(2 * column.index()),
        Move::Pop(column) => Some(2 * column.index() + 1),
        Move::Draw => None,
    }
}
