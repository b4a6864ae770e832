//! A block of the network's channels in floating point, in the widest vectors that the build allows.

use std::ops::{Add, AddAssign, Mul, Sub};

use wide::f32x16;

pub const WIDTH: usize = 32;

#[derive(Clone, Copy, Default)]
pub struct Floats([f32x16; 2]);

impl Floats {
    pub const ZERO: Self = Self([f32x16::ZERO; 2]);

    pub fn new(mut channel: impl FnMut() -> f32) -> Self {
        Self([(); 2].map(|()| f32x16::new([(); 16].map(|()| channel()))))
    }

    #[inline(always)]
    pub fn splat(value: f32) -> Self {
        Self([f32x16::splat(value); 2])
    }

    #[inline(always)]
    pub fn channels(&self) -> &[f32; WIDTH] {
        wide::bytemuck::cast_ref(&self.0)
    }

    #[inline(always)]
    pub fn channels_mut(&mut self) -> &mut [f32; WIDTH] {
        wide::bytemuck::cast_mut(&mut self.0)
    }

    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(f32x16, f32x16) -> f32x16) -> Self {
        Self([combine(self.0[0], other.0[0]), combine(self.0[1], other.0[1])])
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        self.zip(other, f32x16::fast_max)
    }

    #[inline(always)]
    pub fn rectified(self) -> Self {
        self.max(Self::ZERO)
    }

    #[inline(always)]
    pub fn between(self, least: f32, most: f32) -> Self {
        self.max(Self::splat(least)).zip(Self::splat(most), f32x16::fast_min)
    }

    /// Roughly `self / √other`.
    #[inline(always)]
    pub fn over_root_of(self, other: Self) -> Self {
        self.zip(other, |value, other| value * other.recip_sqrt())
    }

    /// Zero in the channels where `other` is not above zero.
    #[inline(always)]
    pub fn where_positive(self, other: Self) -> Self {
        self.zip(other, |value, other| value & other.simd_gt(f32x16::ZERO))
    }

    /// The channels that are above zero.
    #[inline(always)]
    pub fn active(self) -> impl Iterator<Item = usize> {
        let half = |half: f32x16| half.simd_gt(f32x16::ZERO).to_bitmask();
        let mut bits = half(self.0[0]) | half(self.0[1]) << 16;
        std::iter::from_fn(move || {
            let channel = (bits != 0).then_some(bits.trailing_zeros() as usize);
            bits &= bits.wrapping_sub(1);
            channel
        })
    }

    #[inline(always)]
    pub fn sum(self) -> f32 {
        (self.0[0] + self.0[1]).reduce_add()
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Floats {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, f32x16::$method)
            }
        }
    )*};
}

operators!(Add add, Sub sub, Mul mul);

impl AddAssign for Floats {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Mul<f32> for Floats {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        self * Self::splat(factor)
    }
}
