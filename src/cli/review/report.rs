//! Reviews as a table for people, or as rows for programs.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::json;

use crate::{Carried, DrawReason, Game, Grade, Move, MoveReview, Player, Status, Value, cli::rows::Sink};

pub struct NamedGame<'a> {
    number: u64,
    /// Red's name and black's.
    pub players: Option<(&'a str, &'a str)>,
    game: &'a Game,
}

impl<'a> NamedGame<'a> {
    /// `count` is its place in the file. A match record, or a table with such columns, names it better.
    pub fn new(count: u64, game: &'a Game, carried: &'a [Carried]) -> Self {
        let cell = |name: &str| {
            carried.iter().find(|cell| cell.name.eq_ignore_ascii_case(name)).map(|cell| cell.text.as_str())
        };
        let number = cell("game").or_else(|| cell("id")).and_then(|number| number.parse().ok());
        Self { number: number.unwrap_or(count), players: cell("red").zip(cell("black")), game }
    }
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

pub struct Report<W: Write> {
    sink: Sink<W>,
    is_first: bool,
    /// Whether each game, readable or not, gets exactly one line.
    is_by_line: bool,
}

impl<W: Write> Report<W> {
    pub fn begin(mut sink: Sink<W>, is_by_line: bool) -> io::Result<Self> {
        if let Sink::Cells(rows) = &mut sink {
            rows.write(if is_by_line { &["game", "grades", "message"][..] } else { &COLUMNS })?;
        }
        Ok(Self { sink, is_first: true, is_by_line })
    }

    pub fn add(&mut self, game: &NamedGame, moves: &[MoveReview]) -> io::Result<()> {
        let mut rows = moves.iter().map(|review| Row::new(game.number, review));
        if self.is_by_line {
            return self.write_line(game.number, &rows.collect::<Vec<_>>(), None);
        }
        match &mut self.sink {
            Sink::Cells(out) => {
                rows.try_for_each(|Row { game, ply, player, mv, grade, best, before, after, fen }| {
                    out.write([
                        game.to_string(),
                        ply.to_string(),
                        player,
                        mv,
                        grade,
                        best,
                        before,
                        after,
                        fen,
                    ])
                })
            }
            Sink::Json(out) => rows.try_for_each(|row| writeln!(out, "{}", serde_json::to_string(&row)?)),
            Sink::Text(out) => {
                let gap = if std::mem::take(&mut self.is_first) { "" } else { "\n" };
                writeln!(out, "{gap}{}", title(game))?;
                write_table(out, game, moves)
            }
        }
    }

    pub fn add_fault(&mut self, game: u64, fault: &str) -> io::Result<()> {
        if self.is_by_line { self.write_line(game, &[], Some(fault)) } else { Ok(()) }
    }

    fn write_line(&mut self, game: u64, moves: &[Row], fault: Option<&str>) -> io::Result<()> {
        let grades = moves.iter().map(|row| row.grade.as_str()).collect::<Vec<_>>().join(" ");
        match (&mut self.sink, fault) {
            (Sink::Cells(out), _) => out.write([&game.to_string(), &grades, fault.unwrap_or_default()]),
            (Sink::Json(out), _) => {
                writeln!(out, "{}", json!({"game": game, "moves": moves, "message": fault}))
            }
            (Sink::Text(out), Some(fault)) => writeln!(out, "error {fault}"),
            (Sink::Text(out), None) => writeln!(out, "{grades}"),
        }
    }
}

fn write_table(out: &mut impl Write, game: &NamedGame, moves: &[MoveReview]) -> io::Result<()> {
    let mut line = |[ply, player, mv, grade, after, better]: [&str; 6]| {
        writeln!(
            out,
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
        writeln!(out, "{player}: {}", counts.join(", "))?;
    }
    if moves.iter().any(|review| !review.is_proved) {
        writeln!(out, "What ends in ? rests on an estimate, in which 100 is a clear lead.")?;
    }
    Ok(())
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
    let players = players.map_or(String::new(), |(red, black)| {
        format!(", {} (red) against {} (black)", red.escape_debug(), black.escape_debug())
    });
    let result = match game.status() {
        Status::Turn(_) => "unfinished".to_owned(),
        Status::Won(winner) => format!("{winner} wins"),
        Status::Drawn(DrawReason::Repetition) => "drawn by repetition".to_owned(),
        Status::Drawn(_) => "drawn".to_owned(),
    };
    format!("Game {number}, {}{players}: {result}", game.rules())
}

/// For the side that moved. The length counts the winner's own moves.
fn in_words(value: Value) -> String {
    let outcome = match value {
        Value::Win { .. } => "win",
        Value::Loss { .. } => "loss",
        Value::Draw => "draw",
        Value::Estimate { cp, .. } => return format!("estimate {cp:+}"),
    };
    match value.verdict().moves_to_end() {
        None => outcome.to_owned(),
        Some(1) => format!("{outcome} in 1 move"),
        Some(moves) => format!("{outcome} in {moves} moves"),
    }
}
