//! Choosing the openings that give both sides a chance. All work is counted in nodes, so a seed repeats the choice.

use std::collections::BTreeMap;

use fourfall::{Engine, Game, Limits, Precision, Strategy, Value, Verdict, silent};

const HASH_MIB: usize = 16;
const PROOF_NODES: u64 = 500_000;
const ESTIMATE_NODES: u64 = 20_000;
/// Once this many more candidates are unproved than proved, a proof gets no more nodes than an estimate.
const MOST_FAILURES: i64 = 8;
/// The most even candidate is played after this many proved wins and losses without a draw among them.
const PATIENCE: u32 = 256;
/// A candidate without a proof counts as this many of those.
const UNPROVED: u32 = 32;
const MOST_KEPT: usize = 4096;

/// The proved draws among some candidates, and where those are scarce, the most even of the others.
pub struct Balanced<I> {
    candidates: I,
    engine: Engine,
    /// The candidates that are no proved draws, by how lopsided they are and then by their number.
    others: BTreeMap<(u32, u64), Game>,
    judged: u64,
    failures: i64,
}

impl<I: Iterator<Item = Game>> Balanced<I> {
    pub fn new(candidates: I) -> Self {
        let mut engine = Engine::new();
        _ = engine.set_hash(HASH_MIB);
        Self { candidates, engine, others: BTreeMap::new(), judged: 0, failures: 0 }
    }

    /// Any estimate is more even than a proved win, and a long win more than a short one.
    fn lopsidedness(&self, game: &Game, is_proved: bool) -> u32 {
        let choice = self.engine.choose(game, Strategy::Best, &Limits::new().nodes(ESTIMATE_NODES), silent);
        match choice.map(|choice| choice.value) {
            Ok(Value::Draw) => 0,
            Ok(Value::Estimate { cp, .. }) => cp.unsigned_abs() + if is_proved { u32::MAX / 2 } else { 0 },
            Ok(value) => u32::MAX - value.verdict().plies().unwrap_or(u32::MAX / 4),
            Err(_) => u32::MAX,
        }
    }
}

impl<I: Iterator<Item = Game>> Iterator for Balanced<I> {
    type Item = Game;

    fn next(&mut self) -> Option<Game> {
        let mut waited = 0;
        while waited < PATIENCE
            && let Some(game) = self.candidates.next()
        {
            let limits =
                Limits::new().nodes(if self.failures < MOST_FAILURES { PROOF_NODES } else { ESTIMATE_NODES });
            let verdict = self.engine.prove(&game, Precision::Weak, &limits, silent).ok()?.verdict;
            let is_proved = !matches!(verdict, Verdict::Unknown { .. });
            self.failures += if is_proved { -1 } else { 1 };
            if verdict == Verdict::Draw {
                return Some(game);
            }
            self.judged += 1;
            waited += if is_proved { 1 } else { UNPROVED };
            self.others.insert((self.lopsidedness(&game, is_proved), self.judged), game);
            if self.others.len() > MOST_KEPT {
                self.others.pop_last();
            }
        }
        self.others.pop_first().map(|(_, game)| game)
    }
}
