//! The `fourfall` binary, driven through pipes as its users drive it.
#![cfg(test)]
#![cfg(feature = "cli")]

mod batch;
mod book_files;
mod books;
mod certificates;
mod commands;
mod conversations;
mod draws;
mod explaining;
mod harness;
mod input;
mod interruption;
mod lengths;
mod playing;
mod proofs;
mod released;
mod resources;
mod studying;
mod tables;
#[cfg(unix)]
mod terminal;
mod transcripts;
mod tune;
mod ugi;
