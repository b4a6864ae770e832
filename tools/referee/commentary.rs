//! Showing a game move by move: on a terminal with the board and the words of `fourfall`, and plainly in a pipe.

use std::{
    io::{self, IsTerminal},
    sync::LazyLock,
    thread,
    time::Duration,
};

use fourfall::{
    Connect, Game, Ink, Player, Size, Variant,
    internal::terminal::{Board, Look, words},
};

use crate::{
    error::Stop,
    output,
    record::{Finished, Search, start_fen},
    settings::Slot,
};

/// `None` in a pipe.
static LOOK: LazyLock<Option<Look>> = LazyLock::new(|| io::stdout().is_terminal().then(Look::detect));

/// Shows one game.
#[derive(Clone, Copy)]
pub struct Commentary<'a> {
    pub names: &'a [String],
    pub slot: Slot,
}

/// Whether the results are told here, in words, so that they need no line of progress.
pub fn tells_results() -> bool {
    LOOK.is_some()
}

impl Commentary<'_> {
    pub fn begin(self, number: u32, game: &Game) -> Result<(), Stop> {
        let [red, black] = [Player::Red, Player::Black];
        self.show(
            game,
            match *LOOK {
                Some(_) => format!("Game {number}: {} against {}.", self.side(red), self.side(black)),
                None => format!("Game {number}: {} is red, {} is black", self.name(red), self.name(black)),
            },
        )
    }

    /// A terminal leaves out the board if a person has moved and a computer is about to.
    pub fn moved(self, game: &Game, awaits_answer: bool) -> Result<(), Stop> {
        let in_words = || words::last_move(game, |colour| self.side(colour)).unwrap_or_default();
        match (*LOOK, game.played().last()) {
            (None, Some(played)) => self.show(game, format!("{} plays {}", played.player, played.mv)),
            _ if awaits_answer && !game.status().is_over() => output::say(in_words()),
            _ => self.show(game, in_words()),
        }
    }

    pub fn took_back(self, game: &Game, colour: Player, count: usize) -> Result<(), Stop> {
        self.show(
            game,
            match *LOOK {
                Some(_) => format!("{} takes back {}.", self.side(colour), words::moves(count)),
                None => format!("{colour} takes back {count}"),
            },
        )
    }

    /// Tells a person at the keyboard that it is their turn.
    pub fn invite(self, game: &Game) -> Result<(), Stop> {
        let standing = words::standing(game, |colour| self.side(colour));
        output::say(words::wrap(&format!("{standing} {}", words::choices(game))))
    }

    /// On a terminal: the result, the moves, and how to review them.
    pub fn end(self, finished: &Finished) -> Result<(), Stop> {
        let Finished { record, game, .. } = finished;
        let result = match finished.winner() {
            _ if !tells_results() => return Ok(()),
            _ if game.status().is_over() => words::standing(game, |colour| self.side(colour)),
            Some(winner) => format!("{} wins {}.", self.side(winner), output::ending(finished)),
            None => format!("A draw {}.", output::ending(finished)),
        };
        output::say(words::wrap(&format!("{result}\nMoves: {}", record.moves)))?;
        let review =
            format!("To review it: echo {} | fourfall review{}", moves_word(game), rule_options(game));
        if record.moves.is_empty() { Ok(()) } else { output::say(review) }
    }

    /// Shows a recorded game as it was shown when it was played.
    pub fn replay(self, finished: &Finished, delay: Duration) -> Result<(), Stop> {
        let mut game = finished.game.clone();
        _ = game.goto(finished.record.opening);
        self.begin(finished.record.game, &game)?;
        let mut searches = finished.record.searches.iter();
        while game.redo(1).is_ok() {
            self.moved(&game, false)?;
            searches.next().map_or(Ok(()), searched)?;
            thread::sleep(delay);
        }
        self.end(finished)
    }

    fn show(self, game: &Game, caption: String) -> Result<(), Stop> {
        match *LOOK {
            Some(look) => {
                output::say(format_args!("\n{}\n{}", Board::new(game, look), words::wrap(&caption)))
            }
            None => output::say(format_args!("\n{caption}\n{}", game.diagram(Ink::Plain))),
        }
    }

    fn name(&self, colour: Player) -> &str {
        &self.names[self.slot.player(colour)]
    }

    fn side(self, colour: Player) -> String {
        LOOK.map(|look| words::side(colour, Some(spoken(self.name(colour))), look)).unwrap_or_default()
    }
}

/// What an engine said of its move, if anything.
pub fn searched(search: &Search) -> Result<(), Stop> {
    if search.score.is_some() || search.depth.is_some() { output::say(search) } else { Ok(()) }
}

/// A player's name in a sentence.
pub fn spoken(name: &str) -> &str {
    if name == "human" { "you" } else { name }
}

/// The call that goes on with an unfinished game between `players`, red first, as they were typed.
pub fn continuation(game: &Game, players: [&str; 2]) -> String {
    let [red, black] = players.map(quoted);
    format!(
        "To go on with this game:\nreferee{} --moves {} {red} {black}",
        rule_options(game),
        moves_word(game)
    )
}

/// A game as one word for a shell.
fn moves_word(game: &Game) -> String {
    let moves = words::list(game.moves()).replace(' ', if game.size().columns() > 9 { "," } else { "" });
    if start_fen(game, game.size()).is_some() { quoted(&game.to_string()) } else { moves }
}

fn rule_options(game: &Game) -> String {
    let (variant, size, connect) = (game.variant(), game.size(), game.rules().connect());
    let flags = [
        (variant != Variant::default()).then(|| format!(" --variant {variant}")),
        (size != Size::default()).then(|| format!(" --size {size}")),
        (connect != Connect::default()).then(|| format!(" --connect {connect}")),
    ];
    flags.into_iter().flatten().collect()
}

fn quoted(word: &str) -> String {
    let is_plain = word.chars().all(|c| c.is_alphanumeric() || "=,.+-_/:".contains(c));
    shlex::try_quote(word).ok().filter(|_| !is_plain).map_or(word.to_owned(), String::from)
}
