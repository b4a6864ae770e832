import json
import signal
import subprocess
import sys
import threading

import fourfall
import numpy as np
import pytest
from fourfall import Game


def test_solve_gives_the_score_and_a_move():
    assert fourfall.solve("4453").score == -2
    found = fourfall.solve("4455")
    assert (found.outcome, found.plies, found.move in (2, 5), str(found)) == (
        "win",
        3,
        True,
        "win in 3 plies",
    )
    assert fourfall.solve("44335", variant="popout").score == -2
    assert fourfall.solve("4455", weak=True).plies is None
    assert fourfall.solve(Game(size="12x9"), movetime=1).outcome == "unknown"


def test_values_compare_and_estimates_are_marked():
    values = fourfall.analyze("4/rb2/rb2/rb2 r")
    assert [(move, value.score) for move, value in values.items()] == [(0, 5), (1, 0), (2, -5), (3, -5)]
    assert sorted(values, key=values.get, reverse=True)[:2] == [0, 1]
    guesses = fourfall.analyze(Game(size="12x9"), movetime=20).values()
    assert all(value.score is None and value.estimate is not None for value in guesses)


def test_a_seed_repeats_a_levels_moves():
    def moves(seed):
        return [fourfall.best_move([column], level=1, seed=seed) for column in range(7)]

    assert moves(0) == moves(0) != moves(1)
    assert fourfall.best_move("") == 3
    with pytest.raises(ValueError, match="level"):
        fourfall.best_move("", level=11)


def test_review_and_hint_explain():
    last = fourfall.review("445")[-1]
    assert (last.ply, last.move, last.grade, last.best, last.is_proved) == (3, 4, "blunder", (3,), True)
    assert fourfall.hint("12121").reason == "block"


@pytest.mark.parametrize(("variant", "size"), [("classic", "7x6"), ("classic", "10x4"), ("popout", "4x4")])
def test_labels_are_those_of_the_command_line(program, variant, size):
    flags = f"generate --count 40 --discs 12..15 --seed 1 --analyze --format jsonl --variant {variant} --size {size}"
    lines = subprocess.run([program("fourfall"), *flags.split()], capture_output=True, check=True).stdout
    rows = [json.loads(line) for line in lines.splitlines()]
    games = [Game(row, variant=variant, size=size) for row in rows]
    expected = np.array([row["values"] for row in rows], dtype=np.float32)
    labels = fourfall.label(np.array(games), variant=variant)
    assert labels.dtype == np.float32 and np.isnan(expected).any()
    np.testing.assert_array_equal(labels, expected)
    turns = [1 if game.turn == "red" else 2 for game in games]
    np.testing.assert_array_equal(fourfall.label(np.array(games), variant=variant, turn=turns), expected)
    np.testing.assert_array_equal(fourfall.label(games, weak=True, threads=1), np.sign(expected))


def test_label_takes_other_stacks_and_names_a_bad_board():
    boards = np.array([Game(moves).board for moves in ("4453", "1212121", "445")])
    expected = fourfall.label(boards)
    assert np.isnan(expected[1]).all() and expected[0].max() == -2
    for stack in boards.reshape(3, 42), boards.tolist(), np.stack([boards == 1, boards == 2], axis=-1):
        np.testing.assert_array_equal(fourfall.label(stack), expected)
    assert fourfall.label(boards[:0]).shape == fourfall.label([]).shape == (0, 7)
    with pytest.raises(ValueError, match=r"board\[None\]"):
        fourfall.label(boards[0])
    with pytest.raises(ValueError, match="size is 7x6, not 6x7"):
        fourfall.label(boards, size="6x7")
    boards[2, 2, 0] = 1
    with pytest.raises(ValueError, match="board 2: the disc at a4 floats"):
        fourfall.label(boards)
    with pytest.warns(UserWarning, match="12 legal moves were not proved"):
        assert np.isnan(fourfall.label(np.zeros((1, 9, 12)), movetime=1)).all()


def test_other_threads_run_during_a_batch():
    batch = threading.Thread(target=lambda: pytest.warns(UserWarning, fourfall.label, np.zeros((1, 9, 12))))
    batch.start()
    rounds = 0
    while batch.is_alive():
        batch.join(0.01)
        rounds += 1
    assert rounds > 10


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a Unix signal")
@pytest.mark.parametrize(
    "call", ["solve(Game(size='12x9'))", "label([Game(size='12x9')] * 4, movetime=10**7)"]
)
def test_ctrl_c_interrupts_and_the_engine_goes_on(call):
    script = f"""
import os, signal, threading
from fourfall import *
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.3, os.kill, (os.getpid(), {int(signal.SIGINT)})).start()
try:
    {call}
except KeyboardInterrupt:
    print(solve("4453").score)
"""
    assert (
        subprocess.run(
            [sys.executable, "-I", "-c", script], capture_output=True, timeout=60, check=True
        ).stdout
        == b"-2\n"
    )


def test_bad_settings_raise():
    for call in (
        lambda: fourfall.set_hash(0),
        lambda: fourfall.solve("4", movetime=-1),
        lambda: Game(variant="go"),
    ):
        with pytest.raises(ValueError):
            call()
    with pytest.raises((MemoryError, ValueError)):
        fourfall.set_hash(2**40)
    assert fourfall.solve("4453").score == -2
