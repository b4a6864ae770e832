"""What people who train bots use: limits, made boards, batches, and processes."""

import importlib.metadata
import os
import subprocess
import sys

import fourfall
import numpy as np
import pytest
from fourfall import Game


def test_the_length_of_a_line_goes_with_a_game():
    game = Game("1212121", connect=5)
    assert (game.connect, game.is_over, Game(game.export()) == game) == (5, False, True)
    assert fourfall.solve("1212", connect=3).plies == 1
    assert fourfall.label(Game("1212").board[None], connect=3)[0].argmax() == 0
    for call in lambda: Game(connect=7), lambda: fourfall.solve(game, connect=4):
        with pytest.raises(ValueError):
            call()


def test_a_depth_and_a_heuristic_give_the_engines_move(program):
    for heuristic in "lines", "threat":
        commands = f"move 1 2\ngo depth 5 heuristic {heuristic}\n"
        said = subprocess.run(
            [program("fourfall")], input=commands, capture_output=True, text=True, check=True
        )
        assert fourfall.best_move("12", depth=5, heuristic=heuristic) == int(said.stdout.split()[-1]) - 1
    values = [
        fourfall.analyze(Game("5", size="10x9"), depth=2, heuristic=name) for name in ("lines", "threat")
    ]
    assert values[0] != values[1] and all(value.estimate is not None for value in values[0].values())
    with pytest.raises(ValueError, match="level sets"):
        fourfall.best_move("4", level=3, depth=2)


def test_generated_boards_are_distinct_and_a_seed_repeats_them():
    boards = fourfall.generate(40, levels=(1, 3), discs=(6, 12), seed=1, size="6x5")
    assert boards.shape == (40, 5, 6) and len({board.tobytes() for board in boards}) == 40
    assert all(not Game(board).is_over and 6 <= np.count_nonzero(board) <= 12 for board in boards)
    assert np.array_equal(boards, fourfall.generate(40, levels=(1, 3), discs=(6, 12), seed=1, size="6x5"))
    with pytest.warns(UserWarning, match="only 7 of 8"):
        fourfall.generate(8, levels=None, discs=1)
    with pytest.raises(ValueError, match="1 to 10"):
        fourfall.generate(1, levels=(2, 11))


def test_a_batch_is_graded_in_one_call():
    calls = []

    def scores(boards):
        calls.append(boards.shape)
        return fourfall.label(boards)

    assert fourfall.grade(scores, batch=True, positions=12, size="5x4").overall.best == 12
    assert calls == [(12, 4, 5)]
    leftmost = fourfall.grade(lambda _: 0, positions=12, size="5x4")
    assert (
        fourfall.grade(lambda boards: np.zeros(len(boards), int), batch=True, positions=12, size="5x4")
        == leftmost
    )
    with pytest.raises(ValueError, match="shape"):
        fourfall.grade(lambda _: [0], batch=True, positions=3, size="5x4")


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")
def test_a_child_forked_during_a_search_answers():
    script = """
import os, signal, threading, time
from fourfall import *
threading.Thread(target=solve, args=[Game(size='12x9')], daemon=True).start()
time.sleep(0.3)
if os.fork() == 0:
    signal.alarm(30)
    print(solve("4453").score, flush=True)
else:
    os.wait()
os._exit(0)
"""
    assert (
        subprocess.run([sys.executable, "-I", "-c", script], capture_output=True, check=True).stdout
        == b"-2\n"
    )


def test_the_wheel_has_the_licence_and_names_its_glibc(root):
    installed = importlib.metadata.distribution("fourfall")
    assert installed.read_text("licenses/LICENSE") == (root / "LICENSE").read_text()
    assert "-linux_" not in installed.read_text("WHEEL")


def test_why_names_the_reply_that_punishes_a_move():
    found = fourfall.why("445", move=4)
    assert (found.move, found.reason, found.value.outcome, len(found.line)) == (
        4,
        "allows-double-threat",
        "loss",
        2,
    )
    assert [side for side, _ in found.threats] == ["red", "red"] and found.best_value > found.value
    assert fourfall.why("12121").move == 0
    with pytest.raises(ValueError, match="full"):
        fourfall.why("444444", 3)


def test_the_network_tells_a_won_board_from_a_lost_one():
    boards = np.array([Game(moves, size="9x7").board for moves in ("5159", "51596", "1212121")])
    chances = fourfall.evaluate(boards)
    np.testing.assert_allclose(chances.sum(axis=1), 1, atol=1e-6)
    assert chances.argmax(axis=1).tolist() == [0, 2, 2] and chances[2, 2] == 1
    assert fourfall.evaluate(boards[:0]).shape == (0, 3)
    assert fourfall.best_move(Game("121212", size="9x7"), depth=2, heuristic="net") == 0


def test_a_limit_of_nodes_gives_the_same_answer_whatever_was_asked_before():
    boards = fourfall.generate(12, levels=None, discs=(10, 14), seed=2, size="7x5")

    def labels(threads):
        with pytest.warns(UserWarning, match="not proved"):
            return fourfall.label(boards, nodes=3000, threads=threads)

    game = Game("4", size="7x5")
    first, questions = labels(1), (fourfall.solve, fourfall.hint, fourfall.why, fourfall.review)
    answers = [ask(game, nodes=2000) for ask in questions]
    fourfall.label(boards)
    fourfall.solve(game, nodes=100_000)
    np.testing.assert_array_equal(labels(2), first)
    assert [ask(game, nodes=2000) for ask in questions] == answers and answers[0].outcome == "unknown"


@pytest.mark.parametrize("variant", ["classic", "popout"])
def test_what_is_generated_goes_straight_into_the_network(program, variant):
    call = f"generate --count 40 --discs 10..14 --seed 1 --size 5x4 --variant {variant}"
    lines = subprocess.run(
        [program("fourfall"), *call.split()], capture_output=True, text=True, check=True
    ).stdout
    rules = {"variant": variant, "size": "5x4"}
    games = [Game(line.split()[0], **rules) for line in lines.splitlines()]
    for ask in fourfall.label, fourfall.evaluate, fourfall.policy:
        for boards in lines.splitlines(), np.array(games):
            np.testing.assert_array_equal(ask(boards, **rules), ask(games))
    boards = fourfall.generate(40, discs=(10, 14), seed=1, **rules)
    chances, labels = fourfall.policy(boards, **rules), fourfall.label(boards, **rules)
    assert chances.shape == labels.shape and not chances[np.isnan(labels)].any()
    np.testing.assert_allclose(chances.sum(axis=1), 1, atol=1e-5)


def test_the_policy_blocks_a_threat_and_is_graded_on_positions_of_ones_own():
    positions = ["12121", "767676"]
    assert fourfall.policy(positions).argmax(axis=1).tolist() == [0, 6]
    assert not fourfall.policy(["1212121"]).any()
    for own in positions, np.array([Game(moves).board for moves in positions]):
        assert fourfall.grade(fourfall.policy, batch=True, positions=own).overall.best == 2
        report = fourfall.grade(lambda _: 0, positions=own)
        assert (report.overall.positions, [game.fen for game, _ in report.mistakes]) == (
            2,
            [Game("767676").fen],
        )
    with pytest.raises(ValueError, match="board 1: the game is over"):
        fourfall.grade(lambda _: 0, positions=["4", "1212121"])
