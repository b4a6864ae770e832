//! A classic position as two numbers, so that a book need store no key.
//!
//! The *profile* is the height of each column. Read column by column from the bottom, the discs are then a string of
//! n bits, of which the side to move has n / 2, rounded down. The *pattern* is that string's place among all such:
//! with the k-th of those discs at place p, counted from 0, it is the sum of C(p, k).

use std::ops::Range;

use crate::game::{Cells, Cells64, Position, PositionKey, Rules, Size};

/// The patterns of more discs than this would not fit a word.
pub const MOST_DISCS: u32 = 64;
const HEIGHT_BITS: u32 = 4;

static BINOMIALS: [[u64; MOST_DISCS as usize / 2 + 1]; MOST_DISCS as usize + 1] = {
    let mut table = [[0; _]; _];
    let mut n = 0;
    while n < table.len() {
        table[n][0] = 1;
        let mut k = 1;
        while n > 0 && k < table[n].len() {
            table[n][k] = table[n - 1][k - 1] + table[n - 1][k];
            k += 1;
        }
        n += 1;
    }
    table
};

/// How many patterns a profile of `discs` discs has.
pub fn patterns(discs: u32) -> u64 {
    BINOMIALS[discs as usize][discs as usize / 2]
}

pub fn profile_bytes(size: Size) -> usize {
    (size.columns() * HEIGHT_BITS).div_ceil(8) as usize
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    /// Four bits for each column, the left one lowest.
    pub profile: u64,
    pub pattern: u64,
}

impl Rank {
    /// The smaller of the ranks of a position and of its mirror image; `None` if classic has no such counts of discs.
    pub fn of(position: &Position) -> Option<Self> {
        let (size, discs) = (position.size(), position.discs());
        if discs > MOST_DISCS || position.board.mover.0.count_ones() != discs / 2 {
            return None;
        }
        let (key, stride) = (position.key().0, size.rows() + 1);
        let stacks =
            (0..size.columns()).map(|column| (key >> (column * stride)) as u32 & ((1 << stride) - 1));
        Some(Self::of_stacks(stacks.clone()).min(Self::of_stacks(stacks.rev())))
    }

    /// Each stack is a column of a key: a bit for each disc, under a marker.
    fn of_stacks(stacks: impl Iterator<Item = u32>) -> Self {
        let (mut profile, mut string, mut place) = (0, 0_u128, 0);
        for (column, stack) in (0..).zip(stacks) {
            let height = stack.ilog2();
            profile |= u64::from(height) << (column * HEIGHT_BITS);
            string |= u128::from(stack ^ 1 << height) << place;
            place += height;
        }
        let mut pattern = 0;
        for (k, disc) in (1..).zip(Cells64(string as u64).singles()) {
            pattern += BINOMIALS[disc.lowest_bit() as usize][k];
        }
        Self { profile, pattern }
    }

    /// The position of `discs` discs with this rank, if there is one.
    pub fn position(self, rules: Rules, discs: u32) -> Option<Position> {
        let size = rules.size();
        let heights = (0..size.columns())
            .map(|column| (self.profile >> (column * HEIGHT_BITS)) as u32 % (1 << HEIGHT_BITS));
        let fits = self.profile >> (size.columns() * HEIGHT_BITS) == 0
            && heights.clone().all(|height| height <= size.rows());
        if !fits
            || heights.clone().sum::<u32>() != discs
            || discs > MOST_DISCS
            || self.pattern >= patterns(discs)
        {
            return None;
        }
        let (mut string, mut pattern, mut left) = (0_u128, self.pattern, discs as usize / 2);
        for place in (0..discs as usize).rev() {
            if left > 0 && BINOMIALS[place][left] <= pattern {
                (string, pattern, left) = (string | 1 << place, pattern - BINOMIALS[place][left], left - 1);
            }
        }
        let mut key = 0;
        for (column, height) in (0..).zip(heights) {
            key |= (1 << height | string & ((1 << height) - 1)) << (column * (size.rows() + 1));
            string >>= height;
        }
        Position::from_key(rules, PositionKey(key))
    }
}

/// The index in `range` whose key is `wanted`, where the keys rise.
pub fn find<K: Ord>(mut range: Range<usize>, wanted: K, key: impl Fn(usize) -> K) -> Option<usize> {
    while !range.is_empty() {
        let middle = range.start.midpoint(range.end);
        match key(middle).cmp(&wanted) {
            std::cmp::Ordering::Equal => return Some(middle),
            std::cmp::Ordering::Less => range.start = middle + 1,
            std::cmp::Ordering::Greater => range.end = middle,
        }
    }
    None
}
