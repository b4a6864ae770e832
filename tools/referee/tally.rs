//! The sums over finished games, and the summary that they give. It sees only what a record holds.

use std::{
    collections::{BTreeMap, HashSet},
    fmt,
    hash::BuildHasher,
    ops::Add,
};

use fourfall::Player;

use crate::{
    record::{Cause, Effort, GameRecord, Hypotheses, Seat},
    statistics::{Decision, LLR_BOUND, Pairs},
};

/// Results for the first player.
#[derive(Clone, Copy, Debug, Default)]
pub struct Score {
    wins: u64,
    losses: u64,
    draws: u64,
}

#[derive(Debug, Default)]
pub struct Tally {
    as_red: Score,
    as_black: Score,
    pub pairs: Pairs,
    /// The half points from the first game of a pair, until the second comes.
    open_pair: Option<usize>,
    /// A hash for each different game.
    distinct: HashSet<u64>,
    effort: [Effort; 2],
    forfeits: [BTreeMap<Cause, u64>; 2],
}

impl Tally {
    pub fn add(&mut self, game: &GameRecord) {
        let starts_pair = game.red == Seat::First;
        let score = if starts_pair { &mut self.as_red } else { &mut self.as_black };
        let (count, half_points) = match game.winner().map(|winner| game.seat_of(winner)) {
            Some(Seat::First) => (&mut score.wins, 2),
            Some(Seat::Second) => (&mut score.losses, 0),
            None => (&mut score.draws, 1),
        };
        *count += 1;
        if starts_pair {
            self.open_pair = Some(half_points);
        } else if let Some(earlier) = self.open_pair.take() {
            self.pairs.0[earlier + half_points] += 1;
        }

        self.distinct.insert(self.distinct.hasher().hash_one((&game.fen, &game.moves)));
        for (sum, effort) in self.effort.iter_mut().zip(game.effort) {
            *sum += effort;
        }
        if let (Some(forfeit), Some(loser)) = (&game.forfeit, game.winner().map(Player::opponent)) {
            *self.forfeits[game.seat_of(loser).index()].entry(forfeit.cause).or_default() += 1;
        }
    }

    pub fn score(&self) -> Score {
        self.as_red + self.as_black
    }

    /// The lines that stand above the closing one.
    pub fn summary(&self, names: &[String; 2], sprt: Option<Hypotheses>) -> Vec<String> {
        let mut lines = vec![
            format!("Results for {} against {}", names[0], names[1]),
            format!("As red: {}", self.as_red),
            format!("As black: {}", self.as_black),
            format!("Distinct games: {} of {}", self.distinct.len(), self.score().games()),
        ];
        lines.extend(Seat::BOTH.map(|seat| format!("{}: {}", names[seat.index()], self.conduct(seat))));
        if let Some(estimate) = self.pairs.estimate() {
            lines.push(format!("Pairs by points, 0 to 2: {:?}", self.pairs.0));
            let (elo, margin, percent) = (estimate.elo, estimate.margin, 100.0 * estimate.superiority);
            lines.push(format!("Elo: {elo:+.2} +/- {margin:.2} (95 %), superiority {percent:.2} %"));
            if estimate.is_padded {
                lines.push(
                    "Every pair ended alike, so the Elo line counts one more won and one more lost.".into(),
                );
            }
        }
        lines.extend(sprt.map(|hypotheses| self.test(hypotheses)));
        lines
    }

    fn conduct(&self, seat: Seat) -> String {
        let Effort { moves, nodes, time_us } = self.effort[seat.index()];
        let a_move = |total: u64| total as f64 / moves.max(1) as f64;
        let causes = self.forfeits[seat.index()].iter().map(|(cause, count)| format!("{cause} {count}"));
        let causes = causes.reduce(|list, next| format!("{list}, {next}"));
        let forfeits = causes.map_or("no forfeits".to_owned(), |causes| format!("forfeits: {causes}"));
        format!("{:.0} nodes and {:.3} ms a move, {forfeits}", a_move(nodes), a_move(time_us) / 1000.0)
    }

    fn test(&self, hypotheses: Hypotheses) -> String {
        let Hypotheses { elo0, elo1 } = hypotheses;
        let ratio = self.pairs.log_likelihood_ratio(hypotheses);
        let verdict = match self.pairs.decision(hypotheses) {
            Some(Decision::Elo0) => "H0 accepted (elo0 fits better)",
            Some(Decision::Elo1) => "H1 accepted (elo1 fits better)",
            None => "undecided",
        };
        format!("SPRT elo0={elo0} elo1={elo1}: LLR {ratio:.2} (-{LLR_BOUND:.2}, {LLR_BOUND:.2}), {verdict}")
    }
}

impl Score {
    pub fn games(self) -> u64 {
        self.wins + self.losses + self.draws
    }

    pub fn closing_line(self) -> String {
        let points = self.wins as f64 + self.draws as f64 / 2.0;
        let percent = 100.0 * points / self.games().max(1) as f64;
        let Self { wins, losses, draws } = self;
        let counts = format!("Games: {}, Wins: {wins}, Losses: {losses}, Draws: {draws}", self.games());
        format!("{counts}, Points: {points:.1} ({percent:.2} %)")
    }
}

impl Add for Score {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            wins: self.wins + other.wins,
            losses: self.losses + other.losses,
            draws: self.draws + other.draws,
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} won, {} lost, {} drawn", self.wins, self.losses, self.draws)
    }
}
