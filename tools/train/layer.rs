//! A matrix among the weights, from `IN` blocks to `OUT`. As in the engine, only the inputs above zero count.

use std::ops::Range;

use crate::floats::{Floats, WIDTH};

/// Where its rows start, one for each input.
#[derive(Clone, Copy)]
pub struct Layer<const IN: usize, const OUT: usize>(pub usize);

impl<const IN: usize, const OUT: usize> Layer<IN, OUT> {
    pub const BLOCKS: usize = IN * WIDTH * OUT;

    fn blocks(self) -> Range<usize> {
        self.0..self.0 + Self::BLOCKS
    }

    /// Adds its outputs to `sums`.
    #[inline(always)]
    pub fn forward(
        self,
        weights: &[Floats],
        inputs: &[Floats; IN],
        mut sums: [Floats; OUT],
    ) -> [Floats; OUT] {
        let rows = weights[self.blocks()].as_chunks::<OUT>().0;
        for (block, input) in inputs.iter().enumerate() {
            for channel in input.active() {
                for out in 0..OUT {
                    sums[out] += rows[block * WIDTH + channel][out] * input.channels()[channel];
                }
            }
        }
        sums
    }

    /// From the slopes of the loss by its outputs, adds those by its weights to `gradient`, and gives those by its inputs.
    #[inline(always)]
    pub fn backward(
        self,
        weights: &[Floats],
        gradient: &mut [Floats],
        inputs: &[Floats; IN],
        slopes: [Floats; OUT],
    ) -> [Floats; IN] {
        let (rows, gradient) =
            (weights[self.blocks()].as_chunks::<OUT>().0, gradient[self.blocks()].as_chunks_mut::<OUT>().0);
        let mut by_input = [Floats::ZERO; IN];
        for (block, input) in inputs.iter().enumerate() {
            for channel in input.active() {
                let (row, value) = (block * WIDTH + channel, input.channels()[channel]);
                let mut products = Floats::ZERO;
                for out in 0..OUT {
                    products += rows[row][out] * slopes[out];
                    gradient[row][out] += slopes[out] * value;
                }
                by_input[block].channels_mut()[channel] = products.sum();
            }
        }
        by_input
    }
}
