//! A proof on disk. The file `question` has three lines: `fourfall-proof 1`, the rules and a FEN. The file `results` has a
//! [`Record`] on each line.
//!
//! Nothing is ever rewritten, so a kill can at worst cut the last line short. Any number of runs may share a folder.

use std::{
    fs,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
    time::Duration,
};

use super::{Kind, Proof, ProveError, Record, Standing, record::VERSION};
use crate::{
    game::{Position, Rules},
    sys::{
        file::{self, Reservation},
        text::{Lines, Quoted},
    },
};

const QUESTION: &str = "question";
const RESULTS: &str = "results";
const TITLE: &str = "fourfall-proof";
/// For another run to finish its line.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Folder {
    results: PathBuf,
    pub proof: Proof,
    /// The lines of results that could not be read. Their work is done again.
    pub damaged_lines: usize,
}

fn failed(path: &Path) -> impl Fn(io::Error) -> ProveError {
    |error| ProveError::File(Quoted::path(path), error)
}

impl Folder {
    /// The position that the proof in a folder is about, if there is one.
    pub fn question(folder: &Path) -> Result<Option<Position>, ProveError> {
        let path = folder.join(QUESTION);
        let file = match file::open(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            opened => opened.map_err(failed(folder))?,
        };
        let lines = Lines::new(file).take(4).map(|line| line.map(|line| line.text.unwrap_or_default()));
        let lines: Vec<String> = lines.collect::<Result<_, _>>().map_err(failed(&path))?;
        let damaged = || ProveError::DamagedQuestion(Quoted::path(&path));
        let version = lines.first().and_then(|line| line.strip_prefix(TITLE)).ok_or_else(damaged)?.trim();
        if version != VERSION {
            return Err(failed(&path)(io::Error::other(ProveError::Version(Quoted::new(version)))));
        }
        let [_, rules, fen] = &lines[..] else { return Err(damaged()) };
        let position = rules.parse::<Rules>().ok().and_then(|rules| Position::from_fen(rules, fen).ok());
        position.filter(|position| !position.status().is_over()).map(Some).ok_or_else(damaged)
    }

    /// Makes a folder for a question, unless it has one. Of several runs that do so at once, the first decides.
    pub fn create(folder: &Path, position: &Position) -> Result<(), ProveError> {
        let path = folder.join(QUESTION);
        fs::create_dir_all(folder).map_err(failed(folder))?;
        let file = Reservation::take(&path, PATIENCE).map_err(failed(folder))?;
        if path.exists() {
            return Ok(());
        }
        // The question's lock and draft may be there.
        let is_foreign = |entry: fs::DirEntry| !entry.file_name().to_string_lossy().starts_with(".question.");
        if fs::read_dir(folder).map_err(failed(folder))?.flatten().any(is_foreign) {
            return Err(ProveError::OtherFiles(Quoted::path(folder)));
        }
        let text = format!("{TITLE} {VERSION}\n{}\n{position}\n", position.rules());
        file.replace(text.as_bytes()).map_err(failed(folder))
    }

    /// Reads the results so far, for the folder's own question.
    pub fn open(folder: &Path, position: Position) -> Result<Self, ProveError> {
        let results = folder.join(RESULTS);
        let (mut proof, mut damaged_lines) = (Proof::new(position), 0);
        let file = match file::open(&results) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            opened => Some(opened.map_err(failed(&results))?),
        };
        for line in file.into_iter().flat_map(Lines::new) {
            let text = line.map_err(failed(&results))?.text.unwrap_or_default();
            match Record::parse(&text, Kind::Result).and_then(|result| proof.add(&result)) {
                Ok(_) => {}
                Err(ProveError::NoMemory) => return Err(ProveError::NoMemory),
                Err(error @ (ProveError::Contradiction | ProveError::OtherQuestion(_))) => {
                    return Err(failed(&results)(io::Error::other(format!("a line is refused: {error}"))));
                }
                Err(_) => damaged_lines += 1,
            }
        }
        Ok(Self { results, proof, damaged_lines })
    }

    /// How far the proof has come. What follows from the results is kept too, since a later run might cut off the
    /// claims that it follows from before it comes to them.
    pub fn standing(&mut self) -> Result<Standing, ProveError> {
        let standing = self.proof.standing();
        for result in self.proof.take_conclusions() {
            self.append(&result)?;
        }
        standing
    }

    /// Keeps a result if it brings news, and says whether it did.
    pub fn add(&mut self, result: &Record) -> Result<bool, ProveError> {
        let is_news = self.proof.add(result)?;
        if is_news {
            self.append(result)?;
        }
        Ok(is_news)
    }

    fn append(&self, result: &Record) -> Result<(), ProveError> {
        let file = Reservation::take(&self.results, PATIENCE);
        file.and_then(|file| file.append(&result.to_string())).map_err(failed(&self.results))
    }
}
