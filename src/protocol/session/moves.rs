//! The commands that change the game.

use super::Session;
use crate::{
    Cell, Game, Move, Played, Position, ReadErrorKind, Reader, WrittenMove,
    protocol::{
        Code, Error, Host, Keyword, Reply,
        error::bad_argument,
        words::{Words, split_word},
    },
    sys::text::Quoted,
};
use std::fmt::Display;

impl Session {
    /// The rules of `game` become the options.
    pub(super) fn start_game(&mut self, game: Game, host: &dyn Host) {
        (self.rules, self.game) = (game.rules(), game);
        self.engine.new_game();
        self.game_changed(host);
    }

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

    pub(super) fn set_position(&mut self, words: &mut Words, host: &dyn Host) -> Result<(), Error> {
        let mut game = match words.one_of(&["startpos", "fen"])? {
            "fen" => Game::starting_at(Position::from_fen(self.rules, words.until("moves"))?),
            _ => words.any_of(&["moves"]).map(|_| Game::new(self.rules))?,
        };
        let moves = WrittenMove::parse_list(words.rest(), game.size())?;
        game.play_all(moves.iter().map(|written| written.mv))?;
        self.game = game;
        self.tell_other_rows(&moves, host);
        self.game_changed(host);
        Ok(())
    }

    pub(super) fn make_moves(&mut self, text: &str, host: &dyn Host) -> Result<(), Error> {
        let moves = self.read_moves(text)?;
        let last =
            moves.last().ok_or_else(|| bad_argument("'move' needs a move after it, such as 4 or p4"))?;
        self.make(&moves, Keyword::Move, &last.mv, host)
    }

    /// Anything that has the form of a move is taken for one, but a key struck twice must not play the other side's move too.
    pub(super) fn make_bare_move(&mut self, text: &str, host: &dyn Host) -> Result<(), Error> {
        let (first, rest) = split_word(text);
        if !Move::has_form(text) {
            return Err(Code::UnknownCommand.because(Keyword::not_a_command(first)));
        }
        match self.read_moves(text).as_deref() {
            Ok(&[written]) => self.make(&[written], Keyword::Move, &written.mv, host),
            Err(error) if rest.is_empty() => Err(error.clone()),
            _ => Err(Code::UnknownCommand.because(format!(
                "{} is neither a command nor one move; put move before a list of moves",
                Quoted::new(text)
            ))),
        }
    }

    pub(super) fn pop(&mut self, text: &str, host: &dyn Host) -> Result<(), Error> {
        let mut moves = self.read_moves(text)?;
        match moves[..] {
            [WrittenMove { mv: Move::Drop(column) | Move::Pop(column), .. }] => {
                moves[0].mv = Move::Pop(column);
                self.make(&moves, Keyword::Pop, &column, host)
            }
            _ => {
                Err(bad_argument(format!("{} is not one column; write for example pop 3", Quoted::new(text))))
            }
        }
    }

    pub(super) fn undo(&mut self, count: usize, host: &dyn Host) -> Result<(), Error> {
        let played = self.game.moves().len();
        let ply = played.checked_sub(count).ok_or_else(|| no_history(Keyword::Undo, count, played))?;
        self.step_to(ply, Keyword::Undo, count, host)
    }

    pub(super) fn redo(&mut self, count: usize, host: &dyn Host) -> Result<(), Error> {
        let undone = self.game.undone().len();
        if count > undone {
            return Err(no_history(Keyword::Redo, count, undone));
        }
        self.step_to(self.game.played().len() + count, Keyword::Redo, count, host)
    }

    /// Undoes or redoes moves, and ends the command.
    pub(super) fn step_to(
        &mut self,
        ply: usize,
        keyword: Keyword,
        detail: usize,
        host: &dyn Host,
    ) -> Result<(), Error> {
        let from = self.game.moves().len();
        let undone: Vec<_> = self.game.played().iter().skip(ply).rev().copied().collect();
        self.game.goto(ply).map_err(|error| {
            Code::NoHistory
                .because(format!("'{ply}' is past the end of the game; use 0 to {}", error.available))
        })?;
        tell_discs(&undone, true, host);
        self.announce(ply.saturating_sub(from), keyword, &detail, host);
        Ok(())
    }

    /// Plays all of the moves or none, and ends the command.
    fn make(
        &mut self,
        moves: &[WrittenMove],
        keyword: Keyword,
        detail: &dyn Display,
        host: &dyn Host,
    ) -> Result<(), Error> {
        self.game.play_all(moves.iter().map(|written| written.mv))?;
        self.tell_other_rows(moves, host);
        self.announce(moves.len(), keyword, detail, host);
        Ok(())
    }

    /// The one move that `why` asks about.
    pub(super) fn read_move(&self, text: &str) -> Result<Move, Error> {
        match self.read_moves(text)?[..] {
            [written] => Ok(written.mv),
            _ => Err(bad_argument(format!("{} is not one move; write for example why 3", Quoted::new(text)))),
        }
    }

    fn read_moves(&self, text: &str) -> Result<Vec<WrittenMove>, Error> {
        Ok(WrittenMove::parse_list(text, self.game.size())?)
    }

    /// Ends a command that has played `count` moves.
    pub(super) fn announce(&mut self, count: usize, keyword: Keyword, detail: &dyn Display, host: &dyn Host) {
        tell_discs(self.last_played(count), false, host);
        self.game_changed(host);
        self.done(keyword, Some(detail), host);
    }

    fn last_played(&self, count: usize) -> &[Played] {
        let played = self.game.played();
        &played[played.len() - count..]
    }

    /// Points out the cells among the moves just played whose row was overruled.
    fn tell_other_rows(&self, moves: &[WrittenMove], host: &dyn Host) {
        for (written, played) in moves.iter().zip(self.last_played(moves.len())) {
            if let (Some(row), Some(reached)) = (written.row, played.cell)
                && row != reached.row
            {
                let typed = Cell { row, ..reached };
                host.send(&Reply::Remark(&format!(
                    "{typed} was played as {reached}: only the column counts"
                )));
            }
        }
    }
}

fn tell_discs(moves: &[Played], undone: bool, host: &dyn Host) {
    for &played in moves {
        if let Some(cell) = played.cell {
            host.send(&Reply::Disc { played, cell, undone });
        }
    }
}

fn no_history(keyword: Keyword, count: usize, available: usize) -> Error {
    Code::NoHistory.because(match (available, keyword) {
        (0, Keyword::Undo) => "there is no move to undo; make one first".to_owned(),
        (0, _) => "there is no move to redo; it works after undo".to_owned(),
        _ => format!("'{count}' is more moves than there are to {keyword}; use at most {available}"),
    })
}
