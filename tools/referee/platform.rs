//! What an operating system can add to the standard library's handling of processes.

#[cfg(not(unix))]
pub use portable::*;
#[cfg(unix)]
pub use unix::*;

#[cfg(unix)]
mod unix {
    use std::{
        os::unix::process::CommandExt,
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

    pub fn kill_descendants(child: &Child) {
        // SAFETY: the call touches no memory. The group is the one that `isolate` made for this child.
        unsafe { libc::killpg(child.id() as libc::pid_t, libc::SIGKILL) };
    }
}

#[cfg(not(unix))]
mod portable {
    use std::process::{Child, Command};

    /// Keeps Ctrl-C from the child, whose death would otherwise look like a crash.
    pub fn isolate(_command: &mut Command) {
        #[cfg(windows)]
        {
            const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
            std::os::windows::process::CommandExt::creation_flags(_command, CREATE_NEW_PROCESS_GROUP);
        }
    }

    pub fn kill_descendants(_child: &Child) {}
}
