//! The book file, version 1. `docs/books.md` describes it for other programs.

use std::{
    borrow::Cow,
    collections::BTreeMap,
    fs,
    io::{self, Read},
    path::{Path, PathBuf},
};

use crate::{
    game::{AnySize, Cells128, Position, Size, Variant},
    solve::Verdict,
    text::Quoted,
};

const MAGIC: &[u8] = b"fourfall book\n";
const VERSION: u8 = 1;
const HEADER_BYTES: usize = MAGIC.len() + 4;
const CHECKSUM_BYTES: usize = 4;
const MAX_BYTES: u64 = 1 << 30;
/// The verdict of a position that was tried but not proved.
const UNPROVED: i8 = i8::MIN;

/// A position up to its mirror image and its colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(u128);

impl Key {
    pub fn of(position: &Position) -> Self {
        let shape = AnySize::<Cells128>::new(position.size());
        Self(position.board(&shape).symmetric_key(&shape).0)
    }
}

/// What a book says of one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Plies to the end, negative for a loss and 0 for a draw.
    plies: i8,
    /// Four times the binary logarithm of the nodes that the proof took.
    effort: u8,
}

impl Entry {
    pub fn new(verdict: Verdict, nodes: u64) -> Self {
        let plies = match verdict {
            Verdict::Win { plies: Some(plies @ ..=127) } => plies as i8,
            Verdict::Loss { plies: Some(plies @ ..=127) } => -(plies as i8),
            Verdict::Draw => 0,
            _ => UNPROVED,
        };
        Self { plies, effort: (4.0 * (nodes as f64).log2()) as u8 }
    }

    pub fn verdict(self) -> Option<Verdict> {
        let plies = Some(self.plies.unsigned_abs().into());
        match self.plies {
            UNPROVED => None,
            0 => Some(Verdict::Draw),
            1.. => Some(Verdict::Win { plies }),
            _ => Some(Verdict::Loss { plies }),
        }
    }

    /// Roughly the nodes that the proof took.
    pub fn nodes(self) -> u64 {
        (f64::from(self.effort) / 4.0).exp2() as u64
    }
}

/// Why a book file is refused.
#[derive(Debug, thiserror::Error)]
#[error("the book {} {fault}", Quoted::path(path))]
pub struct BookError {
    pub(super) path: PathBuf,
    pub(super) fault: Fault,
}

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("cannot be read: {0}")]
    Unreadable(io::Error),
    #[error("cannot be written: {0}")]
    Unwritable(io::Error),
    #[error("is not a book file; make one with fourfall book")]
    NotABook,
    #[error("has format version {0}, and this release reads version {VERSION}; use a later release")]
    Version(u8),
    #[error("is damaged: {0}; restore it, or make it anew with fourfall book")]
    Damaged(&'static str),
    #[error("is for {0} {1}; ask for that variant and size, or name another file")]
    OtherGame(Variant, Size),
    #[error("would hold too many positions; use at most {0} plies on this board")]
    TooDeep(usize),
    #[error("cannot be computed, since a thread does not start: {0}; use fewer threads")]
    NoThread(io::Error),
}

/// Exact verdicts for one variant and size, searched in the file's own bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Book {
    pub(crate) variant: Variant,
    pub(crate) size: Size,
    bytes: Cow<'static, [u8]>,
}

fn key_bytes(size: Size) -> usize {
    (size.columns() * (size.rows() + 1)).div_ceil(8) as usize
}

impl Book {
    /// The rules that its verdicts hold under.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The board that it is for.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Reads and checks a file.
    pub fn open(path: &Path) -> Result<Self, BookError> {
        let read = || {
            // A pipe or a device could keep the reader waiting for ever.
            if !fs::metadata(path).map_err(Fault::Unreadable)?.is_file() {
                return Err(Fault::NotABook);
            }
            let mut bytes = Vec::new();
            fs::File::open(path)
                .and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes))
                .map_err(Fault::Unreadable)?;
            Self::parse(bytes.into())
        };
        read().map_err(|fault| BookError { path: path.to_owned(), fault })
    }

    /// Checks the bytes of a file.
    pub fn parse(bytes: Cow<'static, [u8]>) -> Result<Self, Fault> {
        let (variant, columns, rows) = match *bytes.strip_prefix(MAGIC).ok_or(Fault::NotABook)? {
            [VERSION, variant, columns, rows, _, _, _, _, ..] => (variant, columns, rows),
            [] | [VERSION, ..] => return Err(Fault::Damaged("it is cut short")),
            [version, ..] => return Err(Fault::Version(version)),
        };
        let (body, checksum) = bytes.split_at(bytes.len() - CHECKSUM_BYTES);
        if crc32fast::hash(body).to_be_bytes() != checksum {
            return Err(Fault::Damaged("its checksum does not match"));
        }
        let variant = match variant {
            0 => Variant::Classic,
            1 => Variant::PopOut,
            _ => return Err(Fault::Damaged("it names no variant")),
        };
        let size = Size::new(columns.into(), rows.into()).map_err(|_| Fault::Damaged("it names no board"))?;
        if !(body.len() - HEADER_BYTES).is_multiple_of(key_bytes(size) + 2) {
            return Err(Fault::Damaged("it ends within an entry"));
        }
        Ok(Self { variant, size, bytes })
    }

    pub(super) fn new(variant: Variant, size: Size, entries: &BTreeMap<Key, Entry>) -> Self {
        let mut bytes = MAGIC.to_vec();
        bytes.extend([VERSION, (variant == Variant::PopOut).into(), size.columns() as u8, size.rows() as u8]);
        for (key, entry) in entries {
            bytes.extend(&key.0.to_be_bytes()[size_of::<Key>() - key_bytes(size)..]);
            bytes.extend([entry.plies as u8, entry.effort]);
        }
        bytes.extend(crc32fast::hash(&bytes).to_be_bytes());
        Self { variant, size, bytes: bytes.into() }
    }

    /// Replaces the file in one step, so that a kill leaves the old book or the new one.
    pub(super) fn save(&self, path: &Path) -> Result<(), BookError> {
        let mut draft = path.as_os_str().to_owned();
        draft.push(".part");
        let write = || {
            let mut file = fs::File::create(&draft)?;
            io::Write::write_all(&mut file, &self.bytes)?;
            file.sync_all()?;
            fs::rename(&draft, path)
        };
        write().map_err(|error| BookError { path: path.to_owned(), fault: Fault::Unwritable(error) })
    }

    fn len(&self) -> usize {
        (self.bytes.len() - HEADER_BYTES - CHECKSUM_BYTES) / (key_bytes(self.size) + 2)
    }

    fn at(&self, index: usize) -> (Key, Entry) {
        let width = key_bytes(self.size);
        let (key, rest) = self.bytes[HEADER_BYTES + index * (width + 2)..].split_at(width);
        let key = key.iter().fold(0, |key, &byte| key << 8 | u128::from(byte));
        (Key(key), Entry { plies: rest[0] as i8, effort: rest[1] })
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = (Key, Entry)> {
        (0..self.len()).map(|index| self.at(index))
    }

    /// The verdict on a position of this book's size.
    pub fn verdict(&self, position: &Position) -> Option<Verdict> {
        let wanted = Key::of(position);
        let mut range = 0..self.len();
        while !range.is_empty() {
            let middle = range.start.midpoint(range.end);
            match self.at(middle) {
                (key, entry) if key == wanted => return entry.verdict(),
                (key, _) if key < wanted => range.start = middle + 1,
                _ => range.end = middle,
            }
        }
        None
    }
}
