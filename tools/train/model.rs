//! The weights in floating point, in the order of their file. `src/eval/net/weights.rs` has its layout.

use std::ops::Range;

use fourfall::{
    Network, NetworkError, Rules, Size, Variant,
    internal::{Features, PHASES},
};
use rand::{Rng, RngExt};

use crate::{
    floats::{Floats, WIDTH},
    layer::Layer,
};

const HEADER: &[u8] = b"fourfall net\x02";
/// The header, the checksum and the rules.
const BYTES_BEFORE_THE_TABLE: usize = HEADER.len() + 6;
/// The table's bytes are even, so that the page has a fifth less to fetch. This many of its notches make one.
const NOTCHES: f32 = 32.0;

/// How the file holds a run of weights.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Table,
    Matrix,
    Bias,
    Output,
}

impl Kind {
    /// The integer that stands for one.
    fn scale(self) -> f32 {
        match self {
            Self::Table => 64.0,
            Self::Matrix => 32768.0,
            Self::Bias => 1024.0,
            Self::Output => 4096.0,
        }
    }

    fn most(self) -> f32 {
        (if self == Self::Table { 126.0 } else { 32767.0 }) / self.scale()
    }
}

#[derive(Clone, Copy)]
pub struct Mixer {
    pub nearby: Layer<1, 3>,
    pub everywhere: Layer<1, 1>,
    pub bias: usize,
}

/// Each field that is a number says at which block of `weights` its part starts. The table starts at the first.
#[derive(Clone)]
pub struct Model {
    pub rules: Rules,
    pub weights: Vec<Floats>,
    pub column: Layer<2, 1>,
    pub column_bias: usize,
    pub board: Layer<3, 2>,
    pub board_bias: usize,
    pub queries: [Layer<2, 1>; 2],
    pub query_bias: usize,
    pub outputs: usize,
    pub mixers: Vec<Mixer>,
    parts: Vec<(Kind, Range<usize>)>,
}

impl Model {
    /// Weights by chance, with every gate mostly open, and mixers that change little.
    pub fn new(rules: Rules, mixers: usize, rng: &mut impl Rng) -> Self {
        let (mut weights, mut parts) = (Vec::new(), Vec::new());
        let mut part = |kind, blocks: usize, spread: f32| {
            let start = weights.len();
            weights.resize_with(start + blocks, || Floats::new(|| spread * rng.random_range(-1.0..1.0)));
            parts.push((kind, start..start + blocks));
            start
        };
        let features = Features::new(rules);
        part(Kind::Table, 3 * features.rows(), 0.0);
        let column = Layer(part(Kind::Matrix, Layer::<2, 1>::BLOCKS, 0.12));
        let column_bias = part(Kind::Bias, 1, 0.0);
        let board = Layer(part(Kind::Matrix, Layer::<3, 2>::BLOCKS, 0.1));
        let board_bias = part(Kind::Bias, 2 * PHASES, 0.0);
        let queries = [(); 2].map(|()| Layer(part(Kind::Matrix, Layer::<2, 1>::BLOCKS, 0.12)));
        let (query_bias, outputs) = (part(Kind::Bias, 2, 0.0), part(Kind::Output, 4, 0.12));
        let mixer = |_| Mixer {
            nearby: Layer(part(Kind::Matrix, Layer::<1, 3>::BLOCKS, 0.005)),
            everywhere: Layer(part(Kind::Matrix, Layer::<1, 1>::BLOCKS, 0.005)),
            bias: part(Kind::Bias, 1, 0.0),
        };
        let mixers = (0..mixers).map(mixer).collect();

        let (copies, patterns) = features.pattern_rows();
        for block in 0..3 * patterns {
            let gate = if block % 3 == 1 { 0.23 } else { 0.0 };
            let start = Floats::new(|| gate + rng.random_range(-0.08..0.08));
            (0..copies).for_each(|copy| weights[3 * patterns * copy + block] = start);
        }
        Self {
            rules,
            weights,
            column,
            column_bias,
            board,
            board_bias,
            queries,
            query_bias,
            outputs,
            mixers,
            parts,
        }
    }

    /// The weights of a file. It keeps its first `mixers`, and gets new ones if it has fewer.
    pub fn from_bytes(file: &[u8], mixers: usize, rng: &mut impl Rng) -> Result<Self, NetworkError> {
        let network = Network::from_bytes(file)?;
        let rules = Rules::new(network.variant(), Size::STANDARD).with_connect(network.connect());
        let mut model = Self::new(rules, mixers, rng);
        let (table, layers) = file[BYTES_BEFORE_THE_TABLE..].split_at(3 * WIDTH * network.dimensions().0);
        let mut bytes = table.iter().map(|&byte| f32::from(byte as i8));
        let mut words = layers.as_chunks().0.iter().map(|&word| f32::from(i16::from_le_bytes(word)));
        for (kind, blocks) in &model.parts {
            let numbers: &mut dyn Iterator<Item = f32> =
                if *kind == Kind::Table { &mut bytes } else { &mut words };
            let weights = model.weights[blocks.clone()].iter_mut().flat_map(Floats::channels_mut);
            weights.zip(numbers).for_each(|(weight, number)| *weight = number / kind.scale());
        }
        Ok(model)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut body =
            vec![u8::from(self.rules.variant() == Variant::PopOut), self.rules.connect().get() as u8];
        for (kind, blocks) in &self.parts {
            for number in
                self.weights[blocks.clone()].iter().flat_map(|block| *(*block * kind.scale()).channels())
            {
                match kind {
                    Kind::Table => body.push((2.0 * (number / 2.0).round_ties_even()) as i8 as u8),
                    // The last four bits change no loss, and would add 6 kB to the page.
                    Kind::Matrix => body
                        .extend((16 * (number / 16.0).round().clamp(-2047.0, 2047.0) as i16).to_le_bytes()),
                    _ => body.extend((number.round() as i16).to_le_bytes()),
                }
            }
        }
        [HEADER, &crc32fast::hash(&body).to_le_bytes(), &body].concat()
    }

    /// Drops, and perhaps pops.
    pub fn kinds_of_move(&self) -> usize {
        1 + usize::from(self.rules.variant() == Variant::PopOut)
    }

    pub fn table(&self) -> &[Floats] {
        &self.weights[..self.column.0]
    }

    /// Puts each weight of the table on a notch that it was on `before`, or that it is now within `reach` notches of.
    pub fn snap(&mut self, before: &[Floats], reach: f32) {
        let nearest = |weight: f32| (weight * NOTCHES).round_ties_even() / NOTCHES;
        for (block, before) in self.weights.iter_mut().zip(before) {
            for (weight, &before) in block.channels_mut().iter_mut().zip(before.channels()) {
                let moved = if nearest(before) == before { before } else { *weight };
                *weight =
                    if (moved - nearest(moved)).abs() <= reach / NOTCHES { nearest(moved) } else { moved };
            }
        }
    }

    /// Holds the weights to what their integers can say.
    pub fn keep_in_range(&mut self) {
        for (kind, blocks) in &self.parts {
            self.weights[blocks.clone()]
                .iter_mut()
                .for_each(|block| *block = block.between(-kind.most(), kind.most()));
        }
    }
}
