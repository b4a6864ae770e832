"""Whole games inside other people's packages, from their own observations. The first player must win."""

import random

import fourfall
import pytest

GAMES = 5


def opponent(seed):
    """From a random mover to a strong level, as the seed grows. It is given fourfall's view of the game."""
    chance = random.Random(seed)
    return lambda game: (
        fourfall.best_move(game, level=2 * seed, seed=seed) if seed else chance.choice(game.legal_moves())
    )


@pytest.mark.parametrize("seat", [0, 1])
def test_kaggle(seat):
    from kaggle_environments import make

    for seed in range(GAMES):
        environment = make("connectx", {"actTimeout": 60}, debug=True)
        other = opponent(seed)
        agents = [
            "negamax" if seed == 1 else lambda observation, _, other=other: other(fourfall.Game(observation))
        ]
        agents.insert(seat, fourfall.best_move)
        ours = environment.run(agents)[-1][seat]
        assert ours.status == "DONE" and (ours.reward == 1 or seat == 1 and seed > 0)


@pytest.mark.parametrize("seat", [0, 1])
def test_petting_zoo(seat):
    from pettingzoo.classic import connect_four_v3

    for seed in range(GAMES):
        environment, game, other = connect_four_v3.env(), fourfall.Game(), opponent(seed)
        environment.reset()
        while not any(environment.terminations.values()):
            assert all(
                fourfall.Game(environment.observe(agent)).fen == game.fen for agent in environment.agents
            )
            is_ours = environment.agent_selection == f"player_{seat}"
            move = fourfall.best_move(environment.last()[0]) if is_ours else other(game)
            environment.step(move)
            game.play(move)
        assert game.is_over and (environment.rewards[f"player_{seat}"] == 1 or seat == 1 and seed > 0)


@pytest.mark.parametrize("seat", [0, 1])
def test_open_spiel(seat):
    import pyspiel

    for seed in range(GAMES):
        state, other = pyspiel.load_game("connect_four").new_initial_state(), opponent(seed)
        while not state.is_terminal():
            game = fourfall.Game(state)
            assert fourfall.Game(state.observation_string(seat)).fen == game.fen
            is_ours = state.current_player() == seat
            seen = fourfall.Game(state.observation_tensor(seat), size="7x6", turn=game.turn)
            state.apply_action(fourfall.best_move(seen) if is_ours else other(game))
        assert fourfall.Game(state).is_over and (state.returns()[seat] == 1 or seat == 1 and seed > 0)


def test_kaggle_on_a_board_of_another_size_with_as_many_cells():
    from kaggle_environments import make

    environment = make("connectx", {"rows": 7, "columns": 6, "actTimeout": 60}, debug=True)
    assert environment.run([fourfall.best_move, "random"])[-1][0].reward == 1
