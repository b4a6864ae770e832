//! A book file that one run alone may replace, and that is whole at every moment.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Write},
    path::{Path, PathBuf},
};

use crate::book::{Book, BookFault};

pub struct WorkFile {
    /// With links followed, so that they stay links.
    path: PathBuf,
    /// Open and locked. Each replacement is locked before it takes the name.
    file: File,
}

impl WorkFile {
    /// Takes the file, which is created if need be, and reads the book in it unless it is empty.
    pub fn open(path: &Path) -> Result<(Self, Option<Book>), BookFault> {
        if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
            return Err(BookFault::NotABook);
        }
        let file = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(path)
            .map_err(BookFault::Unwritable)?;
        lock(&file)?;
        let path = fs::canonicalize(path).map_err(BookFault::Unreadable)?;
        // Between the opening and the locking, another run may have put a new file in its place.
        if !is_still_at(&file, &path).map_err(BookFault::Unreadable)? {
            return Err(BookFault::Busy);
        }
        let is_empty = file.metadata().map_err(BookFault::Unreadable)?.len() == 0;
        let book = if is_empty { None } else { Some(Book::read(&file)?) };
        Ok((Self { path, file }, book))
    }

    /// Replaces the file in one step, so that a kill leaves the old book or the new one.
    pub fn replace(&mut self, bytes: &[u8]) -> Result<(), BookFault> {
        let mut draft = self.path.clone().into_os_string();
        draft.push(".part");
        // Only a kill leaves one behind.
        _ = fs::remove_file(&draft);
        let write = || {
            let mut file = File::create_new(&draft)?;
            file.set_permissions(self.file.metadata()?.permissions())?;
            lock(&file).map_err(io::Error::other)?;
            file.write_all(bytes)?;
            file.sync_all()?;
            fs::rename(&draft, &self.path).map(|()| file)
        };
        self.file = write().inspect_err(|_| _ = fs::remove_file(&draft)).map_err(BookFault::Unwritable)?;
        Ok(())
    }
}

/// A file system that has no locks is used without.
fn lock(file: &File) -> Result<(), BookFault> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => return Err(BookFault::Busy),
        Err(TryLockError::Error(error)) => log::warn!("the book is not locked: {error}"),
        Ok(()) => {}
    }
    Ok(())
}

#[cfg(unix)]
fn is_still_at(file: &File, path: &Path) -> io::Result<bool> {
    use std::os::unix::fs::MetadataExt;
    Ok(file.metadata()?.ino() == fs::metadata(path)?.ino())
}

#[cfg(not(unix))]
fn is_still_at(file: &File, path: &Path) -> io::Result<bool> {
    Ok(file.metadata()?.modified()? == fs::metadata(path)?.modified()?)
}
