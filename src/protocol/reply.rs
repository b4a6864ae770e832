//! Replies to text.

use super::{
    Error, Keyword,
    values::{ValueWriter, classic_score},
};
use crate::{
    Cell, DrawReason, Explanation, Game, Hint, Move, MoveReview, MoveValue, Played, Player, Precision,
    Progress, Solution, Status, Term, Threat, Verdict, sys::text::joined,
};
use std::{
    fmt::{self, Display, Formatter, Write},
    time::Duration,
};

/// One line of output, or for a board, `help` and the handshake, several.
pub enum Reply<'a> {
    /// `ok`, the command, what it did, and how the game stands.
    Done(Keyword, Option<&'a dyn Display>, &'a Game),
    NewGame(&'a Game),
    /// The plies of the win, and the game.
    Puzzle(u32, &'a Game),
    Solved {
        solution: Solution,
        precision: Precision,
        line: Option<&'a [Move]>,
        elapsed: Duration,
        game: &'a Game,
    },
    /// `ok` and the command alone.
    Finished(Keyword),
    Hint(&'a Hint),
    /// Several lines, the last of them final.
    Why(&'a Explanation, &'a Game, ValueWriter<'a>),
    Threat(Player, Threat),
    Reviewed(&'a MoveReview, ValueWriter<'a>),
    Evaluated(i32, ValueWriter<'a>),

    Help(Option<Keyword>),

    ReadyOk,

    BestMove(Option<Move>),
    Error(&'a Error),
    /// What every host shows as it is.
    Line(&'a dyn Display),
    Disc {
        played: Played,
        cell: Cell,
        undone: bool,
    },

    /// A warning for people.
    Remark(&'a str),
    Progress(Progress<'a>, ValueWriter<'a>),
    Alive {
        elapsed: Duration,
    },
    Value(MoveValue, ValueWriter<'a>),
    Term(Term),
}

impl Display for Reply<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Done(keyword, detail, game) => {
                write!(f, "ok {keyword}{} {}", spaced(detail), status(game))
            }
            Self::NewGame(game) => write!(
                f,
                "ok newgame {} {} {}{}",
                game.variant(),
                game.size(),
                status(game),
                game.rules().connect().suffix()
            ),
            Self::Puzzle(plies, game) => {
                Reply::Done(Keyword::Puzzle, Some(&format_args!("plies {plies}")), game).fmt(f)
            }
            Self::Solved { solution, precision, line, elapsed, game } => {
                let Solution { verdict, best, nodes } = solution;
                let refuted =
                    if let Verdict::Unknown { refuted: plies @ 1.. } = verdict { Some(plies) } else { None };
                let verdict =
                    if verdict.is_proved() { precision.of(verdict) } else { Verdict::Unknown { refuted: 0 } };
                let score = field(
                    "score",
                    classic_score(verdict, game.position()).filter(|_| precision == Precision::Exact),
                );
                write!(
                    f,
                    "ok solve {verdict}{score}{}",
                    field("move", best.filter(|_| verdict.is_proved()))
                )?;
                write!(f, " nodes {nodes} time {}{}", elapsed.as_millis(), field("refuted", refuted))?;
                f.write_str(&field("pv", line.unwrap_or_default()))
            }
            Self::Finished(keyword) => write!(f, "ok {keyword}"),
            Self::Hint(hint) => write!(f, "ok hint {} {} {}", hint.mv, hint.reason, hint.sentence),
            Self::Why(why, _, writer) => write_why(f, why, writer),
            Self::Threat(player, threat) => write!(f, "info threat {player} {threat}"),
            Self::Reviewed(review @ MoveReview { ply, mv, .. }, writer) => {
                let [before, after] = [review.before, review.after].map(|value| writer.value(value));
                write!(
                    f,
                    "info review {ply} {mv} {} best {} before {before} after {after}",
                    review.marked_grade(),
                    joined(&review.best, ",")
                )
            }
            Self::Evaluated(cp, writer) => write!(f, "ok eval {}", writer.cp_at_a_glance(cp)),

            Self::Help(topic) => write!(f, "{}\nok help", Keyword::help(topic)),

            Self::ReadyOk => f.write_str("readyok"),

            Self::BestMove(Some(mv)) => write!(f, "bestmove {mv}"),
            Self::BestMove(None) => f.write_str("bestmove none"),
            Self::Error(error) => error.fmt(f),
            Self::Line(line) => line.fmt(f),
            Self::Disc { played, cell, undone } => {
                let action = if matches!(played.mv, Move::Pop(_)) { "pop" } else { "drop" };
                write!(f, "info {}{action} {} {cell}", if undone { "undo " } else { "" }, played.player)
            }

            Self::Remark(text) => write!(f, "info string {text}"),
            Self::Progress(progress, writer) => write_progress(f, progress, writer),
            Self::Alive { elapsed } => write!(f, "info time {}", elapsed.as_millis()),
            Self::Value(each, writer) => {
                let depth = field("depth", Some(each.depth).filter(|&depth| depth > 0));
                write!(
                    f,
                    "info move {} {}{depth}{}",
                    each.mv,
                    writer.value(each.value),
                    field("pv", each.line())
                )
            }
            Self::Term(term @ Term { name, count, weight }) => {
                write!(f, "info term {name} count {count} weight {weight} cp {}", term.cp())
            }
        }
    }
}

/// The items with a space before each.
pub fn spaced(items: impl IntoIterator<Item: Display>) -> String {
    let mut text = String::with_capacity(32);
    items.into_iter().for_each(|item| _ = write!(text, " {item}"));
    text
}

/// A name and its values, unless there are none.
pub fn field(name: &str, values: impl IntoIterator<Item: Display>) -> String {
    let values = spaced(values);
    if values.is_empty() { values } else { format!(" {name}{values}") }
}

fn write_why(f: &mut Formatter, why: &Explanation, writer: ValueWriter) -> fmt::Result {
    let best = (why.best != why.mv).then_some(MoveValue::new(why.best, why.best_value));
    for value in [MoveValue::new(why.mv, why.value)].into_iter().chain(best) {
        writeln!(f, "{}", Reply::Value(value, writer))?;
    }
    if !why.line.is_empty() {
        writeln!(f, "info line{}", spaced(&why.line))?;
    }
    for &(player, threat) in &why.threats {
        writeln!(f, "{}", Reply::Threat(player, threat))?;
    }
    if let Some(plan) = &why.plan {
        for part in &plan.parts {
            writeln!(f, "info plan {} {} {}", plan.player, part.rule, joined(&part.cells, ","))?;
        }
    }
    write!(f, "ok why {} {} {}", why.mv, why.reason, why.sentence)
}

fn status(game: &Game) -> String {
    match game.status() {
        Status::Turn(player) => format!("turn {player}"),
        Status::Won(player) => {
            format!("winner {player} line {}", joined(game.position().winning_cells(), ","))
        }
        Status::Drawn(DrawReason::Repetition) => "draw repetition".into(),
        Status::Drawn(_) => "draw full".into(),
    }
}

fn write_progress(f: &mut Formatter, progress: Progress, writer: ValueWriter) -> fmt::Result {
    let Progress { depth, value, line, nodes, elapsed, proof, .. } = progress;
    let score = field("score", value.map(|value| writer.uci_score(value)));
    write!(f, "info depth {depth}{}{score}", field("multipv", progress.rank))?;
    let nps = u128::from(nodes) * 1_000_000 / elapsed.as_micros().max(1);
    write!(f, " nodes {nodes} nps {nps} time {}", elapsed.as_millis())?;
    if let Some(proof) = proof {
        write!(f, " done {} atleast {} atmost {}", proof.percent(), proof.at_least, proof.at_most)?;
    }
    f.write_str(&field("pv", line))
}
