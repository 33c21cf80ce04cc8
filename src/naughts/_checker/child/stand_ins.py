"""Right functions, for a student's others to call."""

import re
from collections.abc import Callable
from functools import cache
from itertools import cycle
from typing import Any

_LINE = re.compile(
    r"(?:...)*([XO])\1\1|.*([XO])..\2..\2|([XO])...\3...\3|..([XO]).\4.\4"
)


def _checked(board: str) -> str:
    if not re.fullmatch("[XO-]{9}", board):
        raise TypeError(f"a board has nine of 'X', 'O' and '-', unlike {[*board]}")
    return board


@cache
def _open_slots(board: str) -> list[int]:
    return [cell for cell, mark in enumerate(_checked(board)) if mark == "-"]


@cache
def _winner(board: str) -> str:
    line = _LINE.match(_checked(board))
    return line[line.lastindex or 0] if line else "-" if "-" in board else "D"


def stand_in(name: str, own: Any) -> Callable[..., object]:
    """A call that the assignment does not describe goes to the student's own."""
    if name == "tic_tac_toe":
        results = cycle("XOXXDXO")
        return lambda *_, **__: next(results)
    right: Callable[[str], Any] = _winner if name == "winner" else _open_slots

    def judge(board: Any, *more: object, **keywords: object) -> object:
        if not (more or keywords):
            try:
                return right("".join(board))[:]  # The caller may change a list.
            except TypeError:
                if not own:
                    raise
        return own(board, *more, **keywords)

    return judge
