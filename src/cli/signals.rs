//! Ctrl-C, requests to terminate, and hang-ups.

use crate::Stop;

/// The exit status after Ctrl-C.
pub const INTERRUPTED: u8 = 130;

/// Calls `handler` at Ctrl-C. The other two do what they did before.
pub fn on_ctrl_c(handler: impl FnMut() + Send + 'static) -> Result<(), ctrlc::Error> {
    catch(handler, false)
}

/// Calls `handler` at all three, but not at a hang-up under `nohup`.
pub fn on_any_ending(handler: impl FnMut() + Send + 'static) -> Result<(), ctrlc::Error> {
    catch(handler, true)
}

/// A stop that any of the three requests.
pub fn stop_at_any_ending() -> Result<Stop, ctrlc::Error> {
    let stop = Stop::default();
    let shared = stop.clone();
    on_any_ending(move || shared.request()).map(|()| stop)
}

/// A terminal sends Ctrl-C to every process of a command. This one will ignore it, unless it has a handler of its own.
pub fn shield_from_ctrl_c(_child: &mut std::process::Command) {
    #[cfg(unix)]
    // SAFETY: `signal` may be called between a fork and an exec, and to ignore one runs no code.
    unsafe {
        std::os::unix::process::CommandExt::pre_exec(_child, || {
            Ok(_ = libc::signal(libc::SIGINT, libc::SIG_IGN))
        });
    }
}

#[cfg(unix)]
fn catch(handler: impl FnMut() + Send + 'static, catches_all: bool) -> Result<(), ctrlc::Error> {
    // SAFETY: the action is to ignore the signal, or what the process began with. Neither runs any of its code.
    let set = |signal, action| unsafe { libc::signal(signal, action) };
    let before = [libc::SIGTERM, libc::SIGHUP].map(|signal| (signal, set(signal, libc::SIG_IGN)));
    let caught = ctrlc::set_handler(handler);
    for (signal, action) in before {
        if !catches_all || caught.is_err() || action == libc::SIG_IGN {
            set(signal, action);
        }
    }
    caught
}

#[cfg(not(unix))]
fn catch(handler: impl FnMut() + Send + 'static, _: bool) -> Result<(), ctrlc::Error> {
    ctrlc::set_handler(handler)
}
