//! The `fourfall` binary, driven through pipes as its users drive it.
#![cfg(test)]

mod batch;
mod commands;
mod conversations;
mod harness;
mod input;
mod interruption;
mod playing;
mod resources;
#[cfg(unix)]
mod terminal;
mod transcripts;
mod tune;
mod ugi;
