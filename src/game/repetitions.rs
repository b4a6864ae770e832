//! How often each position of a PopOut game has occurred.
//!
//! Each move changes the number of discs by one, so within a game a board tells whose turn it is.

use std::sync::Arc;

use super::{AnyLength, Board, Cells128, Shape, Variant};

/// A count for each board. Every search copies its game, so a copy must cost nothing: this is a digital search tree on the bits
/// of a hash, whose copies share all the nodes that neither has changed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BoardCounts(Option<Arc<Node>>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Node {
    board: Board<Cells128>,
    count: u8,
    /// Bit `n` says whether this tree has a board of `n` discs.
    disc_counts: u128,
    children: [BoardCounts; 2],
}

impl BoardCounts {
    pub fn get(&self, board: Board<Cells128>) -> u8 {
        let (mut tree, mut path) = (self, hash(board));
        while let Some(node) = &tree.0 {
            if node.board == board {
                return node.count;
            }
            (tree, path) = (&node.children[path as usize & 1], path.rotate_right(1));
        }
        0
    }

    pub fn set(&mut self, board: Board<Cells128>, count: u8) {
        self.set_along(hash(board), board, count);
    }

    fn set_along(&mut self, path: u64, board: Board<Cells128>, count: u8) {
        let leaf = || Arc::new(Node { board, count, disc_counts: 0, children: Default::default() });
        let node = Arc::make_mut(self.0.get_or_insert_with(leaf));
        if node.board == board {
            node.count = count;
        } else {
            node.children[path as usize & 1].set_along(path.rotate_right(1), board, count);
        }
        let [left, right] = node.children.each_ref().map(Self::disc_counts);
        node.disc_counts = u128::from(node.count > 0) << node.board.discs() | left | right;
        if node.disc_counts == 0 {
            self.0 = None;
        }
    }

    #[inline(always)]
    fn disc_counts(&self) -> u128 {
        self.0.as_ref().map_or(0, |node| node.disc_counts)
    }
}

fn hash(Board { mover, opponent }: Board<Cells128>) -> u64 {
    const ODD: u128 = 0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645;
    ((mover.0.wrapping_mul(ODD) ^ opponent.0).wrapping_mul(ODD).reverse_bits()) as u64
}

/// The boards that end a game in a draw as soon as they are reached, since it has seen them twice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Repetitions {
    shape: AnyLength<Cells128>,
    boards: BoardCounts,
}

impl Repetitions {
    pub fn none(shape: AnyLength<Cells128>) -> Self {
        Self { shape, boards: BoardCounts::default() }
    }

    pub fn set(&mut self, board: Board<Cells128>, is_drawn: bool) {
        self.boards.set(board, is_drawn.into());
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.boards.0.is_none()
    }

    #[inline(always)]
    pub fn draws<S: Shape>(&self, shape: &S, board: Board<S::Cells>) -> bool {
        !self.is_empty() && self.boards.disc_counts() >> board.discs() & 1 == 1 && self.holds(shape, board)
    }

    #[inline(never)]
    fn holds<S: Shape>(&self, shape: &S, board: Board<S::Cells>) -> bool {
        self.boards.get(board.adopted(shape, &self.shape)) > 0
    }

    /// Whether some move draws by repetition.
    #[inline(always)]
    pub fn offers_a_draw<S: Shape>(&self, shape: &S, board: Board<S::Cells>) -> bool {
        !self.is_empty()
            && self.boards.disc_counts() << 1 >> board.discs() & 0b101 != 0
            && board.moves(shape, Variant::PopOut).iter().any(|&mv| self.draws(shape, board.after(shape, mv)))
    }

    /// In the layout of `shape`, and in no particular order.
    pub fn boards<S: Shape>(&self, shape: &S) -> impl Iterator<Item = Board<S::Cells>> {
        let mut waiting = Vec::from_iter(&self.boards.0);
        let nodes = std::iter::from_fn(move || {
            waiting.pop().inspect(|node| waiting.extend(node.children.iter().flat_map(|child| &child.0)))
        });
        nodes.filter(|node| node.count > 0).map(move |node| node.board.adopted(&self.shape, shape))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn board(number: u128) -> Board<Cells128> {
        Board { mover: Cells128(number), opponent: Cells128(0) }
    }

    /// How many nodes of a tree it does not share with another.
    fn own_nodes(tree: &BoardCounts) -> usize {
        let own = tree.0.as_ref().filter(|node| Arc::strong_count(node) == 1);
        own.map_or(0, |node| 1 + node.children.iter().map(own_nodes).sum::<usize>())
    }

    #[test]
    fn copies_count_apart_and_a_change_copies_only_a_few_of_thousands_of_boards() {
        let mut original = BoardCounts::default();
        (0..10_000).for_each(|number| original.set(board(number), 1));
        let mut copy = original.clone();
        copy.set(board(9_999), 2);
        copy.set(board(10_000), 1);
        assert_eq!([9_999, 10_000].map(|number| original.get(board(number))), [1, 0]);
        assert_eq!([9_998, 9_999, 10_000].map(|number| copy.get(board(number))), [1, 2, 1]);
        assert!((2..40).contains(&own_nodes(&copy)), "{}", own_nodes(&copy));
        copy.set(board(10_000), 0);
        copy.set(board(9_999), 1);
        assert_eq!(copy, original);
    }
}
