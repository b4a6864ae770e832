"""The trainer against the engine that FOURFALL names."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from batches import batches
from model import Model
from network_file import load, to_bytes

HERE = Path(__file__).parent
BUILT_IN = HERE / "../../src/eval/net/classic-4.net"
FOURFALL = Path(os.environ["FOURFALL"])


def ask(commands):
    return subprocess.check_output([FOURFALL, "--strict"], input=commands, text=True).splitlines()


@pytest.fixture(scope="module")
def built_in():
    model = Model(*map(int, subprocess.check_output([FOURFALL, "selfplay", "layout"]).split()))
    load(model, BUILT_IN.read_bytes(), 4)
    return model


def test_a_file_is_written_as_it_was_read(built_in):
    assert to_bytes(built_in, "classic", 4) == BUILT_IN.read_bytes()


@pytest.mark.parametrize(("size", "moves"), [("7x6", "4 4 5 3"), ("10x10", "5 6 5 5 7 1 2"), ("12x4", "3 9")])
def test_the_engine_computes_what_the_trainer_does(built_in, tmp_path, size, moves):
    # Only the last position has a target of no points.
    turns = [f"{move},{move},win" for move in moves.split()] + ["1,1,loss"]
    games = tmp_path / "games.txt"
    games.write_text(f"1 classic {size} 4 {' '.join(turns)}\n")
    (batch,) = batches(FOURFALL, [games], 1, 1)
    trained = 100 * built_in(batch).advantage[batch.targets[:, 0] == 0][0].item()
    played = int(ask(f"newgame {size}; move {moves}; eval heuristic net")[-1].split()[3])
    assert abs(trained - played) < 5


def test_training_goes_on_where_it_stopped_and_gives_a_network_that_plays(tmp_path):
    def train(rounds):
        options = ["--variant=popout", "--connect=3", "--games=20", "--steps=8", f"--rounds={rounds}"]
        call = [sys.executable, HERE / "train.py", tmp_path, f"--fourfall={FOURFALL}", *options]
        return [line.split(":")[0] for line in subprocess.check_output(call, text=True).splitlines()]

    assert (train(1), train(2)) == (["round 1"], ["round 2"])
    network = f"setoption name EvalFile value {tmp_path / 'latest.net'}"
    assert ask(f"{network}; newgame popout connect 3; go depth 2 heuristic net")[-1].startswith("bestmove")
