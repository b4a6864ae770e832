//! One position of the graph, and what its moves say of it.

use crate::{game::PositionKey, value::Verdict};

/// What is to be proved for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Aim {
    Win,
    Loss,
}

impl Aim {
    pub const BOTH: [Self; 2] = [Self::Win, Self::Loss];

    pub fn for_reply(self) -> Self {
        if self == Self::Win { Self::Loss } else { Self::Win }
    }

    /// The proof number that follows from those of the moves. It is greater than each that it rests on, so that the cheapest
    /// proof has no cycle.
    pub fn combine(self, replies: impl Iterator<Item = f32>) -> f32 {
        /// The proofs of the other moves count for less than the hardest, since they share positions.
        const WEIGHT_OF_THE_REST: f32 = 0.4;
        const LARGEST: f32 = 1e30;
        let (least, most, sum) = replies.fold((f32::INFINITY, 0f32, 0.0), |(least, most, sum), each| {
            (least.min(each), most.max(each), sum + each)
        });
        match self {
            Self::Win => least.next_up(),
            Self::Loss if most.is_infinite() => most,
            Self::Loss => (most + WEIGHT_OF_THE_REST * (sum - most)).min(LARGEST).max(most).next_up(),
        }
    }
}

/// A position in which the side to move cannot win at once.
#[derive(Clone, Copy)]
pub struct Node {
    pub key: PositionKey,
    /// Where its children start among the graph's edges, and how many there are. A leaf has no count.
    pub first_edge: u32,
    pub edges: Option<u8>,
    /// For each [`Aim`]. Between fixpoints they are only a guide, and may be infinite for a cycle that is not a proof.
    pub numbers: [f32; 2],
    /// For each [`Aim`], whether it is proved false.
    pub refuted: [bool; 2],
    /// The most that the game lasts if it is decided: odd for a win, and even for a loss. Otherwise 0.
    plies: u32,
    pub is_on_path: bool,
}

impl Node {
    /// A leaf, from the heuristic's score and its number of moves. A side with few moves is cheap to beat.
    pub fn new(key: PositionKey, cp: i32, moves: usize, can_draw: bool) -> Self {
        // About 2 to the power of cp / 160, in a way that every machine computes alike.
        let odds =
            f32::from_bits(1f32.to_bits().wrapping_add_signed(cp.clamp(-2000, 2000) * ((1 << 23) / 160)));
        let numbers = [10.0 * (1.0 + 1.0 / odds), moves.max(1).pow(2) as f32 * (1.0 + odds)];
        Self {
            key,
            first_edge: 0,
            edges: None,
            numbers,
            refuted: [false, can_draw],
            plies: 0,
            is_on_path: false,
        }
    }

    pub fn is_leaf(&self) -> bool {
        self.edges.is_none()
    }

    pub fn plies(&self) -> Option<u32> {
        (self.plies > 0).then_some(self.plies)
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.plies().map(Verdict::after_plies).or((self.refuted == [true; 2]).then_some(Verdict::Draw))
    }

    pub fn decide(&mut self, plies: u32) {
        let wins = plies % 2 == 1;
        (self.plies, self.refuted, self.numbers) = (plies, [!wins, wins], [0.0; 2]);
    }

    pub fn is_refuted(&self, aim: Aim) -> bool {
        self.refuted[aim as usize]
    }

    pub fn number(&self, aim: Aim) -> f32 {
        if self.is_refuted(aim) { f32::INFINITY } else { self.numbers[aim as usize] }
    }

    /// A move back to the path of a descent proves nothing for either side.
    pub fn number_off_path(&self, aim: Aim) -> f32 {
        if self.is_on_path { f32::INFINITY } else { self.number(aim) }
    }

    /// The node with what follows from its children. One that is decided stays as it is, since others rest on its plies.
    pub fn with_children<'a>(mut self, children: impl Iterator<Item = &'a Self> + Clone) -> Self {
        if self.is_leaf() || self.plies > 0 {
            return self;
        }
        let each = || children.clone();
        self.numbers =
            Aim::BOTH.map(|aim| aim.combine(each().map(|child| child.number_off_path(aim.for_reply()))));
        self.refuted[Aim::Win as usize] |= each().all(|child| child.is_refuted(Aim::Loss));
        self.refuted[Aim::Loss as usize] |= each().any(|child| child.is_refuted(Aim::Win));
        let quickest_win = each().filter_map(Self::plies).filter(|plies| plies % 2 == 0).min();
        let slowest_loss = each().try_fold(1, |most, child| Some(child.plies()?.max(most)));
        if let Some(plies) = quickest_win.or(slowest_loss.filter(|_| !self.is_refuted(Aim::Loss))) {
            self.decide(plies + 1);
        }
        self
    }
}
