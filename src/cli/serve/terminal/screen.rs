//! Writing above the line that is being typed.
//!
//! From the top: the output so far, one line that tells how a search stands, and the draft. To add output, the last
//! two are erased and then drawn again below it.

use std::{
    io::{self, Write},
    sync::Mutex,
};

use console::{Term, measure_text_width, truncate_str};

use super::look;
use crate::sys::lock::lock;

#[derive(Default)]
pub struct Screen(Mutex<State>);

#[derive(Default)]
struct State {
    /// `None` while the editor is closed. Quick work is over before it opens, and shows no progress.
    draft: Option<Draft>,
    progress: Option<String>,
    /// Output that is wanted only if the work turns out to be slow.
    held: String,
    /// While there is work the prompt is blank, though typing goes on.
    is_busy: bool,
    has_failed: bool,
}

#[derive(Default)]
struct Draft {
    prompt: String,
    line: String,
    cursor: usize,
    is_under_progress: bool,
}

/// The side of whoever has something to say.
impl Screen {
    pub fn print(&self, text: &str) {
        lock(&self.0).redraw(&format!("{text}\n"));
    }

    /// Shows how a search stands, in place of what it last showed.
    pub fn show_progress(&self, line: String) {
        let state = &mut *lock(&self.0);
        if !look::is_dumb() && state.progress.replace(line.clone()) != Some(line) {
            state.redraw("");
        }
    }

    /// Prints `text` if the search that is about to start takes long enough to show its progress.
    pub fn hold(&self, text: &str) {
        let state = &mut *lock(&self.0);
        state.held = format!("{text}\n");
        if state.draft.is_some() {
            state.release();
        }
    }

    pub fn end_progress(&self) {
        let state = &mut *lock(&self.0);
        state.held.clear();
        if state.progress.take().is_some() {
            state.redraw("");
        }
    }

    pub fn set_busy(&self, is_busy: bool) {
        let state = &mut *lock(&self.0);
        if std::mem::replace(&mut state.is_busy, is_busy) != is_busy {
            state.redraw("");
        }
    }

    /// Erases the prompt, for the last words of a process that ends while the editor is open.
    pub fn abandon_draft(&self) {
        let state = &mut *lock(&self.0);
        if let Some(draft) = state.draft.take() {
            let term = Term::buffered_stdout();
            _ = erase(&term, draft.rows_above_cursor()).and_then(|()| term.flush());
        }
    }

    pub fn has_failed(&self) -> bool {
        lock(&self.0).has_failed
    }
}

/// The editor's side.
impl Screen {
    /// Notes that the editor is about to draw this prompt, and returns what to draw for it.
    pub fn open(&self, prompt: &str) -> String {
        let state = &mut *lock(&self.0);
        let is_new = state.draft.is_none();
        if is_new {
            state.draft = Some(Draft::default());
            state.release();
        }
        state.draft.get_or_insert_default().prompt = prompt.to_owned();
        state.shown(prompt)
    }

    pub fn is_busy(&self) -> bool {
        lock(&self.0).is_busy
    }

    pub fn edit(&self, line: &str, cursor: usize) {
        if let Some(draft) = &mut lock(&self.0).draft {
            (draft.line, draft.cursor) = (line.to_owned(), cursor);
        }
    }

    /// The editor has moved to the line below the draft. One that was entered during a search stays, as if it had
    /// been typed at the prompt, but the progress above it goes.
    pub fn close(&self, was_entered: bool) {
        let state = &mut *lock(&self.0);
        let Some(mut draft) = state.draft.take().filter(|_| state.is_busy) else { return };
        draft.cursor = draft.line.len();
        let mut term = Term::buffered_stdout();
        _ = erase(&term, draft.rows_above_cursor() + 1);
        if was_entered && !draft.line.is_empty() {
            _ = writeln!(term, "{}{}", draft.prompt, draft.line);
        }
        _ = term.flush();
    }
}

impl State {
    fn shown(&self, prompt: &str) -> String {
        if self.is_busy { " ".repeat(measure_text_width(prompt)) } else { prompt.to_owned() }
    }

    fn release(&mut self) {
        let held = std::mem::take(&mut self.held);
        if !held.is_empty() || self.progress.is_some() {
            self.redraw(&held);
        }
    }

    fn redraw(&mut self, output: &str) {
        self.has_failed |= self.try_redraw(output).is_err();
    }

    fn try_redraw(&mut self, output: &str) -> io::Result<()> {
        let mut term = Term::buffered_stdout();
        let prompt = self.draft.as_ref().map(|draft| self.shown(&draft.prompt)).unwrap_or_default();
        let Some(draft) = &mut self.draft else {
            return term.write_all(output.as_bytes()).and_then(|()| term.flush());
        };
        if look::is_dumb() {
            return write!(term, "\r{output}{prompt}").and_then(|()| term.flush());
        }
        erase(&term, draft.rows_above_cursor())?;
        term.write_all(output.as_bytes())?;
        draft.is_under_progress = self.progress.is_some();
        if let Some(progress) = &self.progress {
            writeln!(term, "{}", truncate_str(progress, look::columns().saturating_sub(1), ""))?;
        }
        let (cursor, end) = (draft.place(draft.cursor), draft.place(draft.line.len()));
        // A terminal wraps only when the next character comes.
        let wrap = if end.row > 0 && end.column == 0 && !draft.line.ends_with('\n') { "\n" } else { "" };
        write!(term, "{prompt}{}{wrap}", draft.line)?;
        if cursor != end {
            // A Windows console moves its cursor at once, so the text has to be out first.
            term.write_all(b"\r").and_then(|()| term.flush())?;
            term.move_cursor_up(end.row - cursor.row)?;
            term.move_cursor_right(cursor.column)?;
        }
        term.flush()
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Place {
    row: usize,
    column: usize,
}

impl Draft {
    /// Where the byte at `index` of the line is drawn, counted from the start of the prompt.
    fn place(&self, index: usize) -> Place {
        let (text, columns) =
            (format!("{}{}", self.prompt, self.line.get(..index).unwrap_or_default()), look::columns());
        let mut widths = text.rsplit('\n').map(measure_text_width);
        let last = widths.next().unwrap_or(0);
        let above: usize = widths.map(|width| width / columns + 1).sum();
        Place { row: above + last / columns, column: last % columns }
    }

    fn rows_above_cursor(&self) -> usize {
        self.place(self.cursor).row + usize::from(self.is_under_progress)
    }
}

/// Clears from the start of the line that is `rows` above the cursor.
fn erase(term: &Term, rows: usize) -> io::Result<()> {
    if look::is_dumb() {
        return Ok(());
    }
    term.move_cursor_up(rows)?;
    term.clear_line()?;
    term.clear_to_end_of_screen()
}
