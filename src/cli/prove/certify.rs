//! Writing the certificate of a complete proof.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::Path,
    time::Duration,
};

use crate::{
    Position, Verdict,
    cli::{
        bar::Bar,
        common::{Outcome, complain},
    },
    proof::{
        certificate::{CertificateError, Maker},
        checker,
    },
    sys::{
        file::{self, Reservation},
        text::{Lines, Quoted},
    },
};

/// Runs that share a proof may come to its end together.
const PATIENCE: Duration = Duration::from_secs(10);

/// Writes a certificate that has passed the checker, and says whether that came before a stop.
pub fn certify(maker: &Maker, position: &Position, verdict: Verdict, path: &Path) -> Outcome<bool> {
    let bar = Bar::new(None, "positions");
    let mut report = |lemmas| bar.tell(|| format!("the certificate has {lemmas} positions so far"));
    let made = maker.make(position, verdict, &mut report);
    bar.finish();
    if let Err(stopped @ CertificateError::Stopped) = made {
        complain(stopped);
        return Ok(false);
    }
    let text = made?;
    let theorem =
        checker::check(&text).map_err(|fault| format!("the certificate fails its check: {fault}"))?;
    match reserve(path)? {
        Some(file) => file.replace(text.as_bytes()),
        None if path == Path::new("/dev/stdout") => io::stdout().write_all(text.as_bytes()),
        None => File::options().append(true).open(path).and_then(|mut pipe| pipe.write_all(text.as_bytes())),
    }
    .map_err(|error| unwritable(path, &error))?;
    let (name, lemmas, bytes) = (Quoted::path(path), theorem.lemmas, text.len());
    complain(format_args!("wrote {name}, with {lemmas} positions in {bytes} bytes"));
    Ok(true)
}

/// Takes the file, if it is new, empty or a certificate. `None` is a pipe, a device or a descriptor, which is written to as it is.
pub fn reserve(path: &Path) -> Result<Option<Reservation>, String> {
    let is_descriptor = ["/dev/stdout", "/dev/stderr", "/dev/fd"].iter().any(|start| path.starts_with(start));
    if is_descriptor || fs::metadata(path).is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir()) {
        return Ok(None);
    }
    let take = || {
        let reservation = Reservation::take(path, PATIENCE)?;
        let first_line = match file::open(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            file => Lines::new(file?).verbatim().next().transpose()?,
        };
        if first_line.is_some_and(|line| !line.text.unwrap_or_default().starts_with("fourfall-certificate")) {
            return Err(io::Error::other("it exists and is no certificate; name another file"));
        }
        Ok(Some(reservation))
    };
    take().map_err(|error| unwritable(path, &error))
}

fn unwritable(path: &Path, error: &io::Error) -> String {
    format!("cannot write {}: {error}", Quoted::path(path))
}
