//! The referee's side of UGI: one engine process, asked for moves.

use std::time::{Duration, Instant};

use fourfall::{
    Connect, Game, Rules, Size, Variant,
    internal::{Quoted, nearest},
};

use crate::{
    clock::TimeControl,
    launch::{LaunchError, launch},
    player::EngineSpec,
    process::{MAX_LINE_BYTES, NoLine, Process},
    record::{Cause, Forfeit, Search},
    requests::{go, position, set_option},
};

/// More output than this with no answer in it is babble, not thought.
const BABBLE_BYTES: usize = 64 << 10;
const MAX_OFFERS: usize = 2048;
/// A player names one of these to say that its engine plays the match's game, though it offers no option for that.
const RULE_OPTIONS: [&str; 4] = ["Variant", "Width", "Height", "Connect"];
const FLUSH_ADVICE: &str =
    "if it did answer, it must flush each line, as print(..., flush=True) does in Python";
/// Error codes that blame a position or the machine, rather than what the referee was told to ask for.
const NO_REFUSAL: [&str; 5] = ["illegal-move", "game-over", "bad-position", "too-long", "no-memory"];

#[derive(Debug, thiserror::Error)]
pub enum EngineError {
    #[error(transparent)]
    Launch(#[from] LaunchError),
    #[error("it refuses {0}")]
    Refusal(String),
    #[error("{0}")]
    Misbehaviour(Forfeit),
}

#[derive(Clone, Copy, Debug)]
pub struct Patience {
    /// For `ugiok` and `readyok`.
    pub ready: Duration,
    /// For a move with no time control.
    pub search: Duration,
    /// By how much a time control may be overstepped.
    pub margin: Duration,
}

#[derive(Default)]
pub struct Answer {
    /// The word after `bestmove`.
    pub word: String,
    pub nodes: u64,
    pub search: Search,
}

/// An option that an engine announced.
struct Offer {
    name: String,
    /// Empty unless it lists the values that it takes.
    choices: Vec<String>,
}

pub struct Engine {
    process: Process,
    spec: EngineSpec,
    size: Size,
    patience: Patience,
    offers: Vec<Offer>,
    /// Whether it has answered a `go`, and so has accepted all that it will be asked.
    has_searched: bool,
    /// Whether it has given a move that nobody had asked for.
    pub has_strayed: bool,
}

impl Engine {
    pub fn start(spec: &EngineSpec, rules: Rules, patience: Patience) -> Result<Self, EngineError> {
        let (process, offers, size) = (launch(spec)?, Vec::new(), rules.size());
        let mut engine = Self {
            process,
            spec: spec.clone(),
            size,
            patience,
            offers,
            has_searched: false,
            has_strayed: false,
        };

        let mut offers = Vec::new();
        engine.process.send("ugi\n".into());
        engine.expect("ugiok", Instant::now(), patience.ready, |line| {
            offers.extend(Offer::parse(line).filter(|_| offers.len() < MAX_OFFERS));
        })?;
        engine.offers = offers;
        spec.options.iter().try_for_each(|(name, _)| engine.check_offered(name))?;
        let mut commands = engine.rule("Variant", rules.variant(), Variant::Classic)?;
        commands += &engine.rule("Width", size.columns(), Size::STANDARD.columns())?;
        commands += &engine.rule("Height", size.rows(), Size::STANDARD.rows())?;
        commands += &engine.rule("Connect", rules.connect(), Connect::FOUR)?;
        commands.extend(spec.options.iter().map(|(name, value)| set_option(name, value)));
        engine.prepare(commands)?;
        Ok(engine)
    }

    /// The seed is set anew for each game, so that no game depends on those that the process played before.
    pub fn new_game(&mut self, seed: u32) -> Result<(), EngineError> {
        let seed = match self.own_option("Seed") {
            Some(chosen) => set_option("Seed", chosen),
            None if self.offer("Seed").is_some() => set_option("Seed", &seed.to_string()),
            None => String::new(),
        };
        self.prepare(seed + "uginewgame\n")
    }

    /// Asks for a move. `time` is what this engine has left, and `rival_time` what its opponent has.
    pub fn search(
        &mut self,
        game: &Game,
        time: Option<TimeControl>,
        rival_time: Option<TimeControl>,
    ) -> Result<Answer, EngineError> {
        let position = position(game, self.size, self.spec.notation);
        let go = go(&self.spec, game.position().turn(), time, rival_time);
        let patience = match time {
            Some(TimeControl::PerMove(left)) => left.saturating_add(self.patience.margin),
            Some(TimeControl::Clock(clock)) => clock.left.saturating_add(self.patience.margin),
            None => self.patience.search,
        };
        let (start, mut found) = (Instant::now(), Answer::default());
        // All that comes before `readyok` is left over from earlier requests, and so cannot answer this one.
        self.process.send(format!("{position}isready\n{go}"));
        let answer = self
            .expect("readyok", start, patience, |_| {})
            .and_then(|_| self.expect("bestmove", start, patience, |line| found.take_info(line)));
        let rest = match answer {
            Err(EngineError::Misbehaviour(forfeit)) if forfeit.cause == Cause::Hang && time.is_some() => {
                Err(EngineError::Misbehaviour(Forfeit { cause: Cause::Time, ..forfeit }))
            }
            answer => answer,
        }?;
        self.has_searched = true;
        found.search.time_us = start.elapsed().as_micros() as u64;
        Ok(Answer { word: rest.into_iter().next().unwrap_or_default(), ..found })
    }

    /// Asks fourfall for a move, and the sentence that explains it.
    pub fn hint(&mut self, game: &Game) -> Result<(String, String), EngineError> {
        self.process.send(position(game, self.size, None) + "hint movetime 500\n");
        match &self.expect("ok", Instant::now(), self.patience.ready, |_| {})?[..] {
            [_hint, mv, _reason, sentence @ ..] => Ok((mv.clone(), sentence.join(" "))),
            _ => Err(EngineError::Refusal("to give one".into())),
        }
    }

    /// Kills the engine for an offence.
    pub fn condemn(&mut self, cause: Cause, detail: String) -> EngineError {
        EngineError::Misbehaviour(Forfeit { cause, detail, stderr: self.process.kill_for_tail() })
    }

    fn offer(&self, name: &str) -> Option<&Offer> {
        self.offers.iter().find(|offer| offer.name.eq_ignore_ascii_case(name))
    }

    /// An engine may silently ignore an option that it lacks, and the match would then test nothing.
    fn check_offered(&self, name: &str) -> Result<(), EngineError> {
        if self.offer(name).is_some() || RULE_OPTIONS.iter().any(|rule| rule.eq_ignore_ascii_case(name)) {
            return Ok(());
        }
        let meant = nearest(name, self.offers.iter().map(|offer| offer.name.as_str()));
        let advice = meant.map_or(String::new(), |meant| format!("; did you mean {meant}?"));
        Err(EngineError::Refusal(format!(
            "the option {}, which it does not offer{advice}",
            Quoted::new(name)
        )))
    }

    fn own_option(&self, name: &str) -> Option<&str> {
        self.spec
            .options
            .iter()
            .find(|(own, _)| own.eq_ignore_ascii_case(name))
            .map(|(_, value)| value.as_str())
    }

    /// The command that sets a rule, if one is needed. An engine with no option for it is taken to know the
    /// usual value alone, unless its player names the option.
    fn rule<T: PartialEq + ToString>(&self, name: &str, value: T, usual: T) -> Result<String, EngineError> {
        let text = value.to_string();
        let refusal = |why: String| Err(EngineError::Refusal(format!("{name} {text}: {why}")));
        match (self.own_option(name), self.offer(name)) {
            (Some(own), _) if own.eq_ignore_ascii_case(&text) => Ok(String::new()),
            (Some(_), _) => {
                refusal(format!("its option.{name} differs; use --variant, --size and --connect"))
            }
            (None, Some(offer)) if offer.takes(&text) => Ok(set_option(name, &text)),
            (None, _) if value == usual => Ok(String::new()),
            (None, _) => refusal(format!("it does not offer that; to insist, add option.{name}={text}")),
        }
    }

    fn prepare(&mut self, commands: String) -> Result<(), EngineError> {
        self.process.send(commands + "isready\n");
        self.expect("readyok", Instant::now(), self.patience.ready, |_| {}).map(drop)
    }

    /// Waits for a line that starts with `keyword`, and returns its other words. Other lines go to `other_line`.
    fn expect(
        &mut self,
        keyword: &str,
        start: Instant,
        patience: Duration,
        mut other_line: impl FnMut(&str),
    ) -> Result<Vec<String>, EngineError> {
        let (mut bytes, mut last) = (0, Vec::new());
        let silence = loop {
            let left = patience.checked_sub(start.elapsed()).ok_or(NoLine::Deadline);
            match left.and_then(|left| self.process.receive(left)) {
                Ok(line) => last = line,
                Err(silence) => break silence,
            }
            bytes += last.len();
            let line = String::from_utf8_lossy(&last);
            let mut words = line.trim_start_matches('\u{feff}').split_whitespace();
            match (words.next().unwrap_or_default(), words.clone().next().unwrap_or_default()) {
                (first, _) if first.eq_ignore_ascii_case(keyword) => {
                    if str::from_utf8(&last).is_err() {
                        return Err(
                            self.condemn(Cause::InvalidUtf8, format!("it said {}", Quoted::new(line.trim())))
                        );
                    }
                    return Ok(words.map(str::to_owned).collect());
                }
                (first, _) if first.eq_ignore_ascii_case("bestmove") => self.has_strayed = true,
                ("error", code)
                    if keyword != "ugiok" && !self.has_searched && !NO_REFUSAL.contains(&code) =>
                {
                    return Err(EngineError::Refusal(format!("a setting: {}", line.trim())));
                }
                ("error", "no-memory") => log::warn!("an engine is short of memory, and plays with less"),
                _ => other_line(&line),
            }
        };
        let (cause, detail) = diagnose(&silence, keyword, patience, bytes, &last);
        Err(self.condemn(cause, detail))
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.process.dismiss("quit\n");
    }
}

/// Why `keyword` never came, after `bytes` bytes of other output that ended with the line `last`.
fn diagnose(
    silence: &NoLine,
    keyword: &str,
    patience: Duration,
    bytes: usize,
    last: &[u8],
) -> (Cause, String) {
    let late = format!("no {keyword} within {} ms", patience.as_millis());
    let last_line = Quoted::new(String::from_utf8_lossy(last).trim());
    match silence {
        NoLine::Ended(Some(status)) => (Cause::Crash, format!("it ended before {keyword} ({status})")),
        NoLine::Ended(None) => (Cause::ClosedOutput, format!("its output ended before {keyword}")),
        NoLine::TooLong => (Cause::Babble, format!("a line of more than {MAX_LINE_BYTES} bytes")),
        NoLine::Deadline if bytes > BABBLE_BYTES => {
            (Cause::Babble, format!("{late}, only lines like {last_line}"))
        }
        NoLine::Deadline if str::from_utf8(last).is_err() => {
            (Cause::InvalidUtf8, format!("{late}, only {last_line}"))
        }
        NoLine::Deadline if bytes == 0 => (Cause::Hang, format!("{late}; {FLUSH_ADVICE}")),
        NoLine::Deadline => (
            Cause::Hang,
            format!(
                "{late}, after {last_line}; the answer must start with the word {keyword}, and {FLUSH_ADVICE}"
            ),
        ),
    }
}

impl Offer {
    /// Reads a line such as `option name Variant type combo default classic var classic var popout`.
    fn parse(line: &str) -> Option<Self> {
        let words: Vec<_> = line.split_whitespace().collect();
        let name = words.strip_prefix(&["option", "name"])?.split(|&word| word == "type").next()?.join(" ");
        let choices = words.windows(2).filter(|pair| pair[0] == "var").map(|pair| pair[1].to_owned());
        Some(Self { name, choices: choices.collect() })
    }

    fn takes(&self, value: &str) -> bool {
        self.choices.is_empty() || self.choices.iter().any(|choice| choice.eq_ignore_ascii_case(value))
    }
}

impl Answer {
    /// Takes the figures of a line such as `info depth 8 score cp 45 nodes 5120`.
    fn take_info(&mut self, line: &str) {
        let words = line.strip_prefix("info ").unwrap_or_default().split_whitespace();
        let words: Vec<_> = words.take_while(|&word| word != "string").collect();
        let after = |name| words.iter().position(|&word| word == name).and_then(|index| words.get(index + 1));
        self.nodes = after("nodes").and_then(|count| count.parse().ok()).unwrap_or(self.nodes);
        // The other lines of a search for several moves are not about the best one.
        if after("multipv").is_none_or(|&rank| rank == "1") {
            self.search.depth = after("depth").and_then(|depth| depth.parse().ok()).or(self.search.depth);
            let score = |unit| Some(format!("{unit} {}", after(unit)?.parse::<i64>().ok()?));
            self.search.score = score("cp").or_else(|| score("mate")).or(self.search.score.take());
        }
    }
}
