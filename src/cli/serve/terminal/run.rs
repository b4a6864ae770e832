//! The two threads of a session on a terminal: the main one edits lines, and the other sits at the desk.

use std::{
    ops::ControlFlow,
    process::{self, ExitCode},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::{Duration, Instant},
};

use super::{
    completion,
    desk::{Desk, FIRST_LEVEL},
    editor::{Editor, Typed},
    look::{self, BOLD, Look},
    mode,
    request::{self, Request},
    screen::Screen,
};
use crate::{
    cli::{
        common::Outcome,
        serve::{
            inbox::{Inbox, Queued},
            reader::Reader,
        },
        signals,
    },
    protocol::Reply,
};

const PROMPT: &str = "> ";
/// Work that is over sooner shows no progress, and the editor waits for it.
const PATIENCE: Duration = Duration::from_millis(150);
/// The searches get the stack that they have in a pipe, where the main thread runs them.
const MAIN_STACK_BYTES: usize = 8 << 20;

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub fn serve(strict: bool) -> Outcome {
    let (inbox, look) = (Arc::new(Inbox::default()), Look::detect());
    let editor = Editor::new(completion::vocabulary)?;
    let shared = (Arc::clone(&inbox), editor.screen());
    if let Err(error) = signals::on_ctrl_c(move || _ = interrupt(&shared.0, &shared.1)) {
        log::warn!("Ctrl-C will end the program even during a search: {error}");
    }
    let (shared, screen) = (Arc::clone(&inbox), editor.screen());
    screen.print(&greeting(look));
    // The desk ends the process, since the editor may be waiting for input that will not come.
    let sit = move || process::exit(sit_at_desk(&screen, &shared, look, strict).into());
    let desk = thread::Builder::new().stack_size(MAIN_STACK_BYTES).spawn(sit)?;
    read(editor, &inbox);
    // Only a panic lets it return.
    Ok(desk.join().unwrap_or(ExitCode::FAILURE))
}

/// Serves requests until they end, and returns the exit status.
fn sit_at_desk(screen: &Screen, inbox: &Inbox<Request>, look: Look, strict: bool) -> u8 {
    let mut desk = Desk::new(screen, inbox, look);
    let has_failed = |desk: &Desk| strict && desk.session.has_refused;
    while let Some(Queued { request, stop }) = next_request(&mut desk, inbox, screen) {
        screen.set_busy(true);
        if desk.serve(request, stop).is_break() || has_failed(&desk) {
            break;
        }
    }
    screen.abandon_draft();
    desk.catch_up();
    desk.farewell().inspect(|text| screen.print(text));
    mode::restore();
    if IS_INTERRUPTED.load(Ordering::Relaxed) { signals::INTERRUPTED } else { has_failed(&desk).into() }
}

fn greeting(look: Look) -> String {
    let [start, popout, help] =
        ["start", "start popout", "help"].map(|line| look.paint(BOLD, format_args!("{line:<14}")));
    format!(
        "fourfall plays Connect Four, classic and PopOut. Type one of these:
  {start}play classic against the computer, at level {FIRST_LEVEL} of 10
  {popout}play PopOut, where you may also take out a bottom disc of yours
  {help}see what else there is"
    )
}

fn next_request(desk: &mut Desk, inbox: &Inbox<Request>, screen: &Screen) -> Option<Queued<Request>> {
    let waiting = inbox.try_take();
    if waiting.is_none() {
        desk.catch_up();
        screen.set_busy(false);
    }
    if screen.has_failed() { None } else { waiting.or_else(|| inbox.take()) }
}

/// Ctrl-C stops a search, and ends the program when there is none.
fn interrupt(inbox: &Inbox<Request>, screen: &Screen) -> ControlFlow<()> {
    if screen.is_busy() && inbox.interrupt() {
        return ControlFlow::Continue(());
    }
    IS_INTERRUPTED.store(true, Ordering::Relaxed);
    inbox.close();
    ControlFlow::Break(())
}

fn read(mut editor: Editor, inbox: &Inbox<Request>) {
    let screen = editor.screen();
    let say_ready = &|| screen.print(&Reply::ReadyOk.to_string());
    let mut reader = Reader { inbox, say_ready, quit_stops: true };
    let mut busy_since = Instant::now();
    loop {
        while !inbox.is_idle() && busy_since.elapsed() < PATIENCE {
            thread::sleep(Duration::from_millis(1));
        }
        let flow = match editor.read(PROMPT) {
            Typed::Text(text) => {
                if inbox.is_idle() {
                    busy_since = Instant::now();
                }
                let requests = request::parse(&text);
                if requests.is_empty() {
                    ControlFlow::Continue(())
                } else {
                    screen.set_busy(true);
                    reader.accept(requests.into_iter())
                }
            }
            Typed::Interrupt => interrupt(inbox, &screen),
            Typed::End => {
                // The editor ends the prompt's line, where it edits at all.
                if look::is_dumb() {
                    screen.print("");
                }
                ControlFlow::Break(())
            }
        };
        if flow.is_break() {
            return inbox.close();
        }
    }
}
