//! Why a proof cannot go on, or a line is refused.

use std::io;

use crate::sys::text::Quoted;

#[derive(Debug, thiserror::Error)]
pub enum ProveError {
    #[error("cannot use {0}: {1}")]
    File(Quoted, io::Error),
    #[error("{0} holds other files and no proof; name a new or an empty folder")]
    OtherFiles(Quoted),
    #[error("{0} is damaged; restore it, or start again in another folder")]
    DamagedQuestion(Quoted),
    #[error("it has format version {0}, and this release reads version 1; use the same release everywhere")]
    Version(Quoted),
    #[error("it is no {0} of fourfall prove")]
    NotA(super::Kind),
    #[error("it is a job, not a result; give it to fourfall prove --work first")]
    NotWorked,
    #[error("it is damaged or cut short")]
    Damaged,
    #[error("it is for another question: {0}")]
    OtherQuestion(String),
    #[error("it contradicts an earlier result, so one of the two machines is faulty")]
    Contradiction,
    #[error(
        "the system has no memory for more of the proof; what is on disk is kept, and a smaller --hash leaves more"
    )]
    NoMemory,
}
