import copy
import pickle
from xml.etree import ElementTree

import fourfall
import numpy as np
import pytest
from fourfall import Game

FEN = "7/7/7/7/1r5/rb3br b"
BOARD = np.array([[0] * 7] * 4 + [[0, 1, 0, 0, 0, 0, 0], [1, 2, 0, 0, 0, 2, 1]])


def test_ints_count_from_zero_and_text_from_one():
    game = Game(variant="popout", size="4x4")
    game.play(np.int64(3), "4")
    assert (game.moves, game.legal_moves()) == ([3, 3], [0, 1, 2, 3, "p4"])
    game.play("p4")
    game.undo(2)
    game.redo()
    assert (game.fen, game.turn, game.size) == ("4/4/3b/3r r", "red", "4x4")


def test_a_refused_move_leaves_the_game_alone():
    game = Game("444444")
    for move, cause in [(3, "full"), (7, "0 to 6"), (-1, "0 to 6"), ("p4", "classic"), (True, "no column")]:
        with pytest.raises(ValueError, match=cause):
            game.play(0, move)
    assert game == Game("444444")


def test_a_finished_game_has_a_winner_and_a_marked_picture():
    game = Game("1212121")
    assert (game.is_over, game.winner, game.legal_moves()) == (True, "red", [])
    assert len(ElementTree.fromstring(game._repr_svg_()).findall("{*}circle")) == 42 + 4


def test_copies_are_whole_and_apart():
    game = Game("44p4", variant="popout")
    game.undo()
    for other in game.copy(), copy.deepcopy(game), pickle.loads(pickle.dumps(game)), eval(repr(game)):
        other.redo()
        assert (other.moves, game.moves) == ([3, 3, "p4"], [3, 3])


def test_the_array_has_the_top_row_first():
    game = Game("12267")
    assert np.array_equal(game.board, BOARD) and np.asarray(game, dtype=float).dtype == float
    assert not game.board.flags.writeable


@pytest.mark.parametrize(
    "position",
    [
        "12267",
        "1. a1 b1 2. b2 f1 3. g1",
        str(Game("12267")),
        str(BOARD),
        [0, 1, 1, 5, 6],
        {"moves": [0, 1, 1, 5, 6]},
        (0, "b", "2", 5, "g1"),
        BOARD,
        BOARD[::-1].astype(np.float32),
        np.asfortranarray(np.where(BOARD == 2, -1, BOARD)),
        BOARD.tolist(),
        BOARD.ravel().tolist(),
        [[".xo"[cell] for cell in row] for row in BOARD],
        ["".join(".xo"[cell] for cell in row) for row in BOARD],
        {"board": BOARD.ravel(), "mark": np.int8(2)},
        {"observation": np.stack([BOARD == 2, BOARD == 1], axis=-1), "action_mask": np.ones(7)},
        np.stack([BOARD == 1, BOARD == 2]),
        np.stack([BOARD == 2, BOARD == 1, np.zeros((6, 7))]),
        np.stack([BOARD == 1, BOARD == 2, -np.ones((6, 7))], axis=-1),
        "12267 -3\n",
        {"history": [0, 1, 1, 5, 6]},
        np.stack([BOARD == 1, BOARD == 2, BOARD == 0])[:, ::-1],
    ],
)
def test_every_form_gives_the_same_position(position):
    assert Game(position).fen == FEN


@pytest.mark.parametrize(
    ("position", "error", "cause"),
    [
        (4453, TypeError, "as text"),
        (None, TypeError, "no position"),
        ({"board": [0] * 20, "mark": 1}, ValueError, "size="),
        (object(), TypeError, "no position"),
        ([0.5], TypeError, "not a move"),
        ("4033", ValueError, "list of ints"),
        ("17,4453", ValueError, "header"),
        (np.stack([BOARD == 1, BOARD == 2, BOARD == 1]), ValueError, "third plane"),
        ("\ud800", ValueError, "surrogate"),
        ([[0, 0], [0]], ValueError, "same width"),
        (np.zeros((2, 2, 2, 2)), ValueError, "use label"),
        (np.zeros((60, 70)), ValueError, "not allowed"),
        (np.zeros(56), ValueError, "size='8x7'"),
        (np.full((6, 7), np.nan), ValueError, "nan"),
        (np.full((6, 7), 257), ValueError, "257"),
        (np.roll(BOARD, -1, axis=0), ValueError, "floats"),
        ({"step": 1, "mark": 1}, ValueError, "board"),
        ("1212121", ValueError, "over"),
    ],
)
def test_bad_input_names_its_cause(position, error, cause):
    with pytest.raises(error, match=cause):
        fourfall.solve(position)


def test_a_slip_warns_at_the_callers_line():
    with pytest.warns(UserWarning, match="c6 is read as c1") as caught:
        Game("d1 c6")
    assert caught[0].filename == __file__


def test_parity_gives_the_side_to_move_in_popout():
    game = Game("43p4", variant="popout")
    assert Game(game.board, variant="popout").fen == game.fen
    assert Game(game.board, variant="popout", turn="red").turn == "red"
    planes = np.stack([game.board == 1, game.board == 2])
    with pytest.raises(ValueError, match="turn='black'"):
        Game(planes, variant="popout")
    assert Game(planes, variant="popout", turn="black").fen == game.fen
