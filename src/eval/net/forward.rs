//! From a position's features to the network's opinion of it. `tools/train/pass.rs` does the same in floating point.

// The loops here count, since `zip` is several times slower in builds that inline less than a release does.

use super::{
    features::{CellRows, View},
    weights::{Matrix, Mixer, Weights},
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
    let (mut open, mut greatest, mut cell_total) = (0, zero, zero);
    for (index, column) in (0..view.columns()).zip(&mut columns) {
        // A signal runs down the column. Each cell lets a part of it through, and adds its own.
        let (mut signal, mut sum) = (zero, zero);
        view.each_cell(
            index,
            #[inline(always)]
            |CellRows { patterns: [row, rising, falling], place, playable }| {
                let mut sums = [zero; 3];
                add_rows(isa, weights, [row, rising, falling, place], &mut sums);
                if let Some(playable) = playable {
                    add_rows(isa, weights, playable, &mut sums);
                }
                let [own, gate, share] = sums;
                let gate = gate.max(zero).min(C::splat(isa, ONE - 1)).times_32();
                signal = own.plus(signal.times(gate)).max(zero);
                sum = sum.plus(share.max(zero));
                open |= 1 << index;
            },
        );
        if open >> index == 0 {
            continue;
        }
        let sum = sum.times(quarter);
        let [summary] = layer(isa, [signal, sum], &weights.column, &weights.column_bias);
        (*column, greatest) = (summary.max(zero).store(), greatest.max(summary));
        cell_total = cell_total.plus(sum);
    }
    for mixer in &weights.mixers {
        greatest = mix(isa, mixer, &mut columns[..view.columns() as usize], open, greatest);
    }

    let mut pooled = [zero, greatest, cell_total.times(quarter)];
    for column in &columns {
        pooled[0] = pooled[0].plus(C::load(isa, column));
    }
    let [first, second] = layer(isa, pooled, &weights.board, &weights.board_bias[view.phase()]);
    let mut queries = [Block::default(); 2];
    for (kind, query) in queries.iter_mut().enumerate().take(1 + usize::from(weights.variant.has_pops())) {
        *query = layer(isa, [first, second], &weights.queries[kind], &weights.query_bias[kind])[0].store();
    }
    let board = [first.max(zero).store(), second.max(zero).store()];
    let [advantage, drawishness] = &weights.outputs;
    Opinion {
        columns,
        queries,
        cp: hundredths(&board, advantage),
        drawishness: hundredths(&board, drawishness),
    }
}

/// Adds some rows of the table to a cell's sums.
#[inline(always)]
fn add_rows<C: Channels, const N: usize>(isa: C::Isa, weights: &Weights, rows: [u16; N], sums: &mut [C; 3]) {
    for row in rows {
        let blocks = &weights.table[usize::from(row)];
        for part in 0..3 {
            sums[part] = sums[part].plus(C::load(isa, &blocks[part]));
        }
    }
}

/// Adds to each `open` column what the others tell it, and gives the new `greatest` of each channel. Left and right are added
/// first, so that a mirror image saturates alike.
#[inline(always)]
fn mix<C: Channels>(isa: C::Isa, mixer: &Mixer, columns: &mut [Block], open: u32, greatest: C) -> C {
    let zero = C::splat(isa, 0);
    let [everywhere] = layer(isa, [greatest], &mixer.everywhere, &mixer.bias);
    // What each column has sent, with two silent ones beyond each edge.
    let mut sent = [[zero; 3]; Size::MAX_COLUMNS + 4];
    for index in 0..columns.len() {
        sent[index + 2] = layer(isa, [C::load(isa, &columns[index])], &mixer.nearby, &[zero.store(); 3]);
    }
    let mut greatest = zero;
    for index in 0..columns.len() {
        if open >> index & 1 == 1 {
            let own = C::load(isa, &columns[index]).plus(everywhere).plus(sent[index + 2][0]);
            let next = own.plus(sent[index + 1][1].plus(sent[index + 3][1]));
            let summary = next.plus(sent[index][2].plus(sent[index + 4][2])).max(zero);
            (columns[index], greatest) = (summary.store(), greatest.max(summary));
        }
    }
    greatest
}

/// Only the inputs above zero count, and only they take time. In most layers that is a quarter of them.
#[inline(always)]
fn layer<C: Channels, const IN: usize, const OUT: usize>(
    isa: C::Isa,
    inputs: [C; IN],
    matrix: &Matrix<IN, OUT>,
    bias: &[Block; OUT],
) -> [C; OUT] {
    let mut sums = [C::splat(isa, 0); OUT];
    for out in 0..OUT {
        sums[out] = C::load(isa, &bias[out]);
    }
    for block in 0..IN {
        let (values, mut active) = (inputs[block].store(), inputs[block].positive());
        while active != 0 {
            let channel = active.trailing_zeros() as usize;
            let input = C::splat(isa, values.0[channel]);
            for out in 0..OUT {
                sums[out] = sums[out].plus(input.times(C::load(isa, &matrix[block][channel][out])));
            }
            active &= active - 1;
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
