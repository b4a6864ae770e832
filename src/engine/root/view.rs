//! The root moves as the caller sees them.
//!
//! A selective search gives slightly different scores when it tries its moves in another order. So of a position and its mirror
//! image only one is ever analysed, and in a symmetric position only one of each pair of moves.

use super::moves::{Purpose, RootMove, RootMoves};
use crate::{
    engine::{Event, reporter::Line, run::Run},
    game::{Game, Move, MoveList, Size},
    value::{MoveValue, Verdict},
};

/// How the moves that are searched stand to those that were asked about.
pub struct View {
    pub asked: MoveList,
    size: Size,
    is_mirrored: bool,
    is_symmetric: bool,
}

impl View {
    /// With the game to search, and its moves to search.
    pub fn new(game: &Game, asked: &[Move], may_mirror: bool) -> (Self, Game, Vec<Move>) {
        let (position, image, size) = (game.position(), game.position().mirrored(), game.size());
        // A position can be on the record without its mirror image.
        let has_image = game.repetitions().is_empty();
        let is_mirrored = has_image && may_mirror && image.key() < position.key();
        let view = Self {
            asked: asked.iter().copied().collect(),
            size,
            is_mirrored,
            is_symmetric: has_image && image == *position,
        };
        let game = if is_mirrored { Game::starting_at(image) } else { game.for_trying_moves() };
        let mut moves = Vec::new();
        for mv in game.legal_moves().filter(|&mv| asked.contains(&view.turned(mv))) {
            if !moves.iter().any(|&earlier| view.are_alike(earlier, mv)) {
                moves.push(mv);
            }
        }
        (view, game, moves)
    }

    /// Chooses between the two halves of a symmetric position.
    pub fn vary(&mut self, takes_other_half: bool) {
        if self.is_symmetric && self.asked.iter().all(|mv| self.asked.contains(&mv.mirrored(self.size))) {
            self.is_mirrored = takes_other_half;
        }
    }

    pub fn are_alike(&self, one: Move, other: Move) -> bool {
        one == other || self.is_symmetric && one == other.mirrored(self.size)
    }

    fn turned(&self, mv: Move) -> Move {
        if self.is_mirrored { mv.mirrored(self.size) } else { mv }
    }

    pub fn shown(&self, line: Line) -> Line {
        if self.is_mirrored { line.mirrored(self.size) } else { line }
    }
}

impl RootMoves {
    /// In the order in which they were asked about.
    pub fn values(&self) -> Vec<MoveValue> {
        let values: Vec<_> = self.moves.iter().flat_map(|each| self.values_of(each)).collect();
        self.view.asked.iter().filter_map(|&mv| values.iter().find(|each| each.mv == mv)).copied().collect()
    }

    /// The best move, and what is expected after it.
    pub fn best_line(&self) -> Line {
        self.line_of(&self.moves[self.best()])
    }

    /// A line for each move, from the best.
    pub fn lines(&self) -> Vec<Line> {
        let (mut ranked, best) = (self.ranked(), self.best());
        ranked.sort_by_key(|&index| index != best);
        ranked.into_iter().flat_map(|index| self.lines_of(&self.moves[index])).collect()
    }

    fn line_of(&self, each: &RootMove) -> Line {
        let value = each.value();
        let (depth, moves) = match value.verdict() {
            Verdict::Unknown { .. } => (each.estimate.depth, each.estimate.pv.clone()),
            verdict => (verdict.plies().unwrap_or(self.game.empty_cells()).max(1), vec![each.mv()]),
        };
        self.view.shown(Line { depth, value, moves })
    }

    /// Its line, and that of its twin if that was asked about too.
    fn lines_of(&self, each: &RootMove) -> impl Iterator<Item = Line> + use<> {
        let (line, view) = (self.line_of(each), &self.view);
        let twin = view.is_symmetric.then(|| line.clone().mirrored(view.size));
        let twin = twin.filter(|twin| twin.moves[0] != line.moves[0] && view.asked.contains(&twin.moves[0]));
        [line].into_iter().chain(twin)
    }

    fn values_of(&self, each: &RootMove) -> impl Iterator<Item = MoveValue> + use<> {
        self.lines_of(each).map(|Line { depth, value, moves }| {
            let bare = MoveValue::new(moves[0], value);
            let line = moves.into_iter().take(MoveList::CAPACITY).collect();
            if value.is_proved() || depth == 0 { bare } else { MoveValue { depth, line, ..bare } }
        })
    }

    /// Tells the listener what has changed.
    pub(super) fn announce(&mut self, run: &mut Run) {
        let mut has_news = false;
        for index in 0..self.moves.len() {
            let each = &mut self.moves[index];
            let news = (each.value(), if each.is_proved() { 0 } else { each.estimate.depth });
            if (each.is_proved() || each.estimate.depth > 0) && each.announced.replace(news) != Some(news) {
                has_news = true;
                if matches!(self.purpose, Purpose::Values | Purpose::Proofs(_)) {
                    self.values_of(&self.moves[index])
                        .for_each(|value| run.reporter.tell(Event::Valued(value)));
                }
            }
        }
        if self.purpose == Purpose::Lines {
            if has_news && self.moves.iter().all(|each| each.announced.is_some()) {
                run.reporter.show_best(self.lines(), run.nodes);
            }
        } else if self.moves[self.best()].is_proved() {
            run.reporter.prefer(vec![self.best_line()]);
        }
    }
}
