//! The names of the commands, and what `help` says of each.

use crate::sys::text::{Quoted, nearest};

macro_rules! keywords {
    ($($keyword:ident $name:literal $arguments:literal $summary:literal,)*) => {
        /// The first word of a command.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Keyword {
            $($keyword,)*
        }

        crate::sys::text::names!(pub Keyword: $($keyword $name),*);

        impl Keyword {
            pub const ALL: &[Self] = &[$(Self::$keyword),*];


            pub fn arguments(self) -> &'static str {
                match self { $(Self::$keyword => $arguments,)* }
            }

            fn summary(self) -> &'static str {
                match self { $(Self::$keyword => $summary,)* }
            }
        }
    };
}

keywords! {
    NewGame "newgame" "[classic|popout] [7x6] [connect 3..6] [first red|black]" "start a game",
    Move "move" "<moves>" "make moves; for one, just type it: 4, d or p4",
    Pop "pop" "<column>" "in PopOut, take your disc from the bottom of a column",
    Play "play" "[<search>]" "let the engine make a move",
    Undo "undo" "[n]" "take moves back",
    Redo "redo" "[n]" "make undone moves again",
    Goto "goto" "<ply>" "undo or redo until that many moves are played",
    Hint "hint" "[depth n] [nodes n] [movetime ms]" "suggest a move, and say why",
    Why "why" "[<move>] [depth n] [nodes n] [movetime ms]" "explain a move, or the best one",
    Threats "threats" "" "list where each side could complete a line",
    Review "review" "[depth n] [nodes n] [movetime ms]" "grade every move of the game",
    Puzzle "puzzle" "[plies n]" "set up a position with one winning move",
    Show "show" "" "draw the board",
    Status "status" "" "say whose turn it is, or how the game ended",
    Legal "legal" "" "list the legal moves",
    History "history" "[all]" "list the moves so far",
    Fen "fen" "" "write the position on one line",
    Export "export" "[all]" "write the commands that rebuild this game",
    Load "load" "<position>" "set up moves, a FEN, a grid, an array or a link",
    Go "go" "[<search>]" "ask for the best move, without making it",
    Solve "solve" "[weak] [pv] [depth n] [nodes n] [movetime ms]" "prove who wins, and how soon",
    Analyze "analyze" "[depth n] [nodes n] [movetime ms] [infinite] [heuristic h] [searchmoves <moves>]" "value every move",
    Eval "eval" "[heuristic h]" "show what a heuristic sees in the position",
    Perft "perft" "<depth>" "count the move sequences of that length",
    Stop "stop" "" "end the searches asked for so far",
    Help "help" "[command]" "list the commands, or explain one",
    Quit "quit" "" "leave",
    Ugi "ugi" "" "name the engine and list its options",
    IsReady "isready" "" "wait until the engine is ready",
    SetOption "setoption" "name <name> value <value>" "set one of the options that ugi lists",
    UgiNewGame "uginewgame" "" "start a game, without a reply",
    Position "position" "startpos|fen <fen> [moves <moves>]" "set up a game, without a reply",
    Query "query" "p1turn|gameover|result" "answer a match runner's question",
    Debug "debug" "on|off" "do nothing; chess programs send it",
}

const NEW_GAME_DETAILS: &str = "
  connect is how many discs in a line win. What you leave out stays as it was,
  except that naming a variant goes back to four.
  newgame retail is the five-in-a-row edition: 9x6, with the outer columns full.";

const MOVE_DETAILS: &str = "
  A drop is a column, counted from 1 or lettered from a: 4 or d.
  A pop is p and a column: p4. On a full PopOut board, draw ends the game.
  Up to 9 columns, moves may run together: move 4453";

const SEARCH_DETAILS: &str = "
  A search is any of these words. With no limit it takes one second.
    level 1..10                      a beatable opponent: 1 suits a child
    depth n, nodes n, movetime ms    limits; the first one reached ends it
    infinite                         go on until the next command (go only)
    p1time p2time p1inc p2inc ms     the clocks of red and black
    movestogo n                      the moves until the clock is refilled
    searchmoves <moves>              choose among these only
    heuristic net|threat|lines       how to judge a position at the horizon
    pruning none|alphabeta|full      how much of the tree to skip
  With depth, heuristic or pruning it uses neither the book nor the solver.";

const REVIEW_DETAILS: &str = "
  The limits are for each move; with none it takes up to a second a move.
  best: no move is better. good: the same result, at a worse distance.
  mistake: a win became a draw, or a draw a loss. blunder: a win became a loss.
  A grade that ends in ? rests on an estimate.";

const WHY_DETAILS: &str = "
  It says what the move and its reply do on the board, and what was better.
  Its line goes on to a finished game, a double threat or a plan.
  To ask about a move that is already made, undo it first.";

const PUZZLE_DETAILS: &str = "
  The side to move wins in n plies, which are the moves of both sides.
  n is odd, and 5 by default. The puzzle replaces the game.";

const LOAD_DETAILS: &str = "
  For example 4453, 1. d1 d2 2. e1 c1, or a link with ?pos=4453.
  Put / between the rows of a grid: ..../..../.o../.xx.";

impl Keyword {
    pub fn find(word: &str) -> Option<Self> {
        let uci = [("uci", Self::Ugi), ("ucinewgame", Self::UgiNewGame), ("ponderhit", Self::Stop)];
        let mut names = Self::ALL.iter().map(|&keyword| (keyword.name(), keyword)).chain(uci);
        names.find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|(_, keyword)| keyword)
    }

    pub fn not_a_command(word: &str) -> String {
        let advice = Self::suggest(word)
            .map_or("type help for the list".into(), |near| format!("did you mean {near}?"));
        format!("{} is not a command; {advice}", Quoted::new(word))
    }

    /// The command that someone who typed `word` probably wanted.
    fn suggest(word: &str) -> Option<&'static str> {
        let word = word.to_ascii_lowercase();
        let names = Self::ALL.iter().map(|keyword| keyword.name());
        match word.as_str() {
            "exit" | "bye" => Some(Self::Quit.name()),
            "save" => Some(Self::Export.name()),
            "drop" => Some(Self::Move.name()),
            "board" | "print" => Some(Self::Show.name()),
            "start" | "restart" | "reset" => Some(Self::NewGame.name()),
            _ => nearest(&word, names.clone()).or_else(|| names.clone().find(|name| name.starts_with(&word))),
        }
    }

    pub fn usage(self) -> String {
        format!("{} {}", self.name(), self.arguments()).trim_end().to_owned()
    }

    /// The text of `help`, with no newline after it. No line of it can be taken for a reply.
    pub fn help(topic: Option<Self>) -> String {
        if let Some(keyword) = topic {
            return format!("{}\n  {}{}", keyword.usage(), keyword.summary(), keyword.details());
        }
        let list =
            Self::ALL.iter().map(|keyword| format!("  {:<11} {}\n", keyword.name(), keyword.summary()));
        String::from_iter(list)
            + "Type help and a command for its arguments. Join commands with ';': 4; play level 3"
    }

    fn details(self) -> &'static str {
        match self {
            Self::NewGame => NEW_GAME_DETAILS,
            Self::Move => MOVE_DETAILS,
            Self::Go | Self::Play => SEARCH_DETAILS,
            Self::Load => LOAD_DETAILS,
            Self::Review => REVIEW_DETAILS,
            Self::Why => WHY_DETAILS,
            Self::Puzzle => PUZZLE_DETAILS,
            _ => "",
        }
    }
}
