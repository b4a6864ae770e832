//! The command line.

use std::path::PathBuf;

use clap::{Parser, value_parser};
use fourfall::{ColumnsFrom, Connect, Size, Variant, internal::columns_from};

use crate::{hypotheses::Hypotheses, openings::Source, player::PlayerSpec};

const PLAYERS: &str = r#"A player is human, random, or an engine: `engine` and any of these, joined by commas:
  cmd=PATH, args=WORDS    the program (default: the fourfall beside the referee)
  depth=N, nodes=N, movetime=MS, level=1..10
  tc=[MOVES/]SECONDS[+INCREMENT], such as 10+0.1, 40/60+0.5, 1:30 or inf
  notation=letters        for an engine that writes moves as a to g
  heuristic=lines|threat|net, pruning=none|alphabeta|full, option.NAME=VALUE, name=TEXT

Examples:
  referee human
  referee human level=6
  referee --variant popout depth=8,heuristic=threat random
  referee --games 1000 --concurrency 2 depth=6,heuristic=threat depth=6,heuristic=lines
  referee --games 100 level=2 level=4 level=6 cmd=python3,args=mybot.py
  referee --games 100 'cmd="/opt/my engines/other",tc=10+0.1,option.Hash=64' engine,tc=10+0.1"#;

/// Referees games, matches and tournaments of Connect Four and PopOut between people and engines.
#[derive(Debug, Parser)]
#[command(name = "referee", version, after_help = PLAYERS, arg_required_else_help = true)]
#[command(
    override_usage = "referee [OPTIONS] FIRST SECOND [MORE]...\n       referee [OPTIONS] human\n       referee --report FILE... [--show]"
)]
pub struct Arguments {
    /// Two play a match, with the results counted for the first. More play a round robin
    #[arg(value_name = "PLAYER", required_unless_present = "report")]
    pub players: Vec<PlayerSpec>,
    /// Let the first player meet each of the others, who do not meet
    #[arg(long)]
    pub gauntlet: bool,
    /// classic or popout [default: classic; a human on a terminal is asked]
    #[arg(long)]
    pub variant: Option<Variant>,
    /// Columns x rows
    #[arg(long, value_name = "WxH", default_value_t)]
    pub size: Size,
    /// How many discs in a line win, from 3 to 6
    #[arg(long, value_name = "N", default_value_t)]
    pub connect: Connect,
    /// How many games for each pairing, with colours swapped after each [default: 1, or 100000 with --sprt]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub games: Option<u32>,
    /// Decides openings, random moves and the choices of a level [default: a fresh one]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// How many games run at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    pub concurrency: u16,
    /// Where games start [default: random:4 for several games between engines, otherwise none]
    #[arg(long, value_name = "none|random:PLIES|balanced:PLIES|FILE")]
    pub openings: Option<Source>,
    /// Play the openings of a file in an order that the seed decides
    #[arg(long, requires = "openings")]
    pub shuffle: bool,
    /// The number of the leftmost column in the moves of an openings file
    #[arg(long, value_name = "0|1", default_value = "1", hide_possible_values = true, value_parser = columns_from())]
    pub columns_from: ColumnsFrom,
    /// Go on with the game that has these moves
    #[arg(long, value_name = "MOVES", conflicts_with_all = ["games", "openings", "columns_from", "sprt", "record"])]
    pub moves: Option<String>,
    /// Draw a game at this many moves, those of both sides counted
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u32).range(1..=100_000))]
    pub max_moves: u32,
    /// The longest wait for an engine off the clock [default: 10s to get ready, 60s for a move]
    #[arg(long, value_name = "MS", value_parser = timeout)]
    pub timeout: Option<u64>,
    /// By how much an engine may overstep tc or movetime
    #[arg(long, value_name = "MS", default_value = "100", value_parser = milliseconds)]
    pub time_margin: u64,
    /// Stop once the results decide between two Elo differences, which are logistic unless told
    #[arg(long, value_name = "elo0=E,elo1=E[,alpha=A,beta=B,model=logistic|normalized]")]
    pub sprt: Option<Hypotheses>,
    /// Write the settings and every game to a new JSON Lines file
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Go on with the record if it exists, or extend it with a larger --games
    #[arg(long, requires = "record")]
    pub resume: bool,
    /// Play nothing, and print the summary of these records together
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = [
        "players", "gauntlet", "moves", "variant", "size", "connect", "games", "seed", "concurrency", "openings", "max_moves", "timeout",
        "time_margin", "record", "resume",
    ])]
    pub report: Vec<PathBuf>,
    /// Print the boards of a match, which then plays one game at a time, or of a report, with each search's score
    #[arg(long, conflicts_with = "quiet")]
    pub show: bool,
    /// Print no boards and no progress, only the results
    #[arg(long)]
    pub quiet: bool,
    /// Pause after showing a computer's move
    #[arg(long, value_name = "MS", default_value = "0", value_parser = milliseconds)]
    pub delay: u64,
}

/// `1500`, `1500ms` or `1.5s`.
fn milliseconds(text: &str) -> Result<u64, &'static str> {
    let seconds = || text.strip_suffix('s')?.parse().ok().filter(|seconds| (0.0..1e9).contains(seconds));
    let whole = text.strip_suffix("ms").unwrap_or(text).parse().ok();
    whole
        .or_else(|| seconds().map(|seconds: f64| (seconds * 1000.0).round() as u64))
        .ok_or("write milliseconds, as in 1500, or seconds, as in 1.5s")
}

fn timeout(text: &str) -> Result<u64, &'static str> {
    Some(milliseconds(text)?).filter(|&time| time > 0).ok_or("no engine answers in no time")
}
