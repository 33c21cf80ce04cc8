"""The players that are not people: a few by name, or a function that picks a cell."""

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from random import Random, SystemRandom
from typing import Any, SupportsIndex

from naughts._backend import kernels
from naughts._checks import quoted, shown
from naughts._pure.simulation.levels import LEVELS, heeded
from naughts._seeds import key_of, seed_or_new
from naughts.opponent import Advice, advise
from naughts.position import Position, other

__all__: list[str] = []

Strategy = str | Callable[[Position], SupportsIndex]

DEFAULT_SECONDS = 1.0
_HARD_PLAYOUTS = 10
_UNTIMED_PLAYOUTS = 1000  # The computer's, when it has no clock.


@dataclass
class Engine:
    """Chooses moves and hints, given a time to think and a source of randomness.

    With infinite `seconds` it ignores the clock, and the generator alone decides.
    """

    seconds: float = DEFAULT_SECONDS
    # Every look at a list of marks makes an Engine, so the default needs no seeding.
    generator: Random = field(default_factory=SystemRandom)
    seed: int | None = None  # What the user seeded the generator with.

    @classmethod
    def seeded(cls, seconds: float, seed: int | None) -> "Engine":
        return cls(seconds, Random(key_of(seed_or_new(seed))), seed)

    def offshoot(self) -> "Engine":
        """One for another process, whose draws this one's generator still decides."""
        return Engine(self.seconds, Random(self.generator.getrandbits(64)))

    def chooser(self, strategy: Strategy) -> Callable[[Position], object]:
        """The strategy as a function, whose answers are not yet checked."""
        if isinstance(strategy, str):
            return partial(STRATEGIES[strategy], self)
        return strategy

    def move(self, strategy: Strategy, position: Position) -> int:
        return checked_cell(self.chooser(strategy)(position), position)

    def simple_move(self, position: Position, level: int) -> int:
        for mark in heeded(level, position.to_move, other(position.to_move)):
            if threats := kernels.tactics.winning_moves(position, mark):
                return self.generator.choice(threats)
        return self.generator.choice(position.open_slots())

    def hard_move(self, position: Position) -> int:
        return self._advise(position, _HARD_PLAYOUTS).move

    def best_move(self, position: Position) -> int:
        playouts = _UNTIMED_PLAYOUTS if self.seconds == math.inf else None
        return self._advise(position, playouts).move

    def hint(self, position: Position) -> Advice:
        return self._advise(position, None, prove_blocks=True)

    def _advise(
        self, position: Position, playouts: int | None, *, prove_blocks: bool = False
    ) -> Advice:
        seed = self.generator.getrandbits(64)
        return advise(position, self.seconds, seed, playouts, prove_blocks=prove_blocks)


STRATEGIES: dict[str, Callable[[Engine, Position], int]] = {
    **{name: partial(Engine.simple_move, level=n) for n, name in enumerate(LEVELS)},
    "hard": Engine.hard_move,
    "computer": Engine.best_move,
}


def as_strategy(strategy: Strategy, argument: str) -> Strategy:
    """Check an argument, and spell a name as STRATEGIES does."""
    wanted = f"{argument} must be {', '.join(map(repr, STRATEGIES))} or a function"
    if isinstance(strategy, str):
        if (name := strategy.strip().lower()) not in STRATEGIES:
            raise ValueError(f"{wanted}, not {quoted(strategy)}")
        return name
    if not callable(strategy):
        raise TypeError(f"{wanted}, not {type(strategy).__name__}")
    return strategy


def checked_cell(answer: object, position: Position) -> int:
    """What a function returned, as an open cell; or an error that says what it was."""
    if (cell := _as_integer(answer)) is None:
        raise TypeError(_complaint(answer, position, "a cell is an integer"))
    if not 0 <= cell < len(position.marks):
        cells = f"the cells are 0 to {len(position.marks) - 1}"
        raise ValueError(_complaint(cell, position, cells))
    if (mark := position.marks[cell]) != "-":
        raise ValueError(_complaint(cell, position, f"that cell is taken by {mark}"))
    return cell


def _as_integer(answer: Any) -> int | None:
    try:
        return None if isinstance(answer, bool) else operator.index(answer)
    except TypeError:
        return None


def _complaint(answer: object, position: Position, cause: str) -> str:
    side = position.to_move
    return f"{side}'s strategy returned {shown(answer)} for {position!r}, but {cause}"
