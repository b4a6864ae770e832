//! The two threads of a session on a terminal: the main one edits lines, and the other carries them out.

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
    controller::Controller,
    editor::{Editor, Typed},
    look::{self, BOLD, Look},
    mode,
    opponent::FIRST_LEVEL,
    screen::Screen,
};
use crate::{
    cli::{common::Outcome, serve::inbox::Inbox, signals},
    protocol::{Command, Keyword, Reply},
    sys::text::Lines,
};

const PROMPT: &str = "> ";
/// Work that is over sooner shows no progress, and the editor waits for it.
const PATIENCE: Duration = Duration::from_millis(150);
/// The searches get the stack that they have in a pipe, where the main thread runs them.
const MAIN_STACK_BYTES: usize = 8 << 20;

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub fn serve(strict: bool) -> Outcome {
    let (inbox, look) = (Arc::new(Inbox::for_a_person()), Look::detect());
    let editor = Editor::new(completion::vocabulary)?;
    let shared = (Arc::clone(&inbox), editor.screen());
    if let Err(error) = signals::on_ctrl_c(move || _ = interrupt(&shared.0, &shared.1)) {
        log::warn!("Ctrl-C will end the program even during a search: {error}");
    }
    let (shared, screen) = (Arc::clone(&inbox), editor.screen());
    screen.print(&greeting(look));
    // The controller ends the process, since the editor may be waiting for input that will not come.
    let work = move || process::exit(control(&screen, &shared, look, strict).into());
    let controller = thread::Builder::new().stack_size(MAIN_STACK_BYTES).spawn(work)?;
    read(editor, &inbox);
    // Only a panic lets it return.
    Ok(controller.join().unwrap_or(ExitCode::FAILURE))
}

/// Serves commands until they end, and returns the exit status.
fn control(screen: &Screen, inbox: &Inbox, look: Look, strict: bool) -> u8 {
    let mut controller = Controller::new(screen, inbox, look);
    let has_failed = |controller: &Controller| strict && controller.session.has_refused;
    let catch_up = |controller: &mut Controller| {
        controller.catch_up();
        screen.set_busy(false);
        !screen.has_failed()
    };
    while let Some((command, stop)) = inbox.take(|| catch_up(&mut controller)) {
        screen.set_busy(true);
        controller.serve(&command, stop);
        if command.is(Keyword::Quit) || screen.has_failed() || has_failed(&controller) {
            break;
        }
    }
    screen.abandon_draft();
    controller.catch_up();
    controller.farewell().inspect(|text| screen.print(text));
    mode::restore();
    if IS_INTERRUPTED.load(Ordering::Relaxed) { signals::INTERRUPTED } else { has_failed(&controller).into() }
}

fn greeting(look: Look) -> String {
    let [start, popout, friend, help] = ["start", "start popout", "start friend", "help"]
        .map(|line| look.paint(BOLD, format_args!("{line:<14}")));
    format!(
        "fourfall plays Connect Four, classic and PopOut. Type one of these:
  {start}play classic against the computer, at level {FIRST_LEVEL} of 10
  {popout}play PopOut, where you may also take out a bottom disc of yours
  {friend}play against another person at this keyboard
  {help}see what else there is"
    )
}

/// Ctrl-C stops a search, and ends the program when there is none.
fn interrupt(inbox: &Inbox, screen: &Screen) -> ControlFlow<()> {
    if screen.is_busy() && inbox.interrupt() {
        return ControlFlow::Continue(());
    }
    IS_INTERRUPTED.store(true, Ordering::Relaxed);
    inbox.close();
    ControlFlow::Break(())
}

fn read(mut editor: Editor, inbox: &Inbox) {
    let screen = editor.screen();
    let say_ready = || screen.print(&Reply::ReadyOk.to_string());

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
                // A text has several lines if it was pasted.
                let commands: Vec<_> = Lines::new(text.as_bytes())
                    .flatten()
                    .flat_map(|line| Command::of_line(line.text))
                    .collect();
                if commands.is_empty() {
                    continue;
                }
                screen.set_busy(true);
                inbox.accept(commands, say_ready)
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
