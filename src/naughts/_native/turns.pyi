from collections.abc import Callable
from typing import TypeVar

from naughts._native.position import Position

_P = TypeVar("_P", bound=Position)

def play_grid(
    start: _P,
    choosers: tuple[Callable[[_P], object], Callable[[_P], object]],
    checked_cell: Callable[[object, _P], int],
    stops: list[bool],
    games: int,
    record: tuple[memoryview, memoryview] | None = None,
) -> list[int]: ...
