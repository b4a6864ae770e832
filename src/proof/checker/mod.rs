//! The checker of certificates. `docs/proofs.md` describes their format.
//!
//! This folder uses nothing but the standard library, and never searches. To trust `fourfall check`, read its three
//! files: the rules in `board.rs`, the argument here, and the shortcut in `plan.rs`.
//!
//! A certificate is a claim about one position, and a list of *lemmas*. Each says that the side to move in its position
//! wins, or in the certificate of a draw that it does not lose, and gives the move. A lemma is right if the move ends
//! the game well enough, or leads to a plan, or if each reply does so too or leads to the position of another lemma.
//!
//! For a win that other lemma must be an earlier one. So the game goes up the list, repeats no position, and ends.
//! For a draw any lemma will do, since a side that stays among them never loses.

mod board;
mod plan;

use std::{collections::HashMap, fmt};

use board::{Board, Ending, Rules};

/// What a certificate proves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Theorem {
    /// Such as `classic 7x6 connect 4`.
    pub rules: String,
    /// The rows from the top, with `x` for the side to move, `o` for the other and `.` for an empty cell.
    pub position: String,
    /// `win`, `draw` or `loss`, for the side to move.
    pub result: String,
    /// How many lemmas it took.
    pub lemmas: usize,
}

impl fmt::Display for Theorem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { rules, position, result, lemmas } = self;
        let is_empty = !position.contains(['x', 'o']);
        let whose = if is_empty { "the first player".to_owned() } else { format!("x to move in {position}") };
        write!(f, "proved with {lemmas} positions: {rules}, for {whose}: {result}")
    }
}

/// What a certificate proves, or what is wrong with it.
pub fn check(text: &str) -> Result<Theorem, String> {
    let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines());
    let mut lines = lines.map(|(number, line)| (number, line.trim())).filter(|(_, line)| !line.is_empty());
    let mut next_words =
        || lines.next().map_or(Vec::new(), |(_, line)| line.split_whitespace().take(9).collect());
    match next_words()[..] {
        ["fourfall-certificate", "1"] => {}
        ["fourfall-certificate", _] => {
            return Err("it has another format version than 1; use a later release".into());
        }
        _ => return Err("it does not start with fourfall-certificate; make one with fourfall prove".into()),
    }
    let rules_words = next_words();
    let rules = Rules::parse(&rules_words).ok_or("its second line names no rules")?;
    let [position, result @ ("win" | "draw" | "loss")] = next_words()[..] else {
        return Err("its third line is not a position and then win, draw or loss".into());
    };
    let board = rules.board(position).map_err(|fault| format!("in its third line, {fault}"))?;

    let mut argument = Argument { rules, must_win: result != "draw", lemmas: HashMap::new() };
    for (number, line) in lines.clone() {
        argument.lemmas.try_reserve(1).map_err(|_| "it is too large for the memory that the system gives")?;
        if let Ok(key) = u128::from_str_radix(line.split_whitespace().next().unwrap_or_default(), 36) {
            argument.lemmas.entry(key).or_insert(number);
        }
    }
    for (number, line) in lines {
        argument.check_lemma(line, number).map_err(|fault| format!("line {number}: {fault}"))?;
    }
    argument.check_claim(&board, result).map_err(|fault| format!("the claim does not follow: {fault}"))?;
    let (position, lemmas) = (argument.rules.picture(&board), argument.lemmas.len());
    Ok(Theorem { rules: rules_words.join(" "), position, result: result.into(), lemmas })
}

struct Argument {
    rules: Rules,
    must_win: bool,
    /// The line of each position's first lemma.
    lemmas: HashMap<u128, usize>,
}

impl Argument {
    /// A win needs a strategy for the side to move, a loss needs one for the other side, and a draw needs both.
    fn check_claim(&self, board: &Board, result: &str) -> Result<(), String> {
        if result == "draw" && self.rules.lines.is_empty() {
            return Ok(());
        }
        if result != "loss" && !self.is_covered(board, usize::MAX) {
            return Err("its position has no lemma".into());
        }
        if result != "win" { self.check_replies(board, usize::MAX) } else { Ok(()) }
    }

    fn check_lemma(&self, line: &str, number: usize) -> Result<(), String> {
        let mut words = line.split_whitespace();
        let board = self.rules.board(words.next().unwrap_or_default())?;
        let name = words.next().ok_or("the position has no move")?;
        let mv = self.rules.moves(&board).into_iter().find(|mv| mv.to_string() == name);
        match (self.rules.play(&board, mv.ok_or("the move is not legal")?), words.next()) {
            (Ok(next), None) => self.check_replies(&next, if self.must_win { number } else { usize::MAX }),
            (Ok(next), Some("plan")) => plan::check(&self.rules, &next, words, self.must_win),
            (Err(Ending::Won), None) => Ok(()),
            (Err(Ending::Drawn), None) if !self.must_win => Ok(()),
            (Err(_), None) => Err("the move ends the game, and not as is claimed".into()),
            (_, Some(_)) => Err("only a plan may follow the move, and only if the game goes on".into()),
        }
    }

    /// Checks that no move from `board` gets away from the lemmas above the line `limit`.
    fn check_replies(&self, board: &Board, limit: usize) -> Result<(), String> {
        for reply in self.rules.moves(board) {
            let is_answered = match self.rules.play(board, reply) {
                Ok(next) => self.is_covered(&next, limit),
                Err(Ending::Won) => false,
                Err(Ending::Drawn) => !self.must_win,
                Err(Ending::Lost) => true,
            };
            if !is_answered {
                return Err(format!("the reply {reply} has no answer"));
            }
        }
        Ok(())
    }

    /// Whether the board or its mirror image has a lemma above the line `limit`, or the side to move wins at once.
    fn is_covered(&self, board: &Board, limit: usize) -> bool {
        let lemma = |is_mirrored| self.lemmas.get(&self.rules.key(board, is_mirrored));
        [false, true].into_iter().filter_map(lemma).any(|&number| number < limit)
            || self.rules.moves(board).into_iter().any(|mv| self.rules.play(board, mv) == Err(Ending::Won))
    }
}
