"""Checking play_games: what it calls, what it prints and what it returns."""

import re
from collections.abc import Iterator

from naughts._checker.calls import Call
from naughts._checker.findings import Outcome, Problem
from naughts._checker.program import Program

_COUNTS = 5, 1, 2, 0, 200
_STAND_IN = "XOXXDXO"


def check_play_games(program: Program, tic_tac_toe_works: bool) -> Outcome:
    """A tic_tac_toe that does not work is replaced, so that it fails only once."""
    stand_in = "" if tic_tac_toe_works else _STAND_IN
    calls = program.call("play_games", [[n] for n in _COUNTS], stand_in=stand_in)
    for n, call in zip(_COUNTS, calls, strict=False):
        if problems := list(_problems(program, call, n)):
            return problems, ""
    return [], "plays n games and prints the three lines"


def _problems(program: Program, call: Call, n: int) -> Iterator[Problem]:
    answer = call.answer
    if answer.error:
        yield program.mishap(call, "three printed lines")
        return
    if len(answer.games) != n:
        hint = "Call it once for each game, and keep its result in a variable."
        message = "It calls tic_tac_toe the wrong number of times."
        yield Problem(message, str(call), str(n), str(len(answer.games)), hint=hint)
        return

    lines = "X wins: {}\nO wins: {}\nDraws: {}\n".format(
        *map(answer.games.count, "XOD")
    )
    if answer.printed != lines:
        message, hint = "It prints the wrong text.", _hint(answer.printed, lines)
        yield Problem(message, str(call), repr(lines), repr(answer.printed), hint=hint)
    if answer.value != "None":
        yield Problem("It must return nothing.", str(call), "None", answer.value)


def _hint(printed: str, lines: str) -> str:
    if not printed:
        return "It must print the lines, not return them."
    if re.sub(r"\d+", "0", printed) == re.sub(r"\d+", "0", lines):
        return "The words are right, but a count is not."
    if "".join(printed.lower().split()) == "".join(lines.lower().split()):
        return r"Check the spaces, capitals and line ends, which show here as \n."
    if printed.count("\n") > 3:
        return "There are extra lines. Does tic_tac_toe, or a helper, print too?"
    return "The words must be exactly these."
