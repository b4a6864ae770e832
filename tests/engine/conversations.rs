//! Long random conversations, valid and not.

use std::{thread, time::Duration};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::harness::Conversation;

const SILENT: [&str; 6] = ["uginewgame", "ucinewgame", "position", "setoption", "stop", "debug"];
const FINAL: [&str; 7] = ["ok", "error", "ugiok", "uciok", "readyok", "response", "bestmove"];
/// Each of these may last for ever, so `stop` follows it.
const SEARCHES: [&str; 9] = ["go", "play", "solve", "analyze", "perft", "hint", "why", "review", "puzzle"];

/// Commands in which `{}` stands for a random argument of the kind named.
const TEMPLATES: &[&str] = &[
    "{move}",
    "{move}",
    "{move}",
    "move {move} {move} {move}",
    "move {move} {move} {move} {move} {move}",
    "pop {n}",
    "undo",
    "undo {n}",
    "redo",
    "redo {n}",
    "show",
    "status",
    "legal",
    "history",
    "fen",
    "eval heuristic lines",
    "help {word}",
    "newgame {rules}",
    "uginewgame",
    "ugi",
    "isready",
    "query result",
    "query gameover",
    "position startpos moves {move} {move}",
    "position fen bbr1/rrbb/bbrr/rrbb r moves {move}",
    "setoption name Width value {n}",
    "setoption name Threads value {n}",
    "setoption name {word} value {word}",
    "go {limit}",
    "play {limit}",
    "play level {n}",
    "solve {limit}",
    "solve weak",
    "analyze {limit}",
    "analyze searchmoves {move} {move}",
    "go searchmoves {move} {limit}",
    "setoption name MultiPV value {n}",
    "hint {limit}",
    "why {move} {limit}",
    "review {limit}",
    "puzzle plies {n}",
    "threats",
    "goto {n}",
    "load {move} {move} {move}",
    "debug on",
    "stop",
    "perft {n}",
    "{word} {word} {word}",
];

struct Chatter(Xoshiro256PlusPlus);

impl Chatter {
    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.0.random_range(0..choices.len())]
    }

    fn expand(&mut self, template: &'static str) -> String {
        let words: Vec<_> = template.split(' ').map(|word| self.expand_word(word)).collect();
        words.join(" ")
    }

    fn expand_word(&mut self, word: &'static str) -> String {
        let choices: &[_] = match word {
            _ if self.0.random_ratio(1, 40) => &["{word}"],
            "{move}" => &["1", "2", "3", "4", "c", "d2", "7", "p1", "p2", "p3", "p4", "draw"],
            "{n}" => &["0", "1", "2", "3", "5", "9"],
            "{rules}" => {
                &["classic 7x6", "popout 7x6", "popout 4x4", "classic 4x4 first black", "popout 12x9"]
            }
            "{limit}" => &[
                "depth {n}",
                "nodes 500",
                "movetime {n}",
                "infinite",
                "p1time {n} p2time 40",
                "pruning none",
            ],
            "{word}" => {
                &["go", "move", "undo", "depth", "value", "é\0", "-1", "99999999999999999999", "4/4", ","]
            }
            _ => return word.to_owned(),
        };
        let choice = self.pick(choices);
        self.expand(choice)
    }
}

/// The final lines that come before the reply to `export`, and that reply.
fn finals_until_export(engine: &Conversation) -> (Vec<String>, String) {
    let mut finals = Vec::new();
    loop {
        let line = engine.reply();
        if line.starts_with("ok export") {
            return (finals, line);
        }
        if FINAL.contains(&line.split(' ').next().unwrap()) {
            finals.push(line);
        }
    }
}

fn converse(seed: u64) {
    let mut chatter = Chatter(Xoshiro256PlusPlus::seed_from_u64(seed));
    let mut engine = Conversation::start(&[]);
    let mut game = engine.ask("setoption name Hash value 1; export");
    for _ in 0..1000 {
        let template = chatter.pick(TEMPLATES);
        let command = chatter.expand(template);
        let keyword = command.split(' ').next().unwrap();
        engine.send(&command);
        if SEARCHES.contains(&keyword) || chatter.0.random_ratio(1, 20) {
            thread::sleep(Duration::from_micros(chatter.0.random_range(0..2000)));
            engine.send("stop");
        }
        engine.send("export");
        let (finals, export) = finals_until_export(&engine);
        let context = format!("seed {seed}, {game}, {command}: {finals:?}");
        if finals.first().is_some_and(|line| line.starts_with("error")) {
            assert_eq!(finals[1..], ["bestmove none"][..usize::from(keyword == "go")], "{context}");
            assert_eq!(export, game, "{context}");
        } else {
            assert_eq!(finals.len(), usize::from(!SILENT.contains(&keyword)), "{context}");
        }
        if let Some(mv) = finals.first().and_then(|line| line.strip_prefix("bestmove ")) {
            assert!(engine.ask("legal").split(' ').any(|legal| legal == mv), "{context}");
        }
        game = export;
    }
    engine.send("quit");
    assert!(engine.process.ending().success());
}

#[test]
fn the_conversations_use_every_command() {
    let mut engine = Conversation::start(&[]);
    engine.send("help");
    let help: Vec<_> =
        std::iter::repeat_with(|| engine.reply()).take_while(|line| line != "ok help").collect();
    let commands: Vec<_> =
        help.iter().filter_map(|line| line.strip_prefix("  ")?.split(' ').next()).collect();
    let used: Vec<_> =
        TEMPLATES.iter().filter_map(|text| text.split(' ').next()).chain(["export", "quit"]).collect();
    assert!(commands.len() > 30 && commands.iter().all(|command| used.contains(command)), "{commands:?}");
}

#[test]
fn every_command_gets_one_final_line_and_an_error_changes_nothing() {
    (1..=3).for_each(converse);
}
