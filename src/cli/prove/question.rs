//! The flags that say what is to be proved, and how they bear on a folder that has a question already.

use std::path::Path;

use crate::{
    Game, Position, Rules,
    cli::common::{Outcome, RulesArguments, complain},
    proof::Folder,
    sys::text::Quoted,
};

#[derive(Debug, clap::Args)]
pub struct Question {
    #[command(flatten)]
    rules: RulesArguments,
    /// Start after these moves, such as 4453, or from this FEN [default: the empty board]
    #[arg(long, allow_hyphen_values = true)]
    moves: Option<String>,
}

impl Question {
    /// Opens the proof in `dir`. The flags that are given must agree with it.
    pub fn open(&self, dir: &Path, may_create: bool) -> Outcome<Folder> {
        let name = Quoted::path(dir);
        if may_create && Folder::question(dir)?.is_none() {
            Folder::create(dir, &self.position(None)?)?;
        }
        let Some(position) = Folder::question(dir)? else {
            return Err(format!("{name} holds no proof; start one with fourfall prove DIR --jobs N").into());
        };
        if !self
            .position(Some(&position))
            .is_ok_and(|asked| (asked.rules(), asked) == (position.rules(), position))
        {
            let subject = subject(&position);
            return Err(format!("{name} holds a proof of {subject}; ask that, or name another folder").into());
        }
        let folder = Folder::open(dir, position)?;
        if folder.damaged_lines > 0 {
            complain(format_args!("{name} has damaged results, which are ignored: {}", folder.damaged_lines));
        }
        Ok(folder)
    }

    /// The position that the flags ask about. What they leave out comes from `kept`, or is the default.
    fn position(&self, kept: Option<&Position>) -> Outcome<Position> {
        let base = kept.map_or(Rules::default(), Position::rules);
        let rules = self.rules.over(base);
        let Some(moves) = &self.moves else {
            return Ok(kept.copied().filter(|_| rules == base).unwrap_or(Position::new(rules)));
        };
        let game = Game::parse(moves, rules)?;
        if game.status().is_over() {
            return Err("the game is over after these moves, so there is nothing to prove".into());
        }
        if !game.repetitions_ahead().is_empty() {
            return Err("these moves pass through a position twice, which can change the result; \
                        ask fourfall solve, or give the last position as a FEN"
                .into());
        }
        Ok(*game.position())
    }
}

pub fn subject(position: &Position) -> String {
    let place = if position.discs() == 0 { "the empty board".to_owned() } else { position.to_string() };
    format!("{} from {place}", position.rules())
}
