//! Giving the terminal back as it was, when the process ends while the editor has it.

#[cfg(not(unix))]
pub use portable::*;
#[cfg(unix)]
pub use unix::*;

#[cfg(unix)]
mod unix {
    use std::{mem, ptr, sync::OnceLock};

    use libc::{STDIN_FILENO, STDOUT_FILENO, c_int, sighandler_t};

    static SAVED: OnceLock<libc::termios> = OnceLock::new();

    /// Notes the terminal's mode, and has it restored before a signal ends the process.
    pub fn save() {
        // SAFETY: the structure is plain numbers, and the call only fills it.
        let saved = unsafe {
            let mut mode = mem::zeroed();
            (libc::tcgetattr(STDIN_FILENO, &mut mode) == 0).then_some(mode)
        };
        if saved.is_some_and(|mode| SAVED.set(mode).is_ok()) {
            for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT] {
                if Action::of(signal).0.sa_sigaction == libc::SIG_DFL {
                    // SAFETY: the handler makes only calls that are allowed in one.
                    unsafe { libc::signal(signal, restore_and_die as extern "C" fn(c_int) as sighandler_t) };
                }
            }
        }
    }

    /// Puts back the mode that the terminal had before the editor, if there has been one.
    pub fn restore() {
        const END_BRACKETED_PASTE: &[u8] = b"\x1b[?2004l";
        let Some(saved) = SAVED.get() else { return };
        // SAFETY: the calls only read from the pointers, which are to statics and to a local of plain numbers.
        unsafe {
            let mut now: libc::termios = mem::zeroed();
            // A job in the background must leave the terminal to the shell, and would be stopped for trying.
            let is_ours = [-1, libc::getpgrp()].contains(&libc::tcgetpgrp(STDIN_FILENO));
            if is_ours && libc::tcgetattr(STDIN_FILENO, &mut now) == 0 && now.c_lflag != saved.c_lflag {
                libc::tcsetattr(STDIN_FILENO, libc::TCSANOW, saved);
                libc::write(STDOUT_FILENO, END_BRACKETED_PASTE.as_ptr().cast(), END_BRACKETED_PASTE.len());
            }
        }
    }

    extern "C" fn restore_and_die(signal: c_int) {
        restore();
        // SAFETY: both calls are allowed in a handler. The signal arrives again once it returns.
        unsafe {
            libc::signal(signal, libc::SIG_DFL);
            libc::raise(signal);
        }
    }

    /// What the process does at a signal.
    pub struct Action(libc::sigaction, c_int);

    impl Action {
        pub fn of_interrupt() -> Self {
            Self::of(libc::SIGINT)
        }

        fn of(signal: c_int) -> Self {
            // SAFETY: zeros are a valid structure, and the call only fills it.
            unsafe {
                let mut action = mem::zeroed();
                libc::sigaction(signal, ptr::null(), &mut action);
                Self(action, signal)
            }
        }

        pub fn reinstate(&self) {
            // SAFETY: the action is one that the process had installed for this signal.
            unsafe { libc::sigaction(self.1, &self.0, ptr::null_mut()) };
        }
    }
}

/// Shells on Windows set the console's mode for themselves.
#[cfg(not(unix))]
mod portable {
    pub fn save() {}

    /// Has nothing to do here.
    pub fn restore() {}

    pub struct Action;

    impl Action {
        pub fn of_interrupt() -> Self {
            Self
        }

        pub fn reinstate(&self) {}
    }
}
