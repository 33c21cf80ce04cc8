"""What a strategy is, and the move that it makes."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random, SystemRandom
from typing import SupportsIndex, TypeGuard
from zlib import crc32

from naughts._backend import kernels
from naughts._quoting import quoted, shown
from naughts._seeds import key_for
from naughts._shared.limit import Limit
from naughts._shared.skills import SKILLS
from naughts.opponent import Advice, Ranking, Searcher, advise
from naughts.position import Position, as_int8, given_position
from naughts.strategies._answers import as_integer, checked_cell
from naughts.strategies._batched import ask_about_one, is_batched
from naughts.strategies._ladder import LADDER, rung_move

Strategy = str | int | Callable[[Position], SupportsIndex]

DEFAULT_SECONDS = 1.0
_NODES = {"hard": 60, "computer": 10_000}  # The computer's only if it has no clock.
NAMES = (*SKILLS, *_NODES)
STRATEGIES = (*NAMES, *LADDER)


@dataclass
class Chooser:
    """Chooses moves and hints, given a time to think and a source of randomness.

    With infinite `seconds` it ignores the clock, and the generator alone decides.
    """

    seconds: float = DEFAULT_SECONDS
    # Every look at a list of marks makes a Chooser, so the default needs no seeding.
    generator: Random = field(default_factory=SystemRandom)
    seed: int | None = None  # What the user seeded the generator with.
    searcher: Searcher | None = None  # With a table that outlasts each timed search.

    @classmethod
    def seeded(cls, seconds: float, seed: int | None) -> "Chooser":
        return cls(seconds, Random(key_for(seed)), seed)

    def offshoot(self, searcher: Searcher) -> "Chooser":
        """One for another thread, whose draws this one's generator still decides."""
        generator = Random(self.generator.getrandbits(64))
        return Chooser(self.seconds, generator, searcher=searcher)

    def move(self, strategy: Strategy, position: Position) -> int:
        key = self.generator.getrandbits(64)
        return move_of(strategy, position, key, self.seconds, self.searcher)

    def hint(self, position: Position) -> Advice:
        key = self.generator.getrandbits(64)
        return Ranking(position, Limit(self.seconds), key, self.searcher).moves(1)[0]


def name_of(text: str) -> str:
    """Spelt as in STRATEGIES, if it is one."""
    name = text.strip().lower()
    number = name.removeprefix("level").lstrip()
    return number if number in LADDER else name


def as_strategy(strategy: Strategy, argument: str) -> Strategy:
    """Check an argument, and spell a name or a level as STRATEGIES does."""
    if isinstance(strategy, str) and (name := name_of(strategy)) in STRATEGIES:
        return name
    if callable(strategy):
        return strategy
    if (level := as_integer(strategy)) is not None and 1 <= level <= len(LADDER):
        return str(level)
    names = ", ".join(map(repr, NAMES))
    wanted = f"{argument} must be {names}, a level from 1 to 10, or a function"
    if isinstance(strategy, str):
        raise ValueError(f"{wanted}, not {quoted(strategy)}")
    if level is not None:
        raise ValueError(f"{wanted}, not {shown(level)}")
    raise TypeError(f"{wanted}, not {type(strategy).__name__}")


def is_simple(strategy: Strategy) -> TypeGuard[str]:
    return isinstance(strategy, str) and strategy in SKILLS


def searches(strategy: Strategy) -> bool:
    return isinstance(strategy, str) and (strategy in _NODES or strategy in LADDER)


def is_plain(strategy: Strategy) -> bool:
    """Whether it is a function of one Position, which may follow a game as it goes."""
    return callable(strategy) and not is_batched(strategy)


def run_key(
    seed: int | None, grid: Position, marks: bytes | memoryview, *strategies: Strategy
) -> int:
    """Under one seed, other boards or other strategies get unrelated random bits.

    Functions have no lasting names, so `next_key` tells them apart by their moves.
    """
    if seed is None:  # A tree search may be waiting.
        return key_for(None)
    names = (s if isinstance(s, str) else "function" for s in strategies)
    return key_for(seed, grid.rows, grid.cols, grid.k, crc32(marks), *names)


def move_of(
    strategy: Strategy,
    position: Position,
    key: int,
    seconds: float = math.inf,
    searcher: Searcher | None = None,
) -> int:
    """The key's 64 bits make any random choice."""
    if callable(strategy):
        if is_batched(strategy):
            return ask_about_one(strategy, position)
        return checked_cell(strategy(position), position)
    if (name := str(strategy)) in SKILLS:
        return kernels.simulation.choose_one(position, SKILLS[name], key)
    if name in LADDER:
        return rung_move(LADDER[name], position, seconds, key)
    if name == "computer" and seconds < math.inf:
        return advise(position, Limit(seconds), key, searcher).move
    return advise(position, Limit(seconds, _NODES[name]), key).move


def choose_move(
    position: Position, strategy: Strategy, *, seed: int | None = None
) -> int:
    """Return the cell that a strategy plays. One `seed` gives one move.

    >>> choose_move(Position.parse("XX-/-O-/---"), "medium")
    2
    """
    position, strategy = given_position(position), as_strategy(strategy, "strategy")
    key = run_key(seed, position, as_int8(position), strategy)
    if position.winner() != "-":
        raise ValueError("the game is over")
    if not is_simple(strategy):  # As choose_moves does for its first board.
        key = Random(key).getrandbits(64)
    return move_of(strategy, position, key)
