"""Strategies that move in many games at once."""

from collections.abc import Callable
from functools import partial
from types import FunctionType
from typing import Any, TypeGuard

from naughts._backend import kernels
from naughts._numpy import Cells, Marks, np, require_numpy
from naughts.position import Position
from naughts.strategies._answers import checked_cell, one_each

_FLAG = "_naughts_batched"
_CALLS = "__call__", "forward", "call"  # The last two are PyTorch's and Keras's.


def batched(policy: Callable[..., Any]) -> Callable[..., Any]:
    """Make a strategy of a function from many boards to a cell for each. Needs NumPy.

    The boards are int8, n x rows x cols, where X is 1, O is -1 and an open cell is 0.
    Every game is unfinished, and has the same side to move.

    >>> @batched
    ... def first_open(boards):
    ...     return (boards.reshape(len(boards), -1) == 0).argmax(axis=1)
    >>> simulate(10_000, x=first_open, o=first_open).x_wins
    10000
    """
    require_numpy()
    if not callable(policy):
        raise TypeError(f"batched takes a function, not {type(policy).__name__}")
    # A flag, not a wrapper, so that a function still pickles, and binds as a method.
    flagged = policy if isinstance(policy, FunctionType) else partial(policy)
    setattr(flagged, _FLAG, True)
    return flagged


def is_batched(strategy: object) -> TypeGuard[Callable[..., Any]]:
    """So is a partial of one, and an object whose call runs one."""
    if getattr(strategy, _FLAG, False) is True:
        return True
    if isinstance(strategy, partial):
        return is_batched(strategy.func)
    return any(hasattr(getattr(type(strategy), name, None), _FLAG) for name in _CALLS)


def ask_about_all(policy: Callable[..., Any], boards: Marks, k: int) -> Cells:
    answer = policy(boards.copy())  # It may keep the copy.
    given, cells = one_each(answer, len(boards), "a batched strategy returned")
    i = kernels.simulation.find_illegal(boards.ravel().data, cells.data)
    if i is not None:
        checked_cell(given.item(i), Position.parse(boards[i], k=k), f"board {i}, ")
    return cells.astype(np.int16)


def ask_about_one(policy: Callable[..., Any], position: Position) -> int:
    return int(ask_about_all(policy, position.__array__()[None], position.k)[0])
