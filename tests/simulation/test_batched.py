"""A strategy that moves in many games at once."""

import pickle
import tracemalloc
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest

import reference
from helpers import assert_near, first_cell, first_cells, random_position
from naughts import Position, batched, choose_moves, sample_games, simulate, winners
from naughts.game import GameState, Player


class Network:
    def __call__(self, boards, offset=0):
        return first_cells(boards) + offset

    @batched
    def method(self, boards):
        return first_cells(boards)


class Marked:
    @batched
    def __call__(self, boards):
        return first_cells(boards)


class Module:
    """As PyTorch's, whose subclasses define `forward`."""

    def __call__(self, *inputs):
        return self.forward(*inputs)


class MarkedModule(Module):
    @batched
    def forward(self, boards):
        return first_cells(boards)


class Layer:
    """As Keras's."""

    def __call__(self, *inputs):
        return self.call(*inputs)

    @batched
    def call(self, boards):
        return first_cells(boards)


class Tensor:
    """As one on a GPU: NumPy cannot read it, but it has `tolist`."""

    def __init__(self, cells):
        self.tolist = cells.tolist

    def __array__(self, *_, **__):
        raise TypeError("it is on another device")


@pytest.mark.parametrize("shape", [(3, 3, 3), (3, 4, 4), (5, 13, 4)], ids=str)
@pytest.mark.parametrize("moves", [0, 3, 8])
def test_it_plays_as_the_same_plain_function_does(backend, shape, moves):
    position = random_position(*shape, moves)
    for play in (simulate, sample_games):
        plain = play(3, position, x=first_cell, o=first_cell, seed=1)
        assert play(3, position, x=first_cells, o=first_cell, seed=1) == plain
        assert play(3, position, x=first_cell, o=first_cells, seed=1) == plain
        assert play(3, position, x=first_cells, o=first_cells, seed=1) == plain


@pytest.mark.compiled
@pytest.mark.parametrize("level", ["random", "easy", "medium"])
@pytest.mark.parametrize("side", "xo")
def test_against_a_level_it_matches_plain_recursion(side, level):
    rng, sides = np.random.default_rng(1), {"x": level, "o": level}

    @batched
    def any_cell(boards):
        return (rng.random((len(boards), 9)) * (boards.reshape(-1, 9) == 0)).argmax(1)

    tally = simulate(20_000, **sides | {side: any_cell}, seed=1)
    results, lengths = Counter(), Counter()
    endings = reference.endings("-" * 9, 3, 3, 3, **sides | {side: "random"})
    for (result, length), chance in endings.items():
        results[result] += chance
        lengths[length] += chance
    assert_near(tally.o_wins, 20_000, results["O"])
    for length in lengths:
        assert_near(tally.lengths[length], 20_000, lengths[length])


@pytest.mark.compiled
def test_one_seed_gives_one_answer(on_both):
    for o in ("random", "medium", "hard"):
        pure, compiled = on_both(partial(sample_games, 30, x=first_cells, o=o, seed=1))
        assert pure == compiled != sample_games(30, x=first_cells, o=o, seed=2)
    run = partial(simulate, 9000, o=first_cells, seed=1)
    with ThreadPoolExecutor(2) as pool:
        assert run(executor=pool) == run()
    games = sample_games(9000, o=first_cells, seed=1)
    assert Counter((games.moves >= 0).sum(axis=1).tolist()) == run().lengths
    assert (games.winners == "O").sum() == run().o_wins


def test_it_may_keep_or_change_what_it_is_given(backend):
    @batched
    def vandal(boards):
        assert (boards.dtype, boards.shape[1:]) == (np.int8, (3, 4))
        assert set(winners(boards, k=3)) == {"-"}
        assert len(set(boards.sum(axis=(1, 2)))) == 1
        cells = first_cells(boards)
        kept.append(boards)
        boards[:] = 7
        return cells

    kept, start = [], Position.empty(3, 4)
    run = partial(sample_games, 50, start, seed=1)
    assert run(o=vandal) == run(o=first_cells)
    positions = [start, start.play(0), start.play(0).play(1)]
    assert choose_moves(positions, vandal).tolist() == [0, 1, 2]
    assert all((boards == 7).all() for boards in kept)


@pytest.mark.compiled
@pytest.mark.parametrize(("side", "most"), [(3, 4096), (64, 512)])
def test_batches_are_large_but_small_in_memory(side, most):
    def watch(boards):
        sizes.append(len(boards))
        return first_cells(boards)

    sizes = []
    tracemalloc.start()
    simulate(most + 1, Position.empty(side), x=batched(watch))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (max(sizes), min(sizes)) == (most, 1)
    assert peak < 20e6


@pytest.mark.parametrize(
    "form",
    [
        np.ndarray.tolist,
        list,
        tuple,
        Tensor,
        np.ma.array,
        lambda cells: cells[:, None],
        lambda cells: cells[:, None].tolist(),
        lambda cells: cells.squeeze(),
        lambda cells: cells.astype(np.uint8),
        lambda cells: cells.astype(">u8"),
        lambda cells: cells.repeat(2)[::2],
    ],
)
@pytest.mark.parametrize("games", [1, 20])
def test_the_forms_of_an_answer(form, games):
    policy = batched(lambda boards: form(first_cells(boards)))
    assert simulate(games, x=policy, seed=1) == simulate(games, x=first_cells, seed=1)


@pytest.mark.parametrize(
    ("last", "error", "cause"),
    [
        (4, ValueError, "that cell is taken by X"),
        (9, ValueError, "the cells are 0 to 8"),
        (-1, ValueError, "the cells are 0 to 8"),
        (2**16, ValueError, "the cells are 0 to 8"),
        (2**64 - 1, ValueError, "the cells are 0 to 8"),
        (2**70, ValueError, "the cells are 0 to 8"),
        (True, TypeError, "a cell is an integer"),
        (1.0, TypeError, "a cell is an integer"),
        (None, TypeError, "a cell is an integer"),
        ([1, 2], TypeError, "a cell is an integer"),
    ],
)
def test_a_wrong_cell_is_named_with_its_board(backend, last, error, cause):
    with pytest.raises(error) as caught:
        simulate(3, Position.empty().play(4), o=batched(lambda _: [0, 1, last]))
    where = "board 2, Position.parse('---/-X-/---', k=3)"
    assert str(caught.value) == f"O's strategy returned {last} for {where}, but {cause}"


@pytest.mark.parametrize(
    ("answer", "error", "cause"),
    [
        (None, TypeError, "returned None for 3 boards"),
        (4, TypeError, "returned 4 for 3 boards"),
        ([0, 1], ValueError, r"the shape \(2,\) for 3 boards"),
        (np.zeros((3, 9)), ValueError, r"the shape \(3, 9\) for 3 boards"),
        (np.zeros(3), TypeError, "returned 0.0 for board 0"),
        (np.ones(3, bool), TypeError, "returned True for board 0"),
    ],
)
def test_a_wrong_answer(answer, error, cause):
    with pytest.raises(error, match=cause):
        simulate(3, x=batched(lambda _: answer))


@pytest.mark.parametrize(
    "policy",
    [
        first_cells,
        batched(first_cells),
        batched(Network()),
        batched(Network().__call__),
        partial(batched(Network()), offset=0),
        partial(first_cells),
        Network().method,
        Marked(),
        partial(Marked()),
        MarkedModule(),
        partial(MarkedModule()),
        Layer(),
    ],
)
def test_anything_callable_can_be_batched_and_pickled(policy):
    expected = simulate(20, x=first_cells, seed=1)
    for strategy in (policy, pickle.loads(pickle.dumps(policy))):
        assert simulate(20, x=strategy, seed=1) == expected
    assert policy(np.zeros((2, 3, 3))).tolist() == [0, 0]


def test_nothing_else_can():
    with pytest.raises(TypeError, match="batched takes a function, not str"):
        batched("medium")


def test_it_plays_in_the_game():
    game = GameState(Player("X", first_cells), Player("O", first_cells))
    assert game.game_loop(board := ["-"] * 9) == "X"
    assert "".join(board) == "XOXOXOX--"
