"""The kernel for five in a row between two `medium` sides, and its mirror."""

import math
import random
from collections import Counter
from functools import reduce

import pytest

import reference
from helpers import assert_near
from naughts import Position, simulate
from naughts._backend import kernels
from naughts._pure.core import sfc64
from naughts.simulation import _methods

GOMOKU = Position.empty(15, k=5)


def play(position, games, key=1, method="gomoku"):
    return kernels.simulation.play_blocks(position, method, (2, 2), key, 0, 1000, games)


def quiet_position(rows, cols, moves):
    """One with no threat, from random moves that make none."""
    position = Position.empty(rows, cols, k=5)
    for cell in random.sample(range(rows * cols), moves):
        mark = position.to_move
        if not kernels.core.winning_moves(position.play(cell), mark):
            position = position.play(cell)
    return position


@pytest.mark.compiled
def test_backends_and_instruction_sets_agree(everywhere, reached):
    shapes = [(15, 15), (14, 16), (9, 9), (3, 64), (45, 5), (8, 9), (11, 20)]
    for rows, cols in shapes * 4:
        position = quiet_position(rows, cols, random.randrange(rows * cols))
        pure, *compiled = everywhere(play, position, 40)
        assert all(wins == pure for wins in compiled), position
        reached(0 < sum(pure) < 40)


@pytest.mark.compiled
@pytest.mark.parametrize(("key", "half"), [(120848900, 0), (4761691, 1)])
def test_they_agree_on_a_rejected_draw(everywhere, key, half):
    dice = sfc64.Dice(key, 0)
    draws = [(dice.halves()[half], 225 - half - 2 * turn) for turn in range(3)]
    assert any(bits * n % 2**32 < 2**32 % n for bits, n in draws)
    pure, *compiled = everywhere(play, GOMOKU, 20, key)
    assert all(wins == pure for wins in compiled)


@pytest.mark.parametrize(
    "text",
    [
        "XX-OXOX/XOXX-X-/XXOO-O-/OXXOOOX/OOO-XXX/X-OO-O-",
        "OX-X-OX/XOOOXXX/XOOO--X/XOX-XOO/--X-XXO/OXXO-OO",
    ],
)
def test_the_lengths_match_plain_recursion(backend, text):
    position = Position.parse(text, k=5)
    games = 200_000 if backend == "cython" else 3000
    assert not any(kernels.core.winning_moves(position, mark) for mark in "XO")
    endings = reference.endings(position.marks, 6, 7, 5, "medium", "medium")
    chances, marked = Counter(), 6 * 7 - text.count("-")
    for (result, length), chance in endings.items():
        chances[length - marked] += chance * (result != "D")
    assert sum(chances.values())
    for move, won in enumerate(play(position, games)):
        assert_near(won, games, chances[move])


@pytest.mark.compiled
@pytest.mark.parametrize("shape", [(15, 15, 0), (15, 15, 61), (9, 9, 0)], ids=str)
def test_it_agrees_with_playing_every_move(shape):
    position = quiet_position(*shape)
    ours, theirs = (play(position, 200_000, method=m) for m in ("gomoku", "windows"))
    pairs = zip(ours, theirs, strict=True)
    cells = [(a - b) ** 2 / (a + b) for a, b in pairs if a + b > 50]
    assert sum(cells) < len(cells) + 5 * math.sqrt(2 * len(cells))  # Chi-squared.


def with_moves(*cells):
    return reduce(Position.play, cells, GOMOKU)


@pytest.mark.parametrize(
    ("position", "o", "method"),
    [
        (GOMOKU, "medium", "gomoku"),
        (with_moves(0, 30, 1, 31, 2), "medium", "gomoku"),
        (with_moves(0, 30, 1, 31, 2, 32, 3), "medium", "windows"),
        (with_moves(0, 30, 1, 31, 2, 32, 3, 99), "medium", "windows"),
        (GOMOKU, "easy", "windows"),
        (Position.empty(15, k=4), "medium", "windows"),
        (Position.empty(15, 16, k=5), "medium", "windows"),
        (Position.empty(8, k=5), "medium", "lockstep"),
    ],
)
def test_it_takes_only_what_it_can_play(position, o, method):
    assert _methods.for_counting(position, "medium", o, 1, 1000, 1).method == method


def test_a_threat_at_the_start_is_heeded(backend):
    position = with_moves(0, 30, 1, 31, 2, 32, 3, 99)
    assert simulate(50, position, x="medium", o="medium").lengths == {9: 50}
