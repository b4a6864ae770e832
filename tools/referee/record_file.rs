//! A record on disk: created without overwriting, grown a line at a time, and read back after any kill.

use std::{
    fs::{self, File},
    io::{self, BufRead, BufReader, Read, Seek, SeekFrom},
    ops::ControlFlow,
    path::{Path, PathBuf},
    time::Duration,
};

use fourfall::internal::{Quoted, RecordError, Reservation};
use serde_json::Value;

use crate::{
    record::{Finished, GameRecord},
    settings::Settings,
};

/// More than the longest game needs.
const MAX_LINE_BYTES: u64 = 16 << 20;
/// For a referee that is still dying.
const PATIENCE: Duration = Duration::from_secs(1);

#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}", Quoted::path(path))]
pub struct FileError {
    path: PathBuf,
    fault: RecordFault,
}

#[derive(Debug, thiserror::Error)]
enum RecordFault {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error("the file exists; add --resume to go on with it, or name another")]
    Exists,
    #[error("line {0}: {1}")]
    Line(u64, RecordError),
    #[error("cannot resume with other settings: {0} is {1} in the record and {2} now")]
    OtherSettings(String, String, String),
    #[error("a tournament of an odd number of games cannot be extended, since its last round has no pairs")]
    OddTournament,
}

fn at<T>(path: &Path, work: impl FnOnce() -> Result<T, RecordFault>) -> Result<T, FileError> {
    work().map_err(|fault| FileError { path: path.to_owned(), fault })
}

/// Reads a record, passing each game to `each` until that breaks.
pub fn read(
    path: &Path,
    each: impl FnMut(&Settings, &Finished) -> ControlFlow<()>,
) -> Result<Settings, FileError> {
    at(path, || {
        let contents = scan(&File::open(path)?, each)?;
        contents.settings.ok_or(RecordFault::Line(1, RecordError::Foreign))
    })
}

/// A record that this run alone may add to.
pub struct RecordFile {
    path: PathBuf,
    file: Reservation,
    /// Whether this run made the file and has put no game in it.
    is_blank: bool,
}

impl RecordFile {
    pub fn create(path: &Path, settings: &Settings) -> Result<Self, FileError> {
        at(path, || {
            let file = Reservation::take(path, PATIENCE)?;
            if path.exists() {
                return Err(RecordFault::Exists);
            }
            file.replace(first_line(settings)?)?;
            Ok(Self { path: path.to_owned(), file, is_blank: true })
        })
    }

    /// Passes the games so far to `each`. With `adopt_seed`, the settings take the record's seed. They may ask for more games.
    pub fn resume(
        path: &Path,
        settings: &mut Settings,
        adopt_seed: bool,
        mut each: impl FnMut(&Finished),
    ) -> Result<Self, FileError> {
        at(path, || {
            let file = Reservation::take(path, PATIENCE)?;
            let mut old = File::options().read(true).write(true).open(path)?;
            let contents = scan(&old, |_, game| {
                each(game);
                ControlFlow::Continue(())
            })?;
            if let Some(recorded) = &contents.settings {
                settings.seed = if adopt_seed { recorded.seed } else { settings.seed };
                compare(
                    &Settings { games: recorded.games.max(settings.games), ..recorded.clone() },
                    settings,
                )?;
                if settings.games > recorded.games && recorded.is_tournament() && recorded.games % 2 == 1 {
                    return Err(RecordFault::OddTournament);
                }
            }
            if contents.settings.is_some_and(|recorded| recorded.games == settings.games) {
                old.set_len(contents.sound_bytes)?;
            } else {
                old.seek(SeekFrom::Start(contents.settings_bytes))?;
                file.replace(
                    first_line(settings)?.chain(old.take(contents.sound_bytes - contents.settings_bytes)),
                )?;
            }
            Ok(Self { path: path.to_owned(), file, is_blank: false })
        })
    }

    pub fn append(&mut self, game: &GameRecord) -> Result<(), FileError> {
        self.is_blank = false;
        at(&self.path, || Ok(self.file.append(&serde_json::to_string(game)?)?))
    }

    /// Removes the file of a run that failed before its first game, which would block the corrected call.
    pub fn discard_if_blank(self) {
        if self.is_blank {
            _ = fs::remove_file(self.path);
        }
    }
}

fn first_line(settings: &Settings) -> Result<impl Read, RecordFault> {
    Ok(io::Cursor::new(settings.to_line()? + "\n"))
}

fn compare(recorded: &Settings, wanted: &Settings) -> Result<(), RecordFault> {
    // Both sides pass through text, where a fraction may change in its last digit.
    let wanted: Value = serde_json::from_str(&serde_json::to_string(wanted)?)?;
    let recorded = serde_json::to_value(recorded)?;
    let mut fields = recorded.as_object().into_iter().flatten();
    fields.find(|&(key, value)| *value != wanted[key]).map_or(Ok(()), |(key, value)| {
        Err(RecordFault::OtherSettings(key.clone(), value.to_string(), wanted[key].to_string()))
    })
}

#[derive(Default)]
struct Contents {
    /// `None` if not even the first line was finished.
    settings: Option<Settings>,
    settings_bytes: u64,
    /// The length without a torn last line.
    sound_bytes: u64,
}

fn scan(
    file: &File,
    mut each: impl FnMut(&Settings, &Finished) -> ControlFlow<()>,
) -> Result<Contents, RecordFault> {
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
                Ok(settings) => (contents.settings, contents.settings_bytes) = (Some(settings), length),
                Err(RecordError::Foreign) if is_unfinished && Settings::could_start_with(&line) => break,
                Err(error) => return Err(RecordFault::Line(number, error)),
            },
            Some(_) if line.trim_ascii().is_empty() => {}
            Some(settings) => match Finished::from_line(&line, games + 1, settings) {
                Ok(game) if each(settings, &game).is_break() => break,
                Ok(_) => games += 1,
                Err(_) if is_unfinished => break,
                Err(error) => return Err(RecordFault::Line(number, error)),
            },
        }
        contents.sound_bytes += length;
    }
    Ok(contents)
}
