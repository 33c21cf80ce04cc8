"""Checking tic_tac_toe, by how often each side wins."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import astuple
from functools import cache
from itertools import count

from naughts._backend import open_slots, winner
from naughts._checker.calls import wrong
from naughts._checker.findings import Outcome, Problem
from naughts._checker.mistakes import LAST_MOVE, LINES, lines_of
from naughts._checker.program import Program
from naughts.odds import exact_odds

Rates = tuple[float, ...]  # Of X's wins, O's wins and draws.
_Judge = Callable[[str], str]

RESULTS = "'X'", "'O'", "'D'"
_EXPECTED = "'X', 'O' or 'D'"
_ROUND, _FEWEST = 10_000, 20_000  # Games.
_TOO_FAR = 0.02
_SIGMAS = 5  # Chance strays this far less than once in a million.


@cache
def _exact() -> Rates:
    return tuple(map(float, astuple(exact_odds())))


def check_tic_tac_toe(program: Program) -> Outcome:
    results: Counter[str] = Counter()
    seeds = count()
    while (is_right := are_right(results)) is None:
        for call in program.call("tic_tac_toe", [()] * _ROUND, next(seeds)):
            if call.answer.error:
                return [program.mishap(call, _EXPECTED)], ""
            if call.answer.value not in RESULTS:
                hint = (
                    "The game stops too soon." if call.answer.value == "'-'" else None
                )
                problem = wrong(call, _EXPECTED, "It returns something else.", hint)
                return [problem], ""
            results[call.answer.value] += 1

    got = f"{_listed(_rates(results))}, in {results.total():,} games"
    if is_right:
        return [], got
    message = "The results are not those of random play."
    expected, hint = f"about {_listed(_exact())}", _hint(results)
    problem = Problem(message, "tic_tac_toe()", expected, got, hint=hint)
    return [problem], ""


def are_right(results: Counter[str]) -> bool | None:
    """False if a rate is surely off, True if none can be far off, and else None.

    The margins shrink as games are added, so 70,000 always settle it.
    """
    if results.total() < _FEWEST:
        return None
    gaps = list(_gaps(results, _exact()))
    if any(gap > margin for gap, margin in gaps):
        return False
    return all(gap + margin < _TOO_FAR for gap, margin in gaps) or None


def _rates(results: Counter[str]) -> Rates:
    return tuple(results[result] / results.total() for result in RESULTS)


def _gaps(results: Counter[str], chances: Rates) -> Iterator[tuple[float, float]]:
    """How far each rate is from its chance, and how far luck could take it."""
    for rate, chance in zip(_rates(results), chances, strict=True):
        sigma = math.sqrt(chance * (1 - chance) / results.total())
        yield abs(rate - chance), _SIGMAS * sigma


def _listed(rates: Rates) -> str:
    return "X {:.1%}, O {:.1%}, D {:.1%}".format(*rates)


def _hint(results: Counter[str]) -> str:
    def fits(chances: Rates) -> list[bool]:
        return [gap < margin for gap, margin in _gaps(results, chances)]

    if len(results) == 1:
        return "Every game ends alike. Is random seeded, a board reused or a turn lost?"
    for hint, chances in _mistakes().items():
        if all(fits(chances)):
            return hint
    if fits(_exact())[-1]:  # Extra moves give the win away, but never make a draw.
        return "Play goes on after a win. Look for a winner after every move."
    return "Is winner right? Do the sides take turns? Is every open cell as likely?"


@cache
def _mistakes() -> dict[str, Rates]:
    """The exact rates that each common mistake leads to."""
    x_wins, o_wins, draws = _exact()
    either = (x_wins + o_wins) / 2
    top, *_, falling, rising = LINES
    return {
        "O moves first, or the loser is named.": (o_wins, x_wins, draws),
        "X must always move first.": (either, either, draws),
        LAST_MOVE: _rates_under(lambda board: winner(board) if "-" in board else "D"),
        "It misses a diagonal.": _rates_under(_blind_to(rising)),
        "It misses both diagonals.": _rates_under(_blind_to(rising, falling)),
        "It misses a row or a column.": _rates_under(_blind_to(top)),
    }


def _blind_to(*missed: str) -> _Judge:
    def judge(board: str) -> str:
        seen = (mark for mark in "XO" if lines_of(board, mark) - set(missed))
        return next(seen, "-" if "-" in board else "D")

    return judge


def _rates_under(judge: _Judge) -> Rates:
    @cache
    def rates(board: str, mark: str, other: str) -> Rates:
        if (result := judge(board)) != "-":
            return tuple(float(result == each) for each in "XOD")
        boards = [board[:cell] + mark + board[cell + 1 :] for cell in open_slots(board)]
        after = (rates(board, other, mark) for board in boards)
        return tuple(sum(each) / len(boards) for each in zip(*after, strict=True))

    return rates("-" * 9, "X", "O")
