//! The network's view of a position: for each cell that matters, some rows of its first table.
//!
//! Three rows are the classes of the [`Patterns`] along the cell's row and its two diagonals. The fourth is the cell's
//! place in its column. None depends on the size of the board, so one table serves them all.
//!
//! The pattern rows come in four copies. In classic, where only empty cells matter, the copy says which side would fill
//! the last cell of the board and whether an odd number of cells lie above this one: the two facts that decide who gains
//! from a threat. In PopOut discs matter too, and the copy says what a pop would bring into the cell.
//!
//! The lowest empty cells of a column have three more rows, for the same patterns with every cell that cannot be played yet
//! taken for a wall. They tell a threat that forces a reply from one that has to wait.

use super::patterns::{MOVER, OPPONENT, Patterns, WALL};
use crate::game::{Board, Cell, Cells, Rules, Shape, Size};

const COPIES: usize = 4;
/// How many of a column's empty cells have rows for what is playable.
const LOW_CELLS: u32 = 2;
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

/// The rows of the table that add up to one cell.
#[derive(Clone, Copy)]
pub struct CellRows {
    pub patterns: [u16; 3],
    pub place: u16,
    pub playable: Option<[u16; 3]>,
}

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

    /// The row and the two diagonals through a cell, each from where its pattern starts.
    #[inline(always)]
    fn through(&self, column: u32, row: u32) -> [u64; 3] {
        [
            self.rows[row as usize % 16] >> (2 * column),
            self.rising[Self::rising_index(column, row)] >> (2 * row),
            self.falling[(column + row) as usize % MAX_DIAGONALS] >> (2 * row),
        ]
    }
}

/// Finds the features of positions under one set of rules.
#[derive(Clone)]
pub struct Features {
    rules: Rules,
    patterns: &'static Patterns,
    empty_board: Lines,
    /// Walls in all but the bottom row. Absent for a network that has no rows for what is playable.
    out_of_reach: Option<Lines>,
}

/// One position, ready to give the rows of its cells.
#[derive(Clone)]
pub struct View<'a> {
    features: &'a Features,
    lines: Lines,
    /// Walls in the cells that have an empty one below them.
    out_of_reach: Option<Lines>,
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
        let cleared = |rows: u32| {
            let mut lines =
                Lines { rows: [!0; 16], rising: [!0; MAX_DIAGONALS], falling: [!0; MAX_DIAGONALS] };
            for column in 0..rules.size().columns() {
                (0..rows).for_each(|row| lines.toggle(column, row, patterns.reach, WALL));
            }
            lines
        };
        Self { rules, patterns, empty_board: cleared(rules.size().rows()), out_of_reach: Some(cleared(1)) }
    }

    /// For a network whose table ends before the rows for what is playable.
    pub(super) fn without_playable(self) -> Self {
        Self { out_of_reach: None, ..self }
    }

    /// The table starts with so many copies of so many patterns. The places follow, and then the rows for what is playable.
    pub fn pattern_rows(&self) -> (usize, usize) {
        (COPIES, self.patterns.count)
    }

    pub fn rows(&self) -> usize {
        let low_cells = self.out_of_reach.map_or(0, |_| LOW_CELLS as usize);
        (COPIES + low_cells) * self.patterns.count + EMPTY_PLACES + DISC_PLACES
    }

    #[inline(always)]
    pub fn view<S: Shape>(&self, shape: &S, board: Board<S::Cells>) -> View<'_> {
        let mut view = View {
            features: self,
            lines: self.empty_board,
            out_of_reach: self.out_of_reach,
            stacks: Default::default(),
            empty_cells: self.rules.size().cells(),
            blind_column: None,
        };
        view.change(shape, Board::default(), board);
        view
    }

    /// The bits of a board's [key](Board::key) that decide the rows of a column with `height` discs, apart from the turn.
    pub(super) fn in_sight<S: Shape>(&self, shape: &S, column: u32, height: u32) -> u128 {
        let (reach, lowest) = (self.patterns.reach, if self.rules.variant().has_pops() { 0 } else { height });
        let near = column.saturating_sub(reach)..self.rules.size().columns().min(column + reach + 1);
        near.fold(0, |bits, other| {
            let hidden = if other == column { 0 } else { lowest.saturating_sub(other.abs_diff(column)) };
            bits | ((1 << shape.stride()) - 1 & !0 << hidden) << (other * shape.stride())
        })
    }
}

impl View<'_> {
    /// Goes from the board that it shows to another, at a cost for each cell that differs.
    #[inline(always)]
    pub(super) fn change<S: Shape>(&mut self, shape: &S, from: Board<S::Cells>, to: Board<S::Cells>) {
        let reach = self.features.patterns.reach;
        for (mut cells, code) in [(from.mover ^ to.mover, MOVER), (from.opponent ^ to.opponent, OPPONENT)] {
            while !cells.is_empty() {
                let Cell { column, row } = shape.locate(cells);
                self.lines.toggle(column.index() as u32, row, reach, code);
                if let Some(out_of_reach) = &mut self.out_of_reach {
                    out_of_reach.toggle(column.index() as u32, row + 1, reach, WALL);
                }
                cells = cells.without_lowest();
            }
        }
        let (mut occupied, mut mover) = (to.occupied(), to.mover);
        for stack in &mut self.stacks[..shape.size().columns() as usize] {
            *stack = Stack { height: (occupied.bits() as u32).trailing_ones(), mover: mover.bits() as u32 };
            (occupied, mover) = (occupied >> shape.stride(), mover >> shape.stride());
        }
        self.empty_cells = shape.size().cells() - to.discs();
    }

    #[inline(always)]
    pub(super) fn height(&self, column: u32) -> usize {
        self.stacks[column as usize].height as usize
    }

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
        let (lines, out_of_reach, run) = if self.blind_column == Some(column) {
            (&self.features.empty_board, &self.features.out_of_reach, 0)
        } else {
            (&self.lines, &self.out_of_reach, self.run(stack))
        };
        let distance = |cells: u32| (cells as usize).min(DISTANCES - 2 + cells as usize % 2);
        for row in (stack.height..rows).rev() {
            let (above, below) = (rows - 1 - row, row - stack.height);
            let run = if below < patterns.reach { run } else { 0 };
            let place = ((turn * RUNS + run) * DISTANCES + distance(above)) * DISTANCES + distance(below);
            let copy = if is_classic { 2 * turn + above as usize % 2 } else { 0 };
            let through = lines.through(column, row);
            let mut cell = self.cell(through, copy, places + place);
            if let Some(out_of_reach) = out_of_reach
                && below < LOW_CELLS
            {
                let ([row, rising, falling], walls) = (through, out_of_reach.through(column, row));
                let first = places + EMPTY_PLACES + DISC_PLACES + below as usize * patterns.count;
                cell.playable =
                    Some(self.classes([row | walls[0], rising | walls[1], falling | walls[2]], first));
            }
            visit(cell);
        }
        for row in (0..if is_classic { 0 } else { stack.height }).rev() {
            let place = (turn * 2 + usize::from(stack.is_movers(row))) * 3 + row.min(2) as usize;
            let copy = if row + 1 == stack.height { 1 } else { 2 + usize::from(stack.is_movers(row + 1)) };
            visit(self.cell(lines.through(column, row), copy, places + EMPTY_PLACES + place));
        }
    }

    #[inline(always)]
    fn cell(&self, lines: [u64; 3], copy: usize, place: usize) -> CellRows {
        let patterns = self.classes(lines, copy * self.features.patterns.count);
        CellRows { patterns, place: place as u16, playable: None }
    }

    /// The rows of three lines' patterns, in the copy that starts at `first`.
    #[inline(always)]
    fn classes(&self, [row, rising, falling]: [u64; 3], first: usize) -> [u16; 3] {
        let (patterns, first) = (self.features.patterns, first as u16);
        [
            first + patterns.classes(row).row,
            first + patterns.classes(rising).diagonal,
            first + patterns.classes(falling).diagonal,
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
