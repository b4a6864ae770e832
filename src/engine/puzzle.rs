//! Positions with one winning move, taken from games between weak levels.

use std::{ops::ControlFlow, sync::atomic::Ordering::Relaxed};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use super::{Engine, EngineError, Event, Limits, limits::Effort, run::Run};
use crate::{
    game::{Game, Move, Rules, Variant},
    search::{Level, Seed, minimax::SearchRequest},
    solver::{Precision, ProofRequest},
    sys::time::Budget,
    value::Verdict,
};

/// Earlier positions would give the same few puzzles again and again.
const FEWEST_MOVES: usize = 8;

impl Engine {
    /// A game from plausible play whose side to move wins in exactly `plies`, an odd number, with just one move. On
    /// classic 7x6 no other move wins at all. With no limit it gives up after five seconds.
    ///
    /// With a [seed](Self::set_seed), the series of puzzles is the same every time.
    ///
    /// ```
    /// use fourfall::{Engine, Limits, Precision, Rules, Verdict, silent};
    ///
    /// let (engine, limits) = (Engine::new(), Limits::new());
    /// let puzzle = engine.puzzle(Rules::default(), 5, &limits, silent)?;
    /// let solution = engine.solve(&puzzle, Precision::Exact, &limits, silent)?;
    /// assert_eq!(solution.verdict, Verdict::Win { plies: Some(5) });
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn puzzle(
        &self,
        rules: Rules,
        plies: u32,
        limits: &Limits,
        mut listener: impl FnMut(Event) -> ControlFlow<()>,
    ) -> Result<Game, EngineError> {
        let (variant, size) = (rules.variant(), rules.size());
        if !rules.has_room_for_a_line() {
            let length = rules.connect().word();
            return Err(EngineError::bad(format!(
                "no line of {length} fits a {size} board, so nobody can win; use a larger board"
            )));
        }
        let longest = if variant == Variant::Classic { size.cells() } else { SearchRequest::MAX_DEPTH };
        let longest = (longest - 1) | 1;
        if plies.is_multiple_of(2) || plies > longest {
            return Err(EngineError::bad(format!(
                "no win takes {plies} plies here; use an odd number from 1 to {longest}"
            )));
        }
        if limits.depth.is_some() {
            return Err(EngineError::bad("a puzzle sets its own depth; leave that limit out"));
        }
        limits.refuse_moves()?;
        let empty = Game::new(rules);
        let run = &mut Run::begin(self, &empty, limits, Effort::Seconds(5), &mut listener)?;
        let series = Xoshiro256PlusPlus::seed_from_u64(self.seed.number()).random::<u64>();
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(series ^ self.puzzles.fetch_add(1, Relaxed));
        while !run.is_spent() {
            // A proof that was cut short may have passed over the puzzle that the seed stands for.
            if let Some(game) =
                play_until_puzzle(run, empty.clone(), plies, random).filter(|_| !run.is_spent())
            {
                return Ok(game);
            }
        }
        Err(EngineError::NoPuzzle(plies))
    }
}

fn play_until_puzzle(
    run: &mut Run,
    mut game: Game,
    plies: u32,
    random: &mut Xoshiro256PlusPlus,
) -> Option<Game> {
    let (level, seed) = (*Level::CASUAL.choose(random)?, Seed(random.random::<u64>() | 1));
    // Games of three in a row are mostly decided by then.
    let fewest_moves = if game.rules().connect().get() == 3 { 2 } else { FEWEST_MOVES };
    let fewest_moves = fewest_moves.min(game.size().cells().saturating_sub(plies + 4) as usize);
    // A repetition would be a part of the puzzle that the board does not show.
    while !run.is_spent() && !game.status().is_over() && game.seen_twice().next().is_none() {
        if game.moves().len() >= fewest_moves && is_puzzle(run, &game, plies) {
            return Some(game);
        }
        let request = SearchRequest::new(Budget::until(run.budget.stop.clone()));
        let report = run
            .engine
            .with_searcher(|searcher| searcher.play_level(&game, level, seed, request, &mut |_| {}))?;
        run.nodes += report.nodes;
        run.reporter.working(run.nodes);
        game.play(report.best()).ok()?;
    }
    None
}

fn is_puzzle(run: &mut Run, game: &Game, plies: u32) -> bool {
    // A block needs no finding.
    let position = game.position();
    if plies > 1 && !position.immediate_threats(position.turn().opponent()).is_empty() {
        return false;
    }
    let within =
        |run: &Run| ProofRequest { depth: Some(plies), ..run.request(Precision::Exact, run.share(100)) };
    let solution = run.prove(game, &within(run));
    let (true, Some(best)) = (solution.verdict == Verdict::Win { plies: Some(plies) }, solution.best) else {
        return false;
    };
    let others: Vec<Move> = game.legal_moves().filter(|&mv| mv != best).collect();
    let is_standard = game.rules() == Rules::default();
    !others.is_empty()
        && others.into_iter().all(|other| {
            let request =
                if is_standard { run.request(Precision::Weak, run.share(100)) } else { within(run) };
            !matches!(run.prove_each(game, &[other], &request).moves[0].1, Verdict::Win { .. })
        })
}
