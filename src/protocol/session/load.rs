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
        let reading = reading.map_err(|error| {
            let advice =
                if error.kind() == ReadErrorKind::Size { ", or first start a game of that size" } else { "" };
            Code::BadPosition.because(format!("{error}{advice}"))
        })?;
        reading.warning.iter().for_each(|warning| host.send(&Reply::Remark(warning)));
        (self.rules, self.game) = (reading.game.rules().with_size(self.rules.size()), reading.game);
        self.game_changed(host);
        self.done(Keyword::Load, None, host);
        Ok(())
    }
}
