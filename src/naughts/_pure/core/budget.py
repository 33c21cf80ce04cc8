"""What a search may spend: nodes, which are its units of work, and time."""

from time import monotonic


class OutOfNodesError(Exception):
    """The same search would stop at the same node on any machine, unlike a timeout."""


class Budget:
    def __init__(self, nodes: float, deadline: float) -> None:
        self._nodes_left, self._deadline = nodes, deadline

    def count_node(self) -> None:
        self._nodes_left -= 1
        if self._nodes_left < 0:
            raise OutOfNodesError
        if monotonic() >= self._deadline:
            raise TimeoutError
