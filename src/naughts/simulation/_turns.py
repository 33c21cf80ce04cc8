"""Games in which a side searches or is a function, played a Position at a time."""

from dataclasses import dataclass, field
from functools import partial
from operator import add
from random import Random
from typing import Any

from naughts._backend import kernels
from naughts._seeds import block_seed, next_key
from naughts._shared.record import Record, part_of
from naughts.position import Position
from naughts.simulation._copies import here, reseed
from naughts.strategies import Strategy, checked_cell, is_plain, move_of


@dataclass(frozen=True)
class Turns:
    """Plays as a Kernel does. The side to move has the first of the `strategies`."""

    start: Position
    strategies: tuple[Strategy, Strategy]
    key: int
    block_size: int
    threads: int | None = None  # The most that one block may use.
    _home: tuple[int, int] = field(default_factory=here)
    _stops: list[bool] = field(default_factory=list)  # An Event would not pickle.

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if any(map(callable, self.strategies)):
            reseed(self.strategies, is_away=self._home != here())

    def stop(self) -> None:
        """Give up at the next move, in every thread: one game can take minutes."""
        self._stops.append(True)

    def __call__(
        self, first_block: int, games: int, record: Record | None = None
    ) -> list[int]:
        luck, draws = Random(0), not all(map(callable, self.strategies))
        rules = self.start, self.strategies, luck, self._stops
        wins = [0] * (self.start.marks.count("-") + 1)
        for block, first in enumerate(range(0, games, self.block_size), first_block):
            if draws:  # Seeding costs a game or two.
                luck.seed(block_seed(self.key, block))
            size = min(self.block_size, games - first)
            part = record and part_of(record, first, size)
            wins = list(map(add, wins, play_in_turn(*rules, size, part)))
        return wins


def play_in_turn(
    start: Position,
    strategies: tuple[Strategy, Strategy],
    luck: Random,
    stops: list[bool],
    games: int,
    record: Record | None = None,
) -> list[int]:
    """One game at a time, so that a function may keep state. Return wins by move."""
    key = 0

    def ask(strategy: Strategy, position: Position) -> int:
        nonlocal key
        key = next_key(key, luck, position.marks.encode())
        return move_of(strategy, position, key)

    choosers: Any = tuple(s if is_plain(s) else partial(ask, s) for s in strategies)
    return kernels.turns.play_grid(start, choosers, checked_cell, stops, games, record)
