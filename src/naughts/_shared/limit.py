"""How long any search may take."""

import math
import time
from typing import NamedTuple

from naughts._arguments import count_between, duration

MAX_NODES = 10**18


class Limit(NamedTuple):
    """A search stops when either runs out. Its clock starts when it does."""

    seconds: float = math.inf
    nodes: int | None = None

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
        return Limit(max(deadline - time.monotonic(), 0), self.nodes)

    def times(self, factor: int) -> "Limit":
        nodes = self.nodes and min(self.nodes * factor, MAX_NODES)
        return Limit(self.seconds * factor, nodes)


UNLIMITED = Limit()
