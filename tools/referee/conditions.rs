//! What all games of a run share.

use std::{collections::HashSet, sync::Mutex, time::Duration};

use fourfall::internal::lock;

use crate::{
    error::Stop,
    output,
    player::{EngineSpec, Kind, PlayerSpec},
    settings::Settings,
    ugi::{Engine, EngineError, Patience},
};

pub struct Conditions {
    pub settings: Settings,
    pub players: Vec<PlayerSpec>,
    pub names: Vec<String>,
    pub shows_boards: bool,
    /// Whether each board is followed by the score, depth and time of its move.
    pub shows_searches: bool,
    /// The pause after a board that a computer's move made.
    pub delay: Duration,
    /// How a person can go on with the game under way, should the run end before it does.
    pub continuation: Mutex<Option<String>>,
    pub warned: Mutex<HashSet<(usize, &'static str)>>,
}

impl Conditions {
    pub fn has_human(&self) -> bool {
        self.players.iter().any(|player| player.kind == Kind::Human)
    }

    /// Whether a person is playing on a terminal.
    pub fn is_friendly(&self) -> bool {
        self.has_human() && output::is_interactive()
    }

    pub fn start_engine(&self, spec: &EngineSpec) -> Result<Engine, EngineError> {
        let Settings { timeout_ms, time_margin_ms, .. } = self.settings;
        let patience = Patience {
            ready: Duration::from_millis(timeout_ms.unwrap_or(10_000)),
            search: Duration::from_millis(timeout_ms.unwrap_or(60_000)),
            margin: Duration::from_millis(time_margin_ms),
        };
        Engine::start(spec, self.settings.rules(), patience)
    }

    pub fn unfit(&self, player: usize, error: EngineError) -> Stop {
        Stop::Engine { name: self.names[player].clone(), error }
    }

    /// Points out a player's habit, the first time that it shows.
    pub fn warn_once(&self, player: usize, habit: &'static str) {
        if lock(&self.warned).insert((player, habit)) {
            output::warn(format_args!("{} {habit}", self.names[player]));
        }
    }
}
