//! What an operating system can add to the standard library's handling of processes.

#[cfg(not(unix))]
pub use portable::*;
#[cfg(unix)]
pub use unix::*;

#[cfg(unix)]
mod unix {
    use std::{
        env,
        ffi::{CString, OsStr},
        io, iter,
        os::unix::{ffi::OsStrExt, process::CommandExt},
        path::Path,
        process::{Child, Command},
    };

    /// Gives the child a process group, which Ctrl-C does not reach and which can be killed as a whole. Linux
    /// also kills the child when the thread that started it ends, which covers a SIGKILL of the referee.
    pub fn isolate(command: &mut Command) {
        command.process_group(0);
        #[cfg(target_os = "linux")]
        {
            let referee = std::process::id();
            // SAFETY: between fork and exec the closure makes only system calls, and allocates nothing.
            unsafe {
                command.pre_exec(move || {
                    libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
                    if std::os::unix::process::parent_id() != referee {
                        libc::_exit(1);
                    }
                    Ok(())
                });
            }
        }
    }

    /// Makes the child run its program itself. The C library would hand a file that it cannot run to `/bin/sh`.
    pub fn bypass_shell(command: &mut Command) -> io::Result<()> {
        let c_string = |word: &OsStr| CString::new(word.as_bytes());
        let program = Path::new(command.get_program());
        let folders = env::var_os("PATH").unwrap_or("/bin:/usr/bin".into());
        let paths = if program.as_os_str().as_bytes().contains(&b'/') {
            vec![program.to_owned()]
        } else {
            env::split_paths(&folders).map(|folder| folder.join(program)).collect()
        };
        let paths = paths.iter().map(|path| c_string(path.as_os_str())).collect::<Result<Vec<_>, _>>()?;
        let words = iter::once(command.get_program())
            .chain(command.get_args())
            .map(c_string)
            .collect::<Result<Vec<_>, _>>()?;
        // As numbers, since the closure may hold no pointers.
        let addresses: Vec<_> =
            words.iter().map(|word| word.as_ptr().expose_provenance()).chain([0]).collect();
        // SAFETY: between fork and exec the closure makes only system calls, and allocates nothing. It owns the
        // strings, and the list of their addresses ends with a null one.
        unsafe {
            command.pre_exec(move || {
                let (_alive, mut failure) = (&words, io::Error::from_raw_os_error(libc::ENOENT));
                for path in &paths {
                    libc::execv(path.as_ptr(), addresses.as_ptr().cast());
                    match io::Error::last_os_error() {
                        error if matches!(error.raw_os_error(), Some(libc::ENOENT | libc::ENOTDIR)) => {}
                        error if error.raw_os_error() == Some(libc::EACCES) => failure = error,
                        error => return Err(error),
                    }
                }
                Err(failure)
            });
        }
        Ok(())
    }

    /// Whether the system found the file, but does not know it as a program.
    pub fn is_not_a_program(error: &io::Error) -> bool {
        error.raw_os_error() == Some(libc::ENOEXEC)
    }

    pub fn kill_descendants(child: &Child) {
        // SAFETY: the call touches no memory. The group is the one that `isolate` made for this child.
        unsafe { libc::killpg(child.id() as libc::pid_t, libc::SIGKILL) };
    }
}

#[cfg(not(unix))]
mod portable {
    use std::{
        io,
        process::{Child, Command},
    };

    /// Keeps Ctrl-C from the child, whose death would otherwise look like a crash.
    pub fn isolate(_command: &mut Command) {
        #[cfg(windows)]
        {
            const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
            std::os::windows::process::CommandExt::creation_flags(_command, CREATE_NEW_PROCESS_GROUP);
        }
    }

    pub fn bypass_shell(_command: &mut Command) -> io::Result<()> {
        Ok(())
    }

    pub fn is_not_a_program(error: &io::Error) -> bool {
        const ERROR_BAD_EXE_FORMAT: i32 = 193;
        error.raw_os_error() == Some(ERROR_BAD_EXE_FORMAT)
    }

    pub fn kill_descendants(_child: &Child) {}
}
