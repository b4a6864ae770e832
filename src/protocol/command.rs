//! Text to commands. Nothing here depends on the game, so moves and FENs stay as text until they are run.

use super::{
    error::{Code, Error, bad_argument},
    keyword::Keyword,
    options::{self, Setting},
    search_words::{self, Task},
    words::{Words, number, set_once, split_word},
};
use crate::{
    Connect, Game, Heuristic, Move, Player, Size, Variant,
    sys::text::{LineTooLong, Quoted},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    NewGame {
        variant: Option<Variant>,
        size: Option<Size>,
        connect: Option<Connect>,
        first: Option<Player>,
    },
    /// `newgame retail`, and who starts.
    Retail(Player),
    Move(String),
    /// A move with no keyword before it.
    BareMove(String),
    Pop(String),
    Undo(usize),
    Redo(usize),
    Goto(usize),
    Show,
    Status,
    Legal,
    Threats,
    History(Extent),
    Fen,
    Export(Extent),
    Load(String),
    Eval(Heuristic),
    Help(Option<Keyword>),
    Search(Box<Task>),
    Handshake(Dialect),
    IsReady,
    SetOption(Setting),
    UgiNewGame,
    Position {
        fen: Option<String>,
        moves: String,
    },
    Query(Question),
    /// UCI's `debug on` or `debug off`, which change nothing here.
    Debug,
    Stop,
    Quit,
    /// Text that is no command. It takes its turn like any other, so that replies keep their order.
    Refused(Option<Keyword>, Error),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Ugi,
    Uci,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    RedToMove,
    GameOver,
    Result,
}

/// Which moves of a game to write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    Played,
    /// Also those that `redo` would make.
    All,
}

impl Command {
    pub fn too_long(line: LineTooLong) -> Self {
        Self::Refused(Keyword::find(&line.first_word), line.into())
    }
}

/// The commands of a line that has no comment.
pub fn parse_line(line: &str) -> impl Iterator<Item = Command> {
    line.split(';').map(str::trim).filter(|text| !text.is_empty()).map(parse)
}

fn parse(text: &str) -> Command {
    let (first, rest) = split_word(text);
    let Some(keyword) = Keyword::find(first) else {
        return parse_bare_move(text).unwrap_or_else(|error| Command::Refused(None, error));
    };
    let words = &mut Words::new(keyword, rest);
    parse_arguments(keyword, first, words)
        .and_then(|command| words.finish().map(|()| command))
        .unwrap_or_else(|error| Command::Refused(Some(keyword), error))
}

fn parse_arguments(keyword: Keyword, spelling: &str, words: &mut Words) -> Result<Command, Error> {
    let search = |task| Command::Search(Box::new(task));
    let name = keyword.name();
    Ok(match keyword {
        Keyword::NewGame => parse_new_game(words)?,
        Keyword::Move => Command::Move(words.rest().to_owned()),
        Keyword::Pop => Command::Pop(words.after(name)?.to_owned()),
        Keyword::Undo => Command::Undo(parse_count(words, name)?),
        Keyword::Redo => Command::Redo(parse_count(words, name)?),
        Keyword::Goto => {
            Command::Goto(words.number_after(name, 0..=u64::MAX)?.try_into().unwrap_or(usize::MAX))
        }
        Keyword::Threats => Command::Threats,
        Keyword::Show => Command::Show,
        Keyword::Status => Command::Status,
        Keyword::Legal => Command::Legal,
        Keyword::History => Command::History(parse_extent(words)?),
        Keyword::Fen => Command::Fen,
        Keyword::Export => Command::Export(parse_extent(words)?),
        Keyword::Load => Command::Load(words.rest().to_owned()),
        Keyword::Eval => Command::Eval(search_words::heuristic(words)?),
        Keyword::Help => Command::Help(words.next().map(parse_topic).transpose()?),
        Keyword::Go => search(search_words::go(words)?),
        Keyword::Play => search(search_words::play(words)?),
        Keyword::Solve => search(search_words::solve(words)?),
        Keyword::Analyze => search(search_words::analyze(words)?),
        Keyword::Review => search(Task::Review(search_words::limits(words)?)),
        Keyword::Hint => search(Task::Hint(search_words::limits(words)?)),
        Keyword::Why => search(search_words::why(words)?),
        Keyword::Puzzle => search(search_words::puzzle(words)?),
        Keyword::Perft => {
            search(Task::Perft(words.number_after(name, 0..=Game::MAX_PERFT_DEPTH.into())? as u32))
        }
        Keyword::Ugi if spelling.eq_ignore_ascii_case(name) => Command::Handshake(Dialect::Ugi),
        Keyword::Ugi => Command::Handshake(Dialect::Uci),
        Keyword::IsReady => Command::IsReady,
        Keyword::SetOption => Command::SetOption(options::setting(words)?),
        Keyword::UgiNewGame => Command::UgiNewGame,
        Keyword::Position => parse_position(words)?,
        Keyword::Query => Command::Query(match words.one_of(&["p1turn", "gameover", "result"])? {
            "p1turn" => Question::RedToMove,
            "gameover" => Question::GameOver,
            _ => Question::Result,
        }),
        Keyword::Debug => words.one_of(&["on", "off"]).map(|_| Command::Debug)?,
        Keyword::Stop => Command::Stop,
        Keyword::Quit => Command::Quit,
    })
}

/// Anything that has the form of a move is one. The board decides later whether it has such a column.
fn parse_bare_move(text: &str) -> Result<Command, Error> {
    match Move::parse_list(text, Size::STANDARD) {
        Err(error) if !error.is_off_the_board() => {
            Err(Code::UnknownCommand.because(not_a_command(split_word(text).0)))
        }
        Err(_) if !split_word(text).1.is_empty() => Err(not_one_move(text)),
        _ => Ok(Command::BareMove(text.to_owned())),
    }
}

/// A key struck twice must not play the other side's move too.
pub fn not_one_move(text: &str) -> Error {
    let text = Quoted::new(text);
    Code::UnknownCommand
        .because(format!("{text} is neither a command nor one move; put move before a list of moves"))
}

fn not_a_command(word: &str) -> String {
    let advice = match Keyword::suggest(word) {
        Some(near) => format!("did you mean {near}?"),
        None => "type help for the list".to_owned(),
    };
    format!("{} is not a command; {advice}", Quoted::new(word))
}

fn parse_topic(word: &str) -> Result<Keyword, Error> {
    Keyword::find(word).ok_or_else(|| bad_argument(not_a_command(word)))
}

fn parse_extent(words: &mut Words) -> Result<Extent, Error> {
    Ok(words.any_of(&["all"])?.map_or(Extent::Played, |_| Extent::All))
}

fn parse_count(words: &mut Words, owner: &str) -> Result<usize, Error> {
    let count = words.next().map_or(Ok(1), |word| number(word, owner, 1..=u64::MAX))?;
    Ok(count.try_into().unwrap_or(usize::MAX))
}

fn parse_new_game(words: &mut Words) -> Result<Command, Error> {
    let (mut variant, mut size, mut connect, mut first, mut retail) = (None, None, None, None, None);
    while let Some(word) = words.next() {
        if word.starts_with(|first: char| first.is_ascii_digit()) {
            set_once(&mut size, word.parse().map_err(bad_argument)?, "size")?;
            continue;
        }
        match words.identify(word, &["classic", "popout", "connect", "first", "retail"])? {
            name @ "connect" => set_once(&mut connect, words.parse_after(name)?, name)?,
            name @ "first" => set_once(&mut first, words.parse_after(name)?, name)?,
            name @ "retail" => set_once(&mut retail, (), name)?,
            _ => set_once(&mut variant, word.parse().map_err(bad_argument)?, "variant")?,
        }
    }
    match (retail, variant, size, connect) {
        // Games that were exported before there were other lengths name a variant and no length.
        (None, Some(_), _, None) => {
            Ok(Command::NewGame { variant, size, connect: Some(Connect::FOUR), first })
        }
        (None, ..) => Ok(Command::NewGame { variant, size, connect, first }),
        (Some(()), None, None, None) => Ok(Command::Retail(first.unwrap_or(Player::Red))),
        _ => Err(bad_argument("'retail' has rules of its own; leave out the variant, the size and connect")),
    }
}

fn parse_position(words: &mut Words) -> Result<Command, Error> {
    let fen = if words.one_of(&["startpos", "fen"])? == "fen" {
        Some(words.until("moves").to_owned())
    } else {
        words.any_of(&["moves"])?;
        None
    };
    Ok(Command::Position { fen, moves: words.rest().to_owned() })
}
