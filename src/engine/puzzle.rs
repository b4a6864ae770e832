//! Positions with one winning move, taken from games between weak levels.

use std::{ops::ControlFlow, sync::atomic::Ordering::Relaxed};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    Engine, EngineError, Event, Limits,
    generate::{Play, Playout},
    limits::Effort,
    run::Run,
};
use crate::{
    game::{Game, Move, Rules},
    search::{Level, MAX_DEPTH},
    solver::{Precision, ProofRequest},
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
        let longest = if variant.has_pops() { MAX_DEPTH } else { size.cells() };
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
        let mut playout = Playout::new(Play::Careful, series ^ self.puzzles.fetch_add(1, Relaxed));
        // Games of three in a row are mostly decided by then.
        let fewest_moves = if rules.connect().get() == 3 { 2 } else { FEWEST_MOVES };
        let fewest_moves = fewest_moves.min(size.cells().saturating_sub(plies + 4) as usize);
        let (players, mut puzzle) = (&mut Engine::new(), None);
        while puzzle.is_none() && !run.is_spent() {
            playout.between_levels(empty.clone(), &Level::CASUAL, players, |game| {
                run.nodes += 1;
                run.reporter.working(run.nodes);
                // A proof that was cut short may have passed over the puzzle that the seed stands for.
                if game.moves().len() >= fewest_moves && is_puzzle(run, game, plies) && !run.is_spent() {
                    puzzle = Some(game.clone());
                }
                puzzle.is_none() && !run.is_spent()
            });
        }
        puzzle.ok_or(EngineError::NoPuzzle(plies))
    }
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
            !matches!(run.prove_move(game, other, &request), Verdict::Win { .. })
        })
}
