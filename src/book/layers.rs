//! Versions 2 and 4: for each number of discs, the scores of classic positions in the order of their [`Rank`].
//!
//! A *full* layer has a place for every pattern of each of its profiles, in which 0 says that there is no answer. Any
//! other lists its patterns. Either way a look-up reads the file's own bytes, so nothing has to be unpacked.
//!
//! | Bytes of a layer, low byte first | Content |
//! |---|---|
//! | 1, 1 | the number of discs, which rises; 1 if the layer is full, else 0 |
//! | 4, 4 | how many profiles it has, and how many places |
//! | for each profile, rising: `columns / 2` rounded up, 4 | the profile, and the number of places up to the end of its own |
//! | the rest, rounded up to a byte | the places, packed from the lowest bit |
//!
//! A place holds a symbol: 1 plus how far the score lies above that of a loss in two plies, in as many bits as a win in one
//! needs. Unless the layer is full, its pattern lies above that, in as many bits as the largest needs, and the patterns rise.

use std::{
    collections::{BTreeMap, TryReserveError},
    ops::Range,
};

use super::{
    BookEntry, BookFault,
    rank::{self, MOST_DISCS, Rank, patterns, profile_bytes},
};
use crate::{
    game::{Position, PositionKey, Rules},
    value::{Verdict, winners_score},
};

const HEADER_BYTES: usize = 10;
/// For where a profile's places end.
const END_BYTES: usize = 4;
const CUT_SHORT: BookFault = BookFault::Damaged("it ends within a layer");

/// How the positions of one number of discs are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Coding {
    rules: Rules,
    discs: u32,
    is_full: bool,
}

impl Coding {
    /// The scores of the quickest loss and of the quickest win.
    fn scores(self) -> (i32, i32) {
        (-winners_score(self.rules.size(), self.discs + 2), winners_score(self.rules.size(), self.discs + 1))
    }

    fn most_symbol(self) -> u32 {
        let (least, most) = self.scores();
        (most - least + 1) as u32
    }

    fn symbol_bits(self) -> u32 {
        self.most_symbol().ilog2() + 1
    }

    fn place_bits(self) -> usize {
        (self.symbol_bits()
            + if self.is_full { 0 } else { u64::BITS - (patterns(self.discs) - 1).leading_zeros() })
            as usize
    }

    fn verdict(self, symbol: u32) -> Option<Verdict> {
        (symbol > 0)
            .then(|| Verdict::of_score(self.scores().0 + symbol as i32 - 1, self.rules.size(), self.discs))
    }
}

/// Where one layer lies among the bytes between the file's header and its checksum.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layer {
    coding: Coding,
    directory: Range<usize>,
    places: Range<usize>,
    place_count: usize,
}

fn number(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

/// Finds the layers from their headers alone.
pub fn locate(rules: Rules, bytes: &[u8]) -> Result<Vec<Layer>, BookFault> {
    let (mut layers, mut start) = (Vec::<Layer>::new(), 0);
    while start < bytes.len() {
        let header = bytes.get(start..start + HEADER_BYTES).ok_or(CUT_SHORT)?;
        let coding = Coding { rules, discs: header[0].into(), is_full: header[1] == 1 };
        if header[1] > 1 || coding.discs > MOST_DISCS.min(rules.size().cells() - 1) {
            return Err(BookFault::Damaged("a layer is out of range"));
        }
        if layers.last().is_some_and(|last| last.coding.discs >= coding.discs) {
            return Err(BookFault::Damaged("its layers are out of order"));
        }
        let (profiles, place_count) = (number(&header[2..6]), number(&header[6..]));
        let directory = (start + HEADER_BYTES) as u64;
        let places = directory + profiles * (profile_bytes(rules.size()) + END_BYTES) as u64;
        let end = places + (place_count * coding.place_bits() as u64).div_ceil(8);
        if end > bytes.len() as u64 {
            return Err(CUT_SHORT);
        }
        let [directory, places, end, place_count] =
            [directory, places, end, place_count].map(|number| number as usize);
        layers.push(Layer { coding, directory: directory..places, places: places..end, place_count });
        start = end;
    }
    Ok(layers)
}

impl Layer {
    pub fn discs(&self) -> u32 {
        self.coding.discs
    }

    pub fn is_full(&self) -> bool {
        self.coding.is_full
    }

    fn profile_count(&self) -> usize {
        self.directory.len() / (profile_bytes(self.coding.rules.size()) + END_BYTES)
    }

    /// A profile, and where its places end.
    fn row(&self, bytes: &[u8], index: usize) -> (u64, usize) {
        let width = profile_bytes(self.coding.rules.size());
        let (profile, end) = bytes[self.directory.start + index * (width + END_BYTES)..].split_at(width);
        (number(profile), number(&end[..END_BYTES]) as usize)
    }

    fn places_of(&self, bytes: &[u8], index: usize) -> Range<usize> {
        index.checked_sub(1).map_or(0, |earlier| self.row(bytes, earlier).1)..self.row(bytes, index).1
    }

    /// The pattern that a place lists, if it does, and its symbol.
    fn place(&self, bytes: &[u8], index: usize) -> (u64, u32) {
        let (width, symbol_bits) = (self.coding.place_bits(), self.coding.symbol_bits());
        let first_bit = index as u64 * width as u64;
        let (byte, shift) = (self.places.start + (first_bit / 8) as usize, (first_bit % 8) as usize);
        let window = bytes[byte..byte + (shift + width).div_ceil(8)].iter().rev();
        let bits = window.fold(0, |bits, &byte| bits << 8 | u128::from(byte)) >> shift & ((1 << width) - 1);
        ((bits >> symbol_bits) as u64, bits as u32 & ((1 << symbol_bits) - 1))
    }

    /// The verdict on a position with this layer's number of discs.
    pub fn verdict(&self, bytes: &[u8], position: &Position) -> Option<Verdict> {
        let Rank { profile, pattern } = Rank::of(position)?;
        let places = self.places_of(
            bytes,
            rank::find(0..self.profile_count(), profile, |index| self.row(bytes, index).0)?,
        );
        let index = if self.is_full() {
            places.start + pattern as usize
        } else {
            rank::find(places, pattern, |index| self.place(bytes, index).0)?
        };
        self.coding.verdict(self.place(bytes, index).1)
    }

    fn symbols(&self, bytes: &[u8]) -> impl Iterator<Item = (Rank, u32)> {
        (0..self.profile_count()).flat_map(move |row| {
            let profile = self.row(bytes, row).0;
            (0..).zip(self.places_of(bytes, row)).map(move |(offset, index)| {
                let (listed, symbol) = self.place(bytes, index);
                (Rank { profile, pattern: if self.is_full() { offset } else { listed } }, symbol)
            })
        })
    }

    /// What each cost is not known.
    pub fn entries(&self, bytes: &[u8]) -> impl Iterator<Item = (Position, BookEntry)> {
        let Coding { rules, discs, .. } = self.coding;
        self.symbols(bytes).filter_map(move |(rank, symbol)| {
            let entry = BookEntry::new(self.coding.verdict(symbol)?, 1);
            Some((rank.position(rules, discs)?, entry))
        })
    }

    /// A symbol is a score, so it cannot have the wrong parity.
    pub fn check(&self, bytes: &[u8]) -> Result<(), BookFault> {
        let Coding { rules, discs, is_full } = self.coding;
        let mut covered = 0;
        for row in 0..self.profile_count() {
            let (rank, places) =
                (Rank { profile: self.row(bytes, row).0, pattern: 0 }, self.places_of(bytes, row));
            let is_whole = if is_full { places.len() as u64 == patterns(discs) } else { !places.is_empty() };
            if rank.position(rules, discs).is_none() || !is_whole || places.end > self.place_count {
                return Err(BookFault::Damaged("a profile is out of range"));
            }
            covered = places.end;
        }
        if covered != self.place_count {
            return Err(BookFault::Damaged("a layer has places of no profile"));
        }
        let (mut last, most_symbol) = (None, self.coding.most_symbol());
        self.symbols(bytes).try_for_each(|(rank, symbol)| {
            if last.replace(rank) >= Some(rank) {
                Err(BookFault::Damaged("its entries are out of order"))
            } else if symbol > most_symbol || rank.pattern >= patterns(discs) {
                Err(BookFault::Damaged("a result is out of range"))
            } else {
                Ok(())
            }
        })
    }
}

/// Writes the entries that are proved and have up to [`MOST_DISCS`] discs, each layer in its shorter form.
pub fn write(
    rules: Rules,
    entries: impl Iterator<Item = (PositionKey, BookEntry)>,
    bytes: &mut Vec<u8>,
) -> Result<(), TryReserveError> {
    let mut layers = BTreeMap::<u32, Vec<(Rank, i32)>>::new();
    for (key, entry) in entries {
        let Some(position) = Position::from_key(rules, key).filter(|position| position.can_go_on()) else {
            continue;
        };
        let scored = Rank::of(&position).zip(entry.verdict().and_then(|verdict| verdict.score(&position)));
        if let Some(scored) = scored {
            let scores = layers.entry(position.discs()).or_default();
            scores.try_reserve(1)?;
            scores.push(scored);
        }
    }
    for (discs, mut scores) in layers {
        scores.sort_unstable();
        scores.dedup_by_key(|(rank, _)| *rank);
        let mut profiles = Vec::new();
        for profile in scores.chunk_by(|(one, _), (next, _)| one.profile == next.profile) {
            profiles.try_reserve(1)?;
            profiles.push(profile);
        }
        let [full, listed] = [true, false].map(|is_full| Coding { rules, discs, is_full });
        let full_bits = u128::from(patterns(discs)) * (profiles.len() * full.place_bits()) as u128;
        write_layer(
            if full_bits <= (scores.len() * listed.place_bits()) as u128 { full } else { listed },
            &profiles,
            bytes,
        )?;
    }
    Ok(())
}

fn write_layer(
    coding: Coding,
    profiles: &[&[(Rank, i32)]],
    bytes: &mut Vec<u8>,
) -> Result<(), TryReserveError> {
    let (mut directory, mut places, mut count) = (Vec::new(), Vec::new(), 0);
    let width = coding.place_bits();
    let places_of =
        |scores: &&[_]| if coding.is_full { patterns(coding.discs) as usize } else { scores.len() };
    directory.try_reserve_exact(profiles.len() * (profile_bytes(coding.rules.size()) + END_BYTES))?;
    places.try_reserve_exact((profiles.iter().map(places_of).sum::<usize>() * width).div_ceil(8))?;
    bytes.try_reserve_exact(HEADER_BYTES + directory.capacity() + places.capacity())?;
    for scores in profiles {
        let first = count;
        count += places_of(scores);
        places.resize((count * width).div_ceil(8), 0);
        for (offset, &(Rank { pattern, .. }, score)) in scores.iter().enumerate() {
            let symbol = (score - coding.scores().0 + 1) as u128;
            let (index, bits) = if coding.is_full {
                (first + pattern as usize, symbol)
            } else {
                (first + offset, u128::from(pattern) << coding.symbol_bits() | symbol)
            };
            let shifted = (bits << (index * width % 8)).to_le_bytes();
            places[index * width / 8..].iter_mut().zip(shifted).for_each(|(byte, bits)| *byte |= bits);
        }
        directory.extend(&scores[0].0.profile.to_le_bytes()[..profile_bytes(coding.rules.size())]);
        directory.extend((count as u32).to_le_bytes());
    }
    bytes.extend([coding.discs as u8, coding.is_full.into()]);
    bytes.extend([profiles.len(), count].into_iter().flat_map(|number| (number as u32).to_le_bytes()));
    bytes.extend(directory.into_iter().chain(places));
    Ok(())
}
