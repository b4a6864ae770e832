//! Lanes for boards past 64 bits, as one vector of their low words and one of their high words.

use super::Lanes;
use crate::sys::{
    cells::{Bits, Cells, Cells64, Cells128},
    operators,
};

const WORD: u32 = u64::BITS;

/// `L` must give zero for a shift by 64 or more, as the vectors of x86 and Arm do.
#[derive(Clone, Copy)]
pub struct Wide<L> {
    low: L,
    high: L,
}

operators! { [L: Bits] Wide<L>:
    BitAnd bitand |a, b: Self| Self { low: a.low & b.low, high: a.high & b.high };
    BitOr bitor |a, b: Self| Self { low: a.low | b.low, high: a.high | b.high };
    BitXor bitxor |a, b: Self| Self { low: a.low ^ b.low, high: a.high ^ b.high };
    Not not |a| Self { low: !a.low, high: !a.high };
    // The top bit carries if both words have it, or if one has it and the sum has not.
    Add add |a, b: Self| {
        let low = a.low + b.low;
        Self { low, high: a.high + b.high + ((a.low & b.low | (a.low | b.low) & !low) >> (WORD - 1)) }
    };
    // The same carry, since the difference and `b` add up to `a`.
    Sub sub |a, b: Self| {
        let low = a.low - b.low;
        Self { low, high: a.high - b.high - ((low & b.low | (low | b.low) & !a.low) >> (WORD - 1)) }
    };
    Shl shl |a, bits: u32| Self {
        low: a.low << bits,
        high: if bits < WORD { a.high << bits | a.low >> (WORD - bits) } else { a.low << (bits - WORD) },
    };
    Shr shr |a, bits: u32| Self {
        low: if bits < WORD { a.low >> bits | a.high << (WORD - bits) } else { a.high >> (bits - WORD) },
        high: a.high >> bits,
    };
}

impl<L: Bits> Bits for Wide<L> {
    #[inline(always)]
    fn where_empty(self) -> Self {
        let mask = (self.low | self.high).where_empty();
        Self { low: mask, high: mask }
    }
}

#[inline(always)]
fn words(cells: Cells128) -> (Cells64, Cells64) {
    (Cells64(cells.0 as u64), Cells64((cells.0 >> WORD) as u64))
}

impl<L: Lanes<Cells = Cells64>> Lanes for Wide<L> {
    type Cells = Cells128;
    type Isa = L::Isa;
    const COUNT: usize = L::COUNT;

    #[inline(always)]
    fn splat(isa: L::Isa, cells: Cells128) -> Self {
        let (low, high) = words(cells);
        Self { low: L::splat(isa, low), high: L::splat(isa, high) }
    }

    #[inline(always)]
    fn gather(isa: L::Isa, mut next: impl FnMut() -> Cells128) -> Self {
        let (mut lows, mut highs) = ([Cells64::NONE; 8], [Cells64::NONE; 8]);
        for lane in 0..Self::COUNT {
            (lows[lane], highs[lane]) = words(next());
        }
        Self { low: L::load(isa, &lows), high: L::load(isa, &highs) }
    }

    #[inline(always)]
    fn store(self, to: &mut [Cells128]) {
        let (mut lows, mut highs) = ([Cells64::NONE; 8], [Cells64::NONE; 8]);
        self.low.store(&mut lows);
        self.high.store(&mut highs);
        for (lane, cells) in to[..Self::COUNT].iter_mut().enumerate() {
            *cells = Cells128(u128::from(highs[lane].0) << WORD | u128::from(lows[lane].0));
        }
    }

    #[inline(always)]
    fn counts(self) -> Self {
        Self { low: self.low.counts() + self.high.counts(), high: self.high >> WORD }
    }

    #[inline(always)]
    fn empty_lanes(self) -> u32 {
        (self.low | self.high).empty_lanes()
    }
}
