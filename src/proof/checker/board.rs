//! The rules of both variants, on a plain array.

use std::fmt;

const MOST_COLUMNS: usize = 12;
const MOST_ROWS: usize = 13;

/// A column from the left and a row from the bottom, both counted from 0.
pub type Cell = (usize, usize);

/// The side to move is always `X`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Disc {
    None,
    X,
    O,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board([[Disc; MOST_ROWS]; MOST_COLUMNS]);

impl Board {
    pub fn at(&self, (column, row): Cell) -> Disc {
        self.0[column][row]
    }

    /// The number of discs in a column.
    pub fn height(&self, column: usize) -> usize {
        self.0[column].iter().take_while(|&&disc| disc != Disc::None).count()
    }
}

#[derive(Clone, Copy)]
pub enum Move {
    Drop(usize),
    Pop(usize),
    Draw,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Drop(column) => write!(f, "{}", column + 1),
            Self::Pop(column) => write!(f, "p{}", column + 1),
            Self::Draw => write!(f, "draw"),
        }
    }
}

/// How a move ends the game, for the side that makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Won,
    Drawn,
    Lost,
}

pub struct Rules {
    pub is_popout: bool,
    pub columns: usize,
    pub rows: usize,
    /// The cells of each line that wins.
    pub lines: Vec<Vec<Cell>>,
}

impl Rules {
    /// Reads words such as `classic 7x6 connect 4`.
    pub fn parse(words: &[&str]) -> Option<Self> {
        let [variant @ ("classic" | "popout"), size, "connect", length] = *words else { return None };
        let number =
            |word: &str, least, most| word.parse().ok().filter(|number| (least..=most).contains(number));
        let (columns, rows) = size.split_once('x')?;
        let (columns, rows) = (number(columns, 4, MOST_COLUMNS)?, number(rows, 4, MOST_ROWS)?);
        let length = number(length, 3, 6)?;
        let mut lines = Vec::new();
        for (column, row) in (0..columns).flat_map(|column| (0..rows).map(move |row| (column, row))) {
            for (right, up) in [(0, 1), (1, 0), (1, 1), (1, -1)] {
                let cell =
                    |step: usize| Some((column + step * right, row.checked_add_signed(step as isize * up)?));
                let on_the_board = |step| cell(step).filter(|&(column, row)| column < columns && row < rows);
                lines.extend((0..length).map(on_the_board).collect::<Option<Vec<Cell>>>());
            }
        }
        (columns * (rows + 1) <= 128).then_some(Self { is_popout: variant == "popout", columns, rows, lines })
    }

    /// Reads a position that is not over, from its [`key`](Self::key) in base 36.
    pub fn board(&self, word: &str) -> Result<Board, &'static str> {
        let key = u128::from_str_radix(word, 36).map_err(|_| "the position is no number in base 36")?;
        let mut board = Board([[Disc::None; MOST_ROWS]; MOST_COLUMNS]);
        for column in 0..self.columns {
            let stack = key >> (column * (self.rows + 1)) & ((2 << self.rows) - 1);
            for row in 0..stack.checked_ilog2().unwrap_or(0) as usize {
                board.0[column][row] = if stack >> row & 1 == 1 { Disc::X } else { Disc::O };
            }
        }
        if self.key(&board, false) != key {
            return Err("the position does not fit the board");
        }
        if self.ending(&board).is_some() { Err("the game is over in this position") } else { Ok(board) }
    }

    /// The number of a board, or of its mirror image. It has `rows + 1` bits for each column, the left column lowest.
    /// From the bottom, `X` is 1 and `O` is 0, and a single 1 follows the top disc.
    pub fn key(&self, board: &Board, is_mirrored: bool) -> u128 {
        let mut key = 0;
        for column in 0..self.columns {
            let discs = board.0[column][..board.height(column)].iter().rev();
            let stack = discs.fold(1_u32, |stack, &disc| 2 * stack + u32::from(disc == Disc::X));
            let place = if is_mirrored { self.columns - 1 - column } else { column };
            key += u128::from(stack) << (place * (self.rows + 1));
        }
        key
    }

    /// The rows from the top, such as `..../..../.o../.xo.`.
    pub fn picture(&self, board: &Board) -> String {
        let sign = |cell| match board.at(cell) {
            Disc::None => '.',
            Disc::X => 'x',
            Disc::O => 'o',
        };
        let row = |row| (0..self.columns).map(|column| sign((column, row))).collect();
        (0..self.rows).rev().map(row).collect::<Vec<String>>().join("/")
    }

    /// A drop into any column with room; in PopOut also a pop of an own bottom disc, and `draw` on a full board.
    pub fn moves(&self, board: &Board) -> Vec<Move> {
        let columns = 0..self.columns;
        let mut moves: Vec<Move> =
            columns.clone().filter(|&column| board.height(column) < self.rows).map(Move::Drop).collect();
        if self.is_popout {
            moves.extend(moves.is_empty().then_some(Move::Draw));
            moves.extend(columns.filter(|&column| board.at((column, 0)) == Disc::X).map(Move::Pop));
        }
        moves
    }

    /// The board after a legal move, as the other side sees it, or else how the move ends the game.
    pub fn play(&self, board: &Board, mv: Move) -> Result<Board, Ending> {
        let mut next = board.clone();
        match mv {
            Move::Drop(column) => next.0[column][board.height(column)] = Disc::X,
            Move::Pop(column) => {
                next.0[column][0] = Disc::None;
                next.0[column].rotate_left(1);
            }
            Move::Draw => return Err(Ending::Drawn),
        }
        if let Some(ending) = self.ending(&next) {
            return Err(ending);
        }
        for disc in next.0.as_flattened_mut() {
            *disc = match disc {
                Disc::None => Disc::None,
                Disc::X => Disc::O,
                Disc::O => Disc::X,
            };
        }
        Ok(next)
    }

    /// The end of the game, if `X` has just moved. A pop that completes lines of both sides wins.
    fn ending(&self, board: &Board) -> Option<Ending> {
        let has_line = |disc| self.lines.iter().any(|line| line.iter().all(|&cell| board.at(cell) == disc));
        let is_full = || (0..self.columns).all(|column| board.height(column) == self.rows);
        if has_line(Disc::X) {
            Some(Ending::Won)
        } else if has_line(Disc::O) {
            Some(Ending::Lost)
        } else {
            (!self.is_popout && is_full()).then_some(Ending::Drawn)
        }
    }
}
