//! The binaries against known answers that come from other programs.
//!
//! The data lies outside the repository, in `../shared/data`, so these tests are ignored by default. Run them with
//! `cargo test --release --test reference -- --ignored`. Those in `published` need no data.
#![cfg(test)]
#![cfg(feature = "cli")]

mod choices;
mod classic;
mod connect;
mod data;
mod inputs;
mod popout;
mod published;
mod rules;
mod why;
