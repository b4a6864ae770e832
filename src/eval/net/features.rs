//! The network's view of a position: for each cell that matters, four rows of its first table.
//!
//! Three rows are the classes of the [`Patterns`] along the cell's row and its two diagonals. The fourth is the cell's
//! place in its column. None depends on the size of the board, so one table serves them all.
//!
//! The pattern rows come in four copies. In classic, where only empty cells matter, the copy says which side would fill
//! the last cell of the board and whether an odd number of cells lie above this one: the two facts that decide who gains
//! from a threat. In PopOut discs matter too, and the copy says what a pop would bring into the cell.

use super::patterns::{MOVER, OPPONENT, Patterns, WALL};
use crate::game::{Board, Cells, Rules, Shape, Size};

const COPIES: usize = 4;
/// The distances that are told apart. A longer one counts as one of the last two, whichever has its parity.
const DISTANCES: usize = 6;
/// Nothing, or how near either side is to an upright line on top of the column.
const RUNS: usize = 7;
const EMPTY_PLACES: usize = 2 * RUNS * DISTANCES * DISTANCES;
/// A disc's colour, that of the bottom disc, and whether it is the bottom disc, the next, or a higher one.
const DISC_PLACES: usize = 2 * 2 * 3;
const MAX_DIAGONALS: usize = 32;

/// How many groups the positions fall into by their number of empty cells.
pub const PHASES: usize = 16;

/// The four rows of one cell.
pub type CellRows = [u16; 4];

/// The discs of each row and each diagonal, two bits a cell, with walls beyond both ends.
#[derive(Clone, Copy)]
struct Lines {
    /// By row, from the left.
    rows: [u64; 16],
    /// By `column + 16 - row`, from the bottom.
    rising: [u64; MAX_DIAGONALS],
    /// By `column + row`, from the bottom.
    falling: [u64; MAX_DIAGONALS],
}

impl Lines {
    #[inline(always)]
    fn rising_index(column: u32, row: u32) -> usize {
        (column + 16 - row) as usize % MAX_DIAGONALS
    }

    #[inline(always)]
    fn toggle(&mut self, column: u32, row: u32, reach: u32, code: u64) {
        self.rows[row as usize % 16] ^= code << (2 * (column + reach));
        self.rising[Self::rising_index(column, row)] ^= code << (2 * (row + reach));
        self.falling[(column + row) as usize % MAX_DIAGONALS] ^= code << (2 * (row + reach));
    }
}

/// Finds the features of positions under one set of rules.
#[derive(Clone)]
pub struct Features {
    rules: Rules,
    patterns: &'static Patterns,
    empty_board: Lines,
}

/// One position, ready to give the rows of its cells.
#[derive(Clone)]
pub struct View<'a> {
    features: &'a Features,
    lines: Lines,
    stacks: [Stack; Size::MAX_COLUMNS],
    empty_cells: u32,
    /// A column whose cells see the lines of an empty board.
    blind_column: Option<u32>,
}

/// The discs of one column.
#[derive(Clone, Copy, Default)]
struct Stack {
    height: u32,
    /// A bit for each disc of the side to move, from the bottom.
    mover: u32,
}

impl Stack {
    #[inline(always)]
    fn is_movers(self, row: u32) -> bool {
        self.mover >> row & 1 == 1
    }
}

impl Features {
    pub fn new(rules: Rules) -> Self {
        let patterns = Patterns::of(rules.connect());
        let mut empty_board =
            Lines { rows: [!0; 16], rising: [!0; MAX_DIAGONALS], falling: [!0; MAX_DIAGONALS] };
        for column in 0..rules.size().columns() {
            for row in 0..rules.size().rows() {
                empty_board.toggle(column, row, patterns.reach, WALL);
            }
        }
        Self { rules, patterns, empty_board }
    }

    /// The rows of the first table: so many for each copy of the patterns, and so many more for the places.
    pub fn row_counts(&self) -> (usize, usize) {
        (self.patterns.count, EMPTY_PLACES + DISC_PLACES)
    }

    pub fn rows(&self) -> usize {
        let (patterns, places) = self.row_counts();
        COPIES * patterns + places
    }

    #[inline(always)]
    pub fn view<S: Shape>(&self, shape: &S, board: Board<S::Cells>) -> View<'_> {
        let size = self.rules.size();
        let mut view = View {
            features: self,
            lines: self.empty_board,
            stacks: Default::default(),
            empty_cells: size.cells(),
            blind_column: None,
        };
        let (mut occupied, mut mover) = (board.occupied(), board.mover);
        for (column, stack) in (0..size.columns()).zip(&mut view.stacks) {
            *stack = Stack { height: (occupied.bits() as u32).trailing_ones(), mover: mover.bits() as u32 };
            (occupied, mover) = (occupied >> shape.stride(), mover >> shape.stride());
            view.empty_cells -= stack.height;
            for row in 0..stack.height {
                view.lines.toggle(
                    column,
                    row,
                    self.patterns.reach,
                    if stack.is_movers(row) { MOVER } else { OPPONENT },
                );
            }
        }
        view
    }
}

impl View<'_> {
    #[inline(always)]
    pub fn columns(&self) -> u32 {
        self.features.rules.size().columns()
    }

    pub fn blind_to(&self, column: u32) -> Self {
        Self { blind_column: Some(column), ..self.clone() }
    }

    /// The number of empty cells, roughly, and its parity.
    #[inline(always)]
    pub fn phase(&self) -> usize {
        (self.empty_cells / 10).min(PHASES as u32 / 2 - 1) as usize * 2 + self.empty_cells as usize % 2
    }

    /// Gives the rows of each cell of a column that matters, from the top down.
    #[inline(always)]
    pub fn each_cell(&self, column: u32, mut visit: impl FnMut(CellRows)) {
        let Features { rules, patterns, .. } = self.features;
        let (rows, stack) = (rules.size().rows(), self.stacks[column as usize]);
        let is_classic = !rules.variant().has_pops();
        let places = COPIES * patterns.count;
        let turn = if is_classic { self.empty_cells as usize % 2 } else { usize::from(stack.is_movers(0)) };
        let (lines, run) = if self.blind_column == Some(column) {
            (&self.features.empty_board, 0)
        } else {
            (&self.lines, self.run(stack))
        };
        let distance = |cells: u32| (cells as usize).min(DISTANCES - 2 + cells as usize % 2);
        for row in (stack.height..rows).rev() {
            let (above, below) = (rows - 1 - row, row - stack.height);
            let run = if below < patterns.reach { run } else { 0 };
            let place = ((turn * RUNS + run) * DISTANCES + distance(above)) * DISTANCES + distance(below);
            let copy = if is_classic { 2 * turn + above as usize % 2 } else { 0 };
            visit(self.cell(lines, column, row, copy, places + place));
        }
        for row in (0..if is_classic { 0 } else { stack.height }).rev() {
            let place = (turn * 2 + usize::from(stack.is_movers(row))) * 3 + row.min(2) as usize;
            let copy = if row + 1 == stack.height { 1 } else { 2 + usize::from(stack.is_movers(row + 1)) };
            visit(self.cell(lines, column, row, copy, places + EMPTY_PLACES + place));
        }
    }

    #[inline(always)]
    fn cell(&self, lines: &Lines, column: u32, row: u32, copy: usize, place: usize) -> CellRows {
        let patterns = self.features.patterns;
        let first = (copy * patterns.count) as u16;
        [
            first + patterns.classes(lines.rows[row as usize % 16] >> (2 * column)).row,
            first + patterns.classes(lines.rising[Lines::rising_index(column, row)] >> (2 * row)).diagonal,
            first
                + patterns
                    .classes(lines.falling[(column + row) as usize % MAX_DIAGONALS] >> (2 * row))
                    .diagonal,
            place as u16,
        ]
    }

    /// 1 to 3 if the side to move lacks so many discs, or more, for a line on top of the column; 4 to 6 for the other side.
    #[inline(always)]
    fn run(&self, stack: Stack) -> usize {
        let Some(top) = stack.height.checked_sub(1) else { return 0 };
        let is_movers = stack.is_movers(top);
        let same = if is_movers { stack.mover } else { !stack.mover };
        let lacking = (self.features.patterns.reach + 1).saturating_sub((same << (31 - top)).leading_ones());
        if stack.height + lacking > self.features.rules.size().rows() {
            return 0;
        }
        lacking.clamp(1, 3) as usize + if is_movers { 0 } else { 3 }
    }
}
