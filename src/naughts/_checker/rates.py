"""Checking tic_tac_toe: by watching some games, and by how often each side wins."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import astuple
from functools import cache
from itertools import count

from naughts._checker.calls import Call, wrong
from naughts._checker.findings import Outcome, Problem
from naughts._checker.games import judge
from naughts._checker.program import Program
from naughts.odds import exact_odds

Rates = tuple[float, ...]  # Of X's wins, O's wins and draws.

RESULTS = "'X'", "'O'", "'D'"
_EXPECTED = "'X', 'O' or 'D'"
_WATCHED, _ROUND, _FEWEST = 200, 10_000, 20_000  # Games.
_TOO_FAR = 0.02
_SIGMAS = 5  # Chance strays this far less than once in a million.
_UNSEEN = "could not be seen, so only their results count"


@cache
def _exact() -> Rates:
    return tuple(map(float, astuple(exact_odds())))


def check_tic_tac_toe(program: Program) -> Outcome:
    watched = program.call("tic_tac_toe", [()] * _WATCHED, watch=True)
    seen, ended = judge(watched), sum(c.answer.value in RESULTS for c in watched)
    # Half is for playing at all, and half for the games that keep the rules.
    right = min(seen.right, ended) if seen.is_visible else ended
    share = (bool(seen.is_visible or ended) + right / _WATCHED) / 2
    if seen.flaw and seen.is_sure:
        return Outcome([seen.flaw], share=share * seen.is_visible)
    if problem := _no_result(program, watched):
        return Outcome([problem], share=share)

    results: Counter[str] = Counter()
    rounds = _rounds(program, watched)
    while (is_right := are_right(results)) is None:
        calls = next(rounds)
        results.update(call.answer.value for call in calls)
        if problem := _no_result(program, calls):
            return Outcome([problem], share=share)

    got = f"{_listed(_rates(results))}, in {results.total():,} games"
    if is_right:
        unseen = f"; {_WATCHED - seen.right} of {_WATCHED} watched games {_UNSEEN}"
        return Outcome([], got + unseen * (seen.right < _WATCHED))
    message = "The results are not those of random play."
    expected, hint = f"about {_listed(_exact())}", _hint(results, seen.is_visible)
    problem = Problem("rates", message, str(watched[0]), expected, got, hint=hint)
    return Outcome(
        [seen.flaw or problem], share=share if len(results) > 1 else share / 2
    )


def _rounds(program: Program, watched: list[Call]) -> Iterator[list[Call]]:
    """The stand-ins are far quicker. They are kept if they change no watched result."""

    def play(player: Program, seed: int) -> list[Call]:
        return player.call("tic_tac_toe", [()] * _ROUND, seed)

    quick = program.but(stand_ins=frozenset({"open_slots", "winner"}))
    first = play(quick, 0)
    if [c.answer.value for c in first[:_WATCHED]] == [c.answer.value for c in watched]:
        program = quick
        yield first
    for seed in count(1):
        yield play(program, seed)


def _no_result(program: Program, calls: list[Call]) -> Problem | None:
    call = next((call for call in calls if call.answer.value not in RESULTS), None)
    if call is None:
        return None
    if call.answer.error:
        return program.mishap(call, _EXPECTED)
    hint = "The game stops too soon." if call.answer.value == "'-'" else None
    return wrong("no-result", call, _EXPECTED, "It returns something else.", hint)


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


def _hint(results: Counter[str], is_visible: bool) -> str:
    if len(results) == 1:
        return "Every game ends alike. Is random seeded, a board reused or a turn lost?"
    if is_visible:
        return "The games keep the rules. Is every open cell as likely as the others?"
    return (
        "Does X start? Is every line tried after every move? Is every cell as likely?"
    )
