"""The players that are not people: a few by name, or a function that picks a cell."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from random import Random, SystemRandom
from typing import SupportsIndex

from naughts._backend import kernels
from naughts._checks import quoted
from naughts._pure.simulation.levels import LEVELS, heeded
from naughts._seeds import key_for
from naughts.opponent import Advice, advise
from naughts.position import Position, given_position, other
from naughts.strategies._answers import checked_cell
from naughts.strategies._batched import (
    ask_about_all,
    ask_about_one,
    batched,
    is_batched,
)

__all__ = ["batched", "choose_move"]

Strategy = str | Callable[[Position], SupportsIndex]

DEFAULT_SECONDS = 1.0
_PLAYOUTS = {"hard": 10, "computer": 1000}  # The computer's only if it has no clock.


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
        return cls(seconds, Random(key_for(seed)), seed)

    def offshoot(self) -> "Engine":
        """One for another process, whose draws this one's generator still decides."""
        return Engine(self.seconds, Random(self.generator.getrandbits(64)))

    def chooser(self, strategy: Strategy) -> Callable[[Position], object]:
        """The strategy as a function, whose answers are not yet checked."""
        if isinstance(strategy, str):
            return partial(STRATEGIES[strategy], self)
        return partial(ask_about_one, strategy) if is_batched(strategy) else strategy

    def move(self, strategy: Strategy, position: Position) -> int:
        return checked_cell(self.chooser(strategy)(position), position)

    def simple_move(self, position: Position, level: int) -> int:
        for mark in heeded(level, position.to_move, other(position.to_move)):
            if threats := kernels.tactics.winning_moves(position, mark):
                return self.generator.choice(threats)
        return self.generator.choice(position.open_slots())

    def hard_move(self, position: Position) -> int:
        return self._advise(position, _PLAYOUTS["hard"]).move

    def best_move(self, position: Position) -> int:
        playouts = _PLAYOUTS["computer"] if self.seconds == math.inf else None
        return self._advise(position, playouts).move

    def hint(self, position: Position) -> Advice:
        return self._advise(position, None, prove_blocks=True)

    def _advise(
        self, position: Position, playouts: int | None, *, prove_blocks: bool = False
    ) -> Advice:
        key = self.generator.getrandbits(64)
        return advise(position, self.seconds, key, playouts, prove_blocks=prove_blocks)


STRATEGIES: dict[str, Callable[[Engine, Position], int]] = {
    **{name: partial(Engine.simple_move, level=n) for n, name in enumerate(LEVELS)},
    "hard": Engine.hard_move,
    "computer": Engine.best_move,
}


def as_strategy(strategy: Strategy, argument: str) -> Strategy:
    """Check an argument, and spell a name as STRATEGIES does."""
    if isinstance(strategy, str) and (name := strategy.strip().lower()) in STRATEGIES:
        return name
    if callable(strategy):
        return strategy
    wanted = f"{argument} must be {', '.join(map(repr, STRATEGIES))} or a function"
    if isinstance(strategy, str):
        raise ValueError(f"{wanted}, not {quoted(strategy)}")
    raise TypeError(f"{wanted}, not {type(strategy).__name__}")


def is_simple(strategy: Strategy) -> bool:
    return isinstance(strategy, str) and strategy in LEVELS


def searches(strategy: Strategy) -> bool:
    return isinstance(strategy, str) and strategy in _PLAYOUTS


def searched_move(name: str, position: Position, key: int) -> int:
    """As Engine's with no clock, given the 64 bits that it would draw."""
    return advise(position, math.inf, key, _PLAYOUTS[name], prove_blocks=False).move


def choose_move(
    position: Position, strategy: Strategy, *, seed: int | None = None
) -> int:
    """Return the cell that a strategy plays. One `seed` gives one move of a level.

    >>> choose_move(Position.parse("XX-/-O-/---"), "medium")
    2
    """
    position, key = given_position(position), key_for(seed)
    strategy = as_strategy(strategy, "strategy")
    if position.winner() != "-":
        raise ValueError("the game is over")
    if is_simple(strategy):
        return kernels.rollouts.choose_one(position, LEVELS.index(strategy), key)
    return Engine(math.inf, Random(key)).move(strategy, position)
