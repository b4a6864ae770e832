//! Sets of positions as bits, and what a move does to such a set.
//!
//! A *stack* is one column of a [`Board::key`](crate::game::Board::key): a one for each disc of the attacker, the
//! side whose wins are sought, and a zero for each of the defender's, under a marker bit. In a set, the stacks of
//! all columns but the first number a word, and the first column's stack picks the bit. A move in the first
//! column thus shuffles the bits of a word, and any other takes the word whole.

/// One of the two sides of a proof. The value is its bit in a stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Defender = 0,
    Attacker = 1,
}

impl Side {
    pub fn other(self) -> Self {
        if self == Self::Attacker { Self::Defender } else { Self::Attacker }
    }
}

/// The tallest board whose stacks fit a word.
pub const MAX_ROWS: u32 = 5;

/// The word that holds the stacks for which `is_member` is true.
pub fn stacks_where(rows: u32, is_member: impl Fn(usize) -> bool) -> u64 {
    (1..2 << rows).filter(|&stack| is_member(stack)).fold(0, |word, stack| word | 1 << stack)
}

/// The cells of a stack that hold a disc.
#[inline]
pub fn occupied(stack: usize) -> usize {
    (1 << stack.ilog2()) - 1
}

/// The cells of a stack that hold a disc of `side`.
pub fn discs(stack: usize, side: Side) -> usize {
    occupied(stack) & if side == Side::Attacker { stack } else { !stack }
}

/// The moves of one side within one column.
pub struct Moves {
    side: Side,
    /// For each stack, what a drop and a pop make of it; 0, which is no stack, where they are not legal.
    after: [[u8; 2]; 2 << MAX_ROWS],
    /// For each height that leaves room, the stacks of that height.
    droppable: [u64; MAX_ROWS as usize],
    poppable: u64,
}

impl Moves {
    pub fn new(rows: u32, side: Side) -> Self {
        let can_pop = |stack| discs(stack, side) & 1 == 1;
        let mut after = [[0; 2]; 2 << MAX_ROWS];
        for (stack, [dropped, popped]) in after.iter_mut().enumerate().take(2 << rows).skip(1) {
            if stack.ilog2() < rows {
                *dropped = (stack + Self::growth(side, stack.ilog2())) as u8;
            }
            if can_pop(stack) {
                *popped = (stack >> 1) as u8;
            }
        }
        let of_height = |height| stacks_where(rows - 1, |stack| stack.ilog2() as usize == height);
        Self { side, after, droppable: std::array::from_fn(of_height), poppable: stacks_where(rows, can_pop) }
    }

    /// What a drop adds to a stack of `height` discs.
    #[inline]
    fn growth(side: Side, height: u32) -> usize {
        1 << (height + side as u32)
    }

    /// The stacks that the legal moves from `stack` lead to, and zeroes.
    #[inline]
    pub fn after(&self, stack: usize) -> [usize; 2] {
        self.after[stack % self.after.len()].map(usize::from)
    }

    /// The stacks from which some move leads to one of `goals`.
    #[inline]
    pub fn leading_to(&self, goals: u64) -> u64 {
        let drops = (0..)
            .zip(self.droppable)
            .map(|(height, stacks)| goals >> Self::growth(self.side, height) & stacks);
        drops.fold(doubled(goals as u32) & self.poppable, |all, stacks| all | stacks)
    }
}

/// Each bit twice, so that bit `n` of the result is bit `n / 2` of `bits`.
#[inline]
fn doubled(bits: u32) -> u64 {
    let spread = [16, 8, 4, 2, 1].into_iter().fold(u64::from(bits), |bits, width| {
        let every_other_run = u64::MAX / ((1 << width) + 1);
        (bits | bits << width) & every_other_run
    });
    spread | spread << 1
}
