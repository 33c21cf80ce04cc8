"""How long any search may take."""

import math
import time
from collections.abc import Iterator
from typing import NamedTuple

from naughts._arguments import count_between, duration

MAX_NODES = 10**18
MAX_MEMORY = 450_000_000
FIRST_BUDGET = 512  # Nodes, for a question to the solver.
SHORT = 3  # The solver never misses a win in so few of the winner's moves.


class Limit(NamedTuple):
    """A search stops when its seconds or nodes run out. Its clock starts with it."""

    seconds: float = math.inf
    nodes: int | None = None
    memory: int = MAX_MEMORY  # Bytes for the solver's table.

    @classmethod
    def asked_for(cls, seconds: float, nodes: float | None) -> "Limit":
        """From a user's arguments, where nodes take the clock's place."""
        seconds = duration(seconds, "seconds")
        if nodes is not None:
            return cls(nodes=count_between(nodes, "nodes", 1, MAX_NODES))
        if seconds == math.inf:
            raise ValueError("seconds must be finite")
        return cls(seconds)

    def left(self, start: float, share: float = 1) -> "Limit":
        """Until that share of the time has passed since the start. The nodes stay."""
        if self.seconds == math.inf:
            return self
        deadline = start + share * self.seconds
        return Limit(max(deadline - time.monotonic(), 0), self.nodes, self.memory)

    def times(self, factor: int) -> "Limit":
        nodes = self.nodes and min(self.nodes * factor, MAX_NODES)
        return Limit(self.seconds * factor, nodes, self.memory)

    def budgets(self) -> Iterator[int]:
        """Nodes that double, so that no hard question keeps an easy one waiting."""
        nodes, most = FIRST_BUDGET, self.nodes or MAX_NODES
        while nodes < most:
            yield nodes
            nodes *= 2
        yield most


UNLIMITED = Limit()
