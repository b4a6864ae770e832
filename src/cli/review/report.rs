//! Reviews as a table for people, or as rows for programs.

use std::io::{self, Write};

use serde_json::json;

use crate::{
    Carried, DrawReason, Game, Grade, MoveReview, Player, Status, Value,
    cli::{rows::Sink, serve::terminal::words},
    sys::text::joined,
};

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

const COLUMNS: [&str; 9] = ["game", "ply", "player", "move", "grade", "best", "before", "after", "fen"];

pub struct Report<W: Write> {
    sink: Sink<W>,
    is_first: bool,
    /// Whether each game, readable or not, gets exactly one line.
    is_by_line: bool,
}

impl<W: Write> Report<W> {
    pub fn begin(mut sink: Sink<W>, is_by_line: bool) -> io::Result<Self> {
        sink.header(if is_by_line { &["game", "grades", "message"] } else { &COLUMNS })?;
        Ok(Self { sink, is_first: true, is_by_line })
    }

    pub fn add(&mut self, game: &NamedGame, moves: &[MoveReview]) -> io::Result<()> {
        match &mut self.sink {
            _ if self.is_by_line => self.write_line(game.number, moves, None),
            Sink::Text(out) => {
                let gap = if std::mem::take(&mut self.is_first) { "" } else { "\n" };
                writeln!(out, "{gap}{}", title(game))?;
                write_table(out, moves)
            }
            sink => moves.iter().try_for_each(|review| sink.write(row(game.number, review), String::new)),
        }
    }

    pub fn add_fault(&mut self, game: u64, fault: &str) -> io::Result<()> {
        if self.is_by_line { self.write_line(game, &[], Some(fault)) } else { Ok(()) }
    }

    fn write_line(&mut self, game: u64, moves: &[MoveReview], fault: Option<&str>) -> io::Result<()> {
        let (grades, rows) = (
            joined(moves.iter().map(MoveReview::marked_grade), " "),
            moves.iter().map(|review| row(game, review)),
        );
        let object = match self.sink {
            Sink::Json(_) => json!({"game": game, "moves": Vec::from_iter(rows), "message": fault}),
            _ => json!({"game": game, "grades": grades, "message": fault.unwrap_or_default()}),
        };
        self.sink.write(object, || fault.map_or(grades, |fault| format!("error {fault}")))
    }
}

fn write_table(out: &mut impl Write, moves: &[MoveReview]) -> io::Result<()> {
    let mut line = |[ply, player, mv, grade, after, better]: [&str; 6]| {
        writeln!(
            out,
            "{}",
            format!("{ply:>5}  {player:<5}  {mv:<6}  {grade:<8}  {after:<22}  {better}").trim_end()
        )
    };
    line(["Move", "By", "Played", "Grade", "Leads to", "Better"])?;
    for review in moves {
        let (best, grade) = (joined(&review.best, ","), review.marked_grade());
        let better = if review.grade == Grade::Best {
            String::new()
        } else {
            format!("{best}: {}", in_words(review.before))
        };
        let grade = if review.grade >= Grade::Mistake { grade.to_uppercase() } else { grade };
        let [ply, player, mv] = [review.ply.to_string(), review.player.to_string(), review.mv.to_string()];
        line([&ply, &player, &mv, &grade, &in_words(review.after), &better])?;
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

fn row(game: u64, review: &MoveReview) -> serde_json::Value {
    let MoveReview { ply, player, mv, best, before, after, position, .. } = review;
    let texts = [
        player.to_string(),
        mv.to_string(),
        review.marked_grade(),
        joined(best, ","),
        before.to_string(),
        after.to_string(),
        position.to_string(),
    ];
    COLUMNS.into_iter().zip([json!(game), json!(ply)].into_iter().chain(texts.map(Into::into))).collect()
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
    match (value, value.verdict().moves_to_end()) {
        (Value::Estimate { cp, .. }, _) => format!("estimate {cp:+}"),
        (_, None) => value.to_string(),
        (_, Some(moves)) => {
            format!("{} in {}", value.verdict().without_length(), words::moves(moves as usize))
        }
    }
}
