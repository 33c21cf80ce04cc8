"""The PettingZoo environment."""

import copy
import pickle
import random

import numpy as np
import pytest

from helpers import python
from naughts import Position, rl

STARTS = [None, Position.empty(5, 7, k=4), Position.parse("-X-/---/---")]
# PettingZoo's tests warn of an empty board, or a dict, in any environment but its own.
pytestmark = pytest.mark.filterwarnings(
    "ignore:Observation", "ignore:Action mask", "ignore::DeprecationWarning"
)


def played(env, actions):
    """Each agent that is given the end, and what `last` tells it."""
    for action in actions:
        env.step(action)
    ends = []
    for agent in env.agent_iter():
        ends.append((agent, *env.last()[1:4]))
        env.step(None)
    return ends


@pytest.mark.parametrize("start", STARTS, ids=str)
def test_pettingzoos_own_tests(start):
    from pettingzoo.test import api_test, seed_test

    api_test(rl.env(start))
    seed_test(lambda: rl.env(start))


@pytest.mark.parametrize(
    ("actions", "rewards", "is_truncated"),
    [
        ([0, 3, 1, 4, 2], {"player_2": -1, "player_1": 1}, False),
        ([0, 3, 1, 4, 8, 5], {"player_1": -1, "player_2": 1}, False),
        ([4, 0, 8, 2, 1, 7, 3, 5, 6], {"player_2": 0, "player_1": 0}, False),
        ([4, 4], {"player_1": 0, "player_2": -1}, True),
    ],
    ids=["X wins", "O wins", "draw", "taken cell"],
)
def test_the_ends_of_games(actions, rewards, is_truncated):
    env, ends = rl.env(), [(*each, True, is_truncated) for each in rewards.items()]
    for _ in range(2):
        env.reset()
        assert played(env, actions) == ends
        env.step(None)  # One too many is only logged.


def test_observations():
    env = rl.env(Position.parse("-X--/----/----"))
    assert env.agent_selection == "player_2"
    first = env.observe("player_2")
    env.step(np.int64(6))
    x, o = env.observe("player_1"), env.observe("player_2")
    assert np.argwhere(x["observation"]).tolist() == [[0, 1, 0], [1, 2, 1]]
    assert np.argwhere(o["observation"]).tolist() == [[0, 1, 1], [1, 2, 0]]
    assert np.flatnonzero(x["action_mask"] == 0).tolist() == [1, 6]
    assert not o["action_mask"].any()
    assert (first["observation"].sum(), first["action_mask"].sum()) == (1, 11)


@pytest.mark.parametrize(
    "clone", [copy.deepcopy, lambda e: pickle.loads(pickle.dumps(e))]
)
def test_a_copy_goes_its_own_way(clone):
    (env := rl.env()).step(4)
    assert played(clone(env), [0, 3, 1, 5])[0][:2] == ("player_2", -1)
    assert env.last()[0]["action_mask"].sum() == 8


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: rl.env().step(9), ValueError, "action must be from 0 to 8, not 9"),
        (lambda: rl.env().step(-1), ValueError, "action must be from 0 to 8"),
        (lambda: rl.env().step(None), TypeError, "action must be an integer"),
        (lambda: rl.env("human"), TypeError, "start must be a Position"),
        (lambda: rl.env(render_mode="svg"), ValueError, "render_mode must be"),
    ],
)
def test_mistakes(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_rendering(capsys):
    rl.env(render_mode="human").step(1)
    assert rl.env().render() is None
    assert capsys.readouterr().out == "-X-\n---\n---\n\n"
    picture = rl.env(Position.parse("-X--/--O-/----"), "rgb_array").render()
    assert (picture.shape, picture.dtype) == ((450, 600, 3), np.uint8)
    inked = picture[..., 0].reshape(3, 150, 4, 150)[:, 5:-5, :, 5:-5] == 0
    assert np.argwhere(inked.any(axis=(1, 3))).tolist() == [[0, 1], [1, 2]]
    assert np.argwhere(inked[:, 70, :, 70]).tolist() == [[0, 1]]  # A ring is hollow.


def test_it_is_loaded_when_it_is_asked_for():
    script = "import sys, naughts; print('pettingzoo' in sys.modules, naughts.rl.env())"
    assert python("-c", script).stdout == "False naughts_v0\n"
    script = "import sys; sys.modules['pettingzoo'] = None; import naughts.rl"
    assert "pip install pettingzoo" in python("-c", script).stderr


@pytest.mark.slow
def test_it_does_just_what_tictactoe_v3_does():
    from pettingzoo.classic import tictactoe_v3

    def state(env):
        seen = [env.observe(agent) for agent in env.possible_agents]
        arrays = [(k, v.dtype, v.tolist()) for each in seen for k, v in each.items()]
        ends = env.rewards, env.terminations, env.truncations, env.infos
        return env.agent_selection, env.agents, env.last(False), ends, arrays

    ours, theirs = rl.env(), tictactoe_v3.env()
    assert ours.observation_spaces == theirs.observation_spaces
    assert ours.action_spaces == theirs.action_spaces
    for _ in range(1000):
        ours.reset()
        theirs.reset()
        for agent in theirs.agent_iter():
            assert state(ours) == state(theirs)
            weights = theirs.last()[0]["action_mask"] + 0.03  # Some moves are illegal.
            [action] = random.choices(range(9), weights)
            action = None if theirs.terminations[agent] else action
            ours.step(action)
            theirs.step(action)
        assert not ours.agents
