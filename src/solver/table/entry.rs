//! What both layouts of a table share.

/// What a solver keeps about a position, in 15 bits. All zeroes must mean that nothing is known.
pub trait Knowledge: Copy {
    fn from_bits(bits: u16) -> Self;
    fn to_bits(self) -> u16;
    /// What follows from both.
    fn merged(self, other: Self) -> Self;
}

/// An entry without its key: the logarithm of the nodes that it cost, above the knowledge.
#[derive(Clone, Copy)]
pub struct Payload(pub u64);

impl Payload {
    const KNOWLEDGE_BITS: u32 = 15;
    pub const BITS: u32 = 20;
    pub const MASK: u64 = (1 << Self::BITS) - 1;

    #[inline(always)]
    pub fn knowledge<K: Knowledge>(self) -> K {
        K::from_bits((self.0 & ((1 << Self::KNOWLEDGE_BITS) - 1)) as u16)
    }

    /// Roughly the nodes that it cost.
    pub fn nodes(self) -> u64 {
        1 << (self.0 >> Self::KNOWLEDGE_BITS) >> 1
    }

    #[inline(always)]
    pub fn updated<K: Knowledge>(self, knowledge: K, nodes: u64) -> Self {
        let work = u64::from((nodes | 1).ilog2().min(30) + 1).max(self.0 >> Self::KNOWLEDGE_BITS);
        Self(work << Self::KNOWLEDGE_BITS | u64::from(knowledge.merged(self.knowledge()).to_bits()))
    }
}

pub const ODD_MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

/// Maps a hash onto `0..buckets` by its high bits.
#[inline(always)]
pub fn bucket_of(hash: u64, buckets: usize) -> usize {
    ((u128::from(hash) * buckets as u128) >> 64) as usize
}
