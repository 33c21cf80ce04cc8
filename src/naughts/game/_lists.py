"""Lists of marks as boards. A list has nowhere to keep a match, so a GameState does."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from naughts.game._hosted import HostedMatch
from naughts.position import Position, with_marks

Matches = dict[int, tuple[list[str], HostedMatch]]
"""By the id of the list. Holding the list keeps its id from being used again."""

# Board.check_board and Player.update_board are given nothing but the list. They find
# its match here during a turn, and after `quit` or `resign` until play goes on.
_lent: Matches = {}


def match_of(board: Sequence[str]) -> HostedMatch:
    """The match that is lent for the list if it is up to date, or else a new one."""
    position = _read(board)
    _, match = _lent.get(id(board), (None, None))
    return match if match and match.position == position else HostedMatch(position)


@contextmanager
def lending(match: HostedMatch, board: object) -> Iterator[None]:
    if isinstance(board, list):
        _lent[id(board)] = board, match
    try:
        yield
    finally:
        if match.command != "quit" and not match.resigned:
            _lent.pop(id(board), None)


def follow(board: list[str], kept: Matches) -> HostedMatch:
    """Keep the list's match, taking any marks added since last time as its moves."""
    position = _read(board)
    _lent.pop(id(board), None)  # Play goes on, so a quit is withdrawn.
    _, match = kept.get(id(board)) or (None, _inherited(position, kept))
    if not (match and _catch_up(match, position)):
        match = HostedMatch(position)
    kept[id(board)] = board, match
    return match


def _inherited(position: Position, kept: Matches) -> HostedMatch | None:
    """For a new list, a copy of the game that it goes on with: `b = turn(b[:])`."""
    for key, (_, match) in reversed(kept.copy().items()):
        if match.is_over:  # Nothing more can be asked of it.
            kept.pop(key, None)
        elif match.moves and match.position == position:
            return replace(match, players=dict(match.players))
    return None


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
