//! One position through the network, as `src/eval/net/forward.rs` does it in integers, and the loss's slopes back again.

use std::ops::Range;

use fourfall::internal::{CellRows, View};

use crate::{
    floats::Floats,
    lessons::Lesson,
    loss::{Losses, Opinion, SLOTS},
    model::Model,
};

const QUARTER: f32 = 0.25;
const ZERO: Floats = Floats::ZERO;

struct Cell {
    rows: CellRows,
    gate: Floats,
    share: Floats,
    /// What it passes down.
    signal: Floats,
}

struct Column {
    cells: Range<usize>,
    /// The signal at its foot, and the sum of its shares.
    inputs: [Floats; 2],
}

/// What the way forward leaves for the way back. One serves many positions, to keep its memory.
#[derive(Default)]
pub struct Pass {
    cells: Vec<Cell>,
    columns: Vec<Column>,
    /// For each column, before the mixers and after each of them.
    summaries: Vec<Floats>,
    phase: usize,
    pooled: [Floats; 3],
    /// The last layer, from which all outputs are read.
    pub board: [Floats; 2],
    queries: [Floats; 2],
}

impl Pass {
    /// Judges a position, and adds the slope of its loss by each weight to `gradient`.
    pub fn learn(&mut self, model: &Model, view: &View, lesson: &Lesson, gradient: &mut [Floats]) -> Losses {
        let (losses, slopes) = self.forward(model, view).judged_by(lesson);
        self.backward(model, &slopes, gradient);
        losses
    }

    pub fn forward(&mut self, model: &Model, view: &View) -> Opinion {
        let weights = &model.weights[..];
        self.cells.clear();
        self.columns.clear();
        self.summaries.clear();
        for index in 0..view.columns() {
            let column = self.run_down(weights, view, index);
            let [summary] = model.column.forward(weights, &column.inputs, [weights[model.column_bias]]);
            self.summaries.push(if column.cells.is_empty() { ZERO } else { summary.rectified() });
            self.columns.push(column);
        }
        let width = self.columns.len();
        for (round, mixer) in model.mixers.iter().enumerate() {
            let before = &self.summaries[round * width..];
            let [everywhere] = mixer.everywhere.forward(weights, &[greatest(before)], [weights[mixer.bias]]);
            let mut after = [everywhere; SLOTS / 2 + 4];
            for (index, &summary) in before.iter().enumerate() {
                let sent = mixer.nearby.forward(weights, &[summary], [summary, ZERO, ZERO]);
                (0..5).for_each(|to: usize| after[index + to] += sent[to.abs_diff(2)]);
            }
            for (column, summary) in self.columns.iter().zip(&after[2..]) {
                self.summaries.push(if column.cells.is_empty() { ZERO } else { summary.rectified() });
            }
        }

        let summaries = &self.summaries[model.mixers.len() * width..];
        let cell_total = self.columns.iter().fold(ZERO, |total, column| total + column.inputs[1]);
        self.pooled = [
            summaries.iter().fold(ZERO, |total, &next| total + next),
            greatest(summaries),
            cell_total * QUARTER,
        ];
        self.phase = view.phase();
        let bias =
            [weights[model.board_bias + 2 * self.phase], weights[model.board_bias + 2 * self.phase + 1]];
        self.board = model.board.forward(weights, &self.pooled, bias).map(Floats::rectified);
        let mut preferences = [0.0; SLOTS];
        for kind in 0..model.kinds_of_move() {
            [self.queries[kind]] =
                model.queries[kind].forward(weights, &self.board, [weights[model.query_bias + kind]]);
            for (index, &summary) in summaries.iter().enumerate() {
                preferences[2 * index + kind] = (summary * self.queries[kind]).sum();
            }
        }
        let output =
            |first: usize| (self.board[0] * weights[first] + self.board[1] * weights[first + 1]).sum();
        Opinion { advantage: output(model.outputs), drawishness: output(model.outputs + 2), preferences }
    }

    #[inline(always)]
    fn run_down(&mut self, weights: &[Floats], view: &View, index: u32) -> Column {
        let (table, first) = (weights.as_chunks::<3>().0, self.cells.len());
        let (mut signal, mut sum) = (ZERO, ZERO);
        view.each_cell(
            index,
            #[inline(always)]
            |rows| {
                let mut sums = [ZERO; 3];
                each_row(
                    rows,
                    #[inline(always)]
                    |row| add(&mut sums, &table[row]),
                );
                let (gate, share) = (sums[1].between(0.0, 1.0), sums[2].rectified());
                (signal, sum) = ((sums[0] + signal * gate).rectified(), sum + share);
                self.cells.push(Cell { rows, gate, share, signal });
            },
        );
        Column { cells: first..self.cells.len(), inputs: [signal, sum * QUARTER] }
    }

    /// `slopes` are those of the loss by each number of the last opinion.
    fn backward(&self, model: &Model, slopes: &Opinion, gradient: &mut [Floats]) {
        let (weights, width) = (&model.weights[..], self.columns.len());
        let summaries = |round: usize| &self.summaries[round * width..][..width];
        let last = summaries(model.mixers.len());
        let (mut by_board, mut by_summary) = ([ZERO; 2], [ZERO; SLOTS / 2]);
        for (output, slope) in [slopes.advantage, slopes.drawishness].into_iter().enumerate() {
            for (block, by_board) in by_board.iter_mut().enumerate() {
                *by_board += weights[model.outputs + 2 * output + block] * slope;
                gradient[model.outputs + 2 * output + block] += self.board[block] * slope;
            }
        }
        for kind in 0..model.kinds_of_move() {
            let mut by_query = ZERO;
            for (index, &summary) in last.iter().enumerate() {
                by_query += summary * slopes.preferences[2 * index + kind];
                by_summary[index] += self.queries[kind] * slopes.preferences[2 * index + kind];
            }
            gradient[model.query_bias + kind] += by_query;
            let more = model.queries[kind].backward(weights, gradient, &self.board, [by_query]);
            by_board = [by_board[0] + more[0], by_board[1] + more[1]];
        }
        let by_board = [by_board[0].where_positive(self.board[0]), by_board[1].where_positive(self.board[1])];
        (0..2).for_each(|block| gradient[model.board_bias + 2 * self.phase + block] += by_board[block]);
        let [by_total, by_greatest, by_cell_total] =
            model.board.backward(weights, gradient, &self.pooled, by_board);
        by_summary[..width].iter_mut().for_each(|slope| *slope += by_total);
        through_greatest(last, by_greatest, &mut by_summary);

        for (round, mixer) in model.mixers.iter().enumerate().rev() {
            let (before, mut by_sum) = (summaries(round), [ZERO; SLOTS / 2 + 4]);
            for (index, &after) in summaries(round + 1).iter().enumerate() {
                by_sum[index + 2] = by_summary[index].where_positive(after);
            }
            for (index, &summary) in before.iter().enumerate() {
                let near = &by_sum[index..index + 5];
                let by_sent = [near[2], near[1] + near[3], near[0] + near[4]];
                by_summary[index] =
                    near[2] + mixer.nearby.backward(weights, gradient, &[summary], by_sent)[0];
            }
            let by_everywhere = by_sum[2..width + 2].iter().fold(ZERO, |total, &next| total + next);
            gradient[mixer.bias] += by_everywhere;
            let [by_greatest] =
                mixer.everywhere.backward(weights, gradient, &[greatest(before)], [by_everywhere]);
            through_greatest(before, by_greatest, &mut by_summary);
        }

        for ((column, &summary), slope) in self.columns.iter().zip(summaries(0)).zip(by_summary) {
            let slope = slope.where_positive(summary);
            gradient[model.column_bias] += slope;
            let [by_signal, by_sum] = model.column.backward(weights, gradient, &column.inputs, [slope]);
            run_up(
                &self.cells[column.cells.clone()],
                by_signal,
                (by_sum + by_cell_total * QUARTER) * QUARTER,
                gradient,
            );
        }
    }
}

#[inline(always)]
fn run_up(cells: &[Cell], mut by_signal: Floats, by_share: Floats, gradient: &mut [Floats]) {
    let table = gradient.as_chunks_mut::<3>().0;
    for (index, cell) in cells.iter().enumerate().rev() {
        let by_own = by_signal.where_positive(cell.signal);
        let from_above = index.checked_sub(1).map_or(ZERO, |above| cells[above].signal);
        let is_ajar = cell.gate * (Floats::splat(1.0) - cell.gate);
        let slopes =
            [by_own, (by_own * from_above).where_positive(is_ajar), by_share.where_positive(cell.share)];
        each_row(
            cell.rows,
            #[inline(always)]
            |row| add(&mut table[row], &slopes),
        );
        by_signal = by_own * cell.gate;
    }
}

#[inline(always)]
fn add(sums: &mut [Floats; 3], more: &[Floats; 3]) {
    *sums = [sums[0] + more[0], sums[1] + more[1], sums[2] + more[2]];
}

#[inline(always)]
fn each_row(rows: CellRows, mut visit: impl FnMut(usize)) {
    let [row, rising, falling] = rows.patterns;
    for row in [row, rising, falling, rows.place] {
        visit(row.into());
    }
    if let Some(playable) = rows.playable {
        for row in playable {
            visit(row.into());
        }
    }
}

#[inline(always)]
fn greatest(summaries: &[Floats]) -> Floats {
    summaries.iter().fold(ZERO, |greatest, &next| greatest.max(next))
}

/// Hands each channel's slope to the first column that has its greatest value.
#[inline(always)]
fn through_greatest(summaries: &[Floats], mut slope: Floats, by_summary: &mut [Floats]) {
    let greatest = greatest(summaries);
    for (&summary, by_summary) in summaries.iter().zip(by_summary) {
        let rest = slope.where_positive(greatest - summary);
        *by_summary += slope - rest;
        slope = rest;
    }
}
