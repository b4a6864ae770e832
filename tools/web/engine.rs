//! Starting an engine's process.

use std::{env, io, path::PathBuf, process::Stdio};

use tokio::process::{Child, Command};

/// Set for a copy of this program that is to be an engine.
const AS_ENGINE: &str = "FOURFALL_WEB_AS_ENGINE";

/// What every engine is told first. A page cannot change it.
pub const SETTINGS: &str =
    "setoption name Hash value 128; setoption name Threads value 1; setoption name ShowWDL value true\n";

pub fn is_this_process() -> bool {
    env::var_os(AS_ENGINE).is_some()
}

#[derive(Clone, Debug)]
pub struct Program(PathBuf);

impl Program {
    /// The `fourfall` beside this program, or else this program, which holds the same engine.
    pub fn find() -> io::Result<Self> {
        let own = env::current_exe()?;
        let beside = own.with_file_name(format!("fourfall{}", env::consts::EXE_SUFFIX));
        // `cargo run` builds only what it runs, so a `fourfall` that is there may be an old one.
        let is_run_by_cargo = env::var_os("CARGO").is_some();
        Ok(Self(if beside.is_file() && !is_run_by_cargo { beside } else { own }))
    }

    /// The process dies with its `Child`. If the server is killed outright, it ends when it finds its pipes closed.
    pub fn start(&self) -> io::Result<Child> {
        Command::new(&self.0)
            .env(AS_ENGINE, "1")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .kill_on_drop(true)
            .spawn()
    }
}
