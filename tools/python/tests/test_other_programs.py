"""What Kaggle and OpenSpiel hand over, from the packages themselves."""

import json
import random
import subprocess
import time

import fourfall
import numpy as np
import pyspiel
import pytest
from fourfall import Game
from kaggle_environments import make


def state_after(moves, **parameters):
    state = pyspiel.load_game("connect_four", parameters).new_initial_state()
    for move in moves:
        state.apply_action(move)
    return state


@pytest.mark.parametrize(("connect", "rows", "columns"), [(3, 6, 7), (5, 6, 9)])
def test_whole_games_of_other_lengths(connect, rows, columns):
    environment = make(
        "connectx", {"rows": rows, "columns": columns, "inarow": connect, "actTimeout": 0.1}, debug=True
    )
    assert environment.run([fourfall.best_move, "random"])[-1][0].reward == 1
    replay = Game(environment)
    assert (replay.winner, replay.connect, len(replay.moves)) == ("red", connect, len(environment.steps) - 1)

    state, chance = state_after([], rows=rows, columns=columns, x_in_row=connect), random.Random(connect)
    while not state.is_terminal():
        assert Game(state).legal_moves() == state.legal_actions()
        is_ours = state.current_player() == 0
        state.apply_action(
            fourfall.best_move(state, nodes=20_000) if is_ours else chance.choice(state.legal_actions())
        )
    assert (Game(state).winner, state.returns()[0]) == ("red", 1)


def test_a_move_comes_within_kaggles_time():
    observation = {"board": [0] * 40, "mark": 1, "remainingOverageTime": 60}
    started = time.process_time()
    fourfall.best_move(observation, {"rows": 4, "columns": 10, "inarow": 4, "actTimeout": 0.2})
    assert time.process_time() - started < 2


def test_real_replays_are_reviewed(program):
    def scripted(moves):
        return lambda observation: moves[observation.step]

    moves = [3, 3, 4, 4, 2, 1, 5]
    connectx = make("connectx", info={"TeamNames": ["ann", "bob"]}, debug=True)
    connectx.run([scripted(moves)] * 2)
    arena = make("open_spiel_connect_four", debug=True)
    arena.reset()
    arena.step([{"submission": -1}] * 2)
    for ply, move in enumerate(moves):
        arena.step([{"submission": move if seat == ply % 2 else -1} for seat in (0, 1)])
    for environment in connectx, arena:
        assert [each.move for each in fourfall.review(environment.toJSON())] == moves
        for indent in None, 2:
            replay = json.dumps(environment.toJSON(), indent=indent)
            call = [program("fourfall"), "review", "--format", "jsonl"]
            rows = subprocess.run(call, input=replay, capture_output=True, text=True, check=True).stdout
            assert [int(json.loads(row)["move"]) - 1 for row in rows.splitlines()] == moves
    assert Game(connectx.steps[1][0]).turn == "black"


def test_a_kaggle_agent_is_graded():
    negamax = make("connectx").agents["negamax"]
    random.seed(1)
    report = fourfall.grade(negamax, positions=9, size="5x4")
    assert (report.overall.positions, report.overall.illegal) == (9, 0) and report.overall.kept > 0
    perfect = fourfall.grade(
        lambda obs, config: fourfall.best_move(obs, config), positions=6, size="5x4", connect=3
    )
    assert perfect.overall.kept == perfect.overall.positions > 0


def test_a_state_from_json_keeps_its_discs():
    played = state_after([3, 3, 2, 2, 4])
    state = played.get_game().new_initial_state(played.to_json())
    assert fourfall.solve(state).score == fourfall.solve(played).score == -18
    state.apply_action(5)
    assert (Game(state).fen, Game(state).moves) == (Game("443356").fen, [5])
    for each in played, state_after([3] * 6):
        assert Game(each.to_json()).fen == Game(each.to_dict()).fen == Game(each).fen


@pytest.mark.filterwarnings("error")
def test_a_tensor_is_read_rightly_or_refused():
    for seat in 0, 1:
        odd = state_after([3, 3, 4], egocentric_obs_tensor=True)
        assert Game(odd.observation_tensor(seat), size="7x6").fen == Game(odd).fen
    even = state_after([3, 3], egocentric_obs_tensor=True).observation_tensor(0)
    with pytest.raises(ValueError, match="egocentric"):
        Game(even, size="7x6")
    assert fourfall.solve(Game(even, size="7x6", turn="black")).score == fourfall.solve("44").score
    for rows, columns in (7, 6), (5, 8):
        state = state_after([3, 3, 3], rows=rows, columns=columns)
        assert Game(state.observation_tensor(0)).fen == Game(state).fen
    with pytest.raises(ValueError, match="fits 7x6 and 6x7"):
        Game(state_after([3], rows=7, columns=6).observation_tensor(0))


def test_an_information_state_is_read_rightly_or_refused():
    assert Game(state_after([3, 0, 4]).information_state_string(0)).moves == [3, 0, 4]
    with pytest.raises(ValueError, match="count from 0"):
        Game(state_after([3, 3, 4]).information_state_string(0))
    assert Game("4, 4, 7").moves == [3, 3, 6]


def test_an_array_of_tensors_is_labelled():
    states = [state_after(moves) for moves in ([3, 3, 4], [3, 3, 2, 2, 4])]
    tensors = np.array([state.observation_tensor(0) for state in states])
    for stack in tensors, tensors.reshape(2, 3, 6, 7):
        np.testing.assert_array_equal(fourfall.label(stack, size="7x6"), fourfall.label(states))
