//! The weights, and the file that holds them. Its numbers are little-endian, and a *block* is 32 of them.
//!
//! | Part | Holds |
//! |---|---|
//! | 19 bytes | `fourfall net`, the version, the CRC-32 of all that follows, the variant (1 for PopOut), the length of a line |
//! | The table | Three blocks for each row, of signed bytes in 64ths. `features.rs` numbers the rows. |
//! | The layers | The other fields of [`Weights`] in their order, in 16 bits each. A matrix has a row of blocks for each input. |
//!
//! The mixers take the rest of the file. Version 1 has none, and its table has no rows for what is playable.

use std::io;

use super::features::{Features, PHASES};
use crate::{
    game::{Connect, Rules, Size, Variant},
    sys::simd::Block,
};

const MAGIC: &[u8] = b"fourfall net";
const VERSION: u8 = 2;

/// One layer, with `IN` blocks of inputs and `OUT` blocks of outputs: for each input, its share in each output.
pub type Matrix<const IN: usize, const OUT: usize> = [[[Block; OUT]; Block::WIDTH]; IN];

/// Activations and biases count in 1024ths, and the matrices in 32768ths.
pub struct Weights {
    pub variant: Variant,
    pub connect: Connect,
    /// For each feature, what it adds to a cell's signal, to its gate, and to its share of the column's sum.
    pub table: Vec<[Block; 3]>,
    pub column: Matrix<2, 1>,
    pub column_bias: [Block; 1],
    pub board: Matrix<3, 2>,
    pub board_bias: [[Block; 2]; PHASES],
    /// What the board asks of a column to drop there, and to pop there.
    pub queries: [Matrix<2, 1>; 2],
    pub query_bias: [[Block; 1]; 2],
    /// The advantage and the drawishness, in 4096ths.
    pub outputs: [[Block; 2]; 2],
    pub mixers: Vec<Mixer>,
}

/// A round in which the columns hear of each other.
pub struct Mixer {
    /// What a column adds to itself, to its neighbours, and to the columns beyond those.
    pub nearby: Matrix<1, 3>,
    /// What the greatest of each channel adds to every column.
    pub everywhere: Matrix<1, 1>,
    pub bias: [Block; 1],
}

/// Why a file is no network.
#[derive(Debug, thiserror::Error)]
pub enum NetworkFault {
    #[error("cannot be read: {0}")]
    Unreadable(io::Error),
    #[error("is not a network file; tools/train makes them")]
    Foreign,
    #[error("has format version {0}, and this release reads up to version {VERSION}")]
    Version(u8),
    #[error("is damaged: its checksum does not match")]
    Checksum,
    #[error("is damaged: its contents do not fit its header")]
    Layout,
}

impl Weights {
    pub fn read(file: &[u8]) -> Result<Self, NetworkFault> {
        let (&version, rest) =
            file.strip_prefix(MAGIC).and_then(<[u8]>::split_first).ok_or(NetworkFault::Foreign)?;
        if !(1..=VERSION).contains(&version) {
            return Err(NetworkFault::Version(version));
        }
        let (checksum, body) = rest.split_first_chunk().ok_or(NetworkFault::Checksum)?;
        if u32::from_le_bytes(*checksum) != crc32fast::hash(body) {
            return Err(NetworkFault::Checksum);
        }
        Self::from_body(body, version).ok_or(NetworkFault::Layout)
    }

    fn from_body(body: &[u8], version: u8) -> Option<Self> {
        let (&[variant, connect], rest) = body.split_first_chunk()?;
        let variant = *[Variant::Classic, Variant::PopOut].get(usize::from(variant))?;
        let connect = Connect::new(connect.into()).ok()?;
        let features = Features::new(Rules::new(variant, Size::STANDARD).with_connect(connect));
        let rows = if version == 1 { features.without_playable() } else { features }.rows();
        let (table, layers) = rest.split_at_checked(rows * 3 * Block::WIDTH)?;
        // The table is stored in 64ths, a byte each.
        let widened = |bytes: &[u8; Block::WIDTH]| Block(bytes.map(|byte| i16::from(byte as i8) * 16));
        let table = table.as_chunks().0.as_chunks().0.iter().map(|row: &[_; 3]| row.each_ref().map(widened));

        let (blocks, []) = layers.as_chunks::<2>().0.as_chunks::<{ Block::WIDTH }>() else { return None };
        let mut blocks = blocks.iter().map(|words| Block(words.map(i16::from_le_bytes)));
        let mut weights = Self {
            variant,
            connect,
            table: table.collect(),
            column: Stored::take(&mut blocks)?,
            column_bias: Stored::take(&mut blocks)?,
            board: Stored::take(&mut blocks)?,
            board_bias: Stored::take(&mut blocks)?,
            queries: Stored::take(&mut blocks)?,
            query_bias: Stored::take(&mut blocks)?,
            outputs: Stored::take(&mut blocks)?,
            mixers: Vec::new(),
        };
        while version > 1 && blocks.len() > 0 {
            let (nearby, everywhere) = (Stored::take(&mut blocks)?, Stored::take(&mut blocks)?);
            weights.mixers.push(Mixer { nearby, everywhere, bias: Stored::take(&mut blocks)? });
        }
        (blocks.next().is_none() && layers.len() % 2 == 0).then_some(weights)
    }
}

/// A block, or arrays of blocks, which a file holds one after the other.
trait Stored: Sized {
    fn take(blocks: &mut impl Iterator<Item = Block>) -> Option<Self>;
}

impl Stored for Block {
    fn take(blocks: &mut impl Iterator<Item = Block>) -> Option<Self> {
        blocks.next()
    }
}

impl<T: Stored, const N: usize> Stored for [T; N] {
    fn take(blocks: &mut impl Iterator<Item = Block>) -> Option<Self> {
        (0..N).map(|_| T::take(blocks)).collect::<Option<Vec<_>>>()?.try_into().ok()
    }
}
