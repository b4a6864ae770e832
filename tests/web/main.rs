//! `fourfall-web` as a process, reached as a browser would. The page's own tests are in `tools/web/tests`.

#![allow(clippy::unwrap_used)]

mod access;
mod harness;
#[cfg(target_os = "linux")]
mod processes;
mod relay;
mod solve;
