//! A book as a whole: its header, its checksum, and looking a position up.

use std::{
    borrow::Cow,
    fmt, fs,
    io::{self, Read},
    path::Path,
};

use super::{
    BookError, Entries, Entry, Fault,
    layers::{self, Layer},
    listing::{self, Listing},
};
use crate::{
    game::{Move, Position, PositionKey, Size, Variant},
    verdict::Verdict,
};

const MAGIC: &[u8] = b"fourfall book\n";
const HEADER_BYTES: usize = MAGIC.len() + 4;
const CHECKSUM_BYTES: usize = 4;
const MAX_BYTES: u64 = 1 << 30;
/// A position this many plies above a full layer is worked out from it, by a few hundred look-ups.
const MOST_PLIES_TO_DERIVE: u32 = 3;

/// The version of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Listing = 1,
    Compact = 2,
}

/// Exact verdicts for one variant and size, as `fourfall book` computes them.
///
/// Give one to [`Engine::set_book`](crate::Engine::set_book). It is searched in the file's own bytes.
#[derive(Clone)]
pub struct Book {
    variant: Variant,
    size: Size,
    bytes: Cow<'static, [u8]>,
    /// `None` for a listing.
    layers: Option<Vec<Layer>>,
}

impl fmt::Debug for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Book")
            .field("variant", &self.variant)
            .field("size", &self.size)
            .finish_non_exhaustive()
    }
}

impl Book {
    /// Reads and checks a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, BookError> {
        let path = path.as_ref();
        let read = || {
            // A pipe or a device could keep the reader waiting for ever.
            if !fs::metadata(path).map_err(Fault::Unreadable)?.is_file() {
                return Err(Fault::NotABook);
            }
            Self::read(&fs::File::open(path).map_err(Fault::Unreadable)?)
        };
        read().map_err(|fault| fault.at(path))
    }

    /// Checks the bytes of a file, however they were come by.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, BookError> {
        Self::checked(bytes.into()).map_err(|fault| BookError { path: None, fault })
    }

    /// The rules that its verdicts hold under.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The board that it is for.
    pub fn size(&self) -> Size {
        self.size
    }

    /// What it says of a position, for the side to move and with no repetitions to allow for.
    pub fn verdict(&self, position: &Position) -> Option<Verdict> {
        if position.size() != self.size || !position.can_go_on(self.variant) {
            return None;
        }
        let Some(layers) = &self.layers else { return self.listing().verdict(position) };
        let discs = position.discs();
        let own = layers.iter().find(|layer| layer.discs() == discs);
        own.and_then(|layer| layer.verdict(self.body(), position)).or_else(|| {
            layers.iter().find(|layer| {
                layer.is_full() && (discs + 1..=discs + MOST_PLIES_TO_DERIVE).contains(&layer.discs())
            })?;
            verdicts_on_moves(self.variant, position, |next| self.verdict(next))
                .try_fold(None, |best, (_, verdict)| Some(best.max(Some(verdict?))))?
        })
    }
}

impl Book {
    pub(crate) fn read(file: &fs::File) -> Result<Self, Fault> {
        let mut bytes = Vec::new();
        let length = file.metadata().map_err(Fault::Unreadable)?.len().min(MAX_BYTES);
        bytes
            .try_reserve_exact(length as usize)
            .map_err(|error| Fault::Unreadable(io::Error::from(error)))?;
        file.take(MAX_BYTES).read_to_end(&mut bytes).map_err(Fault::Unreadable)?;
        Self::checked(bytes.into())
    }

    pub(super) fn checked(bytes: Cow<'static, [u8]>) -> Result<Self, Fault> {
        Self::format_of(&bytes)?;
        let (sealed, checksum) = bytes.split_at(bytes.len() - CHECKSUM_BYTES);
        if crc32fast::hash(sealed).to_be_bytes() != checksum {
            return Err(Fault::Damaged("its checksum does not match"));
        }
        let book = Self::unchecked(bytes)?;
        match &book.layers {
            Some(layers) => layers.iter().try_for_each(|layer| layer.check(book.body())),
            None => book.listing().check(book.variant),
        }?;
        Ok(book)
    }

    fn format_of(bytes: &[u8]) -> Result<Format, Fault> {
        match *bytes.strip_prefix(MAGIC).ok_or(Fault::NotABook)? {
            [version @ (0 | 3..), ..] => Err(Fault::Version(version)),
            _ if bytes.len() < HEADER_BYTES + CHECKSUM_BYTES => Err(Fault::Damaged("it is cut short")),
            [1, ..] => Ok(Format::Listing),
            _ => Ok(Format::Compact),
        }
    }

    /// Reads the headers alone, of bytes that are known to be sound.
    pub(super) fn unchecked(bytes: Cow<'static, [u8]>) -> Result<Self, Fault> {
        let format = Self::format_of(&bytes)?;
        let [variant, columns, rows] = [1, 2, 3].map(|index| bytes[MAGIC.len() + index]);
        let variant = match (variant, format) {
            (0, _) => Variant::Classic,
            (1, Format::Listing) => Variant::PopOut,
            _ => return Err(Fault::Damaged("it names no variant of its format")),
        };
        let size = Size::new(columns.into(), rows.into()).map_err(|_| Fault::Damaged("it names no board"))?;
        let mut book = Self { variant, size, bytes, layers: None };
        if format == Format::Compact {
            book.layers = Some(layers::locate(size, book.body())?);
        }
        Ok(book)
    }

    /// The bytes of a file. Only classic has a compact format.
    pub(crate) fn write(format: Format, variant: Variant, size: Size, entries: &Entries) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        bytes.extend([
            format as u8,
            (variant == Variant::PopOut).into(),
            size.columns() as u8,
            size.rows() as u8,
        ]);
        match format {
            Format::Listing => listing::write(size, entries, &mut bytes),
            Format::Compact => layers::write(size, entries, &mut bytes),
        }
        bytes.extend(crc32fast::hash(&bytes).to_be_bytes());
        bytes
    }

    pub(crate) fn format(&self) -> Format {
        if self.layers.is_some() { Format::Compact } else { Format::Listing }
    }

    /// The entries that are stored, in no particular order.
    pub(crate) fn entries(&self) -> Box<dyn Iterator<Item = (PositionKey, Entry)> + '_> {
        let Some(layers) = &self.layers else { return Box::new(self.listing().entries()) };
        let entries = layers.iter().flat_map(|layer| layer.entries(self.body()));
        let open = entries.filter(|(position, _)| position.can_go_on(self.variant));
        Box::new(open.map(|(position, entry)| (position.symmetric_key(), entry)))
    }

    fn body(&self) -> &[u8] {
        &self.bytes[HEADER_BYTES..self.bytes.len() - CHECKSUM_BYTES]
    }

    fn listing(&self) -> Listing<'_> {
        Listing { size: self.size, bytes: self.body() }
    }
}

/// Each move of a position that can go on, with its verdict for the side that makes it if that follows from the rules
/// or from `look_up`.
pub fn verdicts_on_moves(
    variant: Variant,
    position: &Position,
    look_up: impl Fn(&Position) -> Option<Verdict>,
) -> impl Iterator<Item = (Move, Option<Verdict>)> {
    position.board.moves(&position.shape, variant).into_iter().map(move |mv| {
        let next = position.after(mv);
        let verdict = match next.winner() {
            Some(winner) if winner == position.turn() => Some(Verdict::Win { plies: Some(1) }),
            Some(_) => Some(Verdict::Loss { plies: Some(1) }),
            None if mv == Move::Draw || !next.can_go_on(variant) => Some(Verdict::Draw),
            None => look_up(&next).map(Verdict::one_ply_earlier),
        };
        (mv, verdict)
    })
}
