//! What a page may say to its engine.

pub const MAX_MESSAGE_BYTES: usize = 256 << 10;

/// `setoption` is not among them: it could open a file, or take more threads and memory.
const ALLOWED: &[&str] = &[
    "analyze", "eval", "export", "fen", "go", "goto", "hint", "history", "isready", "legal", "load", "move",
    "newgame", "play", "pop", "position", "puzzle", "query", "redo", "review", "solve", "status", "stop",
    "threats", "undo", "why",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("A message may have at most 256 KiB.")]
    TooLong,
    #[error("A message must be lines of printable ASCII.")]
    NotPlain,
    #[error("A page may only play and analyse; it cannot set options or open files.")]
    Command,
}

/// The engine reads other line breaks, spaces and encodings too. Plain ASCII is what both sides split alike.
pub fn check(message: &str) -> Result<(), Refusal> {
    if message.len() > MAX_MESSAGE_BYTES {
        return Err(Refusal::TooLong);
    }
    if !message.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\n')) {
        return Err(Refusal::NotPlain);
    }
    let mut keywords = message.split(['\n', ';']).filter_map(|command| command.split_whitespace().next());
    if keywords.all(|keyword| ALLOWED.contains(&keyword)) { Ok(()) } else { Err(Refusal::Command) }
}
