//! A network that follows a search, whose positions differ little from one to the next.

use super::{
    Evaluator,
    features::View,
    forward::{Digest, Opinion},
};
use crate::{
    game::{AnyLength, Board, Cells, Cells128, Shape, Size},
    sys::memory::ODD_MULTIPLIER,
};

/// The digests must share the processor's cache with the network.
const DIGEST_BITS: u32 = 9;

/// Gives the same opinions as its [`Evaluator`]. About half of the columns look as they did lately, and cost nothing.
pub struct Follower<'a> {
    evaluator: &'a Evaluator,
    shape: &'a AnyLength<Cells128>,
    /// The last board of each side, and its view.
    last: [(Board<Cells128>, View<'a>); 2],
    /// The bits of a key that matter to a column, by column and height.
    in_sight: Vec<[u128; 16]>,
    digests: Vec<Digest>,
}

impl<'a> Follower<'a> {
    pub fn new(evaluator: &'a Evaluator, shape: &'a AnyLength<Cells128>) -> Self {
        let (features, empty) = (&evaluator.features, Board::default());
        let heights = |column| std::array::from_fn(|height| features.in_sight(shape, column, height as u32));
        Self {
            evaluator,
            shape,
            last: [(); 2].map(|()| (empty, features.view(shape, empty))),
            in_sight: (0..shape.size().columns()).map(heights).collect(),
            digests: vec![Digest::default(); 1 << DIGEST_BITS],
        }
    }

    #[inline(always)]
    pub fn opinion(&mut self, board: Board<Cells128>) -> Opinion {
        let (key, turn) = (board.key(self.shape).bits(), board.discs() % 2);
        let (last, view) = &mut self.last[turn as usize];
        view.change(self.shape, std::mem::replace(last, board), board);
        let mut places = [Default::default(); Size::MAX_COLUMNS];
        for column in 0..view.columns() {
            let (seen, tag) = (key & self.in_sight[column as usize][view.height(column)], 2 * column + turn);
            let hash = (seen as u64 ^ ((seen >> 64) as u64 ^ u64::from(tag)).wrapping_mul(ODD_MULTIPLIER))
                .wrapping_mul(ODD_MULTIPLIER);
            places[column as usize] = ((hash >> (u64::BITS - DIGEST_BITS)) as usize, (seen, tag));
        }
        self.evaluator.opinion_with(view, &mut self.digests, &places[..view.columns() as usize])
    }
}
