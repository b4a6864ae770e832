//! Making the certificates that [`checker`](crate::proof::checker) verifies. Nothing here has to be trusted.

mod lemma;
mod lookahead;
mod maker;

pub use maker::{CertificateError, Maker};
