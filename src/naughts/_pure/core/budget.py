"""What a search has left of its Limit: nodes, which are its units of work, and time."""

import math
import time

from naughts._shared.limit import Limit
from naughts._shared.stopping import heed_stop


class OutOfNodesError(Exception):
    """The same search would stop at the same node on any machine, unlike a timeout."""


class Budget:
    def __init__(self, nodes: float, deadline: float) -> None:
        self.nodes_left, self.deadline = nodes, deadline

    def count_node(self) -> None:
        self.nodes_left -= 1
        if self.nodes_left < 0:
            raise OutOfNodesError
        if time.monotonic() >= self.deadline:
            raise TimeoutError
        heed_stop()


def budget_for(limit: Limit) -> Budget:
    """Its clock starts now."""
    nodes = math.inf if limit.nodes is None else limit.nodes
    return Budget(nodes, time.monotonic() + limit.seconds)
