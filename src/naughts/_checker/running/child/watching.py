"""Seeing a game as a debugger would: at each line, look for what may be a board."""

import random
import sys
from collections.abc import Callable
from functools import partial
from types import FrameType
from typing import Any

from . import FILENAME, stand_ins

_MOST_LINES = 1_000  # Of one game. Watching makes each some twenty times slower.
_HOLDERS = list, tuple, str, dict
_WATCHED = FILENAME, stand_ins.__file__


class Watcher:
    """It notes each variable's `boards`, and how many `lines` follow the first draw."""

    def __init__(self, judges: set[str], notes: dict[str, Any]) -> None:
        self._judges, self._notes = judges, notes

    def play(self, game: Callable[[], object]) -> object:
        self._boards: dict[str, list[str]] = {}
        self._lines = self._lines_before_chance = 0
        self._generator = random.getstate()
        sys.settrace(self._on_call)
        try:
            return game()
        finally:
            sys.settrace(None)
            lines = self._lines - self._lines_before_chance
            self._notes.update(boards=self._boards, lines=lines)

    def _on_call(self, frame: FrameType, *_: object) -> Any:
        code, caller = frame.f_code, frame.f_back or frame
        is_judging = caller.f_trace is None and caller.f_code.co_filename in _WATCHED
        if code.co_filename not in _WATCHED or is_judging:
            return None
        seen: dict[str, str] = {}
        self._look(frame, seen)
        # What winner and open_slots are given matters, but not how they work.
        is_judge = code.co_filename != FILENAME or code.co_name in self._judges
        return None if is_judge else partial(self._on_line, seen)

    def _on_line(self, seen: dict[str, str], frame: FrameType, *_: object) -> None:
        if not self._lines_before_chance and random.getstate() != self._generator:
            self._lines_before_chance = self._lines
        self._lines += 1
        self._look(frame, seen)
        if self._lines > _MOST_LINES:
            sys.settrace(None)

    def _look(self, frame: FrameType, seen: dict[str, str]) -> None:
        """Note only what is new to this call, since an outer one keeps old copies."""
        code, shared = frame.f_code, frame.f_globals
        used = [(name, shared[name]) for name in code.co_names if name in shared]
        for owner, variables in [(code.co_name, frame.f_locals.items()), ("", used)]:
            for name, value in variables:
                if type(value) not in _HOLDERS or len(value) not in (3, 9):
                    continue
                if (board := _as_board(value)) and seen.get(name) != board:
                    seen[name] = board
                    boards = self._boards.setdefault(f"{owner}.{name}", [])
                    if boards[-1:] != [board]:
                        boards.append(board)


def _as_board(value: Any) -> str | None:
    """Nine cells, or three rows. All but an X or an O is taken for an open cell."""
    cells = list(value.values()) if type(value) is dict else value
    if len(cells) == 3:
        if not all(type(row) in _HOLDERS and len(row) == 3 for row in cells):
            return None
        cells = [cell for row in cells for cell in row]
    return "".join([c if type(c) is str and c in ("X", "O") else "-" for c in cells])
