//! The sums over finished games. It sees only what a record holds.

use std::{
    collections::{BTreeMap, HashSet},
    fmt,
    hash::BuildHasher,
    iter::Sum,
    ops::Add,
};

use fourfall::Player;

use crate::{
    record::{Cause, Finished, SearchTotals},
    settings::{Pairing, Seat},
    statistics::Trials,
};

#[derive(Clone, Copy, Debug, Default)]
pub struct Score {
    pub wins: u64,
    pub losses: u64,
    pub draws: u64,
}

/// The games of one pairing, counted for its first player.
#[derive(Clone, Copy, Debug, Default)]
pub struct Duel {
    pub as_red: Score,
    pub as_black: Score,
    pub trials: Trials,
}

/// How a player went about its games.
#[derive(Clone, Debug, Default)]
pub struct Conduct {
    pub effort: SearchTotals,
    pub forfeits: BTreeMap<Cause, u64>,
}

#[derive(Debug, Default)]
pub struct Tally {
    duels: BTreeMap<Pairing, Duel>,
    conduct: BTreeMap<usize, Conduct>,
    /// The half points from the last game, which count as a single game's until its pair is complete.
    last: usize,
    /// A hash for each different game.
    distinct: HashSet<u64>,
}

impl Tally {
    pub fn add(&mut self, game: &Finished) {
        let Finished { record, slot, .. } = game;
        let duel = self.duels.entry(slot.pairing).or_default();
        let score = if slot.red == Seat::First { &mut duel.as_red } else { &mut duel.as_black };
        let (count, half_points) = match game.winner().map(|winner| slot.seat(winner)) {
            Some(Seat::First) => (&mut score.wins, 2),
            Some(Seat::Second) => (&mut score.losses, 0),
            None => (&mut score.draws, 1),
        };
        *count += 1;
        if slot.ends_pair {
            duel.trials.singles[self.last] -= 1;
            duel.trials.pairs.0[self.last + half_points] += 1;
        } else {
            duel.trials.singles[half_points] += 1;
        }
        self.last = half_points;

        self.distinct.insert(self.distinct.hasher().hash_one((slot.pairing, &record.fen, &record.moves)));
        for (player, effort) in slot.pairing.0.into_iter().zip(record.effort) {
            self.conduct.entry(player).or_default().effort += effort;
        }
        if let (Some(forfeit), Some(loser)) = (&record.forfeit, game.winner().map(Player::opponent)) {
            *self
                .conduct
                .entry(slot.player(loser))
                .or_default()
                .forfeits
                .entry(forfeit.cause)
                .or_default() += 1;
        }
    }

    /// Of all games, each counted for the first of its pairing.
    pub fn score(&self) -> Score {
        self.duels.values().map(|duel| duel.as_red + duel.as_black).sum()
    }

    /// What one player has scored against another.
    pub fn score_between(&self, player: usize, rival: usize) -> Score {
        let duel = self.duel(Pairing([player.min(rival), player.max(rival)]));
        let score = duel.as_red + duel.as_black;
        if player < rival { score } else { Score { wins: score.losses, losses: score.wins, ..score } }
    }

    pub fn duel(&self, pairing: Pairing) -> Duel {
        self.duels.get(&pairing).copied().unwrap_or_default()
    }

    pub fn conduct(&self, player: usize) -> Conduct {
        self.conduct.get(&player).cloned().unwrap_or_default()
    }

    pub fn distinct_games(&self) -> usize {
        self.distinct.len()
    }
}

impl Score {
    pub fn games(self) -> u64 {
        self.wins + self.losses + self.draws
    }

    pub fn points(self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    pub fn percent(self) -> f64 {
        100.0 * self.points() / self.games().max(1) as f64
    }

    pub fn closing_line(self) -> String {
        let Self { wins, losses, draws } = self;
        let counts = format!("Games: {}, Wins: {wins}, Losses: {losses}, Draws: {draws}", self.games());
        format!("{counts}, Points: {:.1} ({:.2} %)", self.points(), self.percent())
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

impl Sum for Score {
    fn sum<I: Iterator<Item = Self>>(scores: I) -> Self {
        scores.fold(Self::default(), Self::add)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} won, {} lost, {} drawn", self.wins, self.losses, self.draws)
    }
}
