//! From a position's features to the network's opinion of it. `tools/train/model.py` does the same in floating point.

// The loops here count, since `zip` is several times slower in builds that inline less than a release does.
#![expect(clippy::needless_range_loop)]

use super::{
    features::View,
    weights::{Matrix, Weights},
};
use crate::{
    game::{Move, Size},
    sys::simd::{Block, Channels, Isa},
};

pub const MAX_CP: i32 = 2000;
/// An activation of one.
const ONE: i16 = 1024;
/// Sums over many cells or columns are scaled by this fraction, a quarter, so that they do not saturate.
const QUARTER: i16 = 1 << 13;

/// What the network makes of a position.
pub struct Opinion {
    /// A summary of each column.
    columns: [Block; Size::MAX_COLUMNS],
    /// What makes a column good for a drop, and for a pop.
    queries: [Block; 2],
    /// The logarithm of the odds of the side to move, a draw being half a win, in hundredths.
    pub cp: i32,
    /// The logarithm of the odds that a result which could be a draw is one, in hundredths.
    pub drawishness: i32,
}

impl Opinion {
    /// The logarithm of the chance that `mv` is best, in 1024ths, apart from a constant.
    #[inline(always)]
    pub fn preference(&self, mv: Move) -> i32 {
        let (column, query) = match mv {
            Move::Drop(column) => (column, &self.queries[0]),
            Move::Pop(column) => (column, &self.queries[1]),
            Move::Draw => return 0,
        };
        dot(&self.columns[column.index()], query) >> 10
    }
}

#[inline(always)]
pub fn forward<I: Isa>(isa: I, weights: &Weights, view: &View) -> Opinion {
    isa.run(
        #[inline(always)]
        || forward_in::<I::Channels>(isa, weights, view),
    )
}

#[inline(always)]
fn forward_in<C: Channels>(isa: C::Isa, weights: &Weights, view: &View) -> Opinion {
    let (zero, quarter) = (C::splat(isa, 0), C::splat(isa, QUARTER));
    let mut columns = [Block::default(); Size::MAX_COLUMNS];
    let (mut total, mut greatest, mut cell_total) = (zero, zero, zero);
    for (index, column) in (0..view.columns()).zip(&mut columns) {
        // A signal runs down the column. Each cell lets a part of it through, and adds its own.
        let (mut signal, mut sum, mut is_full) = (zero, zero, true);
        view.each_cell(
            index,
            #[inline(always)]
            |rows| {
                let [own, gate, share] = cell::<C>(isa, weights, rows);
                let gate = gate.max(zero).min(C::splat(isa, ONE - 1)).times_32();
                signal = own.plus(signal.times(gate)).max(zero);
                sum = sum.plus(share.max(zero));
                is_full = false;
            },
        );
        if is_full {
            continue;
        }
        let sum = sum.times(quarter);
        let [summary] =
            layer::<C, _, _>(isa, &[signal.store(), sum.store()], &weights.column, &weights.column_bias);
        let summary = summary.max(zero);
        (total, greatest, cell_total) = (total.plus(summary), greatest.max(summary), cell_total.plus(sum));
        *column = summary.store();
    }

    let pooled = [total.store(), greatest.store(), cell_total.times(quarter).store()];
    let [first, second] = layer::<C, _, _>(isa, &pooled, &weights.board, &weights.board_bias[view.phase()]);
    let board = [first.max(zero).store(), second.max(zero).store()];
    let mut queries = [Block::default(); 2];
    for (kind, query) in queries.iter_mut().enumerate().take(1 + usize::from(weights.variant.has_pops())) {
        *query = layer::<C, _, _>(isa, &board, &weights.queries[kind], &weights.query_bias[kind])[0].store();
    }
    let [advantage, drawishness] = &weights.outputs;
    Opinion {
        columns,
        queries,
        cp: hundredths(&board, advantage),
        drawishness: hundredths(&board, drawishness),
    }
}

/// The sum of a cell's four rows.
#[inline(always)]
fn cell<C: Channels>(isa: C::Isa, weights: &Weights, rows: [u16; 4]) -> [C; 3] {
    let mut sums = [C::splat(isa, 0); 3];
    for row in rows {
        let blocks = &weights.table[usize::from(row)];
        for part in 0..3 {
            sums[part] = sums[part].plus(C::load(isa, &blocks[part]));
        }
    }
    sums
}

#[inline(always)]
fn layer<C: Channels, const IN: usize, const OUT: usize>(
    isa: C::Isa,
    inputs: &[Block; IN],
    matrix: &Matrix<IN, OUT>,
    bias: &[Block; OUT],
) -> [C; OUT] {
    let mut sums = [C::splat(isa, 0); OUT];
    for out in 0..OUT {
        sums[out] = C::load(isa, &bias[out]);
    }
    for block in 0..IN {
        for channel in 0..Block::WIDTH {
            let input = C::splat(isa, inputs[block].0[channel]);
            for out in 0..OUT {
                sums[out] = sums[out].plus(input.times(C::load(isa, &matrix[block][channel][out])));
            }
        }
    }
    sums
}

#[inline(always)]
fn hundredths(board: &[Block; 2], weights: &[Block; 2]) -> i32 {
    let sum = (dot(&board[0], &weights[0]) >> 12) + (dot(&board[1], &weights[1]) >> 12);
    (sum * 100 / i32::from(ONE)).clamp(-MAX_CP, MAX_CP)
}

/// It wraps for weights that no training gives.
#[inline(always)]
fn dot(a: &Block, b: &Block) -> i32 {
    let mut sum = 0i32;
    for channel in 0..Block::WIDTH {
        sum = sum.wrapping_add(i32::from(a.0[channel]) * i32::from(b.0[channel]));
    }
    sum
}
