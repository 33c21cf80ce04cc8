"""Right functions, for a student's others to call."""

import re
from collections.abc import Callable
from itertools import cycle
from typing import Any

# A plain dictionary is quicker than functools.cache, and most of the time goes here.
_KNOWN: dict[str, dict[str, Any]] = {"open_slots": {}, "winner": {}}
_LINE = re.compile(
    r"(?:...)*([XO])\1\1|.*([XO])..\2..\2|([XO])...\3...\3|..([XO]).\4.\4"
)


def _right(name: str, board: str) -> Any:
    if name == "open_slots":
        return [cell for cell, mark in enumerate(board) if mark == "-"]
    line = _LINE.match(board)
    return line[line.lastindex or 0] if line else "-" if "-" in board else "D"


def stand_in(name: str, own: Any) -> Callable[..., object]:
    """A call that the assignment does not describe goes to the student's own."""
    if name == "tic_tac_toe":
        results = cycle("XOXXDXO")
        return lambda *_, **__: next(results)
    known = _KNOWN[name]

    def judge(board: Any, *more: object, **keywords: object) -> object:
        if not (more or keywords):
            try:
                return known["".join(board)][:]  # The caller may change a list.
            except KeyError as unknown:
                if re.fullmatch("[XO-]{9}", marks := unknown.args[0]):
                    return known.setdefault(marks, _right(name, marks))[:]
            except TypeError:
                pass
        if own is None:
            raise TypeError(f"{name} takes one list of nine 'X', 'O' or '-'")
        return own(board, *more, **keywords)

    return judge
