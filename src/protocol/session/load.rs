//! The command that takes a position in any form.

use super::Session;
use crate::{
    Game,
    protocol::{
        error::{Code, Error},
        host::Host,
        keyword::Keyword,
    },
};

impl Session {
    pub(super) fn load(&mut self, text: &str, host: &dyn Host) -> Result<(), Error> {
        // A JSON string can hold what a command cannot: line breaks, `;` and `#`.
        let text = serde_json::from_str(text).unwrap_or_else(|_| text.to_owned());
        let game = Game::parse(&text, self.variant, self.size);
        self.game = game.map_err(|error| Code::BadPosition.because(error))?;
        self.variant = self.game.variant();
        self.game_changed(host);
        self.done(Keyword::Load, None, host);
        Ok(())
    }
}
