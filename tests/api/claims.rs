//! Reads a sentence as a player would, and holds each claim in it against the rules and the solver.
//!
//! Every word has to belong to a phrase that is known here, so that a new claim cannot slip through unchecked.

use std::collections::HashSet;

use fourfall::{
    Cell, DrawReason, Engine, Game, Limits, Move, Player, Position, Precision, Status, Threat, Value,
    Variant, Verdict, silent,
};

use crate::games::{after, completes, landing, lines, passed, winning_moves};

/// A proof that a book or a warm table gave at once may take many nodes to confirm.
const NODES_TO_CONFIRM: u64 = 300_000_000;

/// A phrase, and whether it is true.
///
/// `OWN` is the side that has made the last move named, `OTHER` its opponent, and `FOUR` the length of a line. `MOVE` stands
/// for a move or a threat, with or without "at" or "by", and `_` for any one word.
type Phrase = (&'static str, fn(&mut Reading, &[&str]) -> bool);

const PHRASES: &[Phrase] = &[
    // Words that only join others.
    ("and", |_, _| true),
    ("but", |_, _| true),
    ("which", |_, _| true),
    ("it", |_, _| true),
    // What a move does.
    ("completes the _ _", |r, words| r.next().status() == Status::Won(r.own()) && r.is_run(words)),
    ("the _ _-", |r, words| r.is_run(words)),
    ("loses the falling discs complete FOUR for OTHER", |r, _| r.next().status() == Status::Won(r.other())),
    ("draws the position comes up a third time", |r, _| {
        r.next().status() == Status::Drawn(DrawReason::Repetition)
    }),
    ("ends the game in a draw", |r, _| r.next().status() == Status::Drawn(DrawReason::Full)),
    ("threatens FOUR MOVE and MOVE and OTHER cannot stop both", |r, words| {
        words[0] != words[1] && words.iter().all(|word| can_win(&r.next(), r.own(), word)) && r.wins_next()
    }),
    ("threatens FOUR MOVE and right above it MOVE and OTHER cannot stop both", |r, words| {
        let (lower, upper) = (cell(words[0]), cell(words[1]));
        can_win(&r.next(), r.own(), words[0])
            && upper == above(lower)
            && completes(&r.next(), r.own(), upper)
            && r.wins_next()
    }),
    ("threatens FOUR MOVE and OTHER has no defence", |r, words| {
        can_win(&r.next(), r.own(), words[0]) && r.wins_next()
    }),
    ("threatens FOUR MOVE", |r, words| can_win(&r.next(), r.own(), words[0])),
    ("leaves OTHER no safe move each one lets OWN complete FOUR", |r, _| r.wins_next()),
    ("stops OTHER from completing FOUR", |r, _| {
        can_win(&r.game, r.other(), &r.word()) && !can_win(&r.next(), r.other(), &r.word())
    }),
    ("stops OTHER from completing FOUR MOVE", |r, words| {
        can_win(&r.game, r.other(), words[0]) && winning_moves(&r.next(), 1).is_empty()
    }),
    ("blocks", |r, _| !wins(&r.game, r.other()).is_empty() && winning_moves(&r.next(), 1).is_empty()),
    ("blocks but in vain", |r, _| !wins(&r.game, r.other()).is_empty() && r.every_move_loses()),
    ("prevents OTHER's double threat MOVE", |r, words| r.prevents(words[0])),
    ("prevents OTHER's double threat", |r, _| r.prevents(&r.word())),
    ("prepares a double threat MOVE", |r, words| makes_double_threat(&r.next(), r.own(), words[0])),
    ("makes a threat at _ in an _ row as suits OWN", |r, words| r.makes(r.own(), words[0]) && r.suits(words)),
    ("makes a threat at _ below OTHER's at _", |r, words| {
        let (lower, upper) = (cell(words[0]), cell(words[1]));
        r.makes(r.own(), words[0])
            && completes(&r.next(), r.other(), upper)
            && lower.column == upper.column
            && lower < upper
    }),
    ("makes a threat at _", |r, words| r.makes(r.own(), words[0])),
    ("stacks two threats at _ and _", |r, words| {
        above(cell(words[0])) == cell(words[1])
            && words.iter().all(|word| completes(&r.next(), r.own(), cell(word)))
            && words.iter().any(|word| r.makes(r.own(), word))
    }),
    ("gives OTHER a threat at _", |r, words| r.makes(r.other(), words[0])),
    ("breaks up OTHER's threat at _", |r, words| r.breaks(r.other(), words[0])),
    ("breaks up OWN's own threat at _", |r, words| r.breaks(r.own(), words[0])),
    ("spoils OWN's own threat at _", |r, words| {
        above(landing(&r.game, r.mv)) == cell(words[0]) && completes(&r.game, r.own(), cell(words[0]))
    }),
    ("blocks OTHER's _ _-", |r, words| r.is_nearly_complete(&r.game, r.other(), words)),
    ("builds on OWN's _ _-", |r, words| r.is_nearly_complete(&r.next(), r.own(), words)),
    ("lies in _ open lines", |r, words| words[0] == r.reach(r.mv)),
    ("lies in _ open lines not _", |r, words| words == [r.reach(r.mv), r.reach(r.asked)]),
    ("leaves OTHER free to complete FOUR MOVE", |r, words| {
        [&r.game, &r.next()].iter().all(|game| can_win(game, r.other(), words[0]))
    }),
    ("opens the way for OTHER to complete FOUR MOVE", |r, words| {
        !can_win(&r.game, r.other(), words[0]) && can_win(&r.next(), r.other(), words[0])
    }),
    ("when MOVE completes FOUR at once", |r, words| {
        r.instead(words[0]) && can_win(&r.game, r.own(), words[0])
    }),
    // What it is worth.
    (
        "wins in _ _",
        |r, words| matches!(r.exact(), Verdict::Win { plies: Some(plies) } if words[0] == plies.div_ceil(2).to_string()),
    ),
    (
        "loses in _ _",
        |r, words| matches!(r.exact(), Verdict::Loss { plies: Some(plies) } if words[0] == plies.div_ceil(2).to_string()),
    ),
    ("leads to a forced win", |r, _| r.outcome(&r.game, r.mv) == WIN),
    ("loses", |r, _| r.outcome(&r.game, r.mv) == LOSS),
    ("holds the draw", |r, _| r.outcome(&r.game, r.mv) == Verdict::Draw),
    ("only draws", |r, _| r.outcome(&r.game, r.mv) == Verdict::Draw),
    ("as every move does", |r, _| r.every_move_loses()),
    ("is the only legal move", |r, _| r.game.legal_moves().len() == 1),
    ("no other move wins", |r, _| r.others().all(|mv| r.outcome(&r.game, mv) < WIN)),
    ("every other move loses", |r, _| r.others().all(|mv| r.outcome(&r.game, mv) == LOSS)),
    ("gives OWN an estimated _ chance", |r, words| r.is_estimate(r.asked, words[0])),
    ("the reason is too deep to see", |r, _| {
        let next = after(r.start, r.asked);
        let verdict =
            r.engine.prove(&next, Precision::Exact, &Limits::new().depth(6), silent).unwrap().verdict;
        !matches!(verdict, Verdict::Win { plies: Some(..=6) } | Verdict::Loss { plies: Some(..=6) })
    }),
    // The reply.
    ("OTHER takes the key cell MOVE", |r, words| r.answer(words[0]) && r.reply_keeps_the_result()),
    ("OTHER answers on top MOVE", |r, words| {
        cell(words[0]) == above(landing(&r.game, r.mv)) && r.answer(words[0]) && r.reply_keeps_the_result()
    }),
    ("OTHER answers MOVE", |r, words| r.answer(words[0]) && r.reply_keeps_the_result()),
    ("OTHER probably takes the key cell MOVE", |r, words| r.answer(words[0])),
    ("OTHER probably answers on top MOVE", |r, words| {
        cell(words[0]) == above(landing(&r.game, r.mv)) && r.answer(words[0])
    }),
    ("OTHER probably answers MOVE", |r, words| r.answer(words[0])),
    // What lies ahead.
    ("if OTHER blocks MOVE makes two threats at once", |r, words| {
        let blocks: Vec<_> =
            wins(&r.next(), r.own()).into_iter().filter(|mv| matches!(mv, Move::Drop(_))).collect();
        blocks.len() == 1 && finishes(&after(&r.next(), blocks[0]), words[0])
    }),
    ("if OTHER defends MOVE MOVE makes two threats at once", |r, words| {
        read(&r.next(), words[0]).is_some_and(|defence| finishes(&after(&r.next(), defence), words[1]))
    }),
    ("more threats follow as with MOVE then MOVE then MOVE until two come at once", |r, words| {
        has_chain(&r.next(), words)
    }),
    ("more threats follow as with MOVE then MOVE until two come at once", |r, words| {
        has_chain(&r.next(), words)
    }),
    ("more threats follow until two come at once", |r, _| {
        (4..20).any(|count| has_chain(&r.next(), &vec![""; count]))
    }),
    ("OWN's threat at _ in an _ row can decide the game", |r, words| {
        r.suits(words) && r.decides(cell(words[0]))
    }),
    ("OWN's threat at _ can decide the game", |r, words| r.decides(cell(words[0]))),
    ("OWN's _ _- can decide the game at _", |r, words| r.grows(words)),
    ("OWN's _ _- can decide the game at _ in an _ row", |r, words| r.grows(words) && r.suits(&words[2..])),
    ("the threat at _ can decide the game", |r, words| r.decides(cell(words[0]))),
    ("OTHER will run out of safe moves and have to drop below OWN's threat at _", |r, words| {
        completes(&r.next(), r.own(), cell(words[0])) && r.claims(&[cell(words[0])])
    }),
    ("OWN needs only CELLS for FOUR and OTHER has to fill the cells below first", |r, words| {
        let gaps: Vec<_> = words.iter().map(|word| cell(word)).collect();
        let is_line = |line: &Vec<Cell>| {
            gaps.iter().all(|gap| line.contains(gap))
                && discs(&r.next(), r.own(), line) + gaps.len() == line.len()
        };
        lines(&r.game).iter().any(is_line) && r.claims(&gaps)
    }),
    ("OTHER has no room left for FOUR", |r, _| {
        lines(&r.game).iter().all(|line| discs(&r.next(), r.own(), line) > 0)
    }),
    ("OWN can then stop every FOUR that OTHER could make", |r, _| r.outcome(&r.game, r.mv) >= Verdict::Draw),
    ("play can go round in circles with drops and pops in _ columns", |r, words| {
        r.circle().len().to_string() == words[0]
    }),
    ("play can go round in circles with drops and pops in _ CELLS", |r, words| r.circle() == words[1..]),
    // The better move.
    ("instead MOVE", |r, words| r.instead(words[0])),
    ("taking MOVE first", |r, words| words[0] == r.word() && r.instead(words[0])),
    ("keeps the win", |r, _| r.outcome(&r.game, r.mv) == WIN),
    ("gives about _", |r, words| r.is_estimate(r.mv, words[0])),
    ("wins sooner", |r, _| r.is_better_by_length(WIN)),
    ("holds out longest", |r, _| r.others().all(|mv| r.verdict(&r.game, mv, Precision::Exact) <= r.exact())),
    ("holds out longer", |r, _| r.is_better_by_length(LOSS)),
];

const WIN: Verdict = Verdict::Win { plies: None };
const LOSS: Verdict = Verdict::Loss { plies: None };

/// What the engine gave beside a sentence.
#[derive(Default)]
pub struct Evidence<'a> {
    pub values: Vec<(Move, Value)>,
    pub line: &'a [Move],
    pub threats: Vec<Threat>,
    pub claimed: Vec<Cell>,
}

struct Reading<'a> {
    engine: &'a Engine,
    start: &'a Game,
    asked: Move,
    evidence: &'a Evidence<'a>,
    /// The last move named, and the game before it.
    mv: Move,
    game: Game,
}

/// Panics unless the sentence starts with `mv` and all of it is true. Returns the phrases that it has.
pub fn check(
    engine: &Engine,
    game: &Game,
    mv: Move,
    sentence: &str,
    evidence: &Evidence,
) -> Vec<&'static str> {
    let text = sentence
        .to_lowercase()
        .replace([',', '.', ':'], "")
        .replace("popping ", "p")
        .replace("taking the draw", "draw");
    let words: Vec<_> = text.split(' ').collect();
    let context = format!("{game}, {mv}: {sentence}");
    assert_eq!(read(game, words[0]), Some(mv), "{context}");
    let mut reading = Reading { engine, start: game, asked: mv, evidence, mv, game: game.clone() };
    let (mut rest, mut found) = (&words[1..], Vec::new());
    while !rest.is_empty() {
        let fitting = PHRASES.iter().filter_map(|phrase| Some((phrase, reading.fit(phrase.0, rest)?)));
        let longest = fitting.max_by_key(|(_, (length, _))| *length);
        let ((pattern, is_true), (length, blanks)) =
            longest.unwrap_or_else(|| panic!("{rest:?} is not known in {context}"));
        assert!(is_true(&mut reading, &blanks), "{:?} is false in {context}", &rest[..length]);
        rest = &rest[length..];
        found.push(*pattern);
    }
    found
}

impl Reading<'_> {
    /// How many of the words the pattern takes, and those that fill its blanks.
    fn fit<'w>(&self, pattern: &str, words: &[&'w str]) -> Option<(usize, Vec<&'w str>)> {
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

    fn own(&self) -> Player {
        self.game.position().turn()
    }

    fn other(&self) -> Player {
        self.own().opponent()
    }

    fn next(&self) -> Game {
        after(&self.game, self.mv)
    }

    fn others(&self) -> impl Iterator<Item = Move> {
        self.game.legal_moves().filter(|&mv| mv != self.mv)
    }

    /// Goes on to the reply.
    fn answer(&mut self, word: &str) -> bool {
        self.game = self.next();
        read(&self.game, word).is_some_and(|mv| {
            self.mv = mv;
            self.evidence.line.get(1).is_none_or(|&shown| shown == mv)
        })
    }

    /// Goes back to another move in place of the first.
    fn instead(&mut self, word: &str) -> bool {
        self.game = self.start.clone();
        self.mv = read(&self.game, word).unwrap_or(self.asked);
        self.mv != self.asked
    }

    fn verdict(&self, game: &Game, mv: Move, precision: Precision) -> Verdict {
        let limits = Limits::new().nodes(NODES_TO_CONFIRM).moves([mv]);
        let verdict = self.engine.prove_each(game, precision, &limits, silent).unwrap().moves[0].1;
        assert!(verdict.is_proved(), "{game}: {mv} is not proved");
        verdict
    }

    fn outcome(&self, game: &Game, mv: Move) -> Verdict {
        match self.verdict(game, mv, Precision::Weak) {
            Verdict::Win { .. } => WIN,
            Verdict::Loss { .. } => LOSS,
            draw => draw,
        }
    }

    fn exact(&self) -> Verdict {
        self.verdict(&self.game, self.mv, Precision::Exact)
    }

    fn every_move_loses(&self) -> bool {
        self.game.legal_moves().all(|mv| self.outcome(&self.game, mv) == LOSS)
    }

    fn reply_keeps_the_result(&self) -> bool {
        matches!(
            (self.outcome(self.start, self.asked), self.outcome(&self.game, self.mv)),
            (LOSS, WIN) | (Verdict::Draw, Verdict::Draw)
        )
    }

    fn is_better_by_length(&self, outcome: Verdict) -> bool {
        [self.mv, self.asked].iter().all(|&mv| self.outcome(self.start, mv) == outcome)
            && self.exact() > self.verdict(self.start, self.asked, Precision::Exact)
    }

    fn is_estimate(&self, mv: Move, percent: &str) -> bool {
        let percent: f64 = percent.strip_suffix('%').unwrap().parse().unwrap();
        let is_near = |cp: i32| (100.0 / (1.0 + (f64::from(cp) / -100.0).exp()) - percent).abs() <= 1.0;
        self.evidence
            .values
            .iter()
            .any(|&each| matches!(each, (valued, Value::Estimate { cp, .. }) if valued == mv && is_near(cp)))
    }

    /// The last move, as a sentence names it.
    fn word(&self) -> String {
        format!("{}{}", if matches!(self.mv, Move::Pop(_)) { "p" } else { "" }, landing(&self.game, self.mv))
    }

    fn prevents(&self, word: &str) -> bool {
        let wins = winning_moves(&self.next(), 3);
        makes_double_threat(&self.game, self.other(), word)
            && !wins.iter().any(|&mv| has_double_threat(&after(&self.next(), mv)))
    }

    fn reach(&self, mv: Move) -> String {
        let is_open = |line: &&Vec<Cell>| {
            line.contains(&landing(&self.game, mv)) && discs(&self.game, self.other(), line) == 0
        };
        lines(&self.game).iter().filter(is_open).count().to_string()
    }

    fn wins_next(&self) -> bool {
        winning_moves(&self.game, 3).contains(&self.mv)
    }

    fn makes(&self, player: Player, word: &str) -> bool {
        !completes(&self.game, player, cell(word)) && completes(&self.next(), player, cell(word))
    }

    fn breaks(&self, player: Player, word: &str) -> bool {
        completes(&self.game, player, cell(word)) && !completes(&self.next(), player, cell(word))
    }

    /// Whether the row has the parity named, and the cell falls to the mover when everything else is filled first.
    fn suits(&self, words: &[&str]) -> bool {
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
    fn decides(&self, threat: Cell) -> bool {
        let Evidence { line, threats, .. } = self.evidence;
        let end = line.iter().fold(self.start.clone(), |game, &mv| after(&game, mv));
        let ends_it =
            end.status() == Status::Won(self.own()) && end.played().last().unwrap().cell == Some(threat);
        completes(&self.next(), self.own(), threat)
            && self.outcome(&self.game, self.mv) == WIN
            && (line.is_empty() || ends_it || threats.contains(&Threat::Cell(threat)))
    }

    /// Whether the line lacks two discs, one of them in the cell named, which is a threat that decides at the end of the play.
    fn grows(&self, words: &[&str]) -> bool {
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
    fn claims(&self, cells: &[Cell]) -> bool {
        let Evidence { line, claimed, .. } = self.evidence;
        let is_now = line.len() == self.next().moves().len() - self.start.moves().len();
        self.outcome(&self.game, self.mv) == WIN
            && (line.is_empty() || is_now && cells.iter().all(|cell| claimed.contains(cell)))
    }

    /// The columns that are popped in the first round of the line that comes back to a position.
    fn circle(&self) -> Vec<String> {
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
    fn is_run(&self, words: &[&str]) -> bool {
        let (next, run) = (self.next(), named_line(words));
        let is_won = |line: &Vec<Cell>| discs(&next, self.own(), line) == line.len();
        let along: Vec<_> = lines(&next)
            .into_iter()
            .filter(|line| is_won(line) && line.iter().filter(|cell| run.contains(cell)).count() > 1)
            .collect();
        along.concat().into_iter().collect::<HashSet<_>>() == run.into_iter().collect()
    }

    /// Whether the words name a line through the drop that lacks at most two discs of `player`, and has no other.
    fn is_nearly_complete(&self, game: &Game, player: Player, words: &[&str]) -> bool {
        let line = named_line(words);
        lines(game).contains(&line)
            && line.contains(&landing(&self.game, self.mv))
            && discs(game, player, &line) + 2 >= line.len()
            && discs(game, player.opponent(), &line) == 0
    }
}

fn cell(word: &str) -> Cell {
    word.parse().unwrap()
}

fn above(cell: Cell) -> Cell {
    Cell { row: cell.row + 1, ..cell }
}

fn discs(game: &Game, player: Player, cells: &[Cell]) -> usize {
    cells.iter().filter(|&&cell| game.position().disc_at(cell) == Some(player)).count()
}

/// The cells of `row a1-d1`, `column a1-a4` or `diagonal a1-d4`.
fn named_line(words: &[&str]) -> Vec<Cell> {
    let (first, last) = words[1].split_once('-').map(|(first, last)| (cell(first), cell(last))).unwrap();
    let (across, up) =
        ((last.column.index() - first.column.index()) as i32, last.row as i32 - first.row as i32);
    assert!(match words[0] {
        "row" => up == 0,
        "column" => across == 0,
        slant => slant == "diagonal" && across == up.abs(),
    });
    let column = |along: i32| {
        fourfall::Column::from_index((first.column.index() as i32 + along * across.signum()) as u8)
    };
    (0..=across.max(up))
        .map(|along| Cell { column: column(along), row: (first.row as i32 + along * up.signum()) as u32 })
        .collect()
}

/// The legal move that is written `d1`, `pd1` or `draw`.
fn read(game: &Game, word: &str) -> Option<Move> {
    game.legal_moves().find(|&mv| match mv {
        Move::Draw => word == "draw",
        Move::Drop(_) => word == landing(game, mv).to_string(),
        Move::Pop(_) => word == format!("p{}", landing(game, mv)),
    })
}

/// The game with `player` to move, whoever's turn it is.
fn with_turn(game: &Game, player: Player) -> Game {
    if game.position().turn() == player { game.clone() } else { passed(game) }
}

/// The moves with which `player` would win at once. `classic` keeps pops out of a game that was only made PopOut to pass.
fn wins_under(variant: Variant, game: &Game, player: Player) -> Vec<Move> {
    let is_allowed = |mv: &Move| variant == Variant::PopOut || matches!(mv, Move::Drop(_));
    winning_moves(&with_turn(game, player), 1).into_iter().filter(is_allowed).collect()
}

fn wins(game: &Game, player: Player) -> Vec<Move> {
    wins_under(game.variant(), game, player)
}

fn can_win(game: &Game, player: Player, word: &str) -> bool {
    read(&with_turn(game, player), word).is_some_and(|mv| wins(game, player).contains(&mv))
}

/// Whether the side that has just moved has two ways to win, or one with another right above it.
fn has_double_threat_under(variant: Variant, game: &Game) -> bool {
    let player = game.position().turn().opponent();
    match wins_under(variant, game, player)[..] {
        [only @ Move::Drop(_)] => completes(game, player, above(landing(game, only))),
        ref ways => ways.len() > 1,
    }
}

fn has_double_threat(game: &Game) -> bool {
    !game.status().is_over() && has_double_threat_under(game.variant(), game)
}

fn makes_double_threat(game: &Game, player: Player, word: &str) -> bool {
    let (variant, game) = (game.variant(), with_turn(game, player));
    read(&game, word).map(|mv| after(&game, mv)).is_some_and(|next| {
        has_double_threat_under(variant, &next) && wins_under(variant, &next, player.opponent()).is_empty()
    })
}

/// Whether the move makes a double threat that wins.
fn finishes(game: &Game, word: &str) -> bool {
    read(game, word)
        .is_some_and(|mv| has_double_threat(&after(game, mv)) && winning_moves(game, 3).contains(&mv))
}

/// Whether there is play in which the side that has just moved threatens to win now and with each of these moves, the other
/// side meets each threat, and the last is a double threat. An empty word stands for any move.
fn has_chain(game: &Game, words: &[&str]) -> bool {
    if game.status().is_over()
        || wins(game, game.position().turn().opponent()).is_empty()
        || !winning_moves(game, 1).is_empty()
    {
        return false;
    }
    let Some((word, rest)) = words.split_first() else { return has_double_threat(game) };
    let mut defended =
        game.legal_moves().map(|mv| after(game, mv)).filter(|next| winning_moves(next, 1).is_empty());
    defended.any(|next| {
        let mut attacks = next.legal_moves().filter(|&mv| word.is_empty() || read(&next, word) == Some(mv));
        attacks.any(|mv| has_chain(&after(&next, mv), rest))
    })
}
