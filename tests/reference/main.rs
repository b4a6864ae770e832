//! The binaries against known answers that come from other programs.
//!
//! The data lies outside the repository, in `../shared/data`, so these tests are ignored by default. Run them with
//! `cargo test --release --test reference -- --ignored`.
#![cfg(test)]
#![cfg(feature = "cli")]

mod choices;
mod classic;
mod data;
mod inputs;
mod popout;
mod rules;
