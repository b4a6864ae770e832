//! Carries lines between a tab's WebSocket and its engine, for as long as both last.

use std::{io, sync::Arc, time::Duration};

use axum::{
    extract::{
        State,
        ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code},
    },
    response::Response,
};
use futures_util::{
    SinkExt, StreamExt,
    stream::{SplitSink, SplitStream},
};
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader},
    process::{ChildStdin, ChildStdout},
    sync::Semaphore,
    time::timeout,
};

use crate::{
    commands::{self, MAX_MESSAGE_BYTES, Refusal},
    engine::{Program, SETTINGS},
};

const MAX_TABS: usize = 12;
/// A message that is somewhat too long is still read, since a socket closed on unread input may lose the refusal.
const MAX_READ_BYTES: usize = 4 * MAX_MESSAGE_BYTES;
/// How long a tab gets to acknowledge the end.
const FAREWELL: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub struct Tabs {
    program: Program,
    places: Arc<Semaphore>,
}

impl Tabs {
    pub fn new(program: Program) -> Self {
        Self { program, places: Arc::new(Semaphore::new(MAX_TABS)) }
    }
}

/// Why a relay ends. The page shows this text, of which a close frame holds 123 bytes.
#[derive(Debug, thiserror::Error)]
enum Ending {
    #[error("The tab has gone.")]
    TabClosed,
    #[error("{MAX_TABS} tabs have the board open, which is the most. Close one, and this one will carry on.")]
    Full,
    #[error("The engine could not be started: {0}.")]
    NoEngine(io::ErrorKind),
    #[error("The engine has stopped.")]
    EngineEnded,
    #[error(transparent)]
    Refused(#[from] Refusal),
}

impl Ending {
    fn frame(&self) -> CloseFrame {
        let code = match self {
            Self::TabClosed => close_code::NORMAL,
            Self::Full => close_code::AGAIN,
            Self::NoEngine(_) | Self::EngineEnded => close_code::ERROR,
            Self::Refused(Refusal::TooLong) => close_code::SIZE,
            Self::Refused(_) => close_code::POLICY,
        };
        CloseFrame { code, reason: self.to_string().into() }
    }
}

/// Even a tab too many is let in and then told why not, since a page cannot read the refusal of a handshake.
pub async fn connect(State(tabs): State<Tabs>, upgrade: WebSocketUpgrade) -> Response {
    upgrade.max_message_size(MAX_READ_BYTES).max_frame_size(MAX_READ_BYTES).on_upgrade(async move |socket| {
        let (mut to_tab, mut from_tab) = socket.split();
        let ending = relay(&tabs, &mut to_tab, &mut from_tab).await;
        log::info!("{ending}");
        let farewell = async {
            _ = to_tab.send(Message::Close(Some(ending.frame()))).await;
            while let Some(Ok(_)) = from_tab.next().await {}
        };
        _ = timeout(FAREWELL, farewell).await;
    })
}

type ToTab = SplitSink<WebSocket, Message>;
type FromTab = SplitStream<WebSocket>;

async fn relay(tabs: &Tabs, to_tab: &mut ToTab, from_tab: &mut FromTab) -> Ending {
    let Ok(_place) = tabs.places.try_acquire() else { return Ending::Full };
    let mut engine = match tabs.program.start() {
        Ok(engine) => engine,
        Err(error) => return Ending::NoEngine(error.kind()),
    };
    let Some((input, output)) = engine.stdin.take().zip(engine.stdout.take()) else {
        return Ending::EngineEnded;
    };
    let ending = tokio::select! {
        ending = pass_commands(from_tab, input) => ending,
        ending = pass_replies(output, to_tab) => ending,
    };
    _ = engine.kill().await;
    ending
}

async fn pass_commands(tab: &mut FromTab, mut engine: ChildStdin) -> Ending {
    let mut lines = SETTINGS.to_owned();
    while engine.write_all(lines.as_bytes()).await.is_ok() {
        lines = match next_lines(tab).await {
            Ok(lines) => lines,
            Err(ending) => return ending,
        };
    }
    Ending::EngineEnded
}

async fn next_lines(tab: &mut FromTab) -> Result<String, Ending> {
    loop {
        match tab.next().await {
            Some(Ok(Message::Text(text))) => {
                commands::check(&text)?;
                return Ok(format!("{text}\n"));
            }
            Some(Ok(Message::Ping(_) | Message::Pong(_))) => {}
            Some(Ok(Message::Binary(_))) => return Err(Refusal::NotPlain.into()),
            // Of the faults that a socket can have, only this one leaves a browser there to be told.
            Some(Err(_)) => return Err(Refusal::TooLong.into()),
            Some(Ok(Message::Close(_))) | None => return Err(Ending::TabClosed),
        }
    }
}

async fn pass_replies(engine: ChildStdout, tab: &mut ToTab) -> Ending {
    let mut lines = BufReader::new(engine).lines();
    while let Ok(Some(line)) = lines.next_line().await {
        if tab.send(Message::text(line)).await.is_err() {
            return Ending::TabClosed;
        }
    }
    Ending::EngineEnded
}
