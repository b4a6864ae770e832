//! A network as users hold it, and the networks inside the program.

use std::{
    fmt,
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use super::weights::{NetworkFault, Weights};
use crate::{
    game::{Connect, Rules, Variant},
    sys::{file, text::Quoted},
};

/// Every network is smaller, so no more of a file needs to be read.
const MAX_BYTES: u64 = 1 << 20;

/// Each is here because it beat `threat` in a match.
pub(super) const BUILT_IN: &[(Variant, u32, &[u8])] = &[
    (Variant::Classic, 4, include_bytes!("classic-4.net")),
    // The npm package loads all but the first when it needs them, so that the page is playable after 1.5 MB.
    #[cfg(not(fourfall_host_clock))]
    (Variant::PopOut, 4, include_bytes!("popout-4.net")),
    #[cfg(not(target_family = "wasm"))]
    (Variant::Classic, 5, include_bytes!("classic-5.net")),
    #[cfg(not(target_family = "wasm"))]
    (Variant::Classic, 6, include_bytes!("classic-6.net")),
    #[cfg(not(target_family = "wasm"))]
    (Variant::PopOut, 5, include_bytes!("popout-5.net")),
    #[cfg(not(target_family = "wasm"))]
    (Variant::PopOut, 6, include_bytes!("popout-6.net")),
];

#[cfg(fourfall_host_clock)]
static SUPPLIED: std::sync::Mutex<Vec<&'static Network>> = std::sync::Mutex::new(Vec::new());

/// The weights of a learned evaluation, for one variant and one length of line, on boards of every size. Clones share them.
///
/// Give one to [`Engine::set_network`](crate::Engine::set_network).
#[derive(Clone)]
pub struct Network(pub(super) Arc<Weights>);

/// Why a network is refused.
#[derive(Debug, thiserror::Error)]
#[error("the network {}{fault}", path.as_deref().map_or(String::new(), |path| format!("{} ", Quoted::path(path))))]
pub struct NetworkError {
    path: Option<PathBuf>,
    fault: NetworkFault,
}

impl Network {
    /// Reads and checks a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, NetworkError> {
        let path = path.as_ref();
        let weights = file::read(path, MAX_BYTES)
            .map_err(NetworkFault::Unreadable)
            .and_then(|bytes| Weights::read(&bytes));
        weights
            .map(|weights| Self(weights.into()))
            .map_err(|fault| NetworkError { path: Some(path.to_owned()), fault })
    }

    /// Checks the bytes of a file, however they were come by.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        Weights::read(bytes)
            .map(|weights| Self(weights.into()))
            .map_err(|fault| NetworkError { path: None, fault })
    }

    /// The variant that it was trained for.
    pub fn variant(&self) -> Variant {
        self.0.variant
    }

    /// The length of line that it was trained for.
    pub fn connect(&self) -> Connect {
        self.0.connect
    }

    /// The rows of its table, and its mixers.
    #[doc(hidden)]
    pub fn dimensions(&self) -> (usize, usize) {
        (self.0.table.len(), self.0.mixers.len())
    }

    /// Makes it a built-in network from now on. Unlike an engine's own, those guide the solvers too.
    #[cfg(fourfall_host_clock)]
    pub fn supply(self) {
        if let Ok(mut supplied) = SUPPLIED.lock() {
            supplied.push(Box::leak(Box::new(self)));
        }
    }

    /// `own` if it suits the rules, or else the built-in network for them, which is read when it is first needed.
    pub(crate) fn for_rules(rules: Rules, own: Option<&Self>) -> Option<&Self> {
        static READ: [OnceLock<Option<Network>>; BUILT_IN.len()] =
            [const { OnceLock::new() }; BUILT_IN.len()];
        let suits = |variant, connect| (variant, connect) == (rules.variant(), rules.connect().get());
        own.filter(|own| suits(own.variant(), own.connect().get())).or_else(|| {
            #[cfg(fourfall_host_clock)]
            for &network in SUPPLIED.lock().ok()?.iter() {
                if suits(network.variant(), network.connect().get()) {
                    return Some(network);
                }
            }
            let (file, read) = BUILT_IN.iter().zip(&READ).find(|(file, _)| suits(file.0, file.1))?;
            read.get_or_init(|| Self::from_bytes(file.2).inspect_err(|error| log::error!("{error}")).ok())
                .as_ref()
        })
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Network")
            .field("variant", &self.variant())
            .field("connect", &self.connect())
            .finish_non_exhaustive()
    }
}
