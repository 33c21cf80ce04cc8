"""The players that are not people, by name."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random, SystemRandom

from naughts.opponent import Advice, advise
from naughts.position import Position

__all__: list[str] = []

DEFAULT_SECONDS = 1.0


@dataclass
class Engine:
    """Chooses moves and hints, given a time to think and a source of randomness."""

    seconds: float = DEFAULT_SECONDS
    # Every look at a list of marks makes an Engine, so the default needs no seeding.
    generator: Random = field(default_factory=SystemRandom)

    def random_move(self, position: Position) -> int:
        return self.generator.choice(position.open_slots())

    def best_move(self, position: Position) -> int:
        return self._advise(position, prove_blocks=False).move

    def hint(self, position: Position) -> Advice:
        return self._advise(position, prove_blocks=True)

    def _advise(self, position: Position, *, prove_blocks: bool) -> Advice:
        seed = self.generator.getrandbits(64)
        return advise(position, self.seconds, seed, prove_blocks=prove_blocks)


STRATEGIES: dict[str, Callable[[Engine, Position], int]] = {
    "random": Engine.random_move,
    "computer": Engine.best_move,
}
