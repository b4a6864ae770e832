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
#[derive(PartialEq)]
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

/// What the network makes of a column before it hears of the others.
#[derive(Clone, Copy, Default)]
pub struct Digest {
    source: Source,
    is_open: bool,
    summary: Block,
    shares: Block,
    /// Its part in the first mixer.
    sent: [Block; 3],
}

/// What a digest was made from. Columns with one source have the same rows, and none has the default.
pub type Source = (u128, u32);

/// Each column has one of the `places` among the `digests`, and is spared the work if it finds its own there.
#[inline(always)]
pub fn forward<I: Isa<Channels = C>, C: Channels<Isa = I>>(
    isa: I,
    weights: &Weights,
    view: &View,
    digests: &mut [Digest],
    places: &[(usize, Source)],
) -> Opinion {
    let (zero, quarter) = (C::splat(isa, 0), C::splat(isa, QUARTER));
    let mut columns = [Block::default(); Size::MAX_COLUMNS];
    // What each column sends in a mixer, with two silent ones beyond each edge.
    let mut sent = [[Block::default(); 3]; Size::MAX_COLUMNS + 4];
    let (mut open, mut greatest, mut cell_total) = (0, zero, zero);
    for index in 0..places.len() {
        let (digest, source) = (&mut digests[places[index].0], places[index].1);
        if digest.source != source {
            *digest = Digest { source, ..run_down::<C>(isa, weights, view, index as u32) };
        }
        open |= u32::from(digest.is_open) << index;
        (columns[index], sent[index + 2]) = (digest.summary, digest.sent);
        greatest = greatest.max(C::load(isa, &digest.summary));
        cell_total = cell_total.plus(C::load(isa, &digest.shares));
    }
    for (round, mixer) in weights.mixers.iter().enumerate() {
        for index in 0..if round > 0 { places.len() } else { 0 } {
            sent[index + 2] = send(isa, mixer, C::load(isa, &columns[index]));
        }
        greatest = mix(isa, mixer, &mut columns[..places.len()], &sent, open, greatest);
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

/// A signal runs down a column. Each cell lets a part of it through, and adds its own.
#[inline(always)]
fn run_down<C: Channels>(isa: C::Isa, weights: &Weights, view: &View, column: u32) -> Digest {
    let zero = C::splat(isa, 0);
    let (mut signal, mut sum, mut is_open) = (zero, zero, false);
    view.each_cell(
        column,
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
            (sum, is_open) = (sum.plus(share.max(zero)), true);
        },
    );
    let shares = sum.times(C::splat(isa, QUARTER));
    let [summary] = layer(isa, [signal, shares], &weights.column, &weights.column_bias);
    let summary = if is_open { summary.max(zero) } else { zero };
    let sent =
        if let Some(mixer) = weights.mixers.first() { send(isa, mixer, summary) } else { [zero.store(); 3] };
    Digest { source: Source::default(), is_open, summary: summary.store(), shares: shares.store(), sent }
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

#[inline(always)]
fn send<C: Channels>(isa: C::Isa, mixer: &Mixer, summary: C) -> [Block; 3] {
    let [own, next, beyond] = layer(isa, [summary], &mixer.nearby, &[Block::default(); 3]);
    [own.store(), next.store(), beyond.store()]
}

/// Adds to each `open` column what the others have `sent`, and gives the new `greatest` of each channel. Left and right are added
/// first, so that a mirror image saturates alike.
#[inline(always)]
fn mix<C: Channels>(
    isa: C::Isa,
    mixer: &Mixer,
    columns: &mut [Block],
    sent: &[[Block; 3]],
    open: u32,
    greatest: C,
) -> C {
    let [everywhere] = layer(isa, [greatest], &mixer.everywhere, &mixer.bias);
    let mut greatest = C::splat(isa, 0);
    for index in 0..columns.len() {
        if open >> index & 1 == 1 {
            let near = &sent[index..index + 5];
            let mut sum = C::load(isa, &columns[index]).plus(everywhere).plus(C::load(isa, &near[2][0]));
            for away in 1..3 {
                sum = sum.plus(C::load(isa, &near[2 - away][away]).plus(C::load(isa, &near[2 + away][away])));
            }
            let summary = sum.max(C::splat(isa, 0));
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

/// It wraps for weights that no training gives. Inlined, it is not always compiled to vectors.
#[inline(never)]
fn dot(a: &Block, b: &Block) -> i32 {
    let mut sum = 0i32;
    for channel in 0..Block::WIDTH {
        sum = sum.wrapping_add(i32::from(a.0[channel]) * i32::from(b.0[channel]));
    }
    sum
}
