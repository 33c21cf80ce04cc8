"""Games in which a side searches or is a function, played a Position at a time."""

import math
from dataclasses import dataclass, field
from operator import add
from random import Random

from naughts._backend import kernels
from naughts._pure.simulation.record import Record, part_of
from naughts._seeds import block_seed
from naughts.position import Position
from naughts.strategies import Engine, Strategy, checked_cell


@dataclass(frozen=True)
class Turns:
    """Plays as a Kernel does. The side to move has the first of the `strategies`."""

    start: Position
    strategies: tuple[Strategy, Strategy]
    key: int
    block_size: int
    _stops: list[bool] = field(default_factory=list)  # An Event would not pickle.

    def stop(self) -> None:
        """Give up at the next move, in every thread: one game can take minutes."""
        self._stops.append(True)

    def __call__(
        self, first_block: int, games: int, record: Record | None = None
    ) -> list[int]:
        engine = Engine(math.inf, Random(0))
        mover, waiter = map(engine.chooser, self.strategies)
        draws = not all(map(callable, self.strategies))
        rules = self.start, (mover, waiter), checked_cell, self._stops
        wins = [0] * (self.start.marks.count("-") + 1)
        for block, first in enumerate(range(0, games, self.block_size), first_block):
            if draws:  # Seeding costs a game or two.
                engine.generator.seed(block_seed(self.key, block))
            size = min(self.block_size, games - first)
            part = record and part_of(record, first, size)
            wins = list(map(add, wins, kernels.turns.play_grid(*rules, size, part)))
        return wins
