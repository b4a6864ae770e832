//! Reading a line, with editing, history and completion.

use std::{borrow::Cow, io, sync::Arc};

use rustyline::{
    ColorMode, CompletionType, Config, Context, Helper,
    completion::Completer,
    config::Configurer,
    error::ReadlineError,
    highlight::{CmdKind, Highlighter},
    hint::Hinter,
    history::DefaultHistory,
    validate::Validator,
};

use super::{look, mode, screen::Screen};

/// The words that may follow those of a command so far.
type Vocabulary = fn(&[&str]) -> Vec<String>;

/// The line editor on standard input and output, which must both be a terminal.
pub struct Editor {
    editor: rustyline::Editor<Hooks, DefaultHistory>,
    screen: Arc<Screen>,
}

/// What a person did at the prompt.
pub enum Typed {
    /// A line, or several that were pasted at once.
    Text(String),
    /// Ctrl-C.
    Interrupt,
    /// Ctrl-D, or the terminal has gone.
    End,
}

struct Hooks {
    screen: Arc<Screen>,
    vocabulary: Vocabulary,
    at_interrupt: mode::Action,
}

impl Editor {
    /// Tab completes the words that `vocabulary` gives for the earlier words of a command.
    pub fn new(vocabulary: Vocabulary) -> io::Result<Self> {
        mode::save();
        // The highlighter adds no colour, but must always run: it is how the screen knows the draft.
        let config = Config::builder().color_mode(ColorMode::Forced).completion_type(CompletionType::List);
        let mut editor = rustyline::Editor::with_config(config.auto_add_history(true).build())
            .map_err(io::Error::other)?;
        editor.enable_synchronized_output(false);
        let screen = Arc::<Screen>::default();
        let at_interrupt = mode::Action::of_interrupt();
        editor.set_helper(Some(Hooks { screen: Arc::clone(&screen), vocabulary, at_interrupt }));
        Ok(Self { editor, screen })
    }

    pub(super) fn screen(&self) -> Arc<Screen> {
        Arc::clone(&self.screen)
    }

    /// Waits for a line. It belongs on the main thread, which is where the signals of Ctrl-Z and a new size arrive.
    pub fn read(&mut self, prompt: &str) -> Typed {
        if let Some(hooks) = self.editor.helper_mut() {
            hooks.at_interrupt = mode::Action::of_interrupt();
        }
        loop {
            let shown = if look::is_dumb() {
                self.screen.open(prompt).trim_start().to_owned()
            } else {
                prompt.to_owned()
            };
            let read = self.editor.readline(&shown);
            self.screen.close(read.is_ok());
            return match read {
                Ok(text) => Typed::Text(text),
                Err(ReadlineError::Interrupted) => Typed::Interrupt,
                // A key that is not UTF-8 costs the line, but not the game.
                Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => continue,
                Err(_) => Typed::End,
            };
        }
    }
}

impl Highlighter for Hooks {
    fn highlight_prompt<'b, 's: 'b, 'p: 'b>(&'s self, prompt: &'p str, _: bool) -> Cow<'b, str> {
        // The editor has just put in a handler of its own, which loses a signal unless it is reading at that moment.
        self.at_interrupt.reinstate();
        self.screen.open(prompt).into()
    }

    fn highlight<'l>(&self, line: &'l str, cursor: usize) -> Cow<'l, str> {
        self.screen.edit(line, cursor);
        line.into()
    }

    fn highlight_char(&self, line: &str, cursor: usize, _: CmdKind) -> bool {
        self.screen.edit(line, cursor);
        false
    }
}

impl Completer for Hooks {
    type Candidate = String;

    fn complete(&self, line: &str, cursor: usize, _: &Context) -> rustyline::Result<(usize, Vec<String>)> {
        let command = line[..cursor].rsplit(';').next().unwrap_or_default();
        let (earlier, begun) = command.rsplit_once(' ').unwrap_or(("", command));
        let mut words = (self.vocabulary)(&earlier.split_whitespace().collect::<Vec<_>>());
        words.retain(|word| word.to_lowercase().starts_with(&begun.to_lowercase()));
        match &mut words[..] {
            [only] => only.push(' '),
            // A list would come between the draft and the progress above it.
            _ if self.screen.is_busy() => words.clear(),
            _ => {}
        }
        Ok((cursor - begun.len(), words))
    }
}

impl Hinter for Hooks {
    type Hint = String;
}

impl Validator for Hooks {}

impl Helper for Hooks {}
