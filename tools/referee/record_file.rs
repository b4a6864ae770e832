//! A record on disk: created without overwriting, grown a line at a time, and read back after any kill.

use std::{
    fs::{self, File, TryLockError},
    io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write},
    ops::ControlFlow,
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use fourfall::internal::{Quoted, RecordError};
use serde_json::Value;

use crate::{
    record::{Finished, GameRecord},
    settings::Settings,
};

/// More than the longest game needs.
const MAX_LINE_BYTES: u64 = 16 << 20;

#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}", Quoted::path(path))]
pub struct FileError {
    path: PathBuf,
    fault: Fault,
}

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error("the file exists; add --resume to go on with it, or name another")]
    Exists,
    #[error("another referee is writing this record")]
    Busy,
    #[error("line {0}: {1}")]
    Line(u64, RecordError),
    #[error("cannot resume with other settings: {0} is {1} in the record and {2} now")]
    OtherSettings(String, String, String),
}

fn at<T>(path: &Path, work: impl FnOnce() -> Result<T, Fault>) -> Result<T, FileError> {
    work().map_err(|fault| FileError { path: path.to_owned(), fault })
}

/// Reads a record, passing each game to `each` until that breaks.
pub fn read(
    path: &Path,
    each: impl FnMut(&Settings, &Finished) -> ControlFlow<()>,
) -> Result<Settings, FileError> {
    at(path, || {
        let contents = scan(&File::open(path)?, each)?;
        contents.settings.ok_or(Fault::Line(1, RecordError::Foreign))
    })
}

/// A record that this run alone may add to.
pub struct RecordFile {
    path: PathBuf,
    file: File,
    /// Whether this run made the file and has put no game in it.
    is_blank: bool,
}

impl RecordFile {
    pub fn create(path: &Path, settings: &Settings) -> Result<Self, FileError> {
        at(path, || {
            let file = File::create_new(path).map_err(|error| match error.kind() {
                io::ErrorKind::AlreadyExists => Fault::Exists,
                _ => error.into(),
            })?;
            claim(&file)?;
            write_line(&file, settings.to_line()?)?;
            Ok(Self { path: path.to_owned(), file, is_blank: true })
        })
    }

    /// Passes the games so far to `each`. With `adopt_seed`, the settings take the record's seed.
    pub fn resume(
        path: &Path,
        settings: &mut Settings,
        adopt_seed: bool,
        mut each: impl FnMut(&Finished),
    ) -> Result<Self, FileError> {
        at(path, || {
            let mut file = File::options().read(true).write(true).open(path)?;
            claim(&file)?;
            let contents = scan(&file, |_, game| {
                each(game);
                ControlFlow::Continue(())
            })?;
            if let Some(recorded) = &contents.settings {
                settings.seed = if adopt_seed { recorded.seed } else { settings.seed };
                compare(recorded, settings)?;
            }
            file.set_len(contents.sound_bytes)?;
            file.seek(SeekFrom::End(0))?;
            if contents.settings.is_none() {
                write_line(&file, settings.to_line()?)?;
            } else if contents.lacks_newline {
                write_line(&file, String::new())?;
            }
            Ok(Self { path: path.to_owned(), file, is_blank: false })
        })
    }

    pub fn append(&mut self, game: &GameRecord) -> Result<(), FileError> {
        self.is_blank = false;
        at(&self.path, || Ok(write_line(&self.file, serde_json::to_string(game)?)?))
    }

    /// Removes the file of a run that failed before its first game, which would block the corrected call.
    pub fn discard_if_blank(self) {
        drop(self.file);
        if self.is_blank {
            _ = fs::remove_file(self.path);
        }
    }
}

/// One write a line, so that a kill can tear only the last.
fn write_line(mut file: &File, line: String) -> io::Result<()> {
    file.write_all((line + "\n").as_bytes())
}

/// Locks the file, waiting a second for a referee that is still dying. Not every file system has locks.
fn claim(file: &File) -> Result<(), Fault> {
    for _ in 0..100 {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(10)),
            Ok(()) | Err(TryLockError::Error(_)) => return Ok(()),
        }
    }
    Err(Fault::Busy)
}

fn compare(recorded: &Settings, wanted: &Settings) -> Result<(), Fault> {
    // Both sides pass through text, where a fraction may change in its last digit.
    let wanted: Value = serde_json::from_str(&serde_json::to_string(wanted)?)?;
    let recorded = serde_json::to_value(recorded)?;
    let mut keys =
        [&recorded, &wanted].into_iter().filter_map(Value::as_object).flat_map(|fields| fields.keys());
    match keys.find(|&key| recorded[key] != wanted[key]) {
        Some(key) => {
            let unwritten = if key == "connect" { "4" } else { "false" };
            let shown = |settings: &Value| settings.get(key).map_or(unwritten.to_owned(), Value::to_string);
            Err(Fault::OtherSettings(key.clone(), shown(&recorded), shown(&wanted)))
        }
        None => Ok(()),
    }
}

#[derive(Default)]
struct Contents {
    /// `None` if not even the first line was finished.
    settings: Option<Settings>,
    /// The length without a torn last line.
    sound_bytes: u64,
    lacks_newline: bool,
}

fn scan(
    file: &File,
    mut each: impl FnMut(&Settings, &Finished) -> ControlFlow<()>,
) -> Result<Contents, Fault> {
    let mut reader = BufReader::new(file);
    let (mut contents, mut games, mut line) = (Contents::default(), 0, Vec::new());
    for number in 1.. {
        line.clear();
        let length = reader.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line)? as u64;
        if length == 0 {
            break;
        }
        let is_unfinished = !line.ends_with(b"\n") && length < MAX_LINE_BYTES;
        match &contents.settings {
            None => match Settings::from_line(&line) {
                Ok(settings) => contents.settings = Some(settings),
                Err(RecordError::Foreign) if is_unfinished && Settings::could_start_with(&line) => break,
                Err(error) => return Err(Fault::Line(number, error)),
            },
            Some(_) if line.trim_ascii().is_empty() => {}
            Some(settings) => match Finished::from_line(&line, games + 1, settings) {
                Ok(game) if each(settings, &game).is_break() => break,
                Ok(_) => games += 1,
                Err(_) if is_unfinished => break,
                Err(error) => return Err(Fault::Line(number, error)),
            },
        }
        contents.sound_bytes += length;
        contents.lacks_newline = is_unfinished;
    }
    Ok(contents)
}
