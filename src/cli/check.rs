//! `fourfall check`: verifies a certificate.

use std::{
    io::{self, Read, Write},
    path::PathBuf,
    process::ExitCode,
};

use super::common::{Input, Outcome};
use crate::{proof::checker, sys::text::Quoted};

/// Verify a certificate from fourfall prove, without the solver
///
/// It says what the certificate proves, or says what is wrong and exits with status 1.
#[derive(Debug, clap::Args)]
pub struct Arguments {
    /// The certificate, or - for standard input
    file: PathBuf,
}

impl Arguments {
    pub fn run(self) -> Outcome {
        let mut bytes = Vec::new();
        Input::open(Some(&self.file))?.read_to_end(&mut bytes)?;
        let theorem = str::from_utf8(&bytes)
            .map_err(|_| "it is not text in UTF-8".to_owned())
            .and_then(checker::check)
            .map_err(|fault| format!("the certificate {} is refused: {fault}", Quoted::path(&self.file)))?;
        writeln!(io::stdout(), "{theorem}")?;
        Ok(ExitCode::SUCCESS)
    }
}
