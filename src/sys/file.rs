//! Files that are read without waiting, and written by one run at a time, whole or not at all.

use std::{
    fs::{self, File, TryLockError},
    io::{self, ErrorKind, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

const POLL: Duration = Duration::from_millis(10);
/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// A pipe or a device could keep its reader waiting for ever.
fn refuse_special(path: &Path) -> io::Result<()> {
    match fs::metadata(path) {
        Ok(metadata) if !metadata.is_file() => Err(io::Error::other("it is not a regular file")),
        _ => Ok(()),
    }
}

/// Opens a regular file.
pub fn open(path: &Path) -> io::Result<File> {
    refuse_special(path).and_then(|()| File::open(path))
}

/// The bytes of a regular file, up to `most`.
pub fn read(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let (file, mut bytes) = (open(path)?, Vec::new());
    bytes.try_reserve_exact(file.metadata()?.len().min(most) as usize)?;
    file.take(most).read_to_end(&mut bytes).map(|_| bytes)
}

/// The sole right to write a regular file, which need not exist yet.
///
/// The lock is on `.NAME.lock` beside it, since on Windows a lock on the file itself would keep readers out. A file
/// system that has no locks is used without.
pub struct Reservation {
    /// With links followed, so that they stay links.
    path: PathBuf,
    lock: File,
}

impl Reservation {
    /// Waits for as long as `patience` for another run to let go.
    pub fn take(path: &Path, patience: Duration) -> io::Result<Self> {
        refuse_special(path)?;
        let follow =
            |link: PathBuf, _| fs::read_link(&link).map(|to| link.with_file_name(to)).unwrap_or(link);
        let path = (0..MOST_LINKS).fold(path.to_owned(), follow);
        for _ in 0..=patience.as_millis() / POLL.as_millis() {
            let lock =
                File::options().write(true).create(true).truncate(false).open(beside(&path, "lock"))?;
            if !matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) && lock.metadata()?.len() == 0 {
                return Ok(Self { path, lock });
            }
            thread::sleep(POLL);
        }
        Err(io::Error::new(ErrorKind::ResourceBusy, "another run is writing it; wait, or name another file"))
    }

    /// Replaces the file in one step, so that a kill or a full disk leaves the old one. Its permissions stay.
    pub fn replace(&self, mut contents: impl Read) -> io::Result<()> {
        let permissions = match File::options().write(true).open(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            old => Some(old?.metadata()?.permissions()),
        };
        let draft = beside(&self.path, "part");
        // Only a kill leaves one behind.
        _ = fs::remove_file(&draft);
        let write = || {
            let mut file = File::create_new(&draft)?;
            permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions))?;
            io::copy(&mut contents, &mut file)?;
            drop(contents);
            file.sync_all().and_then(|()| fs::rename(&draft, &self.path))
        };
        write().inspect_err(|_| _ = fs::remove_file(&draft))
    }

    /// Adds a line in one write, after ending any that a kill has cut short. A failure leaves the file as it was.
    pub fn append(&self, line: &str) -> io::Result<()> {
        let mut file = File::options().read(true).append(true).create(true).open(&self.path)?;
        let (length, mut last) = (file.metadata()?.len(), [b'\n']);
        if length > 0 {
            file.seek(SeekFrom::End(-1))?;
            file.read_exact(&mut last)?;
        }
        let ending = if last == [b'\n'] { "" } else { "\n" };
        file.write_all(format!("{ending}{line}\n").as_bytes()).inspect_err(|_| _ = file.set_len(length))
    }
}

impl Drop for Reservation {
    /// Another run may have opened the lock already. Its length tells that run that it no longer counts.
    fn drop(&mut self) {
        _ = fs::remove_file(beside(&self.path, "lock")).and_then(|()| self.lock.set_len(1));
    }
}

fn beside(path: &Path, extension: &str) -> PathBuf {
    path.with_file_name(format!(".{}.{extension}", path.file_name().unwrap_or_default().display()))
}
