//! Every phrase that a sentence may have, and what it claims.

use fourfall::{Cell, DrawReason, Limits, Move, Precision, Status, Verdict, silent};

use super::{
    board::*,
    reading::{LOSS, Reading, WIN},
};
use crate::games::{after, completes, landing, lines, winning_moves};

/// A phrase, and whether it is true.
///
/// `OWN` is the side that has made the last move named, `OTHER` its opponent, and `FOUR` the length of a line. `MOVE` stands
/// for a move or a threat, with or without "at" or "by", and `_` for any one word.
pub type Phrase = (&'static str, fn(&mut Reading, &[&str]) -> bool);

pub const PHRASES: &[Phrase] = &[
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
