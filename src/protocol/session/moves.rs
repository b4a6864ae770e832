//! The commands that change the game.

use std::fmt::Display;

use super::Session;
use crate::{
    game::{Cell, Game, Move, NoHistory, Played, WrittenMove, parse_moves, play_written},
    protocol::{
        command::not_one_move,
        error::{Code, Error, bad_argument},
        keyword::Keyword,
        reply::Reply,
    },
    text::Quoted,
};

impl Session<'_> {
    pub(super) fn set_position(&mut self, fen: Option<&str>, moves: &str) -> Result<(), Error> {
        let options = self.engine.options();
        let mut game = match fen {
            Some(fen) => Game::from_fen(options.variant, fen)?,
            None => Game::new(options.variant, options.size),
        };
        let moves = parse_moves(moves, game.size())?;
        play_written(&mut game, &moves)?;
        *self.engine.game_mut() = game;
        self.tell_other_rows(&moves);
        self.game_changed();
        Ok(())
    }

    pub(super) fn make_moves(&mut self, text: &str) -> Result<(), Error> {
        let moves = self.read_moves(text)?;
        let last =
            moves.last().ok_or_else(|| bad_argument("'move' needs a move after it, such as 4 or p4"))?;
        self.make(&moves, Keyword::Move, &last.mv)
    }

    pub(super) fn make_bare_move(&mut self, text: &str) -> Result<(), Error> {
        match self.read_moves(text)?[..] {
            [written] => self.make(&[written], Keyword::Move, &written.mv),
            _ => Err(not_one_move(text)),
        }
    }

    pub(super) fn pop(&mut self, text: &str) -> Result<(), Error> {
        match self.read_moves(text)?[..] {
            [WrittenMove { mv: Move::Drop(column) | Move::Pop(column), row }] => {
                self.make(&[WrittenMove { mv: Move::Pop(column), row }], Keyword::Pop, &column)
            }
            _ => {
                Err(bad_argument(format!("{} is not one column; write for example pop 3", Quoted::new(text))))
            }
        }
    }

    pub(super) fn undo(&mut self, count: usize) -> Result<(), Error> {
        let undone: Vec<_> = self.engine.game().played().iter().rev().take(count).copied().collect();
        self.engine.game_mut().undo(count).map_err(|error| no_history(Keyword::Undo, count, error))?;
        self.tell_discs(&undone, true);
        self.game_changed();
        self.done(Keyword::Undo, Some(&count));
        Ok(())
    }

    pub(super) fn redo(&mut self, count: usize) -> Result<(), Error> {
        self.engine.game_mut().redo(count).map_err(|error| no_history(Keyword::Redo, count, error))?;
        self.announce(count, Keyword::Redo, &count);
        Ok(())
    }

    /// Plays all of the moves or none, and ends the command.
    pub(super) fn make(
        &mut self,
        moves: &[WrittenMove],
        keyword: Keyword,
        detail: &dyn Display,
    ) -> Result<(), Error> {
        play_written(self.engine.game_mut(), moves)?;
        self.tell_other_rows(moves);
        self.announce(moves.len(), keyword, detail);
        Ok(())
    }

    fn read_moves(&self, text: &str) -> Result<Vec<WrittenMove>, Error> {
        Ok(parse_moves(text, self.engine.game().size())?)
    }

    fn announce(&mut self, count: usize, keyword: Keyword, detail: &dyn Display) {
        self.tell_discs(self.last_played(count), false);
        self.game_changed();
        self.done(keyword, Some(detail));
    }

    fn last_played(&self, count: usize) -> &[Played] {
        let played = self.engine.game().played();
        &played[played.len() - count..]
    }

    fn tell_discs(&self, moves: &[Played], undone: bool) {
        for &played in moves {
            if let Some(cell) = played.cell {
                self.output.send(&Reply::Disc { played, cell, undone });
            }
        }
    }

    /// Points out the cells among the moves just played whose row was overruled.
    fn tell_other_rows(&self, moves: &[WrittenMove]) {
        for (written, played) in moves.iter().zip(self.last_played(moves.len())) {
            if let (Some(row), Some(reached)) = (written.row, played.cell)
                && row != reached.row
            {
                self.output.send(&Reply::OtherRow { typed: Cell { row, ..reached }, reached });
            }
        }
    }
}

fn no_history(keyword: Keyword, count: usize, NoHistory { available }: NoHistory) -> Error {
    let name = keyword.name();
    Code::NoHistory.because(match (available, keyword) {
        (0, Keyword::Undo) => "there is no move to undo; make one first".to_owned(),
        (0, _) => "there is no move to redo; it works after undo".to_owned(),
        _ => format!("'{count}' is more moves than there are to {name}; use at most {available}"),
    })
}
