//! A file of openings, which is checked once and then read as the games need it.

use std::{
    fs::File,
    io::{self, Cursor, Read, Write},
    iter,
    path::{Path, PathBuf},
    sync::Arc,
};

use fourfall::{Entries, Game, ReadError, ReadErrorKind, Reader, Reading, Rules, internal::Quoted};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};

use crate::record::move_list;

/// A larger file is read again for each round of its openings.
const MOST_BYTES_KEPT: u64 = 1 << 20;
const MOST_WARNINGS: usize = 20;

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("{0}; --openings takes none, random:PLIES, balanced:PLIES or a file")]
    Io(#[from] io::Error),
    #[error("the file holds no opening")]
    Empty,
    #[error("a pipe may bring 64 MiB of openings at most; save them in a file")]
    LongPipe,
    #[error("line {0}: {1}")]
    Line(u64, LineError),
}

#[derive(Debug, thiserror::Error)]
pub enum LineError {
    #[error("{0}{advice}", advice = advice(.0.kind()))]
    Unreadable(#[from] ReadError),
    #[error("the game is already over")]
    Over,
    #[error("the game is {0}, and the match has another variant or length of line")]
    OtherRules(Rules),
}

fn advice(kind: ReadErrorKind) -> &'static str {
    match kind {
        ReadErrorKind::ColumnsFrom => ", or give --columns-from 0",
        ReadErrorKind::Size => ", or its size with --size",
        _ => "",
    }
}

pub struct OpeningFile {
    reader: Reader,
    contents: Contents,
}

enum Contents {
    /// A small file, or a pipe, which can be read only once.
    Kept(Arc<[u8]>),
    At(PathBuf),
}

impl OpeningFile {
    pub fn open(path: &Path, reader: Reader) -> Result<Self, FileError> {
        let mut file = File::open(path)?;
        let contents = if file.metadata()?.len() > MOST_BYTES_KEPT {
            Contents::At(path.into())
        } else {
            let mut bytes = Vec::new();
            (&mut file).take(64 * MOST_BYTES_KEPT).read_to_end(&mut bytes)?;
            if file.read(&mut [0])? > 0 {
                return Err(FileError::LongPipe);
            }
            Contents::Kept(bytes.into())
        };
        Ok(Self { reader: reader.requiring_size(), contents })
    }

    /// Refuses a file with any line that is no opening, and gives the words by which a record recognises it.
    pub fn check(&self, path: &Path, rules: Rules) -> Result<String, FileError> {
        let (mut count, mut digest, mut warnings) = (0_u64, 0xcbf2_9ce4_8422_2325, 0);
        for entry in self.entries()? {
            let entry = entry?;
            let Reading { game, warning, .. } =
                opening(entry.reading, rules).map_err(|error| FileError::Line(entry.line, error))?;
            if let Some(warning) = warning.filter(|_| warnings < MOST_WARNINGS) {
                warnings += 1;
                _ = writeln!(
                    io::stderr(),
                    "referee: {}: line {}: warning: {warning}",
                    Quoted::path(path),
                    entry.line
                );
            }
            count += 1;
            digest = fnv(digest, &format!("{} {}\n", game.start(), move_list(&game)));
        }
        if count == 0 { Err(FileError::Empty) } else { Ok(format!("file:{count}:{digest:016x}")) }
    }

    /// The openings over and over. They end only if a large file is taken away meanwhile.
    pub fn cycle(self) -> impl Iterator<Item = Game> + Send {
        let round = move || {
            let mut games = self.games().peekable();
            games.peek().is_some().then_some(games)
        };
        iter::from_fn(round).flatten()
    }

    /// The openings over and over, in one order that `seed` decides. They are kept as text, which is smaller.
    pub fn shuffled(self, seed: u64) -> impl Iterator<Item = Game> + Send {
        let mut games: Vec<_> = self.games().map(|game| game.to_string()).collect();
        games.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
        (0..games.len()).cycle().map_while(move |index| games[index].parse().ok())
    }

    fn games(&self) -> impl Iterator<Item = Game> + Send + use<> {
        let games =
            self.entries().into_iter().flatten().filter_map(|entry| Some(entry.ok()?.reading.ok()?.game));
        games.filter(|game| !game.status().is_over())
    }

    fn entries(&self) -> io::Result<Entries<Box<dyn Read + Send>>> {
        Ok(self.reader.entries(match &self.contents {
            Contents::Kept(bytes) => Box::new(Cursor::new(Arc::clone(bytes))),
            Contents::At(path) => Box::new(File::open(path)?) as Box<dyn Read + Send>,
        }))
    }
}

fn opening(reading: Result<Reading, ReadError>, rules: Rules) -> Result<Reading, LineError> {
    let reading = reading?;
    match &reading.game {
        game if game.rules() != rules.with_size(game.size()) => Err(LineError::OtherRules(game.rules())),
        game if game.status().is_over() => Err(LineError::Over),
        _ => Ok(reading),
    }
}

/// FNV-1a. Unlike the standard hasher, it is the same in every build.
fn fnv(hash: u64, text: &str) -> u64 {
    text.bytes().fold(hash, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}
