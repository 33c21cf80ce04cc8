"""Games in which a side searches or is a function, played a Position at a time."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any

from naughts.position import Position
from naughts.strategies import STRATEGIES, Engine, Strategy, checked_cell

Record = tuple[memoryview, memoryview]
"""Where to write games, as the kernels do: their moves, and their winners' codes."""


@dataclass
class Turns:
    """Plays as the kernels do. The side to move has the first of the `strategies`."""

    start: Position
    strategies: tuple[Strategy, Strategy]
    key: int
    block_size: int
    is_stopped: bool = False

    def stop(self) -> None:
        """Give up at the next move, in every thread: one game can take minutes."""
        self.is_stopped = True

    def __call__(
        self, first_block: int, games: int, record: Record | None = None
    ) -> list[int]:
        engine = Engine(math.inf, Random(0))
        first, second = (
            partial(STRATEGIES[strategy], engine) if isinstance(strategy, str) else strategy
            for strategy in self.strategies
        )
        is_seeded = any(isinstance(strategy, str) for strategy in self.strategies)
        count = self.start.marks.count("-")
        wins = [0] * (count + 1)
        for game in range(games):
            if is_seeded and game % self.block_size == 0:
                block = first_block + game // self.block_size
                engine.generator.seed(1 << 128 | block << 64 | self.key)
            moves, result = self._play(first, second)
            if result == "-":
                break
            wins[len(moves)] += result != "D"
            if record:
                for at, cell in enumerate(moves, game * count):
                    record[0][at] = cell
                record[1][game] = ord(result)
        return wins

    def _play(
        self, mover: Callable[[Position], Any], waiter: Callable[[Position], Any]
    ) -> tuple[list[int], str]:
        position, moves, result = self.start, [], "-"
        while result == "-" and not self.is_stopped:
            cell = mover(position)
            if type(cell) is not int:
                cell = checked_cell(cell, position)
            try:
                position = position.play(cell)
            except ValueError:
                checked_cell(cell, position)
            moves.append(cell)
            mover, waiter, result = waiter, mover, position.winner()
        return moves, result
