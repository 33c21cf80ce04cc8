"""Games in which a side searches or is a function, played a Position at a time."""

from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import Any

from naughts._backend import kernels
from naughts._seeds import block_seed, next_key
from naughts._shared.blocks import Record, add_blocks
from naughts.position import Position
from naughts.simulation._copies import here, reseed
from naughts.strategies import Strategy, checked_cell, is_plain, move_of

_NO_LUCK = Random(0)  # For functions, which ignore what is drawn for them.


@dataclass(frozen=True)
class Turns:
    """Plays as a Kernel does. The side to move has the first of the `strategies`."""

    start: Position
    strategies: tuple[Strategy, Strategy]
    key: int
    block_size: int
    threads: int | None = None  # The most that one block may use.
    _home: tuple[int, int] = field(default_factory=here)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if any(map(callable, self.strategies)):
            reseed(self.strategies, is_away=self._home != here())

    def __call__(
        self, first_block: int, games: int, record: Record | None = None
    ) -> list[int]:
        return add_blocks(self._play_block, first_block, self.block_size, games, record)

    def _play_block(self, block: int, games: int, record: Record | None) -> list[int]:
        draws = not all(map(callable, self.strategies))  # Seeding costs a game or two.
        luck = Random(block_seed(self.key, block)) if draws else _NO_LUCK
        return play_in_turn(self.start, self.strategies, luck, games, record)


def play_in_turn(
    start: Position,
    strategies: tuple[Strategy, Strategy],
    luck: Random,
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
    return kernels.simulation.play_in_turn(start, choosers, checked_cell, games, record)
