//! How often each player of a match kept the result.

use std::io::{self, Write};

use crate::{Grade, MoveReview, Player};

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

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        for (index, Share { name, moves, kept, estimated }) in
            self.0.iter().filter(|share| share.moves > 0).enumerate()
        {
            let (gap, percent) = (if index == 0 { "\n" } else { "" }, 100.0 * *kept as f64 / *moves as f64);
            write!(
                out,
                "{gap}{} kept the result in {kept} of {moves} moves ({percent:.0} %)",
                name.escape_debug()
            )?;
            match estimated {
                0 => writeln!(out),
                _ => writeln!(out, "; {estimated} of the grades rest on an estimate"),
            }?;
        }
        Ok(())
    }
}
