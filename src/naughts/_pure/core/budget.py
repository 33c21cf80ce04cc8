"""What a search may spend: nodes, which are its units of work, and time."""

from time import monotonic


class OutOfNodesError(Exception):
    """The same search would stop at the same node on any machine, unlike a timeout."""


class Budget:
    """Another thread can end the time early, by setting the one byte of `stop`."""

    def __init__(
        self, nodes: float, deadline: float, stop: bytes | bytearray = b"\0"
    ) -> None:
        self.nodes_left, self._deadline, self._stop = nodes, deadline, stop

    def count_node(self) -> None:
        self.nodes_left -= 1
        if self.nodes_left < 0:
            raise OutOfNodesError
        if self._stop[0] or monotonic() >= self._deadline:
            raise TimeoutError
