//! Replies to text.

use std::{
    fmt::{self, Display, Formatter},
    time::Duration,
};

use super::{
    command::{Dialect, Extent, Question},
    error::Error,
    keyword::{Help, Keyword},
    options::offers,
    values::{ValueWriter, write_score},
};
use crate::{
    Cell, Diagram, DrawReason, Explanation, Game, Hint, Move, MoveReview, MoveValue, Played, Player,
    Precision, Progress, Solution, Status, Term, Threat, Verdict,
};

/// One line of output, or for a board, `help` and the handshake, several.
pub enum Reply<'a> {
    /// `ok`, the command, what it did, and how the game stands.
    Done(Keyword, Option<&'a dyn Display>, &'a Game),
    NewGame(&'a Game),
    Legal(&'a Game),
    History(&'a Game, Extent),
    Fen(&'a Game),
    Export(&'a Game, Extent),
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
    Perft {
        depth: u32,
        nodes: Option<u64>,
    },
    Help(Option<Keyword>),
    Handshake(Dialect),
    ReadyOk,
    /// The status is `None` while a runner's position stands refused.
    Response(Question, Player, Option<Status>),
    BestMove(Option<Move>),
    Error(&'a Error),
    Board(Diagram<'a>),
    Disc {
        played: Played,
        cell: Cell,
        undone: bool,
    },
    OtherRow(OtherRow),
    /// A warning for people.
    Remark(&'a str),
    Progress(Progress<'a>, ValueWriter<'a>),
    Alive {
        elapsed: Duration,
    },
    Value(MoveValue, ValueWriter<'a>),
    Term(Term),
}

/// A move that was written as a cell, and whose disc landed in another row. It displays as a remark for people.
#[derive(Clone, Copy)]
pub struct OtherRow {
    pub typed: Cell,
    pub reached: Cell,
}

impl Display for OtherRow {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} was played as {}: only the column counts", self.typed, self.reached)
    }
}

impl Display for Reply<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Done(keyword, detail, game) => {
                write_list(f, format_args!("ok {}", keyword.name()), detail)?;
                write_status(f, game)
            }
            Self::NewGame(game) => {
                write!(f, "ok newgame {} {}", game.variant(), game.size())?;
                write_status(f, game)?;
                f.write_str(&game.rules().connect().suffix())
            }
            Self::Legal(game) => write_list(f, "ok legal", game.legal_moves()),
            Self::History(game, Extent::Played) => write_list(f, "ok history", game.moves()),
            Self::History(game, Extent::All) => {
                write_list(f, "ok history", game.moves().chain(game.undone()))
            }
            Self::Fen(game) => write!(f, "ok fen {}", game.position()),
            Self::Export(game, Extent::Played) => write!(f, "ok export {game}"),
            Self::Export(game, Extent::All) => write!(f, "ok export {game:#}"),
            Self::Solved { solution, precision, line, elapsed, game } => {
                write_solution(f, solution, precision, elapsed, game)?;
                line.map_or(Ok(()), |line| write_list(f, " pv", line))
            }
            Self::Finished(keyword) => write!(f, "ok {}", keyword.name()),
            Self::Hint(hint) => write!(f, "ok hint {} {} {}", hint.mv, hint.reason, hint.sentence),
            Self::Why(why, _, writer) => write_why(f, why, writer),
            Self::Threat(player, threat) => write!(f, "info threat {player} {threat}"),
            Self::Reviewed(review, writer) => write_review(f, review, writer),
            Self::Evaluated(cp, writer) => f.write_str("ok eval ").and_then(|()| writer.cp(f, cp)),
            Self::Perft { depth, nodes: Some(nodes) } => write!(f, "ok perft {depth} nodes {nodes}"),
            Self::Perft { depth, nodes: None } => write!(f, "ok perft {depth} stopped"),
            Self::Help(topic) => write!(f, "{}\nok help", Help(topic)),
            Self::Handshake(dialect) => write_handshake(f, dialect),
            Self::ReadyOk => f.write_str("readyok"),
            Self::Response(question, turn, status) => {
                write!(f, "response {}", answer(question, turn, status))
            }
            Self::BestMove(Some(mv)) => write!(f, "bestmove {mv}"),
            Self::BestMove(None) => f.write_str("bestmove none"),
            Self::Error(error) => error.fmt(f),
            Self::Board(diagram) => diagram.fmt(f),
            Self::Disc { played, cell, undone } => {
                let action = if matches!(played.mv, Move::Pop(_)) { "pop" } else { "drop" };
                write!(f, "info {}{action} {} {cell}", if undone { "undo " } else { "" }, played.player)
            }
            Self::OtherRow(remark) => write!(f, "info string {remark}"),
            Self::Remark(text) => write!(f, "info string {text}"),
            Self::Progress(progress, writer) => write_progress(f, progress, writer),
            Self::Alive { elapsed } => write!(f, "info time {}", elapsed.as_millis()),
            Self::Value(each, writer) => {
                write!(f, "info move {} ", each.mv)?;
                writer.value(f, each.value)?;
                if each.depth == 0 {
                    Ok(())
                } else {
                    write_list(f, format_args!(" depth {} pv", each.depth), each.line())
                }
            }
            Self::Term(term) => {
                write!(
                    f,
                    "info term {} count {} weight {} cp {}",
                    term.name,
                    term.count,
                    term.weight,
                    term.cp()
                )
            }
        }
    }
}

fn write_list(f: &mut Formatter, head: impl Display, items: impl IntoIterator<Item: Display>) -> fmt::Result {
    head.fmt(f)?;
    items.into_iter().try_for_each(|item| write!(f, " {item}"))
}

fn with_commas(items: &[impl ToString]) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(",")
}

fn write_why(f: &mut Formatter, why: &Explanation, writer: ValueWriter) -> fmt::Result {
    let best = (why.best != why.mv).then_some(MoveValue::new(why.best, why.best_value));
    for value in [MoveValue::new(why.mv, why.value)].into_iter().chain(best) {
        writeln!(f, "{}", Reply::Value(value, writer))?;
    }
    if !why.line.is_empty() {
        write_list(f, "info line", &why.line)?;
        writeln!(f)?;
    }
    for &(player, threat) in &why.threats {
        writeln!(f, "{}", Reply::Threat(player, threat))?;
    }
    if let Some(plan) = &why.plan {
        for part in &plan.parts {
            writeln!(f, "info plan {} {} {}", plan.player, part.rule, with_commas(&part.cells))?;
        }
    }
    write!(f, "ok why {} {} {}", why.mv, why.reason, why.sentence)
}

fn write_status(f: &mut Formatter, game: &Game) -> fmt::Result {
    match game.status() {
        Status::Turn(player) => write!(f, " turn {player}"),
        Status::Won(player) => {
            write!(f, " winner {player} line {}", with_commas(&game.position().winning_cells()))
        }
        Status::Drawn(DrawReason::Repetition) => f.write_str(" draw repetition"),
        Status::Drawn(_) => f.write_str(" draw full"),
    }
}

fn write_field(f: &mut Formatter, name: &str, value: Option<impl Display>) -> fmt::Result {
    value.map_or(Ok(()), |value| write!(f, " {name} {value}"))
}

fn write_solution(
    f: &mut Formatter,
    solution: Solution,
    precision: Precision,
    elapsed: Duration,
    game: &Game,
) -> fmt::Result {
    let Solution { verdict, best, nodes, .. } = solution;
    match (verdict, precision) {
        (Verdict::Unknown { .. }, _) => f.write_str("ok solve unknown")?,
        (_, Precision::Weak) => write!(f, "ok solve {}", verdict.without_length())?,
        (_, Precision::Exact) => {
            write!(f, "ok solve {verdict}")?;
            write_score(f, verdict, game.position())?;
        }
    }
    write_field(f, "move", best.filter(|_| verdict.is_proved()))?;
    write!(f, " nodes {nodes} time {}", elapsed.as_millis())?;
    if let Verdict::Unknown { refuted: plies @ 1.. } = verdict {
        write!(f, " refuted {plies}")
    } else {
        Ok(())
    }
}

fn write_review(f: &mut Formatter, review: &MoveReview, writer: ValueWriter) -> fmt::Result {
    let MoveReview { ply, mv, grade, .. } = review;
    let doubt = if review.is_proved { "" } else { "?" };
    write!(f, "info review {ply} {mv} {grade}{doubt} best {} before ", with_commas(&review.best))?;
    writer.value(f, review.before)?;
    f.write_str(" after ")?;
    writer.value(f, review.after)
}

fn write_progress(f: &mut Formatter, progress: Progress, writer: ValueWriter) -> fmt::Result {
    let Progress { depth, value, line, nodes, elapsed, proof, .. } = progress;
    write!(f, "info depth {depth}")?;
    write_field(f, "multipv", progress.rank)?;
    if let Some(value) = value {
        f.write_str(" score ")?;
        writer.uci_score(f, value)?;
    }
    let nps = u128::from(nodes) * 1_000_000 / elapsed.as_micros().max(1);
    write!(f, " nodes {nodes} nps {nps} time {}", elapsed.as_millis())?;
    if let Some(proof) = proof {
        write!(f, " done {} atleast {} atmost {}", proof.percent(), proof.at_least, proof.at_most)?;
    }
    if line.is_empty() { Ok(()) } else { write_list(f, " pv", line) }
}

fn write_handshake(f: &mut Formatter, dialect: Dialect) -> fmt::Result {
    writeln!(f, "id name fourfall {}", env!("CARGO_PKG_VERSION"))?;
    writeln!(f, "id author the fourfall project")?;
    offers().iter().try_for_each(|offer| writeln!(f, "{offer}"))?;
    f.write_str(match dialect {
        Dialect::Ugi => "ugiok",
        Dialect::Uci => "uciok",
    })
}

fn answer(question: Question, turn: Player, status: Option<Status>) -> &'static str {
    let truth = |holds| if holds { "true" } else { "false" };
    match (question, status) {
        (Question::RedToMove, _) => truth(turn == Player::Red),
        (Question::GameOver, _) => truth(status.is_none_or(Status::is_over)),
        (Question::Result, Some(Status::Won(Player::Red))) => "p1win",
        (Question::Result, Some(Status::Won(Player::Black))) => "p2win",
        (Question::Result, Some(Status::Drawn(_))) => "draw",
        (Question::Result, Some(Status::Turn(_)) | None) => "none",
    }
}
