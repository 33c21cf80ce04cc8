"""Lists of marks as boards.

A list has nowhere to keep its match, and cannot be weakly referenced. So the matches
of the lists most recently played on are kept here.
"""

import math
from collections.abc import Sequence
from threading import Lock

from naughts.game._hosted import HostedMatch
from naughts.position import Position, with_marks

_MOST_KEPT = 100

# By id, oldest first. Holding the list keeps its id from being used again.
_kept: dict[int, tuple[list[str], HostedMatch]] = {}
_lock = Lock()


def match_of(board: Sequence[str]) -> HostedMatch:
    """The list's match if it is up to date, and otherwise a new one."""
    position = _read(board)
    _, match = _kept.get(id(board), (None, None))
    return match if match and match.position == position else HostedMatch(position)


def follow(board: list[str], host: object) -> HostedMatch:
    """Keep the list's match, taking any marks added since last time as its moves."""
    position = _read(board)
    with _lock:
        key = id(board) if id(board) in _kept else _original(position, host)
        _, match = _kept.pop(key, (None, None))
        if not (match and _catch_up(match, position)):
            match = HostedMatch(position)
        _kept[id(board)] = board, match
        if len(_kept) > _MOST_KEPT:
            del _kept[next(iter(_kept))]
    return match


def _original(position: Position, host: object) -> int:
    """The key of the game that a new list goes on with, as in `b = turn(b[:])`."""
    for key, (_, match) in reversed(_kept.items()):
        if match.host is host and match.moves and match.position == position:
            return key
    return 0


def _catch_up(match: HostedMatch, position: Position) -> bool:
    before, after = match.position.marks, position.marks
    if len(before) != len(after):
        return False
    changed = [cell for cell, mark in enumerate(after) if mark != before[cell]]
    if any(before[cell] != "-" for cell in changed):
        return False
    for cell in changed:
        match.play(cell, after[cell])
    return True


def _read(board: Sequence[str]) -> Position:
    side = math.isqrt(len(board))
    if side * side != len(board):
        raise ValueError(f"{len(board)} marks do not make a square grid")
    empty = Position.empty(side)
    for cell, mark in enumerate(board):
        if mark not in ("X", "O", "-"):
            raise ValueError(f"board[{cell}] must be 'X', 'O' or '-', not {mark!a:.40}")
    return with_marks(empty, "".join(board))
