//! One game: asking the players in turn, keeping their clocks, and judging.

use std::{
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

use fourfall::internal::lock;
use fourfall::{
    Game, Move, Player,
    internal::{Quoted, terminal::words},
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use crate::{
    clock::TimeControl,
    commentary::{self, Commentary},
    conditions::Conditions,
    error::Stop,
    human::{self, Input},
    output,
    player::{EngineSpec, Kind},
    record::{
        Cause, Finished, Forfeit, GameRecord, Reason, Search, SearchTotals, judge, move_list, start_fen,
    },
    schedule::Fixture,
    settings::Slot,
    ugi::{Answer, Engine, EngineError},
};

/// With more players than this, a runner keeps only the engines of its present game.
const MAX_KEPT_PLAYERS: usize = 8;
const STRAYS: &str = "says bestmove when no move is asked for; only its first after each go counts";
const SPELLS: &str = "answers in letters, but is sent columns as digits; if it reads only letters, add notation=letters to its words, or else notation=digits";

/// Plays games one after another, with engine processes that stay from game to game.
pub struct GameRunner {
    conditions: Arc<Conditions>,
    /// By player.
    engines: Vec<Option<Engine>>,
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
    engines: &'a mut [Option<Engine>],
    /// `None` if no boards are shown.
    commentary: Option<Commentary<'a>>,
    number: u32,
    slot: Slot,
    game: Game,
    opening: usize,
    random: Xoshiro256PlusPlus,
    clocks: [Option<TimeControl>; 2],
    effort: [SearchTotals; 2],
    /// Of the last moves.
    searches: Vec<Search>,
}

impl GameRunner {
    pub fn new(conditions: Arc<Conditions>) -> Self {
        Self { engines: conditions.players.iter().map(|_| None).collect(), conditions }
    }

    pub fn play(&mut self, Fixture { number, slot, game, opening, seed }: Fixture) -> Result<Finished, Stop> {
        let conditions = &*self.conditions;
        let spec = |player: usize| conditions.players[player].kind.engine();
        for (player, engine) in self.engines.iter_mut().enumerate() {
            let is_wanted = conditions.players.len() <= MAX_KEPT_PLAYERS || slot.pairing.0.contains(&player);
            match spec(player).filter(|_| is_wanted) {
                Some(_) if engine.is_some() => {}
                Some(spec) => {
                    *engine =
                        Some(conditions.start_engine(spec).map_err(|error| conditions.unfit(player, error))?)
                }
                None => *engine = None,
            }
        }
        let play = Play {
            conditions,
            engines: &mut self.engines,
            commentary: conditions.shows_boards.then_some(Commentary { names: &conditions.names, slot }),
            number,
            slot,
            game,
            opening,
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
            clocks: slot.pairing.0.map(|player| spec(player)?.time),
            effort: Default::default(),
            searches: Vec::new(),
        };
        play.finish()
    }
}

impl Play<'_> {
    fn finish(mut self) -> Result<Finished, Stop> {
        let settings = &self.conditions.settings;
        let mut step = self.begin();
        let ((result, reason), forfeit) = loop {
            match (step, judge(&self.game, settings.max_moves)) {
                (Err(Break::Stop(stop)), _) => return Err(stop),
                (_, Some(ending)) => break (ending, None),
                (Err(Break::Forfeit(loser, forfeit)), None) => {
                    break ((loser.opponent().into(), Reason::Forfeit), Some(forfeit));
                }
                (Ok(()), None) => step = self.take_turn(),
            }
        };
        *lock(&self.conditions.continuation) = None;
        let record = GameRecord {
            game: self.number,
            players: settings.is_tournament().then_some(self.slot.pairing),
            red: self.slot.red,
            fen: start_fen(&self.game, settings.size),
            moves: move_list(&self.game),
            opening: self.opening,
            result,
            reason,
            forfeit,
            effort: self.effort,
            searches: self.searches,
        };
        Ok(Finished { record, slot: self.slot, game: self.game })
    }

    fn begin(&mut self) -> Result<(), Break> {
        for colour in [Player::Red, Player::Black] {
            // From 1, since 0 asks for a fresh seed; within 31 bits, which any engine's options hold.
            let seed = self.random.random_range(1..1 << 31);
            if let Some(engine) = &mut self.engines[self.slot.player(colour)] {
                engine.new_game(seed).map_err(|error| self.blame(colour, error))?;
            }
        }
        Ok(self.tell(|commentary| commentary.begin(self.number, &self.game))?)
    }

    fn take_turn(&mut self) -> Result<(), Break> {
        if self.conditions.is_friendly() {
            let players = [Player::Red, Player::Black]
                .map(|colour| &*self.conditions.players[self.slot.player(colour)].text);
            let has_moves = self.game.moves().len() > 0;
            *lock(&self.conditions.continuation) =
                has_moves.then(|| commentary::continuation(&self.game, players));
        }
        let colour = self.game.position().turn();
        let start = Instant::now();
        let mut answer = Answer::default();
        match self.kind(colour) {
            Kind::Engine(_) => {
                answer = self.engine_turn(colour).map_err(|error| self.blame(colour, error))?
            }
            Kind::Random => {
                let moves: Vec<_> = self.game.legal_moves().collect();
                _ = moves.choose(&mut self.random).map(|&mv| self.game.play(mv));
            }
            Kind::Human => {
                if let Some(count) = self.human_turn(colour)? {
                    self.searches.truncate(self.searches.len().saturating_sub(count));
                    return Ok(self.tell(|commentary| commentary.took_back(&self.game, colour, count))?);
                }
            }
        }
        let search = Search { time_us: start.elapsed().as_micros() as u64, ..answer.search };
        self.effort[self.slot.seat(colour).index()] +=
            SearchTotals { moves: 1, nodes: answer.nodes, time_us: search.time_us };
        let awaits_answer = self.is_human(colour) && !self.is_human(colour.opponent());
        self.tell(|commentary| commentary.moved(&self.game, awaits_answer))?;
        if self.conditions.shows_searches {
            commentary::searched(&search)?;
        }
        self.searches.push(search);
        if self.commentary.is_some() && !self.is_human(colour) {
            thread::sleep(self.conditions.delay);
        }
        Ok(())
    }

    /// Plays the engine's move.
    fn engine_turn(&mut self, colour: Player) -> Result<Answer, EngineError> {
        let (player, own) = (self.slot.player(colour), self.slot.seat(colour).index());
        let has_notation = self.kind(colour).engine().is_some_and(|spec| spec.notation.is_some());
        let Some(engine) = &mut self.engines[player] else {
            unreachable!("a runner starts its engines first")
        };
        let answer = engine.search(&self.game, self.clocks[own], self.clocks[1 - own])?;
        if let Some(TimeControl::Clock(clock)) = &mut self.clocks[own] {
            clock.press(Duration::from_micros(answer.search.time_us));
        }
        if engine.has_strayed {
            self.conditions.warn_once(player, STRAYS);
        }
        let mv = one_move(&answer.word, &self.game);
        if !has_notation
            && mv.as_ref().is_ok_and(|&mv| mv != Move::Draw)
            && !answer.word.contains(char::is_numeric)
        {
            self.conditions.warn_once(player, SPELLS);
        }
        match mv.and_then(|mv| self.game.play(mv).map_err(|error| error.to_string())) {
            Ok(()) => Ok(answer),
            Err(why) => {
                Err(engine.condemn(Cause::IllegalMove, format!("{}: {why}", Quoted::new(&answer.word))))
            }
        }
    }

    /// Plays the human's move, or returns how many moves were taken back instead.
    fn human_turn(&mut self, colour: Player) -> Result<Option<usize>, Stop> {
        if output::is_interactive() {
            self.tell(|commentary| commentary.invite(&self.game))?;
        }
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
                        _ if output::is_interactive() => {
                            format!("cannot take back {}, with {available} played", words::moves(count))
                        }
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
        let (mv, sentence) = self.conditions.start_engine(&EngineSpec::default())?.hint(&self.game)?;
        Ok(if output::is_interactive() { words::hint(&mv, &sentence) } else { format!("hint: {mv}") })
    }

    /// Misbehaviour costs the game and the process; any other failure ends the run.
    fn blame(&mut self, colour: Player, error: EngineError) -> Break {
        let player = self.slot.player(colour);
        self.engines[player] = None;
        match error {
            EngineError::Misbehaviour(forfeit) => Break::Forfeit(colour, forfeit),
            error => self.conditions.unfit(player, error).into(),
        }
    }

    fn tell(&self, what: impl FnOnce(Commentary) -> Result<(), Stop>) -> Result<(), Stop> {
        self.commentary.map_or(Ok(()), what)
    }

    fn kind(&self, colour: Player) -> &Kind {
        &self.conditions.players[self.slot.player(colour)].kind
    }

    fn is_human(&self, colour: Player) -> bool {
        *self.kind(colour) == Kind::Human
    }
}

fn one_move(word: &str, game: &Game) -> Result<Move, String> {
    match Move::parse_list(word, game.size()).as_deref() {
        Ok(&[mv]) => Ok(mv),
        _ if word == "0" => Err("that is not a move on this board, whose columns count from 1".into()),
        _ => Err("that is not a move on this board".into()),
    }
}
