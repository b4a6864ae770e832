//! One game: asking the players in turn, keeping their clocks, and judging by the referee's own rules.

use std::{
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use fourfall::{Game, Move, Player, internal::Quoted};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use crate::{
    error::Stop,
    human::{self, Input},
    output,
    player::{EngineSpec, Kind, TimeControl},
    record::{Cause, Effort, Forfeit, GameRecord, Reason, Seat, Settings, judge, move_list, start_fen},
    ugi::{Engine, EngineError, Patience},
};

/// What all games of a run share.
pub struct Conditions {
    pub settings: Settings,
    pub kinds: [Kind; 2],
    pub names: [String; 2],
    pub shows_boards: bool,
    /// The pause after a board that a computer's move made.
    pub delay: Duration,
}

/// One game to play.
pub struct Fixture {
    pub number: u32,
    pub opening: Game,
    pub seed: u64,
}

/// A place where games are played one after another, by engine processes that stay from game to game.
pub struct Table {
    conditions: Arc<Conditions>,
    engines: [Option<Engine>; 2],
}

/// Why the moves stop before the board has decided.
enum Break {
    Forfeit(Player, Forfeit),
    Stop(Stop),
}

impl From<Stop> for Break {
    fn from(stop: Stop) -> Self {
        Self::Stop(stop)
    }
}

/// A game in progress. Its arrays go by seat.
struct Play<'a> {
    conditions: &'a Conditions,
    engines: &'a mut [Option<Engine>; 2],
    number: u32,
    game: Game,
    opening: usize,
    random: Xoshiro256PlusPlus,
    clocks: [Option<TimeControl>; 2],
    effort: [Effort; 2],
}

impl Conditions {
    fn start_engine(&self, spec: &EngineSpec) -> Result<Engine, EngineError> {
        let Settings { variant, size, timeout_ms, time_margin_ms, .. } = self.settings;
        let patience = Patience {
            ready: Duration::from_millis(timeout_ms.unwrap_or(10_000)),
            search: Duration::from_millis(timeout_ms.unwrap_or(60_000)),
            margin: Duration::from_millis(time_margin_ms),
        };
        Engine::start(spec, variant, size, patience)
    }

    fn unfit(&self, seat: Seat, error: EngineError) -> Stop {
        Stop::Engine { name: self.names[seat.index()].clone(), error }
    }
}

impl Table {
    pub fn new(conditions: Arc<Conditions>) -> Self {
        Self { conditions, engines: [None, None] }
    }

    pub fn play(&mut self, Fixture { number, opening, seed }: Fixture) -> Result<GameRecord, Stop> {
        let conditions = &*self.conditions;
        let mut clocks = [None; 2];
        for seat in Seat::BOTH {
            let Kind::Engine(spec) = &conditions.kinds[seat.index()] else { continue };
            clocks[seat.index()] = spec.time;
            if let slot @ None = &mut self.engines[seat.index()] {
                *slot = Some(conditions.start_engine(spec).map_err(|error| conditions.unfit(seat, error))?);
            }
        }
        let play = Play {
            conditions,
            engines: &mut self.engines,
            number,
            opening: opening.played().len(),
            game: opening,
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
            clocks,
            effort: Default::default(),
        };
        play.finish()
    }
}

impl Play<'_> {
    fn finish(mut self) -> Result<GameRecord, Stop> {
        let mut step = self.begin();
        let ((result, reason), forfeit) = loop {
            match (step, judge(&self.game, self.conditions.settings.max_moves)) {
                (Err(Break::Stop(stop)), _) => return Err(stop),
                (_, Some(ending)) => break (ending, None),
                (Err(Break::Forfeit(loser, forfeit)), None) => {
                    break ((loser.opponent().into(), Reason::Forfeit), Some(forfeit));
                }
                (Ok(()), None) => step = self.take_turn(),
            }
        };
        Ok(GameRecord {
            game: self.number,
            red: self.seat(Player::Red),
            fen: start_fen(&self.game, self.conditions.settings.size),
            moves: move_list(&self.game),
            opening: self.opening,
            result,
            reason,
            forfeit,
            effort: self.effort,
        })
    }

    fn begin(&mut self) -> Result<(), Break> {
        for colour in [Player::Red, Player::Black] {
            // From 1, since 0 asks for a fresh seed; within 31 bits, which any engine's options hold.
            let seed = self.random.random_range(1..1 << 31);
            if let Some(engine) = &mut self.engines[self.seat(colour).index()] {
                engine.new_game(seed).map_err(|error| self.blame(colour, error))?;
            }
        }
        let name = |colour| &self.conditions.names[self.seat(colour).index()];
        self.show(|| {
            format!("Game {}: {} is red, {} is black", self.number, name(Player::Red), name(Player::Black))
        })
    }

    fn take_turn(&mut self) -> Result<(), Break> {
        let colour = self.game.position().turn();
        let seat = self.seat(colour);
        let start = Instant::now();
        let mut nodes = 0;
        match self.conditions.kinds[seat.index()] {
            Kind::Engine(_) => nodes = self.engine_turn(seat).map_err(|error| self.blame(colour, error))?,
            Kind::Random => {
                let moves: Vec<_> = self.game.legal_moves().collect();
                _ = moves.choose(&mut self.random).map(|&mv| self.game.play(mv));
            }
            Kind::Human => {
                if let Some(count) = self.human_turn(colour)? {
                    return self.show(|| format!("{colour} takes back {count}"));
                }
            }
        }
        self.effort[seat.index()] += Effort { moves: 1, nodes, time_us: start.elapsed().as_micros() as u64 };
        self.show(|| self.game.moves().last().map(|mv| format!("{colour} plays {mv}")).unwrap_or_default())?;
        if self.conditions.shows_boards && !self.is_human(colour) {
            thread::sleep(self.conditions.delay);
        }
        Ok(())
    }

    /// Plays the engine's move, and returns how many nodes it searched.
    fn engine_turn(&mut self, seat: Seat) -> Result<u64, EngineError> {
        let own = seat.index();
        let Some(engine) = &mut self.engines[own] else { unreachable!("a table starts its engines first") };
        let answer = engine.search(&self.game, self.clocks[own], self.clocks[1 - own])?;
        if let Some(TimeControl::Clock { left, increment }) = &mut self.clocks[own] {
            *left = left.saturating_sub(answer.time).saturating_add(*increment);
        }
        let played =
            one_move(&answer.word, &self.game).and_then(|mv| self.game.play(mv).map_err(|e| e.to_string()));
        match played {
            Ok(()) => Ok(answer.nodes),
            Err(why) => {
                Err(engine.condemn(Cause::IllegalMove, format!("{}: {why}", Quoted::new(&answer.word))))
            }
        }
    }

    /// Plays the human's move, or returns how many moves were taken back instead.
    fn human_turn(&mut self, colour: Player) -> Result<Option<usize>, Stop> {
        loop {
            match human::ask(&self.game)? {
                Input::Play(mv) => match self.game.play(mv) {
                    Ok(()) => return Ok(None),
                    Err(error) => output::say(format!("{error}; try again"))?,
                },
                Input::Undo(count) => {
                    let count = count.unwrap_or(if self.is_human(colour.opponent()) { 1 } else { 2 });
                    let available = self.game.moves().len() - self.opening;
                    if count <= available && self.game.undo(count).is_ok() {
                        return Ok(Some(count));
                    }
                    output::say(match available {
                        0 => "there is no move to take back".to_owned(),
                        _ => format!("cannot take back {count}, with {available} played"),
                    })?;
                }
                Input::Hint => output::say(self.hint().unwrap_or_else(|error| format!("no hint: {error}")))?,
                Input::Help => human::help()?,
                Input::Quit => return Err(Stop::Quit),
            }
        }
    }

    fn hint(&self) -> Result<String, EngineError> {
        let spec = EngineSpec { search: vec![("movetime".into(), "500".into())], ..EngineSpec::default() };
        let answer = self.conditions.start_engine(&spec)?.search(&self.game, None, None)?;
        Ok(format!("hint: {}", answer.word))
    }

    /// Misbehaviour costs the game and the process; any other failure ends the run.
    fn blame(&mut self, colour: Player, error: EngineError) -> Break {
        let seat = self.seat(colour);
        self.engines[seat.index()] = None;
        match error {
            EngineError::Misbehaviour(forfeit) => Break::Forfeit(colour, forfeit),
            error => self.conditions.unfit(seat, error).into(),
        }
    }

    fn show(&self, caption: impl FnOnce() -> String) -> Result<(), Break> {
        if self.conditions.shows_boards {
            output::board(&caption(), &self.game)?;
        }
        Ok(())
    }

    fn seat(&self, colour: Player) -> Seat {
        Seat::playing(colour, self.number)
    }

    fn is_human(&self, colour: Player) -> bool {
        self.conditions.kinds[self.seat(colour).index()] == Kind::Human
    }
}

fn one_move(word: &str, game: &Game) -> Result<Move, String> {
    match Move::parse_list(word, game.size()).as_deref() {
        Ok(&[mv]) => Ok(mv),
        _ => Err("that is not a move on this board".into()),
    }
}
