//! Positions and their values, in each format.

use std::{
    io::{self, Write},
    sync::Arc,
};

use serde_json::{Map, json};

use super::value::{Label, Values};
use crate::{
    Carried, Game, Move, Rules,
    cli::rows::{Format, Rows, Sink},
    sys::text::{Quoted, joined, printable},
};

/// What has become of one position.
pub struct Row {
    pub line: u64,
    pub input: String,
    /// `None` if it could not be read.
    pub game: Option<Game>,
    /// `None` if there is no game, or it is over.
    pub values: Option<Values>,
    pub message: Option<String>,
    pub carried: Vec<Carried>,
}

impl Row {
    /// What the input's encoding has cost the cells that are carried along.
    pub fn damage(&self) -> Option<String> {
        let is_damaged = self.carried.iter().any(|cell| cell.text.contains(char::REPLACEMENT_CHARACTER));
        is_damaged.then(|| "a cell is not UTF-8, and loses letters; save the file as CSV UTF-8".to_owned())
    }

    fn status(&self) -> &'static str {
        match (&self.game, &self.values) {
            (_, Some(_)) => "ok",
            (Some(game), None) if game.status().is_over() => "over",
            _ => "error",
        }
    }
}

/// The columns that the first row has decided.
struct Header {
    /// Empty unless each move has a value.
    moves: Vec<Move>,
    carried: Vec<Arc<str>>,
}

pub struct PositionWriter<W: Write> {
    sink: Sink<W>,
    header: Option<Header>,
    /// The rules that the columns of an analysis are for, unless the first row needs more.
    analyzed: Option<Rules>,
    /// Whether text has a line for a position without a value too.
    pub shows_faults: bool,
    /// Whether JSON has a field for estimates.
    pub has_estimates: bool,
}

impl<W: Write> PositionWriter<W> {
    pub fn new(format: Format, out: W, analyzed: Option<Rules>) -> Self {
        Self {
            sink: Sink::new(format, out),
            header: None,
            analyzed,
            shows_faults: false,
            has_estimates: false,
        }
    }

    /// Writes a row, and says what of it had no place.
    pub fn write(&mut self, row: &Row) -> io::Result<Option<String>> {
        match &mut self.sink {
            Sink::Text(out) if self.shows_faults && row.values.is_none() => {
                writeln!(out, "{} {}", row.status(), row.message.as_deref().unwrap_or_default())
                    .map(|()| None)
            }
            Sink::Text(out) => write_text(out, row).map(|()| None),
            Sink::Json(out) => {
                let json = to_json(row, self.analyzed.is_some(), self.has_estimates);
                writeln!(out, "{}", printable(&json)).map(|()| None)
            }
            Sink::Cells(rows) => {
                let header = match &mut self.header {
                    Some(header) => header,
                    none => none.insert(Header::write(rows, self.analyzed, Some(row))?),
                };
                header.write_row(rows, row)
            }
        }
    }

    /// A table without rows still has its header.
    pub fn finish(&mut self) -> io::Result<()> {
        match (&mut self.sink, &self.header) {
            (Sink::Cells(rows), None) => Header::write(rows, self.analyzed, None).map(drop),
            _ => Ok(()),
        }
    }
}

fn write_text(out: &mut impl Write, row: &Row) -> io::Result<()> {
    let (Some(game), Some(values)) = (&row.game, &row.values) else { return Ok(()) };
    // A drawing is shorter as a FEN.
    let is_drawn = game.played().is_empty() && row.input.contains('/') && row.input.split(' ').count() > 12;
    out.write_all(
        format!("{} {values}\n", if is_drawn { game.fen() } else { printable(&row.input).into() }).as_bytes(),
    )
}

fn to_json(row: &Row, is_analysis: bool, has_estimates: bool) -> String {
    let value = |label| match label {
        Label::Known(number) => json!(number),
        Label::Unknown | Label::Estimate(_) => json!("?"),
        Label::Illegal => json!(null),
    };
    let estimate = |label| {
        json!(if let Label::Estimate(points) = label { Some(f64::from(points) / 1000.0) } else { None })
    };
    let each = |show: fn(Label) -> serde_json::Value| match &row.values {
        Some(values) if is_analysis => values.moves.iter().map(|&(_, label)| show(label)).collect(),
        values => json!(values.as_ref().map(|values| show(values.whole))),
    };
    let [value_name, estimate_name] =
        if is_analysis { ["values", "estimates"] } else { ["value", "estimate"] };
    let field = |Carried { name, text, is_json, .. }: &Carried| {
        let parsed = is_json.then(|| serde_json::from_str(text).ok()).flatten();
        (name.to_string(), parsed.unwrap_or_else(|| json!(text)))
    };
    let mut object = json!({
        "line": row.line,
        "input": row.input,
        "status": row.status(),
        "fen": row.game.as_ref().map(Game::fen),
        value_name: each(value),
        "message": row.message,
        "columns": row.carried.iter().map(field).collect::<Map<_, _>>(),
    });
    if has_estimates {
        object[estimate_name] = each(estimate);
    }
    object.to_string()
}

impl Header {
    fn write(rows: &mut Rows<impl Write>, analyzed: Option<Rules>, first: Option<&Row>) -> io::Result<Self> {
        let mut moves = Vec::new();
        if let Some(rules) = analyzed {
            let own = first.and_then(|row| row.game.as_ref()).map(Game::rules);
            for rules in [rules].into_iter().chain(own) {
                moves.extend(rules.listed_moves().chain((rules.variant().has_pops()).then_some(Move::Draw)));
            }
            moves.sort();
            moves.dedup();
        }
        let carried: Vec<_> =
            first.iter().flat_map(|row| &row.carried).map(|cell| Arc::clone(&cell.name)).collect();
        let mut names: Vec<_> = ["line", "input", "status", "fen"].map(String::from).into();
        names.extend(
            moves.iter().map(|mv| format!("value_{mv}")).chain(moves.is_empty().then(|| "value".to_owned())),
        );
        names.push("message".to_owned());
        for name in &carried {
            let mut name = name.to_string();
            while names.contains(&name) || name == "value" || name.starts_with("value_") {
                name.insert_str(0, "input_");
            }
            names.push(name);
        }
        rows.write(names).map(|()| Self { moves, carried })
    }

    fn write_row(&self, rows: &mut Rows<impl Write>, row: &Row) -> io::Result<Option<String>> {
        let cell = |value: Option<Label>| {
            value.filter(|&value| value != Label::Illegal).map_or(String::new(), |value| value.to_string())
        };
        let mut cells = vec![
            row.line.to_string(),
            row.input.clone(),
            row.status().to_owned(),
            row.game.as_ref().map_or(String::new(), Game::fen),
        ];
        if self.moves.is_empty() {
            cells.push(cell(row.values.as_ref().map(|values| values.whole)));
        }
        cells.extend(
            self.moves.iter().map(|&mv| cell(row.values.as_ref().and_then(|values| values.of_move(mv)))),
        );
        let lost = self.lost(row);
        cells.push(joined(row.message.iter().chain(&lost), "; "));
        let text = |name: &Arc<str>| {
            row.carried.iter().find(|cell| cell.name == *name && !(cell.is_json && cell.text == "null"))
        };
        let carried = self.carried.iter().map(|name| text(name).map_or("", |cell| &cell.text));
        rows.write(cells.iter().map(String::as_str).chain(carried)).map(|()| lost)
    }

    fn lost(&self, row: &Row) -> Option<String> {
        let mut valued = row.values.iter().flat_map(|values| &values.moves).map(|(mv, _)| mv);
        let lost = match valued.find(|mv| !self.moves.contains(mv)) {
            Some(mv) => format!("the move {mv}"),
            None => Quoted::new(&row.carried.iter().find(|cell| !self.carried.contains(&cell.name))?.name)
                .to_string(),
        };
        Some(format!("the first row gave the table no column for {lost}; --format jsonl keeps everything"))
    }
}
