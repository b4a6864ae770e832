//! Starting a player's program, and what to say when that fails.

use std::{
    env,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
    process::Command,
};

use fourfall::internal::Quoted;

use crate::{platform, player::EngineSpec, process::Process};

#[derive(Debug, thiserror::Error)]
#[error("cannot run {}: {error}{}", Quoted::path(program), advice(program, error).map(|advice| format!("; {advice}")).unwrap_or_default())]
pub struct LaunchError {
    program: PathBuf,
    error: io::Error,
}

pub fn launch(spec: &EngineSpec) -> Result<Process, LaunchError> {
    let program = spec.cmd.as_ref().map_or_else(own_engine, PathBuf::from);
    let mut command = Command::new(&program);
    command.args(&spec.args);
    Process::spawn(command).map_err(|error| LaunchError { program, error })
}

fn own_engine() -> PathBuf {
    let referee = env::current_exe().and_then(|path| path.canonicalize()).unwrap_or_default();
    referee.with_file_name(format!("fourfall{}", env::consts::EXE_SUFFIX))
}

/// A path as the value of `args`. The inner quotes keep it one word, and the outer ones keep its commas.
fn as_argument(path: &str) -> String {
    let is_plain = !path.contains([' ', '\t', '\\', ',', '\'', '"', '#']);
    if is_plain { path.to_owned() } else { format!("\"'{}'\"", path.replace('\'', r"'\''")) }
}

fn advice(program: &Path, error: &io::Error) -> Option<String> {
    let text = program.to_string_lossy();
    let interpreter = if text.ends_with(".py") { "python3" } else { "sh" };
    let by_interpreter = format!("name what runs it, as in cmd={interpreter},args={}", as_argument(&text));
    let is_bare = program.components().count() == 1;
    Some(match (error.kind(), text.split_once(' ')) {
        _ if platform::is_not_a_program(error) => {
            format!("start a script with a #! line, or {by_interpreter}")
        }
        (ErrorKind::PermissionDenied, _) if program.is_file() => {
            format!("allow it with chmod +x, or {by_interpreter}")
        }
        (ErrorKind::NotFound, _) if program.is_file() && is_bare => {
            format!("for the file in this folder write cmd=./{text}, or {by_interpreter}")
        }
        (ErrorKind::NotFound, _) if program.is_file() => {
            format!("the file is there, so check its #! line and its line endings, or {by_interpreter}")
        }
        (ErrorKind::NotFound, Some((first, rest)))
            if !program.is_absolute() || Path::new(first).is_file() =>
        {
            let args =
                if Path::new(rest.trim()).is_file() { as_argument(rest.trim()) } else { rest.trim().into() };
            format!("cmd is the program alone, so write cmd={first},args={args}")
        }
        (ErrorKind::NotFound, _) if text.starts_with('~') => {
            "no shell expands the ~, so write the whole path".into()
        }
        _ => return None,
    })
}
