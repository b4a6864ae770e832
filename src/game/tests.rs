//! The bitboards held against a naive grid.

use proptest::{prelude::*, test_runner::RngSeed};

use super::{samples::every_line, *};

/// The rules once more, as plainly as they can be written.
#[derive(Clone, PartialEq)]
struct Grid {
    stacks: Vec<Vec<Player>>,
    rows: usize,
    turn: Player,
    draw_claimed: bool,
}

impl Grid {
    fn at(&self, cell: Cell) -> Option<Player> {
        self.stacks[cell.column.index()].get(cell.row as usize).copied()
    }

    fn is_full(&self) -> bool {
        self.stacks.iter().all(|stack| stack.len() == self.rows)
    }

    fn after(&self, mv: Move) -> Self {
        let mut next = Self { turn: self.turn.opponent(), ..self.clone() };
        match mv {
            Move::Drop(column) => next.stacks[column.index()].push(self.turn),
            Move::Pop(column) => _ = next.stacks[column.index()].remove(0),
            Move::Draw => next = Self { draw_claimed: true, ..self.clone() },
        }
        next
    }

    fn moves(&self, size: Size, variant: Variant) -> Vec<Move> {
        let stack = |column: &Column| &self.stacks[column.index()];
        let mut moves: Vec<_> =
            size.each_column().filter(|c| stack(c).len() < self.rows).map(Move::Drop).collect();
        if variant == Variant::PopOut {
            moves.extend(size.each_column().filter(|c| stack(c).first() == Some(&self.turn)).map(Move::Pop));
            moves.extend(self.is_full().then_some(Move::Draw));
        }
        moves
    }
}

fn naive_status(grids: &[Grid], rules: Rules) -> Status {
    let grid = grids.last().unwrap();
    let lines = every_line(rules);
    let has_line =
        |&player: &Player| lines.iter().any(|line| line.iter().all(|&c| grid.at(c) == Some(player)));
    if let Some(winner) = [grid.turn.opponent(), grid.turn].into_iter().find(has_line) {
        Status::Won(winner)
    } else if grid.draw_claimed || rules.variant() == Variant::Classic && grid.is_full() {
        Status::Drawn(DrawReason::Full)
    } else if grids.iter().filter(|&earlier| earlier == grid).count() == 3 {
        Status::Drawn(DrawReason::Repetition)
    } else {
        Status::Turn(grid.turn)
    }
}

fn sizes() -> Vec<Size> {
    ["4x4", "5x4", "7x6", "8x7", "4x13", "10x6", "12x9", "9x13"].map(|size| size.parse().unwrap()).to_vec()
}

/// The layout that searches use must agree with the game's own.
fn assert_same_in_shape(shape: &impl Shape, game: &Game) {
    let board = game.position().board(shape);
    assert_eq!(Position::from_board(shape, board, game.position().turn()), *game.position());
    assert_eq!(board.mirrored(shape).symmetric_key(shape), board.symmetric_key(shape));
    for mv in game.legal_moves() {
        let mut next = game.clone();
        next.play(mv).unwrap();
        let after = board.after(shape, mv);
        assert_eq!(after, next.position().board(shape));
        assert_eq!(after.mirrored(shape), board.mirrored(shape).after(shape, mv.mirrored(shape.size())));
        if let Move::Drop(column) = mv {
            let wins = board.threats(shape).meets(board.playable(shape) & shape.column(column));
            assert_eq!(wins, matches!(next.status(), Status::Won(_)));
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 160, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn games_agree_with_a_naive_grid(
        size in prop::sample::select(sizes()),
        variant in prop::sample::select(vec![Variant::Classic, Variant::PopOut]),
        connect in prop::sample::select(Connect::ALL.to_vec()),
        steps in prop::collection::vec((0..12u8, 0..1000usize), 0..200),
    ) {
        let rules = Rules::new(variant, size).with_connect(connect);
        let mut game = Game::new(rules);
        let stacks = vec![Vec::new(); size.columns() as usize];
        let mut grids = vec![Grid { stacks, rows: size.rows() as usize, turn: Player::Red, draw_claimed: false }];
        let mut undone = Vec::new();
        for (action, choice) in steps {
            let legal: Vec<_> = game.legal_moves().collect();
            let count = choice % 4;
            if action == 0 || legal.is_empty() {
                prop_assert_eq!(game.undo(count).is_ok(), count < grids.len());
                if count < grids.len() {
                    undone.extend(grids.drain(grids.len() - count..).rev());
                }
            } else if action == 1 {
                prop_assert_eq!(game.redo(count).is_ok(), count <= undone.len());
                if count <= undone.len() {
                    grids.extend(undone.drain(undone.len() - count..).rev());
                }
            } else {
                let mv = legal[choice % legal.len()];
                let mut alone = *game.position();
                let status = alone.play(mv).unwrap();
                game.play(mv).unwrap();
                prop_assert_eq!(&alone, game.position());
                prop_assert!(status == game.status() || game.status() == Status::Drawn(DrawReason::Repetition));
                grids.push(grids.last().unwrap().after(mv));
                undone.clear();
            }

            let (grid, status) = (grids.last().unwrap(), naive_status(&grids, rules));
            prop_assert_eq!(game.status(), status);
            let moves = if status.is_over() { Vec::new() } else { grid.moves(size, variant) };
            prop_assert_eq!(game.legal_moves().collect::<Vec<_>>(), moves);
            for cell in size.each_column().flat_map(|column| (0..size.rows()).map(move |row| Cell { column, row })) {
                prop_assert_eq!(game.position().disc_at(cell), grid.at(cell));
            }
            prop_assert_eq!(Position::from_fen(rules, &game.fen()), Ok(*game.position()));
            with_shape!(rules, |shape| assert_same_in_shape(&shape, &game));
        }
    }
}

#[test]
fn every_line_wins_for_both_colours() {
    assert_eq!(every_line(Rules::default()).len(), 69);
    let fours = sizes().into_iter().map(|size| Rules::new(Variant::Classic, size));
    for rules in fours.flat_map(|rules| Connect::ALL.map(|connect| rules.with_connect(connect))) {
        for (line, player) in every_line(rules)
            .into_iter()
            .flat_map(|line| [(line.clone(), Player::Red), (line, Player::Black)])
        {
            with_shape!(rules, |shape| {
                let discs = Vec::from_iter(line.iter().map(|&cell| shape.cell(cell)));
                let all = discs.iter().fold(discs[0], |all, &disc| all | disc);
                let board = Board { opponent: all, ..Board::default() };
                let position = Position::from_board(&shape, board, player.opponent());
                assert_eq!(position.winner(), Some(player));
                assert_eq!(position.winning_cells(), line);
                assert_eq!(board.winner(&shape), Some(Winner::Opponent));
                assert!(
                    discs
                        .iter()
                        .all(|&disc| Board { opponent: all ^ disc, ..board }.winner(&shape).is_none())
                );
            });
        }
    }
}

fn popout_after(moves: &str) -> Game {
    samples::game("popout", moves)
}

#[test]
fn the_third_occurrence_draws_and_undo_reopens_the_game() {
    let mut game = popout_after("12p1p2 12p1p2");
    assert_eq!(game.status(), Status::Drawn(DrawReason::Repetition));
    game.undo(1).unwrap();
    assert_eq!(game.status(), Status::Turn(Player::Black));
}

#[test]
fn a_refused_move_list_changes_nothing() {
    let mut game = popout_after("443");
    game.undo(1).unwrap();
    let column = Column::from_index(0);
    let refusal = game.play_all([Move::Drop(column), Move::Pop(column)]).unwrap_err();
    assert_eq!((refusal.index(), refusal.cause()), (1, MoveError::NotOwnDisc(column, Player::Red)));
    game.redo(1).unwrap();
    assert_eq!(game.fen(), popout_after("443").fen());
}

#[test]
fn perft_agrees_with_playing_every_move() {
    fn count(game: &mut Game, depth: u32) -> u64 {
        if depth == 0 {
            1
        } else {
            game.legal_moves().filter_map(|mv| game.after(mv, |next| count(next, depth - 1))).sum()
        }
    }
    let full = popout_after("rbrb/rbrb/brbr/brbr r");
    for mut game in [popout_after("12p1p2 12"), popout_after("445566"), full] {
        assert_eq!(game.perft(4, || false), Some(count(&mut game, 4)));
    }
}

#[test]
fn a_height_known_when_compiling_changes_nothing() {
    for size in ["4x4", "9x4", "12x4"] {
        for game in samples::random_games(Variant::PopOut, size, 3) {
            assert_same_in_shape(&AnyWidth::<4>::new(game.rules()), &game);
        }
    }
    for rules in ["classic 7x6", "classic 7x4 connect 3"] {
        assert!(!AnyWidth::<4>::suits(rules.parse().unwrap()));
    }
}
