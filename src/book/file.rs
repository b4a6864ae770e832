//! A book as a whole: its header, its checksum, and looking a position up.
//!
//! | Bytes | Content |
//! |---|---|
//! | 14 | `fourfall book` and a line feed |
//! | 1 | the version: 3 for a [`listing`] and 4 for [`layers`], or 1 and 2 for the same with lines of four |
//! | 1, 1, 1 | 0 for classic or 1 for PopOut; columns; rows |
//! | 1 | from version 3: the length of a line |
//! | any | the entries, or the layers |
//! | 4 | the CRC-32 (as in zlib) of all bytes before it, high byte first |

use std::{borrow::Cow, fmt, path::Path};

use super::{
    BookEntry, BookError, BookFault,
    layers::{self, Layer},
    listing::{self, Listing},
};
use crate::{
    game::{Connect, Move, Position, PositionKey, Rules, Size, Variant},
    sys::file,
    value::Verdict,
};

const MAGIC: &[u8] = b"fourfall book\n";
/// The first version that states the length of a line.
const FIRST_WITH_LENGTH: u8 = 3;
const CHECKSUM_BYTES: usize = 4;
const MAX_BYTES: u64 = 1 << 30;
/// A position this many plies above a full layer is worked out from it, by a few hundred look-ups.
const MOST_PLIES_TO_DERIVE: u32 = 3;

/// How a file holds its entries. The number is the version that is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Listing = 3,
    Compact = 4,
}

/// Exact verdicts for one set of rules, as `fourfall book` computes them.
///
/// Give one to [`Engine::set_book`](crate::Engine::set_book). It is searched in the file's own bytes.
#[derive(Clone)]
pub struct Book {
    rules: Rules,
    bytes: Cow<'static, [u8]>,
    /// `None` for a listing.
    layers: Option<Vec<Layer>>,
}

impl fmt::Debug for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Book").field("rules", &self.rules).finish_non_exhaustive()
    }
}

impl Book {
    /// Reads and checks a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, BookError> {
        Self::read(path.as_ref()).map_err(|fault| fault.at(path.as_ref()))
    }

    /// Checks the bytes of a file, however they were come by.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, BookError> {
        Self::checked(bytes.into()).map_err(|fault| BookError { path: None, fault })
    }

    /// The rules that its verdicts hold under.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The variant that it is for.
    pub fn variant(&self) -> Variant {
        self.rules.variant()
    }

    /// The board that it is for.
    pub fn size(&self) -> Size {
        self.rules.size()
    }

    /// What it says of a position, for the side to move and with no repetitions to allow for. It says nothing of other rules.
    pub fn verdict(&self, position: &Position) -> Option<Verdict> {
        if position.rules() != self.rules || !position.can_go_on() {
            return None;
        }
        self.look_up(position)
    }

    /// The same for a position of its rules that can go on.
    fn look_up(&self, position: &Position) -> Option<Verdict> {
        let Some(layers) = &self.layers else { return self.listing().verdict(position) };
        let discs = position.discs();
        let own = layers.iter().find(|layer| layer.discs() == discs);
        own.and_then(|layer| layer.verdict(self.body(), position)).or_else(|| {
            layers.iter().find(|layer| {
                layer.is_full() && (discs + 1..=discs + MOST_PLIES_TO_DERIVE).contains(&layer.discs())
            })?;
            verdicts_on_moves(position, |next| self.look_up(next))
                .try_fold(None, |best, (_, verdict)| Some(best.max(Some(verdict?))))?
        })
    }
}

impl Book {
    pub(super) fn read(path: &Path) -> Result<Self, BookFault> {
        Self::checked(file::read(path, MAX_BYTES).map_err(BookFault::Unreadable)?.into())
    }

    fn checked(bytes: Cow<'static, [u8]>) -> Result<Self, BookFault> {
        Self::format_of(&bytes)?;
        let (sealed, checksum) = bytes.split_at(bytes.len() - CHECKSUM_BYTES);
        if crc32fast::hash(sealed).to_be_bytes() != checksum {
            return Err(BookFault::Damaged("its checksum does not match"));
        }
        let book = Self::unchecked(bytes)?;
        match &book.layers {
            Some(layers) => layers.iter().try_for_each(|layer| layer.check(book.body())),
            None => book.listing().check(),
        }?;
        Ok(book)
    }

    fn format_of(bytes: &[u8]) -> Result<Format, BookFault> {
        match *bytes.strip_prefix(MAGIC).ok_or(BookFault::NotABook)? {
            [version @ (0 | 5..), ..] => Err(BookFault::Version(version)),
            [version, ..] if bytes.len() >= header_bytes(version) + CHECKSUM_BYTES => {
                Ok(if version % 2 == 1 { Format::Listing } else { Format::Compact })
            }
            _ => Err(BookFault::Damaged("it is cut short")),
        }
    }

    /// Reads the headers alone, of bytes that are known to be sound.
    pub(super) fn unchecked(bytes: Cow<'static, [u8]>) -> Result<Self, BookFault> {
        let format = Self::format_of(&bytes)?;
        let [version, variant, columns, rows, length] =
            [0, 1, 2, 3, 4].map(|index| bytes[MAGIC.len() + index]);
        let variant = match (variant, format) {
            (0, _) => Variant::Classic,
            (1, Format::Listing) => Variant::PopOut,
            _ => return Err(BookFault::Damaged("it names no variant of its format")),
        };
        let size =
            Size::new(columns.into(), rows.into()).map_err(|_| BookFault::Damaged("it names no board"))?;
        let connect = Connect::new(if version >= FIRST_WITH_LENGTH { length.into() } else { 4 })
            .map_err(|_| BookFault::Damaged("it names no length of a line"))?;
        let rules = Rules::new(variant, size).with_connect(connect);
        let mut book = Self { rules, bytes, layers: None };
        if format == Format::Compact {
            book.layers = Some(layers::locate(rules, book.body())?);
        }
        Ok(book)
    }

    /// The bytes of a file. Only classic has a compact format, and a listing needs the entries by rising key.
    pub(crate) fn write(
        format: Format,
        rules: Rules,
        entries: impl Iterator<Item = (PositionKey, BookEntry)>,
    ) -> Result<Vec<u8>, BookFault> {
        let (mut bytes, size) = (MAGIC.to_vec(), rules.size());
        bytes.extend([format as u8, rules.variant().has_pops().into()]);
        bytes.extend([size.columns(), size.rows(), rules.connect().get()].map(|number| number as u8));
        match format {
            Format::Listing => listing::write(size, entries, &mut bytes),
            Format::Compact => layers::write(rules, entries, &mut bytes),
        }
        .and_then(|()| bytes.try_reserve_exact(CHECKSUM_BYTES))
        .map_err(|_| BookFault::NoMemory)?;
        bytes.extend(crc32fast::hash(&bytes).to_be_bytes());
        Ok(bytes)
    }

    pub(crate) fn format(&self) -> Format {
        if self.layers.is_some() { Format::Compact } else { Format::Listing }
    }

    /// The entries that are stored, in no particular order.
    pub(crate) fn entries(&self) -> Box<dyn Iterator<Item = (PositionKey, BookEntry)> + '_> {
        let Some(layers) = &self.layers else { return Box::new(self.listing().entries()) };
        let entries = layers.iter().flat_map(|layer| layer.entries(self.body()));
        let open = entries.filter(|(position, _)| position.can_go_on());
        Box::new(open.map(|(position, entry)| (position.symmetric_key(), entry)))
    }

    fn body(&self) -> &[u8] {
        &self.bytes[header_bytes(self.bytes[MAGIC.len()])..self.bytes.len() - CHECKSUM_BYTES]
    }

    fn listing(&self) -> Listing<'_> {
        Listing { rules: self.rules, bytes: self.body() }
    }
}

/// The magic words; the version, variant, columns and rows; and in the later versions the length of a line.
fn header_bytes(version: u8) -> usize {
    MAGIC.len() + 4 + usize::from(version >= FIRST_WITH_LENGTH)
}

/// Each move of a position that can go on, with its verdict for the side that makes it if that follows from the rules
/// or from `look_up`.
pub fn verdicts_on_moves(
    position: &Position,
    look_up: impl Fn(&Position) -> Option<Verdict>,
) -> impl Iterator<Item = (Move, Option<Verdict>)> {
    position.moves().into_iter().map(move |mv| {
        let next = position.after(mv);
        if mv != Move::Draw && next.can_go_on() {
            return (mv, look_up(&next).map(Verdict::one_ply_earlier));
        }
        (mv, Some(Verdict::of_last_move(position.turn(), next.winner())))
    })
}
