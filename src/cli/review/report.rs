//! Reviews as a table for people, or as rows for programs.

use std::io::{self, Write};

use serde::Serialize;

use super::games::NamedGame;
use crate::{DrawReason, Grade, Move, MoveReview, Player, Status, Value};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Csv,
    Tsv,
    Jsonl,
}

#[derive(Serialize)]
struct Row {
    game: u64,
    ply: usize,
    player: String,
    #[serde(rename = "move")]
    mv: String,
    grade: String,
    best: String,
    before: String,
    after: String,
    fen: String,
}

const COLUMNS: [&str; 9] = ["game", "ply", "player", "move", "grade", "best", "before", "after", "fen"];

pub struct Report<W> {
    format: Format,
    out: W,
    is_first: bool,
}

impl<W: Write> Report<W> {
    pub fn begin(format: Format, out: W) -> io::Result<Self> {
        let mut report = Self { format, out, is_first: true };
        if matches!(format, Format::Csv | Format::Tsv) {
            report.write_cells([COLUMNS])?;
        }
        Ok(report)
    }

    pub fn add(&mut self, game: &NamedGame, moves: &[MoveReview]) -> io::Result<()> {
        let mut rows = moves.iter().map(|review| Row::new(game.number, review));
        match self.format {
            Format::Text => self.write_table(game, moves),
            Format::Csv | Format::Tsv => self.write_cells(rows),
            Format::Jsonl => rows.try_for_each(|row| writeln!(self.out, "{}", serde_json::to_string(&row)?)),
        }
    }

    fn write_cells(&mut self, rows: impl IntoIterator<Item: Serialize>) -> io::Result<()> {
        let delimiter = if self.format == Format::Tsv { b'\t' } else { b',' };
        let mut writer =
            csv::WriterBuilder::new().delimiter(delimiter).has_headers(false).from_writer(Vec::new());
        rows.into_iter().try_for_each(|row| writer.serialize(row))?;
        self.out.write_all(&writer.into_inner().map_err(|error| error.into_error())?)
    }

    fn write_table(&mut self, game: &NamedGame, moves: &[MoveReview]) -> io::Result<()> {
        let gap = if std::mem::take(&mut self.is_first) { "" } else { "\n" };
        writeln!(self.out, "{gap}{}", title(game))?;
        let mut line = |[ply, player, mv, grade, after, better]: [&str; 6]| {
            writeln!(
                self.out,
                "{}",
                format!("{ply:>5}  {player:<5}  {mv:<6}  {grade:<8}  {after:<22}  {better}").trim_end()
            )
        };
        line(["Move", "By", "Played", "Grade", "Leads to", "Better"])?;
        for review in moves {
            let Row { ply, player, mv, grade, best, .. } = Row::new(game.number, review);
            let better = if review.grade == Grade::Best {
                String::new()
            } else {
                format!("{best}: {}", in_words(review.before))
            };
            let grade = if review.grade >= Grade::Mistake { grade.to_uppercase() } else { grade };
            line([&ply.to_string(), &player, &mv, &grade, &in_words(review.after), &better])?;
        }
        for player in [Player::Red, Player::Black] {
            let counts = [Grade::Best, Grade::Good, Grade::Mistake, Grade::Blunder].map(|grade| {
                let graded = moves.iter().filter(|review| (review.player, review.grade) == (player, grade));
                match (
                    graded.clone().filter(|review| review.is_proved).count(),
                    graded.filter(|review| !review.is_proved).count(),
                ) {
                    (proved, 0) => format!("{grade} {proved}"),
                    (proved, estimated) => format!("{grade} {proved} and {estimated}?"),
                }
            });
            writeln!(self.out, "{player}: {}", counts.join(", "))?;
        }
        if moves.iter().any(|review| !review.is_proved) {
            writeln!(self.out, "What ends in ? rests on an estimate, in which 100 is a clear lead.")?;
        }
        Ok(())
    }
}

impl Row {
    fn new(game: u64, review: &MoveReview) -> Self {
        Self {
            game,
            ply: review.ply,
            player: review.player.to_string(),
            mv: review.mv.to_string(),
            grade: format!("{}{}", review.grade, if review.is_proved { "" } else { "?" }),
            best: review.best.iter().map(Move::to_string).collect::<Vec<_>>().join(","),
            before: review.before.to_string(),
            after: review.after.to_string(),
            fen: review.position.to_string(),
        }
    }
}

fn title(NamedGame { number, players, game }: &NamedGame) -> String {
    let players = players.as_ref().map_or(String::new(), |[red, black]| {
        format!(", {} (red) against {} (black)", red.escape_debug(), black.escape_debug())
    });
    let result = match game.status() {
        Status::Turn(_) => "unfinished".to_owned(),
        Status::Won(winner) => format!("{winner} wins"),
        Status::Drawn(DrawReason::Repetition) => "drawn by repetition".to_owned(),
        Status::Drawn(_) => "drawn".to_owned(),
    };
    format!("Game {number}, {} {}{players}: {result}", game.variant(), game.size())
}

/// For the side that moved. The length counts the winner's own moves.
fn in_words(value: Value) -> String {
    let (outcome, plies) = match value {
        Value::Win { plies } => ("win", plies),
        Value::Loss { plies } => ("loss", plies),
        Value::Draw => ("draw", None),
        Value::Estimate { cp, .. } => return format!("estimate {cp:+}"),
    };
    match plies.map(|plies| plies.div_ceil(2)) {
        None => outcome.to_owned(),
        Some(1) => format!("{outcome} in 1 move"),
        Some(moves) => format!("{outcome} in {moves} moves"),
    }
}
