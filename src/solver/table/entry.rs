//! What both layouts of a table share.

use crate::solver::score::ScoreRange;

/// An entry without its key: the logarithm of the nodes that it cost, above its [range](ScoreRange::to_bits).
#[derive(Clone, Copy)]
pub struct Payload(pub u64);

impl Payload {
    const RANGE_BITS: u32 = 15;
    pub const BITS: u32 = 20;
    pub const MASK: u64 = (1 << Self::BITS) - 1;

    #[inline(always)]
    pub fn range<const IN_PLIES: bool>(self) -> ScoreRange<IN_PLIES> {
        ScoreRange::from_bits((self.0 & ((1 << Self::RANGE_BITS) - 1)) as u16)
    }

    /// Roughly the nodes that it cost.
    pub fn nodes(self) -> u64 {
        1 << (self.0 >> Self::RANGE_BITS) >> 1
    }

    #[inline(always)]
    pub fn updated<const IN_PLIES: bool>(self, range: ScoreRange<IN_PLIES>, nodes: u64) -> Self {
        let work = u64::from((nodes | 1).ilog2().min(30) + 1).max(self.0 >> Self::RANGE_BITS);
        Self(work << Self::RANGE_BITS | u64::from(range.and(self.range()).to_bits()))
    }
}

/// Maps a hash onto `0..buckets` by its high bits.
#[inline(always)]
pub fn bucket_of(hash: u64, buckets: usize) -> usize {
    ((u128::from(hash) * buckets as u128) >> 64) as usize
}
