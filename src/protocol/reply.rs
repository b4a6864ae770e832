//! Replies to text.

use std::{
    fmt::{self, Display, Formatter},
    time::Duration,
};

use super::{
    command::{Dialect, Question},
    error::Error,
    keyword::{Help, Keyword},
    options::offers,
};
use crate::{
    engine::{MoveValue, Progress},
    eval::Term,
    game::{Cell, Diagram, DrawReason, Game, Move, Played, Player, Status, Variant},
    solve::{Precision, Solution, Verdict},
};

/// One line of output, or for a board, `help` and the handshake, several.
pub enum Reply<'a> {
    /// `ok`, the command, what it did, and how the game stands.
    Done(Keyword, Option<&'a dyn Display>, &'a Game),
    Legal(&'a Game),
    History(&'a Game),
    Fen(&'a Game),
    Export(&'a Game),
    Solved {
        solution: Solution,
        precision: Precision,
        elapsed: Duration,
        game: &'a Game,
    },
    Analyzed,
    Evaluated(i32),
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
    Greeting,
    Disc {
        played: Played,
        cell: Cell,
        undone: bool,
    },
    OtherRow {
        typed: Cell,
        reached: Cell,
    },
    Progress(Progress<'a>),
    Counting {
        elapsed: Duration,
    },
    Value(MoveValue, &'a Game),
    Term(Term),
}

impl Display for Reply<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Done(keyword, detail, game) => {
                write_list(f, format_args!("ok {}", keyword.name()), detail)?;
                write_status(f, game)
            }
            Self::Legal(game) => write_list(f, "ok legal", game.legal_moves()),
            Self::History(game) => write_list(f, "ok history", game.moves()),
            Self::Fen(game) => write!(f, "ok fen {}", game.position()),
            Self::Export(game) => write_export(f, game),
            Self::Solved { solution, precision, elapsed, game } => {
                write_solution(f, solution, precision, elapsed, game)
            }
            Self::Analyzed => f.write_str("ok analyze"),
            Self::Evaluated(cp) => write!(f, "ok eval cp {cp}"),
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
            Self::Greeting => {
                f.write_str("Type a column (1-7) to drop a disc, play for the engine's move, help for more.")
            }
            Self::Disc { played, cell, undone } => {
                let action = if matches!(played.mv, Move::Pop(_)) { "pop" } else { "drop" };
                write!(f, "info {}{action} {} {cell}", if undone { "undo " } else { "" }, played.player)
            }
            Self::OtherRow { typed, reached } => {
                write!(f, "info string {typed} was played as {reached}: only the column counts")
            }
            Self::Progress(progress) => write_progress(f, progress),
            Self::Counting { elapsed } => write!(f, "info time {}", elapsed.as_millis()),
            Self::Value(value, game) => write_value(f, value, game),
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

fn write_status(f: &mut Formatter, game: &Game) -> fmt::Result {
    match game.status() {
        Status::Turn(player) => write!(f, " turn {player}"),
        Status::Won(player) => {
            let cells: Vec<_> = game.position().winning_cells().iter().map(Cell::to_string).collect();
            write!(f, " winner {player} line {}", cells.join(","))
        }
        Status::Drawn(DrawReason::Full) => f.write_str(" draw full"),
        Status::Drawn(DrawReason::Repetition) => f.write_str(" draw repetition"),
    }
}

fn write_export(f: &mut Formatter, game: &Game) -> fmt::Result {
    let start = game.start();
    write!(f, "ok export newgame {}", game.variant())?;
    let before_moves = if start.discs() == 0 {
        write!(f, " {} first {}", start.size(), start.turn())?;
        " ; move"
    } else {
        write!(f, " ; position fen {start}")?;
        " moves"
    };
    if game.played().is_empty() { Ok(()) } else { write_list(f, before_moves, game.moves()) }
}

fn write_verdict(f: &mut Formatter, verdict: Verdict, precision: Precision, game: &Game) -> fmt::Result {
    let (name, plies) = match verdict {
        Verdict::Win { plies } => ("win", plies),
        Verdict::Loss { plies } => ("loss", plies),
        Verdict::Draw => ("draw", None),
        Verdict::Unknown { .. } => ("unknown", None),
    };
    f.write_str(name)?;
    if precision == Precision::Exact {
        write_field(f, "plies", plies)?;
        write_field(
            f,
            "score",
            verdict.score(game.position()).filter(|_| game.variant() == Variant::Classic),
        )?;
    }
    Ok(())
}

fn write_field(f: &mut Formatter, name: &str, value: Option<impl Display>) -> fmt::Result {
    value.map_or(Ok(()), |value| write!(f, " {name} {value}"))
}

/// How many plies an open position is known to hold no forced win within, if any.
fn refuted(verdict: Verdict) -> Option<u32> {
    match verdict {
        Verdict::Unknown { refuted: plies @ 1.. } => Some(plies),
        _ => None,
    }
}

fn write_solution(
    f: &mut Formatter,
    solution: Solution,
    precision: Precision,
    elapsed: Duration,
    game: &Game,
) -> fmt::Result {
    let Solution { verdict, best, nodes } = solution;
    f.write_str("ok solve ")?;
    write_verdict(f, verdict, precision, game)?;
    write_field(f, "move", best.filter(|_| verdict.is_proved()))?;
    write!(f, " nodes {nodes} time {}", elapsed.as_millis())?;
    write_field(f, "refuted", refuted(verdict))
}

fn write_value(f: &mut Formatter, MoveValue { mv, verdict, guess }: MoveValue, game: &Game) -> fmt::Result {
    write!(f, "info move {mv} ")?;
    write_verdict(f, verdict, Precision::Exact, game)?;
    write_field(f, "cp", (!verdict.is_proved()).then(|| guess.cp()))?;
    write_field(f, "refuted", refuted(verdict))
}

fn write_progress(f: &mut Formatter, Progress { depth, line, nodes, elapsed }: Progress) -> fmt::Result {
    write!(f, "info depth {depth}")?;
    write_field(f, "score", line.map(|(score, _)| score))?;
    let nps = u128::from(nodes) * 1_000_000 / elapsed.as_micros().max(1);
    write!(f, " nodes {nodes} nps {nps} time {}", elapsed.as_millis())?;
    line.map_or(Ok(()), |(_, pv)| write_list(f, " pv", pv))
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
