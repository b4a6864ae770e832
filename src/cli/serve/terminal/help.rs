//! What `help` says on a terminal, beyond the protocol's own.

use crate::protocol::Keyword;

pub const START: &str = "\
start [classic|popout] [7x6] [connect 3..6] [<opponent>] [second]
  start a game against the computer; with second, it moves first
  start friend is for two people at this keyboard. See also help opponent.
  connect is how many discs in a line win. What you leave out stays as it was,
  except that naming a variant goes back to four.
  start retail is the five-in-a-row edition: 9x6, with the outer columns full.";

pub const COMPUTER: &str = "\
computer [red|black] [<opponent>], or computer off
  let the computer play a side of the game on the board, or neither side
  With no colour it keeps its side, or takes the one that is not to move.";

const OPPONENT: &str = "\
The opponent, for start and computer, is one of these:
  level 1..10              plays like a person: 1 suits a child, 10 is its best
  random                   makes any legal move
  depth n [heuristic h]    looks n moves ahead, counting those of both sides";

const HEURISTIC: &str = "\
heuristic threat|lines|net
  how go, play, analyze, eval and the opponent judge where a search stops
  threat   threats, their rows, and the means to make more; the default
  lines    the lines that each side could still complete
  net      the neural network, the strongest of the three";

const HOW: &str = "\
how
  after why, draw where its line leads, and give the plan to follow from there";

/// What a player needs most.
const OVERVIEW: &str = "  4 or d      drop a disc into that column
  p4          in PopOut, take your disc from the bottom of that column
  start       play the computer, as in: start popout level 5 second
              or another person: start friend
  computer    change its side or strength: computer level 6, computer random
  undo, redo  take a move back, or make it again; against the computer, two
  hint        suggest a move, and say why
  why, how    explain any move, as in: why 3; then show the play that follows
  threats     mark where each side could complete a line
  analyze     show the value of every move
  review      grade the moves so far
  puzzle      set up a position with one winning move
  play        let the engine make the next move
  stop        end a search; so does Ctrl-C
  quit        leave";

/// The help that fits one screen.
pub fn overview() -> String {
    let listed: Vec<_> = OVERVIEW.lines().flat_map(|line| line[..14].trim().split(", ")).collect();
    let others = Keyword::ALL.iter().map(|keyword| keyword.name()).filter(|name| !listed.contains(name));
    let others = Vec::from_iter(others).join(", ");
    format!(
        "{OVERVIEW}\nAlso: {others}.\nType help and a command for more. Tab completes a word, and Up recalls a line."
    )
}

pub fn topic(word: &str) -> Option<String> {
    Some(match word {
        "start" | "friend" => START.into(),
        "computer" => COMPUTER.into(),
        "opponent" | "level" | "random" | "depth" => OPPONENT.into(),
        "heuristic" | "heuristics" => HEURISTIC.into(),
        "pruning" => Keyword::help(Some(Keyword::Go)),
        "how" => HOW.into(),
        _ => return None,
    })
}
