//! Opening books: verdicts that were proved ahead of time.

mod builder;
mod format;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

pub use builder::{BookBuilder, BookPlan};
pub use format::{Book, BookError};

use super::{Request, Solution, Verdict};
use crate::game::{Game, Move, Position};

/// The books inside the program, checked when first needed.
static BUILT_IN: LazyLock<Vec<Book>> = LazyLock::new(|| {
    let files: [&[u8]; 2] = [include_bytes!("classic-7x6.book"), include_bytes!("popout-7x6.book")];
    let parse = |bytes: &'static [u8]| {
        Book::parse(bytes.into()).inspect_err(|fault| log::error!("a built-in book {fault}")).ok()
    };
    files.into_iter().filter_map(parse).collect()
});

/// The verdict that a book holds for the game, with a best move if the books hold enough to tell.
pub fn consult(own: Option<&Book>, game: &Game, request: &Request) -> Option<Solution> {
    // A book knows nothing of the game's record, where a position seen twice may spoil a win or save a loss.
    if game.seen_twice().next().is_some() {
        return None;
    }
    let look_up = |position: &Position| {
        let books = own.into_iter().chain(BUILT_IN.iter());
        books
            .filter(|book| (book.variant, book.size) == (game.variant(), game.size()))
            .find_map(|book| book.verdict(position))
    };
    let verdict = look_up(game.position())?;
    if request.depth.is_some_and(|depth| verdict == Verdict::Draw || !verdict.is_within(depth)) {
        return None;
    }
    let centre = game.size().columns() as usize - 1;
    let best = verdicts_on_moves(game, look_up)
        .filter_map(|(mv, found)| (found == Some(verdict)).then_some(mv))
        .min_by_key(|mv| match mv {
            Move::Drop(column) | Move::Pop(column) => (2 * column.index()).abs_diff(centre),
            Move::Draw => 0,
        });
    Some(Solution { verdict, best, nodes: 0 })
}

/// Each legal move, with its verdict for the side that makes it if that follows from the rules or from `look_up`.
fn verdicts_on_moves(
    game: &Game,
    look_up: impl Fn(&Position) -> Option<Verdict>,
) -> impl Iterator<Item = (Move, Option<Verdict>)> {
    successors(game).map(move |(mv, next)| {
        let verdict =
            Verdict::on_last_move(&next).or_else(|| Some(look_up(next.position())?.one_ply_earlier()));
        (mv, verdict)
    })
}

/// Each legal move, and a game of that move alone.
fn successors(game: &Game) -> impl Iterator<Item = (Move, Game)> + use<> {
    let start = Game::starting_at(game.variant(), *game.position());
    game.legal_moves().filter_map(move |mv| {
        let mut next = start.clone();
        next.play(mv).ok().map(|()| (mv, next))
    })
}
