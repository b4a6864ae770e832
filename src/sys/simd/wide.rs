//! Lanes for boards past 64 bits, as one vector of their low words and one of their high words.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

use super::Lanes;
use crate::sys::cells::{Bits, Cells, Cells64, Cells128};

const WORD: u32 = u64::BITS;

/// `L` must give zero for a shift by 64 or more, as the vectors of x86 and Arm do.
#[derive(Clone, Copy)]
pub struct Wide<L> {
    low: L,
    high: L,
}

macro_rules! operators {
    ($($operator:ident $method:ident($right:ty) |$a:ident, $b:ident| $result:expr;)*) => {
        $(impl<L: Bits> $operator<$right> for Wide<L> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $b: $right) -> Self {
                let $a = self;
                let (low, high) = $result;
                Self { low, high }
            }
        })*
    };
}

operators! {
    BitAnd bitand(Self) |a, b| (a.low & b.low, a.high & b.high);
    BitOr bitor(Self) |a, b| (a.low | b.low, a.high | b.high);
    BitXor bitxor(Self) |a, b| (a.low ^ b.low, a.high ^ b.high);
    // The top bit carries if both words have it, or if one has it and the sum has not.
    Add add(Self) |a, b| {
        let sum = a.low + b.low;
        (sum, a.high + b.high + ((a.low & b.low | (a.low | b.low) & !sum) >> (WORD - 1)))
    };
    // The same carry, since the difference and `b` add up to `a`.
    Sub sub(Self) |a, b| {
        let difference = a.low - b.low;
        (difference, a.high - b.high - ((difference & b.low | (difference | b.low) & !a.low) >> (WORD - 1)))
    };
    Shl shl(u32) |a, bits| (
        a.low << bits,
        if bits < WORD { a.high << bits | a.low >> (WORD - bits) } else { a.low << (bits - WORD) },
    );
    Shr shr(u32) |a, bits| (
        if bits < WORD { a.low >> bits | a.high << (WORD - bits) } else { a.high >> (bits - WORD) },
        a.high >> bits,
    );
}

impl<L: Bits> Not for Wide<L> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self { low: !self.low, high: !self.high }
    }
}

impl<L: Bits> Bits for Wide<L> {}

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
    fn load(isa: L::Isa, from: &[Cells128]) -> Self {
        let (from, mut lane) = (&from[..Self::COUNT], 0);
        Self::gather(
            isa,
            #[inline(always)]
            || {
                lane += 1;
                from[lane - 1]
            },
        )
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
    fn where_empty(self) -> Self {
        let mask = (self.low | self.high).where_empty();
        Self { low: mask, high: mask }
    }

    #[inline(always)]
    fn empty_lanes(self) -> u32 {
        (self.low | self.high).empty_lanes()
    }
}
