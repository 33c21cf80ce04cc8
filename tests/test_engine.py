"""The engine's network, margins and table. test_opponent.py has how it plays."""

import math
from array import array
from typing import get_type_hints

import numpy as np
import pytest

from helpers import python, random_position
from naughts import Position
from naughts._backend import kernels
from naughts._pure.engine.network import FEATURES, HIDDEN, OFFERS, TABLES
from naughts._pure.engine.patterns import Grid
from naughts._pure.engine.shapes import PATTERNS, PROMISES
from naughts._pure.engine.table import AT_LEAST, MOVE, Table
from naughts._shared.limit import Limit
from naughts._shared.parameters import WIN, Margins, weights
from naughts.opponent import new_searcher

HINTS = get_type_hints(Margins, include_extras=True).values()
LEAST, MOST = map(Margins._make, zip(*(h.__metadata__ for h in HINTS), strict=True))
DIRECTIONS = (0, 1), (1, 0), (1, 1), (1, -1)
OPENING = Position.empty(15, k=5).play(110).play(94).play(139).play(155)


def tables_of(data):
    ends = np.cumsum([math.prod(shape) for shape in TABLES.values()])
    parts = np.split(np.frombuffer(data, np.int8).astype(int), ends[:-1])
    return [p.reshape(s) for p, s in zip(parts, TABLES.values(), strict=True)]


def game(data, margins, position, nodes, moves=1, slots=500):
    searcher, answers = kernels.engine.Searcher(data, margins, slots), []
    for _ in range(moves):
        answers.append(searcher.find_move(position, 1, Limit(nodes=nodes)))
        position = position.play(answers[-1][0])
    return answers


def test_the_parameters_are_within_their_limits():
    by_pattern, thresholds, *_ = tables_of(weights())
    assert len(weights()) < 1_000_000
    assert not by_pattern[0].any()
    assert thresholds.min() >= 0
    assert by_pattern.min() >= -127
    assert np.less_equal(LEAST, Margins()).all()
    assert np.less_equal(Margins(), MOST).all()


def test_the_weights_load_at_the_first_search_and_without_numpy():
    script = """
import sys
opened = []
sys.addaudithook(lambda event, args: event == "open" and opened.append(str(args[0])))
import naughts
for position in (naughts.Position.empty(), *[naughts.Position.empty(9, k=5)] * 2):
    naughts.best_move(position, nodes=10)
    print(sum(path.endswith("weights.bin") for path in opened), "numpy" in sys.modules)
"""
    assert python("-c", script).stdout == "0 False\n1 False\n1 False\n"


def test_damaged_weights(backend):
    with pytest.raises(ValueError, match="damaged"):
        kernels.engine.Searcher(weights()[:-1], Margins(), 1)


def naive_patterns(position, cell, mark):
    """Gomoku's, read from the grid: 0 unless two marks could share a line with it."""
    row, col = divmod(cell, position.cols)
    for down, across in DIRECTIONS:
        spots = [(row + n * down, col + n * across) for n in range(-4, 5)]
        ray = "".join(
            position.marks[r * position.cols + c]
            if r in range(position.rows) and c in range(position.cols)
            else " "
            for r, c in spots
        )
        arms = []
        for arm in (ray[:4][::-1].strip(), ray[5:].strip()):
            digits = [3 if m == "-" else 2 if m == mark else 1 for m in reversed(arm)]
            arms.append(sum(digit * 3**n for n, digit in enumerate(digits)))
        windows = [set(ray[n : n + 5]) for n in range(5)]
        is_live = {"X", "-"} in windows or {"O", "-"} in windows
        yield is_live * (338 + math.comb(max(arms) + 1, 2) + min(arms))


@pytest.mark.parametrize("moves", [1, 6, 13])
def test_the_network_is_the_naive_one(backend, moves):
    position = random_position(11, 14, 5, moves)
    by_pattern, thresholds, to_hidden, biases, *rest = tables_of(weights())
    to_outcomes, to_wants, offers_and_uses = rest
    cells, inputs = new_searcher(1).network_inputs(position)
    sides = "XO" if position.to_move == "X" else "OX"
    patterns = {
        cell: [list(naive_patterns(position, cell, mark)) for mark in sides]
        for cell in position.open_slots()
    }
    given = np.reshape(array("H", inputs), (-1, 4)).tolist()
    assert given == [patterns.get(cell, [[0] * 4])[0] for cell in range(11 * 14)]

    features = {
        cell: (by_pattern[both].sum(1) - thresholds).clip(0).ravel()
        for cell, both in patterns.items()
    }
    hidden = (to_hidden @ (sum(features.values()) // 8) // 64 + biases[0]).clip(0, 511)
    promising = Grid(position, 0).either(PROMISES)
    offers, uses = np.hsplit(offers_and_uses, 2)
    offered = np.zeros((11 + 3, 14 + 3, 16), int)  # With blanks beyond the edges.
    for cell, (mine, _) in patterns.items():
        promises = cell in promising
        offered[divmod(cell, 14)] = promises * offers[mine].sum(0).clip(0)

    def rating(cell):
        (row, col), used, steps = divmod(cell, 14), 0, np.array([-3, -2, -1, 1, 2, 3])
        for pattern, (down, across) in zip(patterns[cell][0], DIRECTIONS, strict=True):
            near = offered[row + steps * down, col + steps * across].sum(0)
            used += near * uses[pattern] // 256
        return hidden @ to_wants // 64 @ np.append(features[cell], used) // 256

    lead, draw = to_outcomes @ hidden / 16 / 256
    win, half_a_draw, loss = np.exp([lead / 2, min(draw - 5, 1.5), -lead / 2])
    [(move, _, score)] = game(weights(), Margins(), position, nodes=0)
    exact = math.log((win + half_a_draw) / (loss + half_a_draw))
    assert score / 256 == pytest.approx(exact, abs=0.2)  # Its corners are rounded.
    assert rating(move) == max(map(rating, cells))


@pytest.mark.compiled
@pytest.mark.parametrize("margins", [Margins(), LEAST, MOST], ids=range(3))
def test_all_agree_with_a_table_that_is_kept(everywhere, margins):
    first, *others = everywhere(game, weights(), margins, OPENING, 250, 3, 64)
    assert others == [first] * len(others)


@pytest.mark.compiled
@pytest.mark.parametrize("weight", [127, -127])
def test_the_largest_weights_do_not_overflow(everywhere, weight):
    rows = array("b", [0] * FEATURES + [127] * FEATURES * (PATTERNS - 1))
    layers = array("b", [127] * (len(weights()) - len(rows)))
    layers[:FEATURES] = array("b", [0] * FEATURES)
    last = sum(map(math.prod, list(TABLES.values())[4:]))
    layers[-last:] = array("b", [weight] * last)
    draws = len(layers) - last + HIDDEN
    layers[draws : draws + HIDDEN] = array("b", [-127] * HIDDEN)
    layers[-2 * OFFERS * PATTERNS :] = array("b", [127] * 2 * OFFERS * PATTERNS)
    position = random_position(40, 40, 5, moves=80)
    first, *others = everywhere(game, bytes(rows + layers), Margins(), position, 3)
    assert others == [first] * len(others)
    assert abs(first[0][2]) == 20_000


def test_a_full_table_gives_up_what_is_shallow_or_old():
    table = Table(4)
    for hash, moves in enumerate([5, 1, 9, 4, 3], 1):
        table.keep(hash, 0, AT_LEAST, moves * MOVE, None)
    assert [hash for hash in range(1, 6) if not table.find(hash)] == [2]
    table.age += 2
    for hash in (6, 7):
        table.keep(hash, 0, AT_LEAST, MOVE, None)
    assert [hash for hash in range(1, 8) if table.find(hash)] == [1, 3, 6, 7]


def test_a_proof_gives_way_only_to_one_as_quick():
    table, kept = Table(4), []
    for score in (10, WIN - 9, 20, WIN - 11, WIN - 7):
        table.keep(1, score, AT_LEAST, MOVE, None)
        kept.append(table.find(1).score)
    assert kept == [10, WIN - 9, WIN - 9, WIN - 9, WIN - 7]


def test_what_the_table_keeps_helps_the_next_search(backend):
    searcher = new_searcher(1000)
    scores = {searcher.find_move(OPENING, 1, Limit(nodes=100))[2] for _ in range(4)}
    afresh = {game(weights(), Margins(), OPENING, 100)[0][2] for _ in range(2)}
    assert len(scores) > len(afresh) == 1


@pytest.mark.compiled
@pytest.mark.parametrize("name", Margins._fields)
def test_the_kernel_reads_each_margin(name):
    low, high = (Margins()._replace(**{name: getattr(m, name)}) for m in (LEAST, MOST))
    assert game(weights(), low, OPENING, 3000, 6) != game(
        weights(), high, OPENING, 3000, 6
    )
