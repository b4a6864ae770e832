//! A network at work on one size of board.

use super::{
    Features, Network,
    features::View,
    forward::{Digest, MAX_CP, Opinion, Source, forward},
};
use crate::{
    game::{Board, Rules, Shape, Size, Variant},
    sys::simd::{InstructionSet, Isa, with_isa},
};

#[derive(Clone)]
pub struct Evaluator {
    network: Network,
    pub(super) features: Features,
    pub(super) instructions: InstructionSet,
}

impl Evaluator {
    /// No opinion is further from zero.
    pub const MAX_CP: i32 = MAX_CP;

    pub fn new(network: &Network, size: Size) -> Self {
        let features = Features::new(Rules::new(network.variant(), size).with_connect(network.connect()));
        let features =
            if network.0.table.len() < features.rows() { features.without_playable() } else { features };
        Self { network: network.clone(), features, instructions: InstructionSet::chosen() }
    }

    /// The opinion of a position whose side to move cannot win with a drop. The network has never been shown another.
    #[inline]
    pub fn opinion<S: Shape>(&self, shape: &S, board: Board<S::Cells>) -> Opinion {
        self.opinion_of(&self.features.view(shape, board))
    }

    pub fn variant(&self) -> Variant {
        self.network.variant()
    }

    /// For each column, how much the score would fall if the lines through its cells were as on an empty board.
    pub fn worth_of_columns<S: Shape>(&self, shape: &S, board: Board<S::Cells>) -> Vec<i32> {
        let view = self.features.view(shape, board);
        let cp = self.opinion_of(&view).cp;
        (0..view.columns()).map(|column| cp - self.opinion_of(&view.blind_to(column)).cp).collect()
    }

    /// With nothing kept: the columns take turns in one digest, and their sources all differ.
    fn opinion_of(&self, view: &View) -> Opinion {
        let places: [_; Size::MAX_COLUMNS] = std::array::from_fn(|column| (0, (1, column as u32)));
        self.opinion_with(view, &mut [Digest::default()], &places[..view.columns() as usize])
    }

    /// One copy of this serves every shape.
    #[inline(never)]
    pub(super) fn opinion_with(
        &self,
        view: &View,
        digests: &mut [Digest],
        places: &[(usize, Source)],
    ) -> Opinion {
        with_isa!(self.instructions, |isa| isa.run(
            #[inline(always)]
            || forward(isa, &self.network.0, view, digests, places)
        ))
    }
}
