//! How often each player of a match kept the result.

use std::{
    fmt,
    io::{self, Write},
};

use serde_json::json;

use crate::{Grade, MoveReview, Player, cli::rows::Sink};

#[derive(Default)]
struct Share {
    name: String,
    moves: u64,
    kept: u64,
    estimated: u64,
}

/// In the order in which the players first appear.
#[derive(Default)]
pub struct Shares(Vec<Share>);

impl Shares {
    pub fn add(&mut self, (red, black): (&str, &str), moves: &[MoveReview]) {
        for (name, player) in [(red, Player::Red), (black, Player::Black)] {
            let index = self.0.iter().position(|share| share.name == name).unwrap_or_else(|| {
                self.0.push(Share { name: name.to_owned(), ..Share::default() });
                self.0.len() - 1
            });
            let share = &mut self.0[index];
            for review in moves.iter().filter(|review| review.player == player) {
                share.moves += 1;
                share.kept += u64::from(review.grade < Grade::Mistake);
                share.estimated += u64::from(!review.is_proved);
            }
        }
    }

    /// In text, a blank line comes first if the shares `follow_games`.
    pub fn write(&self, mut sink: Sink<impl Write>, mut follow_games: bool) -> io::Result<()> {
        sink.header(&["player", "moves", "kept", "estimated"])?;
        self.0.iter().filter(|share| share.moves > 0).try_for_each(
            |share @ Share { name, moves, kept, estimated }| {
                let gap = if std::mem::take(&mut follow_games) { "\n" } else { "" };
                sink.write(
                    json!({"player": name, "moves": moves, "kept": kept, "estimated": estimated}),
                    || format!("{gap}{share}"),
                )
            },
        )
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, moves, kept, estimated } = self;
        let percent = 100.0 * *kept as f64 / *moves as f64;
        write!(f, "{} kept the result in {kept} of {moves} moves ({percent:.0} %)", name.escape_debug())?;
        if *estimated > 0 { write!(f, "; {estimated} of the grades rest on an estimate") } else { Ok(()) }
    }
}
