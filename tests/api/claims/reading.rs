//! How far a sentence has been read, and what holds of the move that it has come to.

use std::collections::HashSet;

use fourfall::{
    Cell, Engine, Game, Limits, Move, Player, Position, Precision, Status, Threat, Value, Variant, Verdict,
    silent,
};

use super::{Evidence, board::*};
use crate::games::{after, completes, landing, lines, winning_moves};

/// A proof that a book or a warm table gave at once may take many nodes to confirm.
const NODES_TO_CONFIRM: u64 = 300_000_000;

pub const WIN: Verdict = Verdict::Win { plies: None };
pub const LOSS: Verdict = Verdict::Loss { plies: None };

pub struct Reading<'a> {
    pub engine: &'a Engine,
    pub start: &'a Game,
    pub asked: Move,
    pub evidence: &'a Evidence<'a>,
    /// The last move named, and the game before it.
    pub mv: Move,
    pub game: Game,
}

impl Reading<'_> {
    /// How many of the words the pattern takes, and those that fill its blanks.
    pub fn fit<'w>(&self, pattern: &str, words: &[&'w str]) -> Option<(usize, Vec<&'w str>)> {
        let pattern =
            pattern.replace("OWN", &self.own().to_string()).replace("OTHER", &self.other().to_string());
        let (mut at, mut blanks) = (0, Vec::new());
        let is_place = |word: &str| word.len() == 1 || word.parse::<Cell>().is_ok();
        for expected in pattern.replace("FOUR", self.game.rules().connect().word()).split(' ') {
            at += usize::from(expected == "MOVE" && ["at", "by"].contains(words.get(at)?));
            let word = *words.get(at)?;
            match expected {
                "MOVE" if word == "draw" || word.trim_start_matches('p').parse::<Cell>().is_ok() => {
                    blanks.push(word)
                }
                "_-" if word.contains('-') => blanks.push(word),
                "_" => blanks.push(word),
                "CELLS" => {
                    let cells: Vec<_> =
                        words[at..].iter().take_while(|&&word| is_place(word) || word == "and").collect();
                    blanks.extend(cells.iter().map(|word| **word).filter(|&word| word != "and"));
                    at += cells.len().checked_sub(1)?;
                }
                _ if expected == word => {}
                _ => return None,
            }
            at += 1;
        }
        Some((at, blanks))
    }

    pub fn own(&self) -> Player {
        self.game.position().turn()
    }

    pub fn other(&self) -> Player {
        self.own().opponent()
    }

    pub fn next(&self) -> Game {
        after(&self.game, self.mv)
    }

    pub fn others(&self) -> impl Iterator<Item = Move> {
        self.game.legal_moves().filter(|&mv| mv != self.mv)
    }

    /// Goes on to the reply.
    pub fn answer(&mut self, word: &str) -> bool {
        self.game = self.next();
        read(&self.game, word).is_some_and(|mv| {
            self.mv = mv;
            self.evidence.line.get(1).is_none_or(|&shown| shown == mv)
        })
    }

    /// Goes back to another move in place of the first.
    pub fn instead(&mut self, word: &str) -> bool {
        self.game = self.start.clone();
        self.mv = read(&self.game, word).unwrap_or(self.asked);
        self.mv != self.asked
    }

    pub fn verdict(&self, game: &Game, mv: Move, precision: Precision) -> Verdict {
        let limits = Limits::new().nodes(NODES_TO_CONFIRM).moves([mv]);
        let verdict = self.engine.prove_each(game, precision, &limits, silent).unwrap().moves[0].1;
        assert!(verdict.is_proved(), "{game}: {mv} is not proved");
        verdict
    }

    pub fn outcome(&self, game: &Game, mv: Move) -> Verdict {
        match self.verdict(game, mv, Precision::Weak) {
            Verdict::Win { .. } => WIN,
            Verdict::Loss { .. } => LOSS,
            draw => draw,
        }
    }

    pub fn exact(&self) -> Verdict {
        self.verdict(&self.game, self.mv, Precision::Exact)
    }

    pub fn every_move_loses(&self) -> bool {
        self.game.legal_moves().all(|mv| self.outcome(&self.game, mv) == LOSS)
    }

    pub fn reply_keeps_the_result(&self) -> bool {
        matches!(
            (self.outcome(self.start, self.asked), self.outcome(&self.game, self.mv)),
            (LOSS, WIN) | (Verdict::Draw, Verdict::Draw)
        )
    }

    pub fn is_better_by_length(&self, outcome: Verdict) -> bool {
        [self.mv, self.asked].iter().all(|&mv| self.outcome(self.start, mv) == outcome)
            && self.exact() > self.verdict(self.start, self.asked, Precision::Exact)
    }

    pub fn is_estimate(&self, mv: Move, percent: &str) -> bool {
        let percent: f64 = percent.strip_suffix('%').unwrap().parse().unwrap();
        let is_near = |cp: i32| (100.0 / (1.0 + (f64::from(cp) / -100.0).exp()) - percent).abs() <= 1.0;
        self.evidence
            .values
            .iter()
            .any(|&each| matches!(each, (valued, Value::Estimate { cp, .. }) if valued == mv && is_near(cp)))
    }

    /// The last move, as a sentence names it.
    pub fn word(&self) -> String {
        format!("{}{}", if matches!(self.mv, Move::Pop(_)) { "p" } else { "" }, landing(&self.game, self.mv))
    }

    pub fn prevents(&self, word: &str) -> bool {
        let wins = winning_moves(&self.next(), 3);
        makes_double_threat(&self.game, self.other(), word)
            && !wins.iter().any(|&mv| has_double_threat(&after(&self.next(), mv)))
    }

    pub fn reach(&self, mv: Move) -> String {
        let is_open = |line: &&Vec<Cell>| {
            line.contains(&landing(&self.game, mv)) && discs(&self.game, self.other(), line) == 0
        };
        lines(&self.game).iter().filter(is_open).count().to_string()
    }

    pub fn wins_next(&self) -> bool {
        winning_moves(&self.game, 3).contains(&self.mv)
    }

    pub fn makes(&self, player: Player, word: &str) -> bool {
        !completes(&self.game, player, cell(word)) && completes(&self.next(), player, cell(word))
    }

    pub fn breaks(&self, player: Player, word: &str) -> bool {
        completes(&self.game, player, cell(word)) && !completes(&self.next(), player, cell(word))
    }

    /// Whether the row has the parity named, and the cell falls to the mover when everything else is filled first.
    pub fn suits(&self, words: &[&str]) -> bool {
        let (threat, next, size) = (cell(words[0]), self.next(), self.game.size());
        let cells =
            size.each_column().flat_map(|column| (0..size.rows()).map(move |row| Cell { column, row }));
        let earlier = cells.filter(|&each| {
            next.position().disc_at(each).is_none() && (each.column != threat.column || each < threat)
        });
        next.variant() == Variant::Classic
            && earlier.count() % 2 == 1
            && words[1] == ["odd", "even"][threat.row as usize % 2]
    }

    /// Whether the threat stands, and ends a line of play that keeps the win. A hint does not show its line.
    pub fn decides(&self, threat: Cell) -> bool {
        let Evidence { line, threats, .. } = self.evidence;
        let end = line.iter().fold(self.start.clone(), |game, &mv| after(&game, mv));
        let ends_it =
            end.status() == Status::Won(self.own()) && end.played().last().unwrap().cell == Some(threat);
        completes(&self.next(), self.own(), threat)
            && self.outcome(&self.game, self.mv) == WIN
            && (line.is_empty() || ends_it || threats.contains(&Threat::Cell(threat)))
    }

    /// Whether the line lacks two discs, one of them in the cell named, which is a threat that decides at the end of the play.
    pub fn grows(&self, words: &[&str]) -> bool {
        let (cells, threat, Evidence { line, threats, .. }) =
            (named_line(words), cell(words[2]), self.evidence);
        let end = line.iter().fold(self.start.clone(), |game, &mv| after(&game, mv));
        let is_shown =
            threats.contains(&Threat::Cell(threat)) && discs(&end, self.own(), &cells) + 1 == cells.len();
        cells.contains(&threat)
            && [self.own(), self.other()].map(|player| discs(&self.next(), player, &cells))
                == [cells.len() - 2, 0]
            && self.outcome(&self.game, self.mv) == WIN
            && (line.is_empty() || is_shown)
    }

    /// Whether a winning plan for the position after the move claims the cells.
    pub fn claims(&self, cells: &[Cell]) -> bool {
        let Evidence { line, claimed, .. } = self.evidence;
        let is_now = line.len() == self.next().moves().len() - self.start.moves().len();
        self.outcome(&self.game, self.mv) == WIN
            && (line.is_empty() || is_now && cells.iter().all(|cell| claimed.contains(cell)))
    }

    /// The columns that are popped in the first round of the line that comes back to a position.
    pub fn circle(&self) -> Vec<String> {
        let mut game = self.next();
        let played = game.moves().len() - self.start.moves().len();
        let line = match self.evidence.line {
            [] => self.engine.best_line(&game, &Limits::new(), silent).unwrap().moves.unwrap(),
            line => line[played..].to_vec(),
        };
        let mut seen: Vec<Position> = Vec::new();
        while !seen.contains(game.position()) {
            seen.push(*game.position());
            game.play(line[seen.len() - 1]).unwrap();
        }
        let round = &line[seen.iter().position(|each| each == game.position()).unwrap()..seen.len()];
        let popped = game.size().each_column().filter(|&column| round.contains(&Move::Pop(column)));
        popped.map(|column| Cell { column, row: 0 }.to_string()[..1].to_owned()).collect()
    }

    /// Whether the words, such as `row a1-e1`, name the whole of an unbroken run of the mover's that wins.
    pub fn is_run(&self, words: &[&str]) -> bool {
        let (next, run) = (self.next(), named_line(words));
        let is_won = |line: &Vec<Cell>| discs(&next, self.own(), line) == line.len();
        let along: Vec<_> = lines(&next)
            .into_iter()
            .filter(|line| is_won(line) && line.iter().filter(|cell| run.contains(cell)).count() > 1)
            .collect();
        along.concat().into_iter().collect::<HashSet<_>>() == run.into_iter().collect()
    }

    /// Whether the words name a line through the drop that lacks at most two discs of `player`, and has no other.
    pub fn is_nearly_complete(&self, game: &Game, player: Player, words: &[&str]) -> bool {
        let line = named_line(words);
        lines(game).contains(&line)
            && line.contains(&landing(&self.game, self.mv))
            && discs(game, player, &line) + 2 >= line.len()
            && discs(game, player.opponent(), &line) == 0
    }
}
