//! The command that takes a position in any form.

use super::Session;
use crate::{
    ReadErrorKind, Reader,
    protocol::{
        error::{Code, Error},
        host::Host,
        keyword::Keyword,
        reply::Reply,
    },
};

impl Session {
    pub(super) fn load(&mut self, text: &str, host: &dyn Host) -> Result<(), Error> {
        // A JSON string can hold what a command cannot: line breaks, `;` and `#`.
        let text = serde_json::from_str(text).unwrap_or_else(|_| text.to_owned());
        let reading = Reader::new(self.rules).read(&text);
        let reading = reading.map_err(|error| Code::BadPosition.because(advised(&error, error.kind())))?;
        if let Some(warning) = &reading.warning {
            host.send(&Reply::Remark(&advised(warning, reading.warning_kind)));
        }
        (self.rules, self.game) = (reading.game.rules().with_size(self.rules.size()), reading.game);
        self.game_changed(host);
        self.done(Keyword::Load, None, host);
        Ok(())
    }
}

/// A message of the reader, and then what may help in the protocol.
fn advised(message: impl ToString, kind: ReadErrorKind) -> String {
    message.to_string()
        + match kind {
            ReadErrorKind::Size => ", or first start a game of that size",
            ReadErrorKind::Turn => "; add r or b after the board",
            _ => "",
        }
}
