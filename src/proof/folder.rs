//! A proof on disk: one file with the question, and one to which results are added as lines.
//!
//! Nothing is ever rewritten, so a kill can at worst cut the last line short. Any number of runs may share a folder.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use super::{Kind, Proof, ProveError, Record, Standing, record::VERSION};
use crate::{
    game::{Position, Rules},
    sys::text::{Lines, Quoted},
};

const QUESTION: &str = "question";
const RESULTS: &str = "results";
const TITLE: &str = "fourfall-proof";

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
        let file = match File::open(&path) {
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

    /// Makes a folder for a question. The file appears whole or not at all.
    pub fn create(folder: &Path, position: &Position) -> Result<(), ProveError> {
        fs::create_dir_all(folder).map_err(failed(folder))?;
        let is_foreign = |entry: fs::DirEntry| !entry.file_name().to_string_lossy().starts_with(QUESTION);
        if fs::read_dir(folder).map_err(failed(folder))?.flatten().any(is_foreign) {
            return Err(ProveError::OtherFiles(Quoted::path(folder)));
        }
        let draft = folder.join(format!("{QUESTION}.{}", std::process::id()));
        let write = || {
            let mut file = File::create(&draft)?;
            writeln!(file, "{TITLE} {VERSION}\n{}\n{position}", position.rules())?;
            file.sync_all()?;
            fs::rename(&draft, folder.join(QUESTION))
        };
        write().map_err(failed(folder))
    }

    /// Reads the results so far, for the folder's own question.
    pub fn open(folder: &Path, position: Position) -> Result<Self, ProveError> {
        let results = folder.join(RESULTS);
        let (mut proof, mut damaged_lines) = (Proof::new(position), 0);
        let file = match File::open(&results) {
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
            append(&self.results, &result).map_err(failed(&self.results))?;
        }
        standing
    }

    /// Keeps a result if it brings news, and says whether it did.
    pub fn add(&mut self, result: &Record) -> Result<bool, ProveError> {
        let is_news = self.proof.add(result)?;
        if is_news {
            append(&self.results, result).map_err(failed(&self.results))?;
        }
        Ok(is_news)
    }
}

fn append(path: &Path, result: &Record) -> io::Result<()> {
    let mut file = File::options().read(true).append(true).create(true).open(path)?;
    // Where there are no locks, two lines that mingle are both refused later, by their checksums.
    if let Err(error) = file.lock() {
        log::debug!("the results are not locked: {error}");
    }
    let mut last = [b'\n'];
    if file.metadata()?.len() > 0 {
        file.seek(SeekFrom::End(-1))?;
        file.read_exact(&mut last)?;
    }
    let ending_of_a_cut_line = if last == [b'\n'] { "" } else { "\n" };
    file.write_all(format!("{ending_of_a_cut_line}{result}\n").as_bytes())
}
