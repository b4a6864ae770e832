//! What a batch says about its input on standard error.

use std::{
    fmt::Display,
    io::{self, Write},
    process::ExitCode,
};

use super::{bar::Bar, common::complain};

/// A file that is read in an unexpected way tends to be so on every line.
const MOST_WARNINGS: u64 = 20;

pub struct Remarks {
    bar: Bar,
    warnings: u64,
    has_faults: bool,
}

impl Remarks {
    pub fn new(bar: Bar) -> Self {
        Self { bar, warnings: 0, has_faults: false }
    }

    /// Fails once nobody reads standard error, which is the only sign to stop where every line is bad.
    pub fn fault(&mut self, line: u64, fault: impl Display) -> io::Result<()> {
        self.has_faults = true;
        let message = format!("fourfall: line {line}: {fault}\n");
        match self.bar.suspend(|| io::stderr().write_all(message.as_bytes())) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Err(io::Error::other(error)),
            _ => Ok(()),
        }
    }

    pub fn warning(&mut self, line: u64, warning: impl Display) {
        self.warnings += 1;
        if self.warnings <= MOST_WARNINGS {
            self.bar.suspend(|| complain(format_args!("line {line}: warning: {warning}")));
        }
    }

    /// Warnings leave the status at success.
    pub fn finish(self) -> ExitCode {
        self.bar.finish();
        if self.warnings > MOST_WARNINGS {
            complain(format_args!("{} more warnings are not shown", self.warnings - MOST_WARNINGS));
        }
        if self.has_faults { ExitCode::FAILURE } else { ExitCode::SUCCESS }
    }
}
