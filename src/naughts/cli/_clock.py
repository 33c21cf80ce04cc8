"""How long to think about a move, in a tournament. Times are in seconds."""

import math
import time
from dataclasses import dataclass

from naughts._backend import backend_info

_UNLESS_TOLD = 1.0
_MOVES_AHEAD = 20  # Of its own that it plans for, however long the game has run.
# Kept back from every move, for the reply to reach the manager.
_SPARE_SHARE = 0.03
_SPARE = 0.012 if backend_info().name == "cython" else 0.06
_SPARE += time.get_clock_info("monotonic").resolution  # 16 ms on Windows, before 3.13.


@dataclass
class Clock:
    turn: float = math.inf
    match: float = math.inf  # Or 0, which lifts that limit whatever is said to be left.
    _spent: float = 0
    _told: float | None = None  # The manager's word on the match's time, which wins.

    def restart(self) -> None:
        self._spent, self._told = 0, None

    def spend(self, seconds: float) -> None:
        self._spent += seconds

    def set_left(self, seconds: float) -> None:
        self._told = self._spent + seconds

    def allowance(self, open_cells: int, has_node_limit: bool) -> float:
        left = (self.match if self._told is None else self._told) - self._spent
        moves = min(_MOVES_AHEAD, open_cells // 2 + 2)
        limit = min(self.turn, left / moves) if self.match else self.turn
        if limit == math.inf and not has_node_limit:
            return _UNLESS_TOLD
        return max(limit * (1 - _SPARE_SHARE) - _SPARE, 0)
