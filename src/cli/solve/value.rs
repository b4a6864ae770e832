//! The numbers that stand for verdicts.

use std::fmt;

use crate::{Engine, EngineError, Game, Limits, Move, MoveVerdicts, Precision, Value, Verdict, silent};

/// A verdict as a table has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    Known(i64),
    /// A limit came first.
    Unknown,
    /// The expected points of what is unknown, in thousandths.
    Estimate(u16),
    Illegal,
}

impl Label {
    pub fn of(verdict: Verdict, precision: Precision, game: &Game) -> Self {
        let number = match (verdict, precision) {
            (Verdict::Win { .. }, Precision::Weak) => Some(1),
            (Verdict::Loss { .. }, Precision::Weak) => Some(-1),
            _ => verdict.score(game.position()).map(i64::from),
        };
        number.map_or(Self::Unknown, Self::Known)
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Known(number) => number.fmt(f),
            Self::Unknown => f.write_str("?"),
            Self::Estimate(points) => write!(f, "{}%", (points + 5) / 10),
            Self::Illegal => f.write_str("-"),
        }
    }
}

/// What was found for one position. It displays as the values to print.
#[derive(Clone, Debug)]
pub struct Values {
    /// The position's value.
    pub whole: Label,
    /// In an analysis, that of each of the listed moves, and of `draw` where it is legal.
    pub moves: Vec<(Move, Label)>,
    pub nodes: u64,
}

impl Values {
    pub fn of_moves(proofs: &MoveVerdicts, precision: Precision, game: &Game) -> Self {
        let verdicts = &proofs.moves;
        let draw = game.legal_moves().filter(|&mv| mv == Move::Draw);
        let value = |&(_, verdict): &(Move, Verdict)| Label::of(verdict, precision, game);
        let value_of = |mv| verdicts.iter().find(|(legal, _)| *legal == mv).map_or(Label::Illegal, value);
        let is_settled = verdicts.iter().all(|judged| value(judged) != Label::Unknown);
        let best = verdicts.iter().max_by_key(|(_, verdict)| verdict);
        Self {
            whole: best.filter(|_| is_settled).map_or(Label::Unknown, value),
            moves: game.rules().listed_moves().chain(draw).map(|mv| (mv, value_of(mv))).collect(),
            nodes: proofs.nodes,
        }
    }

    /// Searches what is unknown, and puts its expected points in its place.
    pub fn estimate(&mut self, engine: &Engine, game: &Game, limits: Limits) -> Result<(), EngineError> {
        if self.whole != Label::Unknown {
            return Ok(());
        }
        let open = self.moves.iter().filter(|(_, label)| *label == Label::Unknown).map(|&(mv, _)| mv);
        let analysis =
            engine.analyze(game, engine.strongest_heuristic(game.rules()), &limits.moves(open), silent)?;
        let points = |value| match value {
            Value::Win { .. } => 1000,
            Value::Draw => 500,
            Value::Loss { .. } => 0,
            // Only a proof is certain.
            Value::Estimate { cp, .. } => engine.chances(game.position(), cp).points().clamp(10, 990),
        };
        for (mv, label) in &mut self.moves {
            let found = analysis.moves.iter().find(|each| each.mv == *mv);
            *label = found.map_or(*label, |each| Label::Estimate(points(each.value)));
        }
        if self.moves.is_empty() {
            self.whole = analysis
                .moves
                .iter()
                .map(|each| points(each.value))
                .max()
                .map_or(Label::Unknown, Label::Estimate);
        }
        self.nodes += analysis.nodes;
        Ok(())
    }

    pub fn of_move(&self, wanted: Move) -> Option<Label> {
        self.moves.iter().find_map(|&(mv, value)| (mv == wanted).then_some(value))
    }
}

impl fmt::Display for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(((_, first), others)) = self.moves.split_first() else { return self.whole.fmt(f) };
        first.fmt(f)?;
        others.iter().try_for_each(|(_, value)| write!(f, " {value}"))
    }
}
