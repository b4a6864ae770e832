//! The folder of games, of which the newest files are kept in memory.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    time::SystemTime,
};

use fourfall::{Rules, internal::Quoted};

use crate::{Outcome, lessons::Lessons};

#[derive(Default)]
pub struct Games {
    /// From the oldest.
    files: BTreeMap<(SystemTime, PathBuf), Lessons>,
}

impl Games {
    /// Reads those of the `window` newest files that it has not read yet, and forgets the others.
    pub fn refresh(&mut self, folder: &Path, window: usize, rules: Rules) -> Outcome<Vec<&Lessons>> {
        let mut found = Vec::new();
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            if path.extension().is_some_and(|extension| extension == "txt") {
                found.push((fs::metadata(&path)?.modified()?, path));
            }
        }
        found.sort();
        let mut known = std::mem::take(&mut self.files);
        for file in found.into_iter().rev().take(window) {
            let lessons = known.remove(&file).map_or_else(|| read(&file.1, rules), Ok);
            let lessons = lessons.map_err(|error| format!("{}: {error}", Quoted::path(&file.1)))?;
            self.files.insert(file, lessons);
        }
        Ok(self.files.values().filter(|file| !file.lessons.is_empty()).collect())
    }
}

fn read(path: &Path, rules: Rules) -> Outcome<Lessons> {
    let lessons: Lessons = fs::read_to_string(path)?.parse()?;
    if let Some(other) = lessons.rules().find(|other| *other != rules.with_size(other.size())) {
        return Err(format!("a network for {} cannot learn {other}", rules.with_size(other.size())).into());
    }
    Ok(lessons)
}
